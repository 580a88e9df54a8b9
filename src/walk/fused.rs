//! The fused loop: many nodes a call, with a visitor inlined into it.

use alloc::vec::Vec;
use core::{fmt, mem};

use super::{Children, Frame, Phase, Walk};
use crate::{Budget, Outcome, Status, Stop, Tree};

/// Refused moves are not steps, but this many in a row cost the budget one. Otherwise endless
/// moves that are all refused would outlast a limit on steps.
const REFUSALS_PER_STEP: u64 = 1 << 16;

/// What [`Walk::run`] should do with the node that it has just entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Visit {
    /// Go on to its children, unless it is dead.
    Descend,
    /// Go on to its next sibling.
    SkipChildren,
    /// Skip its children and its remaining siblings.
    SkipSiblings,
    /// Return with this as the current node. The next call goes on to its children.
    Pause,
}

impl Visit {
    #[inline(always)]
    pub(crate) fn pause_if_solved<P: Tree>(node: Entered<'_, P>) -> Self {
        match node.status {
            Status::Solved => Self::Pause,
            Status::Open | Status::Dead => Self::Descend,
        }
    }
}

/// The node that [`Walk::run`] has just entered.
#[non_exhaustive]
pub struct Entered<'a, P: Tree> {
    /// The problem being walked.
    pub problem: &'a P,
    /// The state at the node.
    pub state: &'a P::State,
    /// What the problem says of it.
    pub status: Status,
    /// How many moves it is from the root.
    pub depth: usize,
}

impl<P: Tree> fmt::Debug for Entered<'_, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entered")
            .field("status", &self.status)
            .field("depth", &self.depth)
            .finish_non_exhaustive()
    }
}

/// Why a burst ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    OutOfFuel,
    Paused,
    Done,
    Broken,
}

impl<P: Tree> Walk<P> {
    /// Walks on, asking `visit` what to do at each node. This is the loop to build a strategy on.
    ///
    /// It returns `Found(())` when `visit` pauses, and `Exhausted` when no node is left but those
    /// that were skipped.
    ///
    /// ```
    /// use backtrail::prelude::*;
    /// use backtrail::queens::Queens;
    /// use backtrail::walk::Visit;
    ///
    /// let mut two_queens = 0;
    /// let outcome = Walk::new(Queens::new(8)?).run(&mut Budget::unlimited(), |node| {
    ///     if node.depth < 2 {
    ///         return Visit::Descend;
    ///     }
    ///     two_queens += 1;
    ///     Visit::SkipChildren
    /// });
    /// assert_eq!((outcome, two_queens), (Outcome::Exhausted, 42));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn run(
        &mut self,
        budget: &mut Budget,
        mut visit: impl FnMut(Entered<'_, P>) -> Visit,
    ) -> Outcome<()> {
        let mut meter = budget.meter();
        while !self.is_done() {
            let fuel = match meter.grant() {
                Ok(fuel) => fuel,
                Err(stop) => return Outcome::Stopped(stop),
            };
            let (halt, cost) = self.burst(fuel, &mut visit);
            meter.spend(cost);
            match halt {
                Halt::Paused => return Outcome::Found(()),
                Halt::Broken => return Outcome::Stopped(Stop::Incomplete),
                Halt::OutOfFuel | Halt::Done => {}
            }
        }
        Outcome::Exhausted
    }

    pub(crate) fn is_done(&self) -> bool {
        matches!(self.phase, Phase::Done)
    }

