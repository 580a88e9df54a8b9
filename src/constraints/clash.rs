//! Why a model has no solution.

use alloc::{collections::BTreeMap, string::String, vec, vec::Vec};
use core::fmt;

use super::{Model, ModelError, Solver};
use crate::{Budget, Outcome, Stop, Strategy};

/// Named rules that cannot all hold. It displays as their names, parted by commas.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Clash {
    names: Vec<String>,
    stop: Option<Stop>,
}

impl Clash {
    pub(super) fn new(names: Vec<String>, stop: Option<Stop>) -> Self {
        Self { names, stop }
    }

    /// The names, in the order in which they were first required. There are none if the rules
    /// without a name, and the domains, clash by themselves.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Why the search for a smaller set ended early, if it did. `None` means that no name can be
    /// dropped: without any one of them, the others have a solution.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.names.is_empty() {
            true => f.write_str("the rules without a name"),
            false => f.write_str(&self.names.join(", ")),
        }
    }
}

/// The steps that each try gets in the first pass. Each later pass gives four times as many.
const FIRST_PATIENCE: u64 = 1 << 10;

impl Model {
    /// Finds [named](super::Rule::named) rules that cannot all hold, of which none can be dropped.
    /// The rules without a name always hold.
    ///
    /// `Found(None)` says that nothing clashes: the model has a solution. If the budget ends after
    /// a proof that it has none, the result is the smallest set so far. It builds and searches the
    /// model about `k log n` times, for a clash of `k` names among `n`.
    ///
    /// # Errors
    ///
    /// As [`build`](Self::build).
    ///
    /// ```
    /// use backtrail::constraints::*;
    /// use backtrail::prelude::*;
    ///
    /// let mut model = Model::new();
    /// let [x, y] = model.vars(0..=9);
    /// model.require(x.less_than(y).named("rising"));
    /// model.require((x + y).equals(9).named("total"));
    /// model.require(y.at_most(x).named("falling"));
    /// let clash = model.clash(&mut Budget::unlimited())?.found().flatten().unwrap();
    /// assert_eq!(clash.names(), ["rising", "falling"]);
    /// # Ok::<(), ModelError>(())
    /// ```
    pub fn clash(&self, budget: &mut Budget) -> Result<Outcome<Option<Clash>>, ModelError> {
        let (mut names, mut numbers) = (Vec::new(), BTreeMap::new());
        let groups: Vec<_> = (self.requirements.iter())
            .map(|requirement| {
                let name = requirement.name.as_deref()?;
                Some(*numbers.entry(name).or_insert_with(|| {
                    names.push(name);
                    names.len() - 1
                }))
            })
            .collect();
        let solve = |kept: &[bool], budget: &mut Budget| {
            let parts = self.requirements.iter().zip(&groups);
            let parts = parts.filter(|(_, group)| group.is_none_or(|group| kept[group]));
            let mut model = self.copy();
            model.requirements = parts.map(|(part, _)| part.clone()).collect();
            // That the objective has a value is a rule too.
            model.objective.take_if(|goal| !goal.expr.extent.partial);
            let built = model.build()?;
            Ok(Solver::new()
                .with_restarts(true)
                .solve_within(&built, budget)
                .map(drop))
        };

        let mut kept = vec![true; names.len()];
        match solve(&kept, budget)? {
            Outcome::Found(()) => return Ok(Outcome::Found(None)),
            Outcome::Stopped(stop) => return Ok(Outcome::Stopped(stop)),
            Outcome::Exhausted => {}
        }
        // Each turn tries to do without a block of names, and halves a block that is needed. One
        // that takes too long waits for a later pass, so that it cannot use up the whole budget.
        let (mut blocks, mut later) = (vec![0..names.len(); 1], Vec::new());
        let (mut patience, mut stop) = (FIRST_PATIENCE, None);
        while let Some(block) = blocks.pop().filter(|block| !block.is_empty()) {
            stop = budget.check().err();
            if stop.is_some() {
                break;
            }
            kept[block.clone()].fill(false);
            let outcome = budget.lend(patience, |loan| solve(&kept, loan))?;
            kept[block.clone()].fill(outcome != Outcome::Exhausted);
            let middle = block.start.midpoint(block.end);
            match outcome {
                Outcome::Exhausted => {}
                _ if block.len() > 1 => blocks.extend([block.start..middle, middle..block.end]),
                Outcome::Stopped(_) => later.push(block),
                Outcome::Found(()) => {}
            }
            if blocks.is_empty() {
                blocks.append(&mut later);
                patience = patience.saturating_mul(4);
            }
        }
        let names = names.into_iter().zip(kept).filter(|(_, kept)| *kept);
        let names = names.map(|(name, _)| name.clone()).collect();
        Ok(Outcome::Found(Some(Clash { names, stop })))
    }
}
