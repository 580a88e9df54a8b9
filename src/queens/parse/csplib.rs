//! Reading a board in the form of CSPLib's problems 079 and 080.

use alloc::vec::Vec;
use core::iter::{self, Peekable};

use super::text::Line;
use crate::error::ParseError;
use crate::queens::Queens;

/// Whether a line begins a statement.
#[inline]
pub(super) fn opens(line: &str) -> bool {
    let mut words = tokens(line).map(str::to_ascii_lowercase);
    words.next().is_some_and(|word| word == "letting")
}

/// Words, numbers and single signs, up to any comment. Commas and semicolons only separate.
#[inline]
fn tokens(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = line.split('$').next().unwrap_or("");
    iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
        let in_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '.');
        let word = rest.find(|c| !in_word(c)).unwrap_or(rest.len());
        let token;
        (token, rest) = rest.split_at(word.max(rest.chars().next()?.len_utf8()));
        Some(token)
    })
}

/// A square from a list. It waits until the end, because n may be given after the lists.
struct Given {
    line: usize,
    placed: bool,
    square: (u32, u32),
}

#[inline]
pub(super) fn parse(lines: &[Line<'_>]) -> Result<Queens, ParseError> {
    // A misspelled statement must not pass for a title, or its squares would be dropped.
    let is_title = |(_, line): &&Line<'_>| !opens(line) && tokens(line).all(|token| token != "[");
    let numbered = |&(number, line)| tokens(line).map(move |token| (number, token));
    let mut reader = Reader {
        tokens: lines
            .iter()
            .skip_while(is_title)
            .flat_map(numbered)
            .peekable(),
        line: 1,
    };
    let (mut queens, mut givens) = (None, Vec::new());
    while reader.tokens.peek().is_some() {
        reader.word(&["letting"], "\"letting\"")?;
        let name = reader.word(&["n", "blocks", "init"], "n, blocks or init")?;
        if reader.accept(":") {
            reader.skip_past(&["=", "be"], "= after the domain")?;
        } else {
            reader.word(&["=", "be"], "=")?;
        }
        if name != "n" {
            reader.squares(name == "init", &mut givens)?;
            continue;
        }
        let board = Queens::new(reader.number()?).map_err(|cause| reader.error(cause))?;
        if queens.replace(board).is_some() {
            return Err(reader.error("n is given twice"));
        }
    }
    let mut queens = queens.ok_or_else(|| reader.error("\"letting n = …\" is missing"))?;
    for given in givens {
        given.add_to(&mut queens)?;
    }
    Ok(queens)
}

impl Given {
    #[inline]
    fn add_to(&self, queens: &mut Queens) -> Result<(), ParseError> {
        let ((row, column), first, n) = (self.square, u32::from(!self.placed), queens.n());
        if ![row, column]
            .iter()
            .all(|index| (first..n + first).contains(index))
        {
            let cause = format_args!(
                "square [{row},{column}] is off the {n}×{n} board; this list counts from {first}"
            );
            return Err(ParseError::new(self.line, cause));
        }
        let added = if self.placed {
            queens.place(self.square)
        } else {
            queens.block((row - 1, column - 1))
        };
        added
            .map(drop)
            .map_err(|cause| ParseError::new(self.line, cause))
    }
}

struct Reader<I: Iterator> {
    tokens: Peekable<I>,
    /// The line that the latest token came from.
    line: usize,
}

impl<'a, I: Iterator<Item = (usize, &'a str)>> Reader<I> {
    fn error(&self, cause: impl core::fmt::Display) -> ParseError {
        ParseError::new(self.line, cause)
    }

    fn next<T>(
        &mut self,
        expected: &str,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, ParseError> {
        let Some((line, token)) = self.tokens.next() else {
            return Err(self.error(format_args!("expected {expected}, but the text ends")));
        };
        self.line = line;
        read(token)
            .ok_or_else(|| self.error(format_args!("expected {expected}, not \"{token:.20}\"")))
    }

    fn word(&mut self, words: &[&'static str], expected: &str) -> Result<&'static str, ParseError> {
        self.next(expected, |token| {
            words
                .iter()
                .copied()
                .find(|word| word.eq_ignore_ascii_case(token))
        })
    }

    fn number(&mut self) -> Result<u32, ParseError> {
        self.next("a whole number from 0 to 4294967295", |token| {
            token.parse().ok()
        })
    }

    /// Takes the next token if it is `word`.
    fn accept(&mut self, word: &str) -> bool {
        let is_word = |(_, token): &(usize, &str)| token.eq_ignore_ascii_case(word);
        let taken = self.tokens.next_if(is_word);
        taken.inspect(|&(line, _)| self.line = line).is_some()
    }

    /// Passes over a domain, up to one of `ends`. It never passes over a statement.
    fn skip_past(&mut self, ends: &[&str], expected: &str) -> Result<(), ParseError> {
        let is_end = |token: &str| {
            let is = |word: &&str| word.eq_ignore_ascii_case(token);
            (!is(&"letting")).then(|| ends.iter().any(is))
        };
        while !self.next(expected, is_end)? {}
        Ok(())
    }

    /// Passes over the `int(1..2)` that may end a matrix. The indices change none of its entries.
    fn skip_indices(&mut self) -> Result<(), ParseError> {
        if self.accept("int") && self.accept("(") {
            let is_range = |token: &str| token.chars().all(|c| c.is_numeric() || ".-".contains(c));
            while self.tokens.next_if(|(_, token)| is_range(token)).is_some() {}
            self.word(&[")"], ") to end the indices")?;
        }
        Ok(())
    }

    fn squares(&mut self, placed: bool, givens: &mut Vec<Given>) -> Result<(), ParseError> {
        // An empty matrix may come with its domain: ([] : `matrix indexed by …`).
        let has_domain = self.accept("(");
        self.word(&["["], "[ to begin the list")?;
        while self.accept("[") {
            let square = (self.number()?, self.number()?);
            self.skip_indices()?;
            self.word(&["]"], "] after a row and a column")?;
            let line = self.line;
            givens.push(Given {
                line,
                placed,
                square,
            });
        }
        self.skip_indices()?;
        self.word(&["]"], "[row,column], or ] to end the list")?;
        if has_domain {
            self.word(&[":"], ": and a domain")?;
            self.word(&["`"], "` to begin the domain")?;
            self.skip_past(&["`"], "` to end the domain")?;
            self.word(&[")"], ") after the domain")?;
        }
        Ok(())
    }
}
