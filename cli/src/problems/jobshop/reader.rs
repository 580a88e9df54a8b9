//! Reading a job shop.
//!
//! A line has the numbers of jobs and of machines. In the OR-Library's layout each job then has a
//! line, with a machine and a length for each of its operations. In Taillard's, a table of lengths
//! is followed by a table of machines. Either source has files of many shops, each under a heading.

use super::shop::{Operation, Shop};
use crate::fields::{self, Fault, Line, quoted};

const MAX_OPERATIONS: usize = 10_000;
const MAX_LENGTH: i64 = 1_000_000_000;
/// How many of a file's shops a message names.
const MOST_LISTED: usize = 100;

const NO_SIZES: &str = "expected two numbers, of jobs and of machines, such as `6 6`";

/// A job's operations, and the line that has their machines.
type Job = (usize, Vec<Operation>);

/// Reads a file of one shop.
pub fn parse(text: &str) -> Result<Shop, Fault> {
    parse_one_of(text, None)
}

/// Reads the shop that has the name `chosen`, or else that place in the file, from 1.
pub fn parse_one_of(text: &str, chosen: Option<&str>) -> Result<Shop, Fault> {
    let mut sections = Vec::<Section>::new();
    let mut heading = Some((None, 1, 0));
    for line in lines(text) {
        if let Some(name) = name_in_heading(&line) {
            heading = Some((
                name,
                line.number,
                line.text.as_ptr().addr() - text.as_ptr().addr(),
            ));
        } else if is_data(&line)
            && let Some((name, line, start)) = heading.take()
        {
            let name = name.map_or_else(|| (sections.len() + 1).to_string(), String::from);
            sections.push(Section { name, line, start });
        }
    }
    let names = || {
        let names = sections.iter().take(MOST_LISTED);
        let names =
            Vec::from_iter(names.map(|it| format!("{:.30}", it.name.escape_debug().to_string())));
        names.join(" ")
            + if sections.len() > MOST_LISTED {
                " …"
            } else {
                ""
            }
    };
    let place = match (chosen, &sections[..]) {
        (_, []) => {
            return Err((
                1,
                "no line gives the numbers of jobs and machines, such as `6 6`".into(),
            ));
        }
        (None, [_]) => 0,
        (None, [_, second, ..]) => {
            let (count, names) = (sections.len(), names());
            let cause = format!("the file has {count} shops; choose one with --instance: {names}");
            return Err((second.line, cause));
        }
        (Some(chosen), _) => (sections
            .iter()
            .position(|it| it.name.eq_ignore_ascii_case(chosen)))
        .or_else(|| chosen.parse::<usize>().ok()?.checked_sub(1))
        .filter(|&place| place < sections.len())
        .ok_or_else(|| {
            (
                1,
                format!(
                    "no shop is called {}; the file has: {}",
                    quoted(chosen),
                    names()
                ),
            )
        })?,
    };
    let end = sections
        .get(place + 1)
        .map_or(text.len(), |next| next.start);
    let Section { line, start, .. } = sections[place];
    shop(lines(&text[start..end]).map(|own| Line {
        number: own.number + line - 1,
        ..own
    }))
}

/// Where a shop begins, as a line and as an offset in the text.
struct Section {
    name: String,
    line: usize,
    start: usize,
}

/// The lines that have fields, without any comment at their end.
fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    fields::lines(text).map(|mut line| {
        if let Some(at) = line.fields.iter().position(|field| field.contains('#')) {
            line.fields.truncate(at + 1);
            line.fields[at] = line.fields[at].split('#').next().unwrap_or_default();
            line.fields.retain(|field| !field.is_empty());
        }
        line
    })
}

/// If the line begins a shop, the name that it gives, if any.
fn name_in_heading<'t>(line: &Line<'t>) -> Option<Option<&'t str>> {
    let is = |field: &str, word: &str| field.eq_ignore_ascii_case(word);
    match line.fields[..] {
        [first, name] if is(first, "instance") => Some(Some(name)),
        [_, of, jobs, ..] if is(of, "of") && is(jobs, "jobs") => Some(None),
        _ => None,
    }
}

fn is_number(field: &&str) -> bool {
    field.parse().is_ok_and(f64::is_finite)
}

/// Whether the line begins with numbers. Any other is a title.
fn is_data(line: &Line) -> bool {
    line.fields.iter().take(2).all(is_number)
}

