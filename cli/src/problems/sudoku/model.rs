//! Sudoku as a [`Tree`]: always fill in where there are the fewest candidates.

use std::fmt;

use backtrail::{Problem, Status, Tree};

/// The cells row by row, each a digit from 1 to 9, or 0 for a blank.
pub type Grid = [u8; 81];

/// A set of digits, with bit `d` for the digit `d`.
type Digits = u16;
const ALL: Digits = 0b11_1111_1110;

/// A *house* is a row, a column or a box. These are the three houses of each cell, where
/// rows are 0 to 8, columns 9 to 17, and boxes 18 to 26.
const HOUSES: [[u8; 3]; 81] = {
    let mut houses = [[0; 3]; 81];
    let mut cell = 0;
    while cell < 81 {
        let (row, column) = (cell / 9, cell % 9);
        houses[cell as usize] = [row, 9 + column, 18 + row / 3 * 3 + column / 3];
        cell += 1;
    }
    houses
};

#[inline]
fn houses(cell: u8) -> [usize; 3] {
    let [row, column, block] = HOUSES[usize::from(cell)];
    [row.into(), column.into(), block.into()]
}

/// A puzzle whose givens do not clash.
#[derive(Clone, Debug)]
pub struct Sudoku {
    givens: Board,
}

impl Sudoku {
    pub fn new(grid: &Grid) -> Result<Self, Clash> {
        let mut givens = Board::EMPTY;
        for (cell, &digit) in (0..).zip(grid).filter(|(_, digit)| **digit != 0) {
            if let Some(clash) = Clash::with_earlier(grid, cell) {
                return Err(clash);
            }
            givens.write(Entry { cell, digit });
        }
        Ok(Self { givens })
    }
}

impl Problem for Sudoku {
    type Solution = Grid;
}

impl Tree for Sudoku {
    type State = Board;
    type Move = Entry;
    type Moves = Entries;
    type Undo = Entry;

    fn root(&self) -> Board {
        self.givens
    }

    #[inline]
    fn status(&self, board: &Board) -> Status {
        if board.is_full() {
            Status::Solved
        } else {
            Status::Open
        }
    }

    #[inline]
    fn moves(&self, board: &Board) -> Entries {
        board.fewest_candidates()
    }

    #[inline]
    fn apply(&self, board: &mut Board, &entry: &Entry) -> Entry {
        board.write(entry);
        entry
    }

    #[inline]
    fn undo(&self, board: &mut Board, entry: Entry) {
        board.erase(entry);
    }

    fn solution(&self, board: &Board, _: &[Entry]) -> Grid {
        board.grid
    }
}

/// A digit written in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    cell: u8,
    digit: u8,
}

/// The entries to try: some digits in one cell, or one digit in two cells.
#[derive(Clone, Debug, Default)]
pub struct Entries {
    cell: u8,
    digits: Digits,
    then: Option<Entry>,
}

impl Iterator for Entries {
    type Item = Entry;

    #[inline]
    fn next(&mut self) -> Option<Entry> {
        if self.digits == 0 {
            return self.then.take();
        }
        let (cell, digit) = (self.cell, self.digits.trailing_zeros() as u8);
        self.digits &= self.digits - 1;
        Some(Entry { cell, digit })
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.digits.count_ones() as usize + usize::from(self.then.is_some());
        (left, Some(left))
    }
}

/// A partly filled grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub grid: Grid,
    /// The digits in each house.
    used: [Digits; 27],
    /// A bit for each blank cell.
    blanks: u128,
}

impl Board {
    const EMPTY: Self = Self {
        grid: [0; 81],
        used: [0; 27],
        blanks: (1 << 81) - 1,
    };

    #[inline]
    pub fn is_full(&self) -> bool {
        self.blanks == 0
    }

    #[inline]
    pub fn write(&mut self, Entry { cell, digit }: Entry) {
        self.grid[usize::from(cell)] = digit;
        self.blanks ^= 1 << cell;
        for house in houses(cell) {
            self.used[house] ^= 1 << digit;
        }
    }

    #[inline]
    pub fn erase(&mut self, entry: Entry) {
        // `write` toggles the bits in `blanks` and `used`, so a second call restores them.
        self.write(entry);
        self.grid[usize::from(entry.cell)] = 0;
    }

