//! Multiplicities where the options fit in one word, and so do the primary items.
//!
//! A node is a few words, so nothing needs undoing, and what is forced is quick to find. So a step
//! makes its move, and then chooses at once all options of each item that needs all that it has.
//! It branches as in `counted`. Only the problem decides which of the two is used.

use alloc::{vec, vec::Vec};
use core::hint::select_unpredictable;

use super::matrix::Matrix;
use crate::Status;
use crate::support::set_bits::set_bits;

#[derive(Clone, Copy, Debug, Default)]
struct Item {
    options: u64,
    least: i32,
    most: i32,
}

#[derive(Clone, Debug)]
pub(super) struct Table {
    items: [Item; 64],
    /// For each option, the others that a secondary item keeps it from.
    clashes: [u64; 64],
    /// The options that have any clash.
    clashing: u64,
    pub(super) above_root: Node,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub(super) chosen: u64,
    /// The options that are chosen, or still can be.
    possible: u64,
    /// The items that are not settled.
    open: u64,
    /// The live options of the item to branch on.
    listed: u64,
    pub(super) moves: u32,
    pub(super) status: Status,
}

impl Table {
    #[inline]
    pub(super) fn if_suited(matrix: &Matrix) -> Option<Self> {
        if !matrix.is_counted() || matrix.options().max(matrix.primaries) > 64 {
            return None;
        }
        // The options that have each row, and for an item those that have it in any color too.
        let (options, mut holders) = (0..matrix.options() as u32, vec![0_u64; matrix.rows()]);
        for option in options.clone() {
            for &row in matrix.rows_of(option) {
                holders[row as usize] |= 1 << option;
                holders[matrix.uncolored(row).unwrap_or(row) as usize] |= 1 << option;
            }
        }
        let (mut items, mut clashes) = ([Item::default(); 64], [0; 64]);
        for ((item, demand), &options) in items.iter_mut().zip(&matrix.demands).zip(&holders) {
            let [least, most] = [demand.need(), demand.room].map(|times| times.min(65) as i32);
            *item = Item {
                options,
                least,
                most,
            };
        }
        for (option, clashes) in options.clone().zip(&mut clashes) {
            for &row in matrix.secondaries_of(option) {
                let item = matrix
                    .uncolored(row)
                    .map_or(1 << option, |item| holders[item as usize]);
                *clashes |= item ^ holders[row as usize];
            }
        }
        let first = |count: usize| ((1_u128 << count) - 1) as u64;
        Some(Self {
            items,
            clashes,
            clashing: options
                .map(|it| u64::from(clashes[it as usize] != 0) << it)
                .sum(),
            above_root: Node {
                chosen: 0,
                possible: first(matrix.options()),
                open: first(matrix.primaries),
                listed: 0,
                moves: 0,
                status: Status::Dead,
            },
        })
    }

    /// Pushes the child of the last node by this move, or with no move the root.
    #[inline(always)]
    pub(super) fn descend(&self, path: &mut Vec<Node>, choice: Option<u32>) {
        let Node {
            mut chosen,
            mut possible,
            mut open,
            listed,
            ..
        } = *path.last().unwrap_or(&self.above_root);
        let later = (0..choice.unwrap_or(0)).fold(listed, |later, _| later & later.wrapping_sub(1));
        let first = later & later.wrapping_neg();
        let mut checked = chosen;
        (chosen, possible) = (chosen | first, possible ^ listed ^ later);
        let (status, best) = loop {
            // This pass has no branches, as they would be hard to predict. `margin` turns negative
            // if any item is covered too often, or can no longer be covered enough.
            let (before, mut margin, mut best) = (possible ^ chosen, 0, u32::MAX);
            for number in set_bits(open) {
                let item = self.items[number as usize % 64];
                let (sure, maybe) = (item.options & chosen, item.options & possible);
                let (have, can) = (sure.count_ones() as i32, maybe.count_ones() as i32);
                let spare = can - have.max(item.least);
                let is_settled = (spare == 0) | (have == item.most);
                margin |= spare | (item.most - have);
                chosen |= select_unpredictable(can == item.least, maybe, 0);
                possible ^= select_unpredictable(have == item.most, maybe ^ sure, 0);
                open ^= u64::from(is_settled) << number;
                best = best.min((spare as u32) << 6 | number | u32::from(is_settled) << 31);
            }
            for option in set_bits((chosen ^ checked) & self.clashing) {
                let clashes = self.clashes[option as usize % 64];
                (possible, margin) = (
                    possible & !clashes,
                    margin | -i32::from(clashes & chosen != 0),
                );
            }
            checked = chosen;
            if margin < 0 {
                break (Status::Dead, None);
            } else if open == 0 {
                break (Status::Solved, None);
            } else if possible ^ chosen == before {
                break (Status::Open, Some(best));
            }
        };
        let listed = best.map_or(0, |best| {
            self.items[best as usize % 64].options & (possible ^ chosen)
        });
        let moves = best.map_or(0, |best| (best >> 6) + 1);
        path.push(Node {
            chosen,
            possible,
            open,
            listed,
            moves,
            status,
        });
    }
}
