//! One lawful repair problem, with a switch for each way to break it.

use std::borrow::Cow;
use std::cell::Cell;

use backtrail::prelude::*;
use backtrail::testing::{Action, Law, RepairLaws};

use crate::assert_caught;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bug {
    None,
    DeltaOffByOne,
    /// `conflicts_of` and so `delta` miss a clash of 2s with the left neighbor.
    ConflictsOfMissesAClash,
    ConflictsOfCountsTwice,
    ConflictsOfReadsItsOwnValue,
    AssignMovesANeighbor,
    /// The running total goes wrong when a variable is given the value that it has.
    ReassignDrifts,
    /// It goes wrong when a variable is changed for the second time in a row.
    SecondChangeDrifts,
    AssignKeepsACount,
    AssignPanics,
    ForgetsTheLastPair,
    ConflictedRepeats,
    ConflictedOmitsTheLast,
    ChangesOffersThePresent,
    ChangesIgnoresPermits,
    ChangesHasAWrongDelta,
    BestIsTheWorst,
    BestIsTheFirstTie,
    BestFavorsTheFirstTie,
    BestIsNone,
    ProposesThePresent,
    ProposesTheForbidden,
    NeverProposesTwo,
    ClaimsImpossible,
    SuggestsByTheCall,
    SuggestingSpoilsTheTotal,
}

/// Three colors for a row of cells, unlike their neighbors. Cell 0 may not have color 1.
struct Row {
    cells: u32,
    bug: Bug,
    calls: Cell<u32>,
}

fn row(cells: u32, bug: Bug) -> Row {
    let calls = Cell::new(0);
    Row { cells, bug, calls }
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Colors {
    of: Vec<u32>,
    drift: u64,
    last_changed: Option<u32>,
    assigned: u32,
}

impl Row {
    fn has(&self, bug: Bug) -> bool {
        self.bug == bug
    }

    fn pairs(&self) -> std::ops::Range<usize> {
        1..self.cells as usize - usize::from(self.has(Bug::ForgetsTheLastPair))
    }

    fn others(&self, colors: &Colors, cell: u32) -> Vec<u32> {
        let other = |&color: &u32| color != self.value(colors, cell) && self.permits(cell, color);
        (0..3).filter(other).collect()
    }
}

impl Problem for Row {
    type Solution = Vec<u32>;
}

impl Repair for Row {
    type Assignment = Colors;

    fn variables(&self) -> u32 {
        self.cells
    }
    fn domain(&self, _: u32) -> u32 {
        3
    }
    fn permits(&self, cell: u32, color: u32) -> bool {
        assert!(cell < self.cells && color < 3, "out of range");
        (cell, color) != (0, 1)
    }
    fn is_impossible(&self) -> bool {
        self.has(Bug::ClaimsImpossible)
    }
    fn blank(&self) -> Colors {
        Colors::default()
    }
    fn initial_value(&self, colors: &mut Colors, _: u32, random: &mut Random) -> u32 {
        colors.drift += u64::from(self.has(Bug::SuggestingSpoilsTheTotal));
        match self.bug {
            Bug::SuggestsByTheCall => self.calls.replace(self.calls.get() + 1),
            // A suggestion may be unfit.
            _ => random.below(5),
        }
    }
    fn initialize(&self, colors: &mut Colors, cell: u32, color: u32) {
        assert!(self.permits(cell, color) && cell as usize == colors.of.len());
        colors.of.push(color);
    }
    fn value(&self, colors: &Colors, cell: u32) -> u32 {
        colors.of[cell as usize]
    }
    fn assign(&self, colors: &mut Colors, cell: u32, color: u32) {
        assert!(self.permits(cell, color));
        let same = std::mem::replace(&mut colors.of[cell as usize], color) == color;
        match self.bug {
            Bug::AssignMovesANeighbor if cell == 1 => colors.of[2] = color,
            Bug::ReassignDrifts if same => colors.drift += 1,
            Bug::SecondChangeDrifts if !same => {
                colors.drift += u64::from(colors.last_changed.replace(cell) == Some(cell));
            }
            Bug::AssignKeepsACount => colors.assigned += 1,
            Bug::AssignPanics => assert_ne!((cell, color), (2, 1)),
            _ => {}
        }
    }
    fn conflicts(&self, colors: &Colors) -> u64 {
        let clashes = self
            .pairs()
            .filter(|&at| colors.of[at - 1] == colors.of[at]);
        clashes.count() as u64 + colors.drift
    }
    fn conflicts_of(&self, colors: &Colors, cell: u32, color: u32) -> u64 {
        assert!(self.permits(cell, color));
        let at = cell as usize;
        let color = if self.has(Bug::ConflictsOfReadsItsOwnValue) {
            colors.of[at]
        } else {
            color
        };
        let left = self.pairs().contains(&at)
            && colors.of[at - 1] == color
            && !(self.has(Bug::ConflictsOfMissesAClash) && color == 2);
        let right = self.pairs().contains(&(at + 1)) && colors.of[at + 1] == color;
        (u64::from(left) + u64::from(right)) << u32::from(self.has(Bug::ConflictsOfCountsTwice))
    }
    fn delta(&self, colors: &Colors, cell: u32, color: u32) -> i64 {
        let mut changed = colors.clone();
        changed.of[cell as usize] = color;
        let real = self.conflicts(&changed) as i64 - self.conflicts(colors) as i64;
        real + i64::from(self.has(Bug::DeltaOffByOne) && (cell, color) == (self.cells - 2, 2))
    }
    fn conflicted<'a>(&self, colors: &'a Colors) -> Cow<'a, [u32]> {
        let cells = self.cells - u32::from(self.has(Bug::ConflictedOmitsTheLast));
        let times = |cell| match self.conflicts_of(colors, cell, self.value(colors, cell)) {
            count if self.has(Bug::ConflictedRepeats) => count as usize,
            count => usize::from(count > 0),
        };
        (0..cells)
            .rev()
            .flat_map(|cell| vec![cell; times(cell)])
            .collect()
    }
    fn changes(&self, colors: &Colors, cell: u32, mut offer: impl FnMut(u32, i64)) {
        for color in self.others(colors, cell).into_iter().rev() {
            let wrong = self.has(Bug::ChangesHasAWrongDelta) && colors.of[2] == 1;
            offer(color, self.delta(colors, cell, color) + i64::from(wrong));
        }
        match self.bug {
            Bug::ChangesOffersThePresent => offer(self.value(colors, cell), 0),
            Bug::ChangesIgnoresPermits if cell == 0 => offer(1, 0),
            _ => {}
        }
    }
    fn best_value(&self, colors: &Colors, cell: u32, random: &mut Random) -> Option<u32> {
        let sign = if self.has(Bug::BestIsTheWorst) { -1 } else { 1 };
        let score = |color: u32| sign * self.delta(colors, cell, color);
        let mut ties = self.others(colors, cell);
        let least = ties.iter().copied().map(score).min()?;
        ties.retain(|&color| score(color) == least);
        match self.bug {
            Bug::BestIsNone if least > 0 => None,
            Bug::BestIsTheFirstTie => Some(ties[0]),
            Bug::BestFavorsTheFirstTie if random.below(4) > 0 => Some(ties[0]),
            _ => Some(ties[random.below(ties.len() as u32) as usize]),
        }
    }
    fn propose(&self, colors: &Colors, cell: u32, random: &mut Random) -> Option<u32> {
        let color = random.below(3);
        let fit = match self.bug {
            Bug::ProposesThePresent => self.permits(cell, color),
            Bug::ProposesTheForbidden => color != self.value(colors, cell),
            Bug::NeverProposesTwo if color == 2 => false,
            _ => self.others(colors, cell).contains(&color),
        };
        fit.then_some(color)
    }
    fn finish(&self, colors: Colors) -> Vec<u32> {
        assert_eq!(self.conflicts(&colors), 0);
        colors.of
    }
}

