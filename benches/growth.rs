//! How the time and the memory of models of constraints grow, each at two sizes ten times apart.
//!
//! Every case makes its model, builds it and searches it, and checks the answer.

mod support;

use backtrail::constraints::*;
use backtrail::prelude::*;

use support::{Bench, memory, size};

/// A name, the larger of its two sizes, and the work.
type Case = (&'static str, i64, fn(i64));

const CASES: [Case; 14] = [
    ("chain", 100_000, chain),
    ("sum", 100_000, |n| long(n, |terms| sum(terms), n)),
    ("count", 100_000, |n| {
        long(n, |terms| count(terms, 1), n / 2)
    }),
    ("max", 100_000, |n| long(n, |terms| max(terms), 2)),
    ("remainder", 1_000_000_000, remainder),
    ("climb", 1_000_000_000, climb),
    ("shared table", 1000, shared_table),
    ("negated table", 1_000_000, negated_table),
    ("negated cumulative", 10_000, negated_cumulative),
    ("doubled sum", 400, doubled_sum),
    ("wide repair", 1_000_000, wide_repair),
    ("check", 1_000_000, check),
    ("wishes", 100_000, wishes),
    ("hints", 100_000, hints),
];

fn main() {
    let mut bench = Bench::new();
    for (name, large, work) in CASES {
        let sizes = size([40, 40], [large / 10, large]);
        let [small, large] = [("small", sizes[0]), ("large", sizes[1])].map(|(label, n)| {
            let seconds = bench.time(name, label, || work(n))?;
            let megabytes = memory::measure(|| work(n)).peak_bytes as f64 / 1e6;
            Some(format!("{seconds:.4} s and {megabytes:.1} MB at {n}"))
        });
        if let Some((small, large)) = small.zip(large) {
            bench.figure(name, format!("{small}; {large}"), "");
        }
    }
    bench.finish();
}

fn solved(model: &Model) -> Solution {
    Solver::new().solve(&model.build().unwrap()).unwrap()
}

fn chain(n: i64) {
    let mut model = Model::new();
    let vars = model.var_vec(n as usize, 0..10 * n);
    vars.windows(2)
        .for_each(|pair| model.require((pair[0] + 3).at_most(pair[1])));
    assert!(solved(&model).values(vars).is_sorted_by(|a, b| a + 3 <= *b));
}

/// One expression over `n` terms, which a search fixes one at a time.
fn long(n: i64, expr: fn(&[Var]) -> Expr, value: i64) {
    let mut model = Model::new();
    let total = expr(&model.var_vec(n as usize, 0..=3));
    model.require(total.equals(value));
    assert_eq!(solved(&model).evaluate(total), Some(value));
}

fn remainder(n: i64) {
    let mut model = Model::new();
    let (x, y) = (model.var(0..=n), model.var(1..=3));
    model.require((x % y).equals(2));
    assert_eq!(solved(&model)[y], 3);
}

/// By branch and bound, which is what a search with checkpoints uses.
fn climb(n: i64) {
    let mut model = Model::new();
    let [x, y] = model.vars(0..=n);
    model.require((x + y).at_most(n) & x.at_most(2 * y));
    model.maximize(x);
    let optimum = BranchAndBound::new().optimize(&model.build().unwrap());
    assert!(matches!(optimum, Optimum::Proved(_, cost) if cost == 2 * n / 3));
}

/// A table of 20,000 rows, required `n` times.
fn shared_table(n: i64) {
    let rows = Vec::from_iter((0..20_000).map(|at| [at / 200, at % 200, at * 7 % 101]));
    let mut model = Model::new();
    let vars = model.var_vec(3 * n as usize, 0..200);
    vars.chunks(3)
        .for_each(|three| model.require(table(three, &rows)));
    let values = solved(&model).values(vars);
    assert!(
        values
            .chunks(3)
            .all(|row| row == rows[(200 * row[0] + row[1]) as usize])
    );
}

fn negated_table(n: i64) {
    let mut model = Model::new();
    let (x, y) = (model.var(0..=0), model.var(0..=4000));
    model.require(!table([x, y], (0..n).map(|at| [at / 4000, at % 4000])));
    assert!(solved(&model)[y] >= n.min(4000));
}

/// All tasks but one are fixed, and that one overloads the resource only if it starts at 0.
fn negated_cumulative(n: i64) {
    let mut model = Model::new();
    let last = model.var(0..100);
    let starts = (0..n - 1)
        .map(|task| Expr::from(-task))
        .chain([last.into()]);
    let ones = vec![1; n as usize];
    model.require(!cumulative(starts, &ones, &ones, 1));
    assert_eq!(solved(&model)[last], 0);
}

fn doubled_sum(n: i64) {
    let mut model = Model::new();
    let x = Expr::from(model.var(0..=1));
    model.require((0..n).fold(x, |sum, _| &sum + &sum).equals(0));
    assert_eq!(model.build().unwrap_err().flaw(), Flaw::TooComplex);
}

fn wide_repair(n: i64) {
    let mut model = Model::new();
    let [x, y] = model.vars(0..=n);
    model.require((x + y).equals(n));
    let solution = MinConflicts::new().solve(&model.build().unwrap()).unwrap();
    assert_eq!(solution[x] + solution[y], n);
}

fn check(n: i64) {
    let mut model = Model::new();
    let vars = model.var_vec(n as usize, 0..=2);
    for (place, pair) in vars.windows(2).enumerate() {
        model.require(
            (pair[0] + pair[1])
                .at_most(3)
                .named(format!("pair {place}")),
        );
    }
    let faults = model
        .build()
        .unwrap()
        .check(vars.iter().map(|var| (var, 2)));
    assert_eq!(faults.unwrap_err().broken().len() as i64, n - 1);
}

fn wishes(n: i64) {
    let mut model = Model::new();
    for (place, var) in model.var_vec(n as usize, 0..=9).iter().enumerate() {
        model.prefer(var.equals(7).named(format!("wish {place}")), 2);
    }
    let optimum = Solver::new().optimize(&model.build().unwrap());
    assert!(matches!(optimum, Optimum::Proved(best, _) if best.unmet().is_empty()));
}

fn hints(n: i64) {
    let mut model = Model::new();
    let vars = model.var_vec(n as usize, 0..=9);
    vars.windows(2)
        .for_each(|pair| model.require(pair[0].differs(pair[1])));
    let hinted = Vec::from_iter((0..n).map(|place| place % 10));
    vars.iter()
        .zip(&hinted)
        .for_each(|(var, value)| model.hint(var, value));
    assert_eq!(solved(&model).values(vars), hinted);
}
