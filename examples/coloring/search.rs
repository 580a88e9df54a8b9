//! Finding a coloring with so many colors, or with the fewest.

use backtrail::prelude::*;
use backtrail::{ParameterError, Strategy};

use super::common::note;
use super::graph::Graph;
use super::model::Coloring;

/// The steps of a search's turn double from the first to the longest, so easy cases end early.
const FIRST_TURN: u64 = 100;
const LONGEST_TURN: u64 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Method {
    /// A greedy coloring, then tabu search and branch and bound by turns
    Auto,
    Dfs,
    Deepening,
    Discrepancy,
    Restarts,
    BranchAndBound,
    MinConflicts,
    Tabu,
    Annealing,
    /// Depth-first search, tabu search and annealing in a race
    Portfolio,
}

/// How a search for a coloring with so many colors ended.
pub enum Answer {
    /// The flag says that no coloring has fewer colors.
    Colored(Vec<u32>, bool),
    Impossible,
    /// With the best that a local search has seen, if one ran.
    Stopped(Stop, Option<Best<Vec<u32>>>),
}

pub struct Solver<'a> {
    pub graph: &'a Graph,
    pub clique: &'a [u32],
    pub method: Method,
    pub seed: u64,
    pub threads: Option<Threads>,
    pub budget: Budget,
    pub steps: u64,
    /// Hears after every turn how many colors are being tried, and the steps so far.
    pub on_turn: &'a mut dyn FnMut(u32, u64),
}

struct Entrant<'p> {
    search: Box<dyn Search<Solution = Vec<u32>> + 'p>,
    /// How many turns it takes at a time.
    weight: u64,
    /// Whether what it finds has the fewest colors possible.
    minimizes: bool,
}

