//! Listing solutions. Two that differ only in variables which are not shown count as one.
//!
//! A search may go through countless values of such variables, and never get to another solution.
//! So from its first repeat on, it takes turns with a walk that decides the shown variables first
//! and backs up once they have been printed. Whichever ends first has seen all solutions.

use std::cell::RefCell;
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};

use backtrail::constraints::{BuiltModel, Solution, ValueOrder, Var, VarOrder};
use backtrail::prelude::*;
use backtrail_cli::problems::flatzinc::cut;
use backtrail_cli::problems::flatzinc::program::{Phase, Program};

use crate::output::Printer;
use crate::search::Ending;
use crate::watchdog::watched;

/// The steps of each search's turn.
const TURN: u64 = 1 << 10;

/// Prints up to `limit` different solutions.
pub fn list(
    search: &mut dyn Search<Solution = Solution>,
    program: &Program<'_>,
    printer: &mut Printer<impl Write>,
    limit: u64,
    budget: &mut Budget,
) -> io::Result<Ending> {
    let (printed, own_vars) = (RefCell::new(HashSet::new()), printer.vars.clone());
    let count = || printed.borrow().len() as u64;
    let mut print_if_new = |solution: Solution, vars: &[Var]| {
        let values = solution.values(vars);
        let is_new = printed.borrow_mut().insert(digest(&values));
        if is_new {
            printer.solution(&values)?;
        }
        io::Result::Ok(is_new)
    };
    let ending = |exhausted, stats| Ending {
        printed: count(),
        exhausted,
        stats,
        ..Ending::default()
    };

    loop {
        let solution = match search.resume(budget).into_result() {
            Ok(Some(solution)) => solution,
            end => return Ok(ending(end.is_ok(), search.stats())),
        };
        if !print_if_new(solution, &own_vars)? {
            break;
        }
        if count() == limit {
            return Ok(ending(false, search.stats()));
        }
    }

    let rebuilt = watched(budget, None, || cut::build(&shown_first(program)));
    let (other, _) = rebuilt.map_err(|(_, cause)| io::Error::other(cause))?;
    let was_printed = |state: &<BuiltModel as Tree>::State| {
        let values = other.shown.iter().map(|&var| state.domains().value(var));
        let values: Option<Vec<_>> = values.collect();
        values.is_some_and(|values| printed.borrow().contains(&digest(&values)))
    };
    let mut walk = DepthFirst::new().run((&other.built).prune(was_printed));
    let mut lead = 0;
    let exhausted = loop {
        let walks = lead < 0;
        let (next, vars): (&mut dyn Search<Solution = Solution>, _) = match walks {
            true => (&mut walk, &other.shown),
            false => (search, &own_vars),
        };
        let (outcome, left) = budget.lend(TURN, |turn| (next.resume(turn), turn.steps_left()));
        // The search that has taken fewer steps goes next.
        let taken = 1 + (TURN - left.unwrap_or(0)) as i64;
        lead += if walks { taken } else { -taken };
        match outcome {
            Outcome::Found(solution) => drop(print_if_new(solution, vars)?),
            Outcome::Stopped(Stop::Steps) => {}
            end => break end == Outcome::Exhausted,
        }
        if count() == limit {
            break false;
        }
    };
    let mut stats = search.stats();
    stats.steps += walk.stats().steps;
    Ok(ending(exhausted, stats))
}

/// 128 bits stand for a solution, however many values it has.
fn digest(values: &[i64]) -> [u64; 2] {
    [0, 1].map(|half| {
        let mut hasher = DefaultHasher::new();
        (half, values).hash(&mut hasher);
        hasher.finish()
    })
}

/// The same program, with its shown variables decided before any other.
fn shown_first<'a>(program: &Program<'a>) -> Program<'a> {
    let shown: HashSet<_> = program.shown_vars().collect();
    let mut first = program.phases.clone();
    for phase in &mut first {
        phase.vars.retain(|var| shown.contains(var));
    }
    first.push(Phase {
        vars: program.shown_vars().collect(),
        order: VarOrder::FewestValues,
        values: ValueOrder::Min,
    });
    let mut reordered = program.clone();
    reordered.phases.splice(..0, first);
    reordered
}
