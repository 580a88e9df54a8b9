//! Stopping, saving, loading, splitting and sharding, in any sequence.

use backtrail::checkpoint::{Checkpoint, CheckpointError, MergeError, Shard, merge};
use proptest::prelude::*;

use crate::prelude::*;
use crate::support::seeded;
use crate::support::trees::{Table, sorted, tables};
use crate::{erased, pool, queens, steps};

trait Run: Search<Solution = usize> + Resumable {}
impl<R: Search<Solution = usize> + Resumable> Run for R {}

/// On 0 threads means on the caller's.
fn start(table: &Table, optimize: bool, threads: usize, shard: Shard) -> Box<dyn Run + '_> {
    let (plain, bounded) = (DepthFirst::new(), BranchAndBound::new());
    match (optimize, threads) {
        (false, 0) => Box::new(plain.run(table).with_shard(shard)),
        (false, _) => Box::new(plain.on(pool(threads)).run(table).with_shard(shard)),
        (true, 0) => Box::new(bounded.run(table).with_shard(shard)),
        (true, _) => Box::new(bounded.on(pool(threads)).run(table).with_shard(shard)),
    }
}

/// Searches each shard in legs of so many threads and steps, with nothing but text between two.
fn relay(
    table: &Table,
    optimize: bool,
    shards: u32,
    legs: &[(usize, u64)],
) -> (Vec<usize>, Checkpoint) {
    let (mut found, mut finished) = (Vec::new(), Vec::new());
    for index in 0..shards {
        let (shard, mut text) = (Shard::new(index, shards).unwrap(), None::<String>);
        for &(threads, slice) in legs.iter().cycle() {
            let (mut run, mut budget) = (start(table, optimize, threads, shard), steps(slice));
            if let Some(text) = &text {
                run.restore("table", &text.parse().unwrap(), &mut budget)
                    .unwrap();
            }
            found.extend(run.resume(&mut budget).found());
            let checkpoint = run.checkpoint("table");
            text = Some(checkpoint.to_string());
            if checkpoint.is_finished() {
                finished.push((index, checkpoint));
                break;
            }
        }
    }
    (found, merge(finished).unwrap())
}

fn legs() -> impl Strategy<Value = Vec<(usize, u64)>> {
    prop::collection::vec((0..5usize, 1..40u64), 1..5)
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn any_relay_gives_each_solution_exactly_once(table in tables(200), shards in 1..5u32, legs in legs()) {
        let (found, whole) = relay(&table, false, shards, &legs);
        prop_assert_eq!(whole.stats().solutions, found.len() as u128);
        prop_assert_eq!(whole.stats().steps, table.reached().len() as u64);
        prop_assert_eq!(sorted(found), sorted(table.solutions()));
    }

    #[test]
    fn any_relay_keeps_the_optimum(table in tables(200), shards in 1..5u32, legs in legs()) {
        let (_, whole) = relay(&table, true, shards, &legs);
        let mut run = BranchAndBound::new().run(&table);
        run.restore("table", &whole.to_string().parse().unwrap(), &mut Budget::unlimited()).unwrap();
        let optimum = run.resume(&mut steps(0)).map(|id| table.nodes[id].cost);
        prop_assert_eq!(optimum.into_result(), Ok(table.least_cost()));
    }
}

#[test]
fn a_save_after_every_possible_step_loses_nothing() {
    for stop_after in 0..=553 {
        let mut first = DepthFirst::new().run(queens(7));
        let _ = first.count(&mut steps(stop_after));
        let (text, mut second) = (
            first.checkpoint("7").to_string(),
            DepthFirst::new().run(queens(7)),
        );
        second
            .restore("7", &text.parse().unwrap(), &mut Budget::unlimited())
            .unwrap();
        assert_eq!(second.count(&mut Budget::unlimited()), Count::Exact(40));
        assert_eq!(second.stats().steps, 552);
    }
}

fn shard_steps<P: Tree>(tree: &P, shards: u32) -> (u128, Vec<u64>) {
    let runs = (0..shards).map(|index| {
        let mut run = DepthFirst::new()
            .run(tree)
            .with_shard(Shard::new(index, shards).unwrap());
        (
            run.count(&mut Budget::unlimited()).exact().unwrap(),
            run.stats().steps,
        )
    });
    let (counts, steps): (Vec<_>, Vec<_>) = runs.unzip();
    (counts.iter().sum(), steps)
}

#[test]
fn shards_are_even() {
    // Each left child is a dead end's worth of work beside its sibling: a trap for dealing in turn.
    let skewed = erased(
        PathTree::new(|_| 0..2_u32, |_| false)
            .filter_moves(|path, _| path.len() < if path.get(9) == Some(&1) { 20 } else { 10 }),
    );
    for (total, steps) in [
        shard_steps(&queens(12), 16),
        (14_200, shard_steps(&skewed, 4).1),
    ] {
        let mean = steps.iter().sum::<u64>() / steps.len() as u64;
        assert_eq!(total, 14_200);
        assert!(
            steps.iter().all(|&steps| steps <= mean * 5 / 4),
            "{steps:?}"
        );
    }
}

#[test]
fn thin_wide_and_endless_trees_can_be_sharded() {
    let chain = NodeTree::new(0, |&n| (n < 5000).then_some(n + 1), |_| true);
    assert_eq!(shard_steps(&chain, 3).0, 5001);
    let wide = PathTree::new(
        |path: &[u32]| 0..if path.is_empty() { 300_000 } else { 0 },
        |_| true,
    );
    assert_eq!(shard_steps(&wide, 2).0, 300_001);
    let endless = erased(PathTree::new(|_| 0u64.., |_| true));
    let mut run = DepthFirst::new()
        .run(endless)
        .with_shard(Shard::new(1, 2).unwrap());
    assert_eq!(run.count(&mut steps(10)), Count::AtLeast(10, Stop::Steps));
}

