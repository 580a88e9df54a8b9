//! Every strategy on every problem that it fits, against brute force.

use std::collections::BTreeSet;
use std::fmt::Debug;

use backtrail::systematic::{BestFirst, BreadthFirst, IdaStar, Memoized};
use backtrail::{SendStrategy, Strategy};
use proptest::strategy::{Strategy as _, ValueTree};
use proptest::test_runner::TestRunner;

use crate::own_strategy::Narrow;
use crate::prelude::*;
use crate::support::seeded;
use crate::support::trees::{sorted, tables};
use crate::{UNBROKEN, drain, erased, pool, queens, steps};

pub trait Shared:
    Tree<State: Send, Move: Send, Moves: Send, Undo: Send, Solution: Send> + Sync
{
}
impl<P: Tree<State: Send, Move: Send, Moves: Send, Undo: Send, Solution: Send> + Sync> Shared
    for P
{
}

type Named<'p, P> = (&'static str, Box<dyn Strategy<P> + 'p>);

/// Those that list each solution of any tree once.
pub fn tree_strategies<'p, P: Shared + 'p>() -> Vec<Named<'p, P>> {
    let luby = Restarts::new().with_luby(3).unwrap().with_seed(5);
    let geometric = Restarts::new()
        .with_geometric(1, 1.5)
        .unwrap()
        .with_window(2)
        .unwrap();
    vec![
        ("depth first", Box::new(DepthFirst::new())),
        ("threads", Box::new(DepthFirst::new().on(pool(3)))),
        ("depth limit", Box::new(DepthLimit::new(1000))),
        ("deepening", Box::new(Deepening::new())),
        ("discrepancy", Box::new(Discrepancy::new())),
        ("luby", Box::new(luby)),
        ("geometric", Box::new(geometric)),
        #[cfg(feature = "parallel")]
        (
            "portfolio",
            Box::new(
                Portfolio::new()
                    .with(Deepening::new())
                    .with(luby)
                    .on(pool(2)),
            ),
        ),
        ("a user's own", Box::new(Narrow(usize::MAX))),
    ]
}

fn local_strategies<'p, P: Repair + Sync + 'p>() -> Vec<Named<'p, P>>
where
    P::Solution: Send,
    MinConflicts: SendStrategy<P>,
    Tabu: SendStrategy<P>,
{
    vec![
        ("min-conflicts", Box::new(MinConflicts::new())),
        (
            "noisy",
            Box::new(MinConflicts::new().with_noise(0.1).unwrap()),
        ),
        ("tabu", Box::new(Tabu::new())),
        ("annealing", Box::new(Annealing::new())),
        #[cfg(feature = "parallel")]
        (
            "portfolio",
            Box::new(Portfolio::new().with(Tabu::new()).with(MinConflicts::new())),
        ),
    ]
}

/// A key for any model here.
fn in_words<S: Debug>(state: &S) -> String {
    format!("{state:?}")
}

fn check_tree<P: Shared<State: Clone + Debug + 'static>, S: Ord + Debug>(
    tree: &P,
    expected: &[S],
    plain: impl Fn(P::Solution) -> S,
) {
    let mut strategies = tree_strategies();
    strategies.push(("memoized", Box::new(Memoized::by_key(in_words))));
    for (name, strategy) in strategies {
        let [whole, sliced] = [UNBROKEN, &[1, 7, 2, 50]].map(|slices| {
            let mut search = strategy.start(tree);
            let (found, stop) = drain(&mut search, slices);
            assert_eq!(stop, None, "{name}");
            assert_eq!(
                search.resume(&mut Budget::unlimited()).map(drop),
                Outcome::Exhausted,
                "{name}"
            );
            assert_eq!(search.stats().solutions, expected.len() as u128, "{name}");
            (
                found.into_iter().map(&plain).collect::<Vec<_>>(),
                search.stats(),
            )
        });
        assert!(
            name == "threads" || whole == sliced,
            "{name} differs in slices"
        );
        assert_eq!(sorted(whole.0), expected, "{name}");
        assert_eq!(sorted(sliced.0), expected, "{name}");
        assert_eq!(
            strategy.count(tree),
            Count::Exact(expected.len() as u128),
            "{name}"
        );
    }

    // Breadth-first search lists each solved state once, and solutions may share a state.
    let walk = Walk::new(tree).map_nodes(|walk| Some((in_words(walk.state()), walk.solution()?)));
    let solved = Vec::from_iter(walk.flatten().map(|(state, found)| (plain(found), state)));
    let state_of = |found| {
        let found = plain(found);
        &solved.iter().find(|it| it.0 == found).unwrap().1
    };
    let (found, stop) = drain(
        &mut BreadthFirst::by_key(in_words).start(tree),
        &[1, 7, 2, 50],
    );
    let states = BTreeSet::from_iter(solved.iter().map(|it| &it.1));
    assert_eq!(
        sorted(found.into_iter().map(state_of).collect()),
        Vec::from_iter(states)
    );
    assert_eq!(stop, None);
}

fn check_bounded<P: Shared<State: Clone + Debug + 'static> + Bounded<Cost: Send + Sync + Debug>>(
    tree: &P,
    least: Option<P::Cost>,
    cost: impl Fn(P::Solution) -> P::Cost,
) {
    let strategies: Vec<Named<'_, P>> = vec![
        ("branch and bound", Box::new(BranchAndBound::new())),
        ("on threads", Box::new(BranchAndBound::new().on(pool(3)))),
        (
            "best first",
            Box::new(BestFirst::by_key(in_words, |_: &P::State| ())),
        ),
        ("IDA*", Box::new(IdaStar::new())),
        #[cfg(feature = "parallel")]
        (
            "in a portfolio",
            Box::new(Portfolio::new().with(BranchAndBound::new())),
        ),
        #[cfg(feature = "parallel")]
        (
            "routes in a portfolio",
            Box::new(
                Portfolio::new()
                    .with(IdaStar::new())
                    .with(BestFirst::by_key(in_words, |_: &P::State| ())),
            ),
        ),
    ];
    for (name, strategy) in strategies {
        let (found, stop) = drain(&mut strategy.start(tree), &[1, 7, 2, 50]);
        let costs: Vec<_> = found.into_iter().map(&cost).collect();
        assert_eq!(
            (costs, stop),
            (Vec::from_iter(least.clone()), None),
            "{name}"
        );
    }
}

