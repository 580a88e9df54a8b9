//! The same cooling of the same tour, in the crates `localsearch` and `argmin`.
//!
//! Both ask for a changed copy of the state at each step. The state carries its length, so that they
//! too price a change by its delta.

use std::sync::Mutex;
use std::time::Duration;

use argmin::core::{CostFunction, Error, Executor};
use argmin::solver::simulatedannealing::{Anneal, SATempFunc, SimulatedAnnealing};
use backtrail::{Neighborhood, Random};
use localsearch::OptModel;
use localsearch::optim::{LocalSearchOptimizer, SimulatedAnnealingOptimizer};
use ordered_float::NotNan;

use crate::tsp::{model::Salesman, tour::Tour};
use crate::{COLD, HOT, STAGES};

type Measured = (Tour, f64);

struct Peer<'s> {
    salesman: &'s Salesman<'s>,
    random: Mutex<Random>,
}

impl<'s> Peer<'s> {
    fn new(salesman: &'s Salesman<'s>) -> Self {
        let random = Mutex::new(Random::new(0));
        Self { salesman, random }
    }

    fn start(&self) -> Measured {
        let tour = self.salesman.initial(&mut Random::new(0));
        let length = self.salesman.score(&tour).soft;
        (tour, length as f64)
    }

    fn changed(&self, (mut tour, mut length): Measured) -> Measured {
        let random = &mut self.random.lock().unwrap();
        if let Some(change) = self.salesman.propose_change(&tour, random) {
            length += self.salesman.score_delta(&mut tour, &change).soft as f64;
            self.salesman.apply_change(&mut tour, &change);
        }
        (tour, length)
    }
}

impl OptModel for Peer<'_> {
    type ScoreType = NotNan<f64>;
    type SolutionType = Tour;
    type TransitionType = ();

    fn generate_random_solution<R>(&self, _: &mut R) -> Result<(Tour, NotNan<f64>), Error> {
        let (tour, length) = self.start();
        Ok((tour, NotNan::new(length).unwrap()))
    }

    fn generate_trial_solution<R>(
        &self,
        tour: Tour,
        length: NotNan<f64>,
        _: &mut R,
    ) -> (Tour, (), NotNan<f64>) {
        let (tour, length) = self.changed((tour, *length));
        (tour, (), NotNan::new(length).unwrap())
    }
}

pub fn with_localsearch(salesman: &Salesman, steps: u64) -> Vec<u32> {
    let (never, stage) = (usize::MAX, (steps / STAGES) as usize);
    let ratio = (HOT / COLD).powf(1.0 / (STAGES - 1) as f64);
    let annealing = SimulatedAnnealingOptimizer::new(never, 1, never, 1.0 / HOT, ratio, stage);
    let best = annealing.run(&Peer::new(salesman), None, steps as usize, Duration::MAX);
    best.unwrap().0.cities()
}

impl CostFunction for Peer<'_> {
    type Param = Measured;
    type Output = f64;

    fn cost(&self, (_, length): &Measured) -> Result<f64, Error> {
        Ok(*length)
    }
}

impl Anneal for Peer<'_> {
    type Param = Measured;
    type Output = Measured;
    type Float = f64;

    fn anneal(&self, state: &Measured, _: f64) -> Result<Measured, Error> {
        Ok(self.changed(state.clone()))
    }
}

pub fn with_argmin(salesman: &Salesman, steps: u64) -> Vec<u32> {
    let cooling = SATempFunc::Exponential((COLD / HOT).powf(1.0 / steps as f64));
    let annealing = SimulatedAnnealing::new(HOT)
        .unwrap()
        .with_temp_func(cooling);
    let peer = Peer::new(salesman);
    let start = peer.start();
    let executor = Executor::new(peer, annealing).configure(|it| it.param(start).max_iters(steps));
    executor.run().unwrap().state.best_param.unwrap().0.cities()
}
