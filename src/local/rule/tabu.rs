//! The rule of tabu search: make the best change that is not banned, and ban the way back.

use alloc::{collections::BTreeMap, vec::Vec};

use super::view::View;
use crate::support::least::Least;
use crate::{Meter, Random, Repair, Stop};

/// Once a step has weighed this many values, it looks at no further variable. Otherwise a step
/// would take time in proportion to the whole problem while most variables are in conflict.
const MOST_VALUES_A_STEP: u64 = 1 << 16;
/// Bans are kept in a table if there are at most this many pairs of a variable and a value.
const LARGEST_TABLE: u64 = 1 << 20;

/// How long a ban lasts: from 1 to `spread` steps, plus `per_conflicted` for each variable that is
/// in conflict.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::local) struct Tenure {
    pub(in crate::local) spread: u32,
    pub(in crate::local) per_conflicted: f64,
}

#[derive(Clone, Debug)]
pub(in crate::local) struct TabuRule {
    tenure: Tenure,
    /// The number of the step being chosen, from 1.
    now: u64,
    bans: Bans,
    /// The scan of that step, if the budget stopped it partway.
    interrupted: Option<Scan>,
}

/// One step's search for the best change.
#[derive(Clone, Debug)]
struct Scan {
    /// The index of the conflicted variable that it begins at. It wraps around at the end.
    first: usize,
    variables_seen: usize,
    values_seen: u64,
    best: Least<(u32, u32)>,
}

impl TabuRule {
    pub(in crate::local) fn new(tenure: Tenure) -> Self {
        Self {
            tenure,
            now: 1,
            bans: Bans::new(0, 0),
            interrupted: None,
        }
    }

    pub(super) fn reset(&mut self, variables: u32, widest_domain: u32) {
        *self = Self::new(self.tenure);
        self.bans = Bans::new(variables, widest_domain);
    }

    pub(super) fn choose<P: Repair>(
        &mut self,
        view: &View<'_, P>,
        random: &mut Random,
        meter: &mut Meter<'_>,
    ) -> Result<Option<(u32, u32)>, Stop> {
        let (Bans::Table { width, .. } | Bans::Map { width, .. }) = self.bans;
        let scan = (self.interrupted.take()).unwrap_or_else(|| Scan::new(view, width, random));
        let now = self.now;
        let scanned = match &self.bans {
            Bans::Table { until, .. } => scan.finish(view, random, meter, |variable| {
                let row = &until[variable as usize * width as usize..];
                move |value| row[value as usize] >= now
            }),
            Bans::Map { until, .. } => scan.finish(view, random, meter, |variable| {
                let any = until.range((variable, 0)..=(variable, u32::MAX)).next();
                move |value| any.is_some() && until.get(&(variable, value)) >= Some(&now)
            }),
        };
        let best = scanned.map_err(|(stop, scan)| {
            self.interrupted = Some(scan);
            stop
        })?;
        self.now += 1;

        let change = best.or_else(|| view.random_change(random));
        if let Some((variable, _)) = change {
            let scaled = (self.tenure.per_conflicted * view.conflicted.len() as f64) as u64;
            let steps = scaled.saturating_add(1 + u64::from(random.below(self.tenure.spread)));
            let old = view.problem.value(view.assignment, variable);
            (self.bans).insert((variable, old), now, now.saturating_add(steps));
        }
        Ok(change)
    }
}

impl Scan {
    /// A scan that may not get to every variable begins at a random one, so that each has a chance.
    #[inline]
    fn new<P: Repair>(view: &View<'_, P>, widest_domain: u32, random: &mut Random) -> Self {
        let values = view.conflicted.len() as u64 * u64::from(widest_domain);
        Self {
            first: match values > MOST_VALUES_A_STEP {
                true => view.random_index(random),
                false => 0,
            },
            variables_seen: 0,
            values_seen: 0,
            best: Least::new(),
        }
    }

    /// Weighs the variables that are left, and returns the best change that is not banned. If
    /// `meter` stops it, the error holds the scan as far as it got.
    ///
    /// `bans_of(variable)` gives a function that says whether a value of that variable is banned.
    #[inline]
    fn finish<P: Repair, Banned: Fn(u32) -> bool>(
        self,
        view: &View<'_, P>,
        random: &mut Random,
        meter: &mut Meter<'_>,
        bans_of: impl Fn(u32) -> Banned,
    ) -> Result<Option<(u32, u32)>, (Stop, Self)> {
        // These are locals so that the inner loop can keep them in registers.
        let (mut best, mut values_seen, to_best) = (self.best, self.values_seen, view.to_best);
        let (first, count) = (self.first, view.conflicted.len());
        for index in first + self.variables_seen..first + count {
            if let Err(stop) = meter.tick() {
                let variables_seen = index - first;
                return Err((
                    stop,
                    Self {
                        first,
                        variables_seen,
                        values_seen,
                        best,
                    },
                ));
            }
            let variable = view.conflicted[if index < count { index } else { index - count }];
            let banned = bans_of(variable);
            (view.problem).changes(view.assignment, variable, |value, delta| {
                // A change that sets a new low is allowed even if it is banned (aspiration).
                if delta <= best.key() && (delta < to_best || !banned(value)) {
                    best.offer(delta, (variable, value), random);
                }
            });
            values_seen += u64::from(view.problem.domain(variable));
            if values_seen > MOST_VALUES_A_STEP {
                break;
            }
        }
        Ok(best.into_item())
    }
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
        /// When the map reaches this size, the bans that have ended are removed from it.
        purge_at: usize,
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
                purge_at: 0,
            },
        }
    }

    #[inline]
    fn insert(&mut self, (variable, value): (u32, u32), now: u64, last: u64) {
        match self {
            Self::Table { until, width } => until[(variable * *width + value) as usize] = last,
            Self::Map {
                until, purge_at, ..
            } => {
                if until.len() >= *purge_at {
                    until.retain(|_, last| *last > now);
                    *purge_at = 2 * until.len() + 16;
                }
                until.insert((variable, value), last);
            }
        }
    }
}
