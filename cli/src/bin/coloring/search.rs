//! Finding a coloring with so many colors, or with the fewest.

use backtrail::prelude::*;
use backtrail::{Interleave, ParameterError, Strategy};
use backtrail_cli::note;
use backtrail_cli::problems::coloring::graph::{BLANK, Graph};
use backtrail_cli::problems::coloring::model::Coloring;

use super::parts;

/// The steps of a search's turn double from the first to the longest, so that easy cases end early.
const FIRST_TURN: u64 = 100;
const LONGEST_TURN: u64 = 10_000;
/// Progress is reported after every so many steps.
const STEPS_BETWEEN_REPORTS: u64 = 10_000;

type BoxedSearch<'p> = Box<dyn Search<Solution = Vec<u32>> + 'p>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Method {
    /// A greedy coloring, then tabu search and backtracking by turns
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
    /// A coloring, and whether it is proved to have the fewest colors possible.
    Colored(Vec<u32>, bool),
    Impossible,
    /// Two colors are too few, as this edge is on a cycle of odd length.
    OddCycle(u32, u32),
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
    /// Is called now and then with the number of colors being tried, and the steps so far.
    pub on_progress: &'a mut dyn FnMut(u32, u64),
}

impl Solver<'_> {
    /// Looks for a coloring with at most `colors` colors.
    pub fn color(&mut self, colors: u32) -> Result<Answer, ParameterError> {
        let greedy =
            (self.method == Method::Auto).then(|| self.graph.greedy_coloring(&mut self.budget));
        match greedy {
            Some(greedy) if count_colors(&greedy) <= colors => Ok(Answer::Colored(greedy, false)),
            greedy => self.settle(colors, greedy.as_deref()),
        }
    }

    /// The best coloring found, and why the search stopped if that is not proved to be the best.
    pub fn minimize(&mut self) -> (Vec<u32>, Option<Stop>) {
        let mut best = self.graph.greedy_coloring(&mut self.budget);
        while count_colors(&best) as usize > self.clique.len() {
            match self.settle(count_colors(&best) - 1, Some(&best)) {
                Ok(Answer::Colored(better, true)) => return (better, None),
                Ok(Answer::Colored(better, false)) => best = better,
                Ok(Answer::Impossible | Answer::OddCycle(..)) => break,
                Ok(Answer::Stopped(stop, _)) => return (best, Some(stop)),
                Err(too_large) => {
                    note(format_args!("warning: {too_large}"));
                    return (best, Some(Stop::Incomplete));
                }
            }
        }
        (best, None)
    }

    /// Looks for a coloring with at most `colors` colors. `near` is one that has too many.
    fn settle(&mut self, colors: u32, near: Option<&[u32]>) -> Result<Answer, ParameterError> {
        // A local search never goes back, so one part of a graph cannot multiply the work on another.
        if let Method::MinConflicts | Method::Tabu | Method::Annealing = self.method {
            return self.search(self.graph, self.clique, colors, near, false);
        }
        if let Err(stop) = self.budget.meter().tick() {
            return Ok(Answer::Stopped(stop, None));
        }
        if colors != 2 {
            return self.search_each_part(colors, near);
        }
        Ok(match parts::two_colors(self.graph) {
            Ok(coloring) => Answer::Colored(coloring, false),
            Err((a, b)) => Answer::OddCycle(a, b),
        })
    }

    fn search_each_part(
        &mut self,
        colors: u32,
        near: Option<&[u32]>,
    ) -> Result<Answer, ParameterError> {
        let parts::Split { easy, parts } = parts::split(self.graph, colors);
        let mut values = vec![BLANK; self.graph.vertices() as usize];
        let (mut needed, mut stopped) = (0, None);
        for part in &parts {
            let found = match self.search_part(part, colors, near, parts.len() == 1)? {
                Answer::Colored(found, is_fewest) => {
                    needed = if is_fewest {
                        needed.max(count_colors(&found))
                    } else {
                        needed
                    };
                    found
                }
                Answer::Stopped(stop, Some(Best::Assignment { values, .. })) => {
                    stopped = Some(stop);
                    values
                }
                Answer::Stopped(stop, _) => return Ok(Answer::Stopped(stop, None)),
                impossible => return Ok(impossible),
            };
            for (&vertex, color) in part.iter().zip(found) {
                values[vertex as usize] = color;
            }
            if stopped.is_some() {
                break;
            }
        }
        let rest = parts.into_iter().flatten().chain(easy.into_iter().rev());
        self.graph.fill_in(&mut values, rest, colors);
        let conflicts = self.graph.conflicts(&values).count() as u64;
        Ok(match stopped {
            Some(stop) if conflicts > 0 => {
                Answer::Stopped(stop, Some(Best::Assignment { values, conflicts }))
            }
            _ => {
                let coloring = renumber(values);
                let is_fewest = count_colors(&coloring) == needed;
                Answer::Colored(coloring, is_fewest)
            }
        })
    }

    fn search_part(
        &mut self,
        part: &[u32],
        colors: u32,
        near: Option<&[u32]>,
        is_only: bool,
    ) -> Result<Answer, ParameterError> {
        let near = near.map(|near| renumber(part.iter().map(|&at| near[at as usize]).collect()));
        if let Some(near) = near.as_ref().filter(|near| count_colors(near) <= colors) {
            return Ok(Answer::Colored(near.clone(), false));
        }
        let graph = parts::subgraph(self.graph, part);
        let known = (self.clique.iter()).map(|&vertex| parts::place_in(part, vertex));
        let clique = known.collect::<Option<Vec<_>>>();
        let clique = clique.unwrap_or_else(|| graph.greedy_clique(&mut self.budget));
        self.search(
            &graph,
            &clique,
            colors,
            near.as_deref(),
            is_only && near.is_some(),
        )
    }

    fn search(
        &mut self,
        graph: &Graph,
        clique: &[u32],
        colors: u32,
        near: Option<&[u32]>,
        wants_fewest: bool,
    ) -> Result<Answer, ParameterError> {
        let model = Coloring::new(graph, clique, colors)?;
        let mut turns = Interleave::new().with_turns(FIRST_TURN, LONGEST_TURN)?;
        if self.method == Method::Auto {
            turns = turns.with_weighted(
                self.tabu_near(&model, near),
                tabu_weight(graph, clique, model.domain(0)),
            )?;
        }
        turns = turns.with(self.start(&model));
        let (steps_before, minimizes) = (self.steps, self.method == Method::BranchAndBound);
        loop {
            let outcome = (self.budget).lend(STEPS_BETWEEN_REPORTS, |budget| turns.resume(budget));
            self.steps = steps_before + turns.stats().steps;
            (self.on_progress)(colors, self.steps);
            let stop = match outcome {
                Outcome::Found(found) => return Ok(Answer::Colored(renumber(found), minimizes)),
                Outcome::Exhausted => return Ok(Answer::Impossible),
                Outcome::Stopped(Stop::Steps) => self.budget.check().err(),
                Outcome::Stopped(stop) => Some(stop),
            };
            // Branch and bound ends only at its optimum. An earlier coloring of its will do if the
            // search has stopped, or if the fewest colors are not wanted.
            if minimizes
                && (stop.is_some() || !wants_fewest)
                && let Some(Best::Solution(found)) = turns.best()
            {
                return Ok(Answer::Colored(renumber(found), false));
            }
            if let Some(stop) = stop {
                return Ok(Answer::Stopped(stop, turns.best()));
            }
        }
    }

    fn start<'p>(&self, model: &'p Coloring<'p>) -> BoxedSearch<'p> {
        let (seed, threads) = (self.seed, self.threads.clone());
        let strategy: Box<dyn Strategy<Coloring<'p>>> = match (self.method, threads) {
            (Method::BranchAndBound, None) => Box::new(BranchAndBound::new()),
            (Method::BranchAndBound, Some(threads)) => Box::new(BranchAndBound::new().on(threads)),
            (Method::Auto | Method::Dfs, None) => Box::new(DepthFirst::new()),
            (Method::Auto | Method::Dfs, Some(threads)) => Box::new(DepthFirst::new().on(threads)),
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
        strategy.start(model)
    }

    /// Tabu search from `near`, with the vertices of its extra colors dealt out among the others.
    fn tabu_near<'p>(&self, model: &'p Coloring<'p>, near: Option<&[u32]>) -> BoxedSearch<'p> {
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
        Box::new(run)
    }
}

/// How many steps tabu search takes for each step of backtracking.
///
/// Backtracking gets less on a large graph, because each of its steps looks at every vertex. It
/// also gets less if the clique is far below the colors, because a proof is then unlikely.
fn tabu_weight(graph: &Graph, clique: &[u32], colors: u32) -> u32 {
    let gap = colors.saturating_sub(clique.len() as u32);
    (graph.vertices() / 200).max(gap / 2).max(2)
}

/// The number of colors in a coloring that skips no color's number.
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
