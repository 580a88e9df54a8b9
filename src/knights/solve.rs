//! One tour of any board, by the method that suits it.

use alloc::boxed::Box;

use super::construct::construct;
use super::patching::Patching;
use super::{Knights, Tour, Warnsdorff};
use crate::systematic::DepthFirst;
use crate::{Budget, Interleave, Outcome, Search, Strategy};

impl Knights {
    /// One tour, the same on every run, or a proof that there is none.
    ///
    /// With no holes and no fixed last square it is constructed, in linear time and two bytes a
    /// square. That takes no steps, though it heeds the budget's time and cancellation.
    ///
    /// Otherwise it is searched for. Backtracking on the [`tree`](Self::tree) takes turns with a
    /// method that covers the board with cycles and joins them, which copes with large boards. A
    /// step is a node of the tree, or a round of joining. A board with no tour may keep both busy
    /// for ever, so give the budget a limit.
    ///
    /// A call that stops keeps nothing, and the next begins afresh. For a search that can go on
    /// after a stop, run a strategy on the tree.
    ///
    /// ```
    /// use backtrail::knights::Knights;
    /// use backtrail::prelude::*;
    ///
    /// let mut knights = Knights::new(30, 30)?;
    /// knights.remove((0, 0))?.start_at((0, 1))?.end_at((15, 14))?;
    /// let tour = knights.tour(&mut Budget::steps(1_000_000));
    /// assert_eq!(tour.map(|tour| tour.squares().len()), Outcome::Found(899));
    /// # Ok::<(), backtrail::knights::Error>(())
    /// ```
    #[inline]
    pub fn tour(&self, budget: &mut Budget) -> Outcome<Tour> {
        if !self.is_plain() {
            search(self, budget)
        } else if self.obstacle().is_some() {
            Outcome::Exhausted
        } else {
            construct(self, &mut budget.meter()).map(Some).into()
        }
    }
}

#[inline]
fn search(knights: &Knights, budget: &mut Budget) -> Outcome<Tour> {
    let tree = Warnsdorff::new(knights);
    if tree.has_obstacle() {
        return Outcome::Exhausted;
    }
    // A step of patching is a whole round. Backtracking gets about as long: enough steps for a tour
    // with a few wrong turns.
    let backtracking_weight = 2 * knights.square_count();
    Interleave::new()
        .with_weighted(DepthFirst::new().start(&tree), backtracking_weight)
        .and_then(|turns| turns.with_turns(1, 1))
        .expect("a board with no obstacle has a square")
        .with(Box::new(Patching::new(knights)))
        .resume(budget)
}