fn is_proper(colors: &[u32]) -> bool {
    colors.windows(2).all(|pair| pair[0] != pair[1])
}

#[track_caller]
fn assert_planted(bug: Bug, law: Law, sequence: &str) {
    assert_caught(RepairLaws::new(&row(3, bug)).check(), law, sequence);
}

/// For a bug that only many draws reveal, and so at whichever start they were made.
#[track_caller]
fn assert_caught_at_a_start(bug: Bug, law: Law) {
    let violation = RepairLaws::new(&row(3, bug)).check().unwrap_err();
    assert_eq!(violation.law(), law, "{violation}");
    assert!(matches!(violation.actions(), [Action::Start { .. }]) && violation.is_shortest());
}

#[test]
fn the_problem_with_no_bug_passes_in_full_under_any_seed() {
    let problem = row(3, Bug::None);
    for seed in 0..10 {
        let laws = RepairLaws::new(&problem).comparing(Clone::clone);
        assert!(
            laws.with_judge(is_proper)
                .with_seed(seed)
                .check()
                .unwrap()
                .is_complete()
        );
    }
}

#[test]
fn a_false_promise_is_caught() {
    assert_planted(
        Bug::DeltaOffByOne,
        Law::Delta,
        "start from [0, 0, 0], assign 2 to variable 1",
    );
    let violation = RepairLaws::new(&row(3, Bug::DeltaOffByOne))
        .check()
        .unwrap_err();
    assert!(
        violation
            .to_string()
            .contains("delta promises -1, but the conflicts change by -2")
    );
}

#[test]
fn one_false_promise_among_many_variables_is_caught() {
    let violation = RepairLaws::new(&row(100, Bug::DeltaOffByOne))
        .check()
        .unwrap_err();
    assert_eq!(
        (violation.law(), violation.is_shortest()),
        (Law::Delta, true)
    );
    assert!(matches!(
        violation.actions(),
        [
            Action::Start { .. },
            Action::Assign {
                variable: 98,
                value: 2,
                ..
            }
        ]
    ));
}

