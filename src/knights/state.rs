//! A board part of the way through a tour, and the pruning of dead ends.
//!
//! Each square counts its *ways*: its unvisited neighbors, plus one if it is an *exit*, a square
//! on which a tour with a fixed finish may end. A square next to the knight that has one way left
//! must be visited now or last. One with none must be both.

use alloc::{vec, vec::Vec};

use super::layout::Layout;
use super::moves::{NO_WAY_ON, ONE_WAY_ON, Ranked, first_hop};
use super::{Knights, Square, hop};

/// The bits of a cell that count its ways.
const WAYS: u8 = 0x0f;
const EXIT: u8 = 0x10;
/// Visited, a hole, or in the margin. Such a cell goes on counting, which spares a branch.
const TAKEN: u8 = 0x20;

/// For each value of a cell, hop 0 to it as a [`Ranked`] set.
const RANKS: [Ranked; 256] = {
    let mut ranks = [0; 256];
    let mut cell = 0;
    while cell < TAKEN {
        let ways = if cell & WAYS < 7 { cell & WAYS } else { 7 };
        ranks[cell as usize] = 1 << (8 * ways);
        cell += 1;
    }
    ranks
};

/// A node of a [`Warnsdorff`](super::Warnsdorff) tree: the squares visited, and the knight.
///
/// The order of the visits is the walk's [`path`](crate::walk::Walk::path).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    cells: Vec<u8>,
    layout: Layout,
    squares: u32,
    left: u32,
    knight: Knight,
}

/// What it takes to take back a move in a [`Warnsdorff`](super::Warnsdorff) tree.
#[derive(Clone, Copy, Debug)]
pub struct Undo(Knight);

/// The part of a state that is saved whole at each move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Knight {
    square: Square,
    /// The moves that survive pruning.
    ranked: Ranked,
    /// How many neighbors have one way left.
    urgent: u8,
    /// Whether the last square could still be any square.
    end_is_free: bool,
    /// How many exits are unvisited.
    exits: u8,
}

impl State {
    /// The board before the knight is placed. With no `exits`, a tour may end anywhere.
    pub(super) fn new(knights: &Knights, exits: &[Square]) -> Self {
        let layout = Layout::of(knights);
        let mut state = Self {
            cells: vec![TAKEN | 8; layout.len],
            layout,
            squares: knights.square_count(),
            left: knights.square_count(),
            knight: Knight {
                square: (0, 0),
                ranked: 0,
                urgent: 0,
                end_is_free: exits.is_empty(),
                exits: exits.len() as u8,
            },
        };
        for square in knights.squares() {
            let cell = state.layout.cell(square);
            state.cells[cell] = 0;
        }
        for cell in 0..state.cells.len() {
            if state.cells[cell] & TAKEN == 0 {
                state.cells[cell] = state.free_around(cell);
            }
        }
        for &exit in exits {
            state.set_exit(exit, true);
        }
        state
    }

    /// The square that the knight is on, once it is placed.
    #[inline]
    pub fn knight(&self) -> Option<(u32, u32)> {
        (self.visited() > 0).then_some(self.knight.square)
    }

    /// How many squares have been visited, the knight's own included.
    #[inline]
    pub fn visited(&self) -> u32 {
        self.squares - self.left
    }

    /// How many squares are still to be visited.
    #[inline]
    pub fn unvisited(&self) -> u32 {
        self.left
    }

    /// The moves that survive pruning.
    #[inline]
    pub(super) fn ranked(&self) -> Ranked {
        self.knight.ranked
    }

    /// How many unvisited neighbors a square has.
    pub(super) fn degree(&self, square: Square) -> u8 {
        self.free_around(self.layout.cell(square))
    }

    #[inline]
    pub(super) fn save(&self) -> Undo {
        Undo(self.knight)
    }

    /// Notes that some square is known to be the last.
    pub(super) fn reserve_end(&mut self) {
        self.knight.end_is_free = false;
    }

    /// Makes an exit of a square that is not one, or the reverse.
    pub(super) fn set_exit(&mut self, square: Square, exit: bool) {
        let cell = self.layout.cell(square);
        match exit {
            true => self.cells[cell] += EXIT + 1,
            false => self.cells[cell] -= EXIT + 1,
        }
    }

    /// Moves the knight to `square`, and works out its next moves.
    #[inline(always)]
    pub(super) fn visit(&mut self, square: Square) {
        let here = self.layout.cell(square);
        let cells = self.cells.as_mut_slice();
        let entered = cells[here];
        cells[here] = entered | TAKEN;
        self.left -= 1;

        let mut ranked = 0;
        for hop in 0..8 {
            let cell = &mut cells[self.layout.land(here, hop)];
            *cell -= 1;
            ranked |= RANKS[usize::from(*cell)] << hop;
        }

        // An urgent square that was passed over has to be the last.
        let passed_over = self.knight.urgent > u8::from(entered & WAYS == 1);
        let end_is_free = self.knight.end_is_free & !passed_over;
        let urgent = (ranked & ONE_WAY_ON).count_ones() as u8;
        // The neighbors have the last square's color only when an odd number of squares is left.
        let may_wait = u8::from(end_is_free & (self.left % 2 == 1));
        if self.left > 1 {
            if ranked & NO_WAY_ON != 0 || urgent > may_wait + 1 {
                ranked = 0;
            } else if urgent > may_wait {
                ranked &= ONE_WAY_ON;
            }
        }
        self.knight = Knight {
            square,
            ranked,
            urgent,
            end_is_free,
            exits: self.knight.exits - u8::from(entered & EXIT != 0),
        };
        if self.knight.exits == 1 && self.left > 1 {
            self.retain_moves(|state, to| state.cells[state.layout.cell(to)] & EXIT == 0);
        }
    }

    /// Takes back the latest [`visit`](Self::visit).
    #[inline(always)]
    pub(super) fn leave(&mut self, Undo(before): Undo) {
        let here = self.layout.cell(self.knight.square);
        let cells = self.cells.as_mut_slice();
        for hop in 0..8 {
            cells[self.layout.land(here, hop)] += 1;
        }
        cells[here] &= !TAKEN;
        self.left += 1;
        self.knight = before;
    }

    /// Drops an exit from the count, which the next [`leave`](Self::leave) restores.
    pub(super) fn forget_exit(&mut self) {
        self.knight.exits -= 1;
    }

    #[inline]
    pub(super) fn retain_moves(&mut self, keep: impl Fn(&Self, Square) -> bool) {
        let mut rest = self.knight.ranked;
        while rest != 0 {
            if !keep(self, hop::land(self.knight.square, first_hop(rest))) {
                self.knight.ranked ^= 1 << rest.trailing_zeros();
            }
            rest &= rest - 1;
        }
    }

    fn free_around(&self, cell: usize) -> u8 {
        let is_free = |&hop: &u8| self.cells[self.layout.land(cell, hop)] & TAKEN == 0;
        (0..8).filter(is_free).count() as u8
    }
}
