//! What one line of a sudoku file holds.
//!
//! A *cell* is a digit, a blank (`0 . _ - * ? x`), or nothing between two separators. Colons cut a
//! line into *parts*. The first rule that fits decides:
//!
//! 1. The first long word or part is a puzzle, and must have 81 cells. The rest of the line may be a
//!    name, a rating or the solution.
//! 2. If the first part is text, the line is a title.
//! 3. If it has no cells, or is a rule drawn between rows, the line is a gap.
//! 4. Otherwise it is a row, and must have nine cells.

use unicode_width::UnicodeWidthChar;

use super::model::Grid;

/// A digit, 0 for a written blank, or `None` for a cell with nothing in it.
pub type Cell = Option<u8>;

pub enum Line {
    Puzzle(Grid),
    /// With whether it could be a row that has a label, or letters for blanks.
    Title(bool),
    Gap,
    /// Nine cells, or more if empty ones pad them. A *bare* row, of only separators or of nine
    /// dashes, has none: it may be blanks, padding or a rule.
    Row(Vec<Cell>),
}

pub const SHAPE: &str = "only 9×9 is read, as nine lines of nine cells or 81 on a line";
/// No puzzle with one solution has fewer givens.
const FEWEST_GIVENS: usize = 17;
const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

pub fn read(line: &str) -> Result<Line, String> {
    let line: String = line.chars().filter_map(plain).collect();
    let uncommented = before(before(&line, "#"), "//");
    let first = before(uncommented, ":");
    // In `Puzzle #1: ...` there is no comment.
    let line = if is_text(first) { &line } else { uncommented };
    for part in line.split(':') {
        if let Some(long) = long_words(part).next().or(is_long(part).then_some(part)) {
            return puzzle(long, if part == first { part } else { line });
        }
    }
    if is_text(first) {
        let [loose, all] = [length(numbers(line)), length(words(line))];
        return Ok(Line::Title(matches!((loose, all), (9 | 10, _) | (_, 9))));
    }
    if is_rule(first) && first.replace(is_space, "") != "---------" {
        return Ok(Line::Gap);
    }
    let cells = cells(first)?;
    match (cells.len(), cells.iter().flatten().count()) {
        (0, _) => Ok(Line::Gap),
        (_, written) if written == 0 || is_rule(first) => Ok(Line::Row(vec![])),
        (9..81, ..=9) => Ok(Line::Row(cells)),
        (count, _) => Err(wrong_count(count)),
    }
}

/// A word is long if it is more than three rows of cells, or a puzzle with wrong characters in it.
fn long_words(text: &str) -> impl Iterator<Item = &str> {
    words(text).filter(|word| match (count_cells(word), word.chars().count()) {
        (60.., _) | (FEWEST_GIVENS.., 81) => true,
        (cells, length) => cells > 27 && cells == length,
    })
}

/// A part is long if it has the cells of half a puzzle, or as many numbers as a puzzle has givens.
fn is_long(part: &str) -> bool {
    let has_many = length(numbers(part)) >= 40 || numbers(part).count() >= FEWEST_GIVENS;
    !is_rule(part) && (has_many || cells(part).is_ok_and(|cells| cells.len() == 81))
}

/// There must be no second puzzle in `around`, though there may be a solution.
fn puzzle(text: &str, around: &str) -> Result<Line, String> {
    if (long_words(around).skip(1)).any(|word| word.contains(|c| digit(c) == Some(0))) {
        return Err("this line has two puzzles; put each on a line of its own".into());
    }
    let cells = <[Cell; 81]>::try_from(cells(text)?).map_err(|all| wrong_count(all.len()))?;
    Ok(Line::Puzzle(cells.map(|cell| cell.unwrap_or(0))))
}

