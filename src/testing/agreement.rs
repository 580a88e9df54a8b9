//! Running several strategies on one problem, and comparing their answers.

use alloc::{boxed::Box, format, string::String, vec::Vec};
use core::fmt::Debug;

use super::witness::path_to_solution;
use super::{Action, Law, Violation};
use crate::local::{Annealing, MinConflicts, Tabu};
use crate::systematic::{BranchAndBound, Deepening, DepthFirst, Discrepancy, Restarts};
use crate::{Bounded, Budget, Outcome, Problem, Repair, Strategy, Tree};

/// Checks [`Law::Agreement`]: no strategy finds a solution where another proves there is none.
///
/// A strategy that stops says nothing either way. On a problem that is both a [`Tree`] and a
/// [`Repair`], this shows whether the two describe the same thing. A panic reaches the caller.
///
/// ```
/// use backtrail::queens::Queens;
/// use backtrail::testing::Agreement;
///
/// let queens = Queens::new(3)?;
/// let consensus = Agreement::new(&queens).with_systematic().with_local().check()?;
/// assert_eq!(consensus.has_solution(), Some(false));
/// assert_eq!(consensus.undecided(), ["MinConflicts", "Tabu", "Annealing"]);
///
/// let queens = Queens::new(4)?;
/// let agreement = Agreement::new(&queens).with_systematic();
/// let violation = agreement.with_judge(|found| found.columns()[0] == 2).check().unwrap_err();
/// assert!(violation.to_string().contains("which the judge refuses"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "nothing is checked until `check` is called"]
pub struct Agreement<'p, P: Problem> {
    problem: &'p P,
    entrants: Vec<(String, Seeded<'p, P>)>,
    witness: Option<Witness<P>>,
    judge: Option<Judge<'p, P>>,
    seed: u64,
    max_steps: u64,
}

/// Runs a strategy with a seed.
type Seeded<'p, P> = Box<dyn Fn(u64, &mut Budget) -> Outcome<<P as Problem>::Solution> + 'p>;
type Judge<'p, P> = Box<dyn Fn(&<P as Problem>::Solution) -> bool + 'p>;
type Witness<P> = fn(&P, u64) -> Option<(Vec<Action>, bool)>;

impl<'p, P: Problem> Agreement<'p, P> {
    /// A check of `problem` with no strategies yet.
    pub fn new(problem: &'p P) -> Self {
        Self {
            problem,
            entrants: Vec::new(),
            witness: None,
            judge: None,
            seed: 0,
            max_steps: 20_000,
        }
    }

    /// Adds a strategy, under the name by which to report it.
    pub fn with(mut self, name: impl Into<String>, strategy: impl Strategy<P> + 'p) -> Self {
        let problem = self.problem;
        let run = move |_, budget: &mut Budget| strategy.solve_within(problem, budget);
        self.entrants.push((name.into(), Box::new(run)));
        self
    }

    fn with_seeded<S: Strategy<P> + 'p>(mut self, name: &str, make: fn(u64) -> S) -> Self {
        let problem = self.problem;
        let run = move |seed, budget: &mut Budget| make(seed).solve_within(problem, budget);
        self.entrants.push((name.into(), Box::new(run)));
        self
    }

    /// Adds [`DepthFirst`], [`Deepening`], [`Discrepancy`] and [`Restarts`]. A violation then shows
    /// the path to a solution, if the tree has one.
    pub fn with_systematic(mut self) -> Self
    where
        P: Tree<Move: Debug>,
    {
        self.witness = Some(path_to_solution);
        self.with("DepthFirst", DepthFirst::new())
            .with("Deepening", Deepening::new())
            .with("Discrepancy", Discrepancy::new())
            .with_seeded("Restarts", |seed| Restarts::new().with_seed(seed))
    }

    /// Adds [`BranchAndBound`].
    pub fn with_branch_and_bound(self) -> Self
    where
        P: Bounded,
    {
        self.with("BranchAndBound", BranchAndBound::new())
    }

    /// Adds [`MinConflicts`], [`Tabu`] and [`Annealing`].
    pub fn with_local(self) -> Self
    where
        P: Repair,
    {
        self.with_seeded("MinConflicts", |seed| MinConflicts::new().with_seed(seed))
            .with_seeded("Tabu", |seed| Tabu::new().with_seed(seed))
            .with_seeded("Annealing", |seed| Annealing::new().with_seed(seed))
    }

    /// Requires `judge` to accept each solution found. Without a judge, a solution is taken on trust.
    pub fn with_judge(mut self, judge: impl Fn(&P::Solution) -> bool + 'p) -> Self {
        self.judge = Some(Box::new(judge));
        self
    }

    /// Seeds the strategies that this type makes itself, instead of with 0.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Gives each strategy this many steps, instead of 20,000.
    pub fn with_max_steps(mut self, steps: u64) -> Self {
        self.max_steps = steps;
        self
    }

    /// Runs each strategy to its first solution, and returns what they agree on.
    ///
    /// # Errors
    ///
    /// If one finds a solution and another is exhausted, or the judge refuses a solution.
    pub fn check(&self) -> Result<Consensus, Violation>
    where
        P::Solution: Debug,
    {
        let (mut finder, mut deniers, mut undecided) = (None, Vec::new(), Vec::new());
        for (name, run) in &self.entrants {
            match run(self.seed, &mut Budget::steps(self.max_steps)) {
                Outcome::Found(solution) if self.judge.iter().any(|judge| !judge(&solution)) => {
                    return Err(Violation {
                        law: Law::Agreement,
                        detail: format!("{name} finds {solution:?}, which the judge refuses"),
                        actions: Vec::new(),
                        shortest: false,
                    });
                }
                Outcome::Found(solution) => finder = finder.or(Some((name, solution))),
                Outcome::Exhausted => deniers.push(name.as_str()),
                Outcome::Stopped(_) => undecided.push(name.clone()),
            }
        }
        let has_solution = match (finder, deniers.is_empty()) {
            (None, true) => None,
            (None, false) => Some(false),
            (Some(_), true) => Some(true),
            (Some((finder, solution)), false) => {
                let path = self
                    .witness
                    .and_then(|find| find(self.problem, self.max_steps));
                let (actions, shortest) = path.unwrap_or_default();
                let deniers = deniers.join(", ");
                return Err(Violation {
                    law: Law::Agreement,
                    detail: format!("{finder} finds {solution:?}, but there is none by {deniers}"),
                    actions,
                    shortest,
                });
            }
        };
        Ok(Consensus {
            has_solution,
            undecided,
        })
    }
}

debug_as!([P: Problem] Agreement<'_, P>, |self| {
    strategies: self.entrants.len(), seed: self.seed, max_steps: self.max_steps
});

/// What the strategies of an [`Agreement`] said, when none contradicted another.
///
/// ```
/// use backtrail::queens::Queens;
/// use backtrail::testing::Agreement;
///
/// let consensus = Agreement::new(&Queens::new(6)?).with_systematic().check()?;
/// assert_eq!(consensus.has_solution(), Some(true));
/// assert!(consensus.undecided().is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Consensus {
    has_solution: Option<bool>,
    undecided: Vec<String>,
}

impl Consensus {
    /// Whether there is a solution. `None` means that no strategy got an answer.
    pub fn has_solution(&self) -> Option<bool> {
        self.has_solution
    }

    /// The names of the strategies that stopped, and so were compared with nothing.
    pub fn undecided(&self) -> &[String] {
        &self.undecided
    }
}
