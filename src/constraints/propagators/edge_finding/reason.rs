//! Why tasks cannot be put in a row: too many share a window, or one must follow too many (Vilím
//! 2005).

use super::{EdgeFinding, Window};
use crate::constraints::propagators::prelude::*;

/// The tasks as a reason shows them, with time running forwards or backwards.
struct Line<'a> {
    rule: &'a EdgeFinding,
    reversed: bool,
    /// In falling order of release.
    windows: Vec<Window>,
}

/// Some tasks that cannot all be done by a time, if none starts before `release`.
struct Crowd {
    windows: Vec<Window>,
    release: i64,
}

impl EdgeFinding {
    pub(super) fn explain_failure(&self, reason: &mut Reason<'_>) -> bool {
        let (past, subject) = (reason.past, reason.subject);
        let lines = [false, true].map(|reversed| {
            let windows = (0..self.0.len()).map(|task| self.window(&past, task, reversed));
            let mut windows = Vec::from_iter(windows.filter(|window| window.length > 0));
            windows.sort_unstable_by_key(|window| (-window.release, window.task));
            Line {
                rule: self,
                reversed,
                windows,
            }
        });
        let subjects = lines.iter().flat_map(|line| {
            let own = line
                .windows
                .iter()
                .filter(|window| self.0[window.task].0 == subject);
            own.map(move |&window| (line, window))
        });
        reason.work += 20 * self.0.len() as u64;
        if subjects
            .clone()
            .any(|(line, own)| line.follows_too_many(reason, own))
        {
            return true;
        }
        reason.work += (self.0.len() * self.0.len()) as u64;
        lines[0].is_overloaded(reason) || { subjects }.any(|(line, own)| line.has_edge(reason, own))
    }
}

impl Line<'_> {
    /// The latest tasks among the `members` that cannot all be done by `time`.
    fn crowd(&self, time: i64, is_member: impl Fn(&Window) -> bool) -> Option<Crowd> {
        let (members, mut work) = (self.windows.iter().filter(|window| is_member(window)), 0);
        let last = members.clone().position(|window| {
            work += window.length;
            window.release + work > time
        })?;
        Some(Crowd {
            windows: members.take(last + 1).copied().collect(),
            release: time + 1 - work,
        })
    }

    fn name_release(&self, reason: &mut Reason<'_>, window: Window, release: i64) {
        let (start, length) = self.rule.0[window.task];
        reason.at_least(length, window.length);
        match self.reversed {
            false => reason.at_least(start, release),
            true => reason.at_most(start, -release - window.length),
        }
    }

    fn name_latest_start(&self, reason: &mut Reason<'_>, window: Window, latest: i64) {
        let (start, length) = self.rule.0[window.task];
        reason.at_least(length, window.length);
        match self.reversed {
            false => reason.at_most(start, latest),
            true => reason.at_least(start, -latest - window.length),
        }
    }

    /// Names the crowd's windows, but for the deadline of the task `free`.
    fn name_crowd(
        &self,
        reason: &mut Reason<'_>,
        crowd: &Crowd,
        deadline: i64,
        free: Option<usize>,
    ) {
        for &window in &crowd.windows {
            self.name_release(reason, window, crowd.release);
            if Some(window.task) != free {
                self.name_latest_start(reason, window, deadline - window.length);
            }
        }
    }

    fn is_overloaded(&self, reason: &mut Reason<'_>) -> bool {
        self.windows.iter().any(|&Window { deadline, .. }| {
            let crowd = self.crowd(deadline, |window| window.deadline <= deadline);
            crowd
                .map(|crowd| self.name_crowd(reason, &crowd, deadline, None))
                .is_some()
        })
    }

    /// If `own` ends at `end` or later, it follows the tasks that start before that. This explains
    /// why they would make it late, and returns the least end that is enough for it.
    fn is_made_late(&self, reason: &mut Reason<'_>, own: Window, end: i64) -> Option<i64> {
        let leads = |window: &Window| window.task != own.task && window.latest_start() < end;
        let crowd = self.crowd(own.latest_start(), leads)?;
        let latest = crowd.windows.iter().map(Window::latest_start).max()?;
        self.name_latest_start(reason, own, own.latest_start());
        for &window in &crowd.windows {
            self.name_release(reason, window, crowd.release);
            self.name_latest_start(reason, window, latest);
        }
        Some(latest + 1)
    }

    /// Explains detectable precedences, and the rule "not last".
    fn follows_too_many(&self, reason: &mut Reason<'_>, own: Window) -> bool {
        let end = self.is_made_late(reason, own, own.release + own.length);
        end.map(|end| self.name_release(reason, own, end - own.length))
            .is_some()
    }

    /// Explains edge finding: the tasks that are due by some time leave `own` no room to end by then.
    fn has_edge(&self, reason: &mut Reason<'_>, own: Window) -> bool {
        self.windows.iter().any(|&Window { deadline, .. }| {
            let is_member =
                |window: &Window| window.deadline <= deadline || window.task == own.task;
            let Some(crowd) = self.crowd(deadline, is_member) else {
                return false;
            };
            let is_late = self.is_made_late(reason, own, deadline + 1).is_some();
            if is_late {
                self.name_crowd(reason, &crowd, deadline, Some(own.task));
            }
            is_late
        })
    }
}