/// The cells in `text`. Empty ones are left out if a row or a puzzle is complete without them.
fn cells(text: &str) -> Result<Vec<Cell>, String> {
    if let Some(mut fields) = SEPARATORS.iter().find_map(|&between| fields(text, between)) {
        match (fields.len(), fields.iter().flatten().count()) {
            (81 | 82, _) if fields.get(81).is_none_or(Option::is_none) => fields.truncate(81),
            (_, 9 | 81) => fields.retain(Option::is_some),
            _ => {}
        }
        return Ok(fields);
    }
    let dashes_part = matches!(count_cells(&text.replace('-', "")), 9 | 81);
    let words = text.split(|c| is_space(c) || c == '+' || c == '-' && dashes_part);
    let spaced = text.split(is_space).filter(|word| !word.is_empty());
    let refuse = |what| format!("{what} is not a cell, which is 1 to 9, or . if blank; {SHAPE}");
    let is_number = |word: &&str| word.len() == 2 && word.parse::<u8>().is_ok();
    match (spaced.map(field).collect(), words.clone().find(is_number)) {
        (Some::<Vec<_>>(cells), _) if matches!(cells.len(), 9 | 81) => Ok(cells),
        (_, Some(ten)) if words.clone().any(|word| word.len() == 1) => Err(refuse(ten.into())),
        _ => (words.flat_map(str::chars))
            .map(|c| digit(c).map(Some).ok_or_else(|| refuse(format!("{c:?}"))))
            .collect(),
    }
}

/// The fields between separators, if there are at least nine and each is one cell.
fn fields(text: &str, separator: char) -> Option<Vec<Cell>> {
    let fields: Vec<Cell> = text.split(separator).map(field).collect::<Option<_>>()?;
    match &fields[..] {
        [None, framed @ .., None] if separator == '|' && framed.len() == 9 => Some(framed.into()),
        _ => (fields.len() >= 9).then_some(fields),
    }
}

/// One cell, which programs may have saved as a float, such as `5.0` or `5.000e+00`.
fn field(text: &str) -> Option<Cell> {
    match text.trim().as_bytes() {
        [] => Some(None),
        [c] | [c @ b'0'..=b'9', b'.', b'0'] => digit(char::from(*c)).map(Some),
        _ if !text.contains(['e', 'E']) => None,
        _ => ((0..=9).find(|&digit| text.trim().parse() == Ok(f64::from(digit)))).map(Some),
    }
}

/// The ASCII character that `c` stands for, or `None` for quotes, brackets and what has no width.
fn plain(c: char) -> Option<char> {
    match c {
        _ if "\"'`‘’“”[]{}\u{1a}".contains(c) || c.width() == Some(0) => None,
        '!' | '│' | '┃' | '║' | '┆' | '┊' | '¦' => Some('|'),
        '–' | '—' | '−' | '─' | '━' | '═' => Some('-'),
        '\u{2500}'..='\u{257f}' => Some('+'),
        '·' | '•' => Some('.'),
        '！'..='～' => char::from_u32(u32::from(c) - 0xfee0),
        _ => Some(c),
    }
}

fn digit(c: char) -> Option<u8> {
    (c.to_digit(10).map(|digit| digit as u8)).or("._-*?xX".contains(c).then_some(0))
}

fn count_cells(text: &str) -> usize {
    text.chars().filter_map(digit).count()
}

fn before<'a>(text: &'a str, mark: &str) -> &'a str {
    text.split_once(mark).map_or(text, |(start, _)| start)
}

fn is_space(c: char) -> bool {
    c.is_whitespace() || SEPARATORS.contains(&c)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c| is_space(c) || ":=/".contains(c));
    words.filter(|word| !word.is_empty() && !is_rule(word))
}

/// The words that are nothing but cells.
fn numbers(text: &str) -> impl Iterator<Item = &str> {
    words(text).filter(|word| count_cells(word) == word.len())
}

fn length<'a>(words: impl Iterator<Item = &'a str>) -> usize {
    words.map(str::len).sum()
}

/// Dots and stars may draw a rule's corners, but exactly nine of them are a row of blanks.
fn is_rule(text: &str) -> bool {
    text.chars().all(|c| is_space(c) || "-=+*.".contains(c))
        && text.contains(['-', '=', '+'])
        && text.matches(['.', '*']).count() != 9
}

/// Text is half letters, or has four together. A row with a mistyped letter is not text.
fn is_text(text: &str) -> bool {
    let is_letter = |c: char| c.is_alphabetic() && digit(c).is_none();
    text.matches(is_letter).count() >= count_cells(text).max(1)
        || (text.split(|c| !is_letter(c))).any(|word| word.chars().count() > 3)
}

pub fn wrong_count(cells: usize) -> String {
    match cells {
        1 => format!("this line has 1 cell; {SHAPE}"),
        10 | 82 => format!("this line has {cells} cells, one too many; remove any index column"),
        _ => format!("this line has {cells} cells; {SHAPE}"),
    }
}
