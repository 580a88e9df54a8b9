//! Writing a solution. Either form for people reads back in with `--file`.

use std::io::{self, Write};

use backtrail::queens::{Queens, Solution};

use crate::common::{Format, Report, interrupt};

/// A wider board wraps in most terminals.
const WIDEST_PICTURE: usize = 64;

/// Checks `solution` against the board, and adds it to `report`.
pub fn checked<'a>(
    report: Report<'a>,
    queens: &'a Queens,
    solution: Solution,
) -> io::Result<Report<'a>> {
    queens.check(solution.columns()).map_err(wrong)?;
    let is_blocked = |square| queens.is_blocked(square);
    Ok(with_columns(
        report,
        solution.into_columns().into_iter(),
        is_blocked,
    ))
}

pub fn wrong(fault: backtrail::queens::Fault) -> io::Error {
    io::Error::other(format!("the solver's answer failed its check: {fault}"))
}

pub fn with_columns<'a>(
    report: Report<'a>,
    columns: impl ExactSizeIterator<Item = u32> + 'a,
    is_blocked: impl Fn((u32, u32)) -> bool + 'a,
) -> Report<'a> {
    report.solution(move |out, format| {
        let n = columns.len();
        match format {
            Format::Json => write_list(out, columns, ",", |out, _, column| write!(out, "{column}")),
            Format::Text if (1..=WIDEST_PICTURE).contains(&n) => draw(out, columns, is_blocked),
            Format::Text => {
                write!(out, "letting n = {n}\nletting init = ")?;
                write_list(out, columns, ",\n", |out, row, column| {
                    write!(out, "[{row},{column}]")
                })?;
                writeln!(out)
            }
        }
    })
}

fn write_list(
    out: &mut dyn Write,
    columns: impl Iterator<Item = u32>,
    separator: &str,
    write: impl Fn(&mut dyn Write, usize, u32) -> io::Result<()>,
) -> io::Result<()> {
    write!(out, "[")?;
    for (row, column) in columns.enumerate() {
        if row > 0 {
            out.write_all(separator.as_bytes())?;
            if row % (1 << 16) == 0 && interrupt().is_cancelled() {
                return Err(io::ErrorKind::Interrupted.into());
            }
        }
        write(out, row, column)?;
    }
    write!(out, "]")
}

fn draw(
    out: &mut dyn Write,
    columns: impl ExactSizeIterator<Item = u32>,
    is_blocked: impl Fn((u32, u32)) -> bool,
) -> io::Result<()> {
    let n = columns.len() as u32;
    for (row, queen) in (0..).zip(columns) {
        let cell = |column| match column {
            _ if column == queen => "Q",
            _ if is_blocked((row, column)) => "#",
            _ => ".",
        };
        writeln!(out, "{}", (0..n).map(cell).collect::<Vec<_>>().join(" "))?;
    }
    Ok(())
}
