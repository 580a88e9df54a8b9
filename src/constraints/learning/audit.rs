//! Checking reasons and learned clauses against solutions that are known.
//!
//! A reason that is too short makes no test fail until it happens to cut off the last solution. So the
//! audit searches near known solutions, and asks for the reason of every change on the way.

use alloc::{format, string::String, vec::Vec};

use super::analysis::explain;
use super::learner::Learner;
use crate::Random;
use crate::constraints::engine::{Cause, Fact, Need, Standing, Test};
use crate::constraints::{BuiltModel, Solution};

/// Takes `steps` steps of learning, and returns how many reasons and clauses it has checked. It is for
/// this crate's tests, and is not part of the API.
///
/// # Errors
///
/// With the first reason or clause that rules out one of `solutions`.
#[doc(hidden)]
pub fn audit_learning(
    model: &BuiltModel,
    solutions: &[Solution],
    seed: u64,
    steps: u64,
) -> Result<u64, String> {
    let witnesses = solutions
        .iter()
        .map(|solution| with_helpers(model, solution));
    let mut audit = Audit {
        witnesses: witnesses
            .collect::<Option<_>>()
            .ok_or("propagation rejects a solution")?,
        learner: Learner::new(model.clone()),
        random: Random::new(seed),
        model,
        checked: 0,
    };
    if !solutions.is_empty() {
        (0..steps).try_for_each(|_| audit.step())?;
        audit.check_clauses()?;
    }
    Ok(audit.checked)
}

/// The values of all variables in a solution.
fn with_helpers(model: &BuiltModel, solution: &Solution) -> Option<Vec<i64>> {
    let (network, mut engine) = (&model.0.network, model.0.root.clone());
    for var in engine.vars() {
        while engine.standing == Standing::Paused {
            engine.go_on(network);
        }
        let value = solution
            .values
            .get(var.index())
            .map_or(engine.domains.min(var), |&value| value);
        engine.narrow(network, &mut (), |domains| domains.fix(var, value));
    }
    (engine.standing != Standing::Failed).then(|| engine.values())
}

struct Audit<'a> {
    model: &'a BuiltModel,
    witnesses: Vec<Vec<i64>>,
    learner: Learner,
    random: Random,
    checked: u64,
}

impl Audit<'_> {
    fn step(&mut self) -> Result<(), String> {
        let first_new = self.learner.events();
        let result = match self.learner.engine().standing {
            Standing::Failed => self.learner.resolve(),
            Standing::Paused | Standing::Forgotten => self.learner.go_on(),
            Standing::Fixpoint => {
                match self.choose() {
                    Some(fact) => self.learner.decide(fact),
                    None if self.learner.has_too_many_clauses() => {
                        self.check_clauses().map(|()| self.learner.backjump(0))?
                    }
                    None => self
                        .learner
                        .backjump(self.random.index(self.learner.engine().level())),
                }
                return self.check_events(first_new);
            }
        };
        result.map_err(|_| "it proves that there is no solution")?;
        self.check_events(first_new)
    }

    /// A fact about an open variable, which mostly holds in one of the solutions.
    fn choose(&mut self) -> Option<Fact> {
        let (engine, random) = (self.learner.engine(), &mut self.random);
        let (domains, count) = (&engine.domains, engine.domains.len());
        let first = random.index(count);
        let mut vars = (first..count)
            .chain(0..first)
            .map(|number| self.model.0.var(number as u32));
        let var = vars.find(|&var| !domains.is_fixed(var))?;
        let value = domains.nth_value(var, random.bits() % (domains.size(var) - 1));
        let fact = Fact::new(var, [Test::Equal, Test::AtMost][random.index(2)], value);
        let witness = &self.witnesses[self.checked as usize / 4096 % self.witnesses.len()];
        Some(
            if fact.admits(witness[var.index()]) == (random.index(4) > 0) {
                fact
            } else {
                !fact
            },
        )
    }

    /// Checks the reason of each event from `first` on, and that of a conflict.
    fn check_events(&mut self, first: usize) -> Result<(), String> {
        let (learner, mut needs) = (&self.learner, Vec::new());
        let Some(causes) = learner.engine().causes(&self.model.0.network) else {
            return Ok(());
        };
        let mut nogoods = Vec::new();
        for number in first as u32..causes.log.now() {
            let event = causes.log.event(number);
            if event.level == 0 || event.cause == Cause::Decision {
                continue;
            }
            // An analysis may need only a weaker bound than the event gave.
            let mut fact = event.fact;
            if matches!(fact.test, Test::AtLeast | Test::AtMost) {
                let gained = fact.value - event.other;
                fact.value -= gained.signum() * (self.random.bits() % gained.unsigned_abs()) as i64;
            }
            explain(
                causes,
                &learner.clauses,
                Need {
                    event: number,
                    fact,
                },
                &mut needs,
            );
            nogoods.push((
                event.cause,
                Vec::from_iter(needs.drain(..).map(|need| need.fact).chain([!fact])),
            ));
        }
        if learner.engine().standing == Standing::Failed
            && !matches!(causes.log.cause, Cause::Clause(_))
        {
            causes.of_conflict(&mut needs);
            nogoods.push((
                causes.log.cause,
                needs.iter().map(|need| need.fact).collect(),
            ));
        }
        nogoods.iter().try_for_each(|(cause, nogood)| {
            self.check(nogood)
                .map_err(|error| format!("{cause:?}: {error}"))
        })
    }

    fn check_clauses(&mut self) -> Result<(), String> {
        let nogoods = self
            .learner
            .clauses
            .all()
            .map(|clause| Vec::from_iter(clause.into_iter().map(|fact| !fact)));
        Vec::from_iter(nogoods)
            .iter()
            .try_for_each(|nogood| self.check(nogood))?;
        let root = self.learner.engine().domains.log().map(|log| &log.root);
        let is_lost = |values: &&Vec<i64>| {
            (self.learner.engine().vars().zip(*values))
                .any(|(var, &value)| root.is_some_and(|root| !root.contains(var, value)))
        };
        self.witnesses
            .iter()
            .find(is_lost)
            .map_or(Ok(()), |values| {
                Err(format!("the root has lost {values:?}"))
            })
    }

    fn check(&mut self, nogood: &[Fact]) -> Result<(), String> {
        self.checked += 1;
        let obeys = |values: &&Vec<i64>| {
            nogood
                .iter()
                .all(|fact| fact.admits(values[fact.var.index()]))
        };
        (self.witnesses.iter().find(obeys)).map_or(Ok(()), |values| {
            Err(format!("{nogood:?} all hold in {values:?}"))
        })
    }
}