#[test]
fn a_checkpoint_is_small() {
    let mut run = DepthFirst::new()
        .on(pool(4))
        .run(queens(20))
        .with_shard(Shard::new(1, 3).unwrap());
    for _ in 0..200 {
        let _ = run.count(&mut steps(5000));
        assert!(run.checkpoint("20").to_string().len() < 1000);
    }
}

fn part(n: u32, tag: &str, shard: &str, limit: u64) -> Checkpoint {
    let mut run = DepthFirst::new()
        .run(queens(n))
        .with_shard(shard.parse().unwrap());
    let _ = run.count(&mut steps(limit));
    run.checkpoint(tag)
}

#[test]
fn another_searchs_checkpoint_is_refused_and_changes_nothing() {
    let optimizing = BranchAndBound::new()
        .run(queens(9).minimize(|_| 0, |_| 0))
        .checkpoint("nine");
    let cases = [
        (
            part(9, "eight", "0/1", 50),
            r#"for the problem "eight", not "nine""#,
        ),
        (
            part(9, "nine", "1/2", 50),
            r#"for the shard "1/2", not "0/1""#,
        ),
        (
            optimizing,
            r#"for the method "branch-and-bound", not "depth-first""#,
        ),
        (part(10, "nine", "0/1", 50), "does not fit"),
    ];
    let mut run = DepthFirst::new().run(queens(9));
    let _ = run.count(&mut steps(500));
    for (checkpoint, message) in cases {
        let error: CheckpointError = run
            .restore("nine", &checkpoint, &mut Budget::unlimited())
            .unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
    assert_eq!(run.count(&mut Budget::unlimited()), Count::Exact(352));
    assert_eq!(run.stats().steps, 8394);
}

#[test]
fn merging_names_the_shard_at_fault() {
    let done = |shard| part(8, "eight", shard, u64::MAX);
    let message = |second| {
        merge([("a", done("0/2")), ("b", second)])
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        message(done("0/2")),
        "b: shard 0/2 is repeated: a has it too"
    );
    assert_eq!(
        message(part(8, "eight", "1/2", 5)),
        "b: shard 1/2 is unfinished"
    );
    assert!(
        message(part(7, "seven", "1/2", u64::MAX))
            .starts_with("b: shard 1/2 does not belong with a")
    );
    assert!(message(done("1/3")).contains("number of shards"));
    assert_eq!(
        merge([("a", done("1/3"))]).unwrap_err().to_string(),
        "shard 0/3 is missing (2 missing in all)"
    );
    assert_eq!(merge::<&str>([]), Err(MergeError::Empty));
}

#[test]
fn a_shard_out_of_range_is_refused() {
    for text in ["2/2", "0/0", "-1/2", "1", "a/b", "0/1000001"] {
        assert!(text.parse::<Shard>().is_err(), "{text}");
    }
}

#[test]
fn endless_refused_moves_do_not_hang_the_cut() {
    let barren = erased(PathTree::new(|_| 0u64.., |_| true).filter_moves(|_, &choice| choice < 2));
    let mut run = DepthFirst::new()
        .run(barren)
        .with_shard(Shard::new(0, 2).unwrap());
    assert_eq!(run.count(&mut steps(10)), Count::AtLeast(10, Stop::Steps));
}

#[test]
fn work_under_one_bound_is_not_taken_for_work_under_another() {
    let costly = queens(6).minimize(|_| 1031, |_| 500);
    let below = |bound| BranchAndBound::new().with_bound(bound).run(&costly);
    let (mut tight, budget) = (below(100), &mut Budget::unlimited());
    assert_eq!(tight.advance(budget), Count::Exact(0));
    let saved = tight.checkpoint("").to_string().parse().unwrap();
    below(100).restore("", &saved, budget).unwrap();
    let refusal = below(100_000).restore("", &saved, budget).unwrap_err();
    assert_eq!(
        refusal.to_string(),
        r#"the checkpoint is for the bound "100", not "100000""#
    );

    // Once there is a solution, the bound that led to it no longer matters.
    let mut loose = below(2000);
    assert_eq!(loose.advance(budget), Count::Exact(1));
    for (bound, least) in [(100_000, Some(1031)), (1031, None)] {
        let mut run = below(bound);
        run.restore("", &loose.checkpoint(""), budget).unwrap();
        assert_eq!(run.optimize(budget).found().map(|best| best.1), least);
    }

    let parts = [(0, 100), (1, 200)].map(|(index, bound)| {
        let mut run = below(bound).with_shard(Shard::new(index, 2).unwrap());
        assert_eq!(run.advance(budget), Count::Exact(0));
        (index, run.checkpoint(""))
    });
    assert!(merge(parts).unwrap_err().to_string().contains("bound"));
}

#[test]
fn a_board_that_was_edited_far_from_the_first_nodes_refuses_the_old_checkpoint() {
    let [before, after] = [8, 9].map(|column| queens(12).block((0, column)).unwrap().clone());
    let saved = DepthFirst::new().run(before).checkpoint("");
    let restored = DepthFirst::new()
        .run(after)
        .restore("", &saved, &mut Budget::unlimited());
    assert_eq!(
        restored,
        Err(backtrail::checkpoint::CheckpointError::DoesNotFit)
    );
}