impl Solver<'_> {
    /// Looks for a coloring with at most `colors` colors.
    pub fn color(&mut self, colors: u32) -> Result<Answer, ParameterError> {
        let greedy =
            (self.method == Method::Auto).then(|| self.graph.greedy_coloring(&mut self.budget));
        match greedy {
            Some(greedy) if count_colors(&greedy) <= colors => Ok(Answer::Colored(greedy, false)),
            _ => self.search(colors, None),
        }
    }

    /// The best coloring found, and why the search stopped if that is not proved to be the best.
    pub fn minimize(&mut self) -> (Vec<u32>, Option<Stop>) {
        let mut best = self.graph.greedy_coloring(&mut self.budget);
        while count_colors(&best) as usize > self.clique.len() {
            match self.search(count_colors(&best) - 1, Some(&best)) {
                Ok(Answer::Colored(better, true)) => return (better, None),
                Ok(Answer::Colored(better, false)) => best = better,
                Ok(Answer::Impossible) => break,
                Ok(Answer::Stopped(stop, _)) => return (best, Some(stop)),
                Err(too_large) => {
                    note(format_args!("warning: {too_large}"));
                    return (best, Some(Stop::Incomplete));
                }
            }
        }
        (best, None)
    }

    /// `near` is a coloring with one color too many.
    fn search(&mut self, colors: u32, near: Option<&[u32]>) -> Result<Answer, ParameterError> {
        let model = Coloring::new(self.graph, self.clique, colors)?;
        let mut entrants = match self.method {
            Method::Auto => vec![
                self.tabu_near(&model, near),
                self.enter(self.method, &model),
            ],
            method => vec![self.enter(method, &model)],
        };
        let alone = entrants.len() == 1;
        let mut turn = FIRST_TURN;
        loop {
            for place in 0..entrants.len() {
                let Entrant {
                    search,
                    weight,
                    minimizes,
                } = &mut entrants[place];
                let before = search.stats().steps;
                let outcome = self
                    .budget
                    .lend(*weight * turn, |budget| search.resume(budget));
                self.steps += search.stats().steps - before;
                (self.on_turn)(colors, self.steps);
                let stop = match outcome {
                    Outcome::Found(found) => {
                        return Ok(Answer::Colored(renumber(found), *minimizes));
                    }
                    Outcome::Exhausted => return Ok(Answer::Impossible),
                    Outcome::Stopped(Stop::Steps) => self.budget.check().err(),
                    Outcome::Stopped(Stop::Incomplete) if !alone => None,
                    Outcome::Stopped(stop) => Some(stop),
                };
                // Left alone, branch and bound goes on to the optimum without starting over.
                let may_go_on = alone && near.is_some() && stop.is_none();
                if *minimizes
                    && !may_go_on
                    && let Some(Best::Solution(found)) = search.best()
                {
                    return Ok(Answer::Colored(renumber(found), false));
                }
                if let Some(stop) = stop {
                    return Ok(Answer::Stopped(stop, entrants[0].search.best()));
                }
            }
            turn = LONGEST_TURN.min(2 * turn);
        }
    }

    fn enter<'p>(&self, method: Method, model: &'p Coloring<'p>) -> Entrant<'p> {
        let (seed, threads) = (self.seed, self.threads.clone());
        let strategy: Box<dyn Strategy<Coloring<'p>>> = match (method, threads) {
            (Method::Auto | Method::BranchAndBound, None) => Box::new(BranchAndBound::new()),
            (Method::Auto | Method::BranchAndBound, Some(threads)) => {
                Box::new(BranchAndBound::new().on(threads))
            }
            (Method::Dfs, None) => Box::new(DepthFirst::new()),
            (Method::Dfs, Some(threads)) => Box::new(DepthFirst::new().on(threads)),
            (Method::Deepening, _) => Box::new(Deepening::new()),
            (Method::Discrepancy, _) => Box::new(Discrepancy::new()),
            (Method::Restarts, _) => Box::new(Restarts::new().with_seed(seed)),
            (Method::MinConflicts, _) => Box::new(MinConflicts::new().with_seed(seed)),
            (Method::Tabu, _) => Box::new(Tabu::new().with_seed(seed)),
            (Method::Annealing, _) => Box::new(Annealing::new().with_seed(seed)),
            (Method::Portfolio, threads) => Box::new(
                Portfolio::new()
                    .with(DepthFirst::new())
                    .with(Tabu::new().with_seed(seed))
                    .with(Annealing::new().with_seed(seed))
                    .on(threads.unwrap_or_else(|| Threads::new(1).expect("one thread is allowed"))),
            ),
        };
        Entrant {
            search: strategy.start(model),
            weight: 1,
            minimizes: matches!(method, Method::Auto | Method::BranchAndBound),
        }
    }

    /// Tabu search from `near`, with the vertices of its last color dealt out among the others.
    fn tabu_near<'p>(&self, model: &'p Coloring<'p>, near: Option<&[u32]>) -> Entrant<'p> {
        let mut run = Tabu::new().with_seed(self.seed).run(model);
        if let Some(near) = near {
            let colors = model.domain(0);
            let fit = |(vertex, &color)| {
                if color < colors {
                    color
                } else {
                    vertex % colors
                }
            };
            let start = (0u32..).zip(near).map(fit).collect();
            run = run.starting_from(start).expect("every color is in range");
        }
        // The tree search gets a smaller share where its steps are slow, as each looks at every
        // vertex, and where the clique is so far below the colors that a proof is unlikely.
        let gap = model.domain(0).saturating_sub(self.clique.len() as u32);
        Entrant {
            search: Box::new(run),
            weight: (self.graph.vertices() / 200).max(gap / 2).max(2).into(),
            minimizes: false,
        }
    }
}

/// For a coloring that skips no number.
pub fn count_colors(coloring: &[u32]) -> u32 {
    coloring.iter().max().map_or(0, |highest| highest + 1)
}

/// Closes the gaps that unused colors leave.
fn renumber(coloring: Vec<u32>) -> Vec<u32> {
    let mut used = coloring.clone();
    used.sort_unstable();
    used.dedup();
    let rank = |color| used.partition_point(|&other| other < color) as u32;
    coloring.into_iter().map(rank).collect()
}
