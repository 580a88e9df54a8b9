//! The board that the command line describes.

use std::path::PathBuf;

use backtrail::queens::{ParseError, Queens};
use backtrail_cli::{Result, parse_square, read_input};

const CHESSBOARD: u32 = 8;

#[derive(Default, clap::Args)]
pub struct Board {
    /// The size of the board [default: 8, or that of --file]
    n: Option<u32>,
    /// A picture of . Q and #, or a CSPLib file; - is standard input
    #[arg(long, value_name = "F")]
    file: Option<PathBuf>,
    /// Require a queen on row,column, counted from 0; may be repeated
    #[arg(long, value_name = "R,C", value_parser = parse_square, allow_hyphen_values = true)]
    place: Vec<(u32, u32)>,
    /// Forbid a queen on row,column; may be repeated
    #[arg(long, value_name = "R,C", value_parser = parse_square, allow_hyphen_values = true)]
    block: Vec<(u32, u32)>,
}

impl Board {
    /// The size, if that is all there is to the board. It may be too large for a [`Queens`].
    pub fn bare_size(&self) -> Option<u32> {
        let bare = self.file.is_none() && self.place.is_empty() && self.block.is_empty();
        bare.then(|| self.n.unwrap_or(CHESSBOARD))
    }

    pub fn queens(&self) -> Result<Queens> {
        let mut queens = match &self.file {
            None => Queens::new(self.n.unwrap_or(CHESSBOARD))?,
            Some(path) => {
                let input = read_input(path)?;
                let queens: Queens = input.text.parse().map_err(|error: ParseError| {
                    format!("{}:{}: {}", input.name, error.line(), error.cause())
                })?;
                if let Some(n) = self.n.filter(|&n| n != queens.n()) {
                    let (name, size) = (input.name, queens.n());
                    return Err(format!("{name}: the board has n = {size}, but N is {n}").into());
                }
                queens
            }
        };
        for &square in &self.place {
            queens.place(square)?;
        }
        for &square in &self.block {
            queens.block(square)?;
        }
        Ok(queens)
    }
}

/// Symmetry is a property of the open board only.
pub fn check_unique(queens: &Queens, unique: bool) -> Result<()> {
    if unique && !queens.is_open() {
        return Err(
            "--unique needs an open board: placed or blocked squares break its symmetry".into(),
        );
    }
    Ok(())
}

/// Whether to walk the whole board row by row. Its steps are the cheapest, but past this size
/// fewest options first needs so many fewer.
pub fn suits_row_by_row(queens: &Queens) -> bool {
    queens.n() <= if queens.is_open() { 28 } else { 20 }
}
