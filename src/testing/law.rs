//! The rules that the checks know.

use core::fmt;

/// A rule that strategies rely on. It displays as a sentence that states it.
///
/// ```
/// use backtrail::prelude::*;
/// use backtrail::testing::{Law, TreeLaws};
///
/// // The root's bound is 1, and its children's is 0.
/// let tree = NodeTree::new(1, |&n| 0..n, |&n| n == 0).minimize(|_| 1, |&n| n);
/// let violation = TreeLaws::new(&tree).check_bounded().unwrap_err();
/// assert_eq!(violation.law().to_string(), "the bound never falls along a path");
/// assert!(TreeLaws::new(&tree).without(Law::BoundNeverFalls).check_bounded().is_ok());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Law {
    /// No method panics when it is called as its trait allows.
    NoPanic,
    /// The same calls give the same answers. In a tree, a path from any root gives the same moves
    /// in the same order, whether they are drawn by `next` or by `nth`, or rebuilt from a number.
    Repeatable,
    /// [`undo`](crate::Tree::undo) restores what `apply` changed.
    Undo,
    /// The `size_hint` of a node's moves is true, before and after each is drawn.
    SizeHint,
    /// A child's [`bound`](crate::Bounded::bound) is at least its parent's.
    BoundNeverFalls,
    /// A [`bound`](crate::Bounded::bound) is at most the cost of each solution at or below it.
    BoundBelowCost,
    /// Each variable has the [`value`](crate::Repair::value) that it was last given.
    Value,
    /// [`conflicts`](crate::Repair::conflicts) is at most `i64::MAX`, and is 0 exactly for a
    /// solution. Like the rest of an assignment, it depends only on the values.
    Conflicts,
    /// [`conflicts_of`](crate::Repair::conflicts_of) is a variable's part of the total, and depends
    /// only on the values of the others.
    ConflictsOf,
    /// [`delta`](crate::Repair::delta) is the change in conflicts that `assign` then makes.
    Delta,
    /// [`conflicted`](crate::Repair::conflicted) lists each variable in conflict once, and no other.
    Conflicted,
    /// [`changes`](crate::Repair::changes) offers each other permitted value once, with its delta.
    Changes,
    /// [`best_value`](crate::Repair::best_value) draws evenly from the changes of least delta.
    BestValue,
    /// [`propose`](crate::Repair::propose) can draw each other permitted value, and no more.
    Propose,
    /// A problem that [`is_impossible`](crate::Repair::is_impossible) has no solution.
    Impossible,
    /// No strategy finds a solution where another proves that there is none.
    Agreement,
    /// The [`solution`](crate::Tree::solution) of a solved node is one by an outside judge.
    Solved,
    /// The hard part of a [`score`](crate::Neighborhood::score) is never negative, and an outside
    /// judge gives the same score.
    Score,
    /// The score after a change is the score before, plus its
    /// [`score_delta`](crate::Neighborhood::score_delta).
    ScoreDelta,
    /// Pricing a change has no effect on what any later call does.
    Pricing,
    /// No strategy counts more solutions than another proves that there are.
    SameCount,
    /// No strategy finds a cheaper solution than another proves to be the best.
    SameOptimum,
    /// Two states with one key have as many solutions as each other, at each number of moves on.
    SameFutures,
    /// Of two states with one key, the one that has cost less so far has no dearer a future.
    CheaperSoFar,
    /// A propagator removes no value that is part of a solution of its rule.
    KeepsSolutions,
    /// A propagator fails on each assignment that breaks its rule. One that only helps its rule to
    /// prune may waive this.
    RejectsOthers,
    /// The facts that a propagator names as a reason hold in no solution of its rule.
    TrueReasons,
}

impl Law {
    /// No sequence with fewer actions than this can break the law.
    pub(super) fn fewest_actions(self) -> usize {
        match self {
            Self::NoPanic
            | Self::Repeatable
            | Self::SizeHint
            | Self::BoundBelowCost
            | Self::Solved
            | Self::Agreement => 0,
            Self::Undo | Self::Delta | Self::ScoreDelta | Self::Pricing => 2,
            _ => 1,
        }
    }
}

impl fmt::Display for Law {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoPanic => "no method panics",
            Self::Repeatable => "the same calls give the same answers",
            Self::Undo => "undo restores the state",
            Self::SizeHint => "the size_hint of the moves is true",
            Self::Solved => "a solved node holds a true solution",
            Self::BoundNeverFalls => "the bound never falls along a path",
            Self::BoundBelowCost => "no bound exceeds the cost of a solution below it",
            Self::Value => "each variable has the value that it was last given",
            Self::Conflicts => "conflicts follow from the values, and are 0 just for a solution",
            Self::ConflictsOf => "conflicts_of is a variable's part of the conflicts",
            Self::Delta => "the promised change in conflicts is the real one",
            Self::Conflicted => "conflicted lists just the variables in conflict",
            Self::Changes => "changes offers each other permitted value with its delta",
            Self::BestValue => "best_value draws evenly from the best changes",
            Self::Propose => "propose draws from all the other permitted values",
            Self::Impossible => "an impossible problem has no solution",
            Self::Score => "the score of a candidate is its true cost",
            Self::ScoreDelta => "the score after a change is the score before plus its delta",
            Self::Pricing => "pricing a change changes nothing",
            Self::SameCount => "strategies agree on the number of solutions",
            Self::SameOptimum => "strategies agree on the least cost",
            Self::SameFutures => "two states with one key have the same futures",
            Self::CheaperSoFar => {
                "of two states with one key, the cheaper so far stays the cheaper"
            }
            Self::KeepsSolutions => "a propagator removes no solution",
            Self::RejectsOthers => "a propagator rejects all that is not a solution",
            Self::TrueReasons => "a propagator's reasons are true",
            Self::Agreement => "strategies agree on whether there is a solution",
        })
    }
}
