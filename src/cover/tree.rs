//! A built problem, as a tree.

use alloc::vec::Vec;
use core::ops::Range;

use super::kernel::Engine;
use super::step::{State, Tables, Undo};
use crate::support::set_bits::set_bits;
use crate::{Problem, Status, Tree};

/// An exact-cover problem that is ready to search, made by [`Builder::build`](super::Builder::build).
///
/// A solution is the names of its options, those given in advance included, in the order that they
/// were added. Each solution is in the tree once.
///
/// The tree is that of Knuth's Algorithm C (*The Art of Computer Programming*, 7.2.2.1). A node
/// branches on the first uncovered primary item that has at most one option left, or else on the
/// first with the fewest. Move `k` chooses the `k`th of those options, from 0. This order is the
/// same on every machine and will not change, so checkpoints and shards stay valid. With
/// multiplicities it is a form of Algorithm M, which [the manual](crate::guide::exact_cover) gives.
///
/// ```
/// use backtrail::cover::Builder;
/// use backtrail::prelude::*;
///
/// // Dominoes on a 4×4 board.
/// let mut board = Builder::new();
/// board.primary(0..16)?;
/// for square in 0..16 {
///     if square % 4 < 3 {
///         board.option((square, "across"), [square, square + 1])?;
///     }
///     if square < 12 {
///         board.option((square, "down"), [square, square + 4])?;
///     }
/// }
/// assert_eq!(DepthFirst::new().count(&board.build()?), Count::Exact(36));
/// # Ok::<(), backtrail::cover::Error>(())
/// ```
#[derive(Clone)]
pub struct Cover<O> {
    pub(super) tables: Tables,
    pub(super) engine: Engine,
    /// The name of every option that was added.
    pub(super) names: Vec<O>,
    pub(super) given: Vec<u32>,
    pub(super) digest: u64,
}

impl<O> Problem for Cover<O> {
    type Solution = Vec<O>;
}

impl<O: Clone> Tree for Cover<O> {
    type State = State;
    type Move = u32;
    type Moves = Range<u32>;
    type Undo = Undo;

    fn root(&self) -> State {
        let mut state = self.tables.start();
        self.engine.descend(&self.tables, &mut state, None);
        state
    }

    #[inline(always)]
    fn status(&self, state: &State) -> Status {
        state.status()
    }

    #[inline(always)]
    fn moves(&self, state: &State) -> Range<u32> {
        0..state.moves()
    }

    #[inline(always)]
    fn apply(&self, state: &mut State, &choice: &u32) -> Undo {
        self.engine.descend(&self.tables, state, Some(choice))
    }

    #[inline(always)]
    fn undo(&self, state: &mut State, undo: Undo) {
        match self.tables.matrix.is_counted() {
            false => self.tables.ascend(state, undo),
            true if state.nodes.pop().is_some() => {}
            true => self.tables.ascend_counted(state, undo),
        }
    }

    fn digest(&self) -> Option<u64> {
        Some(self.digest)
    }

    fn solution(&self, state: &State, _: &[u32]) -> Vec<O> {
        // A move that chose no option has no number.
        let number = |option: u32| self.tables.matrix.numbers.get(option as usize);
        let chosen = (state.nodes.last().into_iter()).flat_map(|node| set_bits(node.chosen));
        let chosen = chosen
            .chain(state.chosen.iter().copied())
            .filter_map(number);
        let mut numbers: Vec<u32> = chosen.chain(&self.given).copied().collect();
        numbers.sort_unstable();
        let name = |number: u32| self.names[number as usize].clone();
        numbers.into_iter().map(name).collect()
    }
}

debug_as!([O] Cover<O>, |self| {
    primary_items: self.tables.matrix.primaries,
    options: self.tables.matrix.options(),
    dense: self.tables.is_dense(),
    kernel: self.engine.kernel()
});
