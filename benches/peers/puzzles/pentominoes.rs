//! Tiling a rectangle with the twelve pentominoes: a model that refuses most of its moves.

use std::collections::BTreeSet;
use std::ops::Range;

use backtrail::prelude::*;

const SHAPES: [&str; 12] = [
    ".##/##./.#.",
    "#####",
    "####/#...",
    "##../.###",
    "###/##.",
    "###/.#./.#.",
    "#.#/###",
    "#../#../###",
    "#../##./.##",
    ".#./###/.#.",
    "####/.#..",
    "##./.#./.##",
];

/// A set of squares and a set of pieces, as bits.
#[derive(Clone, Copy, Default)]
pub struct Cover {
    squares: u64,
    pieces: u16,
}

impl Cover {
    fn fits<const ONE_TEST: bool>(self, other: Self) -> bool {
        let (pieces, squares) = (self.pieces & other.pieces, self.squares & other.squares);
        match ONE_TEST {
            true => u64::from(pieces) | squares == 0,
            false => pieces == 0 && squares == 0,
        }
    }

    fn toggled(self, other: Self) -> Self {
        Self {
            squares: self.squares ^ other.squares,
            pieces: self.pieces ^ other.pieces,
        }
    }

    fn first_free(self) -> usize {
        self.squares.trailing_ones() as usize
    }
}

/// `ONE_TEST` says whether a placement is tested in one go, or for its piece and then its squares.
pub struct Board<const ONE_TEST: bool> {
    placements: Vec<Cover>,
    /// For each square, the placements whose first square it is.
    starting_at: Vec<Range<usize>>,
}

/// Each turn and flip of a shape, as the offsets of its squares from the first.
fn orientations(shape: &str) -> BTreeSet<Vec<(i32, i32)>> {
    let mut squares = Vec::new();
    for (row, line) in (0..).zip(shape.split('/')) {
        let marked = (0..).zip(line.chars()).filter(|&(_, mark)| mark == '#');
        squares.extend(marked.map(|(column, _)| (row, column)));
    }
    let next = |turn: u32| {
        for (row, column) in &mut squares {
            (*row, *column) = if turn == 4 {
                (*column, *row)
            } else {
                (*column, -*row)
            };
        }
        squares.sort();
        let (top, left) = squares[0];
        Vec::from_iter(
            squares
                .iter()
                .map(|&(row, column)| (row - top, column - left)),
        )
    };
    (0..8).map(next).collect()
}

impl<const ONE_TEST: bool> Board<ONE_TEST> {
    pub fn new((rows, columns): (i32, i32)) -> Self {
        let (mut placements, mut starting_at) = (Vec::new(), Vec::new());
        // The square after the last has no placements, and is the first free one of a tiling.
        for first in 0..=rows * columns {
            let start = placements.len();
            let bit = |&(down, right): &(i32, i32)| {
                let (row, column) = (first / columns + down, first % columns + right);
                (row < rows && (0..columns).contains(&column))
                    .then(|| 1 << (row * columns + column))
            };
            for (piece, shape) in SHAPES.into_iter().enumerate() {
                for offsets in orientations(shape) {
                    let (squares, pieces): (Option<u64>, _) =
                        (offsets.iter().map(bit).sum(), 1 << piece);
                    placements.extend(squares.map(|squares| Cover { squares, pieces }));
                }
            }
            starting_at.push(start..placements.len());
        }
        Self {
            placements,
            starting_at,
        }
    }
}

const ALL_PIECES: u16 = (1 << 12) - 1;

impl<const ONE_TEST: bool> Problem for Board<ONE_TEST> {
    type Solution = ();
}

impl<const ONE_TEST: bool> Tree for Board<ONE_TEST> {
    type State = Cover;
    type Move = usize;
    type Moves = Range<usize>;
    type Undo = Cover;

    fn root(&self) -> Cover {
        Cover::default()
    }
    fn status(&self, covered: &Cover) -> Status {
        match covered.pieces {
            ALL_PIECES => Status::Solved,
            _ => Status::Open,
        }
    }
    fn moves(&self, covered: &Cover) -> Range<usize> {
        self.starting_at[covered.first_free()].clone()
    }
    fn allows(&self, covered: &Cover, &index: &usize) -> bool {
        covered.fits::<ONE_TEST>(self.placements[index])
    }
    fn apply(&self, covered: &mut Cover, &index: &usize) -> Cover {
        std::mem::replace(covered, covered.toggled(self.placements[index]))
    }
    fn undo(&self, covered: &mut Cover, before: Cover) {
        *covered = before;
    }
    fn solution(&self, _: &Cover, _: &[usize]) {}
}

/// A board whose moves come from a slice, as the recursion's do, and so need no bounds check.
struct Sliced<'a>(&'a Board<true>);

impl Problem for Sliced<'_> {
    type Solution = ();
}

impl<'a> Tree for Sliced<'a> {
    type State = Cover;
    type Move = &'a Cover;
    type Moves = std::slice::Iter<'a, Cover>;
    type Undo = Cover;

    fn root(&self) -> Cover {
        self.0.root()
    }
    fn status(&self, covered: &Cover) -> Status {
        self.0.status(covered)
    }
    fn moves(&self, covered: &Cover) -> Self::Moves {
        self.0.placements[self.0.moves(covered)].iter()
    }
    fn allows(&self, covered: &Cover, &&placement: &&Cover) -> bool {
        covered.fits::<true>(placement)
    }
    fn apply(&self, covered: &mut Cover, &&placement: &&Cover) -> Cover {
        std::mem::replace(covered, covered.toggled(placement))
    }
    fn undo(&self, covered: &mut Cover, before: Cover) {
        *covered = before;
    }
    fn solution(&self, _: &Cover, _: &[&Cover]) {}
}

pub fn by_slices(board: &Board<true>) -> (u128, u64) {
    count(Sliced(board))
}

pub fn by_indices<const ONE_TEST: bool>(board: &Board<ONE_TEST>) -> (u128, u64) {
    count(board)
}

/// The number of tilings, and of nodes.
fn count(tree: impl Tree) -> (u128, u64) {
    let mut run = DepthFirst::new().run(tree);
    let tilings = run.count(&mut Budget::unlimited()).so_far();
    (tilings, run.stats().steps)
}

pub fn by_hand<const ONE_TEST: bool>(board: &Board<ONE_TEST>) -> (u128, u64) {
    fn tilings<const ONE_TEST: bool>(
        board: &Board<ONE_TEST>,
        covered: Cover,
        nodes: &mut u64,
    ) -> u64 {
        *nodes += 1;
        if covered.pieces == ALL_PIECES {
            return 1;
        }
        let mut total = 0;
        for &placement in &board.placements[board.starting_at[covered.first_free()].clone()] {
            if covered.fits::<ONE_TEST>(placement) {
                total += tilings(board, covered.toggled(placement), nodes);
            }
        }
        total
    }
    let mut nodes = 0;
    (tilings(board, Cover::default(), &mut nodes).into(), nodes)
}
