//! The values that are missing between the bounds of a domain too wide for one word.

use alloc::{collections::BTreeMap, vec::Vec};

/// A domain that spans at most this many values gets a bitmap at its first hole.
pub(super) const WIDEST_BITMAP: i64 = 4096;
/// One that spans at most this many gets a bitmap when it loses many values at once.
pub(super) const WIDEST_SIEVE: i64 = 1 << 18;

/// Where one domain's holes are.
#[derive(Clone, Copy, Debug)]
pub(super) enum Place {
    /// In the bitmap that starts at this word of the pool.
    Bitmap(usize),
    /// In the map of gaps, under this variable.
    Gaps(u32),
}

/// Words that are restored on backtracking.
#[derive(Clone, Debug, Default)]
pub(super) struct Pool {
    pub(super) words: Vec<u64>,
    trail: Vec<(usize, u64)>,
}

impl Pool {
    #[inline]
    pub(super) fn add(&mut self, at: usize, amount: u64) {
        let old = self.words[at];
        self.words[at] = old + amount;
        self.trail.push((at, old));
    }

    #[inline]
    pub(super) fn set(&mut self, at: usize, word: u64) {
        let old = core::mem::replace(&mut self.words[at], word);
        if old != word {
            self.trail.push((at, old));
        }
    }
}

/// The holes of all wide domains. Every value given to a method lies within its domain's bounds.
#[derive(Clone, Debug, Default)]
pub(super) struct Holes {
    /// The propagators' cells, and then the bitmaps: each its first value, and a set bit a hole.
    pub(super) pool: Pool,
    /// The last value of each gap, by its variable and first value. Gaps may touch.
    gaps: BTreeMap<(u32, i64), i64>,
    gap_trail: Vec<(u32, i64)>,
}

/// The lengths to go back to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    words: usize,
    word_trail: usize,
    gap_trail: usize,
}

impl Holes {
    #[inline]
    pub(super) fn mark(&self) -> Mark {
        Mark {
            words: self.pool.words.len(),
            word_trail: self.pool.trail.len(),
            gap_trail: self.gap_trail.len(),
        }
    }

    #[inline]
    pub(super) fn restore(&mut self, mark: Mark) {
        for (at, word) in self.pool.trail.drain(mark.word_trail..).rev() {
            self.pool.words[at] = word;
        }
        self.pool.words.truncate(mark.words);
        for gap in self.gap_trail.drain(mark.gap_trail..) {
            self.gaps.remove(&gap);
        }
    }

    pub(super) fn forget_trail(&mut self) {
        self.pool.trail.clear();
        self.gap_trail.clear();
    }

    /// Makes a bitmap with no holes, and returns where it starts. It has a spare word at its end.
    pub(super) fn new_bitmap(&mut self, min: i64, max: i64) -> usize {
        let (words, length) = (&mut self.pool.words, (max - min) as usize / 64 + 2);
        let start = words.len();
        words.push(min as u64);
        words.resize(start + 1 + length, 0);
        start
    }

    /// The word and the bit of `value` in a bitmap.
    #[inline]
    fn locate(&self, start: usize, value: i64) -> (usize, u32) {
        let offset = (value - self.pool.words[start] as i64) as usize;
        (start + 1 + offset / 64, offset as u32 % 64)
    }

    /// The gap that holds `value`, if one does.
    fn gap_at(&self, var: u32, value: i64) -> Option<(i64, i64)> {
        let (&(owner, first), &last) = self.gaps.range(..=(var, value)).next_back()?;
        (owner == var && value <= last).then_some((first, last))
    }

    pub(super) fn gaps_within(
        &self,
        var: u32,
        low: i64,
        high: i64,
    ) -> impl Iterator<Item = (i64, i64)> {
        let gaps = self.gaps.range((var, low)..=(var, high));
        gaps.map(|(&(_, first), &last)| (first, last))
    }

