//! `--svg FILE`: the file, and the empty board that the tools draw on.

use std::fmt::Write as _;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::{Result, note};

/// The most rows or columns of a picture. At this size a square is two pixels wide.
const MAX_SIDE: u32 = 1000;
/// The side of a square, in the picture's own units.
pub const SQUARE: u32 = 100;

/// A place for a picture, known to be writable. It is left as it was until there is one.
pub struct SvgFile {
    path: PathBuf,
    /// A file that was there already. It may be a pipe, which must be opened only once.
    existing: Option<File>,
}

impl SvgFile {
    /// Checks the path and the size now, so that no search is wasted.
    pub fn reserve(path: &Path, rows: u32, columns: u32) -> Result<Self> {
        if rows.max(columns) > MAX_SIDE {
            let limit = format!("the limit is {MAX_SIDE} rows and {MAX_SIDE} columns");
            let board = format!("a {rows}x{columns} board");
            return Err(format!("--svg: {board} is too large to draw: {limit}").into());
        }
        if path == Path::new("-") {
            return Err("--svg needs a file name: standard output carries the result".into());
        }
        let existing = match File::create_new(path) {
            Ok(probe) => {
                drop(probe);
                fs::remove_file(path).map(|()| None)
            }
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                OpenOptions::new().append(true).open(path).map(Some)
            }
            Err(error) => Err(error),
        };
        Ok(Self {
            existing: existing.map_err(|error| cannot_write(path, &error))?,
            path: path.into(),
        })
    }

    /// Saves the picture of a solution, or says that there is none to save.
    pub fn save(self, picture: Option<String>) -> Result<()> {
        let Some(picture) = picture else {
            let path = self.path.display();
            note(format_args!("{path} was not written: no solution to draw"));
            return Ok(());
        };
        let written = match self.existing {
            Some(mut pipe) if !self.path.is_file() => pipe.write_all(picture.as_bytes()),
            _ => fs::write(&self.path, picture),
        };
        Ok(written.map_err(|error| cannot_write(&self.path, &error))?)
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> String {
    format!("--svg: cannot write {}: {error}", path.display())
}

/// A whole picture: a board with its `blocked` squares, and `pieces` on top.
pub fn board(
    title: &str,
    (rows, columns): (u32, u32),
    blocked: impl Iterator<Item = (u32, u32)>,
    pieces: &str,
) -> String {
    let side = rows.max(columns).max(1);
    let (width, height) = (columns * SQUARE, rows * SQUARE);
    let edge = 12;
    let (outer_width, outer_height) = (width + 2 * edge, height + 2 * edge);
    let pixels_a_square = (2000 / side).min(40);
    let pixels = |units: u32| (units * pixels_a_square).div_ceil(SQUARE);
    let (pixel_width, pixel_height) = (pixels(outer_width), pixels(outer_height));
    let mut holes = String::new();
    for (row, column) in blocked {
        let _ = write!(holes, "M{} {}h100v100h-100z", column * SQUARE, row * SQUARE);
    }
    if !holes.is_empty() {
        holes = format!("<path class=\"blocked\" fill=\"#4a5263\" d=\"{holes}\"/>\n");
    }
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{pixel_width}" height="{pixel_height}" viewBox="-{edge} -{edge} {outer_width} {outer_height}">
<title>{title}</title>
<defs><pattern id="squares" width="200" height="200" patternUnits="userSpaceOnUse"><path fill="#dfd6c2" d="M100 0h100v100H0v100h100z"/></pattern></defs>
<rect x="-{edge}" y="-{edge}" width="{outer_width}" height="{outer_height}" rx="{edge}" fill="#4a5263"/>
<rect width="{width}" height="{height}" fill="#f8f4ea"/>
<rect width="{width}" height="{height}" fill="url(#squares)"/>
{holes}{pieces}</svg>
"##
    )
}
