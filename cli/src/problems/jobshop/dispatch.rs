//! A first schedule by dispatching, and a bound that needs no search. Both take milliseconds.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::shop::{Operation, Schedule, Shop};

/// How urgent an operation is, from the work and the operations that its job has left.
type Urgency = fn(length: i64, work: i64, operations: i64) -> i64;

/// Most work remaining, with and without the operation itself; most operations remaining; and
/// shortest first (Panwalkar and Iskander 1977).
const RULES: [Urgency; 4] = [
    |_, work, _| work,
    |length, work, _| work - length,
    |_, _, operations| operations,
    |length, _, _| -length,
];

/// The best schedule of a few dispatching rules, and its makespan.
pub fn first_schedule(shop: &Shop) -> (Schedule, i64) {
    let schedules = RULES.iter().map(|&rule| dispatch(shop, rule));
    schedules.min_by_key(|it| it.1).expect("there are rules")
}

/// Whenever a machine is free, it starts the most urgent operation that waits for it.
fn dispatch(shop: &Shop, urgency: Urgency) -> (Schedule, i64) {
    let mut starts = vec![Vec::new(); shop.jobs.len()];
    let mut work = Vec::from_iter(shop.jobs.iter().map(|job| total(job)));
    let mut queues = vec![BinaryHeap::new(); shop.machines];
    let mut free_at = vec![0; shop.machines];
    // When each job is ready for its next operation.
    let mut ready: BinaryHeap<_> = (0..shop.jobs.len()).map(|job| Reverse((0, job))).collect();
    while let Some(&Reverse((now, _))) = ready.peek() {
        let mut machines = Vec::new();
        while let Some(&Reverse((time, job))) = ready.peek()
            && time == now
        {
            ready.pop();
            let (done, left) = shop.jobs[job].split_at(starts[job].len());
            machines.extend(done.last().map(|last| last.machine));
            if let Some(next) = left.first() {
                let urgency = urgency(next.length, work[job], left.len() as i64);
                queues[next.machine].push((urgency, work[job], job));
                machines.push(next.machine);
            }
        }
        for machine in machines {
            if free_at[machine] <= now
                && let Some((.., job)) = queues[machine].pop()
            {
                let length = shop.jobs[job][starts[job].len()].length;
                starts[job].push(now);
                work[job] -= length;
                free_at[machine] = now + length;
                ready.push(Reverse((now + length, job)));
            }
        }
    }
    (starts, free_at.into_iter().max().unwrap_or(0))
}

/// No schedule ends before its longest job. Nor does it before a machine has waited for its first
/// job, done all its work, and seen its last job through.
pub fn lower_bound(shop: &Shop) -> i64 {
    let (mut machines, mut bound) = (vec![None; shop.machines], 0);
    for job in &shop.jobs {
        let (mut before, mut after) = (0, total(job));
        bound = bound.max(after);
        for operation in job {
            after -= operation.length;
            let (wait, load, tail) = machines[operation.machine].unwrap_or((before, 0, after));
            machines[operation.machine] =
                Some((wait.min(before), load + operation.length, tail.min(after)));
            before += operation.length;
        }
    }
    let ends = machines
        .into_iter()
        .flatten()
        .map(|(wait, load, tail)| wait + load + tail);
    ends.fold(bound, i64::max)
}

fn total(job: &[Operation]) -> i64 {
    job.iter().map(|operation| operation.length).sum()
}
