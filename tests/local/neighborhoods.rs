//! Optimizing a `Neighborhood`, by both strategies.

use std::cell::Cell;
use std::time::Duration;

use backtrail::local::{AutoAnnealing, LateAcceptance, NeighborhoodRun};
use backtrail::model::CopyNeighborhood;
use backtrail::{Gain, Interleave, Neighborhood, Optimum, Score, SoftCost, prelude::*};

use crate::steps;

fn both<P: Neighborhood>(problem: &P, seed: u64) -> [NeighborhoodRun<&P>; 2] {
    [
        AutoAnnealing::new().with_seed(seed).run(problem),
        LateAcceptance::new().with_seed(seed).run(problem),
    ]
}

type Order = [u8; 24];

/// Orders of 24 items with a rugged cost. The hard rule keeps odd and even items in turn.
fn rugged<C: SoftCost + Send + Sync>(
    scale: fn(i64) -> C,
) -> impl Neighborhood<Solution = Order, Soft = C, Candidate: Send> + Sync {
    CopyNeighborhood::new(
        std::array::from_fn(|item| (item * 2 % 24 + item / 12) as u8),
        |order: &mut Order, random| {
            order.swap(random.below(24) as usize, random.below(24) as usize)
        },
        move |order| scale(rugged_cost(order)),
    )
    .with_hard(|order| {
        (0..24)
            .filter(|&place| place % 2 != usize::from(order[place] % 2))
            .count()
    })
}

fn rugged_cost(order: &Order) -> i64 {
    let link = |pair: &[u8]| (i64::from(pair[0]) * 37 + 11) * (i64::from(pair[1]) * 53 + 7) % 101;
    order.windows(2).map(link).sum()
}

fn whole(cost: i64) -> i64 {
    cost
}

fn tenths(cost: i64) -> FloatCost {
    FloatCost(cost as f64 * 0.1)
}

/// A choice among `costs`, which begins at `start`.
fn choice<C: SoftCost>(costs: &[C], start: usize) -> impl Neighborhood<Solution = usize, Soft = C> {
    let draw =
        |place: &mut usize, random: &mut Random| *place = random.below(costs.len() as u32) as usize;
    CopyNeighborhood::new(start, draw, |&place| costs[place])
}

#[test]
fn a_seed_gives_one_result_on_every_platform() {
    let problem = rugged(whole);
    let costs = [1, 2].map(|seed| {
        both(&problem, seed).map(|mut run| {
            let (order, cost) = run.optimize(&mut steps(30_000)).found().unwrap();
            assert_eq!(cost, rugged_cost(&order));
            cost
        })
    });
    assert_eq!(costs, [[385, 384], [376, 373]]);
}

#[test]
fn slices_give_the_result_of_one_run() {
    fn check<P: Neighborhood<Solution = Order>>(problem: &P) {
        let runs = || {
            let told = [
                AutoAnnealing::new()
                    .with_length(40_000)
                    .unwrap()
                    .run(problem),
                AutoAnnealing::new()
                    .with_temperatures(30.0, 1.0)
                    .unwrap()
                    .run(problem),
                LateAcceptance::new()
                    .with_length(40_000)
                    .unwrap()
                    .run(problem),
            ];
            both(problem, 3).into_iter().chain(told)
        };
        for ((mut whole, mut sliced), mut watched) in runs().zip(runs()).zip(runs()) {
            let expected = whole.optimize(&mut steps(40_000)).found();
            assert!(expected.is_some());
            for slice in [0, 1, 2, 97].repeat(400) {
                let _ = sliced.optimize(&mut steps(slice));
            }
            assert_eq!(
                (sliced.best_so_far(), sliced.stats().steps),
                (expected, 40_000)
            );

            let mut costs = Vec::new();
            let last = watched.optimize_with(&mut steps(40_000), &mut |_, &cost| costs.push(cost));
            assert_eq!(last.found(), expected);
            assert!(costs.len() > 1 && costs.is_sorted_by(|a, b| a > b));
        }
    }
    check(&rugged(whole));
    check(&rugged(tenths));
}

#[test]
fn the_scale_of_the_costs_needs_no_setting() {
    let best = |scale| {
        both(&rugged(scale), 0).map(|mut run| run.optimize(&mut steps(30_000)).found().unwrap().0)
    };
    let plain = best(|cost| FloatCost(cost as f64));
    assert_eq!(best(|cost| FloatCost(cost as f64 * 2f64.powi(200))), plain);
    assert_eq!(best(|cost| FloatCost(cost as f64 / 2f64.powi(200))), plain);
}