fn check_repair<P, S: Ord + Debug>(problem: &P, expected: &[S], plain: impl Fn(P::Solution) -> S)
where
    P: Repair<Assignment: Send, Solution: Send> + Sync,
{
    let limit = if expected.is_empty() { 2000 } else { 1_000_000 };
    for (name, strategy) in local_strategies() {
        let [whole, sliced] = [limit, 5].map(|slice| {
            let mut search = strategy.start(problem);
            let mut outcomes = (0..limit / slice).map(|_| search.resume(&mut steps(slice)));
            let outcome =
                outcomes.find(|outcome| !matches!(outcome, Outcome::Stopped(Stop::Steps)));
            (outcome.map(|outcome| outcome.map(&plain)), search.stats())
        });
        assert_eq!(whole, sliced, "{name}");
        match whole.0 {
            Some(Outcome::Found(solution)) => assert!(expected.contains(&solution), "{name}"),
            other => assert!(expected.is_empty(), "{name}: {other:?}"),
        }
    }
}

/// All words of `length` over `0..base` that are `valid`, in order.
fn words(length: u32, base: u32, valid: impl Fn(&[u32]) -> bool) -> Vec<Vec<u32>> {
    let word = |code: u32| {
        (0..length)
            .rev()
            .map(|place| code / base.pow(place) % base)
            .collect()
    };
    (0..base.pow(length))
        .map(word)
        .filter(|word: &Vec<u32>| valid(word))
        .collect()
}

#[test]
fn queens_in_both_orders_and_by_repair() {
    for (n, blocked) in [
        (0, None),
        (1, None),
        (2, None),
        (3, None),
        (4, None),
        (5, Some((2, 2))),
        (6, None),
        (6, Some((0, 1))),
    ] {
        let mut board = queens(n);
        blocked.map(|square| board.block(square).unwrap());
        let expected = words(n, n, |columns| {
            let peaceful = |(a, b): (usize, usize)| {
                ![0, a - b].contains(&(columns[a].abs_diff(columns[b]) as usize))
            };
            (0..columns.len()).all(|a| {
                (0..a).all(|b| peaceful((a, b))) && blocked != Some((a as u32, columns[a]))
            })
        });
        let columns = backtrail::queens::Solution::into_columns;
        check_tree(&board, &expected, columns);
        check_tree(&board.fewest_first().unwrap(), &expected, columns);
        check_tree(&(&board).shuffled(3), &expected, columns);
        check_repair(&board, &expected, columns);
    }
}

#[test]
fn knights_tours() {
    fn extend(path: Vec<(u32, u32)>, columns: u32, tours: &mut Vec<Vec<(u32, u32)>>) {
        if path.len() == 3 * columns as usize {
            return tours.push(path);
        }
        for square in (0..3).flat_map(|row| (0..columns).map(move |column| (row, column))) {
            let leap =
                |last: &(u32, u32)| last.0.abs_diff(square.0) * last.1.abs_diff(square.1) == 2;
            if path.last().is_none_or(leap) && !path.contains(&square) {
                extend([&path[..], &[square]].concat(), columns, tours);
            }
        }
    }
    for columns in [3, 4] {
        let mut expected = Vec::new();
        extend(Vec::new(), columns, &mut expected);
        let tree = backtrail::knights::Knights::new(3, columns)
            .unwrap()
            .tree()
            .unwrap();
        check_tree(&tree, &expected, |tour| tour.squares().collect());
    }
}

#[test]
fn colorings_from_closures() {
    // A ring of five and a hub, which takes four colors.
    let joined =
        |a: usize, b: usize| a != b && (a == 5 || b == 5 || [1, 4].contains(&a.abs_diff(b)));
    for colors in [3, 4] {
        let expected = words(6, colors, |word| {
            (0..6).all(|a| (0..a).all(|b| !joined(a, b) || word[a] != word[b]))
        });
        let tree =
            PathTree::new(|_| 0..colors, |path| path.len() == 6).filter_moves(|path, color| {
                path.len() < 6
                    && (0..path.len()).all(|b| !joined(path.len(), b) || path[b] != *color)
            });
        check_tree(&erased(&tree), &expected, |word| word);

        let sum = |word: &Vec<u32>| word.iter().sum::<u32>();
        check_bounded(
            &tree.minimize(sum, sum),
            expected.iter().map(sum).min(),
            |word| sum(&word),
        );

        let clashes = |word: &[u32], a: usize, color: u32| {
            (0..6).filter(|&b| joined(a, b) && word[b] == color).count()
        };
        check_repair(&ValueRepair::new([colors; 6], clashes), &expected, |word| {
            word
        });
    }
}

#[test]
fn random_trees() {
    let mut runner = TestRunner::new(seeded(1));
    for _ in 0..40 {
        let table = tables(80).new_tree(&mut runner).unwrap().current();
        let expected = sorted(table.solutions());
        check_tree(&table, &expected, |id| id);
        check_bounded(&table, table.least_cost(), |id| table.nodes[id].cost);
        assert_eq!(
            drain(&mut Distinct::new().start(&table), &[3]),
            (table.solutions(), None)
        );
    }
}
