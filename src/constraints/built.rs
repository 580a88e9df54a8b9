//! A model that is ready to search, as a tree.

use alloc::{collections::BTreeSet, sync::Arc, vec::Vec};
use core::{cmp::Reverse, fmt, iter};

use super::climb::Climb;
use super::compile::{Compiler, Facts};
use super::engine::{
    Conflict, Domains, Engine, Literal, Network, Propagator, Standing, WORK_A_STEP,
};
use super::propagators::Remainder;
use super::repair;
use super::search::{Advice, Cast, Choice, Decision, Decisions, Phase, Plan, draw_branch};
use super::statement::Objective;
use super::{Cost, Expr, Model, Solution, Var};
use crate::{Bounded, Problem, Status, Tree};

/// A checked [`Model`](super::Model), which never changes. Clones share it.
///
/// It is a [`Tree`], a [`Bounded`] and a [`Repair`](crate::Repair), so every strategy takes it. The
/// tree has each solution once. Its [`Cost`] is the objective, or 0 if there is none.
///
/// ```
/// use backtrail::constraints::*;
/// use backtrail::prelude::*;
///
/// let mut model = Model::new();
/// let [x, y] = model.vars(-2..=2);
/// model.require((x + y).equals(1));
/// let built = model.build()?;
///
/// let xs: Vec<_> = Walk::new(&built).solutions().map(|solution| solution[x]).collect();
/// assert_eq!(xs, [-1, 0, 1, 2]);
/// assert!(MinConflicts::new().solve(&built).is_found());
/// # Ok::<(), ModelError>(())
/// ```
#[derive(Clone)]
pub struct BuiltModel(pub(super) Arc<Parts>);

pub(super) struct Parts {
    /// The model as it was stated.
    pub(super) model: Arc<Model>,
    /// How many of the variables are the user's. They come first.
    pub(super) declared: usize,
    /// Those of them that have more values than local search has numbers.
    pub(super) vast: Vec<Var>,
    /// Whether compiling the model for the solver would add propagators.
    pub(super) gains_for_solver: bool,
    shortcuts: Vec<Remainder>,
    pub(super) network: Network,
    pub(super) root: Engine,
    pub(super) plan: Plan,
    /// A variable to minimize for each level of the objective, in the order of their importance.
    pub(super) levels: Vec<Var>,
    pub(super) facts: Facts,
    /// Some of the user's variables, each once, with the value to try first. It may be out of reach.
    pub(super) hints: Vec<(Var, i64)>,
    /// The literals that say that a wish is met, the heaviest first.
    pub(super) wishes: Vec<Literal>,
}

impl Parts {
    pub(super) fn var(&self, number: u32) -> Var {
        let model = self.root.model;
        Var { number, model }
    }

    /// `values` holds those of the user's variables first.
    pub(super) fn solution(&self, values: impl Iterator<Item = i64>) -> Solution {
        let values: Vec<_> = values.take(self.declared).collect();
        let (model, value) = (&*self.model, |var: Var| values[var.index()]);
        let cost = model
            .objective
            .as_ref()
            .map(|Objective { levels, sign, .. }| {
                let key = |level: &Expr| level.evaluate(&value).unwrap_or(0).saturating_mul(*sign);
                self.cost(levels.iter().map(key))
            });
        let (mut unmet, mut seen) = (Vec::new(), BTreeSet::new());
        for (wish, _) in &model.wishes {
            if wish.rule.violations(&value) > 0 {
                wish.rule
                    .blame(true, &value, &mut |name| unmet.push(name.clone()));
            }
        }
        unmet.retain(|name| seen.insert(name.clone()));
        let lineage = model.lineage.clone();
        Solution {
            values,
            cost,
            unmet,
            lineage,
        }
    }

    /// Removes the costs that are not below the one whose keys are `to_beat`, if there are any.
    #[inline]
    pub(super) fn post_bound(
        &self,
        domains: &mut Domains,
        to_beat: &[i64],
    ) -> Result<(), Conflict> {
        for (at, &key) in to_beat.iter().enumerate() {
            let most = key.saturating_sub((at + 1 == to_beat.len()).into());
            let Some(&level) = self.levels.get(at) else {
                // Without an objective, every solution costs 0.
                return (at > 0 || most >= 0).then_some(()).ok_or(Conflict);
            };
            domains.set_max(level, most)?;
            if domains.min(level) < key {
                break;
            }
        }
        Ok(())
    }

    fn sign(&self) -> i64 {
        (self.model.objective.as_ref()).map_or(1, |objective| objective.sign)
    }

    /// The cost of a solution in which `levels` have these values.
    #[inline]
    pub(super) fn cost(&self, keys: impl ExactSizeIterator<Item = i64>) -> Cost {
        Cost::from_keys(self.sign(), keys)
    }

    /// The least cost that is left.
    #[inline]
    pub(super) fn least_cost(&self, domains: &Domains) -> Cost {
        self.cost(self.levels.iter().map(|&level| domains.min(level)))
    }
}

impl BuiltModel {
    /// Completes a compiler that has all of `model`.
    pub(super) fn new(model: Arc<Model>, mut compiler: Compiler) -> Self {
        // The engine tells variables apart by their handles, so it gets its own.
        let own = |var| Var {
            model: model.mark,
            ..var
        };
        let phases = Vec::from_iter(model.phases.iter().map(|(phase, _)| Phase {
            vars: phase.vars.iter().copied().map(own).collect(),
            ..*phase
        }));
        let (mut hints, mut seen) = (Vec::new(), BTreeSet::new());
        compiler.advice.retain(|(var, _)| {
            var.index() < model.domains.len() && model.hints.is_empty() && phases.is_empty()
        });
        let given = model.hints.iter().map(|&(var, value, _)| (var, value));
        for (var, value) in given.chain(compiler.advice.iter().copied()).rev() {
            hints.extend(seen.insert(var.number).then_some((own(var), value)));
        }
        hints.reverse();
        compiler.wishes.sort_by_key(|&(_, weight)| Reverse(weight));
        compiler.conclude();
        let network = compiler.wiring.finish(compiler.domains.len());
        let root = Engine::root(&network, compiler.domains, model.mark, compiler.failed);
        let plan = Plan::new(&Cast {
            root: &root,
            declared: model.domains.len(),
            phases: phases.iter().collect(),
            objective: model.objective.as_ref(),
            task_pairs: &compiler.task_pairs,
            sharing: &compiler.sharing,
            flags: &compiler.flags,
            weights: &model.weights,
        });
        Self(Arc::new(Parts {
            declared: model.domains.len(),
            vast: repair::vast(&root.domains, root.vars().take(model.domains.len())),
            gains_for_solver: compiler.gains_for_solver,
            shortcuts: compiler.shortcuts,
            model,
            network,
            root,
            plan,
            hints,
            wishes: compiler.wishes.iter().map(|wish| wish.0).collect(),
            levels: compiler.levels,
            facts: compiler.facts,
        }))
    }

    /// The cost of a solution whose objective is `value`, for a call such as `with_bound` or
    /// `tighten`. [`Cost::then`] adds further levels.
    pub fn cost_of(&self, value: i64) -> Cost {
        let value = value.max(-i64::MAX);
        self.0.cost(iter::once(self.0.sign() * value))
    }
}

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

impl fmt::Debug for BuiltModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BuiltModel")
            .field("variables", &self.0.declared)
            .field("helpers", &(self.0.root.domains.len() - self.0.declared))
            .field("rules", &self.0.model.requirements.len())
            .finish_non_exhaustive()
    }
}