    /// Draws at most `fuel` moves, which must be 1 or more. Returns why it ended, and the steps to
    /// charge, which are at most `fuel`.
    pub(crate) fn burst(
        &mut self,
        fuel: u64,
        visit: &mut impl FnMut(Entered<'_, P>) -> Visit,
    ) -> (Halt, u64) {
        let (steps_before, mut fuel_left) = (self.steps, fuel);
        let halt = loop {
            match mem::replace(&mut self.phase, Phase::Broken) {
                waiting @ (Phase::Before { .. } | Phase::Among(_)) if fuel_left == 0 => {
                    self.phase = waiting;
                    break Halt::OutOfFuel;
                }
                Phase::Before { alone } => {
                    fuel_left -= 1;
                    let status = self.enter(alone);
                    match visit(Entered {
                        problem: &self.problem,
                        state: &self.state,
                        status,
                        depth: self.depth(),
                    }) {
                        Visit::Descend => {}
                        Visit::SkipChildren | Visit::SkipSiblings => self.skip_children(),
                        Visit::Pause => break Halt::Paused,
                    }
                }
                Phase::Entered => self.phase = Phase::Among(self.children()),
                // Children up to an `end` are drawn out here, to keep that test out of the hot loop.
                Phase::Among(rest) if self.end.is_some() && self.depth() == self.floor => {
                    fuel_left -= u64::from(self.draw(rest));
                }
                Phase::Among(rest) => {
                    let stack = Stack {
                        frames: &mut self.frames,
                        path: &mut self.path,
                        floor: self.floor + usize::from(self.end.is_some()),
                    };
                    let state = &mut self.state;
                    let exit = fused(&self.problem, state, stack, rest, fuel_left, visit);
                    self.steps += fuel_left - exit.fuel - exit.refused;
                    (fuel_left, self.phase) = (exit.fuel, exit.phase);
                    if exit.paused {
                        break Halt::Paused;
                    }
                }
                Phase::Leaving | Phase::Left => self.ascend(),
                Phase::Done => {
                    self.phase = Phase::Done;
                    break Halt::Done;
                }
                Phase::Broken => break Halt::Broken,
            }
        };
        (halt, self.cost(self.steps - steps_before, fuel - fuel_left))
    }

    fn cost(&mut self, steps: u64, drawn: u64) -> u64 {
        if steps > 0 {
            self.refused = 0;
            return steps;
        }
        self.refused += drawn;
        let cost = self.refused / REFUSALS_PER_STEP;
        self.refused %= REFUSALS_PER_STEP;
        cost
    }
}

struct Stack<'a, P: Tree> {
    frames: &'a mut Vec<Frame<P>>,
    path: &'a mut Vec<P::Move>,
    floor: usize,
}

struct Exit<I> {
    paused: bool,
    phase: Phase<I>,
    fuel: u64,
    refused: u64,
}

/// The hot loop. At the top of each turn `state` shows the node whose remaining moves are `rest`,
/// and the stack holds that node's ancestors.
#[inline(never)]
fn fused<P: Tree>(
    problem: &P,
    state: &mut P::State,
    stack: Stack<'_, P>,
    mut rest: Children<P::Moves>,
    mut fuel: u64,
    visit: &mut impl FnMut(Entered<'_, P>) -> Visit,
) -> Exit<P::Moves> {
    let (mut frames, mut path) = (mem::take(stack.frames), mem::take(stack.path));
    let mut refused = 0;
    let (paused, phase) = loop {
        if fuel == 0 {
            break (false, Phase::Among(rest));
        }
        if let Some(choice) = rest.moves.next() {
            fuel -= 1;
            rest.drawn += 1;
            if !problem.allows(state, &choice) {
                refused += 1;
                continue;
            }
            let undo = problem.apply(state, &choice);
            let status = problem.status(state);
            let depth = frames.len() + 1;
            match visit(Entered {
                problem,
                state,
                status,
                depth,
            }) {
                Visit::Descend if status != Status::Dead => {
                    let moves = problem.moves(state);
                    let rest = mem::replace(&mut rest, Children { moves, drawn: 0 });
                    frames.push(Frame { rest, undo });
                    path.push(choice);
                    continue;
                }
                Visit::Descend | Visit::SkipChildren => {
                    problem.undo(state, undo);
                    continue;
                }
                Visit::SkipSiblings => problem.undo(state, undo),
                Visit::Pause => {
                    frames.push(Frame { rest, undo });
                    path.push(choice);
                    break match status {
                        Status::Dead => (true, Phase::Leaving),
                        _ => (true, Phase::Entered),
                    };
                }
            }
        }
        if frames.len() > stack.floor
            && let Some(parent) = frames.pop()
        {
            path.pop();
            problem.undo(state, parent.undo);
            rest = parent.rest;
        } else {
            break (false, Phase::Leaving);
        }
    };
    (*stack.frames, *stack.path) = (frames, path);
    Exit {
        paused,
        phase,
        fuel,
        refused,
    }
}
