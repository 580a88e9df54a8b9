//! The built-in problem, and its picture.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use crate::search::Subject;
use backtrail_cli::Result;
use backtrail_cli::problems::pentominoes::{Placement, Square, placements};

pub const ROWS: i32 = 6;
pub const COLUMNS: i32 = 10;

/// It holds all the placements, in order.
pub struct Tiling(Vec<Placement>);

impl Tiling {
    pub fn new() -> Self {
        Self(placements(ROWS, COLUMNS).into_iter().collect())
    }
}

/// The piece on each square.
fn letters(pieces: &[Placement]) -> BTreeMap<Square, char> {
    let mut letters = BTreeMap::new();
    for (letter, squares) in pieces {
        letters.extend(squares.iter().map(|&square| (square, *letter)));
    }
    letters
}

impl Subject for Tiling {
    type Option = Placement;

    fn tag(&self) -> Result<String> {
        Ok(format!("cover pentominoes {ROWS}x{COLUMNS}"))
    }

    fn number(&self, placement: &Placement) -> usize {
        self.0.partition_point(|other| other < placement)
    }

    fn is_solution(&self, pieces: &[Placement]) -> bool {
        let letters = letters(pieces);
        let kinds = BTreeSet::from_iter(letters.values());
        (pieces.len(), kinds.len(), letters.len()) == (12, 12, 60)
    }

    /// Draws a wall wherever two squares belong to different pieces.
    fn show(&self, pieces: &[Placement], out: &mut dyn Write) -> io::Result<()> {
        // By the walls that meet there: 1 is up, 2 down, 4 left and 8 right.
        let corners = Vec::from_iter("   │ ┘┐┤ └┌├─┴┬┼".chars());
        let letters = letters(pieces);
        let at = |row, column| letters.get(&(row, column));
        let wall_left = |row, column| at(row, column - 1) != at(row, column);
        let wall_above = |row, column| at(row - 1, column) != at(row, column);
        for row in 0..=ROWS {
            let (mut edge, mut middle) = (String::new(), String::new());
            for column in 0..=COLUMNS {
                let (down, right) = (wall_left(row, column), wall_above(row, column));
                let (up, left) = (wall_left(row - 1, column), wall_above(row, column - 1));
                let [up, down, left, right] = [up, down, left, right].map(usize::from);
                edge.push(corners[up + 2 * down + 4 * left + 8 * right]);
                edge += ["   ", "───"][right];
                middle.extend([[' ', '│'][down], ' ', *at(row, column).unwrap_or(&' '), ' ']);
            }
            writeln!(out, "{}", edge.trim_end())?;
            if row < ROWS {
                writeln!(out, "{}", middle.trim_end())?;
            }
        }
        Ok(())
    }
}
