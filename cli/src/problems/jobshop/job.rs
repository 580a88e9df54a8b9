//! Reading one job from its rows of numbers.

use super::shop::Operation;
use crate::fields::{Fault, Line, quoted};

const MAX_LENGTH: i64 = 1_000_000_000;

const DOUBTFUL_COMMA: &str =
    "a comma here may part two numbers or stand within one; use whole numbers and spaces alone";

/// A job's operations, and the line that has their machines.
pub type Job = (usize, Vec<Operation>);

pub fn job_in_pairs(row: &Line, machines: usize) -> Result<Job, Fault> {
    // `0,3 1,2` and `0 3,1 2` are plain, as they are no job if their commas are within numbers.
    let is_a_job = |cells: Vec<&str>| {
        let is_whole = |cell: &&str| cell.split(',').skip(1).all(|it| it.parse() == Ok(0));
        cells.len().is_multiple_of(2) && cells.iter().step_by(2).all(is_whole)
    };
    if with_commas_in_numbers(row).is_some_and(is_a_job) {
        return row.fault(DOUBTFUL_COMMA);
    }
    // `1 000` would be a length of 1 and a machine 0, unless the file pads its machines.
    let is_padded =
        |field: &&&str| field.len() == 3 && field.starts_with('0') && !field.contains('.');
    if let Some(field) = row.fields.iter().step_by(2).find(is_padded)
        && row.fields[0].len() < 3
    {
        return row.fault(format!(
            "{} may be a machine or the end of a length; write thousands with no comma or space",
            quoted(field)
        ));
    }
    let (pairs, []) = row.fields.as_chunks() else {
        let count = row.fields.len();
        return row.fault(format!(
            "this job has {count} numbers, but each operation needs a machine and a length"
        ));
    };
    let operation = |&[of, by]: &[&str; 2]| {
        Ok(Operation {
            machine: machine(row, of, machines)?,
            length: length(row, by)?,
        })
    };
    Ok((
        row.number,
        pairs.iter().map(operation).collect::<Result<_, _>>()?,
    ))
}

pub fn job_in_tables(lengths: &Line, route: &Line, machines: usize) -> Result<Job, Fault> {
    for row in [lengths, route] {
        if with_commas_in_numbers(row).is_some_and(|cells| cells.len() > 1) {
            return row.fault(DOUBTFUL_COMMA);
        }
    }
    let (count, found) = (lengths.fields.len(), route.fields.len());
    if count != found {
        let line = lengths.number;
        return route.fault(format!(
            "this job has {found} machines, but {count} times on line {line}"
        ));
    }
    let operation = |(of, by): (&&str, &&str)| {
        Ok(Operation {
            machine: machine(route, of, machines)?,
            length: length(lengths, by)?,
        })
    };
    let operations = route.fields.iter().zip(&lengths.fields).map(operation);
    Ok((route.number, operations.collect::<Result<_, _>>()?))
}

/// The row's other reading, if it has one: as cells in which commas mark decimals or thousands.
fn with_commas_in_numbers<'t>(row: &Line<'t>) -> Option<Vec<&'t str>> {
    let text = row.text.split('#').next()?;
    let cells = text.split(|c: char| c.is_whitespace() || ";|\"".contains(c));
    let cells = cells.map(|cell| cell.trim_matches([',', '\u{1a}']));
    let cells = Vec::from_iter(cells.filter(|cell| !cell.is_empty()));
    let is_one_number = |cell: &&str| {
        let groups = || cell.split(',').skip(1);
        groups().count() == 1 || groups().all(|group| group.len() == 3)
    };
    (cells.len() < row.fields.len() && cells.iter().all(is_one_number)).then_some(cells)
}

/// A spreadsheet may write 7 as `7.0` or `7E+00`. But `7.000` is also a way to write 7000.
fn number(line: &Line, field: &str) -> Result<i64, Fault> {
    match field.parse::<f64>() {
        _ if field.ends_with(".000") && field != "0.000" => line.fault(format!(
            "the point in {} may mark decimals or thousands; leave it out",
            quoted(field)
        )),
        Ok(number) if number.fract() == 0.0 => Ok(number as i64),
        _ => line.fault(format!(
            "expected a whole number, but found {}",
            quoted(field)
        )),
    }
}

fn length(line: &Line, field: &str) -> Result<i64, Fault> {
    match number(line, field)? {
        length @ 0..=MAX_LENGTH => Ok(length),
        length => line.fault(format!(
            "a length is {length}, but must be from 0 to {MAX_LENGTH}"
        )),
    }
}

fn machine(line: &Line, field: &str, machines: usize) -> Result<usize, Fault> {
    let number = number(line, field)?;
    match usize::try_from(number) {
        Ok(machine) if machine <= machines => Ok(machine),
        _ => line.fault(format!(
            "there is no machine {number}: the shop has {machines}"
        )),
    }
}
