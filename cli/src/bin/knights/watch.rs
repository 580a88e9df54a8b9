//! `knights watch`: the path, drawn as it grows and retreats.

use backtrail::knights::Knights;
use backtrail_cli::stage::Backtracking;
use backtrail_cli::watch::{Watch, check_size};
use backtrail_cli::{Flags, Result, Verdict};

pub fn run(knights: &Knights, watch: &Watch, flags: &Flags) -> Result<Verdict> {
    let (rows, columns) = (knights.rows(), knights.columns());
    check_size(rows, columns)?;
    let title = format!("Knight's tours of {rows}x{columns}");
    watch.run(&title, &mut Backtracking::new(knights.tree()?), flags)
}
