//! Optimizing.

use std::cmp::Reverse;

use proptest::prelude::*;

use crate::prelude::*;
use crate::support::{seeded, trees::tables};
use crate::{drain, pool, steps};

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn only_the_optimum_below_the_bound_is_found(table in tables(120), bound in 0..30u32, threads in 1..5usize, slice in 1..40u64) {
        let strategy = BranchAndBound::new().with_bound(bound);
        let expected = Vec::from_iter(table.least_cost().filter(|&cost| cost < bound));
        for mut search in [strategy.start(&table), strategy.on(pool(threads)).start(&table)] {
            let (found, stop) = drain(&mut search, &[slice]);
            let costs: Vec<_> = found.iter().map(|&id| table.nodes[id].cost).collect();
            prop_assert_eq!((&costs, stop), (&expected, None));
        }
    }

    #[test]
    fn improvements_are_the_records_in_walk_order(table in tables(120)) {
        let mut records: Vec<(usize, u32)> = Vec::new();
        for id in table.solutions() {
            if records.last().is_none_or(|best| table.nodes[id].cost < best.1) {
                records.push((id, table.nodes[id].cost));
            }
        }
        prop_assert_eq!(BranchAndBound::new().run(&table).improvements().collect::<Vec<_>>(), records);
    }

    #[test]
    fn a_count_is_never_claimed(table in tables(40)) {
        let expected = if table.solutions().is_empty() { Count::Exact(0) } else { Count::AtLeast(1, Stop::Incomplete) };
        prop_assert_eq!(BranchAndBound::new().count(&table), expected);
    }
}

/// Twenty bits, whose cost is the number of zeros. The first solution is the worst.
fn bits<C: 'static + Ord + Clone>(
    cost: impl Fn(usize) -> C + Copy + Sync,
) -> impl Bounded<Solution = Vec<u8>, Cost = C> + Sync {
    let zeros = move |path: &Vec<u8>| cost(path.iter().filter(|&&bit| bit == 0).count());
    PathTree::new(|_| 0..2, |path| path.len() == 20)
        .filter_moves(|path, _| path.len() < 20)
        .minimize(zeros, zeros)
}

#[test]
fn a_stopped_search_hands_over_its_best() {
    let tree = bits(|zeros| zeros);
    for mut search in [
        BranchAndBound::new().start(&tree),
        BranchAndBound::new().on(pool(1)).start(&tree),
    ] {
        assert_eq!(search.best(), None);
        assert_eq!(search.resume(&mut steps(21)), Outcome::Stopped(Stop::Steps));
        assert_eq!(search.best(), Some(Best::Solution(vec![0; 20])));
    }
}

#[test]
fn costs_may_be_floats_or_reversed() {
    let ones = Outcome::Found(vec![1; 20]);
    assert_eq!(
        BranchAndBound::new().solve(&bits(|zeros| FloatCost(zeros as f64 / 3.0))),
        ones
    );
    assert_eq!(
        BranchAndBound::new().solve(&bits(|zeros| Reverse(20 - zeros))),
        ones
    );
}

#[cfg(feature = "parallel")]
#[test]
fn workers_prune_with_each_others_costs() {
    // The left half is endless, and can be pruned only with the cost found in the right half.
    let tree = PathTree::new(|_| 0..2, |path| path == [1])
        .filter_moves(|path, _| path.len() < 60 && path != &[1])
        .minimize(|_| 0, |path| u32::from(path.first() == Some(&0)));
    let outcome = BranchAndBound::new()
        .on(pool(2))
        .solve_within(&tree, &mut steps(2_000_000_000));
    assert_eq!(outcome, Outcome::Found(vec![1]));
}

#[cfg(feature = "parallel")]
#[test]
fn a_cost_may_itself_use_rayon() {
    use rayon::prelude::*;

    let ones = |path: &Vec<u32>| Reverse(path.par_iter().with_max_len(1).sum::<u32>());
    let tree = PathTree::new(|_| 0..2, |path| path.len() == 9)
        .filter_moves(|path, _| path.len() < 9)
        .minimize(ones, |_| Reverse(9));
    for _ in 0..20 {
        assert_eq!(
            BranchAndBound::new().on(pool(4)).solve(&tree),
            Outcome::Found(vec![1; 9])
        );
    }
}
