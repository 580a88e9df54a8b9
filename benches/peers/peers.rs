//! One queens model and one sudoku model, on this crate, on `backtracking`, on `pathfinding`, and
//! as a recursion. Each crate gets the same state, moves and order, in the shape that it asks for.

mod puzzles;
#[path = "../support/mod.rs"]
mod support;

use std::fmt::Debug;
use std::hint::black_box;

use backtrail::prelude::*;
use puzzles::sudoku;
use puzzles::sudoku::model::{Board, Entry, Grid, Sudoku};
use support::{Bench, baselines::plain_queens, memory, size};

fn main() {
    let mut bench = Bench::new();
    queens(&mut bench);
    sudokus(&mut bench);
    bench.finish();
}

/// Times the recursion, this crate, `backtracking` and `pathfinding`, once they all agree.
fn compare<T: PartialEq + Debug>(
    bench: &mut Bench,
    group: &str,
    work: &str,
    solvers: [&dyn Fn() -> T; 4],
) {
    let [by_hand, crates @ ..] = solvers;
    let expected = by_hand();
    for (name, solve) in ["backtrail", "backtracking", "pathfinding"]
        .into_iter()
        .zip(crates)
    {
        assert_eq!(solve(), expected, "{name} disagrees on {work}");
        let (group, label) = (
            format!("{group} {name}"),
            format!("{work}, {name} / recursion"),
        );
        if bench.compare((&group, &label, ""), (name, solve), ("recursion", by_hand)) {
            let peak = memory::measure(solve).peak_bytes;
            bench.figure(&format!("{work}, {name}, peak bytes"), peak, "");
        }
    }
}

fn queens(bench: &mut Bench) {
    let n = size(6, 12);
    let empty = || Attacks::none(black_box(n));
    let ours = || {
        DepthFirst::new()
            .count(&QueensTree(empty()))
            .exact()
            .unwrap() as u64
    };
    let backtracking = || backtracking::Solutions::new(QueensStack(vec![empty()])).count() as u64;
    let pathfinding = || queens_by_pathfinding(empty(), || {});

    let mut run = DepthFirst::new().run(QueensTree(empty()));
    let (count, mut nodes) = (run.count(&mut Budget::unlimited()), 0);
    let theirs = queens_by_pathfinding(empty(), || nodes += 1);
    assert_eq!(
        (Count::Exact(theirs.into()), nodes),
        (count, run.stats().steps)
    );

    let work = format!("counting {n} queens");
    compare(
        bench,
        "queens",
        &work,
        [&|| plain_queens(n), &ours, &backtracking, &pathfinding],
    );
}

fn sudokus(bench: &mut Bench) {
    let (name, grids) = sudoku::puzzles();
    let all = |solve: fn(&Grid) -> Option<Grid>| -> Vec<Grid> {
        black_box(&grids)
            .iter()
            .map(|grid| solve(grid).unwrap())
            .collect()
    };
    let by_hand = || all(|grid| sudoku::by_hand(grid).0);
    let ours = || all(|grid| sudoku::by_library(grid).0);
    let backtracking =
        || all(|grid| backtracking::Solutions::new(SudokuBoard(givens(grid))).next());
    let pathfinding = || all(sudoku_by_pathfinding);
    let work = format!("solving {name}");
    compare(
        bench,
        "sudoku",
        &work,
        [&by_hand, &ours, &backtracking, &pathfinding],
    );
}

/// What the queens so far leave of the next row, with a bit for each column.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Attacks {
    open_columns: u32,
    left: u32,
    right: u32,
}

impl Attacks {
    fn none(n: u32) -> Self {
        Self {
            open_columns: (1 << n) - 1,
            left: 0,
            right: 0,
        }
    }
    fn is_full(&self) -> bool {
        self.open_columns == 0
    }
    fn free(self) -> Bits {
        Bits(self.open_columns & !(self.left | self.right))
    }
    fn with(self, queen: u32) -> Self {
        Self {
            open_columns: self.open_columns ^ queen,
            left: (self.left | queen) << 1,
            right: (self.right | queen) >> 1,
        }
    }
}

