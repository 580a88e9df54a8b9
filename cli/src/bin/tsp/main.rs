//! Looks for a short round trip through all cities: the traveling salesman problem.
//!
//! ```text
//! cargo run --release --bin tsp -- --svg tour.svg
//! cargo run --release --bin tsp -- pr1002.tsp --timeout 10
//! ```
//!
//! The model is in `problems/tsp/model.rs`.

mod picture;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use backtrail::{Neighborhood, Random};
use backtrail_cli::improve::Improve;
use backtrail_cli::problems::tsp::map::Map;
use backtrail_cli::problems::tsp::model::Salesman;
use backtrail_cli::problems::tsp::reader;
use backtrail_cli::svg::SvgFile;
use backtrail_cli::{Flags, Format, Report, Result, Verdict};
use clap::Parser;

const STEPS_A_CITY: u64 = 100_000;
const MOST_USUAL_STEPS: u64 = 25_000_000;

const TOO_SMALL: &str = "most cities lie within 0.5 of the next, and TSPLIB rounds distances to whole \
    numbers; scale the coordinates up, or give them as a CSV file, whose distances are not rounded";

/// Looks for a short round trip through all cities.
///
/// It proves nothing, so it runs to --max-steps or --timeout, or else for up to a few seconds.
/// Ctrl-C also ends it with the best tour so far. Each thread searches with a seed of its own.
#[derive(Parser)]
#[command(name = "tsp")]
struct Arguments {
    /// A symmetric problem of TSPLIB, a CSV file of coordinates, or - for standard input [default: 30 cities]
    file: Option<PathBuf>,
    /// Draw the tour
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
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
        svg,
        improve,
        flags,
    }: &Arguments,
) -> Result<Verdict> {
    let map = match file {
        Some(path) => {
            let input = backtrail_cli::read_input(path)?;
            reader::parse(&input.text)
                .map_err(|(line, error)| format!("{}:{line}: {error}", input.name))?
        }
        None => Map::random(30, 0),
    };
    // A tour has no squares, so none is too large to draw.
    let svg = (svg.as_deref().map(|path| SvgFile::reserve(path, 0, 0))).transpose()?;

    let started = Instant::now();
    let (tour, report) = search(&map, improve, flags)?;
    if let Some(svg) = svg {
        svg.save(tour.as_ref().map(|tour| picture::svg(&map, tour)))?;
    }
    let report = match tour {
        Some(tour) => report.solution(move |out, format| match format {
            Format::Json => Ok(serde_json::to_writer(out, &tour)?),
            Format::Text if !map.names.is_empty() => tour.iter().try_for_each(|&city| {
                let name = map.names[city as usize].replace(char::is_control, " ");
                writeln!(out, "{city} {name}")
            }),
            Format::Text => tour.chunks(16).try_for_each(|cities| {
                let cities: Vec<_> = cities.iter().map(u32::to_string).collect();
                writeln!(out, "{}", cities.join(" "))
            }),
        }),
        None => report,
    };
    Ok(report.print(flags, started)?)
}

/// The best tour, unless the budget ended before there was one, and what to say about it.
fn search(
    map: &Map,
    improve: &Improve,
    flags: &Flags,
) -> Result<(Option<Vec<u32>>, Report<'static>)> {
    let mut budget = flags.budget();
    let salesman = match Salesman::new(map, &mut budget) {
        Ok(salesman) => salesman,
        Err(stop) => return Ok((None, Report::stopped(stop))),
    };
    if map.is_too_small_for(&salesman.initial(&mut Random::new(0)).cities()) {
        return Err(TOO_SMALL.into());
    }
    let usual_steps = MOST_USUAL_STEPS.min(STEPS_A_CITY * map.cities as u64);
    let best = improve.run(
        &salesman,
        map.scale.unwrap_or(1.0),
        flags,
        budget,
        usual_steps,
    )?;
    if best.score.hard > 0 {
        let headline = format!(
            "stopped with no tour that has every fixed edge: {}",
            best.stop
        );
        return Ok((
            None,
            Report::stopped(best.stop)
                .headline(headline)
                .steps(best.steps),
        ));
    }
    let (tour, length) = (best.candidate.cities(), best.score.soft);
    assert_eq!(map.length(&tour), Some(length), "the tour is wrong");
    // Twelve digits hide the error of adding up floats.
    let exact = map
        .scale
        .map(|scale| map.exact_legs(&tour).sum::<f64>() / scale);
    let length: serde_json::Value = match exact {
        Some(exact) => format!("{exact:.11e}")
            .parse::<f64>()?
            .to_string()
            .parse()?,
        None => length.into(),
    };
    let report = Report::found()
        .headline(format!("length {length}, not proved to be the least"))
        .field("cost", length)
        .field("optimal", false);
    Ok((Some(tour), report.steps(best.steps)))
}
