//! Reading a file, or standard input, as text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::Result;

/// The largest board, with a separator between its cells and in UTF-16, takes a quarter of this.
const MAX_BYTES: u64 = 256 << 20;

/// What to say of a name that has U+FFFD. Two names that differ only there would be taken for one.
pub const NOT_UTF_8: &str = "bytes that are not UTF-8; save the file as UTF-8";

pub struct Input {
    /// What to call it in a message.
    pub name: String,
    /// Without a byte order mark, and with every line ending as `\n`.
    pub text: String,
}

/// Reads UTF-8, or UTF-16 with a byte order mark. The path `-` is standard input.
pub fn read_input(path: &Path) -> Result<Input> {
    let (name, source): (String, io::Result<Box<dyn Read>>) = if path == Path::new("-") {
        ("standard input".into(), Ok(Box::new(io::stdin())))
    } else {
        let file = File::open(path).map(|file| Box::new(file) as _);
        (path.display().to_string(), file)
    };
    let mut bytes = Vec::new();
    source
        .and_then(|source| source.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| format!("{name}: {error}"))?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(format!("{name}: larger than the limit of {} MiB", MAX_BYTES >> 20).into());
    }
    // A byte order mark overrides UTF-8, and is removed. Bytes of another encoding become U+FFFD,
    // which is harmless in a comment, and reported anywhere else.
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    Ok(Input { name, text })
}
