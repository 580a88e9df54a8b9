//! The text form of a checkpoint, which docs/checkpoint-format.md describes.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Write};
use core::iter::Peekable;
use core::str::FromStr;

use super::{Checkpoint, CheckpointError, Identity, Ledger};
use crate::schedule::hash;
use crate::walk::{Next, Position};

const VERSION: u64 = 2;

/// All that the checksum covers. It is checked on this form rather than on the text as read, so
/// line endings, spacing and the case of keywords may change in transit.
struct Body<'a>(&'a Checkpoint);

impl Body<'_> {
    /// What format 1 can say is written in it, so that its checksums stay as they are.
    fn version(&self) -> u64 {
        match (self.0.identity.digest, &self.0.identity.bound) {
            (None, None) => 1,
            _ => VERSION,
        }
    }

    fn checksum(&self) -> u64 {
        hash(self.to_string().bytes())
    }
}

impl fmt::Display for Body<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Checkpoint { identity, ledger } = self.0;
        writeln!(f, "backtrail checkpoint {}", self.version())?;
        write_text(f, "tag", &identity.tag)?;
        writeln!(f, "method {}", identity.method)?;
        writeln!(f, "fingerprint {:08x}", identity.fingerprint)?;
        writeln!(f, "shard {}", identity.shard)?;
        if let Some(digest) = identity.digest {
            writeln!(f, "digest {digest:016x}")?;
        }
        if let Some(bound) = &identity.bound {
            write_text(f, "bound", bound)?;
        }
        writeln!(f, "pieces {}/{}", ledger.begun, ledger.pieces)?;
        writeln!(f, "solutions {}\nsteps {}", ledger.solutions, ledger.steps)?;
        for path in &ledger.best {
            f.write_str("best")?;
            write_path(f, path)?;
        }
        for position in &ledger.unfinished {
            write!(f, "todo {}", position.floor)?;
            match position.end {
                Some(end) => write!(f, " {end}")?,
                None => f.write_str(" all")?,
            }
            match position.next {
                Next::Node => f.write_str(" node")?,
                Next::NodeAlone => f.write_str(" alone")?,
                Next::Child(index) => write!(f, " {index}")?,
            }
            f.write_str(" path")?;
            write_path(f, &position.path)?;
        }
        Ok(())
    }
}

fn write_text(f: &mut fmt::Formatter<'_>, key: &str, text: &str) -> fmt::Result {
    write!(f, "{key} \"")?;
    for byte in text.bytes() {
        match byte {
            b'"' | b'%' | ..b' ' | 0x7f.. => write!(f, "%{byte:02x}")?,
            _ => f.write_char(byte.into())?,
        }
    }
    writeln!(f, "\"")
}

fn write_path(f: &mut fmt::Formatter<'_>, path: &[u64]) -> fmt::Result {
    path.iter().try_for_each(|index| write!(f, " {index}"))?;
    writeln!(f)
}

impl fmt::Display for Checkpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}checksum {:016x}", Body(self), Body(self).checksum())
    }
}

impl FromStr for Checkpoint {
    type Err = CheckpointError;

    fn from_str(text: &str) -> Result<Self, CheckpointError> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let numbered = (1..).zip(text.split(['\n', '\r']).map(str::trim));
        let mut lines: Vec<_> = numbered.filter(|(_, line)| !line.is_empty()).collect();
        let version = version_of(lines.first().ok_or(CheckpointError::Truncated)?.1)?;
        let (last_line, checksum) = lines
            .pop()
            .and_then(|(number, line)| Some((number, value_of("checksum", line)?)))
            .filter(|(_, digits)| digits.len() >= 16)
            .ok_or(CheckpointError::Truncated)?;
        let mut reader = Reader {
            lines: lines.into_iter().skip(1).peekable(),
            last_line,
        };
        let checkpoint = Self {
            identity: reader.identity()?,
            ledger: reader.ledger()?,
        };
        let is_same_version = version == Body(&checkpoint).version();
        if !is_same_version || u64::from_str_radix(checksum, 16) != Ok(Body(&checkpoint).checksum())
        {
            return Err(CheckpointError::Altered);
        }
        Ok(checkpoint)
    }
}

