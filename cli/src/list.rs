//! Printing a tree's solutions as they are found.

use std::io;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::Instant;

use backtrail::prelude::*;

use crate::{Flags, Report, Result, Verdict, note_statistics};

/// Lists up to `limit` solutions. `print` gets each with a report to finish, and returns `None` to
/// pass it over. On threads the order varies, and a report's steps are not known until the end.
pub fn list<P>(
    tree: P,
    limit: Option<u64>,
    flags: &Flags,
    print: impl Fn(P::Solution, Report<'static>) -> Option<io::Result<Verdict>> + Sync,
) -> Result<Verdict>
where
    P: Tree<Solution: Send> + Sync,
{
    let (started, mut budget) = (Instant::now(), flags.budget());
    let limit = limit.unwrap_or(u64::MAX);
    // How many are printed, and how the listing ended if it has.
    let shared = Mutex::new((0, (limit == 0).then_some(Ok(Verdict::Found))));
    let each = |solution, steps| {
        let (printed, end) = &mut *shared.lock().expect("printing does not panic");
        if end.is_none() {
            let report = Report::found().headline(format_args!("solution {}", *printed + 1));
            match print(solution, report.steps(steps).without_statistics()) {
                Some(Ok(Verdict::Found)) => *printed += 1,
                other => *end = other,
            }
            if *printed == limit {
                *end = Some(Ok(Verdict::Found));
            }
        }
        match end {
            Some(_) => ControlFlow::Break(()),
            None => ControlFlow::Continue(()),
        }
    };
    let (stop, steps) = match flags.solving_threads()? {
        _ if limit == 0 => (None, 0),
        Some(threads) => {
            let mut run = DepthFirst::new().on(threads).run(tree);
            let count = run.for_each(&mut budget, |solution| each(solution, 0));
            (count.stop(), run.stats().steps)
        }
        None => {
            let mut run = DepthFirst::new().run(tree);
            let stop = loop {
                match run.resume(&mut budget).into_result() {
                    Ok(Some(solution)) => {
                        if each(solution, run.stats().steps).is_break() {
                            break None;
                        }
                    }
                    other => break other.err(),
                }
            };
            (stop, run.stats().steps)
        }
    };
    let (printed, end) = shared.into_inner().expect("printing does not panic");
    let end = end.transpose()?;
    let closing = match stop {
        _ if end.is_some() => None,
        Some(stop) => Some(Report::stopped(stop)),
        None => (printed == 0).then(Report::none),
    };
    if let Some(report) = closing {
        return Ok(report.steps(steps).print(flags, started)?);
    }
    note_statistics(steps, started);
    Ok(end.unwrap_or(Verdict::Found))
}
