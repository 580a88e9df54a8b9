//! The problems, as plain numbers that every solver is set up from.

use std::collections::BTreeSet;

use backtrail::Random;

use backtrail_cli::problems::pentominoes::placements;

/// Items are numbered from 0, the primary ones first.
pub struct Problem {
    pub primaries: u32,
    pub secondaries: u32,
    /// Each entry is an item and its color, which is 0 for none.
    pub options: Vec<Vec<(u32, u32)>>,
    /// How many solutions to stop at.
    pub limit: u64,
}

impl Problem {
    fn new(primaries: u32, secondaries: u32) -> Self {
        Self {
            primaries,
            secondaries,
            options: Vec::new(),
            limit: u64::MAX,
        }
    }

    fn add(&mut self, items: impl IntoIterator<Item = u32>) {
        let entries = items.into_iter().map(|item| (item, 0));
        self.options.push(entries.collect());
    }

    pub fn first(self, limit: u64) -> Self {
        Self { limit, ..self }
    }

    pub fn has_colors(&self) -> bool {
        self.options.iter().flatten().any(|&(_, color)| color != 0)
    }
}

fn pairs(rows: u32, columns: u32) -> impl Iterator<Item = (u32, u32)> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
}

/// The X stays in the top left quarter, which leaves one of each four mirror images.
pub fn pentominoes(rows: i32, columns: i32) -> Problem {
    let mut problem = Problem::new(72, 0);
    for (letter, squares) in placements(rows, columns) {
        let (row, column) = squares[2];
        if letter != 'X' || 2 * row < rows && 2 * column < columns {
            let piece = "FILNPTUVWXYZ".find(letter).unwrap() as u32;
            let squares = squares
                .iter()
                .map(|(row, column)| 12 + row * columns + column);
            problem.add([piece].into_iter().chain(squares.map(|item| item as u32)));
        }
    }
    problem
}

/// Two of each number from 1 to `n` in a row, with `k` places between the two `k`s.
pub fn langford(n: u32) -> Problem {
    let mut problem = Problem::new(3 * n, 0);
    for (number, place) in pairs(n, 2 * n).filter(|(number, place)| place + number + 2 < 2 * n) {
        problem.add([number, n + place, n + place + number + 2]);
    }
    problem
}

/// The rows and columns are numbered from the middle outwards, as Knuth advises.
pub fn queens(n: u32) -> Problem {
    let rank = |line: u32| (2 * line).abs_diff(n - 1) - u32::from(2 * line + 1 < n);
    let mut problem = Problem::new(2 * n, 4 * n);
    for (row, column) in pairs(n, n) {
        let diagonals = [2 * n + row + column, 5 * n + row - column];
        problem.add([[2 * rank(row), 2 * rank(column) + 1], diagonals].concat());
    }
    problem
}

/// Squares whose rows and columns are different words. The words are made up, with each letter
/// about as common as in a language. A square's color is its letter.
pub fn word_squares(side: u32, words: usize) -> Problem {
    let (mut random, mut list) = (Random::new(1), BTreeSet::new());
    while list.len() < words {
        let letter = |_| 1 + (26.0 * random.fraction() * random.fraction()) as u32;
        list.insert(Vec::from_iter((0..side).map(letter)));
    }
    let (first_square, first_word) = (2 * side, 2 * side + side * side);
    let mut problem = Problem::new(2 * side, side * side + words as u32);
    for (word, letters) in (first_word..).zip(&list) {
        for (line, is_down) in pairs(side, 2) {
            let square = |place| [line * side + place, place * side + line][is_down as usize];
            let squares = (0..side).map(|place| first_square + square(place));
            let mut option = vec![(2 * line + is_down, 0), (word, 0)];
            option.extend(squares.zip(letters.iter().copied()));
            problem.options.push(option);
        }
    }
    problem
}

/// A sudoku with boxes of this side, in which about so many squares in a hundred have a clue. The
/// items and options that the clues settle are left out.
pub fn sudoku(side: u32, percent: u32) -> Problem {
    let (n, mut random) = (side * side, Random::new(1));
    let items = |(row, column): (u32, u32), digit| {
        let block = row / side * side + column / side;
        let others = [n + row, 2 * n + column, 3 * n + block].map(|line| line * n + digit);
        [row * n + column, others[0], others[1], others[2]]
    };
    let mut open = BTreeSet::from_iter(0..4 * n * n);
    for (row, column) in pairs(n, n).filter(|_| random.below(100) < percent) {
        for item in items((row, column), (row * side + row / side + column) % n) {
            open.remove(&item);
        }
    }
    let open = Vec::from_iter(open);
    let mut problem = Problem::new(open.len() as u32, 0);
    for (square, digit) in pairs(n * n, n) {
        let numbers = items((square / n, square % n), digit).map(|item| open.binary_search(&item));
        if numbers.iter().all(Result::is_ok) {
            problem.add(numbers.map(|number| number.unwrap() as u32));
        }
    }
    problem
}

pub fn dominoes(side: u32) -> Problem {
    let mut problem = Problem::new(side * side, 0);
    for (row, column) in pairs(side, side) {
        let square = row * side + column;
        if column + 1 < side {
            problem.add([square, square + 1]);
        }
        if row + 1 < side {
            problem.add([square, square + side]);
        }
    }
    problem
}
