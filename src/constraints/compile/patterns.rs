//! How few bins of one capacity can hold some items, and a packing that comes close to that.
//!
//! A *pattern* is a way to fill one bin. If patterns may be used fractionally, the fewest bins are a
//! linear program, whose columns a knapsack finds as they are needed (Gilmore and Gomory 1961). Its
//! optimum, rounded up, is nearly always the true one, and rounding its patterns nearly always meets it.
//!
//! The simplex method here uses floats, but only to suggest a worth for each size. The bound is the
//! worth of all items divided by the most that one bin can hold, which is exact in integers.

use alloc::{vec, vec::Vec};
use core::iter::zip;

/// The operations that one packing may take, which is some 50 ms.
const MOST_WORK: usize = 1 << 26;
/// The worth of a full bin, once the linear program is solved.
const UNIT: f64 = (1u64 << 30) as f64;
/// Fractions below this are errors of rounding.
const TINY: f64 = 1e-6;
/// So many patterns are tried in search of one that does not raise the bound.
const MOST_TRIES: usize = 4;

/// How many items of each size.
type Pattern = Vec<usize>;

#[derive(Default)]
pub(super) struct Packing {
    /// No packing has fewer bins.
    pub(super) least: usize,
    /// The bin of each item, or nothing if that took too long.
    pub(super) bins: Vec<i64>,
}

/// Each size is from 0 to `capacity`.
pub(super) fn pack(items: &[usize], capacity: usize) -> Packing {
    let mut sizes = Vec::from_iter(items.iter().copied().filter(|&size| size > 0));
    sizes.sort_unstable();
    let demand = Vec::from_iter(sizes.chunk_by(|a, b| a == b).map(<[_]>::len));
    sizes.dedup();
    let work = MOST_WORK;
    let mut packer = Packer {
        sizes,
        capacity,
        work,
    };
    let relaxed = packer.relax(&demand);
    let (least, mut bins) = (relaxed.least, Vec::new());
    if let Some(patterns) = packer.round(demand, relaxed) {
        let mut places = vec![Vec::new(); packer.sizes.len()];
        for (bin, pattern) in (0..).zip(&patterns) {
            zip(&mut places, pattern).for_each(|(places, &count)| places.extend(vec![bin; count]));
        }
        let place = |size| places[packer.sizes.binary_search(size).ok()?].pop();
        bins.extend(items.iter().map(place).map(|bin| bin.unwrap_or(0)));
    }
    Packing { least, bins }
}

struct Packer {
    /// The distinct sizes.
    sizes: Vec<usize>,
    capacity: usize,
    /// The operations that it has left.
    work: usize,
}

/// Patterns that hold just the items, each with how often it is used, and a bound on the bins.
#[derive(Default)]
struct Relaxed {
    uses: Vec<(f64, Pattern)>,
    least: usize,
}

impl Packer {
    fn spend(&mut self, work: usize) -> bool {
        self.work = self.work.saturating_sub(work);
        self.work > 0
    }

