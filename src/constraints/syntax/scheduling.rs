//! Writing the rules that place tasks in time, and items in space.

use alloc::{vec, vec::Vec};
use core::iter;

use super::arithmetic::exprs;
use super::global::Global;
use super::globals::{global, malformed, side_by_side};
use super::logic::{all, any};
use super::tree::{Expr, Rule};
use crate::constraints::Flaw;

/// A rule that has a part for each pair of its tasks or rectangles may have this many of those.
const MOST_PAIRED: usize = 1024;
/// Up to this many optional tasks get an order for each pair, as those that are always there do.
const MOST_ORDERED: usize = 128;

/// No two tasks run at once. A task runs from its start up to but not including its start plus its
/// length, so one of length 0 may be anywhere. No length is negative.
///
/// With up to 1,024 tasks it prunes by edge finding. With up to 128 it also keeps the order of each
/// pair, on which a search branches by default. With more, it prunes as [`cumulative`] does.
///
/// ```
/// use backtrail::constraints::*;
/// use backtrail::prelude::*;
///
/// let mut model = Model::new();
/// let [wash, dry] = model.vars(0..=2);
/// model.require(no_overlap([wash, dry], [2, 3]));
/// let solution = Solver::new().solve(&model.build()?).found().unwrap();
/// assert_eq!(solution.values([wash, dry]), [0, 2]);
/// # Ok::<(), ModelError>(())
/// ```
pub fn no_overlap(
    starts: impl IntoIterator<Item: Into<Expr>>,
    lengths: impl IntoIterator<Item: Into<Expr>>,
) -> Rule {
    side_by_side(
        Global::NoOverlap,
        [exprs(starts), exprs(lengths)].into(),
        None,
    )
}

/// The tasks that run at any one time demand no more than `capacity` in all. A task runs as in
/// [`no_overlap`]. No length, demand or capacity is negative.
///
/// ```
/// use backtrail::constraints::*;
/// use backtrail::prelude::*;
///
/// let (lengths, workers) = ([3, 2, 2, 1], [2, 2, 1, 3]);
/// let mut model = Model::new();
/// let starts = model.var_vec(4, 0..=8);
/// model.require(cumulative(&starts, lengths, workers, 3));
/// model.minimize(max(starts.iter().zip(lengths).map(|(start, length)| start + length)));
/// assert_eq!(Solver::new().optimize(&model.build()?).found().unwrap().1, 6);
/// # Ok::<(), ModelError>(())
/// ```
pub fn cumulative(
    starts: impl IntoIterator<Item: Into<Expr>>,
    lengths: impl IntoIterator<Item: Into<Expr>>,
    demands: impl IntoIterator<Item: Into<Expr>>,
    capacity: impl Into<Expr>,
) -> Rule {
    let arrays = [exprs(starts), exprs(lengths), exprs(demands)];
    side_by_side(Global::Cumulative, arrays.into(), Some(capacity.into()))
}

/// As [`no_overlap`], but a task counts only if its rule in `present` holds. The start and the
/// length of an absent one are free.
///
/// ```
/// use backtrail::constraints::*;
/// use backtrail::prelude::*;
///
/// // How many of three talks fit into one room by time 5?
/// let lengths = [4, 3, 2];
/// let mut model = Model::new();
/// let (starts, held) = (lengths.map(|length| model.var(0..=5 - length)), model.bool_vec(3));
/// model.require(optional_no_overlap(starts, lengths, &held));
/// model.maximize(sum(&held));
/// assert_eq!(Solver::new().optimize(&model.build()?).found().unwrap().1, 2);
/// # Ok::<(), ModelError>(())
/// ```
pub fn optional_no_overlap(
    starts: impl IntoIterator<Item: Into<Expr>>,
    lengths: impl IntoIterator<Item: Into<Expr>>,
    present: impl IntoIterator<Item: Into<Rule>>,
) -> Rule {
    machine(exprs(starts), exprs(lengths), rules(present), None)
}

