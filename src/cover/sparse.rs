//! The sparse representation: a row lists only its words that are not empty.
//!
//! There is one set of *live* options, those that can still be chosen, and for each primary item a
//! count of them. A step costs as much as the options that it rules out, as in dancing links. Bits
//! have a fixed order, so undoing a step restores the order of moves.

use alloc::{vec, vec::Vec};

use super::bits;
use super::counted::{Counted, Demand, MOST_LISTED};
use super::matrix::Matrix;
use crate::support::lists::Lists;

/// The count of an item that is covered, which is too high ever to be the least.
const COVERED: u32 = 1 << 30;

/// Some options that are all in one word of the live set.
#[derive(Clone, Copy, Debug)]
struct Word {
    index: u32,
    mask: u64,
}

/// The options of each item, and of each item in each color.
#[derive(Clone, Debug)]
pub(super) struct Table(Lists<Word>);

impl Table {
    #[inline]
    pub(super) fn new(matrix: &Matrix) -> Self {
        let pairs = (0..matrix.options() as u32).flat_map(|option| {
            let rows = matrix.rows_of(option).iter();
            let rows = rows.flat_map(|&row| matrix.uncolored(row).into_iter().chain([row]));
            rows.map(move |row| (row, option))
        });
        let options = Lists::grouped(matrix.rows(), pairs);
        let words = |row| options.get(row).chunk_by(|a, b| a / 64 == b / 64);
        let total = (0..matrix.rows()).map(|row| words(row).count()).sum();
        let mut rows = Lists::with_capacity(matrix.rows(), total);
        for row in 0..matrix.rows() {
            rows.push(words(row).map(|options| Word {
                index: options[0] / 64,
                mask: options.iter().map(|option| 1 << (option % 64)).sum(),
            }));
        }
        Self(rows)
    }
}

/// What it takes to get back to a node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    /// The length of [`Live::trail`].
    trail: u32,
    /// How many words at the start of the open items are empty.
    covered_words: u32,
}

impl Mark {
    pub(super) const START: Self = Self {
        trail: 0,
        covered_words: 0,
    };
}

/// The live options of a node.
#[derive(Clone, Debug)]
pub(super) struct Live {
    pub(super) mark: Mark,
    set: Vec<u64>,
    /// One count for each primary item, padded with covered items to a multiple of 64.
    counts: Vec<u32>,
    /// The options ruled out on the way here.
    trail: Vec<Word>,
}

impl Live {
    /// The state above the root, from which choosing no rows leads to the root.
    #[inline]
    pub(super) fn new(matrix: &Matrix, table: &Table) -> Self {
        let mut counts = vec![COVERED; matrix.primaries.next_multiple_of(64)];
        for (item, count) in counts[..matrix.primaries].iter_mut().enumerate() {
            let words = table.0.get(item).iter();
            *count = words.map(|word| word.mask.count_ones()).sum();
        }
        Self {
            mark: Mark::START,
            set: bits::first(matrix.options(), matrix.options().div_ceil(64)),
            counts,
            trail: Vec::new(),
        }
    }

