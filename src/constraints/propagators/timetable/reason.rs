//! Why time-tabling fails: by the tasks that run at one time (Schutt et al. 2011).

use super::{Placed, Stretch, Timetable, Work};
use crate::constraints::propagators::prelude::*;

impl Timetable {
    pub(super) fn explain_failure(&self, reason: &mut Reason<'_>) -> bool {
        let mut work = Work::default();
        (work.placed).extend(self.tasks.iter().map(|task| task.placed(&reason.past)));
        work.build_profile();
        reason.work += 10 * self.tasks.len() as u64;
        let subject = reason.subject;
        for (number, task) in self.tasks.iter().enumerate() {
            if [task.start, task.length, task.demand].contains(&subject)
                && self.has_no_room(reason, &work, number)
            {
                return true;
            }
        }
        let capacity = reason.max(self.capacity);
        let overload = work
            .profile
            .iter()
            .find(|stretch| stretch.height > capacity);
        overload.is_some_and(|stretch| {
            let time = stretch.from.midpoint(stretch.until - 1);
            self.name_load(reason, &work.placed, (time, time), None);
            true
        })
    }

    /// Explains why a task fits nowhere between its earliest and its latest start.
    fn has_no_room(&self, reason: &mut Reason<'_>, work: &Work, number: usize) -> bool {
        let (task, own, capacity) = (
            self.tasks[number],
            work.placed[number],
            reason.max(self.capacity),
        );
        if own.length == 0 {
            return false;
        } else if own.demand > capacity {
            reason.at_least(task.length, 1);
            reason.at_least(task.demand, capacity + 1);
            reason.at_most(self.capacity, capacity);
            return true;
        }
        let blocks = |stretch: &&Stretch| {
            let is_own = own.covers(stretch.from, stretch.until - 1);
            stretch.height + if is_own { 0 } else { own.demand } > capacity
        };
        // Spans of time in which it cannot run, so close together that it fits between no two.
        let (mut walls, mut start) = (Vec::new(), own.earliest);
        let is_pushed_later = reason.past.outset().bounds(task.start).1 == own.latest;
        while start <= own.latest {
            let end = start + own.length;
            let before = &work.profile[..work.profile.partition_point(|s| s.from < end)];
            let under = before
                .iter()
                .rev()
                .take_while(|stretch| stretch.until > start);
            let Some(wall) = { under }.find(blocks) else {
                return false;
            };
            let mut first = wall.until.min(end) - 1;
            if is_pushed_later {
                first = first.min(own.latest.max(wall.from));
            }
            let last = own.latest.clamp(first, wall.until - 1);
            walls.push((first, last));
            start = last + 1;
        }
        reason.at_least(task.start, walls[0].0 + 1 - own.length);
        reason.at_most(task.start, start - 1);
        reason.at_least(task.length, own.length);
        reason.at_least(task.demand, own.demand);
        for wall in walls {
            self.name_load(reason, &work.placed, wall, Some(number));
        }
        true
    }

    /// Names enough tasks that run from `first` to `last` to pass the capacity, with `extra` on top.
    fn name_load(
        &self,
        reason: &mut Reason<'_>,
        placed: &[Placed],
        (first, last): (i64, i64),
        extra: Option<usize>,
    ) {
        let running = (0..placed.len())
            .filter(|&number| Some(number) != extra && placed[number].covers(first, last));
        let load: i64 = running
            .clone()
            .chain(extra)
            .map(|number| placed[number].demand)
            .sum();
        let capacity = reason.max(self.capacity);
        let mut spare = load - capacity - 1;
        reason.work += placed.len() as u64;
        // The tasks are in falling order of demand, so the smallest are the first to be left out.
        for (task, own) in running
            .rev()
            .map(|number| (self.tasks[number], placed[number]))
        {
            if own.demand <= spare {
                spare -= own.demand;
                continue;
            }
            reason.at_most(task.start, first);
            reason.at_least(task.start, last + 1 - own.length);
            reason.at_least(task.length, own.length);
            reason.at_least(task.demand, own.demand);
        }
        reason.at_most(self.capacity, capacity + spare);
    }
}
