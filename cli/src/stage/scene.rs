//! What is on each square at one moment.

pub type Square = (u32, u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Free,
    Attacked,
    Blocked,
    Queen,
    /// A queen that the user placed.
    Given,
    /// A queen under attack.
    Conflicted,
    /// The knight was here on this move, counted from 1.
    Visited(u32),
}

impl Cell {
    pub fn symbol(self) -> char {
        match self {
            Self::Free => '.',
            Self::Attacked => '-',
            Self::Blocked => '#',
            Self::Queen => 'Q',
            Self::Given => 'P',
            Self::Conflicted => 'q',
            Self::Visited(_) => '*',
        }
    }
}

pub struct Scene {
    pub rows: u32,
    pub columns: u32,
    cells: Vec<Cell>,
    /// Whether it is the knight's board, whose squares get numbers.
    pub is_numbered: bool,
    /// The squares of the knight or of the queens, in order.
    pub path: Vec<Square>,
    /// The squares that the latest step took a piece back from, in the order it had put them there.
    pub lifted: Vec<Square>,
    /// Where the latest step put a piece.
    pub latest: Option<Square>,
}

impl Scene {
    pub fn new(rows: u32, columns: u32, cell: impl Fn(Square) -> Cell) -> Self {
        let squares = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        Self {
            rows,
            columns,
            cells: squares.map(cell).collect(),
            is_numbered: false,
            path: Vec::new(),
            lifted: Vec::new(),
            latest: None,
        }
    }

    pub fn get(&self, square: Square) -> Cell {
        self.cells[self.index(square)]
    }

    pub fn set(&mut self, square: Square, cell: Cell) {
        let index = self.index(square);
        self.cells[index] = cell;
    }

    /// Whether `square` was just left, and holds nothing else.
    pub fn is_lifted(&self, square: Square) -> bool {
        matches!(self.get(square), Cell::Free | Cell::Attacked) && self.lifted.contains(&square)
    }

    /// A string for each row, with the [`symbol`](Cell::symbol) of each square.
    pub fn symbols(&self) -> Vec<String> {
        let rows = self.cells.chunks(self.columns.max(1) as usize);
        rows.map(|row| row.iter().map(|cell| cell.symbol()).collect())
            .collect()
    }

    fn index(&self, (row, column): Square) -> usize {
        row as usize * self.columns as usize + column as usize
    }
}
