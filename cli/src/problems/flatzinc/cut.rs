//! Cutting unbounded variables to a range, and knowing when a proof within it holds beyond it.

use backtrail::constraints::{BuiltModel, Flaw, Model, Solver};
use backtrail::prelude::*;

use super::bounds::{self, Interval, is_within};
use super::program::{Constraint, Goal, Program, Remark, Value};
use super::translate::{Translation, translate};

/// A variable without bounds gets at least this far from zero, unless sums of it would overflow.
const USUAL_REACH: i64 = i32::MAX as i64;
/// It may also get this many times further than the largest number in the file.
const HEADROOM: i64 = 1 << 10;

/// The model of a program, and the distance from zero at which it cuts some variable, if it does.
pub fn build(program: &Program<'_>) -> Result<(Translation, Option<i64>), Remark> {
    let bounds = bounds::infer(program);
    let mut reach = match bounds.iter().all(|&own| is_within(own, Model::LIMIT)) {
        true => Model::LIMIT,
        false => (largest_number(program, &bounds).saturating_mul(HEADROOM))
            .clamp(USUAL_REACH, Model::LIMIT),
    };
    let has_open = (0..bounds.len()).any(|var| is_open(program, var));
    loop {
        let mut kept = bounds.clone();
        for var in (0..bounds.len()).filter(|&var| is_open(program, var)) {
            kept[var] = (bounds[var].0.max(-reach), bounds[var].1.min(reach));
        }
        let is_whole = kept == bounds || is_empty(&bounds);
        match translate(program, &kept) {
            Ok(translation) => return Ok((translation, (!is_whole).then_some(reach))),
            Err((_, Some(Flaw::Overflow))) if has_open && reach > 1 << 16 => reach >>= 8,
            Err((remark, _)) => return Err(remark),
        }
    }
}

fn is_open(program: &Program<'_>, var: usize) -> bool {
    !is_within(program.variables[var].bounds, Model::LIMIT)
}

fn is_empty(bounds: &[Interval]) -> bool {
    bounds.iter().any(|(min, max)| min > max)
}

fn largest_number(program: &Program<'_>, bounds: &[Interval]) -> i64 {
    let arguments = program.constraints.iter().flat_map(|it| &it.arguments);
    let constants = (arguments.flat_map(Value::entries)).filter_map(|entry| match entry {
        Value::Int(number) => Some(*number),
        _ => None,
    });
    let numbers = constants.chain(bounds.iter().flat_map(|&(min, max)| [min, max]));
    let sizes = numbers.map(i64::saturating_abs);
    (sizes.filter(|&size| size <= Model::LIMIT).max()).unwrap_or(0)
}

/// After a whole search within `reach`: whether no solution beyond it is better than `best`, or if
/// there was none, whether there is none beyond it either.
///
/// Having to be better may itself keep every variable within reach. Failing that, it is enough if
/// the constraints on the variables that are within reach allow nothing better.
pub fn holds_beyond(
    mut program: Program<'_>,
    reach: i64,
    best: Option<i64>,
    budget: &mut Budget,
) -> bool {
    let better = match (std::mem::take(&mut program.goal), best.map(Value::Int)) {
        (Goal::Minimize(objective), Some(best)) => Some(vec![objective, best]),
        (Goal::Maximize(objective), Some(best)) => Some(vec![best, objective]),
        _ => None,
    };
    let better = better.map(|pair| Constraint::new("int_lt", pair, program.goal_line));
    program.constraints.extend(better);
    let mut bounds = bounds::infer(&program);
    let escapes = |var| is_open(&program, var) && !is_within(bounds[var], reach);
    let escapes = Vec::from_iter((0..bounds.len()).map(escapes));
    if is_empty(&bounds) || !escapes.contains(&true) {
        return true;
    }
    (program.constraints).retain(|constraint| constraint.vars().all(|var| !escapes[var]));
    for var in (0..bounds.len()).filter(|&var| escapes[var]) {
        bounds[var] = (0, 0);
    }
    let has_none = |built: &BuiltModel, budget| {
        Solver::new().solve_within(built, budget) == Outcome::Exhausted
    };
    translate(&program, &bounds).is_ok_and(|relaxed| has_none(&relaxed.built, budget))
}
