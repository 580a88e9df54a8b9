//! What each global rule means, given the values of its arguments.

use alloc::{boxed::Box, vec::Vec};
use core::{fmt, iter};

use crate::constraints::{Flaw, Set};

/// A rule over a list of arguments. Where it has several arrays, they lie end to end.
#[derive(Debug)]
pub(crate) enum Global {
    AllDifferent,
    /// The rows, end to end. There is at least one column.
    Table(Vec<i64>),
    Regular(Automaton),
    /// The values to count. Their counts are the last arguments.
    Cardinality(Vec<i64>),
    Lex {
        or_equal: bool,
    },
    Inverse,
    Circuit,
    /// Starts and lengths.
    NoOverlap,
    /// Starts, lengths, demands and the capacity.
    Cumulative,
    /// The xs, ys, widths and heights.
    NoOverlap2d,
    /// The bin of each item, the size of each, and the capacity of each bin.
    BinPacking {
        items: usize,
    },
    Test(Test),
    Malformed(Flaw),
}

type Closure = dyn Fn(&[i64]) -> bool + Send + Sync;

pub(crate) struct Test(pub(crate) Box<Closure>);

impl fmt::Debug for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("closure")
    }
}

#[derive(Debug)]
pub(crate) struct Automaton {
    pub(crate) start: i64,
    /// A state, a symbol and the next state, sorted.
    pub(crate) transitions: Vec<[i64; 3]>,
    pub(crate) accepting: Set,
}

impl Automaton {
    fn violations(&self, word: &[i64]) -> usize {
        let mut state = self.start;
        for (read, &symbol) in word.iter().enumerate() {
            match (self.transitions).binary_search_by_key(&(state, symbol), |way| (way[0], way[1]))
            {
                Ok(found) => state = self.transitions[found][2],
                Err(_) => return 1 + word.len() - read,
            }
        }
        (!self.accepting.contains(state)).into()
    }
}

impl Global {
    /// About how many operations it takes to judge the rule over `count` arguments.
    pub(crate) fn work(&self, count: usize) -> u64 {
        let log = |count: usize| count.max(1).ilog2() as usize;
        (match self {
            Self::Test(_) | Self::Lex { .. } | Self::Inverse => 2 + count,
            Self::Table(cells) => 2 + cells.len(),
            Self::Regular(automaton) => 2 + count * (2 + log(automaton.transitions.len())),
            Self::NoOverlap2d => 8 + count + (count / 4).pow(2),
            _ => 12 + count * (2 + log(count)),
        }) as u64
    }

    /// 0 if the rule holds, and else a measure of how far it is from holding.
    pub(crate) fn violations(&self, values: &[i64]) -> u64 {
        let (left, right) = values.split_at(values.len() / 2);
        let at = |array: &[i64], place: i64| array.get(usize::try_from(place).ok()?).copied();
        (match self {
            Self::AllDifferent => {
                let mut sorted = values.to_vec();
                sorted.sort_unstable();
                sorted.windows(2).filter(|pair| pair[0] == pair[1]).count()
            }
            Self::Table(cells) => {
                let distance = |row| iter::zip(row, values).filter(|(a, b)| a != b).count();
                cells.chunks(values.len()).map(distance).min().unwrap_or(1)
            }
            Self::Regular(automaton) => automaton.violations(values),
            Self::Cardinality(counted) => {
                let (values, counts) = values.split_at(values.len() - counted.len());
                // Sorting pays only if there are many values to count.
                let mut sorted = if counted.len() > 16 {
                    values.to_vec()
                } else {
                    Vec::new()
                };
                sorted.sort_unstable();
                let count = |wanted| match sorted.is_empty() {
                    true => values.iter().filter(|&value| value == wanted).count() as i64,
                    false => sorted[sorted.partition_point(|value| value < wanted)..]
                        .partition_point(|value| value == wanted)
                        as i64,
                };
                let errors =
                    iter::zip(counted, counts).map(|(value, &due)| count(value).abs_diff(due));
                return errors.fold(0, u64::saturating_add);
            }
            Self::Lex { or_equal } => (left > right || left == right && !or_equal).into(),
            Self::Inverse => (0..)
                .zip(left)
                .filter(|&(i, &j)| at(right, j) != Some(i))
                .count(),
            Self::Circuit => {
                // The nodes that the walk from node 0 does not reach before it is back or lost.
                let (mut seen, mut node) = (alloc::vec![false; values.len()], 0);
                while let Some(next) = at(values, node).filter(|_| !seen[node as usize]) {
                    (seen[node as usize], node) = (true, next);
                }
                seen.iter().filter(|seen| !**seen).count() + usize::from(node != 0)
            }
            Self::NoOverlap => return overload(left, right, iter::repeat(1), 1),
            Self::Cumulative => {
                let (starts, rest) = values.split_at(values.len() / 3);
                let (lengths, rest) = rest.split_at(starts.len());
                return overload(starts, lengths, rest.iter().copied(), rest[starts.len()]);
            }
            Self::NoOverlap2d => overlaps(left, right),
            &Self::BinPacking { items } => {
                let (sizes, capacities) = values[items..].split_at(items);
                return overflow(&values[..items], sizes, capacities);
            }
            Self::Test(test) => (!test.0(values)).into(),
            Self::Malformed(_) => 1,
        }) as u64
    }
}

/// The demand above the capacity, summed over time, plus one for each number that is negative.
fn overload(
    starts: &[i64],
    lengths: &[i64],
    demands: impl Iterator<Item = i64>,
    capacity: i64,
) -> u64 {
    let (mut events, mut total) = (Vec::new(), u64::from(capacity < 0));
    for ((&start, &length), demand) in iter::zip(starts, lengths).zip(demands) {
        if length < 0 || demand < 0 {
            total += 1;
        } else {
            events.extend([(start, demand), (start.saturating_add(length), -demand)]);
        }
    }
    events.sort_unstable();
    let mut height = 0i64;
    for pair in events.windows(2) {
        height = height.saturating_add(pair[0].1);
        let excess = height.saturating_sub(capacity).max(0) as u64;
        total = total.saturating_add(excess.saturating_mul(pair[1].0.abs_diff(pair[0].0)));
    }
    total
}

/// How many pairs of rectangles overlap, plus one for each size that is negative. Each slice holds
/// the numbers along x, and then those along y.
fn overlaps(corners: &[i64], sizes: &[i64]) -> usize {
    let count = corners.len() / 2;
    let end = |at: usize| corners[at].saturating_add(sizes[at]);
    let meet = |a: usize, b: usize| corners[a].max(corners[b]) < end(a).min(end(b));
    let pairs = (0..count).flat_map(|b| (0..b).map(move |a| (a, b)));
    let overlapping = pairs.filter(|&(a, b)| meet(a, b) && meet(count + a, count + b));
    overlapping.count() + sizes.iter().filter(|&&size| size < 0).count()
}

/// The load above the capacity, summed over the bins, plus one for each item that is in no bin or
/// has a negative size.
fn overflow(bins: &[i64], sizes: &[i64], capacities: &[i64]) -> u64 {
    let (mut room, mut total) = (capacities.to_vec(), 0);
    for (&bin, &size) in iter::zip(bins, sizes) {
        match usize::try_from(bin).ok().and_then(|bin| room.get_mut(bin)) {
            Some(room) if size >= 0 => *room = room.saturating_sub(size),
            _ => total += 1,
        }
    }
    let excesses = room.iter().map(|&room| room.min(0).unsigned_abs());
    excesses.fold(total, u64::saturating_add)
}
