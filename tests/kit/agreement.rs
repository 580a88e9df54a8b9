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
