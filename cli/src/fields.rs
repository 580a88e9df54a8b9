//! Reading a text file of keywords and numbers, line by line.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::input::NOT_UTF_8;

/// A line, counted from 1, and what is wrong there.
pub type Fault = (usize, String);

/// A line that is not blank.
#[derive(Clone)]
pub struct Line<'t> {
    pub number: usize,
    pub text: &'t str,
    pub fields: Vec<&'t str>,
}

/// The lines that have fields. Spaces, tabs, commas, semicolons, bars and quotes part them, and a
/// line that begins with `#` is a comment.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let is_separator = |c: char| c.is_whitespace() || ",;|\"\u{1a}".contains(c);
    (1..).zip(text.lines()).filter_map(move |(number, line)| {
        let fields = line.split(is_separator).filter(|field| !field.is_empty());
        let fields: Vec<_> = fields.collect();
        (!fields.first()?.starts_with('#')).then_some(Line {
            number,
            text: line,
            fields,
        })
    })
}

/// A field as a message shows it.
pub fn quoted(field: &str) -> String {
    format!("\"{:.30}\"", field.escape_debug().to_string())
}

impl<'t> Line<'t> {
    pub fn fault<T>(&self, cause: impl Display) -> Result<T, Fault> {
        Err((self.number, cause.to_string()))
    }

    /// Reads the line as `KEY: value`, with the key in capitals. The value may be empty.
    pub fn entry(&self) -> (String, &'t str) {
        let words = self.fields.iter().flat_map(|field| field.split([':', '=']));
        let mut words = words.filter(|word| !word.is_empty());
        let key = words.next().unwrap_or_default().to_uppercase();
        (key, words.next().unwrap_or_default())
    }

    /// The fields, if there are as many as `expected` names.
    pub fn exactly<const N: usize>(&self, expected: &str) -> Result<[&'t str; N], Fault> {
        self.fields[..].try_into().or_else(|_| {
            let found = self.fields.len();
            self.fault(format!(
                "expected {N} fields ({expected}), but found {found}"
            ))
        })
    }

    /// Reads `field` as a name, which must have been decoded without loss.
    pub fn name(&self, field: &str) -> Result<String, Fault> {
        match field.contains(char::REPLACEMENT_CHARACTER) {
            true => self.fault(format!("the name {} has {NOT_UTF_8}", quoted(field))),
            false => Ok(field.into()),
        }
    }

    /// Reads `field` as `what`. A spreadsheet may write 7 as `7.0`.
    pub fn whole(&self, field: &str, what: &str, range: RangeInclusive<i64>) -> Result<i64, Fault> {
        match field.parse::<f64>() {
            Ok(number) if number.fract() == 0.0 && range.contains(&(number as i64)) => {
                Ok(number as i64)
            }
            _ => self.fault(format!(
                "{what} is {}, but must be a whole number from {} to {}",
                quoted(field),
                range.start(),
                range.end()
            )),
        }
    }
}