#[test]
fn a_start_at_the_optimum_is_not_lost() {
    let problem = choice(&[0i64, 1, 1, 2], 0);
    let hot = AutoAnnealing::new().with_temperatures(1e9, 1e9).unwrap();
    for budget in [0, 1, 2, 20_000] {
        for mut run in both(&problem, 0).into_iter().chain([hot.run(&problem)]) {
            assert_eq!(
                run.optimize(&mut steps(budget)),
                Optimum::BestSoFar(0, 0, Stop::Steps)
            );
        }
    }
}

#[test]
fn nan_never_wins() {
    for start in 0..3 {
        for mut run in both(&choice(&[1.0, f64::NAN, 5.0].map(Gain), start), 0) {
            assert_eq!(
                run.optimize(&mut steps(20_000)).found(),
                Some((2, Gain(5.0)))
            );
        }
    }
}

#[test]
fn extreme_costs_are_reported_exactly() {
    let floats = [
        f64::INFINITY,
        f64::NAN,
        f64::MAX,
        1e18,
        0.3,
        0.1,
        5e-324,
        -f64::MAX,
    ]
    .map(FloatCost);
    for end in 1..=floats.len() {
        for mut run in both(&choice(&floats[..end], 0), 0) {
            let best = run.optimize(&mut steps(15_000)).found().unwrap();
            assert_eq!(Some(&best.1), floats[..end].iter().min());
        }
    }
    for mut run in both(&choice(&[i64::MAX, 0, i64::MIN], 0), 0) {
        assert_eq!(
            run.optimize(&mut steps(15_000)).found(),
            Some((2, i64::MIN))
        );
    }
}

#[test]
fn bad_settings_are_refused() {
    let error = LateAcceptance::new().with_history(0).unwrap_err();
    assert!(error.to_string().contains("history"), "{error}");
    assert!(LateAcceptance::new().with_history(usize::MAX).is_err());
    assert!(LateAcceptance::new().with_length(0).is_err());
    assert!(AutoAnnealing::new().with_length(0).is_err());
    for (hot, cold) in [
        (1.0, 2.0),
        (1.0, 0.0),
        (f64::NAN, 1.0),
        (f64::INFINITY, 1.0),
    ] {
        assert!(AutoAnnealing::new().with_temperatures(hot, cold).is_err());
    }
}

#[test]
fn a_length_ends_the_run() {
    let problem = rugged(whole);
    for length in [1, 63, 12_345] {
        let annealing = AutoAnnealing::new().with_length(length).unwrap();
        let late = LateAcceptance::new()
            .with_history(1)
            .unwrap()
            .with_length(length)
            .unwrap();
        for mut run in [annealing.run(&problem), late.run(&problem)] {
            assert_eq!(
                run.optimize(&mut Budget::unlimited()).stop(),
                Some(Stop::Incomplete)
            );
            assert_eq!(run.stats().steps, length);
        }
    }
}

#[test]
fn a_cost_that_is_good_enough_ends_the_run_at_once() {
    let problem = rugged(whole);
    for (run, mut shorter) in both(&problem, 0).into_iter().zip(both(&problem, 0)) {
        let mut run = run.with_good_enough(500);
        let best = run.optimize(&mut Budget::unlimited());
        assert!(matches!(
            best,
            Optimum::BestSoFar(_, ..=500, Stop::GoodEnough)
        ));
        assert_eq!(run.optimize(&mut Budget::unlimited()), best);
        let before = shorter.optimize(&mut steps(run.stats().steps - 1));
        assert!(before.found().unwrap().1 > 500);
    }
}

#[test]
fn a_candidate_that_breaks_a_hard_rule_is_no_solution_and_no_proof() {
    let problem = CopyNeighborhood::new(9, |x, random| *x = random.below(10), |&x| Gain(x))
        .with_hard(|&x| 1 + x as usize);
    for mut run in both(&problem, 0) {
        assert_eq!(
            run.optimize(&mut steps(50_000)),
            Optimum::Stopped(Stop::Steps)
        );
        assert_eq!(run.resume(&mut steps(10)), Outcome::Stopped(Stop::Steps));
        let (candidate, score) = run.best_candidate().unwrap();
        assert_eq!((*candidate.state(), score.hard, run.best()), (0, 1, None));
    }
}

#[test]
fn time_and_cancellation_end_a_search_that_has_nowhere_to_go() {
    let (problem, cancel) = (choice(&[7i64], 0), Cancel::new());
    cancel.cancel();
    for mut run in both(&problem, 0) {
        let budget = &mut Budget::unlimited().with_timeout(Duration::from_millis(5));
        assert_eq!(run.optimize(budget).stop(), Some(Stop::Deadline));
        let budget = &mut Budget::unlimited().with_cancel(&cancel);
        assert_eq!(run.optimize(budget).stop(), Some(Stop::Cancelled));
    }
}

