//! Writing global rules: those over whole arrays, each with a propagator of its own.

use alloc::{boxed::Box, sync::Arc, vec::Vec};
use core::array;

use super::arithmetic::exprs;
use super::global::{Automaton, Global, Test};
use super::rows::shared_table;
use super::tree::{Expr, Kind, Rule};
use crate::constraints::{Flaw, Set};

pub(super) fn global(global: Global, arguments: Vec<Expr>) -> Rule {
    Rule::new(Kind::Global(Arc::new(global), arguments))
}

/// A rule over arrays of one length, and perhaps one more argument.
pub(super) fn side_by_side(kind: Global, arrays: Vec<Vec<Expr>>, last: Option<Expr>) -> Rule {
    let length = arrays[0].len();
    match arrays.iter().find(|array| array.len() != length) {
        Some(odd) => malformed(Flaw::UnequalLengths(length, odd.len())),
        None => global(kind, arrays.into_iter().flatten().chain(last).collect()),
    }
}

pub(super) fn malformed(flaw: Flaw) -> Rule {
    global(Global::Malformed(flaw), Vec::new())
}

/// No two of `terms` are equal.
///
/// A value that one takes is removed from the others. Beyond that, by default, it counts the values
/// if all lie within 64 of each other, and else reasons on bounds. [`Rule::with_consistency`] can
/// ask for nothing more, for bounds, or for a matching. A matching falls back to bounds if the
/// values span more than 65,536, or the terms times that span are over 2²².
///
/// ```
/// use backtrail::constraints::*;
/// use backtrail::prelude::*;
///
/// let mut model = Model::new();
/// let queens = model.var_vec(8, 0..8);
/// for slope in [-1, 0, 1] {
///     model.require(all_different((0..).zip(&queens).map(|(row, column)| column + slope * row)));
/// }
/// assert_eq!(DepthFirst::new().count(&model.build()?), Count::Exact(92));
/// # Ok::<(), ModelError>(())
/// ```
pub fn all_different(terms: impl IntoIterator<Item: Into<Expr>>) -> Rule {
    global(Global::AllDifferent, exprs(terms))
}

/// The values of `terms` are one of `rows`, each of which must have one value for each term.
/// Under the feature `std`, equal rows are stored once, however many rules a thread makes of them.
///
/// ```
/// use backtrail::constraints::*;
/// use backtrail::prelude::*;
///
/// let mut model = Model::new();
/// let [x, y] = model.vars(0..=9);
/// model.require(table([x, y], [[1, 5], [2, 6], [7, 3]]) & x.greater_than(y));
/// assert_eq!(Solver::new().solve(&model.build()?).found().unwrap().values([x, y]), [7, 3]);
/// # Ok::<(), ModelError>(())
/// ```
pub fn table(
    terms: impl IntoIterator<Item: Into<Expr>>,
    rows: impl IntoIterator<Item: AsRef<[i64]>>,
) -> Rule {
    let (terms, mut cells, mut has_rows) = (exprs(terms), Vec::new(), false);
    for row in rows {
        let row = row.as_ref();
        if row.len() != terms.len() {
            return malformed(Flaw::UnequalLengths(terms.len(), row.len()));
        }
        cells.extend_from_slice(row);
        has_rows = true;
    }
    match terms.is_empty() {
        true => Rule::constant(has_rows),
        false => Rule::new(Kind::Global(shared_table(cells), terms)),
    }
}

/// A deterministic automaton accepts the values of `terms` (Pesant 2004).
///
/// It begins in the state `start`, and must end in one of `accepting`. A transition is
/// `[state, symbol, next state]`, and a symbol without one is refused.
///
/// ```
/// use backtrail::constraints::*;
/// use backtrail::prelude::*;
///
/// // Never two nights (1) running: the state is yesterday's shift.
/// let mut model = Model::new();
/// let week = model.var_vec(7, 0..=1);
/// model.require(regular(&week, 0, [[0, 0, 0], [0, 1, 1], [1, 0, 0]], [0, 1]));
/// assert_eq!(DepthFirst::new().count(&model.build()?), Count::Exact(34));
/// # Ok::<(), ModelError>(())
/// ```
pub fn regular(
    terms: impl IntoIterator<Item: Into<Expr>>,
    start: i64,
    transitions: impl IntoIterator<Item = [i64; 3]>,
    accepting: impl Into<Set>,
) -> Rule {
    let mut transitions: Vec<_> = transitions.into_iter().collect();
    transitions.sort_unstable();
    transitions.dedup();
    if let Some(pair) = (transitions.windows(2)).find(|pair| pair[0][..2] == pair[1][..2]) {
        return malformed(Flaw::TwoTransitions(pair[0][0], pair[0][1]));
    }
    let accepting = accepting.into();
    global(
        Global::Regular(Automaton {
            start,
            transitions,
            accepting,
        }),
        exprs(terms),
    )
}

