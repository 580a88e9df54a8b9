//! Searches that take turns.

use backtrail::{Optimization, checkpoint::Shard};
use proptest::prelude::*;

use crate::optimizing::proved_in_slices;
use crate::prelude::*;
use crate::support::seeded;
use crate::support::trees::{sorted, tables};
use crate::{UNBROKEN, drain, pool, queens, steps};

type Boxed<'a, S> = Box<dyn Search<Solution = S> + Send + 'a>;

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn slices_and_threads_change_no_result(table in tables(150), first in 1..6u64, slice in 1..20u64) {
        let start = || {
            Interleave::<Boxed<'_, usize>>::new()
                .with_turns(first, 8).unwrap()
                .with(Box::new(Deepening::new().run(&table)))
                .with(Box::new(DepthLimit::new(1).run(&table)))
                .with_weighted(Box::new(Discrepancy::new().run(&table)), 2).unwrap()
        };
        let (mut whole, mut sliced, mut shared) = (start(), start(), start().on(pool(3)));
        let expected = drain(&mut whole, UNBROKEN);
        prop_assert_eq!(&drain(&mut sliced, &[slice]), &expected);
        prop_assert_eq!(&drain(&mut shared, &[slice]), &expected);
        prop_assert_eq!((sliced.winner(), shared.winner()), (whole.winner(), whole.winner()));
        // Only the search with a depth limit can win and then give up.
        match expected {
            (found, None) => prop_assert_eq!(sorted(found), sorted(table.solutions())),
            (_, stop) => prop_assert_eq!((stop, whole.winner()), (Some(Stop::Incomplete), Some(1))),
        }
    }

    #[test]
    fn racing_optimizers_prove_the_cheapest(table in tables(150), first in 1..6u64, slice in 1..20u64) {
        let start = || {
            let add = |race: Interleave<_>, seed| race.with(BranchAndBound::new().run((&table).shuffled(seed)));
            (0..3).fold(Interleave::new().with_turns(first, 8).unwrap(), add)
        };
        prop_assert_eq!(proved_in_slices(&table, &mut start(), slice), table.least_cost());
        prop_assert_eq!(proved_in_slices(&table, &mut start().on(pool(3)), slice), table.least_cost());
    }

    #[test]
    fn a_nested_race_heeds_a_known_cost(table in tables(100), known in 0..15u32) {
        let inner = || Interleave::new().with(BranchAndBound::new().run(&table));
        let mut race = Interleave::new().with(inner()).with(inner());
        race.tighten(&known);
        let optimum = race.optimize(&mut Budget::unlimited());
        let expected = table.least_cost().filter(|&least| least < known);
        prop_assert_eq!((optimum.stop(), optimum.found().map(|best| best.1)), (None, expected));
    }

    #[test]
    fn the_best_of_a_race_is_its_cheapest(table in tables(150), slice in 1..60u64, optimizes: bool) {
        let add = |race: Interleave<_>, seed| race.with(BranchAndBound::new().run((&table).shuffled(seed)));
        let mut race = (0..3).fold(Interleave::new().with_turns(5, 5).unwrap(), add);
        match optimizes {
            true => drop(race.optimize(&mut steps(slice))),
            false => drop(race.resume(&mut steps(slice))),
        }
        prop_assert_eq!(race.best(), race.best_so_far().map(|(best, _)| Best::Solution(best)));
    }

    #[test]
    fn a_shard_proves_nothing_for_a_race(table in tables(150), index in 0..5u32) {
        let shard = Shard::new(index, 5).unwrap();
        let part = || Interleave::new().with(BranchAndBound::new().run(&table).with_shard(shard));
        let budget = &mut Budget::unlimited();
        prop_assert_eq!(part().optimize(budget).stop(), Some(Stop::Incomplete));
        prop_assert_eq!(part().resume(budget), Outcome::Stopped(Stop::Incomplete));
        let optimum = part().with(BranchAndBound::new().run(&table)).optimize(budget);
        prop_assert_eq!((optimum.stop(), optimum.found().map(|best| best.1)), (None, table.least_cost()));

        let part = || Interleave::new().with(DepthFirst::new().run(&table).with_shard(shard));
        prop_assert_eq!(part().count(budget).stop(), Some(Stop::Incomplete));
        prop_assert_eq!(drain(&mut part(), UNBROKEN).1, Some(Stop::Incomplete));
    }

    #[test]
    fn an_optimizer_with_a_bound_proves_nothing_above_it(table in tables(100), bound in 0..15u32) {
        let mut race = Interleave::new()
            .with_turns(1, 4).unwrap()
            .with(BranchAndBound::new().with_bound(bound).run(&table))
            .with(BranchAndBound::new().run(&table));
        let optimum = Optimization::optimize(&mut race, &mut Budget::unlimited());
        prop_assert_eq!((optimum.stop(), optimum.found().map(|best| best.1)), (None, table.least_cost()));
    }
}

#[test]
fn a_race_that_all_give_up_is_no_proof() {
    let board = queens(8);
    let mut race = Interleave::new().with(DepthLimit::new(2).start(&board));
    assert_eq!(
        race.resume(&mut steps(10_000)),
        Outcome::Stopped(Stop::Incomplete)
    );
    let mut nobody = Interleave::<Boxed<'_, ()>>::new();
    assert_eq!(
        nobody.resume(&mut steps(1)),
        Outcome::Stopped(Stop::Incomplete)
    );
}

#[test]
fn turns_of_no_steps_are_refused() {
    let race = Interleave::new;
    assert!(
        race()
            .with_weighted(DepthFirst::new().run(queens(4)), 0)
            .is_err()
    );
    assert!(race().with_turns(0, 1).is_err() && race().with_turns(2, 1).is_err());
}

#[test]
fn a_race_counts_what_its_winner_found_before_it() {
    let mut begun = DepthFirst::new().run(queens(8));
    assert!(begun.count(&mut steps(1000)).so_far() > 0);
    let count = Interleave::new()
        .with(begun)
        .count(&mut Budget::unlimited());
    assert_eq!(count, Count::Exact(92));
}