#[test]
#[cfg(feature = "parallel")]
fn the_cheapest_seed_wins_with_or_without_threads() {
    let problem = rugged(whole);
    let annealing = |seed| {
        AutoAnnealing::new()
            .with_seed(seed)
            .with_length(5000)
            .unwrap()
    };
    let alone = (0..4).map(|seed| annealing(seed).optimize(&problem).found().unwrap());
    let expected = alone.min_by_key(|best| best.1);
    let race = || {
        (0..4)
            .map(|seed| annealing(seed).run(&problem))
            .fold(Interleave::new(), Interleave::with)
    };
    assert_eq!(race().optimize(&mut Budget::unlimited()).found(), expected);
    let mut threaded = race().on(Threads::new(2).unwrap());
    assert_eq!(
        threaded.optimize(&mut Budget::unlimited()).found(),
        expected
    );
}

/// A number to count down to 0, as both a tree and a neighborhood. It counts its solutions.
struct Countdown(Cell<u32>);

impl Problem for Countdown {
    type Solution = u32;
}

impl Tree for Countdown {
    type State = u32;
    type Move = ();
    type Moves = std::iter::Once<()>;
    type Undo = ();

    fn root(&self) -> u32 {
        5000
    }
    fn status(&self, &left: &u32) -> Status {
        if left == 0 {
            Status::Solved
        } else {
            Status::Open
        }
    }
    fn moves(&self, _: &u32) -> Self::Moves {
        std::iter::once(())
    }
    fn apply(&self, left: &mut u32, (): &()) {
        *left -= 1;
    }
    fn undo(&self, left: &mut u32, (): ()) {
        *left += 1;
    }
    fn solution(&self, &left: &u32, _: &[()]) -> u32 {
        self.0.set(self.0.get() + 1);
        left
    }
}

// That these calls of the tree's methods compile shows that no name is ambiguous.
impl Neighborhood for Countdown {
    type Candidate = <Self as Tree>::State;
    type Change = ();
    type Soft = i64;

    fn initial(&self, _: &mut Random) -> u32 {
        self.root()
    }
    fn score(&self, &left: &u32) -> Score<i64> {
        i64::from(left).into()
    }
    fn propose_change(&self, &left: &u32, _: &mut Random) -> Option<()> {
        (left > 0).then_some(())
    }
    fn score_delta(&self, _: &mut u32, (): &()) -> Score<i64> {
        (-1).into()
    }
    fn apply_change(&self, left: &mut u32, (): &()) {
        self.apply(left, &());
    }
    fn to_solution(&self, left: &u32) -> u32 {
        self.solution(left, &[])
    }
}

#[test]
fn a_run_begins_at_the_given_candidate() {
    for run in both(&Countdown(Cell::new(0)), 0) {
        assert_eq!(
            run.starting_from(30).optimize(&mut steps(10)).found(),
            Some((20, 20))
        );
    }
}

#[test]
fn a_race_builds_a_solution_for_each_turn_and_not_for_each_improvement() {
    let problem = Countdown(Cell::new(0));
    let mut race = Interleave::new().with(AutoAnnealing::new().start_optimizing(&problem));
    assert_eq!(race.optimize(&mut steps(6000)).found(), Some((0, 0)));
    assert!(problem.0.get() < 10);
}

#[test]
fn solving_hands_back_the_best_and_not_the_start() {
    let step = |x: &mut i64, random: &mut Random| *x += i64::from(random.below(21)) - 10;
    let bowl = CopyNeighborhood::new(500, step, |x| x.abs());
    let (annealing, late) = (AutoAnnealing::new(), LateAcceptance::new());
    for strategy in [&annealing as &dyn backtrail::Strategy<_>, &late] {
        assert_eq!(
            strategy.solve_within(&bowl, &mut steps(20_000)),
            Outcome::Found(0)
        );
        assert_eq!(strategy.solve(&bowl), Outcome::Found(0));
    }
    let both = Portfolio::new().with(annealing).with(late);
    assert_eq!(both.solve(&bowl), Outcome::Found(0));
}

#[test]
fn a_tightened_run_offers_only_what_is_cheaper() {
    let step = |x: &mut i64, random: &mut Random| *x += i64::from(random.below(21)) - 10;
    let bowl = CopyNeighborhood::new(500, step, |x| x.abs());
    for mut run in both(&bowl, 0) {
        run.tighten(&100);
        assert_eq!(run.optimize(&mut steps(3)), Optimum::Stopped(Stop::Steps));
        assert!(run.improve(&mut steps(20_000)).unwrap().1 < 100);
    }
}