/// For each `(value, count)`, exactly `count` of `terms` equal `value`. Other values are free. For
/// a count within a range, give a variable.
///
/// ```
/// use backtrail::constraints::*;
/// use backtrail::prelude::*;
///
/// // Four people: one takes shift 1, two take shift 2, and the other is off.
/// let mut model = Model::new();
/// let shifts = model.var_vec(4, 0..=2);
/// model.require(cardinality(&shifts, [(1, 1), (2, 2)]));
/// assert_eq!(DepthFirst::new().count(&model.build()?), Count::Exact(12));
/// # Ok::<(), ModelError>(())
/// ```
pub fn cardinality(
    terms: impl IntoIterator<Item: Into<Expr>>,
    counts: impl IntoIterator<Item = (i64, impl Into<Expr>)>,
) -> Rule {
    let (mut arguments, mut values) = (exprs(terms), Vec::new());
    for (value, count) in counts {
        values.push(value);
        arguments.push(count.into());
    }
    // Each run of the propagator looks at every such pair, and no budget can interrupt a run.
    if (arguments.len() - values.len()).saturating_mul(values.len()) > 1 << 26 {
        return malformed(Flaw::TooManyCounts);
    }
    global(Global::Cardinality(values), arguments)
}

/// `left` comes before `right` in dictionary order. They must be equally long.
///
/// ```
/// use backtrail::constraints::*;
/// use backtrail::prelude::*;
///
/// let mut model = Model::new();
/// let [a, b, c, d] = model.vars(0..=1);
/// model.require(lex_less([a, b], [c, d]));
/// assert_eq!(DepthFirst::new().count(&model.build()?), Count::Exact(6));
/// # Ok::<(), ModelError>(())
/// ```
pub fn lex_less(
    left: impl IntoIterator<Item: Into<Expr>>,
    right: impl IntoIterator<Item: Into<Expr>>,
) -> Rule {
    side_by_side(
        Global::Lex { or_equal: false },
        [exprs(left), exprs(right)].into(),
        None,
    )
}

/// As [`lex_less`], but the two may be equal.
pub fn lex_at_most(
    left: impl IntoIterator<Item: Into<Expr>>,
    right: impl IntoIterator<Item: Into<Expr>>,
) -> Rule {
    side_by_side(
        Global::Lex { or_equal: true },
        [exprs(left), exprs(right)].into(),
        None,
    )
}

/// The two are permutations of `0..n`, and `forward[i] = j` exactly if `backward[j] = i`.
///
/// ```
/// use backtrail::constraints::*;
/// use backtrail::prelude::*;
///
/// let mut model = Model::new();
/// let (job_of, worker_of) = (model.var_vec(3, 0..3), model.var_vec(3, 0..3));
/// model.require(inverse(&job_of, &worker_of) & job_of[0].equals(2) & job_of[1].equals(0));
/// let solution = Solver::new().solve(&model.build()?).found().unwrap();
/// assert_eq!(solution.values(&worker_of), [1, 2, 0]);
/// # Ok::<(), ModelError>(())
/// ```
pub fn inverse(
    forward: impl IntoIterator<Item: Into<Expr>>,
    backward: impl IntoIterator<Item: Into<Expr>>,
) -> Rule {
    side_by_side(
        Global::Inverse,
        [exprs(forward), exprs(backward)].into(),
        None,
    )
}

/// Going from each node `i` to `successors[i]` makes one cycle through all the nodes `0..n`.
///
/// ```
/// use backtrail::constraints::*;
/// use backtrail::prelude::*;
///
/// // The shortest round trip through four towns on one road.
/// let miles: [i64; 4] = [0, 7, 2, 4];
/// let mut model = Model::new();
/// let next = model.var_vec(4, 0..4);
/// model.require(circuit(&next));
/// model.minimize(sum((0..4).map(|town| (element(miles, next[town]) - miles[town]).abs())));
/// assert_eq!(Solver::new().optimize(&model.build()?).found().unwrap().1, 14);
/// # Ok::<(), ModelError>(())
/// ```
pub fn circuit(successors: impl IntoIterator<Item: Into<Expr>>) -> Rule {
    global(Global::Circuit, exprs(successors))
}

/// A rule of your own: `test` is true of the values of `terms`.
///
/// It prunes only when one variable is left unfixed, so keep the variables few, or see
/// [`Rule::with_consistency`] and [`Rule::with_propagator`].
///
/// ```
/// use backtrail::constraints::*;
/// use backtrail::prelude::*;
///
/// let mut model = Model::new();
/// let [x, y] = model.vars(0..8);
/// model.require(satisfies([x, y], |[x, y]| (x ^ y).count_ones() == 1));
/// assert_eq!(DepthFirst::new().count(&model.build()?), Count::Exact(24));
/// # Ok::<(), ModelError>(())
/// ```
pub fn satisfies<const N: usize>(
    terms: [impl Into<Expr>; N],
    test: impl Fn([i64; N]) -> bool + Send + Sync + 'static,
) -> Rule {
    satisfies_slice(terms, move |values| test(array::from_fn(|at| values[at])))
}

/// As [`satisfies`], for a number of terms that is known only at run time.
pub fn satisfies_slice(
    terms: impl IntoIterator<Item: Into<Expr>>,
    test: impl Fn(&[i64]) -> bool + Send + Sync + 'static,
) -> Rule {
    global(Global::Test(Test(Box::new(test))), exprs(terms))
}
