//! Tabu search: the best repair of all, but no going straight back.

use alloc::{collections::BTreeMap, vec::Vec};

use super::Run;
use super::rule::{Rule, View};
use crate::error::at_least_one;
use crate::least::Least;
use crate::strategy::strategy_from_run;
use crate::{ParameterError, Random, Repair};

/// A step looks at no further variable after this many values, so that a budget stays prompt.
const MOST_VALUES_A_STEP: u64 = 1 << 16;
/// Up to this many pairs of a variable and a value, the bans are kept in a table.
const LARGEST_TABLE: u64 = 1 << 20;

/// Makes the best change to any conflicted variable, and bans the value that it left for a while.
///
/// A banned change is still made if it gives fewer conflicts than any assignment since the last
/// restart (*aspiration*). If every change is banned, a random one is made. A step scans the
/// domains of the conflicted variables, or of a random stretch of them once those hold over 65,536
/// values.
///
/// ```
/// use backtrail::prelude::*;
/// use backtrail::queens::Queens;
///
/// let mut queens = Queens::new(50)?;
/// queens.place((0, 20))?;
/// let solution = Tabu::new().with_seed(7).solve(&queens).found().unwrap();
/// assert_eq!(queens.check(solution.columns()), Ok(()));
/// # Ok::<(), backtrail::queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Tabu {
    seed: u64,
    spread: u32,
    per_conflicted: f64,
    patience: Option<u64>,
}

impl Tabu {
    /// Seed 0, a tenure of `(10, 0.6)`, and a patience of 1,000 steps for each variable.
    pub fn new() -> Self {
        Self {
            seed: 0,
            spread: 10,
            per_conflicted: 0.6,
            patience: None,
        }
    }

    /// Sets the seed of every random choice.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Bans a value for a random number of steps from 1 to `spread`, plus `per_conflicted` for
    /// each variable that is in conflict, rounded down.
    ///
    /// # Errors
    ///
    /// If `spread` is 0, or `per_conflicted` is negative or not finite.
    pub fn with_tenure(mut self, spread: u32, per_conflicted: f64) -> Result<Self, ParameterError> {
        at_least_one("tenure spread", spread.into())?;
        if !(0.0..f64::INFINITY).contains(&per_conflicted) {
            let (name, expected) = ("tenure per conflicted variable", "finite and at least 0");
            return Err(ParameterError::new(name, per_conflicted, expected));
        }
        (self.spread, self.per_conflicted) = (spread, per_conflicted);
        Ok(self)
    }

    /// Restarts as [`MinConflicts::with_patience`](super::MinConflicts::with_patience) describes.
    ///
    /// # Errors
    ///
    /// If `steps` is 0.
    pub fn with_patience(mut self, steps: u64) -> Result<Self, ParameterError> {
        self.patience = Some(at_least_one("patience", steps)?);
        Ok(self)
    }

    /// A search that owns `problem`, which may be a reference, and has taken no step yet.
    pub fn run<P: Repair>(&self, problem: P) -> Run<P> {
        let patience = (self.patience).unwrap_or(1000 * u64::from(problem.variables().max(1)));
        let memory = Memory {
            settings: *self,
            now: 0,
            bans: Bans::default(),
        };
        Run::new(problem, Rule::Tabu(memory), self.seed, patience)
    }
}

impl Default for Tabu {
    fn default() -> Self {
        Self::new()
    }
}

strategy_from_run!([P] Tabu, where [P: Repair] send [P::Assignment: Send]);

#[derive(Clone, Debug)]
pub(super) struct Memory {
    settings: Tabu,
    /// Counts steps from 1.
    now: u64,
    bans: Bans,
}

impl Memory {
    pub(super) fn reset(&mut self, variables: u32, widest_domain: u32) {
        self.now = 0;
        self.bans = Bans::new(variables, widest_domain);
    }

    pub(super) fn choose<P: Repair>(
        &mut self,
        view: &View<'_, P>,
        random: &mut Random,
    ) -> Option<(u32, u32)> {
        self.now += 1;
        let now = self.now;
        let best = match &self.bans {
            Bans::Table { until, width } => best_change(view, *width, random, |variable| {
                let row = &until[variable as usize * *width as usize..];
                move |value| row[value as usize] >= now
            }),
            Bans::Map { until, width, .. } => best_change(view, *width, random, |variable| {
                let any = until.range((variable, 0)..=(variable, u32::MAX)).next();
                move |value| any.is_some() && until.get(&(variable, value)) >= Some(&now)
            }),
        };
        let (variable, value) = best.or_else(|| view.random_change(random))?;

        let scaled = (self.settings.per_conflicted * view.conflicted.len() as f64) as u64;
        let tenure = scaled.saturating_add(1 + u64::from(random.below(self.settings.spread)));
        let left = view.problem.value(view.assignment, variable);
        (self.bans).insert((variable, left), now, now.saturating_add(tenure));
        Some((variable, value))
    }
}

/// `bans_of` gives the test for the values of one variable.
#[inline]
fn best_change<P: Repair, Banned: Fn(u32) -> bool>(
    view: &View<'_, P>,
    widest_domain: u32,
    random: &mut Random,
    bans_of: impl Fn(u32) -> Banned,
) -> Option<(u32, u32)> {
    let too_many = view.conflicted.len() as u64 * u64::from(widest_domain) > MOST_VALUES_A_STEP;
    let first = if too_many {
        view.random_place(random)
    } else {
        0
    };
    let (before, after) = view.conflicted.split_at(first);
    let (mut least, mut values_seen, to_best) = (Least::new(), 0, view.to_best);
    for &variable in after.iter().chain(before) {
        let banned = bans_of(variable);
        (view.problem).changes(view.assignment, variable, |value, delta| {
            if delta <= least.key() && (delta < to_best || !banned(value)) {
                least.offer(delta, (variable, value), random);
            }
        });
        values_seen += u64::from(view.problem.domain(variable));
        if values_seen > MOST_VALUES_A_STEP {
            break;
        }
    }
    least.into_item()
}

/// The last step at which each value of each variable is banned. `width` is the widest domain.
#[derive(Clone, Debug)]
enum Bans {
    Table {
        until: Vec<u64>,
        width: u32,
    },
    Map {
        until: BTreeMap<(u32, u32), u64>,
        width: u32,
        /// The size at which to clear out the bans that have ended.
        sweep_at: usize,
    },
}

impl Bans {
    fn new(variables: u32, width: u32) -> Self {
        match u64::from(variables) * u64::from(width) {
            pairs @ ..=LARGEST_TABLE => Self::Table {
                until: alloc::vec![0; pairs as usize],
                width,
            },
            _ => Self::Map {
                until: BTreeMap::new(),
                width,
                sweep_at: 0,
            },
        }
    }

    #[inline]
    fn insert(&mut self, (variable, value): (u32, u32), now: u64, last: u64) {
        match self {
            Self::Table { until, width } => until[(variable * *width + value) as usize] = last,
            Self::Map {
                until, sweep_at, ..
            } => {
                if until.len() >= *sweep_at {
                    until.retain(|_, last| *last > now);
                    *sweep_at = 2 * until.len() + 16;
                }
                until.insert((variable, value), last);
            }
        }
    }
}

impl Default for Bans {
    fn default() -> Self {
        Self::new(0, 0)
    }
}
