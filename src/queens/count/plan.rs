//! Turns a unit of the count into a list of short tasks.
//!
//! The board is cut into four quadrants, and a *unit* fixes which columns the two top quadrants
//! use. Its tasks list the placements in each quadrant, pair those into top halves and bottom
//! halves, and count the halves that fit together. A placement is kept as a *signature*: a word
//! with a bit for each diagonal that it takes. Two placements fit if they share no bit.
//!
//! The count visits only some of a solution's eight rotations and reflections, and weights what it
//! finds. All that reasoning is here and in `units.rs`.

use alloc::vec::Vec;

use super::geometry::{Geometry, Half, Lines, SPARE_BITS, Side};
use super::units::{Unit, class};
use crate::support::set_bits::set_bits;

/// One short piece of a unit's work.
#[derive(Clone, Copy, Debug)]
pub(super) enum Task {
    /// Lists every way to put queens on these columns of a quadrant.
    Fill(Half, Side, Lines),
    /// Empties a half's list.
    Clear(Half),
    /// Adds to a half's list the pairs of quadrants that use these rows and fit each other.
    Pair {
        half: Half,
        left_rows: Lines,
        right_rows: Lines,
        /// Diagonals that the quadrants must leave free.
        avoid: u64,
        /// Bits to set in every signature that is added.
        add: u64,
    },
    /// Counts the pairs of a top and a bottom half that fit, as `weight` solutions each. Top halves
    /// that have a bit of `avoid` are left out.
    Join { avoid: u64, weight: u64 },
}

/// Replaces `tasks` with those of `unit`, in order.
pub(super) fn plan(board: &Geometry, unit: Unit, tasks: &mut Vec<Task>) {
    tasks.clear();
    let mut plan = Plan { board, tasks };
    plan.tasks.extend([
        Task::Fill(Half::Top, Side::Left, unit.left),
        Task::Fill(Half::Top, Side::Right, unit.right),
        Task::Fill(Half::Bottom, Side::Right, board.others(unit.right)),
    ]);
    if unit.off_center {
        plan.off_center(unit);
    } else {
        plan.centered(unit);
    }
}

struct Plan<'a> {
    board: &'a Geometry,
    tasks: &'a mut Vec<Task>,
}

impl Plan<'_> {
    /// Plans a unit of an even board, or of an odd one with a queen on its center.
    ///
    /// A *class* is a set of lines together with its complement, and classes have a fixed order.
    /// A solution has four. Its left class tells which of the left columns have their queens in the
    /// top half, and its right class does so for the right columns. Its top class tells which of
    /// the top rows have their queens on the left, and its bottom class does so for the bottom rows.
    ///
    /// The unit fixes the left and right classes. Transposing a solution exchanges them with the
    /// top and bottom ones. So it is enough to count the solutions whose {top, bottom} is less than
    /// their {left, right} twice, and those where the two are equal once. Such pairs are compared
    /// by their higher class first.
    fn centered(&mut self, Unit { left, right, .. }: Unit) {
        let board = self.board;
        let [other_left, other_right] = [left, right].map(|set| board.others(set));
        self.tasks
            .push(Task::Fill(Half::Bottom, Side::Left, other_left));

        // Mirroring the board, or turning it upside down, gives up to four choices of columns with
        // the same count. Only one of them is a unit, so it counts for all that differ.
        let images = [
            (left, right),
            (right, left),
            (other_left, other_right),
            (other_right, other_left),
        ];
        let weight = 4 / images.iter().filter(|&&image| image == images[0]).count() as u64;
        let avoid = if board.is_odd() {
            board.signature(board.h, board.h)
        } else {
            0
        };
        let [left_class, right_class] = [left, right].map(|set| class(board, set));
        let (low, high) = (left_class.min(right_class), left_class.max(right_class));
        let halves = [(Half::Top, left), (Half::Bottom, other_left)];

        // First come the solutions that count twice.
        for (half, columns) in halves {
            self.list(half, columns, avoid, |class| {
                // To keep {top, bottom} less than {low, high}, a half of the class `high` needs a
                // partner whose class is below `low`. So that half sets a spare bit of its
                // signature, and every partner that is not below `low` sets the same bit.
                let [is_high, refuses_high] =
                    [half as usize, 1 - half as usize].map(|bit| SPARE_BITS[bit]);
                let marks =
                    (u64::from(class == high) * is_high) | (u64::from(class >= low) * refuses_high);
                (class <= high).then_some(marks)
            });
        }
        self.tasks.push(Task::Join {
            avoid: 0,
            weight: 2 * weight,
        });

        // Then come those whose top and bottom classes are `low` and `high`, in either order.
        for tie in &[[low, high], [high, low]][..if low == high { 1 } else { 2 }] {
            for (half, columns) in halves {
                self.list(half, columns, avoid, |class| {
                    (class == tie[half as usize]).then_some(0)
                });
            }
            self.tasks.push(Task::Join { avoid: 0, weight });
        }
    }

    /// Plans a unit of an odd board whose center is empty.
    ///
    /// Exactly one of a solution's eight images has the middle row's queen on the left, and the
    /// middle column's queen in the top half and nearer to her edge. Only those are counted, eight
    /// times each. There is one join for each column of the middle row's queen.
    fn off_center(&mut self, Unit { left, .. }: Unit) {
        let (board, h) = (self.board, self.board.h);
        let other_left = board.others(left);
        self.tasks.push(Task::Clear(Half::Top));
        let mut listed = 0;
        for column in set_bits(other_left & !1) {
            // The middle column's queen may stand on any row before `column`. That adds rows from
            // one join to the next, so the list of top halves is extended and never made anew.
            for row in listed..column {
                let queen = board.signature(row, h);
                let patterns = board.sets(left.count_ones()).iter();
                let free = patterns.filter(|&&rows| rows >> row & 1 == 0);
                self.tasks.extend(free.map(|&left_rows| Task::Pair {
                    half: Half::Top,
                    left_rows,
                    right_rows: board.others(left_rows | 1 << row),
                    avoid: queen,
                    add: queen,
                }));
            }
            listed = column;

            let (avoid, columns) = (board.signature(h, column), other_left ^ 1 << column);
            self.tasks
                .push(Task::Fill(Half::Bottom, Side::Left, columns));
            self.list(Half::Bottom, columns, avoid, |_| Some(0));
            self.tasks.push(Task::Join { avoid, weight: 8 });
        }
    }

    /// Adds the tasks that list a half's placements anew. `marks` is asked about each class of
    /// rows. It returns bits to add to those signatures, or `None` to leave them out.
    fn list(
        &mut self,
        half: Half,
        left_columns: Lines,
        avoid: u64,
        marks: impl Fn(Lines) -> Option<u64>,
    ) {
        let board = self.board;
        self.tasks.push(Task::Clear(half));
        for &left_rows in board.sets(left_columns.count_ones()) {
            if let Some(add) = marks(class(board, left_rows)) {
                let right_rows = board.others(left_rows);
                self.tasks.push(Task::Pair {
                    half,
                    left_rows,
                    right_rows,
                    avoid,
                    add,
                });
            }
        }
    }
}
