//! The model: the twelve pentominoes on a rectangle.

use std::collections::BTreeSet;

use backtrail::cover::{Builder, Error};

/// A square is `(row, column)`.
pub type Square = (i32, i32);

/// Each piece's letter, and its rows.
const PIECES: [(char, &str); 12] = [
    ('F', ".## ##. .#."),
    ('I', "#####"),
    ('L', "#### #..."),
    ('N', "##.. .###"),
    ('P', "### ##."),
    ('T', "### .#. .#."),
    ('U', "#.# ###"),
    ('V', "#.. #.. ###"),
    ('W', "#.. ##. .##"),
    ('X', ".#. ### .#."),
    ('Y', "#### .#.."),
    ('Z', "##. .#. .##"),
];

/// Each piece is used once, and each square is covered once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Item {
    Piece(char),
    Square(Square),
}

/// A piece, and the squares that it lies on.
pub type Placement = (char, Vec<Square>);

pub fn puzzle(rows: i32, columns: i32) -> Result<Builder<Item, Placement>, Error> {
    let mut puzzle = Builder::new();
    puzzle.primary(PIECES.map(|(letter, _)| Item::Piece(letter)))?;
    puzzle.primary(board(rows, columns).map(Item::Square))?;
    for (letter, squares) in placements(rows, columns) {
        let items = squares.iter().copied().map(Item::Square);
        puzzle.option(
            (letter, squares.clone()),
            items.chain([Item::Piece(letter)]),
        )?;
    }
    Ok(puzzle)
}

fn board(rows: i32, columns: i32) -> impl Iterator<Item = Square> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
}

/// Every way to lay a piece on the board. The set drops the repeats of a symmetric piece.
pub fn placements(rows: i32, columns: i32) -> BTreeSet<Placement> {
    let is_on_board =
        |(row, column): &Square| (0..rows).contains(row) && (0..columns).contains(column);
    let mut placements = BTreeSet::new();
    for (letter, picture) in PIECES {
        let mut shape = Vec::new();
        for (row, line) in (0..).zip(picture.split(' ')) {
            shape.extend(
                line.match_indices('#')
                    .map(|(column, _)| (row, column as i32)),
            );
        }
        // Two mirrors, taken in turn, give all eight orientations.
        for turn in 0..8 {
            for (row, column) in &mut shape {
                (*row, *column) = if turn % 2 == 0 {
                    (*column, *row)
                } else {
                    (*row, -*column)
                };
            }
            shape.sort();
            for (row, column) in board(rows, columns) {
                let shift = |&(r, c): &Square| (row + r - shape[0].0, column + c - shape[0].1);
                let squares = Vec::from_iter(shape.iter().map(shift));
                if squares.iter().all(is_on_board) {
                    placements.insert((letter, squares));
                }
            }
        }
    }
    placements
}
