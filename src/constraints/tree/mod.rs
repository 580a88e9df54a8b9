//! A built model as a tree.
//!
//! Its paths are stored in checkpoints and shards, so the numbers, the order and the pruning of its
//! moves must stay as they are.

mod climb;

use alloc::vec::Vec;

use super::built::{BuiltModel, Parts};
use super::engine::{Domains, Engine, Propagator, Standing, WORK_A_STEP};
use super::search::{Advice, Choice, Decision, Decisions, draw_branch};
use super::{Cost, Solution};
use crate::{Bounded, Problem, Status, Tree};
use climb::Climb;

/// After so many pauses in a row, bounds are creeping, and the tree takes shortcuts. A fingerprint
/// has ended by then, and a shortcut is a move of its own, so older checkpoints still fit.
const CREEP: u32 = 256;

/// A node in the tree of a [`BuiltModel`].
#[derive(Clone, Debug)]
pub struct State {
    engine: Engine,
    marks: Undo,
    /// The keys of the cost to beat. Backtracking leaves them, and each move posts them afresh.
    to_beat: Vec<i64>,
    climb: Climb,
    /// How often in a row propagation has gone on after a pause. It stays once it is `CREEP`.
    pauses: u32,
    is_first_order: bool,
}

impl State {
    /// The values that each variable has left.
    pub fn domains(&self) -> &Domains {
        &self.engine.domains
    }
}

/// What takes back a move in the tree of a [`BuiltModel`].
#[derive(Clone, Copy, Debug)]
pub struct Undo {
    /// The place in the route of the first unfixed variable.
    cursor: usize,
    page: i32,
    /// How many levels of the cost have been fixed by a move of their own.
    closed: u32,
}

impl BuiltModel {
    /// A node's moves. With a seed, the value to try is drawn at random.
    #[inline(always)]
    fn decide(&self, state: &State, seed: Option<u64>) -> Decisions {
        let (Parts { network, plan, .. }, domains) = (&*self.0, &state.engine.domains);
        let Undo {
            cursor,
            page,
            closed,
        } = state.marks;
        let choice = if state.engine.standing != Standing::Fixpoint {
            match state.pauses == CREEP && !self.0.shortcuts.is_empty() {
                true => Choice::Shortcut,
                false => Choice::Propagate,
            }
        } else if let Some(leap) = state.climb.leap(&self.0.levels, domains) {
            Choice::Branch(leap)
        } else if !plan.ordered.ends_at(cursor) {
            let advice = Advice::none(network);
            let branch = plan.choose(&plan.ordered, cursor, domains, advice);
            let drawn = |seed| draw_branch(domains, branch.var, &self.0.model.weights, seed);
            Choice::Branch(seed.map_or(branch, drawn))
        } else if let Some(&level) = self.0.levels.get(closed as usize) {
            Choice::Close(domains.min(level))
        } else {
            return Decisions::NONE;
        };
        Decisions::new(choice, page)
    }
}

impl Problem for BuiltModel {
    type Solution = Solution;
}

impl Tree for BuiltModel {
    type State = State;
    type Move = Decision;
    type Moves = Decisions;
    type Undo = Undo;

    fn root(&self) -> State {
        let Parts { root, plan, .. } = &*self.0;
        let cursor = plan.ordered.advance(&root.domains, 0);
        let marks = Undo {
            cursor,
            page: 0,
            closed: 0,
        };
        State {
            engine: root.clone(),
            marks,
            to_beat: Vec::new(),
            climb: Climb::default(),
            pauses: 0,
            is_first_order: false,
        }
    }

    #[inline]
    fn status(&self, state: &State) -> Status {
        let Undo { cursor, closed, .. } = state.marks;
        let is_closed = closed as usize == self.0.levels.len();
        match state.engine.standing {
            Standing::Failed => Status::Dead,
            Standing::Fixpoint if self.0.plan.ordered.ends_at(cursor) && is_closed => {
                Status::Solved
            }
            _ => Status::Open,
        }
    }

    fn moves(&self, state: &State) -> Decisions {
        self.decide(state, None)
    }

    fn drawn_moves(&self, state: &State, seed: u64) -> Option<Decisions> {
        (!state.is_first_order).then(|| self.decide(state, Some(seed)))
    }

    fn keep_first_order(&self, root: &mut State) -> bool {
        root.is_first_order = true;
        false
    }

    fn digest(&self) -> Option<u64> {
        Some(self.0.model.digest())
    }

    fn apply(&self, state: &mut State, &Decision { choice, holds }: &Decision) -> Undo {
        state.climb.count_move();
        if state.pauses < CREEP {
            state.pauses = (state.pauses + 1) * u32::from(choice == Choice::Propagate);
        }
        let (parts, undo) = (&*self.0, state.marks);
        let (engine, marks, to_beat) = (&mut state.engine, &mut state.marks, &state.to_beat);
        // A replay must reach the solution in the same moves, so the last one never pauses.
        let work = if matches!(choice, Choice::Close(_)) {
            u64::MAX
        } else {
            WORK_A_STEP
        };
        engine.descend(&parts.network, work, |domains| {
            match (choice, parts.levels.get(marks.closed as usize)) {
                (Choice::Branch(branch), _) => branch.post(domains, holds)?,
                (Choice::Shortcut, _) => {
                    (parts.shortcuts.iter())
                        .try_for_each(|rule| rule.propagate(domains).map(drop))?;
                }
                (Choice::Page(page), _) => marks.page = page,
                (Choice::Close(value), Some(&level)) => {
                    marks.closed += 1;
                    domains.fix(level, value)?;
                }
                _ => {}
            }
            parts.post_bound(domains, to_beat)
        });
        if engine.standing != Standing::Failed {
            marks.cursor = parts.plan.ordered.advance(&engine.domains, marks.cursor);
        }
        undo
    }

    fn undo(&self, state: &mut State, undo: Undo) {
        state.engine.ascend();
        state.marks = undo;
    }

    fn solution(&self, state: &State, _: &[Decision]) -> Solution {
        (self.0).solution(state.engine.vars().map(|var| state.engine.domains.min(var)))
    }

    #[inline]
    fn first_move_number(&self, moves: &Decisions) -> u64 {
        moves.name()
    }

    fn numbered_moves(&self, state: &State, number: u64) -> Option<Decisions> {
        let exists = |var: u32| (var as usize) < state.engine.domains.len();
        Decisions::named(number, state.marks.page, |var| {
            exists(var).then(|| self.0.var(var))
        })
    }
}

impl Bounded for BuiltModel {
    type Cost = Cost;

    #[inline]
    fn cost(&self, state: &State) -> Cost {
        self.bound(state)
    }

    #[inline]
    fn bound(&self, state: &State) -> Cost {
        self.0.least_cost(&state.engine.domains)
    }

    #[inline]
    fn note_cost_to_beat(&self, state: &mut State, cost: &Cost) {
        (state.climb).note(&state.to_beat, cost.keys(), self.0.plan.ordered.len());
        state.to_beat.clear();
        state.to_beat.extend(cost.keys());
    }
}
