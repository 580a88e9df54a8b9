//! A built model under the strategies for any tree: on threads, through checkpoints, in shards.

use backtrail::checkpoint::{Checkpoint, Shard, merge};

use crate::cases::Case;
use crate::support::effort;
use crate::*;

/// A user's wrapper that forwards only the methods of the first release.
#[derive(Clone)]
struct Wrapper(BuiltModel);

impl Problem for Wrapper {
    type Solution = Solution;
}

impl Tree for Wrapper {
    type State = states::State;
    type Move = states::Decision;
    type Moves = states::Decisions;
    type Undo = states::Undo;

    fn root(&self) -> Self::State {
        self.0.root()
    }
    fn status(&self, state: &Self::State) -> Status {
        self.0.status(state)
    }
    fn moves(&self, state: &Self::State) -> Self::Moves {
        self.0.moves(state)
    }
    fn apply(&self, state: &mut Self::State, choice: &Self::Move) -> Self::Undo {
        self.0.apply(state, choice)
    }
    fn undo(&self, state: &mut Self::State, undo: Self::Undo) {
        self.0.undo(state, undo);
    }
    fn solution(&self, state: &Self::State, path: &[Self::Move]) -> Solution {
        self.0.solution(state, path)
    }
}

impl Bounded for Wrapper {
    type Cost = Cost;

    fn cost(&self, state: &Self::State) -> Cost {
        self.0.cost(state)
    }
    fn bound(&self, state: &Self::State) -> Cost {
        self.0.bound(state)
    }
}

/// Runs to the end, going through the text of a checkpoint into a new search after each slice.
fn in_slices<R: Resumable>(start: impl Fn() -> R, slice: u64) -> R {
    let mut run = start();
    while run.advance(&mut steps(slice)).stop().is_some() {
        let checkpoint: Checkpoint = run.checkpoint("case").to_string().parse().unwrap();
        run = start();
        run.restore("case", &checkpoint, &mut Budget::unlimited())
            .unwrap();
    }
    run
}

/// Runs three shards, and restores the merger of their checkpoints.
fn in_shards<R: Resumable>(start: impl Fn() -> R) -> R {
    let parts = (0..3).map(|index| {
        let mut run = start().with_shard(Shard::new(index, 3).unwrap());
        assert_eq!(run.advance(&mut Budget::unlimited()).stop(), None);
        (index, run.checkpoint("case"))
    });
    let (merged, mut run) = (merge(parts).unwrap(), start());
    run.restore("case", &merged, &mut Budget::unlimited())
        .unwrap();
    run
}

fn counts_agree<P: Tree<Solution = Solution> + Sync>(tree: &P, expected: usize, threads: &Threads) {
    let (expected, all) = (Count::Exact(expected as u128), &mut Budget::unlimited());
    let (alone, shared) = (DepthFirst::new(), DepthFirst::new().on(threads.clone()));
    assert_eq!(alone.count(tree), expected);
    assert_eq!(shared.count(tree), expected);
    assert_eq!(Restarts::new().count(tree), expected);
    assert_eq!(Deepening::new().count(tree), expected);
    assert_eq!(Discrepancy::new().count(tree), expected);
    assert_eq!(in_slices(|| alone.run(tree), 150).count(all), expected);
    assert_eq!(in_slices(|| shared.run(tree), 300).count(all), expected);
    assert_eq!(in_shards(|| alone.run(tree)).count(all), expected);
}

/// Each way of running branch and bound to its end.
pub fn optima<P>(tree: &P, slice: u64, threads: &Threads) -> [Optimum<Solution, Cost>; 5]
where
    P: Bounded<Solution = Solution, Cost = Cost> + Sync,
{
    let (alone, shared) = (
        BranchAndBound::new(),
        BranchAndBound::new().on(threads.clone()),
    );
    let all = &mut Budget::unlimited();
    [
        alone.optimize(tree),
        shared.optimize(tree),
        in_slices(|| alone.run(tree), slice).optimize(all),
        in_slices(|| shared.run(tree), 3 * slice).optimize(all),
        in_shards(|| alone.run(tree)).optimize(all),
    ]
}

/// Random models, less the few whose far values could overflow.
fn cases(count: u64) -> impl Iterator<Item = (Case, Option<i64>, BuiltModel)> {
    (0..count).filter_map(|seed| {
        let mut case = Case::mixed(seed, seed % 2 == 0);
        if seed % 3 > 0 {
            case.branch();
        }
        let least = case.optimize();
        let built = case
            .model
            .build()
            .inspect_err(|error| assert_eq!(error.flaw(), Flaw::Overflow));
        Some((case, least, built.ok()?))
    })
}

#[test]
fn every_strategy_counts_each_solution_once() {
    let threads = Threads::new(3).unwrap();
    for (case, _, built) in cases(effort(3, 30)) {
        counts_agree(&built, case.solutions.len(), &threads);
        counts_agree(&Wrapper(built), case.solutions.len(), &threads);
    }
    counts_agree(&queens(8).0.build().unwrap().shuffled(1), 92, &threads);
}

#[test]
fn every_way_to_run_branch_and_bound_proves_the_optimum() {
    let threads = Threads::new(3).unwrap();
    for (case, least, built) in cases(effort(5, 80)) {
        let (plain, wrapped) = (
            optima(&built, 3, &threads),
            optima(&Wrapper(built.clone()), 40, &threads),
        );
        let shuffled = optima(&built.shuffled(7).prune(|_| false), 5, &threads);
        for optimum in [plain, wrapped, shuffled].concat() {
            assert_eq!(optimum.stop(), None);
            let best = optimum.found();
            assert_eq!(best.as_ref().map(|best| best.1.value()), least);
            assert!(best.is_none_or(|best| case.solutions.contains(&best.0.values(&case.vars))));
        }
    }
}

