//! A job shop, and a check of a schedule that shares nothing with the solver.

use std::fmt;

use backtrail::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Operation {
    pub machine: usize,
    pub length: i64,
}

/// Each job is operations to be done in order. A machine does one operation at a time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shop {
    pub machines: usize,
    pub jobs: Vec<Vec<Operation>>,
}

/// For each job, the start of each operation.
pub type Schedule = Vec<Vec<i64>>;

impl Shop {
    /// Each job visits every machine in a random order, for 1 to 99 units of time.
    pub fn random(jobs: usize, machines: usize, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let mut job = || {
            let mut left: Vec<_> = (0..machines).collect();
            let mut operation = || Operation {
                machine: left.swap_remove(random.below(left.len() as u32) as usize),
                length: 1 + i64::from(random.below(99)),
            };
            (0..machines).map(|_| operation()).collect()
        };
        let jobs = (0..jobs).map(|_| job()).collect();
        Self { machines, jobs }
    }

    /// When the last operation ends, or `None` if the schedule breaks a rule.
    pub fn makespan(&self, schedule: &Schedule) -> Option<i64> {
        let (mut busy, mut makespan) = (Vec::new(), 0);
        for (number, job) in self.jobs.iter().enumerate() {
            let mut free = 0;
            for (step, operation) in job.iter().enumerate() {
                let start = *schedule
                    .get(number)?
                    .get(step)
                    .filter(|&&start| start >= free)?;
                free = start + operation.length;
                busy.extend((start < free).then_some((operation.machine, start, free)));
            }
            makespan = makespan.max(free);
        }
        busy.sort_unstable();
        let apart = busy
            .windows(2)
            .all(|pair| pair[0].0 != pair[1].0 || pair[0].2 <= pair[1].1);
        apart.then_some(makespan)
    }
}

/// The shop in the OR-Library's layout.
impl fmt::Display for Shop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.jobs.len(), self.machines)?;
        for job in &self.jobs {
            job.iter()
                .try_for_each(|it| write!(f, " {} {}", it.machine, it.length))?;
            writeln!(f)?;
        }
        Ok(())
    }
}
