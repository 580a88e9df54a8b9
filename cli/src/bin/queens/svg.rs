//! A solution as a picture.

use std::fmt::Write;

use backtrail::queens::Queens;
use backtrail_cli::Result;
use backtrail_cli::svg::{self, SQUARE, SvgFile};

use crate::show;

/// A shape rather than a character, so that it needs no font.
const QUEEN: &str = "M27 71 17 33 35 54 35 24 45 52 50 19 55 52 65 24 65 54 83 33 73 71z\
    M26 75h48l3 10H23z\
    M12 31a5 5 0 1 1 0 .1zM30 22a5 5 0 1 1 0 .1zM45 17a5 5 0 1 1 0 .1z\
    M60 22a5 5 0 1 1 0 .1zM78 31a5 5 0 1 1 0 .1z";
/// On a larger board a queen is a few pixels wide, and a full square shows better.
const LARGEST_WITH_CROWNS: u32 = 200;

/// Checks and saves the solution with these `columns`, if there is one.
pub fn save(file: SvgFile, queens: &Queens, columns: Option<Vec<u32>>) -> Result<()> {
    if let Some(columns) = &columns {
        queens.check(columns).map_err(show::wrong)?;
    }
    file.save(columns.map(|columns| draw(queens, &columns)))
}

/// The queens that the user placed are blue.
fn draw(queens: &Queens, columns: &[u32]) -> String {
    let n = queens.n();
    let shape = match n {
        ..=LARGEST_WITH_CROWNS => QUEEN,
        _ => "M0 0h100v100H0z",
    };
    let placed: Vec<_> = queens.placed().collect();
    let mut pieces = format!("<defs><path id=\"queen\" d=\"{shape}\"/></defs>\n");
    for (row, &column) in (0..).zip(columns) {
        let is_placed = placed.contains(&(row, column));
        let fill = if is_placed { "#2f62d0" } else { "#1f2430" };
        let (x, y) = (column * SQUARE, row * SQUARE);
        let _ = writeln!(
            pieces,
            r##"<use href="#queen" x="{x}" y="{y}" fill="{fill}"/>"##
        );
    }
    let squares = (0..n).flat_map(|row| (0..n).map(move |column| (row, column)));
    let blocked = squares.filter(|&square| queens.is_blocked(square));
    svg::board(
        &format!("A solution of {n} queens"),
        (n, n),
        blocked,
        &pieces,
    )
}
