//! Problems that are solved by changing one variable at a time.

use alloc::borrow::Cow;

use super::Problem;
use crate::Random;
use crate::support::least::Least;

/// A problem that is solved by changing one variable at a time in a complete assignment.
///
/// Variables are numbered `0..variables()`, and a variable's values `0..domain(variable)`. An
/// *assignment* gives every variable a value. A *conflict* is a constraint that the assignment
/// breaks, and a constraint that matters more may count as several. An assignment with no conflicts
/// is a solution. The strategies that search for one are in [`local`](crate::local).
///
/// Eight methods are required. The others have defaults that are built on those eight. Override
/// them for speed, but keep the meaning given here. Every method must be deterministic: its result
/// depends only on its arguments and on the calls that built the assignment.
///
/// # What a search promises
///
/// - It makes an assignment with [`blank`](Self::blank), and then calls
///   [`initialize`](Self::initialize) once for each variable, in rising order. Until that is done,
///   the only other method that is given the assignment is [`initial_value`](Self::initial_value).
/// - It never passes a variable or a value that is out of range.
/// - It passes a value that is not permitted only to [`permits`](Self::permits).
///
/// # Budgets
///
/// A search checks its budget between calls of these methods, and cannot interrupt one. That
/// includes the defaults: [`conflicted`](Self::conflicted) examines every variable, and
/// [`changes`](Self::changes) and [`best_value`](Self::best_value) scan a whole domain. If that
/// takes too long, override them, or use [`Annealing`](crate::local::Annealing), which calls
/// neither of the last two.
///
/// # Example
///
/// ```
/// use backtrail::prelude::*;
///
/// /// Gives each vertex of a ring one of three colors, unlike those of its two neighbors.
/// struct Ring(usize);
///
/// impl Problem for Ring {
///     type Solution = Vec<u32>;
/// }
///
/// impl Repair for Ring {
///     type Assignment = Vec<u32>;
///
///     fn variables(&self) -> u32 {
///         self.0 as u32
///     }
///     fn domain(&self, _: u32) -> u32 {
///         3
///     }
///     fn blank(&self) -> Vec<u32> {
///         vec![0; self.0]
///     }
///     fn value(&self, colors: &Vec<u32>, vertex: u32) -> u32 {
///         colors[vertex as usize]
///     }
///     fn assign(&self, colors: &mut Vec<u32>, vertex: u32, color: u32) {
///         colors[vertex as usize] = color;
///     }
///     fn conflicts(&self, colors: &Vec<u32>) -> u64 {
///         (0..self.0).filter(|&at| colors[at] == colors[(at + 1) % self.0]).count() as u64
///     }
///     fn conflicts_of(&self, colors: &Vec<u32>, vertex: u32, color: u32) -> u64 {
///         let has_color = |offset| colors[(vertex as usize + offset) % self.0] == color;
///         u64::from(has_color(1)) + u64::from(has_color(self.0 - 1))
///     }
///     fn finish(&self, colors: Vec<u32>) -> Vec<u32> {
///         colors
///     }
/// }
///
/// let colors = MinConflicts::new().solve(&Ring(101)).found().unwrap();
/// assert!((0..101).all(|at| colors[at] != colors[(at + 1) % 101]));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a `Repair`, which `MinConflicts`, `Tabu` and `Annealing` need",
    note = "make one from a closure with `ValueRepair`, or implement `Repair`"
)]
pub trait Repair: Problem {
    /// A value for each variable, with whatever tables make the other methods fast.
    type Assignment;

    /// How many variables there are.
    fn variables(&self) -> u32;

    /// How many values `variable` has, permitted or not.
    fn domain(&self, variable: u32) -> u32;

    /// A new assignment, whose variables are then [initialized](Self::initialize) one by one.
    fn blank(&self) -> Self::Assignment;

    /// The value that `variable` was last given.
    fn value(&self, assignment: &Self::Assignment, variable: u32) -> u32;

