//! Cutting text into records of words, and what a word must be to name something.

use alloc::string::String;
use alloc::{format, vec::Vec};

use crate::cover::error::shown;

/// A word, and the number of its line.
pub(super) type Word<'a> = (usize, &'a str);

/// The words of each line that is not a comment, together with those of the lines that continue it.
pub(super) fn records(text: &str) -> impl Iterator<Item = Vec<Word<'_>>> {
    let text = text.trim_start_matches('\u{feff}');
    let mut lines = (1..).zip(text.lines().flat_map(|line| line.split('\r')));
    core::iter::from_fn(move || {
        let mut record = Vec::new();
        for (number, line) in lines.by_ref() {
            // In a continued list of items, a bar at the start of a line is the one that parts them.
            if record.is_empty() && line.trim_start().starts_with('|') {
                continue;
            }
            let before = record.len();
            let words = line.split_whitespace();
            let words = words.take_while(|word| !word.starts_with("//"));
            record.extend(words.map(|word| (number, word)));
            let Some((_, last)) = record[before..].last_mut() else {
                continue;
            };
            match last.strip_suffix('\\') {
                None => break,
                Some("") => drop(record.pop()),
                Some(word) => *last = word,
            }
        }
        (!record.is_empty()).then_some(record)
    })
}

/// Refuses a name of an item or a color that would not be read back as itself.
pub(super) fn check_name(name: &str) -> Result<(), String> {
    let is_odd = |it: char| it.is_whitespace() || it.is_control() || it == '\u{feff}';
    let fault = if name.is_empty() {
        "is empty"
    } else if name.contains([':', '|']) {
        "has a colon or a bar in it"
    } else if name.contains(is_odd) {
        "has a space or a control character in it"
    } else if name.contains(char::REPLACEMENT_CHARACTER) {
        // Two names that differ only there would be taken for one.
        "has bytes that are not UTF-8: save the file as UTF-8"
    } else if name.starts_with("//") || name.ends_with('\\') {
        "starts with two slashes or ends with a backslash"
    } else {
        return Ok(());
    };
    Err(format!("the name {} {fault}", shown(name)))
}
