//! Splitting a table of numbers into rows and cells, whatever parts them.

use crate::fields::Fault;

/// Of two that fit equally the earlier wins, as `0,5;0,5` also has two numbers between its commas.
pub const SEPARATORS: [char; 5] = ['\t', ';', '|', ' ', ','];

/// How many rows choose the separator.
const SAMPLE: usize = 1000;

pub struct Row {
    pub line: usize,
    pub cells: csv::StringRecord,
    pub is_comment: bool,
}

impl Row {
    pub fn numbers(&self) -> usize {
        self.cells.iter().filter_map(number).count()
    }

    pub fn fault<T>(&self, cause: impl Into<String>) -> Result<T, Fault> {
        Err((self.line, cause.into()))
    }
}

/// A comma that has not parted two cells marks decimals.
pub fn number(cell: &str) -> Option<f64> {
    let number: f64 = cell.replacen(',', ".", 1).parse().ok()?;
    (number.is_finite() && !cell.ends_with(',')).then_some(number)
}

/// The separator under which most rows have two numbers.
pub fn separator(text: &str) -> char {
    let fit = |&separator: &char| {
        let sample = rows(text, separator)
            .filter(|row| !row.is_comment)
            .take(SAMPLE);
        // In `1 , 2` the spaces only pad a comma.
        let sample = sample.filter(|row| !row.cells.iter().any(|cell| cell.starts_with(',')));
        sample.filter(|row| row.numbers() >= 2).count()
    };
    SEPARATORS.into_iter().rev().max_by_key(fit).unwrap_or(',')
}

/// The rows that are not empty or a rule. A space as the separator stands for any spaces and tabs.
pub fn rows(text: &str, separator: char) -> impl Iterator<Item = Row> {
    let text = match separator {
        ' ' => text.replace('\t', " "),
        _ => text.to_owned(),
    };
    let mut reader = (csv::ReaderBuilder::new().delimiter(separator as u8))
        .has_headers(false)
        .flexible(true)
        .from_reader(std::io::Cursor::new(text));
    let rows = std::iter::from_fn(move || {
        let record = reader
            .records()
            .next()?
            .expect("text in memory has no faults, if rows may differ");
        let from = record.position()?;
        let rest = &reader.get_ref().get_ref()[from.byte() as usize..];
        // The reader's position is from before any empty lines.
        let empty = rest.len() - rest.trim_start_matches('\n').len();
        // `#N/A` and `#1` are cells, so a comment needs a space.
        let start = rest[empty..].trim_start_matches([' ', '\t', '"']);
        let is_comment = start.starts_with("# ") || start.lines().next() == Some("#");
        let cells = record
            .iter()
            .map(|cell| cell.trim().trim_end_matches('\u{1a}'));
        let cells = cells.filter(|cell| separator != ' ' || !cell.is_empty());
        Some(Row {
            line: from.line() as usize + empty,
            cells: cells
                .skip(usize::from(is_comment && separator == ' '))
                .collect(),
            is_comment,
        })
    });
    rows.filter(|row| {
        let all = row.cells.as_slice();
        let is_rule =
            !all.contains(char::is_alphanumeric) && (all.contains("---") || all.contains("==="));
        !all.is_empty() && !is_rule
    })
}
