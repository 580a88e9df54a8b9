//! Packs the most value into a knapsack, and proves that no packing is better.
//!
//! ```text
//! cargo run --release --bin knapsack -- --items 100 --seed 7
//! cargo run --release --bin knapsack -- --items 10000 --timeout 2 --summary
//! ```
//!
//! The model is in `problems/knapsack/model.rs`.

use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Instant;

use backtrail::prelude::*;
use backtrail::{Gain, Optimum};
use backtrail_cli::problems::knapsack::instance;
use backtrail_cli::problems::knapsack::instance::Item;
use backtrail_cli::problems::knapsack::model::Knapsack;
use backtrail_cli::{Flags, Format, Report, Result, Verdict};
use clap::Parser;

/// Their total weight still fits in a `u32`.
const MAX_ITEMS: i64 = 1_000_000;

/// Packs the most value into a knapsack, by branch and bound. The items come from the seed.
///
/// With several hundred items the proof may never come. Ctrl-C, --timeout and --max-steps all end
/// the search with the best packing so far.
#[derive(Parser)]
#[command(name = "knapsack")]
struct Arguments {
    /// How many items to choose from, up to 1,000,000
    #[arg(long, default_value_t = 30, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(..=MAX_ITEMS))]
    items: u32,
    #[command(flatten)]
    flags: Flags,
}

fn main() -> ExitCode {
    backtrail_cli::exit(run(&Arguments::parse()))
}

fn run(arguments: &Arguments) -> Result<Verdict> {
    let flags = &arguments.flags;
    let (items, capacity) = instance::generate(arguments.items, flags.seed);
    let knapsack = Knapsack::new(&items, capacity.into());
    let mut search = match flags.solving_threads()? {
        Some(threads) => BranchAndBound::new()
            .on(threads)
            .start_optimizing(&knapsack),
        None => BranchAndBound::new().start_optimizing(&knapsack),
    };
    let started = Instant::now();
    let (taken, Gain(value), stop) = match search.optimize(&mut flags.budget()) {
        Optimum::Proved(taken, value) => (taken, value, None),
        Optimum::BestSoFar(taken, value, stop) => (taken, value, Some(stop)),
        // The first packing takes a step for each item. Until then the best is the empty one.
        Optimum::Stopped(stop) => (Vec::new(), Gain(0), Some(stop)),
        Optimum::Exhausted => unreachable!("taking nothing is always a packing"),
    };
    let report = packing(&items, capacity, taken, value, stop);
    Ok(report.steps(search.stats().steps).print(flags, started)?)
}

/// Checks a packing, and reports it. It is the best there is unless the search was stopped.
fn packing(
    items: &[Item],
    capacity: u32,
    taken: Vec<usize>,
    value: u64,
    stop: Option<Stop>,
) -> Report<'_> {
    let weight: u32 = taken.iter().map(|&place| items[place].weight).sum();
    let values = taken.iter().map(|&place| u64::from(items[place].value));
    assert_eq!(
        value,
        values.sum::<u64>(),
        "the search miscounted the value"
    );
    assert!(weight <= capacity, "the search overfilled the knapsack");
    let (report, claim) = match stop {
        None => (Report::found(), "proved to be the most".into()),
        Some(stop) => (
            Report::stopped(stop),
            format!("not proved to be the most: {stop}"),
        ),
    };
    let (count, all) = (taken.len(), items.len());
    report
        .headline(format!(
            "value {value}, {claim}\n{count} of {all} items, weighing {weight} of {capacity}"
        ))
        .field("value", value)
        .field("weight", weight)
        .field("capacity", capacity)
        .field("optimal", stop.is_none())
        .solution(move |out, format| match format {
            Format::Json => write!(out, "{}", serde_json::Value::from(taken)),
            Format::Text => write_table(out, items, &taken),
        })
}

fn write_table(out: &mut dyn Write, items: &[Item], taken: &[usize]) -> io::Result<()> {
    writeln!(out, "  item  weight  value")?;
    taken.iter().try_for_each(|&place| {
        let Item { weight, value } = items[place];
        writeln!(out, "{place:6}  {weight:6}  {value:5}")
    })
}
