//! The module `constraints`, through its public API.

#![cfg(all(feature = "constraints", feature = "parallel"))]

#[path = "../support/mod.rs"]
mod support;

mod bounds;
mod cases;
mod clashes;
mod domains;
mod draws;
mod edits;
mod errors;
mod large;
mod learning;
mod long_rules;
mod oracle;
mod orders;
mod pitfalls;
mod plans;
mod presolve;
mod pruning;
mod puzzles;
mod questions;
mod repairs;
mod rules;
mod shapes;
mod solver;
mod strategies;

use backtrail::constraints::*;
use backtrail::prelude::*;

/// The values of `vars` in each solution, in the order of the tree.
#[track_caller]
fn listed(model: &Model, vars: &[Var]) -> Vec<Vec<i64>> {
    let solutions = Walk::new(model.build().unwrap()).solutions();
    solutions.map(|solution| solution.values(vars)).collect()
}

#[track_caller]
fn counted(model: &Model) -> u128 {
    DepthFirst::new().count(&model.build().unwrap()).so_far()
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items
}

fn steps(steps: u64) -> Budget {
    Budget::unlimited().with_steps(steps)
}

/// `n` queens as three all-different rules, and the column of each.
fn queens(n: i64) -> (Model, Vec<Var>) {
    let mut model = Model::new();
    let columns = model.var_vec(n as usize, 0..n);
    for slope in [-1, 0, 1] {
        let lines = (0..)
            .zip(&columns)
            .map(|(row, column)| column + slope * row);
        model.require(all_different(lines));
    }
    (model, columns)
}

/// The shortest ruler whose marks are all different distances apart.
fn golomb(count: usize) -> Model {
    let mut model = Model::new();
    let marks = model.var_vec(count, 0..=(count * count) as i64);
    model.require(all(marks.windows(2).map(|pair| pair[0].less_than(pair[1]))));
    let pairs = (0..count).flat_map(|far| (0..far).map(move |near| (near, far)));
    model.require(all_different(
        pairs.map(|(near, far)| marks[far] - marks[near]),
    ));
    model.require(marks[0].equals(0));
    model.minimize(marks[count - 1]);
    model
}
