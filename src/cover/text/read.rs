//! Reading a problem.

use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use core::ops::RangeInclusive;
use core::str::FromStr;

use super::words::{Word, check_name, records};
use crate::cover::error::shown;
use crate::cover::{Builder, Error, ParseError};

impl Builder<String, usize, String> {
    /// Reads the text format of Knuth's programs DLX1 to DLX3. Options are named by their numbers,
    /// from 0.
    ///
    /// - The first line names the primary items, and after a lone `|` the secondary ones. There
    ///   `2|name` is covered exactly twice, and `1:3|name` one to three times.
    /// - Each later line is an option. In it, `item:color` gives a secondary item a color.
    /// - Blank lines are skipped, and so are those that start with `|`. A word that starts with `//`
    ///   begins a comment too. A line that ends with `\` goes on in the next.
    /// - Names are parted by spaces or tabs. They may have any length, and their case matters.
    ///
    /// ```
    /// use backtrail::cover::Builder;
    /// use backtrail::prelude::*;
    ///
    /// let problem = Builder::from_text(
    ///     "| Two items to cover, and one to agree on.
    ///      a b | s
    ///      a s:red
    ///      b s:green
    ///      b s:red",
    /// )?;
    /// assert_eq!(DepthFirst::new().solve(&problem.build()?), Outcome::Found(vec![0, 2]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// With the line and the cause, for all that the builder refuses, and for text with no
    /// primary item.
    #[inline]
    pub fn from_text(text: &str) -> Result<Self, ParseError> {
        let (mut builder, mut records) = (Self::colored(), records(text));
        let items = records.next().unwrap_or_default();
        let first_line = items.first().map_or(1, |&(line, _)| line);
        // A title is taken for the items, and shows only as some other fault.
        let hint = format!("line {first_line} names the items; a title must start with \"|\"");
        builder.read_items(&items, &hint)?;
        if builder.primary_items().next().is_none() {
            let cause = "there are no items: the first line that is not a comment must name them";
            return Err(ParseError::new(first_line, cause));
        }
        for (number, words) in records.enumerate() {
            builder.read_option(number, &words, &hint)?;
        }
        Ok(builder)
    }

    #[inline]
    fn read_items(&mut self, words: &[Word<'_>], hint: &str) -> Result<(), ParseError> {
        let mut is_primary = true;
        for &(line, word) in words {
            let result = match word {
                "|" if !is_primary => Err("there is a second \"|\" among the items".into()),
                "|" => {
                    is_primary = false;
                    Ok(())
                }
                _ => self.read_item(word, is_primary),
            };
            result.map_err(|cause| ParseError::new(line, format!("{cause} ({hint})")))?;
        }
        Ok(())
    }

    #[inline]
    fn read_item(&mut self, word: &str, is_primary: bool) -> Result<(), String> {
        let added = match word
            .split_once('|')
            .filter(|(times, _)| times.starts_with(char::is_numeric))
        {
            Some(_) if !is_primary => {
                return Err(format!(
                    "{} is secondary, and so cannot have a multiplicity",
                    shown(word)
                ));
            }
            Some((times, name)) => {
                check_name(name)?;
                let times = read_times(times).ok_or_else(|| {
                    format!(
                        "the multiplicity of {} must be like 2| or 1:3|, and below 2³²",
                        shown(word)
                    )
                })?;
                self.primary_times([name.into()], times).map(drop)
            }
            None => {
                check_name(word)?;
                self.add_item(word.into(), is_primary)
            }
        };
        added.map_err(|error| match error {
            Error::NoTimes { .. } => format!("in {}, {error}", shown(word)),
            _ => error.to_string(),
        })
    }

    #[inline]
    fn read_option(
        &mut self,
        number: usize,
        words: &[Word<'_>],
        hint: &str,
    ) -> Result<(), ParseError> {
        let mut entries = Vec::with_capacity(words.len());
        for &(line, word) in words {
            let (item, color) = match word.split_once(':') {
                Some((item, color)) => (item, Some(color)),
                None => (word, None),
            };
            let entry = self.entry(&number, item, color.map(String::from));
            entries.push(entry.map_err(|error| match error {
                Error::UnknownItem { .. } => ParseError::new(line, format!("{error} ({hint})")),
                _ => ParseError::new(line, error),
            })?);
            color.map_or(Ok(()), check_name).map_err(|cause| {
                ParseError::new(line, format!("in the color of {}, {cause}", shown(item)))
            })?;
        }
        let added = self.add_option(number, entries);
        added.map_err(|error| ParseError::new(words[0].0, error))
    }
}

/// Reads `2` or `1:3`.
fn read_times(text: &str) -> Option<RangeInclusive<u32>> {
    let (least, most) = text.split_once(':').unwrap_or((text, text));
    Some(least.parse().ok()?..=most.parse().ok()?)
}

/// The same as [`Builder::from_text`].
impl FromStr for Builder<String, usize, String> {
    type Err = ParseError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::from_text(text)
    }
}