fn version_of(first_line: &str) -> Result<u64, CheckpointError> {
    let version = value_of("backtrail", first_line).and_then(|rest| value_of("checkpoint", rest));
    match version.map(str::parse) {
        Some(Ok(version @ 1..=VERSION)) => Ok(version),
        Some(Ok(version)) if version > VERSION => Err(CheckpointError::NewerFormat { version }),
        _ if "backtrail checkpoint".starts_with(first_line) => Err(CheckpointError::Truncated),
        _ => Err(CheckpointError::NotACheckpoint),
    }
}

/// What follows `key`, if the line begins with that word.
fn value_of<'a>(key: &str, line: &'a str) -> Option<&'a str> {
    let (word, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    word.eq_ignore_ascii_case(key).then(|| value.trim_start())
}

struct Reader<I: Iterator> {
    lines: Peekable<I>,
    last_line: usize,
}

impl<'a, I: Iterator<Item = (usize, &'a str)>> Reader<I> {
    /// Reads the next line, whose form is `expected` and whose key is that form's first word.
    fn line<T>(
        &mut self,
        expected: &'static str,
        parse: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<T, CheckpointError> {
        let (line, text) = self.lines.next().unwrap_or((self.last_line, ""));
        let key = expected.split(' ').next();
        key.and_then(|key| parse(value_of(key, text)?))
            .ok_or(CheckpointError::Malformed { line, expected })
    }

    /// As [`line`](Self::line), if the next line has that key.
    fn optional<T>(
        &mut self,
        expected: &'static str,
        parse: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<Option<T>, CheckpointError> {
        let both = expected.split(' ').next().zip(self.lines.peek());
        let value = both.and_then(|(key, (_, text))| value_of(key, text));
        value.map(|_| self.line(expected, parse)).transpose()
    }

    fn identity(&mut self) -> Result<Identity, CheckpointError> {
        let word = |text: &str| (!text.is_empty()).then(|| text.to_ascii_lowercase());
        Ok(Identity {
            tag: self.line("tag \"TEXT\"", parse_text)?,
            method: self.line("method NAME", word)?,
            fingerprint: self.line("fingerprint HEX", |hex| u32::from_str_radix(hex, 16).ok())?,
            shard: self.line("shard INDEX/COUNT", |shard| shard.parse().ok())?,
            digest: self.optional("digest HEX", |hex| u64::from_str_radix(hex, 16).ok())?,
            bound: self.optional("bound \"TEXT\"", parse_text)?,
        })
    }

    fn ledger(&mut self) -> Result<Ledger, CheckpointError> {
        let (begun, pieces) = self.line("pieces BEGUN/ALL", |text| {
            let (begun, all) = text.split_once('/')?;
            let numbers = begun.parse().ok().zip(all.parse().ok());
            numbers.filter(|(begun, all): &(u64, u64)| begun <= all)
        })?;
        let mut ledger = Ledger {
            begun,
            pieces,
            solutions: self.line("solutions NUMBER", |number| number.parse().ok())?,
            steps: self.line("steps NUMBER", |number| number.parse().ok())?,
            ..Ledger::default()
        };
        while let Some(&(_, text)) = self.lines.peek() {
            if value_of("best", text).is_some() {
                ledger.best.push(self.line("best INDEX...", parse_path)?);
            } else {
                let position = self.line("todo FLOOR END NEXT path INDEX...", parse_position)?;
                ledger.unfinished.push(position);
            }
        }
        Ok(ledger)
    }
}

fn parse_text(text: &str) -> Option<String> {
    let mut parts = text.strip_prefix('"')?.strip_suffix('"')?.split('%');
    let mut bytes = Vec::from(parts.next()?);
    for part in parts {
        let (hex, rest) = part.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(hex, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    String::from_utf8(bytes).ok()
}

fn parse_path(text: &str) -> Option<Vec<u64>> {
    let indices = text.split_whitespace();
    indices.map(|index| index.parse().ok()).collect()
}

fn parse_position(text: &str) -> Option<Position> {
    let text = text.to_ascii_lowercase();
    let (head, path) = text.split_once("path")?;
    let [floor, end, next] = head.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    let position = Position {
        path: parse_path(path)?,
        floor: floor.parse().ok()?,
        end: match end {
            "all" => None,
            index => Some(index.parse().ok()?),
        },
        next: match next {
            "node" => Next::Node,
            "alone" => Next::NodeAlone,
            index => Next::Child(index.parse().ok()?),
        },
    };
    (position.floor <= position.path.len()).then_some(position)
}
