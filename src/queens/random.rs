//! One random solution of an open board, which may have a billion rows.
//!
//! Rows are filled from the top with random safe columns, and the last few queens get theirs by
//! exchanging with earlier ones. Sosič and Gu (1994) solve the board in two such phases. Here the
//! first phase tests a *strip* of 64 neighboring columns at once, because on a huge board the time
//! goes to cache misses.

use alloc::{collections::TryReserveError, vec::Vec};

use super::error::{Error, at_most};
use super::formula::is_solvable;
use super::{Solution, memory};
use crate::support::set_bits::set_bits;
use crate::{Budget, Meter, Outcome, Random, Stop};

/// The largest board for [`random_solution`].
const MAX: u32 = 1_000_000_000;

/// A random solution of the open board, for `n` up to 10⁹, in linear time and 4.75 bytes a queen.
///
/// One seed gives one solution on every platform. The draw is not uniform: on a large board, up to
/// eight rows in a row have their queens within 64 columns. For 2 and 3 the outcome is
/// [`Outcome::Exhausted`]. A step is a queen placed or an exchange tried, so it takes a little over
/// `n` of them. A call that stops keeps nothing, and the next begins afresh.
///
/// # Errors
///
/// If `n` is above 10⁹, or the board would not fit in memory.
///
/// ```
/// use backtrail::{Budget, queens};
///
/// let outcome = queens::random_solution(100_000, 7, &mut Budget::unlimited())?;
/// let solution = outcome.found().unwrap();
/// assert_eq!(solution.columns().len(), 100_000);
/// assert_eq!(queens::check(solution.columns()), Ok(()));
/// # Ok::<(), queens::Error>(())
/// ```
#[inline]
pub fn random_solution(n: u32, seed: u64, budget: &mut Budget) -> Result<Outcome<Solution>, Error> {
    at_most(n, MAX, "a random solution")?;
    let needed = u64::from(n) * 19 / 4;
    // Asking the system takes longer than solving a small board.
    if needed > 1 << 20 {
        memory::ensure(n, needed, 1, None)?;
    }
    let mut board = Board::new(n).map_err(|_| memory::refused(n, needed, 1))?;
    let solved = board.solve(&mut Random::new(seed), &mut budget.meter());
    Ok(solved
        .map(|solved| solved.then(|| Solution::trusted(board.columns)))
        .into())
}

/// Queens in the top rows, none attacking another.
struct Board {
    n: u32,
    columns: Vec<u32>,
    /// The diagonals that are taken, by row + column and by n − row + column.
    diagonals: [Vec<u64>; 2],
    /// The strips that have a free column.
    strips: Vec<Strip>,
}

/// 64 neighboring columns.
#[derive(Clone, Copy)]
struct Strip {
    first: u32,
    free: u64,
}

impl Board {
    /// How many strips ahead the diagonals are fetched.
    const LOOKAHEAD: usize = 16;
    /// With so few strips left, or after so many misses in a row, columns are tried one by one.
    const FEW_STRIPS: usize = 200;
    const MOST_MISSES: u32 = 2000;
    /// The free columns that a row tries before it takes another queen's.
    const TRIES: usize = 128;

    #[inline]
    fn new(n: u32) -> Result<Self, TryReserveError> {
        fn reserved<T>(len: u32) -> Result<Vec<T>, TryReserveError> {
            let mut items = Vec::new();
            items.try_reserve_exact(len as usize).map(|()| items)
        }
        Ok(Self {
            n,
            columns: reserved(n)?,
            diagonals: [reserved(Self::words(n))?, reserved(Self::words(n))?],
            strips: reserved(n.div_ceil(64))?,
        })
    }

    /// The words for one kind of diagonal, with room for a window at the end.
    fn words(n: u32) -> u32 {
        n / 32 + 2
    }

    /// Fills the board, starting again whenever it is stuck. Returns false if there is no solution.
    #[inline]
    fn solve(&mut self, random: &mut Random, meter: &mut Meter) -> Result<bool, Stop> {
        meter.tick()?;
        if !is_solvable(self.n) {
            return Ok(false);
        }
        loop {
            self.clear(meter)?;
            self.place_by_strips(random, meter)?;
            if self.place_the_rest(random, meter)? {
                return Ok(true);
            }
        }
    }

    #[inline]
    fn clear(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let (n, words) = (self.n, Self::words(self.n) as usize);
        self.columns.clear();
        for taken in &mut self.diagonals {
            taken.clear();
            while taken.len() < words {
                meter.tick()?;
                taken.resize(words.min(taken.len() + 512), 0);
            }
        }
        self.strips.clear();
        for first in (0..n).step_by(64) {
            meter.tick()?;
            let free = u64::MAX >> (64 - (n - first).min(64));
            self.strips.push(Strip { first, free });
        }
        Ok(())
    }

    /// Fills most of the rows. It visits the strips in a random order, again and again, and offers
    /// each one the next row.
    #[inline]
    fn place_by_strips(&mut self, random: &mut Random, meter: &mut Meter) -> Result<(), Stop> {
        let (mut misses, mut next_shuffle) = (0, 0);
        while self.strips.len() > Self::FEW_STRIPS && misses < Self::MOST_MISSES {
            // A shuffle misses the cache for each strip, so it waits until many queens share the cost.
            if self.columns.len() >= next_shuffle {
                self.shuffle_strips(random, meter)?;
                next_shuffle = self.columns.len() + 16 * self.strips.len();
            }
            for index in 0..self.strips.len() {
                meter.tick()?;
                let (row, strip) = (self.row(), self.strips[index]);
                if let Some(ahead) = self.strips.get(index + Self::LOOKAHEAD) {
                    // Some tens of rows will be filled before that strip is visited. Its sums will
                    // then be a little higher and its differences a little lower.
                    let [sum, difference] = self.bits(row, ahead.first).map(|bit| bit / 64);
                    let [sums, differences] = self.diagonals.each_ref().map(|taken| taken.as_ptr());
                    prefetch(sums.wrapping_add(sum));
                    prefetch(sums.wrapping_add(sum + 2));
                    prefetch(differences.wrapping_add(difference).wrapping_sub(1));
                    prefetch(differences.wrapping_add(difference + 1));
                }
                let safe = strip.free & !self.attacked(row, strip.first);
                if safe == 0 {
                    misses += 1;
                } else {
                    misses = 0;
                    self.strips[index].free = self.visit(strip, safe, random.bits(), meter)?;
                }
            }
            self.strips.retain(|strip| strip.free != 0);
        }
        Ok(())
    }

