//! Deciding how far a walk may go before it looks at the clock again.

use core::time::Duration;

use crate::budget::clock::{self, Pace};
use crate::{Budget, Stop};

/// Holds one walk to a budget's time and cancellation, for the length of one call.
#[derive(Debug, Default)]
pub(crate) struct Timer {
    pace: Pace,
    /// Keeps bursts short even under no limit, for a caller with other things to do between them.
    is_short: bool,
    was_replaying: bool,
    overtime: Overtime,
}

/// Time past the deadline.
///
/// A search on threads keeps no walk between calls, so each call begins with a replay. If every
/// call were shorter than that, the search would never get anywhere. So when one call has ended
/// during its replay, the next may finish the replay, and then search for as long again.
#[derive(Clone, Copy, Debug, Default)]
enum Overtime {
    #[default]
    None,
    ReplayingSince(Duration),
    Until(Duration),
}

impl Timer {
    pub(super) fn new(is_short: bool, has_overtime: bool) -> Self {
        let start = has_overtime.then(clock::now).flatten();
        Self {
            is_short,
            overtime: start.map_or(Overtime::None, Overtime::ReplayingSince),
            ..Self::default()
        }
    }

    /// The fuel for the next burst, or why there may be none. The budget's steps play no part.
    #[inline]
    pub(crate) fn fuel(&mut self, budget: &Budget, is_replaying: bool) -> Result<u64, Stop> {
        if self.is_short || budget.is_timed() {
            self.timed_fuel(budget, is_replaying)
        } else {
            Ok(u64::MAX)
        }
    }

    fn timed_fuel(&mut self, budget: &Budget, is_replaying: bool) -> Result<u64, Stop> {
        let now = clock::now();
        if let (Overtime::ReplayingSince(start), Some(now), false) =
            (self.overtime, now, is_replaying)
        {
            self.overtime = Overtime::Until(now + (now - start));
        }
        budget.check_at(now.filter(|&now| match self.overtime {
            Overtime::None => true,
            Overtime::ReplayingSince(_) => false,
            Overtime::Until(end) => now > end,
        }))?;
        // Skipping a move can be far quicker than entering a node, so each has its own pace.
        if is_replaying != self.was_replaying {
            (self.pace, self.was_replaying) = (Pace::default(), is_replaying);
        }
        Ok(self.pace.next_stride(now))
    }
}
