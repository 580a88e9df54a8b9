//! The laws of keys, which searches that remember states rely on.
//!
//! The top of the tree is laid out level by level. Each node is then compared with the first that
//! has its key, as far ahead as the futures of both are known.

use alloc::{format, string::String, vec, vec::Vec};
use core::{fmt::Debug, hash::Hash, iter};

use super::TreeLaws;
use crate::systematic::routes::table::Table;
use crate::testing::referee::{Breach, Referee};
use crate::testing::{Action, Coverage, Law, Violation};
use crate::{Bounded, Status, Tree};

struct Node<M, K, T, C> {
    /// The parent's place in the list, and the index of the move from there.
    from: Option<(usize, usize, M)>,
    key: K,
    so_far: T,
    /// For each number of moves on: how many solutions are there, and the least cost of any.
    future: Vec<(u64, Option<C>)>,
    /// How many moves on the future is known.
    horizon: usize,
}

impl<P: Tree<Move: Debug>, Part> TreeLaws<'_, P, Part> {
    /// Checks [`Law::SameFutures`] for a key that is given to `Distinct`, `BreadthFirst` or
    /// `Memoized`. It looks at as many levels from the root as the limit on calls allows.
    ///
    /// ```
    /// use backtrail::prelude::*;
    /// use backtrail::testing::{Law, TreeLaws};
    ///
    /// // Three dice that make 10. What can follow depends on the sum, and on how many are thrown.
    /// let sum = |dice: &[u32]| dice.iter().sum::<u32>();
    /// let tens = PathTree::new(|_| 1..=6, |dice| dice.len() == 3 && sum(dice) == 10)
    ///     .filter_moves(|dice, _| dice.len() < 3);
    /// assert!(TreeLaws::new(&tens).check_key(|dice| (dice.len(), sum(dice)))?.is_complete());
    /// let violation = TreeLaws::new(&tens).check_key(|dice| sum(dice)).unwrap_err();
    /// assert_eq!(violation.law(), Law::SameFutures);
    /// # Ok::<(), backtrail::testing::Violation>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the law is broken, or the model panics.
    pub fn check_key<K: Eq + Hash + Debug>(
        &self,
        key: impl Fn(&P::State) -> K,
    ) -> Result<Coverage, Violation> {
        self.run_keys(&|state| (key(state), ()), |_, _| ())
    }

    /// As [`check_key`](Self::check_key), with [`Law::CheaperSoFar`] as well, for the arguments of
    /// `BestFirst::by_key`.
    ///
    /// # Errors
    ///
    /// If a law is broken, or the model panics.
    pub fn check_key_and_cost<K: Eq + Hash + Debug, T: Ord + Debug>(
        &self,
        key: impl Fn(&P::State) -> K,
        cost_so_far: impl Fn(&P::State) -> T,
    ) -> Result<Coverage, Violation>
    where
        P: Bounded<Cost: Debug>,
    {
        self.run_keys(&|state| (key(state), cost_so_far(state)), P::cost)
    }

    fn run_keys<K: Eq + Hash + Debug, T: Ord + Debug, C: Ord + Clone + Debug>(
        &self,
        key: &dyn Fn(&P::State) -> (K, T),
        cost: fn(&P, &P::State) -> C,
    ) -> Result<Coverage, Violation> {
        let referee = &Referee::new(&self.settings);
        let nodes = referee.guard(|| Ok(self.lay_out(referee, key, cost)));
        let mut nodes = nodes.map_err(|breach| breach.after(Vec::new()))?;
        add_up_futures(&mut nodes);
        let mut firsts = Table::<_, _>::default();
        for (at, node) in nodes.iter().enumerate() {
            let first = *firsts.entry(&node.key).or_insert(at);
            let name = || match &actions(&nodes, first)[..] {
                [] => "the root".into(),
                way => Vec::from_iter(way.iter().map(|action| format!("{action}"))).join(", "),
            };
            compare(referee, node, &nodes[first], name)
                .map_err(|it| it.after(actions(&nodes, at)))?;
        }
        Ok(referee.coverage(nodes[0].horizon == usize::MAX))
    }

    /// The nodes, parents first. Each knows only its own part of its future.
    fn lay_out<K, T, C>(
        &self,
        referee: &Referee<'_>,
        key: &dyn Fn(&P::State) -> (K, T),
        cost: fn(&P, &P::State) -> C,
    ) -> Vec<Node<P::Move, K, T, C>> {
        let tree = self.tree;
        let look = |state: &P::State, from, depth| {
            let (status, (key, so_far)) = (tree.status(state), key(state));
            let cost = (status == Status::Solved).then(|| cost(tree, state));
            referee.visit(depth, cost.is_some());
            Node {
                from,
                key,
                so_far,
                future: vec![(cost.is_some().into(), cost)],
                horizon: if status == Status::Dead {
                    usize::MAX
                } else {
                    0
                },
            }
        };
        let (mut nodes, mut at) = (vec![look(&tree.root(), None, 0)], 0);
        while at < nodes.len() && referee.calls() < self.settings.max_calls {
            let (way, mut state) = (way_to(&nodes, at), tree.root());
            if nodes[at].horizon == 0 && way.len() < self.max_depth {
                way.iter()
                    .for_each(|(_, _, choice)| drop(tree.apply(&mut state, choice)));
                let (depth, mut moves) = (way.len() + 1, tree.moves(&state));
                for (index, choice) in moves.by_ref().take(self.max_moves).enumerate() {
                    // A child's future may get as long as its path, and is paid for here.
                    referee.charge(4 + depth);
                    if tree.allows(&state, &choice) {
                        let undo = tree.apply(&mut state, &choice);
                        nodes.push(look(&state, Some((at, index, choice)), depth));
                        tree.undo(&mut state, undo);
                    }
                }
                nodes[at].horizon = if moves.next().is_none() {
                    usize::MAX
                } else {
                    0
                };
            }
            at += 1;
        }
        nodes
    }
}

