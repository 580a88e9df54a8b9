//! Going down to a node and back, in either representation.
//!
//! Both branch on the first open item with at most one live option, or else on the first with the
//! fewest, and offer its options in order. Checkpoints rely on that rule, so it must never change.

use alloc::{boxed::Box, vec::Vec};

use super::counted::Demand;
use super::matrix::Matrix;
use super::{bits, dense, sparse, word};
use crate::Status;

/// The tables that all walks of a problem share.
#[derive(Clone, Debug)]
pub(super) struct Tables {
    pub(super) matrix: Matrix,
    pub(super) rows: Rows,
    /// If there is one, it takes the place of `rows`.
    pub(super) word: Option<Box<word::Table>>,
}

/// A value in one representation or the other.
#[derive(Clone, Copy, Debug)]
pub(super) enum Either<D, S> {
    Dense(D),
    Sparse(S),
}

type Live = Either<dense::Live, sparse::Live>;
type Rows = Either<dense::Table, sparse::Table>;

/// The state of a walk of a [`Cover`](super::Cover).
#[derive(Clone, Debug)]
pub struct State {
    /// The primary items that are not covered yet, and how many they are.
    pub(super) open: Vec<u64>,
    pub(super) open_count: usize,
    /// The options chosen on the way here.
    pub(super) chosen: Vec<u32>,
    /// The options that the moves of each ancestor stand for, and from `first_choice` on, this node's.
    pub(super) choices: Vec<u32>,
    pub(super) first_choice: u32,
    pub(super) live: Live,
    /// With multiplicities: each primary item's demand, and room for the rows of one step.
    pub(super) demands: Vec<Demand>,
    pub(super) rows: Vec<u32>,
    /// With a word's table: the nodes on the path, in place of all the above.
    pub(super) nodes: Vec<word::Node>,
}

/// What it takes to take back a move of a [`Cover`](super::Cover).
#[derive(Clone, Copy, Debug)]
pub struct Undo {
    pub(super) first_choice: u32,
    mark: Either<dense::Mark, sparse::Mark>,
}

impl Undo {
    /// For a step that keeps its own record.
    pub(super) const NONE: Self = Self {
        first_choice: 0,
        mark: Either::Sparse(sparse::Mark::START),
    };
}

impl Tables {
    /// `spare` is how many more bytes than the sparse tables the dense ones may take.
    #[inline]
    pub(super) fn new(matrix: Matrix, spare: u64) -> Self {
        let rows = match dense::Table::if_suited(&matrix, spare) {
            Some(table) => Either::Dense(table),
            None => Either::Sparse(sparse::Table::new(&matrix)),
        };
        let word = word::Table::if_suited(&matrix).map(Box::new);
        Self { matrix, rows, word }
    }

    pub(super) fn is_dense(&self) -> bool {
        matches!(self.rows, Either::Dense(_))
    }

    /// The state above the root, which [`descend`](Self::descend) takes to the root.
    #[inline]
    pub(super) fn start(&self) -> State {
        let primaries = self.matrix.primaries;
        State {
            open: bits::first(primaries, primaries.div_ceil(64)),
            open_count: primaries,
            chosen: Vec::new(),
            choices: Vec::new(),
            first_choice: 0,
            demands: self.matrix.demands.clone(),
            rows: Vec::new(),
            nodes: Vec::new(),
            live: match &self.rows {
                Either::Dense(table) => Either::Dense(dense::Live::new(table)),
                Either::Sparse(table) => Either::Sparse(sparse::Live::new(&self.matrix, table)),
            },
        }
    }

    /// Makes a move, or none to reach the root, and finds the moves from there.
    #[inline(always)]
    pub(super) fn descend(&self, state: &mut State, choice: Option<u32>) -> Undo {
        let (matrix, mut rows, mut primaries) = (&self.matrix, &[][..], 0);
        if let Some(choice) = choice {
            let option = self.choose(state, choice);
            rows = matrix.rows_of(option);
            primaries = state.flip(matrix.primaries_of(option));
            state.open_count -= primaries;
        }
        let undo = state.undo();
        state.first_choice = state.choices.len() as u32;
        let (open, choices) = (&state.open[..], &mut state.choices);
        match (&mut state.live, &self.rows) {
            (Either::Dense(live), Either::Dense(table)) => {
                live.descend(table, rows, None, open, choices);
            }
            (Either::Sparse(live), Either::Sparse(table)) => {
                live.descend((matrix, table), (rows, primaries), None, open, choices);
            }
            _ => unreachable!("the state is of another problem"),
        }
        undo
    }

    /// Notes the option that a move stands for, and returns it.
    #[inline(always)]
    pub(super) fn choose(&self, state: &mut State, choice: u32) -> u32 {
        let option = state.choices()[choice as usize];
        let left = state.choices().len() as u32 - choice;
        if let (Either::Dense(live), Either::Dense(table)) = (&mut state.live, &self.rows) {
            live.narrow(&self.matrix, table, choice, left);
        }
        state.chosen.push(option);
        option
    }

    #[inline(always)]
    pub(super) fn ascend(&self, state: &mut State, undo: Undo) {
        let option = state.chosen.pop().expect("a move was made");
        let primaries = self.matrix.primaries_of(option);
        state.open_count += state.flip(primaries);
        state.choices.truncate(state.first_choice as usize);
        state.first_choice = undo.first_choice;
        self.revive(&mut state.live, primaries, undo);
    }

    /// Brings back the options that a move ruled out. It had covered these `primaries`.
    #[inline(always)]
    pub(super) fn revive(&self, live: &mut Live, primaries: &[u32], undo: Undo) {
        match (live, undo.mark) {
            (Either::Dense(live), Either::Dense(mark)) => live.mark = mark,
            (Either::Sparse(live), Either::Sparse(mark)) => {
                live.ascend(&self.matrix, primaries, mark);
            }
            _ => unreachable!("the undo record is of another problem"),
        }
    }
}

impl State {
    /// The options that this node's moves stand for.
    #[inline(always)]
    pub(super) fn choices(&self) -> &[u32] {
        &self.choices[self.first_choice as usize..]
    }

    #[inline(always)]
    pub(super) fn status(&self) -> Status {
        if let Some(node) = self.nodes.last() {
            return node.status;
        }
        match (self.choices(), self.open_count) {
            ([], 0) => Status::Solved,
            ([], _) => Status::Dead,
            _ => Status::Open,
        }
    }

    #[inline(always)]
    pub(super) fn moves(&self) -> u32 {
        (self.nodes.last()).map_or_else(|| self.choices().len() as u32, |node| node.moves)
    }

    /// The record that leads back to this node.
    #[inline(always)]
    pub(super) fn undo(&self) -> Undo {
        Undo {
            first_choice: self.first_choice,
            mark: match &self.live {
                Either::Dense(live) => Either::Dense(live.mark),
                Either::Sparse(live) => Either::Sparse(live.mark),
            },
        }
    }

    /// Covers these items or opens them again, and returns how many they are.
    #[inline(always)]
    fn flip(&mut self, items: &[u32]) -> usize {
        let open = &mut self.open[..];
        items
            .iter()
            .for_each(|&item| bits::flip(open, item as usize));
        items.len()
    }
}
