//! Reading a job shop.
//!
//! A line has the numbers of jobs and of machines. In the OR-Library's layout each job then has a
//! line, with a machine and a length for each of its operations. In Taillard's, a table of lengths
//! goes with a table of machines. Either source has files of many shops, each under a heading.

use super::job::{Job, job_in_pairs, job_in_tables};
use super::shop::Shop;
use crate::fields::{self, Fault, Line, quoted};

const MAX_OPERATIONS: usize = 10_000;
/// How many of a file's shops a message names.
const MOST_LISTED: usize = 100;

const NO_SIZES: &str = "expected two numbers, of jobs and of machines, such as `6 6`";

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

/// Whether the line may be a job, however it is dressed: it has a machine's number, and then another.
fn may_be_a_job(line: &Line, machines: usize) -> bool {
    let numbers = line.fields.iter().flat_map(|field| {
        let runs = field.split(|c: char| !c.is_ascii_digit() && c != '.');
        let runs = Vec::from_iter(runs.filter_map(|run| run.parse::<f64>().ok()));
        // Three numbers in one field are a date or a time.
        if runs.len() == 3 { Vec::new() } else { runs }
    });
    is_data(line)
        || numbers
            .rev()
            .skip(1)
            .any(|number| number <= machines as f64)
}

/// What stands above one of Taillard's tables.
#[derive(Clone, Copy, PartialEq)]
enum Title {
    Times,
    Machines,
}

impl Title {
    fn of(line: &Line) -> Option<Self> {
        let [word] = line.fields[..] else { return None };
        match &*word.trim_end_matches([':', '=']).to_lowercase() {
            "times" => Some(Self::Times),
            "machines" => Some(Self::Machines),
            _ => None,
        }
    }
}

/// The row at which the times begin, given each title with the count of rows above it, and its line.
fn start_of_times(titles: &[(Title, usize, usize)], jobs: usize) -> Result<usize, Fault> {
    let mut start = None;
    for &(title, above, line) in titles {
        if above != 0 && above != jobs {
            let cause = format!(
                "{above} rows stand above this title, but a table of {jobs} jobs has {jobs}"
            );
            return Err((line, cause));
        }
        let times = if title == Title::Times {
            above
        } else {
            jobs - above
        };
        if *start.get_or_insert(times) != times {
            let cause = "one table must be under `Times`, and the other under `Machines`";
            return Err((line, cause.into()));
        }
    }
    Ok(start.unwrap_or(0))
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

    let (mut rows, mut titles, mut remark, mut numbers) = (Vec::new(), Vec::new(), None, 0);
    for line in lines {
        let title = Title::of(&line);
        if title.is_none() && !may_be_a_job(&line, machines) {
            remark.get_or_insert(line);
            continue;
        }
        // Remarks may only follow the last job. Any other is refused below, as a row.
        rows.extend(remark.take());
        if let Some(title) = title {
            titles.push((title, rows.len(), line.number));
            continue;
        }
        numbers += line.fields.len();
        if numbers > 2 * MAX_OPERATIONS {
            return line.fault(format!("this makes more than {MAX_OPERATIONS} operations"));
        }
        rows.push(line);
    }
    let are_tables = !titles.is_empty() || are_tables(&rows, jobs, machines);
    let wanted = if are_tables { 2 * jobs } else { jobs };
    for row in rows.iter().chain(&remark).take(wanted) {
        if let Some(word) = row.fields.iter().find(|field| !is_number(field)) {
            return row.fault(format!(
                "expected a whole number, but found {}; put # before a heading, unless it is `Times` or `Machines`",
                quoted(word)
            ));
        }
    }
    if sizes.fields.len() > 2 && !are_tables {
        return sizes.fault(NO_SIZES);
    }
    let times = start_of_times(&titles, jobs)?;
    let mut rest = rows.iter().skip(wanted);
    if let Some(surplus) = rest.find(|row| may_be_a_job(row, machines)) {
        let first = sizes.number;
        return surplus.fault(format!(
            "more numbers follow the {jobs} jobs that line {first} announces; put # before a remark"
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
        true => job_in_tables(&rows[times + job], &rows[jobs - times + job], machines),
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