    /// The revised simplex method, with a dense inverse. It begins with one size to a bin.
    fn relax(&mut self, demand: &[usize]) -> Relaxed {
        let rows = Vec::from_iter((0..demand.len()).filter(|&size| demand[size] > 0));
        let most = Vec::from_iter(
            zip(&self.sizes, demand).map(|(size, &count)| count.min(self.capacity / size)),
        );
        let knapsack = (1 + most.iter().sum::<usize>()).saturating_mul(self.capacity + 1);
        let work = knapsack.saturating_add(demand.len().saturating_mul(3 * rows.len()));
        let (mut relaxed, mut inverse) = (Relaxed::default(), Vec::new());
        // A table this large would be too slow to fill often enough, and take much memory.
        if work > MOST_WORK >> 6 {
            self.work = 0;
            return relaxed;
        }
        for &size in &rows {
            let (mut pattern, mut line) = (vec![0; demand.len()], vec![0.0; demand.len()]);
            (pattern[size], line[size]) = (most[size], 1.0 / most[size] as f64);
            relaxed
                .uses
                .push((demand[size] as f64 * line[size], pattern));
            inverse.push(line);
        }
        while self.spend(work) {
            let dual = |size: usize| inverse.iter().map(|line| line[size]).sum::<f64>().min(2.0);
            let worths = Vec::from_iter((0..demand.len()).map(|size| (dual(size) * UNIT) as u64));
            let (best, pattern) = self.best_pattern(&worths, &most);
            let total: u64 = zip(&worths, demand)
                .map(|(worth, &count)| worth * count as u64)
                .sum();
            relaxed.least = relaxed.least.max(total.div_ceil(best.max(1)) as usize);

            let along = |line: &Vec<f64>| zip(line, &pattern).map(|(a, &b)| a * b as f64).sum();
            let column: Vec<f64> = inverse.iter().map(along).collect();
            let ratios = (0..rows.len()).filter(|&row| column[row] > TINY);
            let ratios = ratios.map(|row| (relaxed.uses[row].0 / column[row], row));
            let leaving = ratios.min_by(|a, b| a.0.total_cmp(&b.0));
            let Some((step, pivot)) = leaving.filter(|_| best as f64 > UNIT * (1.0 + TINY)) else {
                break;
            };
            let entering = Vec::from_iter(inverse[pivot].iter().map(|entry| entry / column[pivot]));
            for ((line, used), factor) in zip(&mut inverse, &mut relaxed.uses).zip(column) {
                zip(line, &entering).for_each(|(entry, new)| *entry -= factor * new);
                used.0 = (used.0 - factor * step).max(0.0);
            }
            (inverse[pivot], relaxed.uses[pivot]) = (entering, (step, pattern));
        }
        relaxed
    }

    /// The greatest worth that fits into a bin, with up to `most` of each size, and its pattern.
    fn best_pattern(&self, worths: &[u64], most: &[usize]) -> (u64, Pattern) {
        let useful = (0..most.len()).filter(|&size| worths[size] > 0);
        let items = Vec::from_iter(useful.flat_map(|size| core::iter::repeat_n(size, most[size])));
        // For the first so many items, the best worth within each room.
        let width = self.capacity + 1;
        let mut table = vec![0; (items.len() + 1) * width];
        for (done, &size) in items.iter().enumerate() {
            let (old, new) = table[done * width..][..2 * width].split_at_mut(width);
            new.copy_from_slice(old);
            for (with, without) in zip(&mut new[self.sizes[size]..], old) {
                *with = u64::max(*with, *without + worths[size]);
            }
        }
        let (mut pattern, mut room) = (vec![0; most.len()], self.capacity);
        for (done, &size) in items.iter().enumerate().rev() {
            if table[(done + 1) * width + room] > table[done * width + room] {
                (pattern[size], room) = (pattern[size] + 1, room - self.sizes[size]);
            }
        }
        (table[table.len() - 1], pattern)
    }

    /// Fills whole bins with the patterns that are used the most, and solves for the rest again.
    fn round(&mut self, mut demand: Pattern, mut relaxed: Relaxed) -> Option<Vec<Pattern>> {
        let mut bins = Vec::new();
        while demand.iter().any(|&count| count > 0) && self.work > 0 {
            relaxed.uses.sort_by(|a, b| b.0.total_cmp(&a.0));
            let copies =
                |(uses, pattern): &(f64, Pattern)| vec![pattern.clone(); (uses + TINY) as usize];
            let whole = Vec::from_iter(relaxed.uses.iter().flat_map(copies));
            let singles = relaxed.uses.iter().map(|used| vec![used.1.clone()]);
            let tries = [whole]
                .into_iter()
                .chain(singles)
                .filter(|filled| !filled.is_empty());
            let mut best = None::<(usize, _, _, _)>;
            for filled in tries.take(MOST_TRIES) {
                let taken = |size: usize| filled.iter().map(|pattern| pattern[size]).sum();
                let rest = Vec::from_iter(
                    (0..demand.len()).map(|size| demand[size].saturating_sub(taken(size))),
                );
                let after = self.relax(&rest);
                let least = filled.len() + after.least;
                if best.as_ref().is_none_or(|best| least < best.0) {
                    best = Some((least, filled, rest, after));
                }
                if least <= relaxed.least {
                    break;
                }
            }
            let filled;
            (_, filled, demand, relaxed) = best?;
            bins.extend(filled);
        }
        demand.iter().all(|&count| count == 0).then_some(bins)
    }
}
