//! The searches that use the relaxation, and how they share its work.
//!
//! First the relaxation is solved at the root. Then two kinds of [`Attempt`] take turns.
//!
//! - A *pass* looks for a cost just above the proved bound. So low a limit fixes most columns by their
//!   reduced costs. If there is no such solution the bound rises, and if there is one the pass ends
//!   in a proof that its best is best.
//! - A *dive* looks briefly for any better solution, near the relaxation's optimum.

use alloc::{boxed::Box, vec::Vec};

use super::attempt::{Attempt, keep_agreement};
use super::branching::{PseudoCosts, Style};
use super::linear::Linear;
use super::rows::relax;
use super::tree::{Event, Goal, Tree};
use crate::Random;
use crate::constraints::built::Parts;
use crate::constraints::engine::{Branch, Engine, Standing, WORK_A_STEP};
use crate::constraints::pace::{Pace, Paced};
use crate::constraints::{BuiltModel, Var};

/// A dive is given up after this many nodes, and more as dives go on finding no first solution.
const DIVE_NODES: u64 = 200;
/// By this factor a neighborhood grows if it was searched to the end, and shrinks if it was not.
const GROWTH: f64 = 1.3;

/// What a step has found.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Finding {
    Nothing,
    /// The value of each variable in a solution that beats the cost to beat.
    Solution(Vec<i64>),
    /// No solution costs less than this.
    Bound(i64),
    /// No solution beats the cost to beat.
    Exhausted,
    /// The model has no relaxation worth solving.
    Useless,
}

enum Phase {
    /// It gives the root, with the relaxation if there is one.
    Building(Paced<(Engine, Option<Linear>)>),
    Solving(Box<Tree>),
    Searching(Box<Searches>),
    Over,
}

pub(crate) struct Relaxation {
    model: BuiltModel,
    cost: Option<Var>,
    phase: Phase,
    gains: PseudoCosts,
    random: Random,
    pub(crate) work: u64,
    /// The least cost at the root by propagation alone, and with the relaxation so far.
    pub(crate) first_bound: i64,
    pub(crate) root_bound: i64,
}

struct Searches {
    root: Tree,
    bound: i64,
    /// The limit of the first dive. A cost so near the bound fixes many columns, and is worth proving.
    hope: i64,
    /// How many costs the next pass covers, and the work of the last.
    width: i64,
    last_pass: u64,
    /// The share of the variables that the next dive frees.
    freed_share: f64,
    dive_nodes: u64,
    /// How many dives have ended.
    dives: u64,
    /// The current pass and dive, and the work of the earlier ones of each kind.
    attempts: [Option<Attempt>; 2],
    spent: [u64; 2],
    /// The work of the dives when they last found a solution.
    dived_at_success: u64,
}

const PASS: usize = 0;
const DIVE: usize = 1;

impl Relaxation {
    /// A search for the least `cost` under the `premises`. It does no work until its first step.
    pub(crate) fn new(
        model: &BuiltModel,
        cost: Option<Var>,
        premises: Vec<Branch>,
        seed: u64,
    ) -> Self {
        let own = model.clone();
        let building = async move {
            let (parts, mut pace) = (&*own.0, Pace::default());
            let mut engine = parts.root.clone();
            engine.narrow(&parts.network, &mut (), |domains| {
                (premises.iter()).try_for_each(|premise| premise.post(domains, true))
            });
            while matches!(engine.standing, Standing::Paused | Standing::Forgotten) {
                pace.spend(WORK_A_STEP as usize).await;
                engine.go_on(&parts.network);
            }
            if engine.standing == Standing::Failed {
                return (engine, None);
            }
            let (program, rows) = relax(&parts.records, &engine, cost, &mut pace).await;
            (engine, Linear::new(program, rows, &mut Random::new(seed)))
        };
        Self {
            model: model.clone(),
            cost,
            phase: Phase::Building(Paced::new(building)),
            gains: PseudoCosts::new(0),
            random: Random::new(seed),
            work: 0,
            first_bound: i64::MIN,
            root_bound: i64::MIN,
        }
    }

