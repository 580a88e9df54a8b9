//! Tasks that share a resource of limited capacity.
//!
//! Time-tabling (Le Pape 1988): a task surely runs from its latest start to its earliest end, those
//! parts add up to a profile, and no task may run where it does not fit on top. It takes
//! O(n log n), and a step for each stretch of the profile that a task is pushed over. A task counts
//! with its least length and demand, and may have no more than fits. A variable may stand twice.

mod reason;

use super::prelude::*;
use super::ranking::Ranking;

#[derive(Clone, Copy)]
pub(crate) struct Task {
    pub(crate) start: Var,
    pub(crate) length: Var,
    pub(crate) demand: Var,
}

pub(crate) struct Timetable {
    pub(crate) tasks: Box<[Task]>,
    pub(crate) capacity: Var,
}

/// A task as the run began.
#[derive(Clone, Copy)]
struct Placed {
    earliest: i64,
    latest: i64,
    length: i64,
    demand: i64,
}

impl Task {
    #[inline(always)]
    fn placed(&self, domains: &impl ReadDomains) -> Placed {
        let (earliest, latest) = domains.bounds(self.start);
        Placed {
            earliest,
            latest,
            length: domains.bounds(self.length).0,
            demand: domains.bounds(self.demand).0,
        }
    }
}

impl Placed {
    /// Whether it surely runs at every time from `first` to `last`.
    #[inline(always)]
    fn covers(&self, first: i64, last: i64) -> bool {
        self.latest <= first && last < self.earliest + self.length
    }
}

/// A time in which the profile has one height, above 0.
#[derive(Clone, Copy)]
struct Stretch {
    from: i64,
    until: i64,
    height: i64,
}

#[derive(Default)]
struct Work {
    placed: Vec<Placed>,
    /// Event `2i` is the latest start of task `i`, and `2i + 1` its earliest end.
    events: Ranking,
    profile: Vec<Stretch>,
}

impl Work {
    /// Returns the profile's greatest height.
    fn build_profile(&mut self) -> i64 {
        let placed = &self.placed;
        self.events
            .sort(2 * placed.len(), |event| match placed[event / 2] {
                task if event % 2 == 0 => task.latest,
                task => task.earliest + task.length,
            });
        self.profile.clear();
        let (mut from, mut height, mut peak) = (i64::MIN, 0, 0);
        for (event, until) in self.events.iter() {
            let task = placed[event / 2];
            if task.latest < task.earliest + task.length {
                if until > from && height > 0 {
                    self.profile.push(Stretch {
                        from,
                        until,
                        height,
                    });
                    peak = peak.max(height);
                }
                from = until;
                height += if event % 2 == 0 {
                    task.demand
                } else {
                    -task.demand
                };
            }
        }
        peak
    }
}

impl Timetable {
    fn filter(&self, domains: &mut Domains, work: &mut Work) -> Run {
        work.placed.clear();
        work.placed
            .extend(self.tasks.iter().map(|task| task.placed(domains)));
        domains.charge(8 * self.tasks.len());
        let peak = work.build_profile();
        domains.set_min(self.capacity, peak)?;
        let (capacity, profile) = (domains.max(self.capacity), &work.profile);
        for (
            task,
            &Placed {
                earliest,
                latest,
                length,
                demand,
            },
        ) in self.tasks.iter().zip(&work.placed)
        {
            if demand > capacity {
                domains.set_max(task.length, 0)?;
            }
            if length > 0 {
                domains.set_max(task.demand, capacity)?;
            }
            let is_own =
                |stretch: &Stretch| latest <= stretch.from && stretch.until <= earliest + length;
            let blocks = |stretch: &Stretch| !is_own(stretch) && stretch.height + demand > capacity;
            let from_latest = || profile[profile.partition_point(|s| s.until <= latest)..].iter();
            if latest < earliest + length && domains.max(task.demand) > demand {
                let under = from_latest().take_while(|s| s.from < earliest + length);
                let height = under.map(|stretch| stretch.height).max().unwrap_or(0);
                domains.set_max(task.demand, capacity - height + demand)?;
            }
            if peak + demand <= capacity {
                continue;
            }
            if domains.max(task.length) > length
                && let Some(wall) = from_latest().find(|stretch| blocks(stretch))
            {
                domains.set_max(task.length, wall.from.max(latest) - earliest)?;
            }
            if earliest == latest || length == 0 {
                continue;
            }
            let (mut min, mut max) = (earliest, latest);
            let (before, _) =
                profile.split_at(profile.partition_point(|s| s.from < latest + length));
            let within = &before[before.partition_point(|s| s.until <= earliest)..];
            for stretch in within {
                if stretch.from >= min + length {
                    break;
                } else if blocks(stretch) {
                    min = stretch.until;
                }
            }
            for stretch in within.iter().rev() {
                if stretch.until <= max {
                    break;
                } else if blocks(stretch) {
                    max = stretch.from - length;
                }
            }
            domains.set_bounds(task.start, min, max)?;
        }
        Ok(Again)
    }
}

impl Propagator for Timetable {
    fn watches(&self, watch: Watch<'_>) {
        for task in &self.tasks {
            watch(task.start, Wake::Bounds);
            watch(task.length, Wake::Min);
            watch(task.demand, Wake::Min);
        }
        watch(self.capacity, Wake::Max);
    }

    fn propagate(&self, domains: &mut Domains) -> Run {
        domains.with_scratch(|domains, work| self.filter(domains, work))
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        self.explain_failure(reason)
    }

    fn effort(&self) -> Effort {
        Effort::Heavy
    }
}
