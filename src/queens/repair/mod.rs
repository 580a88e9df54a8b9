//! Queens for local search: a variable is a row, and its value is the column of that row's queen.

mod line_counts;
mod placement;

use alloc::borrow::Cow;

use super::grid::Grid;
use super::{Queens, Solution};
use crate::support::least::Least;
use crate::support::set_bits::set_bits;
use crate::{Random, Repair};

pub use placement::Placement;

/// On a smaller board, scanning a row is as quick as sampling it.
const SAMPLED_FROM: u32 = 64;

/// A variable is a row, its value is a column, and a conflict is a pair of queens on one line.
///
/// A square that is blocked, or attacked by a placed queen, is not permitted, so placed queens
/// never move. A board with an [`obstacle`](Queens::obstacle) is impossible. A repair takes time in
/// proportion to n.
impl Repair for Queens {
    type Assignment = Placement;

    #[inline]
    fn variables(&self) -> u32 {
        self.n()
    }

    #[inline]
    fn domain(&self, _: u32) -> u32 {
        self.n()
    }

    #[inline]
    fn permits(&self, row: u32, column: u32) -> bool {
        (self.open_squares()).is_none_or(|open| open.contains((row, column)))
    }

    #[inline]
    fn is_impossible(&self) -> bool {
        self.obstacle().is_some()
    }

    #[inline]
    fn blank(&self) -> Placement {
        Placement::new(self.n())
    }

    #[inline]
    fn initial_value(&self, placement: &mut Placement, row: u32, random: &mut Random) -> u32 {
        let Some(open) = self.open_squares() else {
            return placement.take_unused_column(row, random);
        };
        let mut least = Least::new();
        for column in open_columns(open, row) {
            least.offer(placement.lines.load((row, column)).into(), column, random);
        }
        least.into_item().unwrap_or(0)
    }

    #[inline]
    fn initialize(&self, placement: &mut Placement, row: u32, column: u32) {
        placement.add_queen(row, column);
    }

    #[inline]
    fn value(&self, placement: &Placement, row: u32) -> u32 {
        placement.columns[row as usize]
    }

    #[inline]
    fn assign(&self, placement: &mut Placement, row: u32, column: u32) {
        placement.move_queen(row, column);
    }

    #[inline]
    fn conflicts(&self, placement: &Placement) -> u64 {
        placement.attacking_pairs
    }

    #[inline]
    fn conflicts_of(&self, placement: &Placement, row: u32, column: u32) -> u64 {
        let herself = 3 * u32::from(placement.columns[row as usize] == column);
        (placement.lines.load((row, column)) - herself).into()
    }

    #[inline]
    fn conflicted<'a>(&self, placement: &'a Placement) -> Cow<'a, [u32]> {
        Cow::Borrowed(&placement.attacked_rows)
    }

    #[inline]
    fn changes(&self, placement: &Placement, row: u32, mut offer: impl FnMut(u32, i64)) {
        let present = self.value(placement, row);
        let now = self.conflicts_of(placement, row, present) as i64;
        let mut visit = |column, load| {
            if column != present {
                offer(column, i64::from(load) - now);
            }
        };
        match self.open_squares() {
            None => placement.lines.scan(row, visit),
            Some(open) => open_columns(open, row)
                .for_each(|column| visit(column, placement.lines.load((row, column)))),
        }
    }

    #[inline]
    fn best_value(&self, placement: &Placement, row: u32, random: &mut Random) -> Option<u32> {
        let sample = (self.is_open() && self.n() >= SAMPLED_FROM)
            .then(|| placement.sample_best_column(row, random));
        sample.flatten().or_else(|| {
            let mut least = Least::new();
            self.changes(placement, row, |column, delta| {
                least.offer(delta, column, random)
            });
            least.into_item()
        })
    }

    /// Favors the empty columns, which an even draw on a large board would hardly ever hit.
    #[inline]
    fn propose(&self, placement: &Placement, row: u32, random: &mut Random) -> Option<u32> {
        let empty = &placement.empty_columns;
        let column = match empty.get(random.below(2 * empty.len() as u32) as usize) {
            Some(&column) => column,
            None => random.below(self.n()),
        };
        (column != self.value(placement, row) && self.permits(row, column)).then_some(column)
    }

    #[inline]
    fn finish(&self, placement: Placement) -> Solution {
        Solution::trusted(placement.columns)
    }
}

fn open_columns(open: &Grid, row: u32) -> impl Iterator<Item = u32> {
    let words = (0..).step_by(64).zip(open.row(row));
    words.flat_map(|(first, &word)| set_bits(word).map(move |bit| first + bit))
}