    /// Rules out what clashes with `rows`, of which so many at the start are `primaries`. Then it
    /// pushes the options of the item to branch on, and returns that item with its count.
    #[inline(always)]
    pub(super) fn descend(
        &mut self,
        (matrix, table): (&Matrix, &Table),
        (rows, primaries): (&[u32], usize),
        counted: Option<Counted<'_>>,
        open: &[u64],
        choices: &mut Vec<u32>,
    ) -> Option<(usize, u32)> {
        let (set, counts) = (&mut self.set[..], &mut self.counts[..]);
        let passed = counted
            .as_ref()
            .map_or(&[][..], |it| &choices[it.passed.clone()]);
        for &option in passed {
            let (index, mask) = (option / 64, 1 << (option % 64));
            self.trail
                .push(rule_out(Word { index, mask }, set, counts, matrix));
        }
        let (primaries, secondaries) = rows.split_at(primaries);
        for &item in primaries {
            // Its count says when the rest of the row holds nothing, which is often at once.
            let mut words = table.0.get(item as usize).iter();
            while counts[item as usize] > 0
                && let Some(word) = words.find(|word| word.mask & set[word.index as usize] != 0)
            {
                self.trail.push(rule_out(*word, set, counts, matrix));
            }
            counts[item as usize] = COVERED;
        }
        for &row in secondaries {
            let (item, mut agreeing) = match matrix.uncolored(row) {
                Some(item) => (item, table.0.get(row as usize).iter().peekable()),
                None => (row, [].iter().peekable()),
            };
            for &(mut word) in table.0.get(item as usize) {
                let same = agreeing.next_if(|same| same.index == word.index);
                word.mask ^= same.map_or(0, |same| same.mask);
                if word.mask & set[word.index as usize] != 0 {
                    self.trail.push(rule_out(word, set, counts, matrix));
                }
            }
        }
        self.mark.trail = self.trail.len() as u32;

        while open.get(self.mark.covered_words as usize) == Some(&0) {
            self.mark.covered_words += 1;
        }
        let (item, most) = match counted {
            Some(counted) => (
                self.item_with_fewest_ways(open, counted.demands)?,
                MOST_LISTED,
            ),
            None => (self.item_to_branch_on(open)?, usize::MAX),
        };
        let end = choices.len() + most.min(self.counts[item] as usize);
        for &Word { index, mask } in table.0.get(item) {
            if choices.len() >= end {
                break;
            }
            let live = bits::members(index as usize, mask & self.set[index as usize]);
            live.for_each(|option| choices.push(option as u32));
        }
        Some((item, self.counts[item]))
    }

    /// The first open item with at most one way to branch on it, or else the first with the fewest.
    #[inline(always)]
    fn item_with_fewest_ways(&self, open: &[u64], demands: &[Demand]) -> Option<usize> {
        let (mut least, mut best) = (u32::MAX, None);
        for (index, &word) in open
            .iter()
            .enumerate()
            .skip(self.mark.covered_words as usize)
        {
            for item in bits::members(index, word) {
                let ways = demands[item].ways(self.counts[item]);
                if ways <= 1 {
                    return Some(item);
                } else if ways < least {
                    (least, best) = (ways, Some(item));
                }
            }
        }
        best
    }

    /// Goes back to `mark`, where an option with these primary items was chosen.
    #[inline(always)]
    pub(super) fn ascend(&mut self, matrix: &Matrix, primaries: &[u32], mark: Mark) {
        primaries
            .iter()
            .for_each(|&item| self.counts[item as usize] = 0);
        for &word in &self.trail[mark.trail as usize..] {
            self.set[word.index as usize] |= word.mask;
            add_to_counts(&mut self.counts, matrix, word, 1);
        }
        self.trail.truncate(mark.trail as usize);
        self.mark = mark;
    }

    /// Looks at 64 counts at a time, which the compiler does in vectors.
    #[inline(always)]
    fn item_to_branch_on(&self, open: &[u64]) -> Option<usize> {
        let stretches = self.counts.as_chunks::<64>().0;
        let (mut least, mut best) = (COVERED, None);
        for index in self.mark.covered_words as usize..open.len() {
            if open[index] != 0 {
                let count = stretches[index].iter().fold(COVERED, |a, &b| a.min(b));
                if count < least {
                    (least, best) = (count, Some(index));
                    if least <= 1 {
                        break;
                    }
                }
            }
        }
        let index = best?;
        bits::members(index, open[index]).find(|&item| self.counts[item] <= least.max(1))
    }
}

/// Removes the options of `word` that are live, and returns them.
#[inline(always)]
fn rule_out(mut word: Word, set: &mut [u64], counts: &mut [u32], matrix: &Matrix) -> Word {
    word.mask &= set[word.index as usize];
    set[word.index as usize] ^= word.mask;
    add_to_counts(counts, matrix, word, -1);
    word
}

#[inline(always)]
fn add_to_counts(counts: &mut [u32], matrix: &Matrix, options: Word, change: i32) {
    for option in bits::members(options.index as usize, options.mask) {
        for &item in matrix.primaries_of(option as u32) {
            counts[item as usize] = counts[item as usize].wrapping_add_signed(change);
        }
    }
}
