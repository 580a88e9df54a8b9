//! What the ways of searching know in common.

use alloc::{sync::Arc, vec::Vec};

use crate::constraints::Var;
use crate::constraints::engine::{Fact, Test};

/// The question that is being asked, and the best answer so far.
#[derive(Clone, Debug)]
pub(super) struct Board {
    /// The variable to minimize. Without one, any solution is wanted.
    pub(super) cost: Option<Var>,
    /// What every solution must obey beside the model: the assumptions, and the best values of the
    /// objective's earlier levels.
    pub(super) premises: Vec<Fact>,
    /// Whether no other question will follow, so that the cost to beat can be taken as a rule.
    pub(super) is_last: bool,
    /// Only solutions that cost less than this are wanted.
    pub(super) to_beat: Option<i64>,
    /// No solution that is wanted costs less than this.
    pub(super) bound: i64,
    /// The value of every variable in the best solution, or nothing if there is none.
    pub(super) best: Arc<[i64]>,
    /// Whether so many solutions have been listed that only a walk of one tree can go on, as it alone
    /// need not remember them.
    pub(super) only_walks: bool,
}

impl Board {
    pub(super) fn new(cost: Option<Var>, premises: Vec<Fact>) -> Self {
        Self {
            cost,
            premises,
            is_last: false,
            to_beat: None,
            bound: i64::MIN,
            best: Arc::default(),
            only_walks: false,
        }
    }

    /// The fact that a solution beats the best by at least `margin`, if there is a cost to beat.
    #[inline]
    pub(super) fn beaten_by(&self, margin: i64) -> Option<Fact> {
        let most = self.to_beat?.saturating_sub(margin);
        Some(Fact::new(self.cost?, Test::AtMost, most))
    }
}
