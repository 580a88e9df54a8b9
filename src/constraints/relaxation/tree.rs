//! Branch and bound that solves the relaxation at every node, a step at a time.

use alloc::vec::Vec;

use super::branching::{PseudoCosts, Split, Style, floor};
use super::certificate::Certificate;
use super::linear::{Linear, Progress};
use crate::constraints::Var;
use crate::constraints::built::Parts;
use crate::constraints::engine::{Branch, Conflict, Domains, Engine, Standing, WORK_A_STEP};
use crate::constraints::search::Advice;

/// How many operations of the relaxation take as long as a unit of the engine's work.
pub(super) const OPERATIONS_A_UNIT: usize = 4;

/// The simplex stops when the cost passes the limit by this much, which leaves room for its errors.
const MARGIN: f64 = 0.1;

/// Splits can walk a wide domain a value at a time. This many levels past one for each column, the
/// tree halves domains instead, so that its path stays short.
const SPARE_DEPTH: usize = 1 << 8;

/// The costs that a search is for.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub(super) cost: Option<Var>,
    /// The greatest cost that is wanted.
    pub(super) limit: i64,
}

impl Goal {
    pub(super) fn post(self, domains: &mut Domains) -> Result<(), Conflict> {
        match self.cost {
            Some(cost) => domains.set_max(cost, self.limit),
            None => (self.limit >= 0).then_some(()).ok_or(Conflict),
        }
    }

    /// The least cost that is left.
    pub(super) fn least(self, domains: &Domains) -> i64 {
        self.cost.map_or(0, |cost| domains.min(cost))
    }
}

/// What a step came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Event {
    None,
    /// The engine holds a solution until the next step.
    Solved,
    Exhausted,
}

/// What is to be done next at the current node, once propagation is over.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    /// To give the simplex the node's bounds. The optimum that it holds may still serve.
    Load {
        has_optimum: bool,
    },
    Solve {
        stops_early: bool,
    },
    Branch {
        has_optimum: bool,
    },
    /// To fix, with no second choices, the variables that an integral optimum left open.
    Complete {
        cursor: usize,
    },
    Leave,
}

/// What is left to do at an ancestor.
#[derive(Clone, Copy)]
enum Sibling {
    None,
    Side(Side),
    /// The child was only a guess, so the ancestor is still to be branched on.
    Whole,
}

/// One side of a branch, with the split that it comes from, if any.
#[derive(Clone, Copy)]
struct Side {
    branch: Branch,
    holds: bool,
    split: Option<Split>,
}

pub(super) struct Tree {
    pub(super) engine: Engine,
    pub(super) linear: Linear,
    /// The inequality that the latest solve gave.
    pub(super) certificate: Certificate,
    path: Vec<Sibling>,
    stage: Stage,
    /// The side that led here, until the cost on it is known.
    entered_by: Option<Side>,
    has_guessed: bool,
    style: Style,
    pauses: u64,
    pub(super) nodes: u64,
}

impl Tree {
    /// The search below the node where `engine` is, at a fixpoint.
    pub(super) fn new(engine: Engine, linear: Linear, style: Style) -> Self {
        Self {
            engine,
            linear,
            certificate: Certificate::default(),
            path: Vec::new(),
            stage: Stage::Load { has_optimum: false },
            entered_by: None,
            has_guessed: false,
            style,
            pauses: 0,
            nodes: 0,
        }
    }

    /// Whether all that can be done at this node without branching is done.
    pub(super) fn is_ready_to_branch(&self) -> bool {
        matches!(self.stage, Stage::Branch { .. }) && self.engine.standing == Standing::Fixpoint
    }

    /// Takes a step, and adds what that took to `work`. The limit of `goal` must never rise.
    pub(super) fn step(
        &mut self,
        parts: &Parts,
        goal: Goal,
        gains: &mut PseudoCosts,
        work: &mut u64,
    ) -> Event {
        let (before, mut event) = (self.engine.work(), Event::None);
        match (self.engine.standing, self.stage) {
            (Standing::Failed, _) | (_, Stage::Leave) => event = self.backtrack(parts, goal),
            (Standing::Paused | Standing::Forgotten, _) => self.engine.go_on(&parts.network),
            (_, Stage::Load { has_optimum }) => {
                self.stage = match self.linear.load(&self.engine.domains) || !has_optimum {
                    true => Stage::Solve { stops_early: true },
                    false => Stage::Branch { has_optimum },
                };
            }
            (_, Stage::Solve { stops_early }) => self.solve(parts, goal, stops_early, gains),
            (_, Stage::Branch { has_optimum }) => {
                let is_shallow = self.path.len() < self.linear.used.len() + SPARE_DEPTH;
                let split = gains
                    .choose(&self.linear, self.style)
                    .filter(|_| has_optimum && is_shallow);
                *work += self.linear.used.len() as u64;
                event = self.branch(parts, goal, split, has_optimum, work);
            }
            (_, Stage::Complete { cursor }) => match self.choose(parts, cursor, work) {
                Some((branch, cursor)) => {
                    self.stage = Stage::Complete { cursor };
                    self.narrow(parts, goal, |domains| branch.post(domains, true));
                }
                None => (self.stage, event) = (Stage::Leave, Event::Solved),
            },
        }
        *work += 8 + self.engine.work() - before
            + (self.linear.take_operations() / OPERATIONS_A_UNIT) as u64;
        // The limit may have fallen since it was last posted.
        let is_too_costly = event == Event::Solved && goal.least(&self.engine.domains) > goal.limit;
        if is_too_costly { Event::None } else { event }
    }

