//! The laws of a [`Propagator`].

use alloc::collections::BTreeSet;
use alloc::{boxed::Box, format, vec, vec::Vec};
use core::ops::RangeInclusive;

use super::referee::{Breach, Referee, Settings, settings};
use super::{Coverage, Law, Violation};
use crate::Random;
use crate::constraints::{Model, Propagator, Rule, Set, ValueOrder, Var, VarOrder};
use crate::constraints::{all, audit_learning};
use crate::walk::Walk;

/// The most assignments that one round lists.
const MOST_ASSIGNMENTS: u64 = 4096;

/// Checks a [`Propagator`] against [`Law::KeepsSolutions`], [`Law::RejectsOthers`] and
/// [`Law::TrueReasons`].
///
/// Each round searches some domains with the propagator alone, in a random order, and compares
/// what it finds with a test of every assignment. It then holds each reason that the propagator
/// gives in a search that learns to those solutions. Domains with over 4,096 assignments are sampled.
///
/// ```
/// use backtrail::constraints::*;
/// use backtrail::testing::{Law, PropagatorLaws};
///
/// /// The second variable is above the first by at least this much.
/// struct Above(Var, Var, i64);
///
/// impl Propagator for Above {
///     fn watches(&self, watch: &mut dyn FnMut(Var, Wake)) {
///         watch(self.0, Wake::Min);
///     }
///     fn propagate(&self, domains: &mut Domains) -> Result<Propagated, Conflict> {
///         domains.set_min(self.1, domains.min(self.0) + self.2)?;
///         Ok(Propagated::Fixpoint)
///     }
/// }
///
/// let check = |gap| {
///     let make = move |vars: &[Var]| Above(vars[0], vars[1], gap);
///     PropagatorLaws::new([0..=5, 0..=5], |values| values[0] < values[1], make)
///         .with_max_calls(10_000)
///         .check()
/// };
/// assert!(check(1)?.is_complete());
/// assert_eq!(check(2).unwrap_err().law(), Law::KeepsSolutions);
/// assert_eq!(check(0).unwrap_err().law(), Law::RejectsOthers);
/// # Ok::<(), backtrail::testing::Violation>(())
/// ```
#[must_use = "nothing is checked until `check` is called"]
pub struct PropagatorLaws<'p> {
    domains: Vec<RangeInclusive<i64>>,
    is_solution: Function<'p, i64, bool>,
    rule: Function<'p, Var, Rule>,
    settings: Settings,
}

type Function<'p, T, R> = Box<dyn Fn(&[T]) -> R + 'p>;

