//! Estimating the size of a search before running it.

use alloc::vec::Vec;
use core::mem;

use super::Estimate;
use super::turns::Turns;
use crate::{Budget, ParameterError, Random, Status, Stop, Tree};

/// Estimates the steps and solutions of a [`DepthFirst`](super::DepthFirst) count (Knuth 1975).
///
/// A *probe* goes down from the root at random. At each node it enters all the children, and goes
/// on to one of those that are not dead, which then stands for them all. The mean of many probes
/// is unbiased. Every path must end, and every node must have finitely many moves, or only the
/// budget ends a probe.
///
/// The errors come from the same probes. So if most of a tree lies under a few nodes that no probe
/// met, the estimate and its error are both too low. In particular 0 solutions with an error of 0
/// says only that no probe met one.
///
/// ```
/// use backtrail::{queens::Queens, systematic::Estimator};
///
/// // Counting 12 queens takes 856,189 steps, and finds 14,200 solutions.
/// let estimate = Estimator::new().with_probes(2000)?.estimate(&Queens::new(12)?);
/// assert!((estimate.steps() - 856_189.0).abs() < 3.0 * estimate.steps_error());
/// assert!((estimate.solutions() - 14_200.0).abs() < 3.0 * estimate.solutions_error());
/// assert!(estimate.steps_error() < 0.03 * estimate.steps());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Estimator {
    probes: u64,
    seed: u64,
}

impl Default for Estimator {
    fn default() -> Self {
        Self {
            probes: 10_000,
            seed: 0,
        }
    }
}

impl Estimator {
    /// 10,000 probes, with the seed 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes this many probes. Four times as many halve the errors.
    ///
    /// # Errors
    ///
    /// If they are fewer than 2, which could give no error.
    pub fn with_probes(mut self, probes: u64) -> Result<Self, ParameterError> {
        if probes < 2 {
            return Err(ParameterError::new("probes", probes, "at least 2"));
        }
        self.probes = probes;
        Ok(self)
    }

    /// Sets the seed that the probes follow from.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// The estimate, with no limit on the work. For a budget, use [`run`](Self::run).
    pub fn estimate<P: Tree>(&self, problem: &P) -> Estimate {
        let mut run = self.run(problem);
        // With no limit, nothing can stop it.
        let _ = run.resume(&mut Budget::unlimited());
        run.estimate
    }

    /// An estimation of `problem` that has taken no step yet.
    pub fn run<P: Tree>(&self, problem: P) -> EstimatorRun<P> {
        EstimatorRun {
            probe: Probe {
                state: problem.root(),
                problem,
                undos: Vec::new(),
                phase: Phase::Rising,
                random: Random::new(self.seed),
                weight: 1.0,
                steps: 0.0,
                solutions: 0.0,
            },
            turns: Turns::default(),
            probes: self.probes,
            estimate: Estimate::NONE,
        }
    }
}

/// An [`Estimator`] under way. Each node that a probe enters is a step.
#[must_use]
pub struct EstimatorRun<P: Tree> {
    probe: Probe<P>,
    turns: Turns,
    probes: u64,
    estimate: Estimate,
}

impl<P: Tree> EstimatorRun<P> {
    /// Goes on until all the probes are made.
    ///
    /// # Errors
    ///
    /// If the budget ends first. The next call goes on from there.
    pub fn resume(&mut self, budget: &mut Budget) -> Result<Estimate, Stop> {
        if self.estimate.probes() < self.probes {
            self.turns.run(budget, |turns| {
                let (steps, solutions) = self.probe.turn(turns)?;
                self.estimate.add(steps, solutions);
                (self.estimate.probes() == self.probes).then_some(())
            })?;
        }
        Ok(self.estimate)
    }

    /// The estimate from the probes that are finished, once there are two.
    pub fn so_far(&self) -> Option<Estimate> {
        (self.estimate.probes() >= 2).then_some(self.estimate)
    }
}

debug_as!([P: Tree] EstimatorRun<P>, |self| { estimate: self.estimate });

struct Probe<P: Tree> {
    problem: P,
    state: P::State,
    undos: Vec<P::Undo>,
    phase: Phase<P>,
    random: Random,
    /// How many nodes the current one stands for.
    weight: f64,
    steps: f64,
    solutions: f64,
}

enum Phase<P: Tree> {
    /// On the way back to the root, which may be much dearer to make anew.
    Rising,
    /// Among the current node's children. `chosen` leads to one of the `live` ones so far.
    Among {
        moves: P::Moves,
        live: u32,
        chosen: Option<P::Move>,
    },
}

impl<P: Tree> Probe<P> {
    /// Takes one turn. If that ends a probe, it returns that probe's steps and solutions.
    fn turn(&mut self, turns: &mut Turns) -> Option<(f64, f64)> {
        let (problem, state) = (&self.problem, &mut self.state);
        let mut count = |state: &P::State, weight: f64, turns: &mut Turns| {
            turns.enter_node();
            let status = problem.status(state);
            self.steps += weight;
            if status == Status::Solved {
                self.solutions += weight;
            }
            status != Status::Dead
        };
        let is_live = match &mut self.phase {
            Phase::Rising => {
                if let Some(undo) = self.undos.pop() {
                    problem.undo(state, undo);
                    return None;
                }
                self.weight = 1.0;
                count(state, 1.0, turns)
            }
            Phase::Among {
                moves,
                live,
                chosen,
            } => match moves.next() {
                Some(choice) if !problem.allows(state, &choice) => {
                    turns.refuse_move();
                    return None;
                }
                Some(choice) => {
                    let undo = problem.apply(state, &choice);
                    if count(state, self.weight, turns) {
                        *live = live.saturating_add(1);
                        if self.random.below(*live) == 0 {
                            *chosen = Some(choice);
                        }
                    }
                    problem.undo(state, undo);
                    return None;
                }
                None => {
                    self.weight *= f64::from(*live);
                    let undo = chosen.as_ref().map(|choice| problem.apply(state, choice));
                    undo.map(|undo| self.undos.push(undo)).is_some()
                }
            },
        };
        if is_live {
            self.phase = Phase::Among {
                moves: problem.moves(state),
                live: 0,
                chosen: None,
            };
            return None;
        }
        self.phase = Phase::Rising;
        Some((mem::take(&mut self.steps), mem::take(&mut self.solutions)))
    }
}
