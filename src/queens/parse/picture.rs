//! Reading a board that is drawn, one row a line.

use super::text::Line;
use crate::error::ParseError;
use crate::queens::Queens;
use crate::queens::error::at_most;

const SEPARATORS: [char; 4] = [',', ';', '|', '\t'];

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    Free,
    Placed,
    Blocked,
}

#[inline]
pub(super) fn parse(lines: &[Line<'_>]) -> Result<Queens, ParseError> {
    let mut rows = lines
        .iter()
        .skip_while(|(_, line)| is_title(line))
        .filter(|(_, line)| marks(line).next().is_some())
        .peekable();
    let Some(&&(mut last, first)) = rows.peek() else {
        if let Some(&(number, line)) = lines.iter().find(|(_, line)| line.contains('.')) {
            width(number, line)?;
        }
        let expected = "expected a board: rows of . Q # X, or \"letting n = …\"";
        return Err(ParseError::new(
            lines.first().map_or(1, |line| line.0),
            expected,
        ));
    };
    let n = width(last, first)?;
    let mut queens = at_most(n, Queens::MAX_CONSTRAINED, "a picture")
        .and_then(|()| Queens::new(n))
        .map_err(|cause| ParseError::new(last, cause))?;
    let mut row = 0;
    for &(number, line) in rows {
        let refuse = |cause| Err(ParseError::new(number, cause));
        let cells = width(number, line)?;
        if cells != n {
            return refuse(format_args!(
                "this row has {cells} cells, but the first has {n}"
            ));
        }
        if row == n {
            return refuse(format_args!(
                "one row too many: the board is {n} cells wide"
            ));
        }
        for (column, cell) in (0..).zip(marks(line).filter_map(cell)) {
            match cell {
                Cell::Free => Ok(&mut queens),
                Cell::Placed => queens.place((row, column)),
                Cell::Blocked => queens.block((row, column)),
            }
            .map_err(|cause| ParseError::new(number, cause))?;
        }
        (row, last) = (row + 1, number);
    }
    if row < n {
        let cause = format_args!("the board ends after {row} rows, but is {n} cells wide");
        return Err(ParseError::new(last, cause));
    }
    Ok(queens)
}

#[inline]
fn cell(mark: char) -> Option<Cell> {
    match mark {
        '.' => Some(Cell::Free),
        'Q' | 'q' => Some(Cell::Placed),
        '#' | 'X' | 'x' => Some(Cell::Blocked),
        _ => None,
    }
}

/// What is left of a line without its separators, and without the quotes that spreadsheets add.
#[inline]
fn marks(line: &str) -> impl Iterator<Item = char> {
    let is_mark = |&c: &char| !(c.is_whitespace() || SEPARATORS.contains(&c) || c == '"');
    line.chars().filter(is_mark)
}

/// A title has words or numbers in it. A row with a typo is still mostly cells, and gets an error.
#[inline]
fn is_title(line: &str) -> bool {
    let cells = marks(line).filter_map(cell).count();
    let words = marks(line).filter(|&mark| mark.is_alphanumeric() && cell(mark).is_none());
    cells == 0 || words.count() >= cells.max(2)
}

/// How many cells a row has, if it has nothing else.
#[inline]
fn width(number: usize, line: &str) -> Result<u32, ParseError> {
    let mut cells = 0u32;
    for mark in marks(line) {
        cells = cells.saturating_add(1);
        if cell(mark).is_none() {
            let cause = format_args!("cell {cells} is {mark:?}, but must be one of . Q # X");
            return Err(ParseError::new(number, cause));
        }
    }
    // Whether ",," is a free cell or a slip cannot be told, and skipping it would shift the row.
    let inner = line.trim_matches(|c: char| c.is_whitespace() || SEPARATORS.contains(&c));
    if inner
        .split(&SEPARATORS[..3])
        .any(|field| marks(field).next().is_none())
    {
        let cause = "a cell between two separators is empty; write . for a free square";
        return Err(ParseError::new(number, cause));
    }
    Ok(cells)
}