/// As [`optional_no_overlap`], and if task `a` comes before task `b`, then `b` starts at least
/// `setups[a][b]` after `a` ends. For tasks that are always there, give `true` in `present`.
///
/// That holds for every two tasks, and not only for neighbors. The two meanings agree unless a
/// detour through a third task is quicker than a setup. It takes up to 1,024 tasks.
///
/// ```
/// use backtrail::constraints::*;
/// use backtrail::prelude::*;
///
/// // A flexible job shop: each of two jobs has two operations, and either machine can do any.
/// let times: [[i64; 2]; 4] = [[2, 4], [3, 2], [4, 3], [2, 2]];
/// let setups = [[0, 0, 2, 2], [0, 0, 2, 2], [1, 1, 0, 0], [1, 1, 0, 0]];
/// let mut model = Model::new();
/// let (starts, machines) = (model.var_vec(4, 0..=20), model.var_vec(4, 0..2));
/// let ends = [0, 1, 2, 3].map(|at| starts[at] + element(times[at], machines[at]));
/// model.require(ends[0].at_most(starts[1]) & ends[2].at_most(starts[3]));
/// for machine in 0..2 {
///     let here = machines.iter().map(|chosen| chosen.equals(machine as i64));
///     model.require(no_overlap_with_setups(&starts, times.map(|row| row[machine]), here, setups));
/// }
/// model.minimize(max(&ends));
/// assert_eq!(Solver::new().optimize(&model.build()?).found().unwrap().1, 5);
/// # Ok::<(), ModelError>(())
/// ```
pub fn no_overlap_with_setups(
    starts: impl IntoIterator<Item: Into<Expr>>,
    lengths: impl IntoIterator<Item: Into<Expr>>,
    present: impl IntoIterator<Item: Into<Rule>>,
    setups: impl IntoIterator<Item: AsRef<[i64]>>,
) -> Rule {
    let starts = exprs(starts);
    if starts.len() > MOST_PAIRED {
        return malformed(Flaw::TooManyPairs);
    }
    let setups = Vec::from_iter(setups.into_iter().map(|row| row.as_ref().to_vec()));
    machine(starts, exprs(lengths), rules(present), Some(&setups))
}

/// As [`cumulative`], but a task counts only if its rule in `present` holds.
pub fn optional_cumulative(
    starts: impl IntoIterator<Item: Into<Expr>>,
    lengths: impl IntoIterator<Item: Into<Expr>>,
    demands: impl IntoIterator<Item: Into<Expr>>,
    present: impl IntoIterator<Item: Into<Rule>>,
    capacity: impl Into<Expr>,
) -> Rule {
    let (starts, lengths, demands) = (exprs(starts), exprs(lengths), exprs(demands));
    let present = rules(present);
    unequal(starts.len(), [lengths.len(), demands.len(), present.len()]).unwrap_or_else(|| {
        let (lengths, demands) = (
            if_present(&lengths, &present),
            if_present(&demands, &present),
        );
        cumulative(starts, lengths, demands, capacity)
    })
}

fn rules(items: impl IntoIterator<Item: Into<Rule>>) -> Vec<Rule> {
    items.into_iter().map(Into::into).collect()
}

/// The rule to refuse, if some of `lengths` is not `length`.
fn unequal(length: usize, lengths: impl IntoIterator<Item = usize>) -> Option<Rule> {
    let odd = lengths.into_iter().find(|&other| other != length)?;
    Some(malformed(Flaw::UnequalLengths(length, odd)))
}

/// Each amount, or 0 for a task that is absent.
fn if_present(amounts: &[Expr], present: &[Rule]) -> Vec<Expr> {
    let amount = |(amount, present): (&Expr, &Rule)| match present.as_constant() {
        Some(true) => amount.clone(),
        _ => amount * present,
    };
    iter::zip(amounts, present).map(amount).collect()
}

