//! Rules in the shapes and sizes that get propagators of their own, against every assignment.

use std::iter::zip;

use crate::*;

/// A model under construction, with the assignments that obey it, in rising order.
struct Trial {
    model: Model,
    vars: Vec<Var>,
    solutions: Vec<Vec<i64>>,
    random: Random,
}

impl Trial {
    fn new(seed: u64) -> Self {
        Self {
            model: Model::new(),
            vars: Vec::new(),
            solutions: vec![Vec::new()],
            random: Random::new(seed),
        }
    }

    fn below(&mut self, end: i64) -> i64 {
        self.random.below(end as u32).into()
    }

    /// A variable with up to `count` values, drawn from `low..low + span`.
    fn var(&mut self, count: usize, low: i64, span: i64) -> Var {
        let mut values = sorted(Vec::from_iter((0..count).map(|_| low + self.below(span))));
        values.dedup();
        let longer =
            |row: &Vec<i64>| Vec::from_iter(values.iter().map(|&x| [row, &[x][..]].concat()));
        self.solutions = self.solutions.iter().flat_map(longer).collect();
        self.vars.push(self.model.var(values));
        self.vars[self.vars.len() - 1]
    }

    fn require(&mut self, rule: Rule, holds: impl Fn(&Vec<i64>) -> bool) {
        self.model.require(rule);
        self.solutions.retain(holds);
    }

    /// Returns whether there is a solution.
    fn check(mut self) -> bool {
        let values = [
            ValueOrder::LowerHalf,
            ValueOrder::NotMedian,
            ValueOrder::Max,
        ];
        if let Some(&values) = values.get(self.below(4) as usize) {
            (self.model).branch(self.vars.iter().rev(), VarOrder::MostValues, values);
        }
        let found = sorted(listed(&self.model, &self.vars));
        assert!(found == self.solutions, "{:?}", self.model);
        !found.is_empty()
    }
}

fn check_all(cases: u64, state: impl Fn(&mut Trial)) {
    let solvable = (0..cases).filter(|&seed| {
        let mut trial = Trial::new(seed);
        state(&mut trial);
        trial.check()
    });
    assert!(solvable.count() as u64 > cases / 10);
}

#[test]
fn many_comparisons_of_one_variable_with_constants() {
    check_all(200, |trial| {
        let span = [6, 70, 300][trial.below(3) as usize];
        let vars = [(); 3].map(|()| trial.var(8, -3, span));
        let parts = Vec::from_iter((0..30).map(|_| [3, span, 5, 5].map(|end| trial.below(end))));
        let rule = |&[var, value, kind, weight]: &[i64; 4]| {
            let (x, value) = (vars[var as usize], value - 3);
            let rules = [
                x.equals(value),
                x.at_most(value),
                x.at_least(value),
                x.is_in(value..=999),
                !x.is_in(-9..value),
            ];
            (weight - 2) * &rules[kind as usize]
        };
        let total = |v: &Vec<i64>| -> i64 {
            let term = |&[var, value, kind, weight]: &[i64; 4]| {
                let (x, value) = (v[var as usize], value - 3);
                (weight - 2)
                    * i64::from(
                        [x == value, x <= value, x >= value, x >= value, x >= value][kind as usize],
                    )
            };
            parts.iter().map(term).sum()
        };
        let wanted = total(&trial.solutions[trial.solutions.len() / 2]);
        trial.require(sum(parts.iter().map(rule)).equals(wanted), |v| {
            total(v) == wanted
        });
    });
}

#[test]
fn tasks_kept_apart_by_disjunctions_or_by_one_rule() {
    check_all(150, |trial| {
        let starts = [(); 5].map(|()| trial.var(6, -2, 13));
        let lengths = [(); 5].map(|()| 1 + trial.below(3));
        let apart = |v: &Vec<i64>, a: usize, b: usize| {
            v[a] + lengths[a] <= v[b] || v[b] + lengths[b] <= v[a]
        };
        let pairs = (0..5).flat_map(|a| (0..a).map(move |b| (a, b)));
        if trial.below(2) == 0 {
            let rule = no_overlap(starts, lengths);
            return trial.require(rule, |v| pairs.clone().all(|(a, b)| apart(v, a, b)));
        }
        for (a, b) in pairs {
            if trial.below(6) > 0 {
                let rule = (starts[a] + lengths[a]).at_most(starts[b])
                    | !(starts[b] + lengths[b]).greater_than(starts[a]);
                trial.require(rule, |v| apart(v, a, b));
            }
        }
    });
}