    pub(crate) fn has_solved_root(&self) -> bool {
        matches!(self.phase, Phase::Searching(_))
    }

    /// Takes a step. `bound` and `best` are the best that any search knows, and `best` may be empty.
    pub(crate) fn step(&mut self, to_beat: Option<i64>, bound: i64, best: &[i64]) -> Finding {
        let goal = Goal {
            cost: self.cost,
            limit: to_beat.map_or(i64::MAX, |cost| cost.saturating_sub(1)),
        };
        let (phase, finding) = match core::mem::replace(&mut self.phase, Phase::Over) {
            Phase::Building(building) => self.build(building, goal),
            Phase::Solving(root) => self.solve_root(root, goal),
            Phase::Searching(mut searches) => {
                searches.bound = searches.bound.max(bound);
                let finding = self.search(&mut searches, goal, best);
                (Phase::Searching(searches), finding)
            }
            Phase::Over => (Phase::Over, Finding::Useless),
        };
        self.phase = phase;
        finding
    }

    fn build(
        &mut self,
        mut building: Paced<(Engine, Option<Linear>)>,
        goal: Goal,
    ) -> (Phase, Finding) {
        self.work += WORK_A_STEP;
        match building.step() {
            None => (Phase::Building(building), Finding::Nothing),
            Some((engine, Some(linear))) => {
                self.first_bound = goal.least(&engine.domains);
                self.root_bound = self.first_bound;
                self.gains = PseudoCosts::new(linear.values.len());
                (
                    Phase::Solving(Box::new(Tree::new(engine, linear, Style::PROOF))),
                    Finding::Nothing,
                )
            }
            Some((engine, None)) if engine.standing == Standing::Failed => {
                (Phase::Over, Finding::Exhausted)
            }
            Some((_, None)) => (Phase::Over, Finding::Useless),
        }
    }

    fn solve_root(&mut self, mut root: Box<Tree>, goal: Goal) -> (Phase, Finding) {
        if root.step(&self.model.0, goal, &mut self.gains, &mut self.work) == Event::Exhausted {
            return (Phase::Over, Finding::Exhausted);
        }
        let bound = goal.least(&root.engine.domains);
        let finding = match core::mem::replace(&mut self.root_bound, bound) < bound {
            true => Finding::Bound(bound),
            false => Finding::Nothing,
        };
        if !root.is_ready_to_branch() {
            return (Phase::Solving(root), finding);
        }
        root.linear.cuts = Vec::new();
        let searches = Searches {
            root: *root,
            bound,
            hope: bound.saturating_add((bound - self.first_bound) / 10),
            width: 1,
            last_pass: 0,
            freed_share: 0.1,
            dive_nodes: DIVE_NODES,
            dives: 0,
            attempts: [None, None],
            spent: [0; 2],
            dived_at_success: 0,
        };
        (Phase::Searching(Box::new(searches)), finding)
    }

    fn search(&mut self, searches: &mut Searches, goal: Goal, best: &[i64]) -> Finding {
        let (parts, kind) = (&*self.model.0, searches.turn());
        let greatest = goal
            .cost
            .map_or(0, |cost| searches.root.engine.domains.max(cost));
        let goal = Goal {
            limit: goal.limit.min(greatest),
            ..goal
        };
        if searches.bound > goal.limit {
            return Finding::Exhausted;
        }
        let Some(attempt) = &mut searches.attempts[kind] else {
            let attempt = match kind {
                PASS => searches.begin_pass(parts, goal),
                _ => searches.begin_dive(parts, goal, best, &mut self.random),
            };
            self.work += attempt.work;
            searches.attempts[kind] = Some(attempt);
            return Finding::Nothing;
        };
        let work = attempt.work;
        let event = attempt.step(&mut searches.root.linear, parts, goal, &mut self.gains);
        self.work += attempt.work - work;
        match (event, attempt.tree()) {
            (Event::Solved, Some(Tree { engine, .. })) => {
                let values = engine.values();
                attempt.limit = goal.least(&engine.domains) - 1;
                searches.dived_at_success = searches.spent[DIVE];
                Finding::Solution(values)
            }
            (Event::Exhausted, _) if kind == PASS => searches.end_pass(goal),
            _ if kind == DIVE
                && (event == Event::Exhausted || attempt.nodes() > searches.dive_nodes) =>
            {
                searches.end_dive(event == Event::Exhausted, best);
                Finding::Nothing
            }
            _ => Finding::Nothing,
        }
    }
}