fn machine(
    starts: Vec<Expr>,
    lengths: Vec<Expr>,
    present: Vec<Rule>,
    setups: Option<&[Vec<i64>]>,
) -> Rule {
    let rows = setups
        .iter()
        .flat_map(|rows| rows.iter().map(Vec::len).chain([rows.len()]));
    if let Some(refused) = unequal(starts.len(), rows.chain([lengths.len(), present.len()])) {
        return refused;
    }
    if let Some(&setup) = setups
        .into_iter()
        .flatten()
        .flatten()
        .find(|&&setup| setup < 0)
    {
        return malformed(Flaw::Negative(setup));
    }
    let mut parts = vec![no_overlap(&starts, if_present(&lengths, &present))];
    // What frees a task from being in order with the others. Setups bind one of no length too.
    let excuses = iter::zip(&present, &lengths).map(|(present, length)| {
        let is_long = setups.is_some() || length.terms.is_empty() && length.constant > 0;
        let absent = (present.as_constant() != Some(true)).then(|| !present);
        Vec::from_iter(
            absent
                .into_iter()
                .chain((!is_long).then(|| length.at_most(0))),
        )
    });
    let excuses = Vec::from_iter(excuses);
    let is_paired = setups.is_some() || starts.len() <= MOST_ORDERED;
    for (a, b) in
        (0..starts.len() * usize::from(is_paired)).flat_map(|b| (0..b).map(move |a| (a, b)))
    {
        let before = |a: usize, b: usize| {
            (&starts[a] + &lengths[a] + setups.map_or(0, |rows| rows[a][b])).at_most(&starts[b])
        };
        let excuses = excuses[a].iter().chain(&excuses[b]).cloned();
        if setups.is_some() || excuses.clone().next().is_some() {
            parts.push(any(excuses.chain([before(a, b), before(b, a)])));
        }
    }
    all(parts)
}

/// No two rectangles overlap. Each has its least corner at `(x, y)`, and they may touch. One
/// without area may be anywhere, and no size is negative. It takes up to 1,024 rectangles.
///
/// ```
/// use backtrail::constraints::*;
/// use backtrail::prelude::*;
///
/// // Two dominoes lie in a square of 2 by 2 in two ways.
/// let mut model = Model::new();
/// let ys = model.var_vec(2, 0..=1);
/// model.require(no_overlap_2d([0, 0], &ys, [2, 2], [1, 1]));
/// assert_eq!(DepthFirst::new().count(&model.build()?), Count::Exact(2));
/// # Ok::<(), ModelError>(())
/// ```
pub fn no_overlap_2d(
    xs: impl IntoIterator<Item: Into<Expr>>,
    ys: impl IntoIterator<Item: Into<Expr>>,
    widths: impl IntoIterator<Item: Into<Expr>>,
    heights: impl IntoIterator<Item: Into<Expr>>,
) -> Rule {
    let arrays = [exprs(xs), exprs(ys), exprs(widths), exprs(heights)];
    match arrays[0].len() > MOST_PAIRED {
        true => malformed(Flaw::TooManyPairs),
        false => side_by_side(Global::NoOverlap2d, arrays.into(), None),
    }
}

/// Item `i` goes into the bin `bins[i]`, which is an index of `capacities`, and the sizes in each
/// bin add up to no more than its capacity. No size is negative.
///
/// ```
/// use backtrail::constraints::*;
/// use backtrail::prelude::*;
///
/// let sizes = [7, 6, 4, 4, 3, 3, 3];
/// let mut model = Model::new();
/// let bins = model.var_vec(sizes.len(), 0..7);
/// model.require(bin_packing(&bins, sizes, [10; 7]));
/// model.minimize(max(&bins) + 1);
/// assert_eq!(Solver::new().optimize(&model.build()?).found().unwrap().1, 3);
/// # Ok::<(), ModelError>(())
/// ```
pub fn bin_packing(
    bins: impl IntoIterator<Item: Into<Expr>>,
    sizes: impl IntoIterator<Item: Into<Expr>>,
    capacities: impl IntoIterator<Item: Into<Expr>>,
) -> Rule {
    let arrays = [exprs(bins), exprs(sizes), exprs(capacities)];
    let items = arrays[0].len();
    if items.saturating_mul(arrays[2].len()) > 1 << 26 {
        return malformed(Flaw::TooManyCounts);
    }
    unequal(items, [arrays[1].len()]).unwrap_or_else(|| {
        global(
            Global::BinPacking { items },
            arrays.into_iter().flatten().collect(),
        )
    })
}