    pub(super) fn has(&self, place: Place, value: i64) -> bool {
        match place {
            Place::Bitmap(start) => {
                let (at, bit) = self.locate(start, value);
                self.pool.words[at] >> bit & 1 == 1
            }
            Place::Gaps(var) => self.gap_at(var, value).is_some(),
        }
    }

    /// The holes among the 64 values from `base` on, as bits.
    #[inline]
    pub(super) fn word(&self, place: Place, base: i64) -> u64 {
        match place {
            Place::Bitmap(start) => {
                let ((at, bit), words) = (self.locate(start, base), &self.pool.words);
                ((u128::from(words[at + 1]) << 64 | u128::from(words[at])) >> bit) as u64
            }
            Place::Gaps(var) => {
                let gaps = self.gaps_within(var, base, base + 63);
                let bits = |(first, last): (i64, i64)| run_of_bits(first - base, last - base);
                (gaps.chain(self.gap_at(var, base))).fold(0, |word, gap| word | bits(gap))
            }
        }
    }

    /// The first value from `value` up that is not a hole.
    pub(super) fn skip_up(&self, place: Place, mut value: i64) -> i64 {
        loop {
            let skipped = match place {
                Place::Bitmap(_) => self.word(place, value).trailing_ones().into(),
                Place::Gaps(var) => self.gap_at(var, value).map_or(0, |gap| gap.1 + 1 - value),
            };
            if skipped == 0 {
                return value;
            }
            value += skipped;
        }
    }

    /// The first value from `value` down that is not a hole.
    pub(super) fn skip_down(&self, place: Place, mut value: i64) -> i64 {
        loop {
            let skipped = match place {
                Place::Bitmap(start) => {
                    let (at, bit) = self.locate(start, value);
                    (self.pool.words[at] << (63 - bit)).leading_ones().into()
                }
                Place::Gaps(var) => self.gap_at(var, value).map_or(0, |gap| value + 1 - gap.0),
            };
            if skipped == 0 {
                return value;
            }
            value -= skipped;
        }
    }

    /// How many holes lie between `low` and `high`, which are not holes.
    pub(super) fn count(&self, place: Place, low: i64, high: i64) -> u64 {
        match place {
            Place::Bitmap(start) => {
                let ((first, from), (last, to)) =
                    (self.locate(start, low), self.locate(start, high));
                let (mut mask, mut count) = (u64::MAX << from, 0);
                for word in &self.pool.words[first..last] {
                    (mask, count) = (u64::MAX, count + (word & mask).count_ones());
                }
                (count + (self.pool.words[last] & mask & !(u64::MAX << to)).count_ones()).into()
            }
            Place::Gaps(var) => (self.gaps_within(var, low, high))
                .map(|(first, last)| (last - first + 1) as u64)
                .sum(),
        }
    }

    /// Makes holes of `low..=high`, and returns how many of them are new.
    pub(super) fn add(&mut self, place: Place, mut low: i64, high: i64) -> u64 {
        let mut added = 0;
        while low <= high {
            match place {
                Place::Bitmap(start) => {
                    let (at, bit) = self.locate(start, low);
                    let (old, bit) = (self.pool.words[at], i64::from(bit));
                    let new = run_of_bits(bit, bit + high - low) & !old;
                    self.pool.set(at, old | new);
                    added += u64::from(new.count_ones());
                    low += 64 - bit;
                }
                Place::Gaps(var) => {
                    low = self.skip_up(place, low);
                    if low <= high {
                        let next = self.gaps_within(var, low, high).next();
                        let last = next.map_or(high, |gap| gap.0 - 1);
                        self.gaps.insert((var, low), last);
                        self.gap_trail.push((var, low));
                        added += (last - low + 1) as u64;
                        low = last + 1;
                    }
                }
            }
        }
        added
    }
}

/// The bits from `first` to `last` that a word has. `first` is below 64, and `last` not negative.
#[inline(always)]
pub(super) fn run_of_bits(first: i64, last: i64) -> u64 {
    u64::MAX << first.max(0) & u64::MAX >> (63 - last.min(63))
}
