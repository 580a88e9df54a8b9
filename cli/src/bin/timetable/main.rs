//! Gives each lecture of a school a room and a period, by hard and soft rules.
//!
//! ```text
//! cargo run --release --bin timetable
//! cargo run --release --bin timetable -- comp01.ctt --timeout 10 > comp01.sol
//! ```
//!
//! The model is in `problems/timetable/model.rs`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use backtrail::Score;
use backtrail_cli::improve::Improve;
use backtrail_cli::problems::timetable::model::Timetabling;
use backtrail_cli::problems::timetable::reader;
use backtrail_cli::problems::timetable::school::{Lecture, School};
use backtrail_cli::{Flags, Format, Input, Report, Result, Verdict};
use clap::Parser;

const STEPS_A_LECTURE: u64 = 125_000;
const MOST_USUAL_STEPS: u64 = 25_000_000;

const SMALL_SCHOOL: &str = "\
Courses: 4\nRooms: 2\nDays: 3\nPeriods_per_day: 3\nCurricula: 2\nConstraints: 2
COURSES:\nAlgebra T1 3 3 60\nLogic T1 2 2 25\nOptics T2 3 2 40\nLatin T3 3 3 32
ROOMS:\nHall 60\nAttic 30
CURRICULA:\nScience 2 Algebra Optics\nArts 2 Logic Latin
UNAVAILABILITY_CONSTRAINTS:\nAlgebra 0 0\nLatin 2 2
END.";

/// Gives each lecture a room and a period, so that no hard rule is broken and the penalty is low.
///
/// It proves nothing, so it runs to --max-steps or --timeout, or else for up to a few seconds.
/// Ctrl-C also ends it with the best timetable so far. Each thread searches with a seed of its own.
#[derive(Parser)]
#[command(name = "timetable")]
struct Arguments {
    /// A school in the .ctt or .ectt format of ITC-2007, or - for standard input [default: a small school]
    file: Option<PathBuf>,
    #[command(flatten)]
    improve: Improve,
    #[command(flatten)]
    flags: Flags,
}

fn main() -> ExitCode {
    backtrail_cli::exit(run(&Arguments::parse()))
}

fn run(
    Arguments {
        file,
        improve,
        flags,
    }: &Arguments,
) -> Result<Verdict> {
    let Input { name, text } = match file {
        Some(path) => backtrail_cli::read_input(path)?,
        None => Input {
            name: "the small school".into(),
            text: SMALL_SCHOOL.into(),
        },
    };
    let school = reader::parse(&text).map_err(|(line, error)| format!("{name}:{line}: {error}"))?;

    let (started, budget) = (Instant::now(), flags.budget());
    let problem = match Timetabling::new(&school) {
        Ok(problem) => problem,
        Err(reason) => return Ok(Report::none_because(reason).print(flags, started)?),
    };
    let lectures: usize = school.courses.iter().map(|course| course.lectures).sum();
    let usual_steps = MOST_USUAL_STEPS.min(STEPS_A_LECTURE * lectures as u64);
    let best = improve.run(&problem, 1.0, flags, budget, usual_steps)?;
    let (timetable, Score { hard, soft }) = (problem.lectures(&best.candidate), best.score);
    assert_eq!(
        school.penalties(&timetable),
        (hard, soft),
        "the cost is wrong"
    );

    let (report, headline) = match hard {
        0 => (
            Report::found(),
            format!("penalty {soft}, not proved to be the least"),
        ),
        _ => (
            Report::stopped(best.stop),
            format!(
                "stopped with broken hard rules: {hard}, and penalty {soft}: {}",
                best.stop
            ),
        ),
    };
    let report = if flags.summary || flags.json {
        report.headline(headline)
    } else {
        backtrail_cli::note(headline);
        report.without_headline()
    };
    let report = (report.field("cost", soft).field("hard", hard))
        .field("optimal", false)
        .solution(|out, format| write_timetable(out, format, &school, &timetable));
    Ok(report.steps(best.steps).print(flags, started)?)
}

fn write_timetable(
    out: &mut dyn Write,
    format: Format,
    school: &School,
    timetable: &[Lecture],
) -> io::Result<()> {
    let mut rows = timetable.iter().map(|lecture| {
        let (course, room) = (&school.courses[lecture.course], &school.rooms[lecture.room]);
        (&course.name, &room.name, lecture.day, lecture.period)
    });
    match format {
        Format::Json => Ok(serde_json::to_writer(out, &rows.collect::<Vec<_>>())?),
        Format::Text => rows.try_for_each(|(course, room, day, period)| {
            writeln!(out, "{course} {room} {day} {period}")
        }),
    }
}
