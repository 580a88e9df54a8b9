//! Weighing the work that is left, by the living children of the nodes near the root.
//!
//! A refused move or a dead end takes no time to search, so it must get no weight. A walk learns
//! which those are only as it comes to them, and progress needs to know beforehand. So a second
//! walk, the *scout*, counts the living children of the heavy nodes on the way to each task. A node
//! that is not counted yet is taken to have all its work left, so the estimate errs low.

use alloc::{collections::BTreeMap, vec::Vec};
use core::time::Duration;

use super::Timer;
use crate::budget::clock;
use crate::walk::{Halt, Next, Position, Walk};
use crate::{Budget, Status, Tree};

/// A node with less than this part of the search's weight is not divided further.
const LIGHTEST: f64 = 1.0 / 2048.0;
/// Once a node has shown this many living children, the rest are taken to be living too.
const MOST_LIVING: usize = 256;
/// The scout's effort is counted in refused moves. Making a move counts as this many.
const MOVE_EFFORT: u64 = 8;
/// Aiming the scout reads the whole path, and this much of that counts as one.
const DEPTH_PER_EFFORT: u64 = 16;
/// The scout may make one move for every four steps of the search, after a few to begin with.
const EFFORT_PER_STEP: u64 = MOVE_EFFORT / 4;
const FIRST_EFFORT: u64 = 16 * MOVE_EFFORT;
/// A root can be slow to make. After making one that took this long, the scout rests for so many
/// times as long. After a quicker one it does not, so that the clock seldom affects the fraction.
const SLOW_ROOT: Duration = Duration::from_micros(500);
const REST_FACTOR: u32 = 32;

#[derive(Debug, Default)]
pub(super) struct Census {
    /// Above this depth all moves weigh the same, as they did when the shard's pieces were weighed.
    first_depth: usize,
    /// The root comes first.
    nodes: Vec<Node>,
    /// The place in `nodes` of a node's child, by the node's place and the move's index.
    children: BTreeMap<(usize, u64), usize>,
    effort: u64,
    rests_until: Option<Duration>,
}

#[derive(Debug, Default)]
struct Node {
    /// The number of the first move.
    first: u64,
    /// The indices of the living children among the first `examined` moves.
    living: Vec<u64>,
    examined: u64,
    /// The number of moves, once the count is complete.
    moves: Option<u64>,
}

impl Node {
    /// How many living children there are before the move of this index.
    fn living_before(&self, index: u64) -> u64 {
        let assumed = index
            .min(self.moves.unwrap_or(0))
            .saturating_sub(self.examined);
        self.living.partition_point(|&living| living < index) as u64 + assumed
    }
}

/// What the scout may use during one report.
pub(super) struct Scout<'a, P: Tree> {
    problem: &'a P,
    budget: &'a Budget,
    /// The total that the census's effort may reach.
    allowance: u64,
    /// Made when it is first needed.
    walk: Option<Walk<&'a P>>,
    timer: Timer,
}

impl<'a, P: Tree> Scout<'a, P> {
    /// For a search that has taken so many `steps`. It heeds the budget's time, and takes no steps.
    /// With `None` it counts nothing, and calls none of the model's code.
    pub(super) fn new(problem: &'a P, budget: &'a Budget, steps: Option<u64>) -> Self {
        let allowance = |steps: u64| {
            steps
                .saturating_mul(EFFORT_PER_STEP)
                .saturating_add(FIRST_EFFORT)
        };
        Self {
            problem,
            budget,
            allowance: steps.map_or(0, allowance),
            walk: None,
            timer: Timer::default(),
        }
    }
}

impl Census {
    pub(super) fn new(first_depth: usize) -> Self {
        Self {
            first_depth,
            ..Self::default()
        }
    }

    /// Whether the root's children have been counted.
    pub(super) fn has_begun(&self) -> bool {
        self.nodes.first().is_some_and(|root| root.moves.is_some())
    }

