//! One solution of any board, by the method that suits it.

use alloc::{boxed::Box, vec::Vec};

use super::{FewestFirst, Queens, Solution, formula, random_solution};
#[cfg(feature = "parallel")]
use crate::Threads;
use crate::local::MinConflicts;
use crate::systematic::DepthFirst;
use crate::{Budget, Interleave, Outcome, Search, Stop, Strategy};

/// Up to this size a random solution of an open board is as good as instant.
const LARGEST_RANDOM: u32 = 1_000_000;
/// The repairs of the first turn. They are enough for most large boards that are mostly open.
const FIRST_TURN: u64 = 256;
/// Backtracking takes this many steps for each repair.
const BACKTRACKING_WEIGHT: u32 = 16;

impl Queens {
    /// [`solve_within`](Self::solve_within), with no limit on the work.
    #[inline]
    pub fn solve(&self) -> Outcome<Solution> {
        self.solver().solve()
    }

    /// One solution, the same on every run, or a proof that there is none.
    ///
    /// An open board needs no search. It gets a [`random_solution`] up to n = 10⁶, and the
    /// [`formula`] beyond. Any other board is searched [fewest options first](Self::fewest_first).
    /// If it is large and mostly open, [`MinConflicts`] takes turns with that search. A hard board
    /// may outlast anyone's patience, so give the budget a limit.
    ///
    /// A limit on steps is spent only where it can end in a proof. An open board then gets the
    /// formula, which takes no steps, and min-conflicts gets no turns. `u64::MAX` steps count as no
    /// limit, so [`Budget::lend`] can measure the steps without changing them.
    ///
    /// A call that stops keeps nothing, and the next begins afresh. It stops with
    /// [`Stop::Incomplete`] only if the solution does not fit in memory. To choose a seed or
    /// threads, use [`solver`](Self::solver).
    ///
    /// ```
    /// use backtrail::Outcome;
    /// use backtrail::queens::Queens;
    ///
    /// let mut queens = Queens::new(6)?;
    /// let solution = queens.place((0, 1))?.solve();
    /// assert_eq!(solution.found().unwrap().columns(), [1, 3, 5, 0, 2, 4]);
    /// assert_eq!(queens.block((1, 3))?.solve(), Outcome::Exhausted);
    /// # Ok::<(), backtrail::queens::Error>(())
    /// ```
    #[inline]
    pub fn solve_within(&self, budget: &mut Budget) -> Outcome<Solution> {
        self.solver().solve_within(budget)
    }

    /// The settings of [`solve`](Self::solve), to be changed: seed 0, and the calling thread.
    #[inline]
    pub fn solver(&self) -> SolveSettings<'_> {
        SolveSettings {
            queens: self,
            seed: 0,
            #[cfg(feature = "parallel")]
            threads: None,
        }
    }
}

/// [`Queens::solve`] with a seed or threads, from [`Queens::solver`].
///
/// ```
/// use backtrail::queens::Queens;
///
/// let solution = Queens::new(8)?.solver().with_seed(1).solve();
/// assert_eq!(solution.found().unwrap().columns(), [4, 2, 0, 6, 1, 7, 5, 3]);
/// # Ok::<(), backtrail::queens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct SolveSettings<'a> {
    queens: &'a Queens,
    seed: u64,
    #[cfg(feature = "parallel")]
    threads: Option<Threads>,
}

impl SolveSettings<'_> {
    /// Sets the seed of the random solution and of min-conflicts.
    #[inline]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Shares the backtracking among `threads`. The solution may then differ from run to run.
    #[cfg(feature = "parallel")]
    #[inline]
    pub fn on(mut self, threads: Threads) -> Self {
        self.threads = Some(threads);
        self
    }

    /// As [`Queens::solve`], with these settings.
    #[inline]
    pub fn solve(&self) -> Outcome<Solution> {
        self.solve_within(&mut Budget::unlimited())
    }

    /// As [`Queens::solve_within`], with these settings.
    #[inline]
    pub fn solve_within(&self, budget: &mut Budget) -> Outcome<Solution> {
        let has_step_limit = budget.steps_left().is_some_and(|steps| steps < u64::MAX);
        let (queens, n) = (self.queens, self.queens.n());
        if queens.is_open() {
            // If a random solution does not fit in memory, the formula's still may.
            if n <= LARGEST_RANDOM
                && !has_step_limit
                && let Ok(outcome) = random_solution(n, self.seed, budget)
            {
                return outcome;
            }
            return by_formula(n, budget).into();
        }

        let tree = FewestFirst::of(queens);
        let mut backtracking = self.backtracking(&tree);
        if has_step_limit || !suits_repair(queens) {
            return backtracking.resume(budget);
        }
        Interleave::new()
            .with(MinConflicts::new().with_seed(self.seed).start(queens))
            .with_weighted(backtracking, BACKTRACKING_WEIGHT)
            .and_then(|turns| turns.with_turns(FIRST_TURN, u64::MAX))
            .expect("the weight and the turns are not 0")
            .resume(budget)
    }

    #[inline]
    fn backtracking<'t>(&self, tree: &'t FewestFirst) -> Box<dyn Search<Solution = Solution> + 't> {
        #[cfg(feature = "parallel")]
        if let Some(threads) = &self.threads {
            return DepthFirst::new().on(threads.clone()).start(tree);
        }
        DepthFirst::new().start(tree)
    }
}

/// Whether the board is so large and so open that min-conflicts is likely to beat backtracking.
#[inline]
fn suits_repair(queens: &Queens) -> bool {
    let n = queens.n();
    n >= 64
        && queens.placed().count() as u32 <= n * 3 / 4
        && queens.blocked_count() <= n * n / 2
        && queens.obstacle().is_none()
}

/// Writes the formula's solution down. Only a large board can be cut short.
#[inline]
fn by_formula(n: u32, budget: &mut Budget) -> Result<Option<Solution>, Stop> {
    const STRIDE: usize = 1 << 16;
    let Some(mut rest) = formula(n) else {
        return Ok(None);
    };
    let (mut columns, mut meter) = (Vec::new(), budget.meter());
    (columns.try_reserve_exact(rest.len())).map_err(|_| Stop::Incomplete)?;
    loop {
        columns.extend(rest.by_ref().take(STRIDE));
        if rest.len() == 0 {
            return Ok(Some(Solution::trusted(columns)));
        }
        meter.tick()?;
    }
}
