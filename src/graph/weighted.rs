//! Weighted A*: a good route sooner, by trusting the estimate more than it deserves.

use core::hash::Hash;

use super::Reached;
use super::cost::Total;
use crate::ParameterError;
use crate::systematic::BestFirst;
use crate::systematic::routes::keyed::Keyed;
use crate::systematic::routes::keying::Keying;
use crate::systematic::routes::table::InRuns;

impl BestFirst {
    /// Weighted A* (Pohl 1970), for a [`Graph`](super::Graph): it counts the estimate `weight` times.
    ///
    /// It stops at a route that is good enough, with
    /// [`Optimum::BestSoFar`](crate::Optimum::BestSoFar). That costs at most `weight` times the
    /// least, if no edge lowers the estimate by more than its own cost. The next call on the same
    /// run goes on to a proof, as plain A* from the states that are left.
    ///
    /// ```
    /// use backtrail::prelude::*;
    ///
    /// // Hops of 1 and 3 to 10, which cost 2 and 5.
    /// let hops = Graph::new(0, |&n| [(n + 1, 2), (n + 3, 5)], |&n| n == 10)
    ///     .with_estimate(|&n: &i32| (10 - n) * 5 / 3);
    /// let mut run = BestFirst::new().with_weight(2.0)?.run(&hops);
    /// assert_eq!(run.optimize(&mut Budget::unlimited()).stop(), Some(Stop::GoodEnough));
    /// assert!(matches!(run.optimize(&mut Budget::unlimited()), Optimum::Proved(_, 17)));
    /// # Ok::<(), backtrail::ParameterError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Unless `weight` is finite and at least 1.
    pub fn with_weight(self, weight: f64) -> Result<BestFirst<Weighted>, ParameterError> {
        if !(1.0..f64::INFINITY).contains(&weight) {
            return Err(ParameterError::new(
                "the weight",
                weight,
                "finite and at least 1",
            ));
        }
        Ok(self.with_keying(Weighted(weight)))
    }
}

/// The setting of [`BestFirst::with_weight`].
#[derive(Clone, Copy, Debug)]
pub struct Weighted(f64);

impl<N: Clone + Eq + Hash, T: Total> Keying<Reached<N, T>, T> for Weighted {
    type Key = N;
    type SoFar = T;
    type Hashing = InRuns;
    type Packed = (N, T);

    #[inline]
    fn key(&self, reached: &Reached<N, T>) -> (N, T) {
        Self::pack(reached)
    }

    #[inline]
    fn pack(reached: &Reached<N, T>) -> (N, T) {
        (reached.node().clone(), reached.cost())
    }

    #[inline]
    fn unpack((node, cost): (N, T)) -> Reached<N, T> {
        Reached::from_parts(node, cost)
    }

    #[inline]
    fn so_far(&self, packed: &(N, T)) -> T {
        packed.1
    }

    #[inline]
    fn hasty_bound(&self, reached: &Reached<N, T>, &bound: &T) -> Option<T> {
        (self.0 > 1.0).then(|| reached.cost().stretch(bound, self.0))
    }
}
