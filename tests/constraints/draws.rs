//! Random values under `shuffled` and `Restarts`.

use backtrail::checkpoint::{Checkpoint, Shard};
use backtrail::constraints::*;
use backtrail::prelude::*;

use crate::support::effort;
use crate::{queens, sorted, steps};

/// Each way to draw puts a share of 2,000 draws in each class, to within four standard deviations.
#[track_caller]
fn assert_shares(model: &Model, var: Var, class: impl Fn(i64) -> usize, shares: &[f64]) {
    let built = model.build().unwrap();
    let ways: [&dyn Fn(u64) -> Outcome<Solution>; 3] = [
        &|seed| DepthFirst::new().solve(&(&built).shuffled(seed)),
        &|seed| Restarts::new().with_seed(seed).solve(&built),
        &|seed| {
            Restarts::new()
                .with_seed(seed)
                .solve(&(&built).shuffled(!seed))
        },
    ];
    for way in ways {
        let mut counts = vec![0.0; shares.len()];
        (0..2000).for_each(|seed| counts[class(way(seed).unwrap()[var])] += 1.0);
        for (count, share) in counts.iter().zip(shares) {
            let deviation = (2000.0 * share * (1.0 - share)).sqrt();
            assert!(
                (count - 2000.0 * share).abs() <= 4.0 * deviation,
                "{counts:?}"
            );
        }
    }
}

#[test]
fn each_value_has_the_same_chance() {
    for tenth in effort([10, 1000], [100, 1 << 40]) {
        let mut model = Model::new();
        let x = model.var(1..=10 * tenth);
        assert_shares(
            &model,
            x,
            |value| ((value - 1) / tenth) as usize,
            &[0.1; 10],
        );
    }
    let mut model = Model::new();
    let x = model.var(Set::from_iter([0..=299, 100_000..=100_099]));
    model.branch([x], VarOrder::Input, ValueOrder::Min);
    assert_shares(&model, x, |value| usize::from(value > 299), &[0.75, 0.25]);
}

#[test]
fn weights_give_the_chances_of_the_values_that_are_left() {
    let mut model = Model::new();
    let x = model.var(0..=5);
    model.weigh([x], [(3, 9), (1, 0), (3, 6), (4, 50), (2, 2), (77, 9)]);
    model.require(!x.equals(4));
    assert_shares(
        &model,
        x,
        |value| value as usize,
        &[0.1, 0.0, 0.2, 0.6, 0.0, 0.1],
    );
    assert_eq!(
        DepthFirst::new().count(&model.build().unwrap().shuffled(1)),
        Count::Exact(5)
    );

    let mut other = Model::new();
    other.weigh([x], [(0, 2)]);
    assert_eq!(other.build().unwrap_err().flaw(), Flaw::ForeignVariable);
}

#[test]
fn drawn_values_lose_no_solution_in_shards_threads_or_checkpoints() {
    let (model, columns) = queens(7);
    let (tree, mut found) = (model.build().unwrap().shuffled(3), Vec::new());
    for shard in [0, 1].map(|index| Shard::new(index, 2).unwrap()) {
        let start = || {
            DepthFirst::new()
                .on(Threads::new(2).unwrap())
                .run(&tree)
                .with_shard(shard)
        };
        let mut run = start();
        while !run.checkpoint("").is_finished() {
            found.extend(
                run.collect(&mut steps(60))
                    .0
                    .iter()
                    .map(|it| it.values(&columns)),
            );
            let saved = run.checkpoint("").to_string().parse().unwrap();
            run = start();
            run.restore("", &saved, &mut Budget::unlimited()).unwrap();
        }
    }
    assert_eq!(sorted(found), sorted(crate::listed(&model, &columns)));
}

/// The solutions and the steps are those that the version which wrote the file went on to.
#[test]
fn a_path_of_format_1_goes_on_in_the_old_order() {
    let stored: Checkpoint = include_str!("v1/queens-9-shuffled.checkpoint")
        .parse()
        .unwrap();
    let ((model, columns), shard) = (queens(9), stored.shard());
    let (tree, all) = (model.build().unwrap().shuffled(5), &mut Budget::unlimited());
    let restored = |saved: &Checkpoint| {
        let mut run = DepthFirst::new().run(&tree).with_shard(shard);
        run.restore("9 queens", saved, &mut Budget::unlimited())
            .unwrap();
        run
    };
    let mut run = restored(&stored);
    assert_eq!(
        run.resume(all).unwrap().values(&columns),
        [6, 8, 2, 4, 1, 7, 5, 3, 0]
    );
    let mut run = restored(&run.checkpoint("9 queens"));
    let (rest, count) = run.collect(all);
    assert_eq!(
        rest.last().unwrap().values(&columns),
        [0, 4, 6, 1, 5, 2, 8, 3, 7]
    );
    assert_eq!((count, run.stats().steps), (Count::Exact(191), 1418));

    let mut shared = DepthFirst::new()
        .on(Threads::new(2).unwrap())
        .run(&tree)
        .with_shard(shard);
    shared.restore("9 queens", &stored, all).unwrap();
    assert_eq!(shared.count(all), Count::Exact(191));

    // The same run can go back to a checkpoint in the new order.
    let mut fresh = DepthFirst::new().run(&tree).with_shard(shard);
    run.restore("", &fresh.checkpoint(""), all).unwrap();
    assert_eq!(run.collect(all), fresh.collect(all));
}
