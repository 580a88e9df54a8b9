//! Tasks that do not overlap.
//!
//! Overload checking and edge finding (Carlier and Pinson 1989), in the O(n²) form of Nuijten
//! (1994): a task that cannot be done together with a set of others by their deadline must follow
//! them all. Detectable precedences and not-last (Vilím 2004), in O(n²) too: a task follows all
//! those that it cannot precede, and cannot be the last of a set that ends after its latest
//! start. A task counts with its least length. A variable may stand twice.

mod reason;

use core::hint::select_unpredictable;

use super::prelude::*;
use super::ranking::Ranking;

/// The start and the length of each task.
pub(crate) struct EdgeFinding(pub(crate) Box<[(Var, Var)]>);

#[derive(Clone, Copy)]
struct Window {
    task: usize,
    release: i64,
    deadline: i64,
    length: i64,
    new_release: i64,
    new_deadline: i64,
}

impl Window {
    fn latest_start(&self) -> i64 {
        self.deadline - self.length
    }
}

#[derive(Default)]
struct Work {
    /// One for each direction of time.
    rankings: [Ranking; 2],
    windows: Vec<Window>,
    /// The new bounds of each start.
    starts: Vec<(i64, i64)>,
}

/// Sets each `new_release`. The windows are in rising order of release.
fn find_edges(windows: &mut [Window]) -> Result<(), Conflict> {
    for last in 0..windows.len() {
        // The tasks that must end by this deadline are *due*.
        let deadline = windows[last].deadline;
        let (mut work, mut all_done) = (0, i64::MIN);
        for window in windows.iter().rev() {
            if window.deadline <= deadline {
                work += window.length;
                all_done = all_done.max(window.release + work);
            }
        }
        if all_done > deadline {
            return Err(Conflict);
        }
        // `work` is now that of the due tasks not yet passed, and `earlier_done` the earliest end
        // of the due tasks from any that was passed.
        let mut earlier_done = i64::MIN;
        for window in windows.iter_mut() {
            if window.deadline <= deadline {
                earlier_done = earlier_done.max(window.release + work);
                work -= window.length;
            } else if earlier_done.max(window.release + work) + window.length > deadline {
                window.new_release = window.new_release.max(all_done);
            }
        }
    }
    Ok(())
}

/// Sets `new_release` by detectable precedences, and `new_deadline` by the rule "not last". The windows
/// are in rising order of release.
fn find_precedences(windows: &mut [Window]) {
    for at in 0..windows.len() {
        let own = windows[at];
        let (end, latest) = (own.release + own.length, own.deadline - own.length);
        // The earliest ends of the tasks that must start before this one can end, and before it must.
        let (mut before_end, mut before_deadline, mut last_start) = (i64::MIN, i64::MIN, i64::MIN);
        for other in windows.iter().filter(|other| other.task != own.task) {
            let start = other.deadline - other.length;
            let after = |done: i64| done.max(other.release) + other.length;
            before_end = select_unpredictable(start < end, after(before_end), before_end);
            (before_deadline, last_start) = select_unpredictable(
                start < own.deadline,
                (after(before_deadline), last_start.max(start)),
                (before_deadline, last_start),
            );
        }
        windows[at].new_release = own.new_release.max(before_end);
        if before_deadline > latest {
            windows[at].new_deadline = last_start;
        }
    }
}

impl EdgeFinding {
    #[inline(always)]
    fn window(&self, domains: &impl ReadDomains, task: usize, reversed: bool) -> Window {
        let ((min, max), length) = (
            domains.bounds(self.0[task].0),
            domains.bounds(self.0[task].1).0,
        );
        let (release, deadline) = match reversed {
            true => (-max - length, -min),
            false => (min, max + length),
        };
        Window {
            task,
            release,
            deadline,
            length,
            new_release: release,
            new_deadline: deadline,
        }
    }

    /// Applies each rule once, with time running forwards or backwards.
    fn sweep(
        &self,
        domains: &mut Domains,
        work: &mut Work,
        reversed: bool,
    ) -> Result<(), Conflict> {
        domains.charge(self.0.len() * (8 + self.0.len()));
        let window = |task: usize| self.window(domains, task, reversed);
        let ranking = &mut work.rankings[usize::from(reversed)];
        ranking.sort(self.0.len(), |task| window(task).release);
        work.windows.clear();
        (work.windows).extend(
            ranking
                .iter()
                .map(|(task, _)| window(task))
                .filter(|window| window.length > 0),
        );
        find_edges(&mut work.windows)?;
        find_precedences(&mut work.windows);
        // Changes are made in the tasks' own order, as that of ties depends on earlier runs.
        work.starts.clear();
        work.starts.resize(self.0.len(), (i64::MIN, i64::MAX));
        for window in &work.windows {
            let (release, deadline) = (window.new_release, window.new_deadline);
            work.starts[window.task] = match reversed {
                true => (-deadline, -release - window.length),
                false => (release, deadline - window.length),
            };
        }
        let mut starts = self.0.iter().zip(&work.starts);
        starts.try_for_each(|(&(start, _), &(min, max))| domains.set_bounds(start, min, max))
    }
}

impl Propagator for EdgeFinding {
    fn watches(&self, watch: Watch<'_>) {
        for &(start, length) in &self.0 {
            watch(start, Wake::Bounds);
            watch(length, Wake::Min);
        }
    }

    fn propagate(&self, domains: &mut Domains) -> Run {
        domains.with_scratch(|domains, work| {
            self.sweep(domains, work, false)?;
            self.sweep(domains, work, true)
        })?;
        Ok(Again)
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        self.explain_failure(reason)
    }

    fn effort(&self) -> Effort {
        Effort::Heavy
    }
}
