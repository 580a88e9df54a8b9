//! The default way to solve a board with placed queens or blocked squares.
//!
//! The complete search always runs, so an unsolvable board gets its proof. Where repair is likely
//! to be quicker it goes first, and then takes ever longer turns with the complete search.

use backtrail::prelude::*;
use backtrail::queens::Queens;

use crate::common::Result;
use crate::solve::{Attempt, backtracking};

/// Enough repairs for most large open boards.
const FIRST_TURN: u64 = 256;
/// The complete search takes this many steps for each repair.
const COMPLETE_SHARE: u64 = 16;

pub fn solve(
    queens: &Queens,
    seed: u64,
    threads: Option<Threads>,
    budget: &mut Budget,
) -> Result<Attempt> {
    // With limited steps, any spent on repair might be the ones that the proof lacked.
    let repairs = budget.steps_left().is_none() && is_large_and_mostly_open(queens);
    let mut repair = repairs.then(|| MinConflicts::new().with_seed(seed).run(queens));
    let (tree, strategy) = (queens.fewest_first()?, backtracking(threads));
    // Made only if it is needed: its state takes time in proportion to the squares.
    let mut complete = None;
    let mut turn = FIRST_TURN;
    let outcome = loop {
        if let Some(repair) = &mut repair
            && let found @ Outcome::Found(_) = budget.lend(turn, |loan| repair.resume(loan))
        {
            break found;
        }
        let complete = complete.get_or_insert_with(|| strategy.start(&tree));
        match budget.lend(turn.saturating_mul(COMPLETE_SHARE), |loan| {
            complete.resume(loan)
        }) {
            Outcome::Stopped(Stop::Steps) if budget.steps_left() != Some(0) => {}
            outcome => break outcome,
        }
        turn = turn.saturating_mul(2);
    };
    let steps = repair.map_or(0, |repair| repair.stats().steps)
        + complete.map_or(0, |complete| complete.stats().steps);
    Ok(Attempt {
        outcome,
        steps,
        conflicts: None,
    })
}

fn is_large_and_mostly_open(queens: &Queens) -> bool {
    let n = queens.n();
    let squares = (0..n).flat_map(|row| (0..n).map(move |column| (row, column)));
    let blocked = squares.filter(|&square| queens.is_blocked(square)).count();
    let n = n as usize;
    n >= 64 && queens.placed().count() <= n * 3 / 4 && blocked <= n * n / 2
}