    fn narrow(
        &mut self,
        parts: &Parts,
        goal: Goal,
        change: impl FnOnce(&mut Domains) -> Result<(), Conflict>,
    ) {
        (self.engine).narrow(&parts.network, &mut (), |domains| {
            goal.post(domains).and_then(|()| change(domains))
        });
    }

    fn solve(&mut self, parts: &Parts, goal: Goal, stops_early: bool, gains: &mut PseudoCosts) {
        let limit =
            goal.cost
                .map_or(0, |cost| self.engine.domains.max(cost).min(goal.limit)) as f64;
        let stop_at = if stops_early {
            limit + MARGIN
        } else {
            f64::INFINITY
        };
        let progress = self
            .linear
            .solve(stop_at, OPERATIONS_A_UNIT * WORK_A_STEP as usize);
        if progress == Progress::Paused {
            // Any basis gives a bound, so a long solve at the top of the tree yields some on its way.
            self.pauses += 1;
            let has_risen = self.linear.cost() > goal.least(&self.engine.domains) as f64 + MARGIN;
            if has_risen && self.path.is_empty() && self.pauses.is_multiple_of(4) {
                self.prune(parts, goal, progress);
            }
            return;
        }
        if let Some(Side {
            split: Some(split),
            holds,
            ..
        }) = self.entered_by.take()
            && progress != Progress::Infeasible
        {
            gains.note(split, holds, self.linear.cost());
        }
        self.prune(parts, goal, progress);
        self.stage = match progress {
            Progress::TooCostly => Stage::Solve { stops_early: false },
            // Rounding errors could make each optimum cut off the one before by a hair.
            Progress::Optimal if self.linear.iterations > 0 => Stage::Load { has_optimum: true },
            Progress::Optimal => Stage::Branch { has_optimum: true },
            _ => Stage::Branch { has_optimum: false },
        };
    }

    fn prune(&mut self, parts: &Parts, goal: Goal, progress: Progress) {
        self.linear.certify(progress, &mut self.certificate);
        self.engine.narrow(&parts.network, &mut (), |domains| {
            goal.post(domains)?;
            self.certificate.narrow(domains)
        });
    }

    /// The branch that the model's own search would take, looking from `cursor` on, unless every
    /// variable is fixed. The next cursor comes with it.
    fn choose(&self, parts: &Parts, cursor: usize, work: &mut u64) -> Option<(Branch, usize)> {
        let (route, domains) = (&parts.plan.free, &self.engine.domains);
        let advice = Advice::none(&parts.network);
        let next = route.advance(domains, cursor);
        *work += (next - cursor) as u64;
        (!route.ends_at(next)).then(|| {
            *work += route.effort(next, advice);
            (parts.plan.choose(route, next, domains, advice), next)
        })
    }

    fn branch(
        &mut self,
        parts: &Parts,
        goal: Goal,
        split: Option<Split>,
        has_optimum: bool,
        work: &mut u64,
    ) -> Event {
        let side = match split {
            Some(split) => {
                let branch = self.linear.program.columns[split.column].above(split.floor);
                Side {
                    branch,
                    holds: self.style.goes_up(&split),
                    split: Some(split),
                }
            }
            None if has_optimum && !self.has_guessed => {
                self.guess(parts, goal);
                return Event::None;
            }
            None => {
                let Some((branch, _)) = self.choose(parts, 0, work) else {
                    self.stage = Stage::Leave;
                    return Event::Solved;
                };
                Side {
                    branch,
                    holds: true,
                    split,
                }
            }
        };
        self.enter(
            parts,
            goal,
            side,
            Sibling::Side(Side {
                holds: !side.holds,
                ..side
            }),
        );
        Event::None
    }

    /// Enters a child in which every column has its value in the optimum.
    fn guess(&mut self, parts: &Parts, goal: Goal) {
        let Self { engine, linear, .. } = self;
        engine.push_level();
        engine.narrow(&parts.network, &mut (), |domains| {
            goal.post(domains)?;
            let mut columns = linear
                .used
                .iter()
                .filter(|&&column| !linear.program.is_cost(column));
            columns.try_for_each(|&column| {
                let value = floor(linear.values[column as usize] + 0.5);
                linear.program.columns[column as usize].set_bounds(domains, value, value)
            })
        });
        self.path.push(Sibling::Whole);
        self.stage = Stage::Complete { cursor: 0 };
    }

    fn enter(&mut self, parts: &Parts, goal: Goal, side: Side, sibling: Sibling) {
        self.path.push(sibling);
        self.engine.push_level();
        self.narrow(parts, goal, |domains| side.branch.post(domains, side.holds));
        (self.stage, self.entered_by) = (Stage::Load { has_optimum: false }, Some(side));
        (self.nodes, self.has_guessed) = (self.nodes + 1, false);
    }

    fn backtrack(&mut self, parts: &Parts, goal: Goal) -> Event {
        while let Some(sibling) = self.path.pop() {
            self.engine.ascend();
            match sibling {
                Sibling::None => continue,
                Sibling::Side(side) => self.enter(parts, goal, side, Sibling::None),
                Sibling::Whole => {
                    self.narrow(parts, goal, |_| Ok(()));
                    (self.stage, self.has_guessed) = (Stage::Load { has_optimum: true }, true);
                }
            }
            return Event::None;
        }
        self.stage = Stage::Leave;
        Event::Exhausted
    }
}
