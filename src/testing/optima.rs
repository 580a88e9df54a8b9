//! Comparing what optimizers find and prove.

use alloc::{boxed::Box, format, string::String, vec::Vec};
use core::fmt::Debug;

use super::{Law, Violation};
use crate::walk::{Visit, Walk};
use crate::{Bounded, Budget, Optimizer, Optimum, Problem, Rank, Status, Stop};

/// Runs an optimizer. It says `Proved` and `Exhausted` only of the whole problem.
pub(super) type Optimizing<'p, P> =
    Box<dyn Fn(&mut Budget) -> Optimum<<P as Problem>::Solution, Box<dyn Ranked>> + 'p>;

/// A cost of any type.
pub(super) trait Ranked {
    fn rank(&self) -> Rank<'_>;
}

struct Cost<C>(C);

impl<C: Ord + 'static> Ranked for Cost<C> {
    fn rank(&self) -> Rank<'_> {
        Rank::of(&self.0)
    }
}

fn erased<S, C: Ord + 'static>(
    best: Option<(S, C)>,
    stop: Option<Stop>,
) -> Optimum<S, Box<dyn Ranked>> {
    Optimum::new(
        best.map(|(solution, cost)| (solution, Box::new(Cost(cost)) as _)),
        stop,
    )
}

pub(super) fn optimizing<'p, P: Problem>(
    problem: &'p P,
    optimizer: impl Optimizer<P> + 'p,
) -> Optimizing<'p, P> {
    Box::new(move |budget| {
        let mut search = optimizer.start_optimizing(problem);
        let optimum = search.optimize(budget);
        let is_under_bound = search.best_cost().is_none() && search.to_beat().is_some();
        let doubt = (search.is_partial() || is_under_bound).then_some(Stop::Incomplete);
        let stop = optimum.stop().or(doubt);
        erased(optimum.found(), stop)
    })
}

/// Finds the cheapest solution by the costs alone.
pub(super) fn every_solution<P: Bounded>(tree: &P) -> Optimizing<'_, P> {
    Box::new(move |budget| {
        let (mut walk, mut best) = (Walk::new(tree), None::<(P::Solution, P::Cost)>);
        loop {
            let outcome = walk.run(budget, |node| {
                let is_cheaper = || {
                    best.as_ref()
                        .is_none_or(|best| tree.cost(node.state) < best.1)
                };
                if node.status == Status::Solved && is_cheaper() {
                    Visit::Pause
                } else {
                    Visit::Descend
                }
            });
            match outcome.into_result() {
                Ok(Some(())) => best = Some((walk.known_solution(), tree.cost(walk.state()))),
                end => return erased(best, end.err()),
            }
        }
    })
}

/// `finder` is a strategy that has found some solution.
pub(super) fn check_optima<S: Debug>(
    optimizers: &[(String, impl Fn(&mut Budget) -> Optimum<S, Box<dyn Ranked>>)],
    steps: u64,
    finder: Option<&str>,
) -> Result<(), Violation> {
    let optima = Vec::from_iter(
        optimizers
            .iter()
            .map(|(name, run)| (name, run(&mut Budget::steps(steps)))),
    );
    let found = optima.iter().filter_map(|(name, optimum)| match optimum {
        Optimum::Proved(solution, cost) | Optimum::BestSoFar(solution, cost, _) => {
            Some((name, solution, cost))
        }
        _ => None,
    });
    let finder = finder.or(found.clone().next().map(|(name, ..)| name.as_str()));
    for (prover, optimum) in &optima {
        if let (Optimum::Exhausted, Some(finder)) = (optimum, finder) {
            let detail = format!("{finder} finds a solution, but there is none by {prover}");
            return Err(Violation::new(Law::Agreement, detail));
        }
        if let Optimum::Proved(best, least) = optimum
            && let Some((name, cheaper, _)) = found
                .clone()
                .find(|it| it.2.rank().compare(least.rank()).is_lt())
        {
            let detail =
                format!("{prover} proves that {best:?} is the best, but {name} finds {cheaper:?}");
            return Err(Violation::new(Law::SameOptimum, detail));
        }
    }
    Ok(())
}