impl Searches {
    /// Dives get as much work as passes while they succeed, and then less and less.
    fn turn(&self) -> usize {
        let [passes, dives] = [PASS, DIVE].map(|kind| {
            self.spent[kind]
                + self.attempts[kind]
                    .as_ref()
                    .map_or(0, |attempt| attempt.work)
        });
        let fruitless = dives.saturating_sub(2 * self.dived_at_success + (1 << 20));
        if passes <= dives + 6 * fruitless {
            PASS
        } else {
            DIVE
        }
    }

    fn end(&mut self, kind: usize) -> (i64, u64) {
        let (limit, work) = self.attempts[kind]
            .take()
            .map_or((i64::MIN, 0), |it| (it.limit, it.work));
        self.spent[kind] += work;
        (limit, work)
    }

    fn begin_pass(&self, parts: &Parts, goal: Goal) -> Attempt {
        // A pass that would leave less than half its width to the next one takes that too.
        let is_last = self
            .bound
            .saturating_add(self.width)
            .saturating_add(self.width / 2)
            > goal.limit;
        let limit = if is_last {
            goal.limit
        } else {
            self.bound + (self.width - 1)
        };
        Attempt::new(
            &self.root,
            parts,
            Goal { limit, ..goal },
            Style::PROOF,
            |_| Ok(()),
        )
    }

    fn end_pass(&mut self, goal: Goal) -> Finding {
        let (limit, work) = self.end(PASS);
        if limit >= goal.limit {
            return Finding::Exhausted;
        }
        // Each pass repeats the work of those before, so it should take a few times as long as the last.
        if work < 3 * self.last_pass.max(self.spent[DIVE] / 16) {
            self.width = self.width.saturating_mul(2);
        }
        (self.bound, self.last_pass) = (self.bound.max(limit + 1), work);
        Finding::Bound(self.bound)
    }

    /// Whether the current dive keeps a part of the best solution. That may be far from the relaxation's
    /// optimum, so the first dive does not, nor does one now and then.
    fn is_confined(&self, best: &[i64]) -> bool {
        !best.is_empty() && !self.dives.is_multiple_of(16)
    }

    fn begin_dive(&self, parts: &Parts, goal: Goal, best: &[i64], random: &mut Random) -> Attempt {
        let limit = if self.dives == 0 {
            goal.limit.min(self.hope)
        } else {
            goal.limit
        };
        let goal = Goal { limit, ..goal };
        let style = match self.is_confined(best) || self.dives % 3 == 2 {
            true => Style::Gainful(0.6 * random.fraction()),
            false => Style::Rounding,
        };
        Attempt::new(&self.root, parts, goal, style, |domains| {
            match self.is_confined(best) {
                true => keep_agreement(&self.root.linear, best, self.freed_share, random, domains),
                false => Ok(()),
            }
        })
    }

    fn end_dive(&mut self, is_exhausted: bool, best: &[i64]) {
        self.end(DIVE);
        if self.is_confined(best) {
            let factor = if is_exhausted { GROWTH } else { 1.0 / GROWTH };
            self.freed_share = (self.freed_share * factor).clamp(0.01, 1.0);
        } else if best.is_empty() {
            self.dive_nodes += self.dive_nodes / 2;
        }
        self.dives += 1;
    }
}
