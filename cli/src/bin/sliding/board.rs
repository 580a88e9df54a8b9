//! The tiles as they were typed, and the rules, with no help from the model.

use std::fmt;

/// Where the gap is in the end. The tiles are then in rising order.
#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Goal {
    /// 0 1 2 …, as in the literature on search
    #[default]
    GapFirst,
    /// 1 2 3 … 0, as on the toy
    GapLast,
}

/// The tile on each square, row by row. It has each of 0, 1, 2 and so on once, and 0 is the gap.
pub struct Board(Vec<u8>);

impl Board {
    /// Reads numbers that are parted by spaces, commas, semicolons, slashes, bars or brackets.
    pub fn parse(text: &str) -> Result<Self, String> {
        let parts = |it: char| it.is_whitespace() || ",;/|[]()".contains(it);
        let words: Vec<&str> = text.split(parts).filter(|word| !word.is_empty()).collect();
        let squares = words.len();
        if ![4, 9, 16].contains(&squares) {
            return Err(format!(
                "a board has 4, 9 or 16 numbers, with 0 for the gap, but this has {squares}"
            ));
        }
        let mut tiles = Vec::new();
        for (place, &word) in (1..).zip(&words) {
            let tile = match word {
                "_" | "." => Some(0),
                _ => word.parse().ok(),
            };
            let Some(tile) = tile.filter(|&tile: &u8| usize::from(tile) < squares) else {
                let last = squares - 1;
                return Err(format!(
                    "place {place} has {word:?}, but the tiles are 1 to {last}, with 0 for the gap"
                ));
            };
            if let Some(first) = tiles.iter().position(|&earlier| earlier == tile) {
                let first = first + 1;
                return Err(format!(
                    "places {first} and {place} both have {tile}, but each number must stand once"
                ));
            }
            tiles.push(tile);
        }
        Ok(Self(tiles))
    }

    pub fn tiles(&self) -> &[u8] {
        &self.0
    }

    /// The same puzzle with the gap first in its goal. One with the gap last is turned upside down,
    /// and its tiles are numbered backwards.
    pub fn with_the_gap_first(&self, goal: Goal) -> Self {
        match goal {
            Goal::GapFirst => Self(self.0.clone()),
            Goal::GapLast => Self(
                self.0
                    .iter()
                    .rev()
                    .map(|&tile| self.renumbered(tile, goal))
                    .collect(),
            ),
        }
    }

    /// The number of a tile in that puzzle, or the other way round.
    pub fn renumbered(&self, tile: u8, goal: Goal) -> u8 {
        match (goal, tile) {
            (Goal::GapLast, 1..) => self.0.len() as u8 - tile,
            _ => tile,
        }
    }

    /// A move swaps two numbers, and takes the gap one square. So it changes both whether the pairs
    /// that are out of order are odd in number, and whether the gap's distance from its corner is.
    /// The goal is in reach just when the two agree (Johnson and Story 1879).
    pub fn is_solvable(&self, goal: Goal) -> bool {
        let board = self.with_the_gap_first(goal);
        let tiles = &board.0;
        let lower_after = |(place, tile)| tiles[place..].iter().filter(|&it| it < tile).count();
        let out_of_order: usize = tiles.iter().enumerate().map(lower_after).sum();
        let (row, column) = board.square_of(0);
        out_of_order % 2 == (row + column) % 2
    }

    /// Whether each of these tiles in turn is next to the gap, and sliding them leads to the goal.
    pub fn is_solved_by(&self, slides: &[u8], goal: Goal) -> bool {
        let mut board = Self(self.0.clone());
        let is_legal = slides.iter().all(|&tile| {
            let (from, to) = (board.square_of(tile), board.square_of(0));
            let swapped = board.0.iter_mut().filter(|it| [0, tile].contains(it));
            swapped.for_each(|it| *it = tile - *it);
            from.0.abs_diff(to.0) + from.1.abs_diff(to.1) == 1
        });
        board.0.rotate_right(usize::from(goal == Goal::GapLast));
        is_legal && board.0.is_sorted()
    }

    fn square_of(&self, tile: u8) -> (usize, usize) {
        let place = self.0.iter().take_while(|&&it| it != tile).count();
        (place / self.side(), place % self.side())
    }

    fn side(&self) -> usize {
        self.0.len().isqrt()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.0.chunks(self.side()) {
            row.iter().try_for_each(|tile| match tile {
                0 => write!(f, "  ."),
                _ => write!(f, "{tile:3}"),
            })?;
            writeln!(f)?;
        }
        Ok(())
    }
}
