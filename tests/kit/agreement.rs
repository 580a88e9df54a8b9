//! Strategies that contradict each other.

use backtrail::Strategy;
use backtrail::prelude::*;
use backtrail::queens::Queens;
use backtrail::testing::{Agreement, Law};

use crate::assert_caught;

/// Gives up after three steps, and calls that a proof.
struct Hasty;

struct HastyRun<'p, S>(Box<dyn Search<Solution = S> + 'p>);

impl<P: Tree<Solution: 'static>> Strategy<P> for Hasty {
    fn start<'p>(&self, problem: &'p P) -> Box<dyn Search<Solution = P::Solution> + 'p> {
        Box::new(HastyRun(DepthFirst::new().start(problem)))
    }
}

impl<S> Search for HastyRun<'_, S> {
    type Solution = S;

    fn resume(&mut self, budget: &mut Budget) -> Outcome<S> {
        let found = budget.lend(3, |loan| self.0.resume(loan)).found();
        found.map_or(Outcome::Exhausted, Outcome::Found)
    }
    fn stats(&self) -> backtrail::Stats {
        self.0.stats()
    }
    fn lists_each_once(&self) -> bool {
        true
    }
}

#[test]
fn a_strategy_that_calls_a_stop_a_proof_is_shown_the_nearest_solution() {
    let sums = PathTree::new(|_| [1, 4], |path| path.iter().sum::<u32>() == 9)
        .prune(|path| path.iter().sum::<u32>() > 9);
    let result = Agreement::new(&sums)
        .with_systematic()
        .with("Hasty", Hasty)
        .check();
    let text = result.as_ref().unwrap_err().to_string();
    assert!(
        text.contains("DepthFirst finds [1, 1, 1, 1, 1, 1, 1, 1, 1], but there is none by Hasty")
    );
    assert_caught(result, Law::Agreement, "apply 1, apply 4, apply 4");
}

#[test]
fn a_path_too_deep_to_prove_shortest_is_not_called_so() {
    let bits = PathTree::new(|_| [0, 1], |path| path.len() == 40);
    let check = Agreement::new(&bits).with_systematic().with("Hasty", Hasty);
    let violation = check.with_max_steps(1000).check().unwrap_err();
    assert_eq!(
        (violation.actions().len(), violation.is_shortest()),
        (40, false)
    );
}

/// One bit that must be set. The tree forgets to offer that.
struct Bit;

impl Problem for Bit {
    type Solution = u32;
}

impl Tree for Bit {
    type State = ();
    type Move = u32;
    type Moves = std::iter::Empty<u32>;
    type Undo = ();

    fn root(&self) {}
    fn status(&self, (): &()) -> Status {
        Status::Open
    }
    fn moves(&self, (): &()) -> Self::Moves {
        std::iter::empty()
    }
    fn apply(&self, (): &mut (), _: &u32) {}
    fn undo(&self, (): &mut (), (): ()) {}
    fn solution(&self, (): &(), path: &[u32]) -> u32 {
        path[0]
    }
}

impl Repair for Bit {
    type Assignment = u32;

    fn variables(&self) -> u32 {
        1
    }
    fn domain(&self, _: u32) -> u32 {
        2
    }
    fn blank(&self) -> u32 {
        0
    }
    fn value(&self, &bit: &u32, _: u32) -> u32 {
        bit
    }
    fn assign(&self, bit: &mut u32, _: u32, value: u32) {
        *bit = value;
    }
    fn conflicts(&self, &bit: &u32) -> u64 {
        u64::from(bit == 0)
    }
    fn conflicts_of(&self, _: &u32, _: u32, value: u32) -> u64 {
        u64::from(value == 0)
    }
    fn finish(&self, bit: u32) -> u32 {
        bit
    }
}

#[test]
fn a_tree_that_lacks_a_solution_of_its_repair_is_caught() {
    let violation = Agreement::new(&Bit)
        .with_systematic()
        .with_local()
        .check()
        .unwrap_err();
    assert_eq!(
        violation.to_string(),
        "broken law: strategies agree on whether there is a solution
  MinConflicts finds 1, but there is none by DepthFirst, Deepening, Discrepancy, Restarts"
    );
}

#[test]
fn strategies_that_all_stop_decide_nothing() {
    let queens = Queens::new(30).unwrap();
    let consensus = Agreement::new(&queens)
        .with_systematic()
        .with_max_steps(10)
        .check()
        .unwrap();
    assert_eq!(
        (consensus.has_solution(), consensus.undecided().len()),
        (None, 4)
    );
    assert_eq!(
        Agreement::new(&queens).check().unwrap().has_solution(),
        None
    );
}

#[test]
fn a_strategy_that_counts_otherwise_is_caught() {
    let stairs = NodeTree::new(0, |&n| [n + 1, n + 2], |&n| n == 6).prune(|&n| n > 6);
    let sound = || {
        Agreement::new(&stairs)
            .with_systematic()
            .with("Distinct", Distinct::new())
    };
    assert_eq!(
        sound()
            .with("Memoized", Memoized::new())
            .check()
            .unwrap()
            .count(),
        Some(13)
    );

    let bits = PathTree::new(
        |path| 0..if path.len() < 3 { 2 } else { 0 },
        |path| path.len() == 3 && path[0] == 0,
    );
    let by_length = Memoized::by_key(|path: &Vec<u8>| path.len());
    let violation = Agreement::new(&bits)
        .with_systematic()
        .with("Memoized", by_length)
        .check();
    assert_eq!(
        violation.unwrap_err().to_string(),
        "broken law: strategies agree on the number of solutions
  Memoized counts 8, but DepthFirst counts 4"
    );
}

#[test]
fn a_bound_that_hides_the_optimum_is_caught() {
    let coins = PathTree::new(|_| [4, 3, 1], |path| path.iter().sum::<u32>() == 6)
        .prune(|path| path.iter().sum::<u32>() > 6);
    let check = |excess| {
        let fewest = (&coins).minimize(Vec::len, move |path| path.len() + excess);
        let agreement = Agreement::new(&fewest).with_branch_and_bound();
        agreement
            .with_optimizer("under a bound", BranchAndBound::new().with_bound(1))
            .check()
    };
    assert!(check(0).is_ok());
    assert_eq!(
        check(1).unwrap_err().to_string(),
        "broken law: strategies agree on the least cost
  BranchAndBound proves that [4, 1, 1] is the best, but a walk of every node finds [3, 3]"
    );
}

#[test]
fn a_failing_case_prints_as_a_board() {
    let mut queens = Queens::new(3).unwrap();
    queens.place((0, 1)).unwrap().block((2, 2)).unwrap();
    assert_eq!(
        format!("{queens:?}").trim_end(),
        "Queens 3×3\n. Q .\n. . .\n. . #"
    );
    let mut knights = backtrail::knights::Knights::new(2, 3).unwrap();
    knights
        .start_at((0, 0))
        .unwrap()
        .remove((1, 1))
        .unwrap()
        .end_at((1, 2))
        .unwrap();
    assert_eq!(format!("{knights:?}"), "Knights 2×3, open\nS . .\n. # E");
}
