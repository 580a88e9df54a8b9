//! The 15-puzzle.

use std::hash::{Hash, Hasher};
use std::hint::black_box;

use backtrail::prelude::*;
use backtrail::systematic::{BestFirst, BreadthFirst, IdaStar};
use pathfinding::prelude::{astar, bfs};

use crate::support::{Bench, size};
use crate::{beside_hand_written, beside_pathfinding};
use backtrail_cli::problems::sliding::{Position, Puzzle, Squares};

const GOAL: u64 = 0xfedc_ba98_7654_3210;
const EASY: [u8; 16] = [1, 5, 2, 3, 4, 6, 0, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// Both sides use the tool's moves and its running distance, and enter the same nodes.
pub fn ida_star(bench: &mut Bench) {
    let hard = [13, 5, 4, 10, 9, 12, 8, 14, 2, 3, 7, 1, 0, 15, 11, 6];
    let puzzle = Puzzle::new(&size(EASY, hard));
    let ours = || {
        let mut run = IdaStar::new().run(black_box(&puzzle));
        let best = run.optimize(&mut Budget::unlimited()).found();
        (best.unwrap().0, run.stats().steps)
    };
    let by_hand = || Recursion::solve(black_box(&puzzle));
    beside_hand_written(bench, "IDA*, 15-puzzle", "at most 1.1", ours, by_hand);
}

struct Recursion<'a> {
    puzzle: &'a Puzzle,
    limit: u32,
    next_limit: u32,
    nodes: u64,
    /// The solution, last move first.
    slides: Vec<u8>,
}

impl<'a> Recursion<'a> {
    fn solve(puzzle: &'a Puzzle) -> (Vec<u8>, u64) {
        let mut search = Self {
            puzzle,
            limit: puzzle.root().distance.into(),
            next_limit: u32::MAX,
            nodes: 1,
            slides: Vec::new(),
        };
        let Position {
            tiles,
            distance,
            gap,
            ..
        } = puzzle.root();
        while !search.reaches_goal(tiles, 0, distance, gap, gap) {
            (search.limit, search.next_limit) = (search.next_limit, u32::MAX);
            search.nodes += 1;
        }
        search.slides.reverse();
        (search.slides, search.nodes)
    }

    fn reaches_goal(&mut self, tiles: u64, moves: u32, distance: u8, gap: u8, last: u8) -> bool {
        if distance == 0 {
            return true;
        }
        for square in Squares(self.puzzle.neighbors[usize::from(gap)] & !(1 << last)) {
            self.nodes += 1;
            let tile = tiles >> (4 * square) & 15;
            let away = &self.puzzle.distances[tile as usize];
            let distance = distance - away[usize::from(square)] + away[usize::from(gap)];
            let bound = moves + 1 + u32::from(distance);
            if bound > self.limit {
                self.next_limit = self.next_limit.min(bound);
                continue;
            }
            let tiles = tiles - (tile << (4 * square)) + (tile << (4 * gap));
            if self.reaches_goal(tiles, moves + 1, distance, square, gap) {
                self.slides.push(tile as u8);
                return true;
            }
        }
        false
    }
}

/// The positions one move away. A position is only its tiles, which is the least to store.
fn slides(puzzle: &Puzzle, tiles: u64) -> impl Iterator<Item = u64> + use<> {
    const ONES: u64 = u64::MAX / 15;
    let gap = (tiles.wrapping_sub(ONES) & !tiles & (ONES << 3)).trailing_zeros() / 4;
    Squares(puzzle.neighbors[gap as usize]).map(move |square| {
        let tile = tiles >> (4 * square) & 15;
        tiles - (tile << (4 * square)) + (tile << (4 * gap))
    })
}

fn distance(puzzle: &Puzzle, tiles: u64) -> u32 {
    let away = |square: usize| match (tiles >> (4 * square) & 15) as usize {
        0 => 0,
        tile => u32::from(puzzle.distances[tile][square]),
    };
    (0..16).map(away).sum()
}