    /// The fewest entries of which one must be right: the candidates of a cell, or the places for a
    /// digit in a house. There are none at a dead end.
    #[inline]
    pub fn fewest_candidates(&self) -> Entries {
        let (mut fewest, mut least) = (Entries::default(), u32::MAX);
        // `more_than[k][house]` has the digits with more than k places left in that house. A digit
        // that is already written there is in all three sets, so that it is never chosen.
        let mut more_than = [self.used; 3];
        for (cell, digits) in self.candidates() {
            let count = digits.count_ones();
            if count < least {
                (fewest.cell, fewest.digits, least) = (cell, digits, count);
                if count <= 1 {
                    return fewest;
                }
            }
            for house in houses(cell) {
                more_than[2][house] |= more_than[1][house] & digits;
                more_than[1][house] |= more_than[0][house] & digits;
                more_than[0][house] |= digits;
            }
        }
        let must_guess = more_than[1] == [ALL; 27];
        if must_guess && !self.each_house_can_be_filled() {
            return Entries::default();
        }
        for (places, plentiful) in more_than.iter().enumerate().take(least as usize) {
            if *plentiful != [ALL; 27] {
                return self.places_of_scarce_digit(plentiful, places);
            }
        }
        fewest
    }

    /// Whether the blanks of each house can all have different digits. They cannot if some k digits
    /// have fewer than k places (Hall, 1935), which guessing can take 10⁸ steps to find out.
    fn each_house_can_be_filled(&self) -> bool {
        let mut matchings = [Matching::default(); 27];
        self.candidates()
            .all(|(cell, digits)| (houses(cell).iter()).all(|&house| matchings[house].add(digits)))
    }

    /// Finds the first house with a digit that is not `plentiful`, and returns the entries for that
    /// digit. It has exactly `places` places there, which is at most 2.
    #[inline]
    fn places_of_scarce_digit(&self, plentiful: &[Digits; 27], places: usize) -> Entries {
        let house = plentiful
            .iter()
            .take_while(|&&digits| digits == ALL)
            .count();
        let digit = (ALL ^ plentiful[house]).trailing_zeros() as u8;
        let mut cells = (self.candidates())
            .filter(|&(cell, digits)| houses(cell)[house / 9] == house && digits & 1 << digit != 0)
            .take(places);
        let (cell, digits) = cells.next().map_or((0, 0), |(cell, _)| (cell, 1 << digit));
        let then = cells.next().map(|(cell, _)| Entry { cell, digit });
        Entries { cell, digits, then }
    }

    /// Each blank cell, with the digits that its houses lack.
    #[inline]
    fn candidates(&self) -> impl Iterator<Item = (u8, Digits)> {
        let mut blanks = self.blanks;
        std::iter::from_fn(move || {
            let cell = blanks.trailing_zeros() as u8;
            blanks &= blanks.checked_sub(1)?;
            let [row, column, block] = houses(cell);
            let digits = ALL & !(self.used[row] | self.used[column] | self.used[block]);
            Some((cell, digits))
        })
    }
}

/// A different digit for each of some cells in one house.
#[derive(Clone, Copy, Default)]
struct Matching {
    taken: Digits,
    /// For each taken digit, the candidates of the cell that has it.
    holders: [Digits; 10],
}

impl Matching {
    /// Gives a digit to one more cell, which has these candidates, if there is any way to.
    #[inline]
    fn add(&mut self, candidates: Digits) -> bool {
        self.take_free(candidates) || self.displace(candidates, &mut 0)
    }

    #[inline]
    fn take_free(&mut self, candidates: Digits) -> bool {
        let free = candidates & !self.taken;
        if free != 0 {
            self.taken |= free & free.wrapping_neg();
            self.holders[free.trailing_zeros() as usize] = candidates;
        }
        free != 0
    }

    /// Takes a digit that is not yet `tried` from a cell that can have another.
    fn displace(&mut self, candidates: Digits, tried: &mut Digits) -> bool {
        while candidates & !*tried != 0 {
            let digit = (candidates & !*tried).trailing_zeros() as usize;
            *tried |= 1 << digit;
            let holder = self.holders[digit];
            if self.take_free(holder) || self.displace(holder, tried) {
                self.holders[digit] = candidates;
                return true;
            }
        }
        false
    }
}

/// Two equal givens in one house, which prove that there is no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clash {
    digit: u8,
    cells: [u8; 2],
    house: &'static str,
}

impl Clash {
    fn with_earlier(grid: &Grid, cell: u8) -> Option<Self> {
        let digit = grid[usize::from(cell)];
        let mut equals = (0..cell).filter(|&other| grid[usize::from(other)] == digit);
        equals.find_map(|other| {
            let kind = (0..3).find(|&kind| houses(other)[kind] == houses(cell)[kind])?;
            Some(Self {
                digit,
                cells: [other, cell],
                house: ["row", "column", "box"][kind],
            })
        })
    }
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { digit, house, .. } = self;
        let [a, b] = self.cells.map(|cell| (cell / 9, cell % 9));
        write!(f, "the {digit}s at {a:?} and {b:?} share a {house}")
    }
}

impl std::error::Error for Clash {}
