//! The traits of a search that keeps an incumbent: branch and bound, best-first search and IDA*.

/// Implements `Search`, `Optimization` and `Debug` for a run.
///
/// The run has the field `incumbent`, and a field named here, which has the methods `problem`, `stats`
/// and `is_partial`. The run's method `next_improvement` is its `improve`, `search` goes on to the
/// end or to a stop, and `search_and_build` may also return the last improvement.
macro_rules! optimizing_run {
    ($run:ident<P $(, $other:ident)*>, $driver:ident, $($bounds:tt)*) => {
        impl<P $(, $other)*> $crate::Search for $run<P $(, $other)*>
        where
            $($bounds)*
        {
            type Solution = P::Solution;

            fn resume(&mut self, budget: &mut Budget) -> Outcome<P::Solution> {
                let stop = self.search(budget);
                let outcome = self.incumbent.conclude(self.$driver.problem(), stop);
                match stop.is_some() || self.$driver.problem().has_sound_costs() {
                    true => outcome,
                    false => Outcome::Stopped(Stop::BadCost),
                }
            }

            fn stats(&self) -> $crate::Stats {
                self.$driver.stats()
            }

            fn best(&self) -> Option<$crate::Best<P::Solution>> {
                let solution = self.incumbent.solution(self.$driver.problem());
                solution.map($crate::Best::Solution)
            }

            fn rank(&self) -> Option<$crate::Rank<'_>> {
                self.incumbent.cost().map($crate::Rank::of)
            }

            fn is_partial(&self) -> bool {
                self.$driver.is_partial()
            }

            fn lists_each_once(&self) -> bool {
                false
            }

            fn exhaustion_proves_none(&mut self) -> bool {
                self.incumbent.starting_bound.is_none() && !self.is_partial()
            }
        }

        impl<P $(, $other)*> Optimization for $run<P $(, $other)*>
        where
            $($bounds)*
        {
            type Cost = P::Cost;

            fn improve(&mut self, budget: &mut Budget) -> Outcome<(P::Solution, P::Cost)> {
                match self.next_improvement(budget) {
                    Outcome::Exhausted if !self.$driver.problem().has_sound_costs() => {
                        Outcome::Stopped(Stop::BadCost)
                    }
                    outcome => outcome,
                }
            }

            fn best_cost(&self) -> Option<&P::Cost> {
                self.incumbent.cost()
            }

            fn best_so_far(&self) -> Option<(P::Solution, P::Cost)> {
                let solution = self.incumbent.solution(self.$driver.problem());
                solution.zip(self.incumbent.cost().cloned())
            }

            fn to_beat(&self) -> Option<&P::Cost> {
                self.incumbent.to_beat()
            }

            fn tighten(&mut self, cost: &P::Cost) {
                if self.incumbent.is_beaten_by(cost) {
                    self.incumbent = Incumbent::new(Some(cost.clone()));
                }
            }

            fn optimize(&mut self, budget: &mut Budget) -> $crate::Optimum<P::Solution, P::Cost> {
                // Rebuilding an earlier solution takes a replay, which must not follow the deadline.
                let earlier = budget.is_timed().then(|| self.best_so_far()).flatten();
                let (latest, stop) = self.search_and_build(budget);
                let latest = latest.or(earlier.filter(|(_, cost)| Some(cost) == self.best_cost()));
                let optimum = $crate::optimize::conclude(self, latest, stop);
                // This comes last, as building a solution may be what shows a cost to be wrong.
                let doubt = (!self.$driver.problem().has_sound_costs()).then_some(Stop::BadCost);
                let stop = optimum.stop().or(doubt);
                $crate::Optimum::new(optimum.found(), stop)
            }
        }

        debug_as!([$($bounds)*] $run<P $(, $other)*>, |self| {
            stats: self.$driver.stats()
        });
    };
}

pub(crate) use optimizing_run;
