//! The sliding puzzle as a `Tree` and a `Bounded`, which serves all three searches.

use backtrail::prelude::*;

/// A square board of up to 16 squares, numbered row by row. The goal has tile n on square n, and
/// tile 0 is the gap.
pub struct Puzzle {
    start: Position,
    /// For each square, a bit for each square next to it.
    pub neighbors: [u16; 16],
    /// The rows plus the columns between two squares.
    pub distances: [[u8; 16]; 16],
}

#[derive(Clone, Copy)]
pub struct Position {
    /// Four bits for each square. This alone tells positions apart, so it is the key.
    pub tiles: u64,
    pub moves: u32,
    /// How far all the tiles are from their squares. A move takes one tile one square, so at least
    /// this many moves are left.
    pub distance: u8,
    pub gap: u8,
    /// Where the gap was before the last move.
    pub last_gap: u8,
}

impl Position {
    #[inline]
    pub fn tile_on(&self, square: u8) -> u8 {
        (self.tiles >> (4 * square) & 15) as u8
    }
}

impl Puzzle {
    /// `tiles` must hold each of 0, 1, 2 and so on once, and fill a square board.
    pub fn new(tiles: &[u8]) -> Self {
        let (squares, side) = (tiles.len(), tiles.len().isqrt());
        let distance = |a: usize, b: usize| {
            ((a / side).abs_diff(b / side) + (a % side).abs_diff(b % side)) as u8
        };
        let neighbors = |a| (0..squares).filter(move |&b| distance(a, b) == 1);
        let mut start = Position {
            tiles: 0,
            moves: 0,
            distance: 0,
            gap: 0,
            last_gap: 0,
        };
        for (square, &tile) in tiles.iter().enumerate() {
            start.tiles |= u64::from(tile) << (4 * square);
            match tile {
                0 => (start.gap, start.last_gap) = (square as u8, square as u8),
                _ => start.distance += distance(square, tile.into()),
            }
        }
        Self {
            start,
            neighbors: std::array::from_fn(|a| neighbors(a).map(|b| 1 << b).sum()),
            distances: std::array::from_fn(|a| std::array::from_fn(|b| distance(a, b))),
        }
    }
}

/// A set of squares, with a bit for each.
pub struct Squares(pub u16);

impl Iterator for Squares {
    type Item = u8;

    #[inline]
    fn next(&mut self) -> Option<u8> {
        let square = self.0.trailing_zeros() as u8;
        self.0 &= self.0.checked_sub(1)?;
        Some(square)
    }
}

impl Problem for Puzzle {
    /// The tiles, in the order that they slide.
    type Solution = Vec<u8>;
}

impl Tree for Puzzle {
    type State = Position;
    /// The square whose tile slides into the gap.
    type Move = u8;
    type Moves = Squares;
    /// The tiles, distance and last gap from before. The rest follows, and a small undo is quicker.
    type Undo = (u64, u8, u8);

    fn root(&self) -> Position {
        self.start
    }

    #[inline]
    fn status(&self, position: &Position) -> Status {
        match position.distance {
            0 => Status::Solved,
            _ => Status::Open,
        }
    }

    // No shortest route takes a move straight back. Leaving that out spares IDA* most of its repeats.
    #[inline]
    fn moves(&self, position: &Position) -> Squares {
        Squares(self.neighbors[usize::from(position.gap)] & !(1 << position.last_gap))
    }

    #[inline]
    fn apply(&self, position: &mut Position, &square: &u8) -> Self::Undo {
        let (tile, gap) = (position.tile_on(square), position.gap);
        let away = |square: u8| self.distances[usize::from(tile)][usize::from(square)];
        let on = |square: u8| u64::from(tile) << (4 * square);
        let next = Position {
            tiles: position.tiles - on(square) + on(gap),
            moves: position.moves + 1,
            distance: position.distance - away(square) + away(gap),
            gap: square,
            last_gap: gap,
        };
        let before = std::mem::replace(position, next);
        (before.tiles, before.distance, before.last_gap)
    }

    #[inline]
    fn undo(&self, position: &mut Position, (tiles, distance, last_gap): Self::Undo) {
        *position = Position {
            tiles,
            moves: position.moves - 1,
            distance,
            gap: position.last_gap,
            last_gap,
        };
    }

    fn solution(&self, _: &Position, path: &[u8]) -> Vec<u8> {
        let mut position = self.start;
        let slide = |square: &u8| {
            self.apply(&mut position, square);
            position.tile_on(position.last_gap)
        };
        path.iter().map(slide).collect()
    }
}

impl Bounded for Puzzle {
    type Cost = u32;

    #[inline]
    fn cost(&self, position: &Position) -> u32 {
        position.moves
    }

    #[inline]
    fn bound(&self, position: &Position) -> u32 {
        position.moves + u32::from(position.distance)
    }
}