#[test]
fn tasks_whose_lengths_and_demands_vary() {
    check_all(150, |trial| {
        let least_demand = trial.below(3);
        let starts = [(); 3].map(|()| trial.var(3, 0, 5));
        let lengths = [(); 3].map(|()| trial.var(2, 0, 5));
        let demands = [(); 3].map(|()| trial.var(2, least_demand, 3));
        let capacity = trial.var(2, 2, 3);
        trial.require(cumulative(starts, lengths, demands, capacity), |v| {
            let load =
                |time, i: usize| v[6 + i] * i64::from((v[i]..v[i] + v[3 + i]).contains(&time));
            (0..10).all(|time| (0..3).map(|i| load(time, i)).sum::<i64>() <= v[9])
        });
    });
}

#[test]
fn automata_with_many_states_or_symbols_far_apart() {
    check_all(120, |trial| {
        let (states, gap) = (
            [3, 64, 150][trial.below(3) as usize],
            [1, 21, 40][trial.below(3) as usize],
        );
        let word = [(); 6].map(|()| trial.var(4, -1, 4));
        let next = Vec::from_iter((0..4 * states).map(|_| trial.below(states)));
        let ways = zip(0.., &next).map(|(at, &next)| [at / 4, gap * (at % 4 - 1), next]);
        let rule = regular(
            word.map(|symbol| gap * symbol),
            states - 1,
            ways,
            0..=states / 8,
        );
        trial.require(rule, |v| {
            let step = |state, symbol: &i64| next[(4 * state + symbol + 1) as usize];
            v.iter().fold(states - 1, step) <= states / 8
        });
    });
}

#[test]
fn matchings_in_one_word_and_in_more() {
    check_all(200, |trial| {
        let vars = [(); 6].map(|()| trial.var(4, -2, 7));
        let gap = [1, 10, 11][trial.below(3) as usize];
        let rule = all_different(vars.map(|var| gap * var)).with_consistency(Consistency::Domain);
        trial.require(rule, |v| (0..6).all(|i| !v[..i].contains(&v[i])));
    });
}

#[test]
fn sums_of_more_terms_than_a_word_has_bits() {
    for seed in 0..crate::support::effort(3, 30) {
        let (mut model, mut random) = (Model::new(), Random::new(seed));
        let flags = model.bool_vec(60 + 3 * seed as usize);
        let weights = Vec::from_iter(flags.iter().map(|_| i64::from(random.below(21)) - 10));
        let total = sum(zip(&weights, &flags).map(|(weight, flag)| weight * flag));
        let (rule, holds): (_, fn(i64) -> bool) = match seed % 3 {
            0 => (total.equals(7), |total| total == 7),
            1 => (total.at_most(-15), |total| total <= -15),
            _ => (total.equals(3) | total.at_least(18), |total| {
                total == 3 || total >= 18
            }),
        };
        model.require(rule & sum(&flags).equals(2));
        let pairs = (0..flags.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        let expected = pairs
            .filter(|&(a, b)| holds(weights[a] + weights[b]))
            .count();
        assert_eq!(counted(&model), expected as u128, "seed {seed}");
    }
}

#[test]
fn inverses_on_each_side_of_a_word_in_length() {
    for n in [63, 64, 65, 130] {
        let mut model = Model::new();
        let (forward, backward) = (
            model.var_vec(n as usize, 0..n),
            model.var_vec(n as usize, 0..n),
        );
        model.require(inverse(&forward, &backward));
        // Four places trade among themselves, and the others are each given by one side.
        let free = [0, 31, n - 2, n - 1];
        for place in (0..n).filter(|place| !free.contains(place)) {
            model.require([&forward, &backward][place as usize % 2][place as usize].equals(place));
        }
        let both = listed(&model, &[&forward[..], &backward].concat());
        assert_eq!(both.len(), 24);
        assert!(
            both.iter()
                .all(|v| (0..n).all(|i| v[(n + v[i as usize]) as usize] == i))
        );
    }
}

#[test]
fn one_table_that_is_required_and_negated_over_many_domains() {
    check_all(support::effort(30, 300), |trial| {
        let vars = [(); 5].map(|()| {
            let count = [1, 4, 30][trial.below(3) as usize];
            trial.var(count, 0, 5)
        });
        let rows = Vec::from_iter((0..90).map(|_| [(); 3].map(|()| trial.below(5))));
        for negated in [false, false, true] {
            let places = [(); 3].map(|()| trial.below(5) as usize);
            let rule = table(places.map(|at| vars[at]), &rows);
            trial.require(rule ^ Rule::constant(negated), |v| {
                rows.contains(&places.map(|at| v[at])) != negated
            });
        }
    });
}