    /// The weight of the work at `position`, where the root weighs 1 and the search `whole`.
    pub(super) fn weigh<P: Tree>(
        &mut self,
        position: &Position,
        whole: f64,
        scout: &mut Scout<'_, P>,
    ) -> f64 {
        if position.next == Next::NodeAlone && position.floor == position.path.len() {
            return 0.0;
        }
        if self.nodes.is_empty() {
            self.nodes.push(Node::default());
        }
        let (mut place, mut weight, mut left) = (0, 1.0, 0.0);
        for depth in 0.. {
            // The child that the work is inside of, or else the first that it has yet to enter.
            let (is_inside, number) = match (position.path.get(depth), position.next) {
                (Some(&number), _) => (true, number),
                (None, Next::Child(number @ 1..)) => (false, number),
                (None, _) => break,
            };
            if weight <= whole * LIGHTEST {
                break;
            }
            if self.nodes[place].moves.is_none() {
                self.count(place, &position.path[..depth], number, scout);
            }
            let node = &self.nodes[place];
            let Some(moves) = node.moves else { break };
            let index = number.saturating_sub(node.first);
            let next = index.saturating_add(is_inside.into());
            let living = |from, to| {
                node.living_before(to)
                    .saturating_sub(node.living_before(from))
            };
            let each = weight / living(0, moves).max(1) as f64;
            if depth >= position.floor {
                let end = position.end.filter(|_| depth == position.floor);
                left += each * living(next, end.unwrap_or(moves)) as f64;
            }
            if living(index, next) == 0 {
                return left;
            }
            weight = each;
            place = *self.children.entry((place, index)).or_insert_with(|| {
                self.nodes.push(Node::default());
                self.nodes.len() - 1
            });
        }
        left + weight
    }

    /// Goes on counting the children of the node at `path`, as far as the scout is allowed to.
    /// One of its moves has this `number`.
    fn count<P: Tree>(
        &mut self,
        place: usize,
        path: &[u64],
        number: u64,
        scout: &mut Scout<'_, P>,
    ) -> Option<()> {
        let walk = match &mut scout.walk {
            Some(walk) => walk,
            None => {
                // A walk is made only if the effort that is left can reach the node and count some children.
                let needed = 2 * MOVE_EFFORT * (path.len() as u64 + 1);
                let started = clock::now();
                scout.budget.check_at(started).ok()?;
                if self.effort + needed > scout.allowance || started < self.rests_until {
                    return None;
                }
                let walk = scout.walk.insert(Walk::new(scout.problem));
                let times = started.zip(clock::now());
                let slow = times.filter(|&(start, end)| end - start >= SLOW_ROOT);
                self.rests_until = slow.map(|(start, end)| end + (end - start) * REST_FACTOR);
                walk
            }
        };
        let node = &mut self.nodes[place];
        self.effort += path.len() as u64 / DEPTH_PER_EFFORT;
        let next = Next::Child(node.first.saturating_add(node.examined));
        walk.aim(Position::only(path.into(), next));
        loop {
            let left = scout
                .allowance
                .checked_sub(self.effort)
                .filter(|&left| left > 0)?;
            let fuel = scout.timer.fuel(scout.budget, walk.is_replaying()).ok()?;
            if walk.is_replaying() {
                let depth = walk.depth();
                let burst = walk.replay(fuel.min(left));
                self.effort +=
                    burst.drawn + MOVE_EFFORT * walk.depth().saturating_sub(depth) as u64;
                (burst.halt != Halt::Broken).then_some(())?;
                continue;
            }
            if node.examined == 0 {
                node.first = walk.renumber(number)?;
            }
            let moves = walk.move_count().unwrap_or(node.examined);
            let is_enough = path.len() < self.first_depth || node.living.len() == MOST_LIVING;
            if is_enough || node.examined >= moves {
                node.moves = Some(moves);
                return Some(());
            }
            let (_, status) = walk.burst_to_node(1);
            self.effort += status.map_or(1, |_| MOVE_EFFORT);
            if status.is_some_and(|status| status != Status::Dead) {
                node.living.push(node.examined);
            }
            node.examined += 1;
            if status.is_some() {
                walk.leave();
            }
        }
    }
}