    /// Gives `variable` a value, and leaves the others as they are. It may have that value already.
    fn assign(&self, assignment: &mut Self::Assignment, variable: u32, value: u32);

    /// The number of conflicts in the whole assignment, each counted once however many variables
    /// it involves.
    ///
    /// It must depend only on the values, be at most `i64::MAX`, and be 0 exactly for a solution.
    /// A search calls this after every change, so a fast model keeps a running total.
    fn conflicts(&self, assignment: &Self::Assignment) -> u64;

    /// The number of conflicts that would involve `variable` if it had `value` and the others kept
    /// theirs.
    ///
    /// Three rules tie it to the total, [`conflicts`](Self::conflicts):
    ///
    /// - It does not depend on the value that `variable` has now.
    /// - When `variable` goes from one value to another, the total changes by as much as this
    ///   number differs between the two values.
    /// - Every conflict involves at least one variable, unless the problem has no variables.
    fn conflicts_of(&self, assignment: &Self::Assignment, variable: u32, value: u32) -> u64;

    /// Turns an assignment with no conflicts into a solution.
    fn finish(&self, assignment: Self::Assignment) -> Self::Solution;

    /// Whether `variable` may ever have `value`. Use it to leave holes in a domain, or to fix a
    /// variable, without renumbering the values. By default every value is permitted.
    ///
    /// A variable with no permitted value proves that there is no solution.
    #[inline]
    fn permits(&self, variable: u32, value: u32) -> bool {
        let _ = (variable, value);
        true
    }

    /// Whether the model knows, without searching, that no solution exists. A search calls this
    /// once, and if it is true reports [`Exhausted`](crate::Outcome::Exhausted). The default is false.
    fn is_impossible(&self) -> bool {
        false
    }

    /// Whether [`conflicts`](Self::conflicts) is the true number, as it is by default. If not, it is
    /// too high by one constant for all assignments but solutions, and a search reports no number.
    fn knows_total(&self) -> bool {
        true
    }

    /// Suggests the first value of `variable`. At this point only the variables before it have
    /// values. The default is a random value, but a greedy choice can save most of the repairs.
    ///
    /// If the suggestion is out of range or not permitted, the search draws a permitted value
    /// instead. This is not called for an empty domain, nor when the search starts from given values.
    ///
    /// Do not give the variable its value here, as [`initialize`](Self::initialize) does that. The
    /// assignment is mutable only for bookkeeping, such as a list of unused values.
    #[inline]
    fn initial_value(
        &self,
        assignment: &mut Self::Assignment,
        variable: u32,
        random: &mut Random,
    ) -> u32 {
        let _ = assignment;
        random.below(self.domain(variable))
    }

    /// Gives `variable` its first value, which need not be the suggested one.
    ///
    /// The default calls [`assign`](Self::assign). That is right if [`blank`](Self::blank) already
    /// gives every variable some value, such as 0, and its tables agree with those values.
    #[inline]
    fn initialize(&self, assignment: &mut Self::Assignment, variable: u32, value: u32) {
        self.assign(assignment, variable, value);
    }