#[test]
fn a_long_proof_survives_threads_checkpoints_and_shards() {
    for optimum in optima(&golomb(7).build().unwrap(), 100, &Threads::new(3).unwrap()) {
        assert!(
            matches!(optimum, Optimum::Proved(best, cost) if cost == 25 && best.objective() == Some(25))
        );
    }
}

#[test]
fn branch_and_bound_propagates_the_cost_to_beat() {
    fn steps_of(tree: impl Bounded<Cost = Cost>) -> u64 {
        let mut run = BranchAndBound::new().run(tree);
        let optimum = run.optimize(&mut Budget::unlimited());
        assert!(matches!(optimum, Optimum::Proved(_, cost) if cost == 25));
        run.stats().steps
    }
    let built = golomb(7).build().unwrap();
    assert!(2 * steps_of(&built) < steps_of(Wrapper(built)));
}

#[test]
fn a_run_that_starts_over_forgets_its_cost_to_beat() {
    let built = golomb(6).build().unwrap();
    let shard = Shard::new(1, 3).unwrap();
    let mut used = BranchAndBound::new().run(&built);
    assert_eq!(used.optimize(&mut Budget::unlimited()).stop(), None);
    let ends = [used, BranchAndBound::new().run(&built)].map(|run| {
        let mut run = run.with_shard(shard);
        assert_eq!(run.advance(&mut Budget::unlimited()).stop(), None);
        run.checkpoint("ruler")
    });
    assert_eq!(ends[0], ends[1]);
}

#[test]
fn progress_follows_the_steps_in_a_tree_that_numbers_its_moves() {
    let built = queens(10).0.build().unwrap();
    let mut whole = DepthFirst::new().run(&built);
    assert_eq!(whole.count(&mut Budget::unlimited()), Count::Exact(724));
    let mut run = DepthFirst::new().run(&built);
    let (progress, mut before) = (run.progress(), 0.0);
    for _ in 0..3 {
        let _ = run.count(&mut steps(whole.stats().steps / 4));
        let fraction = progress.fraction().unwrap();
        assert!(before < fraction && fraction < 1.0, "{before}, {fraction}");
        before = fraction;
    }
}

/// The file holds numbered moves, and a fingerprint of how the model branches and prunes.
#[test]
fn a_stored_proof_goes_on() {
    let stored: Checkpoint = include_str!("v1/ruler-7.checkpoint").parse().unwrap();
    let mut run = BranchAndBound::new().run(golomb(7).build().unwrap());
    run.restore("ruler of 7", &stored, &mut Budget::unlimited())
        .unwrap();
    assert!(run.best_cost().is_some() && !stored.is_finished());
    assert!(matches!(
        run.optimize(&mut Budget::unlimited()),
        Optimum::Proved(_, cost) if cost == 25
    ));
}

#[test]
fn a_maximized_objective_is_reported_and_bounded_as_it_was_stated() {
    let mut model = Model::new();
    let x = model.var(0..=9);
    model.maximize(x);
    let built = model.build().unwrap();
    let better_than = |value| BranchAndBound::new().with_bound(built.cost_of(value));
    for optimum in [
        Solver::new().optimize(&built),
        better_than(8).optimize(&built),
        better_than(i64::MIN).optimize(&built),
    ] {
        assert!(matches!(optimum, Optimum::Proved(_, cost) if cost.to_string() == "9"));
    }
    assert_eq!(better_than(9).optimize(&built), Optimum::Exhausted);
    assert_eq!(better_than(i64::MAX).optimize(&built), Optimum::Exhausted);
}

#[test]
fn branch_and_bound_does_not_climb_a_wide_objective_one_by_one() {
    let mut model = Model::new();
    let [x, y] = model.vars(0..=1_000_000_000);
    model.require((x + y).at_most(1_000_000_000) & x.at_most(2 * y));
    model.maximize(x);
    let built = model.build().unwrap();
    let optimum = BranchAndBound::new().optimize_within(&built, &mut steps(10_000));
    assert!(matches!(optimum, Optimum::Proved(_, cost) if cost == 666_666_666));
    let optimum = resumed(include_str!("v1/climb.checkpoint"), &built);
    assert!(matches!(optimum, Optimum::Proved(_, cost) if cost == 666_666_666));
    for optimum in optima(&built, 5000, &Threads::new(3).unwrap()) {
        assert!(matches!(optimum, Optimum::Proved(_, cost) if cost == 666_666_666));
    }
}

/// Goes on from a stored checkpoint of branch and bound, for a short while.
fn resumed(text: &str, built: &BuiltModel) -> Optimum<Solution, Cost> {
    let stored: Checkpoint = text.parse().unwrap();
    let mut run = BranchAndBound::new().run(built);
    run.restore(stored.tag(), &stored, &mut Budget::unlimited())
        .unwrap();
    run.optimize(&mut steps(10_000))
}

#[test]
fn a_search_that_was_stored_while_it_crept_goes_on() {
    let mut model = Model::new();
    let (x, y) = (model.var(0..=1_000_000_000), model.var(1..=3));
    model.require((x % y).equals(2));
    let optimum = resumed(
        include_str!("v1/remainder.checkpoint"),
        &model.build().unwrap(),
    );
    assert_eq!(optimum.found().unwrap().0.values([x, y]), [2, 3]);
}
