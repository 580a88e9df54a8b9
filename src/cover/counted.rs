//! Going down to a node and back, where items have multiplicities (Knuth's Algorithm M).
//!
//! A node branches on an item. Move `k` chooses its `k`th live option and rules out the ones before
//! it, so that no set of options comes in two orders. If the item can do without all the options
//! that are listed, a last move rules them all out. Checkpoints rely on these rules.

use core::ops::Range;

use super::bits;
use super::step::{Either, State, Tables, Undo};

/// The most options that one node lists. Without a limit, an item that needs half of its options
/// would take memory in proportion to their square.
pub(super) const MOST_LISTED: usize = 32;

/// Stands for the move that chooses none of the listed options.
pub(super) const NONE: u32 = u32::MAX;

/// How often a primary item is still to be covered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Demand {
    /// At most this often,
    pub(super) room: u32,
    /// and at least `room` less this.
    pub(super) slack: u32,
}

impl Demand {
    pub(super) const ONCE: Self = Self { room: 1, slack: 0 };

    #[inline(always)]
    pub(super) fn need(self) -> u32 {
        self.room.saturating_sub(self.slack)
    }

    /// The ways to branch on the item if it has `count` live options. It is `u32::MAX` if the item
    /// neither needs nor has any.
    #[inline(always)]
    pub(super) fn ways(self, count: u32) -> u32 {
        match count | self.need() {
            0 => u32::MAX,
            _ => (count + 1).saturating_sub(self.need()),
        }
    }
}

/// What a representation must know of a step, beyond the rows to rule out.
pub(super) struct Counted<'a> {
    pub(super) demands: &'a [Demand],
    /// Where the choices have the options that the move rules out.
    pub(super) passed: Range<usize>,
}

impl Tables {
    /// As [`descend`](Self::descend).
    #[inline(always)]
    pub(super) fn descend_counted(&self, state: &mut State, choice: Option<u32>) -> Undo {
        let (matrix, first) = (&self.matrix, state.first_choice as usize);
        let (mut passed, mut closed) = (0..0, 0);
        state.rows.clear();
        if let Some(choice) = choice {
            let option = self.choose(state, choice);
            passed = first..first + choice as usize + usize::from(option != NONE);
            if option != NONE {
                for &item in matrix.primaries_of(option) {
                    let demand = &mut state.demands[item as usize];
                    demand.room -= 1;
                    if demand.room == 0 {
                        bits::flip(&mut state.open, item as usize);
                        state.rows.push(item);
                    }
                }
                closed = state.rows.len();
                matrix
                    .secondaries_of(option)
                    .iter()
                    .for_each(|&row| state.rows.push(row));
            }
        }
        let (undo, first) = (state.undo(), state.choices.len());
        state.first_choice = first as u32;
        let State {
            open,
            choices,
            rows,
            demands,
            ..
        } = state;
        let counted = Some(Counted { demands, passed });
        let branch = match (&mut state.live, &self.rows) {
            (Either::Dense(live), Either::Dense(table)) => {
                live.descend(table, rows, counted, open, choices)
            }
            (Either::Sparse(live), Either::Sparse(table)) => {
                live.descend((matrix, table), (rows, closed), counted, open, choices)
            }
            _ => unreachable!("the state is of another problem"),
        };
        // The status asks only whether any item is left.
        state.open_count = branch.is_some().into();
        if let Some((item, count)) = branch {
            let demand = demands[item];
            let listed = demand.ways(count).min(count).min(MOST_LISTED as u32);
            choices.truncate(first + listed as usize);
            if count - listed >= demand.need() {
                choices.push(NONE);
            }
        }
        undo
    }

    /// As [`ascend`](Self::ascend).
    #[inline]
    pub(super) fn ascend_counted(&self, state: &mut State, undo: Undo) {
        let option = state.chosen.pop().expect("a move was made");
        state.rows.clear();
        if option != NONE {
            for &item in self.matrix.primaries_of(option) {
                let demand = &mut state.demands[item as usize];
                if demand.room == 0 {
                    bits::flip(&mut state.open, item as usize);
                    state.rows.push(item);
                }
                demand.room += 1;
            }
        }
        state.choices.truncate(state.first_choice as usize);
        state.first_choice = undo.first_choice;
        self.revive(&mut state.live, &state.rows, undo);
    }
}