fn shop<'t>(lines: impl Iterator<Item = Line<'t>>) -> Result<Shop, Fault> {
    let mut lines = lines.skip_while(|line| !is_data(line));
    let sizes = lines.next().expect("a section has a line of numbers");
    // Taillard's files add two seeds and two bounds.
    let ([jobs, machines] | [jobs, machines, _, _, _, _]) = sizes.fields[..] else {
        return sizes.fault(NO_SIZES);
    };
    let size = |field, what| sizes.whole(field, what, 1..=MAX_OPERATIONS as i64);
    let jobs = size(jobs, "the number of jobs")? as usize;
    let machines = size(machines, "the number of machines")? as usize;

    let (mut rows, mut numbers, mut is_titled) = (Vec::new(), 0, false);
    for line in lines {
        let is_title =
            matches!(line.fields[..], [_]) && ["TIMES", "MACHINES"].contains(&&*line.entry().0);
        is_titled |= is_title;
        let has_numbers = line
            .fields
            .windows(2)
            .any(|pair| pair.iter().all(is_number));
        // Titles, rules and remarks may follow the last job.
        if !is_title && (rows.len() < jobs || has_numbers || is_data(&line)) {
            numbers += line.fields.len();
            if numbers > 2 * MAX_OPERATIONS {
                return line.fault(format!("this makes more than {MAX_OPERATIONS} operations"));
            }
            rows.push(line);
        }
    }
    let are_tables = is_titled || are_tables(&rows, jobs, machines);
    if sizes.fields.len() > 2 && !are_tables {
        return sizes.fault(NO_SIZES);
    }
    let wanted = if are_tables { 2 * jobs } else { jobs };
    if let Some(surplus) = rows.get(wanted) {
        let first = sizes.number;
        return surplus.fault(format!(
            "more numbers follow the {jobs} jobs that line {first} announces"
        ));
    }
    if rows.len() < wanted {
        let found = rows.len();
        return sizes.fault(match are_tables {
            true => {
                format!("{jobs} jobs need {wanted} rows of times and machines, but {found} follow")
            }
            false => format!("this announces {jobs} jobs, but {found} follow"),
        });
    }
    let job = |job: usize| match are_tables {
        true => job_in_tables(&rows[job], &rows[jobs + job], machines),
        false => job_in_pairs(&rows[job], machines),
    };
    numbered_from_0((0..jobs).map(job).collect::<Result<_, _>>()?, machines)
}

/// Whether rows with no titles are two tables, of which the second has each machine once in a row.
fn are_tables(rows: &[Line], jobs: usize, machines: usize) -> bool {
    let is_a_route = |row: &Line| {
        let mut route = Vec::from_iter(row.fields.iter().filter_map(|it| it.parse::<f64>().ok()));
        route.sort_by(f64::total_cmp);
        route.len() == machines
            && route[0] <= 1.0
            && route.windows(2).all(|pair| pair[0] + 1.0 == pair[1])
    };
    rows.len() == 2 * jobs
        && rows.iter().all(|row| row.fields.len() == machines)
        && rows[jobs..].iter().all(is_a_route)
}

fn job_in_pairs(row: &Line, machines: usize) -> Result<Job, Fault> {
    let (pairs, []) = row.fields.as_chunks() else {
        row.fields
            .iter()
            .try_for_each(|field| number(row, field).map(drop))?;
        let count = row.fields.len();
        return row.fault(format!(
            "this job has {count} numbers, but each operation needs a machine and a length"
        ));
    };
    let may_be_split = row.text.contains([' ', '\t', ';'])
        && (row.text.as_bytes().windows(3))
            .any(|it| matches!(it, [b'0'..=b'9', b',', b'0'..=b'9']));
    if pairs.len() > machines && may_be_split {
        return row
            .fault("a comma here may part two numbers or stand within one; use spaces alone");
    }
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

fn job_in_tables(lengths: &Line, route: &Line, machines: usize) -> Result<Job, Fault> {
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

/// A file numbers its machines from 1 if the last one's number says so.
fn numbered_from_0(jobs: Vec<Job>, machines: usize) -> Result<Shop, Fault> {
    let line_with = |machine| {
        let has_it = |job: &&Job| job.1.iter().any(|operation| operation.machine == machine);
        jobs.iter().find(has_it).map(|job| job.0)
    };
    let first = match (line_with(0), line_with(machines)) {
        (Some(zero), Some(line)) => {
            let cause =
                format!("machine {machines} is one too many, as line {zero} has a machine 0");
            return Err((line, cause));
        }
        (_, last) => usize::from(last.is_some()),
    };
    let mut jobs: Vec<_> = jobs.into_iter().map(|job| job.1).collect();
    for operation in jobs.iter_mut().flatten() {
        operation.machine -= first;
    }
    Ok(Shop { machines, jobs })
}