#[test]
fn a_wrong_count_for_one_variable_is_caught() {
    let law = Law::ConflictsOf;
    assert_planted(Bug::ConflictsOfCountsTwice, law, "start from [0, 0, 0]");
    assert_planted(
        Bug::ConflictsOfMissesAClash,
        law,
        "start from [0, 2, 0], assign 2 to variable 2",
    );
    assert_planted(
        Bug::ConflictsOfReadsItsOwnValue,
        law,
        "start from [0, 0, 0], assign 2 to variable 0",
    );
}

#[test]
fn an_assign_that_moves_another_variable_is_caught() {
    assert_planted(
        Bug::AssignMovesANeighbor,
        Law::Value,
        "start from [0, 0, 0], assign 1 to variable 1",
    );
}

#[test]
fn a_total_that_depends_on_history_is_caught() {
    let law = Law::Conflicts;
    assert_planted(
        Bug::ReassignDrifts,
        law,
        "start from [0, 0, 0], assign 0 to variable 0",
    );
    let twice = "start from [0, 0, 0], assign 2 to variable 0, assign 0 to variable 0";
    assert_planted(Bug::SecondChangeDrifts, law, twice);
    assert_planted(
        Bug::SuggestingSpoilsTheTotal,
        law,
        "start from [0, 0, 0] (with initial_value)",
    );
}

#[test]
fn a_sequence_is_not_called_shortest_when_the_starts_are_too_many_to_try() {
    let violation = RepairLaws::new(&row(30, Bug::SecondChangeDrifts))
        .check()
        .unwrap_err();
    assert_eq!(
        (violation.actions().len(), violation.is_shortest()),
        (3, false)
    );
    assert!(violation.to_string().contains("among those examined"));
}

#[test]
fn comparing_assignments_catches_what_observation_cannot() {
    let problem = row(3, Bug::AssignKeepsACount);
    assert!(RepairLaws::new(&problem).check().is_ok());
    let compared = RepairLaws::new(&problem).comparing(Clone::clone).check();
    assert_caught(
        compared,
        Law::Conflicts,
        "start from [0, 0, 0], assign 0 to variable 0",
    );
}

#[test]
fn a_judge_catches_a_constraint_that_the_whole_model_forgets() {
    let problem = row(3, Bug::ForgetsTheLastPair);
    assert!(RepairLaws::new(&problem).check().is_ok());
    let judged = RepairLaws::new(&problem).with_judge(is_proper).check();
    assert_caught(judged, Law::Conflicts, "start from [0, 1, 1]");
}

#[test]
fn a_wrong_list_of_conflicted_variables_is_caught() {
    assert_planted(
        Bug::ConflictedRepeats,
        Law::Conflicted,
        "start from [0, 0, 0]",
    );
    assert_planted(
        Bug::ConflictedOmitsTheLast,
        Law::Conflicted,
        "start from [0, 0, 0]",
    );
}

#[test]
fn wrong_offers_are_caught() {
    assert_planted(
        Bug::ChangesOffersThePresent,
        Law::Changes,
        "start from [0, 0, 0]",
    );
    assert_planted(
        Bug::ChangesIgnoresPermits,
        Law::Changes,
        "start from [0, 0, 0]",
    );
    assert_planted(
        Bug::ChangesHasAWrongDelta,
        Law::Changes,
        "start from [0, 0, 1]",
    );
}

#[test]
fn a_best_value_that_is_not_best_is_caught() {
    assert_planted(Bug::BestIsTheWorst, Law::BestValue, "start from [0, 0, 1]");
    assert_planted(Bug::BestIsNone, Law::BestValue, "start from [0, 1, 2]");
}

#[test]
fn an_uneven_draw_among_best_values_is_caught() {
    assert_caught_at_a_start(Bug::BestIsTheFirstTie, Law::BestValue);
    assert_caught_at_a_start(Bug::BestFavorsTheFirstTie, Law::BestValue);
}

#[test]
fn wrong_proposals_are_caught() {
    for bug in [
        Bug::ProposesThePresent,
        Bug::ProposesTheForbidden,
        Bug::NeverProposesTwo,
    ] {
        assert_caught_at_a_start(bug, Law::Propose);
    }
}

#[test]
fn a_false_claim_of_impossibility_is_caught() {
    assert_planted(
        Bug::ClaimsImpossible,
        Law::Impossible,
        "start from [0, 1, 0]",
    );
    let large = RepairLaws::new(&row(40, Bug::ClaimsImpossible)).check();
    assert_eq!(large.unwrap_err().law(), Law::Impossible);
}

#[test]
fn a_suggestion_that_does_not_follow_from_the_seed_is_caught() {
    assert_planted(
        Bug::SuggestsByTheCall,
        Law::Repeatable,
        "start from [0, 0, 0] (with initial_value)",
    );
}

#[test]
fn a_panic_is_a_violation() {
    assert_planted(
        Bug::AssignPanics,
        Law::NoPanic,
        "start from [0, 0, 0], assign 1 to variable 2",
    );
}
