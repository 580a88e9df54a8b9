//! Stopping and going on.

use backtrail::prelude::*;

use crate::{SOLUTIONS, counter};

#[test]
fn a_step_is_a_unit_finished_on_any_number_of_threads() {
    let first_units = counter(12, 1).count(&mut Budget::unlimited().with_steps(37));
    assert_eq!(first_units.stop(), Some(Stop::Steps));
    for threads in [1, 2, 8] {
        let (mut counter, mut budget) = (counter(12, threads), Budget::unlimited().with_steps(37));
        assert_eq!(counter.count(&mut budget), first_units);
        assert_eq!((counter.stats().steps, budget.steps_left()), (37, Some(0)));
    }
}

#[test]
fn a_budget_that_is_just_enough_gives_an_exact_count() {
    let mut counter = counter(10, 2);
    let mut budget = Budget::unlimited().with_steps(counter.units());
    assert_eq!(counter.count(&mut budget), Count::Exact(SOLUTIONS[10]));
    assert_eq!(counter.count(&mut budget), Count::Exact(SOLUTIONS[10]));
}

#[test]
fn a_cancel_before_the_start_stops_after_no_steps() {
    let (cancel, mut counter) = (Cancel::new(), counter(8, 2));
    cancel.cancel();
    let count = counter.count(&mut Budget::unlimited().with_cancel(&cancel));
    assert_eq!(
        (count, counter.stats().steps),
        (Count::AtLeast(0, Stop::Cancelled), 0)
    );
}

#[cfg(feature = "std")]
mod timed {
    use std::time::Duration;

    use backtrail::checkpoint::{Resumable, Shard};

    use super::*;

    fn slice() -> Budget {
        Budget::unlimited().with_timeout(Duration::from_micros(100))
    }

    #[test]
    #[ignore = "slow"]
    fn slices_far_shorter_than_a_unit_add_up_to_the_same_count() {
        for (n, threads) in [(20, 1), (20, 3), (21, 2)] {
            let few_units =
                || counter(n, threads).with_shard(Shard::new(7, 15_000 << (n % 2 * 2)).unwrap());
            let unbroken = few_units().count(&mut Budget::unlimited());
            let (mut counter, mut slices) = (few_units(), 1);
            while counter.count(&mut slice()).stop() == Some(Stop::Deadline) {
                slices += 1;
            }
            assert_eq!(counter.count(&mut slice()), unbroken);
            assert!(slices > counter.units(), "n = {n}: no unit was interrupted");
        }
    }

    #[test]
    fn a_deadline_and_a_cancel_are_heeded_within_a_unit() {
        let mut counter = counter(26, 1);
        assert_eq!(
            counter.count(&mut slice()),
            Count::AtLeast(0, Stop::Deadline)
        );
        let cancel = Cancel::new();
        let mut budget = Budget::unlimited().with_cancel(&cancel);
        let canceller = std::thread::spawn(move || {
            std::thread::sleep(Duration::from_millis(5));
            cancel.cancel();
        });
        assert_eq!(
            counter.count(&mut budget),
            Count::AtLeast(0, Stop::Cancelled)
        );
        canceller.join().unwrap();
    }

    #[test]
    #[ignore = "slow"]
    fn a_checkpoint_within_a_unit_neither_loses_nor_repeats_it() {
        let few_units = |threads| counter(20, threads).with_shard(Shard::new(1, 12_000).unwrap());
        let (mut first, mut budget) = (few_units(3), Budget::unlimited());
        while !first.checkpoint("20").to_string().contains("todo") {
            assert_eq!(first.count(&mut slice()).stop(), Some(Stop::Deadline));
        }
        let saved = first.checkpoint("20");
        let mut second = few_units(1);
        let _ = second.count(&mut slice());
        second.restore("20", &saved, &mut budget).unwrap();
        assert_eq!(second.checkpoint("20"), saved);
        assert_eq!(second.count(&mut budget), first.count(&mut budget));
        assert_eq!(second.stats().steps, second.units());
    }
}
