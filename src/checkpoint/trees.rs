//! Saving and restoring the searches of a tree.

use alloc::{format, string::String, vec::Vec};
use core::fmt::Debug;

use super::{Checkpoint, CheckpointError, Identity, Ledger, Progress, Resumable, Sealed, Shard};
#[cfg(feature = "parallel")]
use crate::parallel::{ThreadedBranchAndBoundRun, ThreadedDepthFirstRun};
use crate::schedule::{Agenda, Driver, Task, Timer, Walks};
use crate::systematic::{BranchAndBoundRun, DepthFirstRun, Incumbent};
use crate::walk::{Halt, Next, Position, Walk};
use crate::{Bounded, Budget, Count, Search, Status, Stop, Tree};

/// Replaying this many moves of a checkpoint costs the budget a step, so that even a forged one
/// outlasts no limit.
const MOVES_PER_STEP: u64 = 1 << 18;

/// What a strategy keeps in a checkpoint, beside the work that is left.
trait Findings<P: Tree> {
    /// The strategy's name in checkpoints.
    fn method(&self) -> &'static str;

    /// These findings as they were before the search.
    fn cleared(&self) -> Self;

    /// Whether the work that was done can be relied on.
    fn is_sound(&self, _problem: &P) -> bool {
        true
    }

    /// The starting bound, as text.
    fn bound(&self) -> Option<String> {
        None
    }

    fn best_path(&self) -> Option<&[u64]> {
        None
    }

    /// Takes note of a saved best solution, at which `walk` stands.
    fn consider(&mut self, _walk: &Walk<&P>) {}
}

/// Depth-first search keeps nothing but its totals.
impl<P: Tree> Findings<P> for () {
    fn method(&self) -> &'static str {
        "depth-first"
    }

    fn cleared(&self) {}
}

impl<P: Bounded<Cost: Debug>> Findings<P> for Incumbent<P::Cost> {
    /// Work that a starting bound has pruned is not done for a search without one.
    fn method(&self) -> &'static str {
        match self.starting_bound {
            Some(_) => "branch-and-bound-below",
            None => "branch-and-bound",
        }
    }

    fn cleared(&self) -> Self {
        self.cleared()
    }

    fn is_sound(&self, problem: &P) -> bool {
        problem.has_sound_costs()
    }

    fn bound(&self) -> Option<String> {
        self.starting_bound
            .as_ref()
            .map(|bound| format!("{bound:?}"))
    }

    fn best_path(&self) -> Option<&[u64]> {
        self.path()
    }

    fn consider(&mut self, walk: &Walk<&P>) {
        self.offer(walk.problem().cost(walk.state()), walk.numbers());
    }
}

fn start_over<W: Walks>(
    driver: &mut Driver<W>,
    findings: &mut impl Findings<W::Tree>,
    shard: Shard,
) {
    driver.start_over(shard);
    *findings = findings.cleared();
}

fn save<W: Walks>(driver: &Driver<W>, findings: &impl Findings<W::Tree>, tag: &str) -> Checkpoint {
    // After a panic or a bad cost, the only true checkpoint is of the start.
    let mut ledger = driver
        .work_left()
        .filter(|_| findings.is_sound(driver.problem()))
        .map_or_else(Ledger::default, |(agenda, task)| {
            let tasks = agenda.unfinished.iter().cloned().chain(task);
            Ledger::new(agenda, tasks.map(|task| task.position))
        });
    ledger.pieces = driver.pieces();
    ledger.best.extend(findings.best_path().map(Vec::from));
    let identity = Identity {
        tag: tag.into(),
        method: findings.method().into(),
        fingerprint: driver.fingerprint(),
        shard: driver.shard(),
        // Having no digest is what marks the order of format 1.
        digest: driver.digest().filter(|_| !driver.is_first_order()),
        bound: findings.bound(),
    };
    Checkpoint { identity, ledger }
}