    #[inline]
    fn shuffle_strips(&mut self, random: &mut Random, meter: &mut Meter) -> Result<(), Stop> {
        for last in (1..self.strips.len()).rev() {
            meter.tick()?;
            self.strips
                .swap(last, random.below(last as u32 + 1) as usize);
        }
        Ok(())
    }

    /// Puts the queens of the next rows into one strip while they fit, and returns the strip's
    /// columns that stay free. `safe` holds the columns that the first of those rows may take.
    ///
    /// Reading a strip's diagonals costs two cache misses, so up to eight queens share them. Each
    /// uses one byte of `dice` to choose her column.
    #[inline]
    fn visit(
        &mut self,
        Strip { first, mut free }: Strip,
        mut safe: u64,
        dice: u64,
        meter: &mut Meter,
    ) -> Result<u64, Stop> {
        for die in dice.to_le_bytes() {
            meter.step()?;
            let (row, start) = (self.row(), u32::from(die));
            let offset = (start + safe.rotate_right(start).trailing_zeros()) % 64;
            free ^= 1 << offset;
            // The next row's diagonals are read before they are written, which is quicker. This
            // queen attacks only her two neighbors there.
            let queen = 1_u64 << offset;
            safe = free & !(self.attacked(row + 1, first) | queen << 1 | queen >> 1);
            self.toggle(row, first + offset);
            self.columns.push(first + offset);
            if safe == 0 {
                break;
            }
        }
        Ok(free)
    }

    /// Places the last queens, trying one column at a time. A row that finds no safe column takes
    /// that of an earlier queen. Returns false if too many such exchanges fail.
    #[inline]
    fn place_the_rest(&mut self, random: &mut Random, meter: &mut Meter) -> Result<bool, Stop> {
        let columns_of = |&Strip { first, free }| set_bits(free).map(move |bit| first + bit);
        let mut free: Vec<u32> = self.strips.iter().flat_map(columns_of).collect();
        let mut patience = 20 * self.n.min(1000);
        while !free.is_empty() {
            meter.step()?;
            let (row, choices) = (self.row(), free.len() as u32);
            let mut tries =
                (0..Self::TRIES.min(4 * free.len())).map(|_| random.below(choices) as usize);
            if let Some(index) = tries.find(|&index| self.is_safe(row, free[index])) {
                self.toggle(row, free[index]);
                self.columns.push(free.swap_remove(index));
                continue;
            }
            loop {
                let index = random.below(choices) as usize;
                if self.exchange(random.below(row), free[index]) {
                    free.swap_remove(index);
                    break;
                }
                if patience == 0 {
                    return Ok(false);
                }
                patience -= 1;
                meter.step()?;
            }
        }
        Ok(true)
    }

    /// Moves the queen of `other` to `column` and gives hers to the next row, if both are then safe.
    #[inline]
    fn exchange(&mut self, other: u32, column: u32) -> bool {
        let (row, hers) = (self.row(), self.columns[other as usize]);
        // Neither new square shares a diagonal with the old one, so she can stay for the test.
        let apart = row - other != column.abs_diff(hers);
        if !(apart && self.is_safe(other, column) && self.is_safe(row, hers)) {
            return false;
        }
        self.toggle(other, hers);
        self.toggle(other, column);
        self.toggle(row, hers);
        self.columns[other as usize] = column;
        self.columns.push(hers);
        true
    }

    /// The first row with no queen.
    #[inline]
    fn row(&self) -> u32 {
        self.columns.len() as u32
    }

    /// Where a square's two diagonals are. Both rise with the column.
    #[inline]
    fn bits(&self, row: u32, column: u32) -> [usize; 2] {
        [row + column, self.n - row + column].map(|bit| bit as usize)
    }

    /// Which of the 64 squares from this one rightward lie on a taken diagonal.
    #[inline(always)]
    fn attacked(&self, row: u32, column: u32) -> u64 {
        let windows = self.diagonals.iter().zip(self.bits(row, column));
        windows.fold(0, |attacked, (taken, bit)| {
            let words = u128::from(taken[bit / 64]) | u128::from(taken[bit / 64 + 1]) << 64;
            attacked | (words >> (bit % 64)) as u64
        })
    }

    #[inline]
    fn is_safe(&self, row: u32, column: u32) -> bool {
        self.attacked(row, column) & 1 == 0
    }

    #[inline]
    fn toggle(&mut self, row: u32, column: u32) {
        let bits = self.bits(row, column);
        for (taken, bit) in self.diagonals.iter_mut().zip(bits) {
            taken[bit / 64] ^= 1 << (bit % 64);
        }
    }
}

/// Starts to bring a word into the cache, where stable Rust has a way to.
#[inline]
#[allow(unsafe_code)]
fn prefetch(word: *const u64) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    // SAFETY: the target has SSE, and a prefetch of any address has no effect that a program can see.
    unsafe {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(word.cast());
    }
    let _ = word;
}