struct Bits(u32);

impl Iterator for Bits {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        let lowest = self.0 & self.0.wrapping_neg();
        self.0 &= self.0.checked_sub(1)?;
        Some(lowest)
    }
}

struct QueensTree(Attacks);

impl Problem for QueensTree {
    type Solution = ();
}

impl Tree for QueensTree {
    type State = Attacks;
    type Move = u32;
    type Moves = Bits;
    type Undo = Attacks;

    fn root(&self) -> Attacks {
        self.0
    }
    fn status(&self, attacks: &Attacks) -> Status {
        if attacks.is_full() {
            Status::Solved
        } else {
            Status::Open
        }
    }
    fn moves(&self, attacks: &Attacks) -> Bits {
        attacks.free()
    }
    fn apply(&self, attacks: &mut Attacks, &queen: &u32) -> Attacks {
        std::mem::replace(attacks, attacks.with(queen))
    }
    fn undo(&self, attacks: &mut Attacks, before: Attacks) {
        *attacks = before;
    }
    fn solution(&self, _: &Attacks, _: &[u32]) {}
}

/// For `backtracking`, whose problem caches its own state: the attacks on each row so far.
struct QueensStack(Vec<Attacks>);

impl QueensStack {
    fn top(&self) -> Attacks {
        self.0[self.0.len() - 1]
    }
}

impl backtracking::Problem for QueensStack {
    type Posibility = u32;
    type Solution = ();

    // The crate tries these last first, which makes no difference to a count.
    fn extend_possibilities(&self, queens: &mut Vec<u32>, _: &[u32]) {
        queens.extend(self.top().free());
    }
    fn what_if(&mut self, queen: u32) {
        self.0.push(self.top().with(queen));
    }
    fn undo(&mut self, _: &u32, _: &[u32]) {
        self.0.pop();
    }
    fn is_solution(&self, _: &[u32]) -> Option<()> {
        self.top().is_full().then_some(())
    }
}

/// `pathfinding` has no plain backtracking. Its `count_paths`, `dfs` and `dfs_reach` all store every
/// state that they meet, which is other work. `idastar` stores only the path, and with every cost
/// at 0 it makes a single depth-first pass, so it enters the same nodes as the other three.
fn queens_by_pathfinding(empty: Attacks, mut on_node: impl FnMut()) -> u64 {
    let children = |&node: &Attacks| node.free().map(move |queen| (node.with(queen), 0u8));
    let mut solutions = 0;
    let count_and_go_on = |node: &Attacks| {
        on_node();
        solutions += u64::from(node.is_full());
        false
    };
    let path = pathfinding::prelude::idastar(&empty, children, |_| 0, count_and_go_on);
    assert!(path.is_none());
    solutions
}

fn givens(grid: &Grid) -> Board {
    Sudoku::new(grid).unwrap().root()
}

struct SudokuBoard(Board);

impl backtracking::Problem for SudokuBoard {
    type Posibility = Entry;
    type Solution = Grid;

    fn extend_possibilities(&self, entries: &mut Vec<Entry>, _: &[Entry]) {
        entries.extend(self.0.fewest_candidates());
        // The crate tries the last first.
        entries.reverse();
    }
    fn what_if(&mut self, entry: Entry) {
        self.0.write(entry);
    }
    fn undo(&mut self, &entry: &Entry, _: &[Entry]) {
        self.0.erase(entry);
    }
    fn is_solution(&self, _: &[Entry]) -> Option<Grid> {
        self.0.is_full().then_some(self.0.grid)
    }
}

fn sudoku_by_pathfinding(grid: &Grid) -> Option<Grid> {
    let children = |&board: &Board| {
        board.fewest_candidates().map(move |entry| {
            let mut child = board;
            child.write(entry);
            child
        })
    };
    let path = pathfinding::prelude::dfs(givens(grid), children, Board::is_full)?;
    path.last().map(|board| board.grid)
}
