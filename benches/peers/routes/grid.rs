//! A square grid, crossed from corner to corner. Entering a square costs from 1 to 9.

use std::hint::black_box;

use backtrail::prelude::*;
use backtrail::systematic::{BestFirst, BreadthFirst};
use pathfinding::prelude::{astar, bfs};

use crate::beside_pathfinding;
use crate::support::{Bench, size};

pub type Square = (u16, u16);

pub struct Grid {
    pub side: u16,
    weights: Vec<u8>,
}

impl Grid {
    pub fn new() -> Self {
        Self::of_side(size(10, 500))
    }

    pub fn of_side(side: u16) -> Self {
        let mut random = Random::new(1);
        let weights = (0..u32::from(side).pow(2)).map(|_| 1 + random.below(9) as u8);
        let weights = weights.collect();
        Self { side, weights }
    }

    pub fn weight(&self, (row, column): Square) -> u32 {
        self.weights[usize::from(row) * usize::from(self.side) + usize::from(column)].into()
    }

    pub fn neighbors(&self, (row, column): Square) -> impl Iterator<Item = Square> + use<> {
        let (up, left, side) = (row.wrapping_sub(1), column.wrapping_sub(1), self.side);
        let around = [
            (up, column),
            (row, left),
            (row, column + 1),
            (row + 1, column),
        ];
        (around.into_iter()).filter(move |&(row, column)| row < side && column < side)
    }

    pub fn steps_left(&self, (row, column): Square) -> u32 {
        (2 * (self.side - 1) - row - column).into()
    }
}

pub fn breadth_first(bench: &mut Bench) {
    let grid = Grid::new();
    let next = |&square: &Square| grid.neighbors(square);
    let is_goal = |&square: &Square| grid.steps_left(square) == 0;
    let ours = || {
        let route = BreadthFirst::new().solve(&NodeTree::new(black_box((0, 0)), next, is_goal));
        route.found().unwrap().len()
    };
    let theirs = || bfs(&black_box((0, 0)), next, is_goal).unwrap().len();
    beside_pathfinding(bench, "breadth-first, grid", ours, theirs);
}

pub fn best_first(bench: &mut Bench) {
    let grid = &Grid::new();
    let is_goal = |square: Square| grid.steps_left(square) == 0;
    let ours = || {
        let next = |&(square, cost): &(Square, u32)| {
            (grid.neighbors(square)).map(move |next| (next, cost + grid.weight(next)))
        };
        let routes = NodeTree::new((black_box((0, 0)), 0), next, |&(it, _)| is_goal(it))
            .minimize(|&(_, cost)| cost, |&(it, cost)| cost + grid.steps_left(it));
        type Node = (Square, u32);
        let best = BestFirst::by_key(|it: &Node| it.0, |it: &Node| it.1).optimize(&routes);
        best.found().unwrap().1
    };
    let theirs = || {
        let next = |&it: &Square| grid.neighbors(it).map(|next| (next, grid.weight(next)));
        let start = black_box((0, 0));
        let best = astar(&start, next, |&it| grid.steps_left(it), |&it| is_goal(it));
        best.unwrap().1
    };
    beside_pathfinding(bench, "best-first, grid", ours, theirs);
}
