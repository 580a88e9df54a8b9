//! Why a model has no solution.

use alloc::collections::btree_map::{BTreeMap, Entry};
use alloc::{string::String, sync::Arc, vec, vec::Vec};
use core::fmt;

use super::compile::Compiler;
use super::statement::Requirement;
use super::{BuiltModel, Model, ModelError, Rule, Solution, Solver};
use crate::{Budget, Outcome, Search, Stop, Strategy};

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
    /// dropped: without any one of them, the others have a solution. `Incomplete` means that without
    /// some name the others could overflow, and so could not be judged.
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

/// A rule under a switch is hidden from presolve and the relaxation, so a proof may be far harder
/// with switches. It gets this many times the steps of the proof without.
const SWITCHED_SHARE: u64 = 16;

impl Model {
    /// Finds [named](super::Rule::named) rules that cannot all hold, of which none can be dropped.
    /// The rules without a name always hold.
    ///
    /// `Found(None)` says that nothing clashes: the model has a solution. If the budget ends after
    /// a proof that it has none, the result is the smallest set so far.
    ///
    /// It starts from the names that the proof needed. Where that is too slow, it builds and searches
    /// the model about `k log n` times, for a clash of `k` names among `n`.
    ///
    /// # Errors
    ///
    /// As [`build`](Self::build), for the required rules. Wishes and the objective play no part.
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
        let mut suspects = Suspects::new(self);
        let mut run = Solver::new()
            .with_restarts(true)
            .run(suspects.model(self.hard_rules().collect()).build()?);
        Ok(match run.resume(budget) {
            Outcome::Found(_) => Outcome::Found(None),
            Outcome::Stopped(stop) => Outcome::Stopped(stop),
            Outcome::Exhausted => {
                let steps = run.stats().steps + suspects.names.len() as u64;
                let loan = steps
                    .saturating_add(FIRST_PATIENCE)
                    .saturating_mul(SWITCHED_SHARE);
                let clash = budget.lend(loan, |loan| suspects.narrow_by_switches(loan));
                Outcome::Found(Some(clash.unwrap_or_else(|| suspects.shrink(budget))))
            }
        })
    }
}

fn solve(built: &BuiltModel, budget: &mut Budget) -> Outcome<Solution> {
    Solver::new()
        .with_restarts(true)
        .solve_within(built, budget)
}

/// The names of a model, and which of them are still suspected.
struct Suspects<'a> {
    whole: &'a Model,
    names: Vec<Arc<String>>,
    numbers: BTreeMap<Arc<String>, usize>,
    kept: Vec<bool>,
}

impl<'a> Suspects<'a> {
    fn new(whole: &'a Model) -> Self {
        let (mut names, mut numbers) = (Vec::new(), BTreeMap::new());
        for part in whole.hard_rules() {
            part.for_each_name(&mut |name| {
                if let Entry::Vacant(entry) = numbers.entry(name.clone()) {
                    entry.insert(names.len());
                    names.push(name.clone());
                }
            });
        }
        let kept = vec![true; names.len()];
        Self {
            whole,
            names,
            numbers,
            kept,
        }
    }

    /// The model's variables and advice, with only these rules.
    fn model(&self, requirements: Vec<Requirement>) -> Model {
        let mut model = self.whole.copy();
        (model.requirements, model.objective, model.wishes) =
            (requirements.into(), None, Vec::new());
        model
    }

    /// The model's rules, with the parts of each name under the `switch` for its number.
    fn rules(&self, switch: impl Fn(usize) -> Rule) -> Vec<Requirement> {
        let (switch, mut parts) = (|name: &Arc<String>| switch(self.numbers[name]), Vec::new());
        for part in self.whole.hard_rules() {
            let rule = match &part.name {
                Some(name) => part.rule.only_if(switch(name)),
                None => part.rule.switched(&switch),
            };
            Requirement { rule, ..part }.split(&mut parts);
        }
        parts
    }