    /// Lists the variables that are in conflict, once each, in any order. A variable is in conflict
    /// if [`conflicts_of`](Self::conflicts_of) is above 0 for its present value.
    ///
    /// A search calls this at every step, and the default examines every variable. A fast model
    /// keeps the list up to date in its assignment, and returns it as `Cow::Borrowed`.
    fn conflicted<'a>(&self, assignment: &'a Self::Assignment) -> Cow<'a, [u32]> {
        let in_conflict = |&variable: &u32| {
            self.conflicts_of(assignment, variable, self.value(assignment, variable)) > 0
        };
        (0..self.variables()).filter(in_conflict).collect()
    }

    /// By how much [`conflicts`](Self::conflicts) would change if `variable` were given `value`.
    /// It is negative for an improvement, and 0 for the present value.
    #[inline]
    fn delta(&self, assignment: &Self::Assignment, variable: u32, value: u32) -> i64 {
        let now = self.conflicts_of(assignment, variable, self.value(assignment, variable));
        (self.conflicts_of(assignment, variable, value)).wrapping_sub(now) as i64
    }

    /// Calls `offer(value, delta)` once for each value that `variable` could change to, in any
    /// order. Those are its permitted values except the present one, and `delta` is what
    /// [`delta`](Self::delta) returns for that value.
    ///
    /// This is the inner loop of tabu search, and by default of min-conflicts.
    #[inline]
    fn changes(
        &self,
        assignment: &Self::Assignment,
        variable: u32,
        mut offer: impl FnMut(u32, i64),
    ) {
        let present = self.value(assignment, variable);
        let now = self.conflicts_of(assignment, variable, present);
        for value in 0..self.domain(variable) {
            if value != present && self.permits(variable, value) {
                let then = self.conflicts_of(assignment, variable, value);
                offer(value, then.wrapping_sub(now) as i64);
            }
        }
    }

    /// The best value for `variable` to change to: the one that [`changes`](Self::changes) offers
    /// with the least delta. If several tie, each must be equally likely. Returns `None` if the
    /// variable has no other permitted value.
    ///
    /// This is a step of min-conflicts. Override it if that value can be found without a scan.
    #[inline]
    fn best_value(
        &self,
        assignment: &Self::Assignment,
        variable: u32,
        random: &mut Random,
    ) -> Option<u32> {
        let mut least = Least::new();
        self.changes(assignment, variable, |value, delta| {
            least.offer(delta, value, random)
        });
        least.into_item()
    }

    /// Draws a random value for `variable` to change to. Annealing calls this at every step, and
    /// the other strategies when they make a random change.
    ///
    /// The value must be permitted and differ from the present one, and every such value must have
    /// a chance. Any call may return `None` instead, and the step then changes nothing. The default
    /// draws evenly from the other values, and returns `None` if the one drawn is not permitted.
    #[inline]
    fn propose(
        &self,
        assignment: &Self::Assignment,
        variable: u32,
        random: &mut Random,
    ) -> Option<u32> {
        let domain = self.domain(variable);
        let drawn = random.below(domain.saturating_sub(1));
        let value = drawn + u32::from(drawn >= self.value(assignment, variable));
        (value < domain && self.permits(variable, value)).then_some(value)
    }
}

#[deny(clippy::missing_trait_methods)]
impl<P: Repair + ?Sized> Repair for &P {
    type Assignment = P::Assignment;

    forward! { to **self;
        fn variables(&self) -> u32;
        fn domain(&self, variable: u32) -> u32;
        fn blank(&self) -> P::Assignment;
        fn value(&self, assignment: &P::Assignment, variable: u32) -> u32;
        fn assign(&self, assignment: &mut P::Assignment, variable: u32, value: u32);
        fn conflicts(&self, assignment: &P::Assignment) -> u64;
        fn conflicts_of(&self, assignment: &P::Assignment, variable: u32, value: u32) -> u64;
        fn finish(&self, assignment: P::Assignment) -> P::Solution;
        fn permits(&self, variable: u32, value: u32) -> bool;
        fn knows_total(&self) -> bool;
        fn is_impossible(&self) -> bool;
        fn initial_value(&self, assignment: &mut P::Assignment, variable: u32, random: &mut Random)
            -> u32;
        fn initialize(&self, assignment: &mut P::Assignment, variable: u32, value: u32);
        fn conflicted<'a>(&self, assignment: &'a P::Assignment) -> Cow<'a, [u32]>;
        fn delta(&self, assignment: &P::Assignment, variable: u32, value: u32) -> i64;
        fn changes(&self, assignment: &P::Assignment, variable: u32, offer: impl FnMut(u32, i64));
        fn best_value(&self, assignment: &P::Assignment, variable: u32, random: &mut Random)
            -> Option<u32>;
        fn propose(&self, assignment: &P::Assignment, variable: u32, random: &mut Random)
            -> Option<u32>;
    }
}
