//! Splitting FlatZinc into words, numbers and symbols.

use std::{fmt, mem};

use super::program::Remark;
use crate::input::NOT_UTF_8;

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Token<'a> {
    Word(&'a str),
    Int(i64),
    Float,
    Text,
    Symbol(char),
    /// `::`
    Colons,
    /// `..`
    Dots,
    End,
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(word) => write!(f, "`{word:.60}`"),
            Self::Int(number) => write!(f, "`{number}`"),
            Self::Float => f.write_str("a float"),
            Self::Text => f.write_str("a string"),
            Self::Symbol(symbol) => write!(f, "`{}`", symbol.escape_debug()),
            Self::Colons => f.write_str("`::`"),
            Self::Dots => f.write_str("`..`"),
            Self::End => f.write_str("the end of the file"),
        }
    }
}

pub struct Tokens<'a> {
    /// The text after `next`.
    rest: &'a str,
    pub next: Token<'a>,
    /// The line of `next`.
    pub line: usize,
    /// The line of the token before.
    pub last_line: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Result<Self, Remark> {
        let mut tokens = Self {
            rest: text,
            next: Token::End,
            line: 1,
            last_line: 1,
        };
        tokens.take()?;
        Ok(tokens)
    }

    pub fn take(&mut self) -> Result<Token<'a>, Remark> {
        self.last_line = self.line;
        let after = self.scan().map_err(|cause| (self.line, cause))?;
        if after == Token::End {
            self.line = self.last_line;
        }
        Ok(mem::replace(&mut self.next, after))
    }

    /// Takes the next token if it is `token`, and says whether it was.
    pub fn accept(&mut self, token: Token<'_>) -> Result<bool, Remark> {
        Ok(self.next == token && self.take().map(|_| true)?)
    }

    pub fn expect(&mut self, token: Token<'_>) -> Result<(), Remark> {
        match self.accept(token)? {
            true => Ok(()),
            false => Err(self.unexpected(token)),
        }
    }

    pub fn unexpected(&self, wanted: impl fmt::Display) -> Remark {
        let cause = format!("expected {wanted}, but found {}", self.next);
        (self.line, cause)
    }

    fn cut(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn cut_while(&mut self, belongs: impl Fn(u8) -> bool) -> &'a str {
        let end = self.rest.bytes().position(|byte| !belongs(byte));
        self.cut(end.unwrap_or(self.rest.len()))
    }

    fn scan(&mut self) -> Result<Token<'a>, String> {
        loop {
            let (token, length) = match self.rest.as_bytes() {
                [] => return Ok(Token::End),
                [space @ (b' ' | b'\t' | b'\n' | b'\r' | b'\x0c'), ..] => {
                    self.line += usize::from(*space == b'\n');
                    self.cut(1);
                    continue;
                }
                [b'%', ..] => {
                    self.cut_while(|byte| byte != b'\n');
                    continue;
                }
                [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
                    let word = self.cut_while(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
                    return Ok(Token::Word(word));
                }
                [b'0'..=b'9', ..] | [b'-' | b'+', b'0'..=b'9', ..] => return self.number(),
                [b'"', ..] => (Token::Text, self.string_length()?),
                [b':', b':', ..] => (Token::Colons, 2),
                [b'.', b'.', ..] => (Token::Dots, 2),
                _ => {
                    let symbol = self.rest.chars().next().unwrap_or_default();
                    if symbol == char::REPLACEMENT_CHARACTER {
                        return Err(format!("this line has {NOT_UTF_8}"));
                    }
                    (Token::Symbol(symbol), symbol.len_utf8())
                }
            };
            self.cut(length);
            return Ok(token);
        }
    }

    fn string_length(&self) -> Result<usize, String> {
        let mut escaped = true;
        for (at, byte) in (self.rest.bytes().take_while(|&byte| byte != b'\n')).enumerate() {
            if byte == b'"' && !escaped {
                return Ok(at + 1);
            }
            escaped = byte == b'\\' && !escaped;
        }
        Err("this string does not end on its line".into())
    }

    fn number(&mut self) -> Result<Token<'a>, String> {
        let sign = self.cut_while(|byte| byte == b'-' || byte == b'+');
        let (radix, prefix) = match self.rest.as_bytes() {
            [b'0', b'x', digit, ..] if digit.is_ascii_hexdigit() => (16, 2),
            [b'0', b'o', b'0'..=b'7', ..] => (8, 2),
            _ => (10, 0),
        };
        self.cut(prefix);
        let digits = self.cut_while(|byte| char::from(byte).is_digit(radix));
        if let [b'.' | b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'-' | b'+', ..] =
            self.rest.as_bytes()
        {
            self.cut(1);
            self.cut_while(|byte| matches!(byte, b'0'..=b'9' | b'e' | b'E' | b'-' | b'+'));
            return Ok(Token::Float);
        }
        let size = u64::from_str_radix(digits, radix).ok().map(i128::from);
        let number = size.map(|size| if sign == "-" { -size } else { size });
        (number.and_then(|number| number.try_into().ok()))
            .map(Token::Int)
            .ok_or_else(|| format!("the number {sign}{digits:.60} does not fit in 64 bits"))
    }
}