impl<'p> PropagatorLaws<'p> {
    /// A check of the propagator that `make` gives for variables with these domains. Its rule holds
    /// for just the values that `is_solution` accepts.
    pub fn new<P: Propagator + 'static>(
        domains: impl IntoIterator<Item = RangeInclusive<i64>>,
        is_solution: impl Fn(&[i64]) -> bool + 'p,
        make: impl Fn(&[Var]) -> P + 'p,
    ) -> Self {
        Self {
            domains: domains.into_iter().collect(),
            is_solution: Box::new(is_solution),
            rule: Box::new(move |vars| all(Vec::<Rule>::new()).with_propagator(make(vars))),
            settings: Settings::default(),
        }
    }

    settings!();

    /// Checks the laws, and returns how many assignments it saw.
    ///
    /// # Errors
    ///
    /// If a law is broken, the propagator panics, or a model with it cannot be built.
    pub fn check(&self) -> Result<Coverage, Violation> {
        let (referee, random) = (
            &Referee::new(&self.settings),
            &mut Random::new(self.settings.seed),
        );
        let whole = Vec::from_iter(self.domains.iter().map(width));
        for round in 0_u64.. {
            let domains = self.sample(round % 2 == 1, random);
            let result = referee.guard(|| self.check_round(referee, &domains, random));
            result.map_err(|breach| breach.after(Vec::new()))?;
            if referee.calls() >= self.settings.max_calls {
                break;
            }
        }
        Ok(referee.coverage(product(&whole) <= MOST_ASSIGNMENTS))
    }

    /// A stretch of each domain, as long as the limit allows, and perhaps with holes.
    fn sample(&self, has_holes: bool, random: &mut Random) -> Vec<Vec<i64>> {
        let mut widths = Vec::from_iter(
            self.domains
                .iter()
                .map(|it| width(it).min(MOST_ASSIGNMENTS)),
        );
        while product(&widths) > MOST_ASSIGNMENTS {
            let narrowed = random.index(widths.len());
            widths[narrowed] = widths[narrowed].div_ceil(2);
        }
        let stretch = |(domain, &length): (&RangeInclusive<i64>, &u64)| {
            let skipped = random.bits() % (width(domain) - length).saturating_add(1);
            let first = domain.start().wrapping_add_unsigned(skipped);
            let mut values = Vec::from_iter((first..=i64::MAX).take(length as usize));
            values.retain(|&value| !has_holes || value == first || random.below(4) > 0);
            values
        };
        self.domains.iter().zip(&widths).map(stretch).collect()
    }

    fn check_round(
        &self,
        referee: &Referee<'_>,
        domains: &[Vec<i64>],
        random: &mut Random,
    ) -> Result<(), Breach> {
        let mut model = Model::new();
        let vars = Vec::from_iter(
            domains
                .iter()
                .map(|it| model.var(Set::from_iter(it.iter().copied()))),
        );
        model.require((self.rule)(&vars));
        let (mut order, seed) = (vars.clone(), random.bits());
        random.shuffle(&mut order);
        let values = [
            ValueOrder::Random(seed),
            ValueOrder::NotRandom(seed),
            ValueOrder::RandomHalf(seed),
        ];
        model.branch(
            order,
            [VarOrder::Input, VarOrder::MostValues][random.index(2)],
            values[random.index(3)],
        );
        let built = match model.build() {
            Ok(built) => built,
            Err(error) => return referee.require(Law::NoPanic, false, || format!("{error}")),
        };

        let mut solutions = Vec::from_iter(Walk::new(&built).solutions());
        let found = BTreeSet::from_iter(solutions.iter().map(|it| it.values(&vars)));
        for values in assignments(domains) {
            let (holds, is_found) = ((self.is_solution)(&values), found.contains(&values));
            referee.charge(4 + values.len());
            referee.visit(values.len(), holds);
            let detail = |what| format!("it {what} {values:?}, in a search of {domains:?}");
            referee.require(Law::KeepsSolutions, is_found || !holds, || {
                detail("loses the solution")
            })?;
            referee.require(Law::RejectsOthers, holds || !is_found, || detail("accepts"))?;
        }

        solutions.retain(|it| (self.is_solution)(&it.values(&vars)));
        let steps = 200;
        referee.charge(8 * steps as usize);
        let audit = audit_learning(&built, &solutions, seed, steps);
        referee.require(Law::TrueReasons, audit.is_ok(), || {
            format!(
                "a reason rules out a solution: {}",
                audit.err().unwrap_or_default()
            )
        })
    }
}

fn width(domain: &RangeInclusive<i64>) -> u64 {
    match domain.is_empty() {
        true => 0,
        false => domain.end().abs_diff(*domain.start()).saturating_add(1),
    }
}

fn product(widths: &[u64]) -> u64 {
    widths
        .iter()
        .fold(1, |product, &width| product.saturating_mul(width.max(1)))
}

fn assignments(domains: &[Vec<i64>]) -> Vec<Vec<i64>> {
    domains.iter().fold(vec![Vec::new()], |starts, values| {
        let longer = starts
            .iter()
            .flat_map(|start| values.iter().map(|&value| [&start[..], &[value]].concat()));
        longer.collect()
    })
}

debug_as!([] PropagatorLaws<'_>, |self| { domains: self.domains, settings: self.settings });
