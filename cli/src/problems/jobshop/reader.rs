//! Reading a job shop in the format of the OR-Library.
//!
//! A line has the numbers of jobs and of machines. Then each job has a line, with a machine and a
//! length for each of its operations.

use super::shop::{Operation, Shop};

const MAX_OPERATIONS: i64 = 10_000;
const MAX_LENGTH: i64 = 1_000_000_000;

/// An error is a line, counted from 1, and what is wrong there.
pub fn parse(text: &str) -> Result<Shop, (usize, String)> {
    let lines = (1..)
        .zip(text.lines())
        .map(|(line, content)| (line, fields(content)));
    let has_words = |fields: &[&str]| fields.iter().any(|field| number(field).is_none());
    // Titles, rules and comments may stand above the sizes, and after the last job.
    let mut lines = (lines.filter(|(_, fields)| !fields.is_empty()))
        .skip_while(|(_, fields)| has_words(fields));
    let (first, sizes) = lines.next().ok_or((
        1,
        "no line gives the numbers of jobs and machines, such as `6 6`".into(),
    ))?;
    let (jobs, machines) = match numbers(&sizes).map_err(|error| (first, error))?[..] {
        [jobs @ 1..=MAX_OPERATIONS, machines @ 1..=MAX_OPERATIONS]
            if jobs * machines <= MAX_OPERATIONS =>
        {
            (jobs as usize, machines as usize)
        }
        [_, _] => {
            return Err((
                first,
                format!("jobs times machines must be from 1 to {MAX_OPERATIONS}"),
            ));
        }
        _ => {
            return Err((
                first,
                "expected two numbers, of jobs and of machines, such as `6 6`".into(),
            ));
        }
    };

    let mut rows = Vec::new();
    for (line, fields) in lines {
        if rows.len() < jobs {
            rows.push((line, job(&fields, machines).map_err(|error| (line, error))?));
        } else if !has_words(&fields) {
            return Err((
                line,
                format!("more numbers follow the {jobs} jobs that line {first} announces"),
            ));
        }
    }
    if rows.len() < jobs {
        return Err((
            first,
            format!("this announces {jobs} jobs, but {} follow", rows.len()),
        ));
    }

    // Machines are numbered from 1 if the last one's number says so.
    let line_with = |machine| {
        rows.iter()
            .find(|row| row.1.iter().any(|step| step.machine == machine))
            .map(|row| row.0)
    };
    let base = match (line_with(0), line_with(machines)) {
        (Some(zero), Some(line)) => {
            return Err((
                line,
                format!("machine {machines} is one too many, as line {zero} has a machine 0"),
            ));
        }
        (_, last) => usize::from(last.is_some()),
    };
    let mut jobs: Vec<_> = rows.into_iter().map(|row| row.1).collect();
    jobs.iter_mut()
        .flatten()
        .for_each(|operation| operation.machine -= base);
    Ok(Shop { machines, jobs })
}

fn fields(line: &str) -> Vec<&str> {
    let content = line.split('#').next().unwrap_or_default();
    let is_separator = |c: char| c.is_whitespace() || ",;|\"\u{1a}".contains(c);
    content
        .split(is_separator)
        .filter(|field| !field.is_empty())
        .collect()
}

/// A spreadsheet may write 7 as `7.0`.
fn number(field: &str) -> Option<i64> {
    let (whole, fraction) = field.split_once('.').unwrap_or((field, ""));
    whole
        .parse()
        .ok()
        .filter(|_| matches!(fraction, "" | "0" | "00"))
}

fn numbers(fields: &[&str]) -> Result<Vec<i64>, String> {
    let whole = |field: &&str| {
        number(field).ok_or_else(|| {
            format!(
                "expected a whole number, but found \"{:.20}\"",
                field.escape_debug().to_string()
            )
        })
    };
    fields.iter().map(whole).collect()
}

fn job(fields: &[&str], machines: usize) -> Result<Vec<Operation>, String> {
    let numbers = numbers(fields)?;
    if numbers.len() != 2 * machines {
        return Err(format!(
            "this job has {} numbers, but needs a machine and a length for each of {machines} operations",
            numbers.len()
        ));
    }
    let operation = |&[machine, length]: &[i64; 2]| match usize::try_from(machine) {
        _ if !(0..=MAX_LENGTH).contains(&length) => Err(format!(
            "a length is {length}, but must be from 0 to {MAX_LENGTH}"
        )),
        Ok(machine) if machine <= machines => Ok(Operation { machine, length }),
        _ => Err(format!(
            "there is no machine {machine}: the shop has {machines}"
        )),
    };
    numbers.as_chunks().0.iter().map(operation).collect()
}
