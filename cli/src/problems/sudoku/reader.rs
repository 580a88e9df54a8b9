//! Reading puzzles from the lines that `line.rs` has told apart.
//!
//! Rows make grids, nine at a time. Gaps may lie between them, but titles may not. A bare row
//! counts only where the grids are incomplete without it. Nine titles together that look like rows
//! are refused, so that no grid is dropped.

use std::mem::take;

use super::line::{self, Cell, Line};
use super::model::Grid;

/// A line is refused unread past this many bytes.
const LONGEST_LINE: usize = 10_000;
/// The sections of a SadMan file that record play on the puzzle before them.
const PLAY: [&str; 4] = ["[state]", "[pencilmarks]", "[colours]", "[colors]"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The line on which it begins, counted from 1.
    pub line: usize,
    pub grid: Grid,
}

#[derive(Debug, thiserror::Error)]
#[error("{line}: {cause}")]
pub struct Error {
    pub line: usize,
    cause: String,
}

fn refuse<T>(line: usize, cause: impl Into<String>) -> Result<T, Error> {
    let cause = cause.into();
    Err(Error { line, cause })
}

/// Every puzzle in `text`, of which there is at least one.
pub fn parse(text: &str) -> Result<Vec<Puzzle>, Error> {
    let (mut puzzles, mut block) = (Vec::new(), Block::default());
    let (mut rows_of_play, mut titles_like_rows) = (0, 0);
    for (line, text) in (1..).zip(text.lines()) {
        if text.len() > LONGEST_LINE {
            let cause = format!("this line is longer than the limit of {LONGEST_LINE} bytes");
            return refuse(line, cause);
        }
        let read = line::read(text);
        if rows_of_play > 0 && !text.contains('[') && !matches!(read, Ok(Line::Gap)) {
            let is_whole = matches!(read, Ok(Line::Puzzle(_)));
            rows_of_play = if is_whole { 0 } else { rows_of_play - 1 };
            continue;
        }
        match read.or_else(|cause| refuse(line, cause))? {
            Line::Row(cells) => block.push(line, cells),
            Line::Gap if block.is_whole() => puzzles.extend(block.take_grids()?),
            Line::Gap => block.note_gap(),
            Line::Title(is_like_row) => {
                let (before, name) = (puzzles.len(), text.trim().to_lowercase());
                puzzles.extend(block.take_grids()?);
                let is_play = !puzzles.is_empty() && PLAY.contains(&&*name);
                rows_of_play = if is_play { 9 } else { 0 };
                let goes_on = is_like_row && puzzles.len() == before;
                titles_like_rows = if goes_on { titles_like_rows + 1 } else { 0 };
                if titles_like_rows == 9 {
                    return refuse(line, "the nine rows that end here have text in them");
                }
            }
            Line::Puzzle(grid) => {
                puzzles.extend(block.take_grids()?);
                puzzles.push(Puzzle { line, grid });
                titles_like_rows = 0;
            }
        }
    }
    puzzles.extend(block.take_grids()?);
    if puzzles.is_empty() {
        return refuse(1, format!("no puzzle here; {}", line::SHAPE));
    }
    Ok(puzzles)
}

/// A line's number and its cells.
type Row = (usize, Vec<Cell>);

/// The rows since the last title or complete grid.
#[derive(Default)]
struct Block {
    rows: Vec<Row>,
    /// How many of the rows are not bare.
    written: usize,
    /// How many rows came before the first gap that is not between bands of three.
    odd_gap: Option<usize>,
}

impl Block {
    fn push(&mut self, line: usize, cells: Vec<Cell>) {
        self.written += usize::from(!cells.is_empty());
        self.rows.push((line, cells));
    }

    fn note_gap(&mut self) {
        if !self.rows.len().is_multiple_of(3) && !self.written.is_multiple_of(3) {
            self.odd_gap.get_or_insert(self.rows.len());
        }
    }

    fn is_whole(&self) -> bool {
        self.written > 0 && self.written.is_multiple_of(9) || self.rows.len().is_multiple_of(9)
    }

    fn take_grids(&mut self) -> Result<Vec<Puzzle>, Error> {
        let (mut rows, written) = (take(&mut self.rows), take(&mut self.written));
        let odd_gap = self.odd_gap.take();
        let with_bare = rows.len().is_multiple_of(9);
        let without_bare = written.is_multiple_of(9) && (written > 0 || !with_bare);
        if let Some(&(line, _)) = rows.iter().find(|(_, cells)| cells.is_empty())
            && with_bare == without_bare
            && rows.len() > 9
            && rows.iter().any(|(_, cells)| cells.contains(&None))
        {
            let cause = "cannot tell which empty lines are rows; write a row of blanks with dots";
            return refuse(line, cause);
        }
        rows.retain(|(_, cells)| !without_bare || !cells.is_empty());
        // A grid with too few rows is an error, and must not be filled up from the next grid.
        let count = odd_gap.filter(|_| rows.len() > 9).unwrap_or(rows.len());
        let end = match count {
            _ if count.is_multiple_of(9) => return rows.chunks(9).map(grid).collect(),
            1 => "row, but needs 9",
            10 => "rows, but needs 9; remove any heading and index column",
            _ => "rows, but needs 9",
        };
        let cause = format!("the grid that begins here has {count} {end}");
        refuse(rows[0].0, cause)
    }
}

/// Where empty cells pad the rows, the grid is the only nine columns that hold all the others.
fn grid(rows: &[Row]) -> Result<Puzzle, Error> {
    let (padded, exact): (Vec<_>, Vec<_>) = rows.iter().partition(|(_, cells)| cells.len() > 9);
    let mut margin = 0;
    if let Some((line, first)) = padded.first() {
        let holds_all = |margin: usize, cells: &[Cell]| {
            let inside = cells.get(margin..margin + 9);
            inside.is_some_and(|inside| inside.iter().flatten().eq(cells.iter().flatten()))
        };
        // One long row among rows of nine is a slip, and nothing shows which cell is extra.
        let is_slip = padded.len() == 1 || exact.iter().any(|(_, cells)| cells.contains(&None));
        let fits = |&margin: &usize| padded.iter().all(|(_, cells)| holds_all(margin, cells));
        let cause = "cannot tell which empty columns belong to the grid; write its blanks as dots";
        margin = match Vec::from_iter((0..first.len()).filter(fits))[..] {
            [only] if !is_slip => only,
            [_, ..] if !is_slip => return refuse(*line, cause),
            _ => return refuse(*line, line::wrong_count(first.len())),
        };
    }
    let grid = std::array::from_fn(|cell| match &rows[cell / 9].1[..] {
        [] => 0,
        cells => cells[margin.min(cells.len() - 9) + cell % 9].unwrap_or(0),
    });
    let line = rows[0].0;
    Ok(Puzzle { line, grid })
}