fn restore<W: Walks>(
    (driver, findings): (&mut Driver<W>, &mut impl Findings<W::Tree>),
    tag: &str,
    checkpoint: &Checkpoint,
    budget: &mut Budget,
) -> Result<(), CheckpointError> {
    checkpoint.check_names(tag, findings.method(), driver.shard())?;
    let (identity, digest) = (&checkpoint.identity, driver.digest());
    identity.same_digest(digest)?;
    // Work that was done under another bound may have skipped solutions that now count. But once
    // there is a solution, all that was skipped costs at least as much as that.
    if checkpoint.ledger.best.is_empty() {
        identity.same_bound(findings.bound().as_deref())?;
    }
    let tree = driver.problem();
    let is_first_order =
        identity.digest.is_none() && digest.is_some() && tree.keep_first_order(&mut tree.root());
    let other = match is_first_order == driver.is_first_order() {
        true => driver.prepare(budget).map(|()| None),
        false => driver.survey_other_order(budget).map(Some),
    };
    let other = other.map_err(CheckpointError::Stopped)?;
    let mut agenda: Agenda<Task> = match &other {
        Some(other) => checkpoint.agenda(other.fingerprint, other.pieces.len() as u64)?,
        None => checkpoint.agenda(driver.fingerprint(), driver.pieces())?,
    };
    let mut walk = Walk::in_order(driver.problem(), is_first_order);
    let (mut unpaid, mut saved) = (0, findings.cleared());
    for position in &checkpoint.ledger.unfinished {
        replay(&mut walk, position.clone(), budget, &mut unpaid)?;
        agenda.unfinished.extend(Task::rest_of(&walk));
    }
    for path in &checkpoint.ledger.best {
        replay(
            &mut walk,
            Position::only(path.clone(), Next::Node),
            budget,
            &mut unpaid,
        )?;
        if walk.depth() < path.len() || walk.status() != Status::Solved {
            return Err(CheckpointError::DoesNotFit);
        }
        saved.consider(&walk);
    }
    drop(walk);
    *findings = saved;
    if let Some(other) = other {
        driver.change_order(other);
    }
    driver.resume_from(agenda, budget);
    Ok(())
}

/// Takes `walk` to `position`. `unpaid` counts the moves that have not cost a step yet.
fn replay<P: Tree>(
    walk: &mut Walk<P>,
    position: Position,
    budget: &mut Budget,
    unpaid: &mut u64,
) -> Result<(), CheckpointError> {
    let mut timer = Timer::default();
    walk.aim(position);
    while walk.is_replaying() {
        if *unpaid == MOVES_PER_STEP {
            budget.meter().step().map_err(CheckpointError::Stopped)?;
            *unpaid = 0;
        }
        let fuel = timer.fuel(budget, true).map_err(CheckpointError::Stopped)?;
        let burst = walk.replay(fuel.min(MOVES_PER_STEP - *unpaid));
        if burst.halt == Halt::Broken {
            return Err(CheckpointError::DoesNotFit);
        }
        *unpaid += burst.drawn;
    }
    Ok(())
}

/// Implements `Resumable` for a run with the field `driver`, from expressions for its findings and
/// for `advance`.
macro_rules! resumable {
    ($run:ident<P: [$($bounds:tt)*]>, |$this:ident, $budget:ident| $findings:expr, $advance:expr) => {
        impl<P: $($bounds)*> Sealed for $run<P> {}

        impl<P: $($bounds)*> Resumable for $run<P> {
            fn with_shard(self, shard: Shard) -> Self {
                let mut $this = self;
                start_over(&mut $this.driver, &mut $findings, shard);
                $this
            }

            fn checkpoint(&self, tag: &str) -> Checkpoint {
                let $this = self;
                save(&$this.driver, &$findings, tag)
            }

            fn checkpoint_within(&mut self, tag: &str, budget: &mut Budget) -> Result<Checkpoint, Stop> {
                self.driver.prepare(budget).map(|()| self.checkpoint(tag))
            }

            fn restore(
                &mut self,
                tag: &str,
                checkpoint: &Checkpoint,
                budget: &mut Budget,
            ) -> Result<(), CheckpointError> {
                let $this = self;
                restore((&mut $this.driver, &mut $findings), tag, checkpoint, budget)
            }

            fn progress(&mut self) -> Progress {
                self.driver.progress()
            }

            fn advance(&mut self, $budget: &mut Budget) -> Count {
                let $this = self;
                $advance
            }
        }
    };
}

/// Branch and bound has one solution to report, its optimum, or none.
fn optima<P: Bounded>(stop: Option<Stop>, problem: &P, incumbent: &Incumbent<P::Cost>) -> Count {
    let stop = stop.or((!problem.has_sound_costs()).then_some(Stop::BadCost));
    Count::new(incumbent.cost().is_some().into(), stop)
}

resumable!(DepthFirstRun<P: [Tree]>, |run, budget| (), run.count(budget));
resumable!(BranchAndBoundRun<P: [Bounded<Cost: Debug>]>,
    |run, budget| run.incumbent, optima(run.search(budget), run.driver.problem(), &run.incumbent));
#[cfg(feature = "parallel")]
resumable!(ThreadedDepthFirstRun<P: [Tree + Sync]>,
    |run, budget| (), run.count_until(u128::MAX, budget));
#[cfg(feature = "parallel")]
resumable!(ThreadedBranchAndBoundRun<P: [Bounded<Cost: Send + Debug> + Sync]>,
    |run, budget| run.incumbent, optima(run.search(budget), run.driver.problem(), &run.incumbent));
