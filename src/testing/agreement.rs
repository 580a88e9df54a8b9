//! Running several strategies on one problem, and comparing their answers.

use alloc::{boxed::Box, format, string::String, vec::Vec};
use core::fmt::Debug;

use super::optima::{Optimizing, check_optima, every_solution, optimizing};
use super::witness::path_to_solution;
use super::{Action, Law, Violation};
use crate::local::{Annealing, MinConflicts, Tabu};
use crate::systematic::{BranchAndBound, Deepening, DepthFirst, Discrepancy, Restarts};
use crate::{Bounded, Budget, Count, Optimizer, Outcome, Problem, Repair, Search, Strategy, Tree};

/// Checks that strategies agree: on whether there is a solution ([`Law::Agreement`]), on how many
/// there are ([`Law::SameCount`]), and on the least cost ([`Law::SameOptimum`]).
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
    optimizers: Vec<(String, Optimizing<'p, P>)>,
    witness: Option<Witness<P>>,
    judge: Option<Judge<'p, P>>,
    seed: u64,
    max_steps: u64,
}

/// Starts a strategy with a seed.
type Seeded<'p, P> =
    Box<dyn Fn(u64) -> Box<dyn Search<Solution = <P as Problem>::Solution> + 'p> + 'p>;
type Judge<'p, P> = Box<dyn Fn(&<P as Problem>::Solution) -> bool + 'p>;
type Witness<P> = fn(&P, u64) -> Option<(Vec<Action>, bool)>;

impl<'p, P: Problem> Agreement<'p, P> {
    /// A check of `problem` with no strategies yet.
    pub fn new(problem: &'p P) -> Self {
        Self {
            problem,
            entrants: Vec::new(),
            optimizers: Vec::new(),
            witness: None,
            judge: None,
            seed: 0,
            max_steps: 20_000,
        }
    }

    /// Adds a strategy, under the name by which to report it.
    pub fn with(mut self, name: impl Into<String>, strategy: impl Strategy<P> + 'p) -> Self {
        let problem = self.problem;
        let run = move |_| strategy.start(problem);
        self.entrants.push((name.into(), Box::new(run)));
        self
    }

    fn with_seeded<S: Strategy<P> + 'p>(mut self, name: &str, make: fn(u64) -> S) -> Self {
        let problem = self.problem;
        let run = move |seed| make(seed).start(problem);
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

    /// Adds an optimizer, whose best cost is compared with those of the others.
    pub fn with_optimizer(
        mut self,
        name: impl Into<String>,
        optimizer: impl Optimizer<P> + 'p,
    ) -> Self {
        self.optimizers
            .push((name.into(), optimizing(self.problem, optimizer)));
        self
    }

    /// Adds [`BranchAndBound`], and holds its optimum to that of a walk that heeds no bound.
    pub fn with_branch_and_bound(mut self) -> Self
    where
        P: Bounded,
    {
        self.optimizers
            .push(("a walk of every node".into(), every_solution(self.problem)));
        self.with("BranchAndBound", BranchAndBound::new())
            .with_optimizer("BranchAndBound", BranchAndBound::new())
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

    /// Runs each strategy to its first solution, then has it count with as many steps again, and
    /// returns what they agree on.
    ///
    /// # Errors
    ///
    /// If one contradicts another's proof, or the judge refuses a first solution.
    pub fn check(&self) -> Result<Consensus, Violation>
    where
        P::Solution: Debug,
    {
        let (mut finder, mut deniers, mut undecided) = (None, Vec::new(), Vec::new());
        let mut counts = Vec::new();
        for (name, start) in &self.entrants {
            let mut search = start(self.seed);
            match search.resume(&mut Budget::steps(self.max_steps)) {
                Outcome::Found(solution) if self.judge.iter().any(|judge| !judge(&solution)) => {
                    let detail = format!("{name} finds {solution:?}, which the judge refuses");
                    return Err(Violation::new(Law::Agreement, detail));
                }
                Outcome::Found(solution) => {
                    finder = finder.or(Some((name, solution)));
                    if !search.is_partial() && !search.merges_routes() {
                        counts.push((name, search.count(&mut Budget::steps(self.max_steps))));
                    }
                }
                Outcome::Exhausted if search.exhaustion_proves_none() => {
                    deniers.push(name.as_str());
                    counts.push((name, Count::Exact(0)));
                }
                _ => undecided.push(name.clone()),
            }
        }
        let finder_name = finder.as_ref().map(|(name, _)| name.as_str());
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
        let count = check_counts(&counts)?;
        check_optima(&self.optimizers, self.max_steps, finder_name)?;
        Ok(Consensus {
            count,
            has_solution,
            undecided,
        })
    }
}

/// Returns the exact count, if there is one.
fn check_counts(counts: &[(&String, Count)]) -> Result<Option<u128>, Violation> {
    let exact = counts
        .iter()
        .filter_map(|(name, count)| Some((name, count.exact()?)));
    let Some((prover, proved)) = exact.min_by_key(|&(_, count)| count) else {
        return Ok(None);
    };
    let more = counts.iter().find(|(_, count)| count.so_far() > proved);
    more.map_or(Ok(Some(proved)), |(name, count)| {
        let detail = format!("{name} counts {count}, but {prover} counts {proved}");
        Err(Violation::new(Law::SameCount, detail))
    })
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
    count: Option<u128>,
    undecided: Vec<String>,
}

impl Consensus {
    /// Whether there is a solution. `None` means that no strategy got an answer.
    pub fn has_solution(&self) -> Option<bool> {
        self.has_solution
    }

    /// The number of solutions, if any strategy counted them all.
    pub fn count(&self) -> Option<u128> {
        self.count
    }

    /// The names of the strategies that stopped, and so were compared with nothing.
    pub fn undecided(&self) -> &[String] {
        &self.undecided
    }
}