    /// Gives each name a switch, assumes them all, and keeps the names that the proof needed. Returns
    /// the clash if it could also be made minimal.
    fn narrow_by_switches(&mut self, budget: &mut Budget) -> Option<Clash> {
        let mut model = self.model(Vec::new()).clone();
        let switches = model.bool_vec(self.names.len());
        model.requirements = self
            .rules(|number| switches.get(number).map_or(true.into(), Rule::from))
            .into();
        let mut run = Solver::new().with_restarts(true).run(model.build().ok()?);
        let named = switches.iter().zip(&self.names);
        run.assume(named.map(|(switch, name)| Rule::from(switch).named(name.as_str())))
            .ok()?;
        let clash = run.clash(budget).found()??;
        self.kept.fill(false);
        clash
            .names
            .iter()
            .for_each(|name| self.kept[self.numbers[name]] = true);
        clash.stop.is_none().then_some(clash)
    }

    /// Whether the names that are kept have a solution. It is `Stopped(Incomplete)` if overflow
    /// makes that impossible to tell.
    fn try_kept(&self, budget: &mut Budget) -> Outcome<()> {
        let mut model = self.model(self.rules(|number| self.kept[number].into()));
        if let Ok(built) = model.build() {
            return solve(&built, budget).map(drop);
        }
        // A dropped rule kept some other from overflowing. Fewer rules can still prove that there is
        // no solution, and narrower domains that there is one.
        if let Ok(built) = without_flawed_rules(&model).build() {
            match solve(&built, budget) {
                Outcome::Found(_) => {}
                other => return other.map(drop),
            }
        }
        for reach in (0..Model::LIMIT.ilog2())
            .rev()
            .step_by(4)
            .map(|power| 1 << power)
        {
            model
                .domains
                .iter_mut()
                .for_each(|set| *set = set.near_zero(reach));
            match model.build().map(|built| solve(&built, budget)) {
                Err(_) => {
                    if let Err(stop) = budget.check() {
                        return Outcome::Stopped(stop);
                    }
                }
                Ok(Outcome::Exhausted) => break,
                Ok(other) => return other.map(drop),
            }
        }
        Outcome::Stopped(Stop::Incomplete)
    }

    /// Drops every name that the others clash without, by building the model without it.
    /// Those that are kept clash already.
    ///
    /// Each turn tries to do without a block of names, and halves a block that is needed. One that
    /// takes too long waits for a later pass, so that it cannot use up the whole budget.
    fn shrink(mut self, budget: &mut Budget) -> Clash {
        let suspects = Vec::from_iter((0..self.names.len()).filter(|&number| self.kept[number]));
        let (mut blocks, mut later) = (vec![&suspects[..]], Vec::new());
        let (mut patience, mut stop) = (FIRST_PATIENCE, None);
        while let Some(block) = blocks.pop().filter(|block| !block.is_empty()) {
            if let Err(why) = budget.check() {
                stop = Some(why);
                break;
            }
            block.iter().for_each(|&number| self.kept[number] = false);
            let outcome = budget.lend(patience, |loan| self.try_kept(loan));
            let is_needed = outcome != Outcome::Exhausted;
            block
                .iter()
                .for_each(|&number| self.kept[number] = is_needed);
            match outcome {
                Outcome::Exhausted => {}
                _ if block.len() > 1 => {
                    blocks.extend(<[_; 2]>::from(block.split_at(block.len() / 2)))
                }
                Outcome::Stopped(Stop::Incomplete) => stop = Some(Stop::Incomplete),
                Outcome::Stopped(_) => later.push(block),
                Outcome::Found(()) => {}
            }
            if blocks.is_empty() {
                blocks.append(&mut later);
                patience = patience.saturating_mul(4);
            }
        }
        let names = self.names.iter().zip(self.kept).filter(|(_, kept)| *kept);
        let names = names.map(|(name, _)| String::clone(name)).collect();
        Clash { names, stop }
    }
}

/// The model without the rules that the compiler refuses.
fn without_flawed_rules(model: &Model) -> Model {
    let (mut fewer, mut compiler) = (model.copy(), Compiler::new(model.mark));
    if model.declare_variables(&mut compiler).is_ok() {
        Arc::make_mut(&mut fewer.requirements).retain(|part| compiler.require(&part.rule).is_ok());
    }
    fewer
}