fn way_to<M, K, T, C>(nodes: &[Node<M, K, T, C>], at: usize) -> Vec<&(usize, usize, M)> {
    let way = iter::successors(nodes[at].from.as_ref(), |from| nodes[from.0].from.as_ref());
    Vec::from_iter(way).into_iter().rev().collect()
}

fn actions<M: Debug, K, T, C>(nodes: &[Node<M, K, T, C>], at: usize) -> Vec<Action> {
    let action = |(_, index, choice): &(usize, usize, M)| Action::Apply {
        index: *index,
        choice: format!("{choice:?}"),
    };
    way_to(nodes, at).into_iter().map(action).collect()
}

/// Adds each node's future to its parent's, children first.
fn add_up_futures<M, K, T, C: Ord + Clone>(nodes: &mut [Node<M, K, T, C>]) {
    for at in (1..nodes.len()).rev() {
        let (earlier, later) = nodes.split_at_mut(at);
        let child = &later[0];
        let parent = &mut earlier[child.from.as_ref().map_or(0, |from| from.0)];
        parent.horizon = parent.horizon.min(child.horizon.saturating_add(1));
        parent
            .future
            .resize(parent.future.len().max(child.future.len() + 1), (0, None));
        for (sum, (solutions, cost)) in iter::zip(&mut parent.future[1..], &child.future) {
            *sum = (
                sum.0 + solutions,
                sum.1.take().into_iter().chain(cost.clone()).min(),
            );
        }
    }
}

/// Compares two nodes with one key. `name` gives the way to the `first`.
fn compare<M, K: Debug, T: Ord + Debug, C: Ord + Debug>(
    referee: &Referee<'_>,
    node: &Node<M, K, T, C>,
    first: &Node<M, K, T, C>,
    name: impl Fn() -> String,
) -> Result<(), Breach> {
    let longest = node.future.len().max(first.future.len());
    let place = |moves| format!("with the key {:?}, {moves} moves on,", node.key);
    for moves in 0..=node.horizon.min(first.horizon).min(longest) {
        let [(is, cost), (was, other)] = [node, first].map(|it| {
            it.future
                .get(moves)
                .map_or((0, None), |it| (it.0, it.1.as_ref()))
        });
        referee.require(Law::SameFutures, is == was, || {
            format!(
                "{} there are {is} solutions, but {was} after {}",
                place(moves),
                name()
            )
        })?;
        let Some((cost, other)) = cost.zip(other) else {
            continue;
        };
        let holds = cost == other || cost.cmp(other) == node.so_far.cmp(&first.so_far);
        referee.require(Law::CheaperSoFar, holds, || {
            let (here, there) = (&node.so_far, &first.so_far);
            format!(
                "{} {here:?} so far leads to {cost:?}, but {there:?} to {other:?} after {}",
                place(moves),
                name()
            )
        })?;
    }
    Ok(())
}