pub fn breadth_first(bench: &mut Bench) {
    let near = [1, 2, 10, 6, 4, 11, 9, 3, 8, 5, 14, 0, 12, 13, 15, 7];
    let puzzle = Puzzle::new(&size(EASY, near));
    let start = || black_box(puzzle.root().tiles);
    let (next, is_goal) = (|&it: &u64| slides(&puzzle, it), |&it: &u64| it == GOAL);
    let ours = || {
        let route = BreadthFirst::new().solve(&NodeTree::new(start(), next, is_goal));
        route.found().unwrap().len()
    };
    let theirs = || bfs(&start(), next, is_goal).unwrap().len();
    beside_pathfinding(bench, "breadth-first, 15-puzzle", ours, theirs);
}

/// How ties fall decides much of the work on any one position, so there are several.
pub fn best_first(bench: &mut Bench) {
    let far = vec![
        [14, 1, 9, 6, 4, 8, 12, 5, 7, 2, 3, 0, 10, 11, 13, 15],
        [0, 1, 9, 7, 11, 13, 5, 3, 14, 12, 4, 2, 8, 6, 10, 15],
        [13, 8, 14, 3, 9, 1, 0, 7, 15, 5, 4, 10, 12, 2, 6, 11],
        [4, 5, 7, 2, 9, 14, 12, 13, 0, 3, 6, 11, 8, 1, 15, 10],
    ];
    let puzzles = Vec::from_iter(size(vec![EASY], far).iter().map(|it| Puzzle::new(it)));
    let start = |puzzle: &Puzzle| black_box(puzzle.root().tiles);
    let ours = |puzzle: &Puzzle| {
        let next = |&(it, moves): &(u64, u32)| slides(puzzle, it).map(move |it| (it, moves + 1));
        let routes = NodeTree::new((start(puzzle), 0), next, |&(it, _)| it == GOAL).minimize(
            |&(_, moves)| moves,
            |&(it, moves)| moves + distance(puzzle, it),
        );
        type Node = (u64, u32);
        let best = BestFirst::by_key(|it: &Node| it.0, |it: &Node| it.1).optimize(&routes);
        best.found().unwrap().1
    };
    let theirs = |puzzle: &Puzzle| {
        let next = |&it: &u64| slides(puzzle, it).map(|it| (it, 1));
        let best = astar(
            &start(puzzle),
            next,
            |&it| distance(puzzle, it),
            |&it| it == GOAL,
        );
        best.unwrap().1
    };
    let all = |solve: &dyn Fn(&Puzzle) -> u32| Vec::from_iter(puzzles.iter().map(solve));
    beside_pathfinding(
        bench,
        "best-first, 15-puzzle",
        || all(&ours),
        || all(&theirs),
    );

    // The tool's model keeps a running distance, and never takes a move straight back.
    let ours = |puzzle: &Puzzle| {
        let best = BestFirst::by_key(|it: &Position| it.tiles, |it: &Position| it.moves)
            .optimize(black_box(puzzle));
        best.found().unwrap().1
    };
    let theirs = |puzzle: &Puzzle| {
        let next = |&ByTiles(position): &ByTiles| {
            puzzle.moves(&position).map(move |square| {
                let mut next = position;
                puzzle.apply(&mut next, &square);
                (ByTiles(next), 1)
            })
        };
        let (start, left) = (black_box(puzzle.root()), |it: &ByTiles| {
            u32::from(it.0.distance)
        });
        astar(&ByTiles(start), next, left, |it| left(it) == 0)
            .unwrap()
            .1
    };
    beside_pathfinding(
        bench,
        "best-first, the tool's model",
        || all(&ours),
        || all(&theirs),
    );
}

#[derive(Clone)]
struct ByTiles(Position);

impl PartialEq for ByTiles {
    fn eq(&self, other: &Self) -> bool {
        self.0.tiles == other.0.tiles
    }
}

impl Eq for ByTiles {}

impl Hash for ByTiles {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.tiles.hash(hasher);
    }
}
