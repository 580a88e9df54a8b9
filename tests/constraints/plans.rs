//! Templates, wishes, ranked objectives, hints and checks, against trying every assignment.

use crate::cases::Case;
use crate::oracle::{Claim, RULES};
use crate::support::effort;
use crate::*;

#[test]
fn wishes_and_levels_give_the_best_cost_of_any_assignment() {
    for seed in 0..effort(10, 10 * u64::from(RULES)) {
        let mut case = Case::mixed(seed, false);
        let levels = Vec::from_iter((0..seed % 4).map(|_| case.make.operation(0, 0)));
        let sign = if seed % 8 == 1 { -1 } else { 1 };
        match sign {
            1 => (case.model).minimize_in_order(levels.iter().map(|level| &level.0)),
            _ => case.model.maximize(&levels[0].0),
        }
        let kinds = [seed as u32 % RULES, case.make.random.below(RULES), 2];
        let wishes = kinds.map(|kind| (case.make.rule(kind, 0), case.make.between(0, 9)));
        for (name, (wish, weight)) in ["a", "b", "c"].into_iter().zip(&wishes) {
            case.model.prefer(wish.0.clone().named(name), *weight);
        }
        let broken = |values: &[i64]| wishes.each_ref().map(|wish| !wish.0.1(values));
        let keys = |values: &Vec<i64>| {
            let mut keys =
                Vec::from_iter(levels.iter().map(|level| sign * level.1(values).unwrap()));
            keys.resize(keys.len().max(1), 0);
            keys[0] += (0..3)
                .map(|at| wishes[at].1 * i64::from(broken(values)[at]))
                .sum::<i64>();
            keys
        };
        assert_eq!(
            sorted(listed(&case.model, &case.vars)),
            case.solutions,
            "seed {seed}"
        );

        let (built, least) = (
            case.model.build().unwrap(),
            case.solutions.iter().map(keys).min(),
        );
        let mut optima = Vec::from(strategies::optima(&built, 7, &Threads::this_thread()));
        optima.push(Solver::new().with_seed(seed).optimize(&built));
        for optimum in optima {
            let Optimum::Proved(best, cost) = optimum else {
                assert_eq!((optimum, &least), (Optimum::Exhausted, &None));
                continue;
            };
            let (values, found) = (best.values(&case.vars), cost.levels().iter());
            assert_eq!(
                Some(Vec::from_iter(found.map(|level| sign * level))),
                least,
                "seed {seed}"
            );
            assert_eq!(
                (Some(keys(&values)), best.cost()),
                (least.clone(), Some(&cost))
            );
            let unmet = ["a", "b", "c"]
                .into_iter()
                .zip(broken(&values))
                .filter(|wish| wish.1);
            assert_eq!(best.unmet(), Vec::from_iter(unmet.map(|wish| wish.0)));
        }
    }
}

#[test]
fn levels_are_not_weighted_and_a_bound_may_leave_out_the_last() {
    let mut model = Model::new();
    let [x, y, z] = model.vars(0..=1 << 58);
    model.require(x.at_least(3) & (x + y).at_least(1 << 57) & z.at_most(y));
    model.minimize_in_order([x.into(), y.into(), -z]);
    let (built, rest) = (model.build().unwrap(), (1 << 57) - 3);
    let below = |cost| {
        let search = BranchAndBound::new().with_bound(cost);
        search.optimize_within(&built, &mut steps(100_000))
    };
    for cost in [built.cost_of(4), built.cost_of(3).then(rest + 1)] {
        assert!(matches!(below(cost), Optimum::Proved(_, cost) if cost == [3, rest, -rest]));
    }
    for cost in [built.cost_of(3), built.cost_of(3).then(rest).then(-rest)] {
        assert_eq!(below(cost), Optimum::Exhausted);
    }
    assert_eq!(built.cost_of(3).then(-7).to_string(), "[3, -7]");
}

#[test]
fn a_global_rule_as_a_wish_guides_the_search() {
    let mut model = Model::new();
    let vars = model.var_vec(30, 0..30);
    model.prefer(all_different(&vars).named("apart"), 1000);
    model.minimize(sum(&vars));
    let built = model.build().unwrap();
    let (best, cost) = BranchAndBound::new()
        .optimize_within(&built, &mut steps(5000))
        .found()
        .unwrap();
    assert_eq!((best.unmet(), cost.value()), (vec![], 435));
}

#[test]
fn a_check_names_just_the_rules_that_are_broken() {
    for seed in 0..effort(20, 200) {
        let mut case = Case::new(seed, false);
        let claims = [(); 5].map(|()| case.make.claim(1));
        let (names, on) = (["a", "b", "c", "d", "e"], case.make.flags[0]);
        for (Claim(rule, _), name) in claims.iter().zip(names) {
            let rule = rule.clone().named(name);
            case.model
                .require(if name < "d" { rule } else { on.implies(rule) });
        }
        let built = case.model.build().unwrap();
        for values in case.solutions.iter().step_by(7) {
            let is_broken = |&at: &usize| !claims[at].1(values) && (at < 3 || values[4] == 1);
            let broken = Vec::from_iter((0..5).filter(is_broken).map(|at| names[at]));
            match built.check(case.vars.iter().zip(values)) {
                Ok(solution) => {
                    assert_eq!((&solution.values(&case.vars), broken), (values, vec![]))
                }
                Err(error) => assert_eq!(
                    (error.broken(), error.faults().len()),
                    (broken.clone(), broken.len())
                ),
            }
        }
    }
}

#[test]
fn a_check_says_all_that_is_wrong_with_the_values() {
    let mut model = Model::new();
    let [a, b, c, d] = model.vars([1, 3]);
    model.require(satisfies([a], |[a]| [false, true, false, true][a as usize]));
    let (line, ()) = (line!(), model.require(d.equals(1) & d.less_than(2)));
    model.require(d.differs(3).named("not three"));
    let (built, late) = (model.build().unwrap(), model.var(0..=1));
    let error = built
        .check([(a, 9), (b, 1), (b, 3), (d, 3), (d, 3), (late, 0)])
        .unwrap_err();
    let [faults @ .., Fault::BrokenAt(place), _] = error.faults() else {
        panic!("{error}")
    };
    let expected = [
        Fault::OutOfDomain(a, 9),
        Fault::TwoValues(b, 1, 3),
        Fault::Foreign(late),
        Fault::Missing(c),
    ];
    assert_eq!((faults, place.line()), (&expected[..], line));
    let message = error.to_string();
    assert!(message.starts_with("variable 0 is 9, which is out of its domain; "));
    assert!(message.ends_with("; the rule \"not three\" is broken"));
}

#[test]
fn a_clone_has_the_variables_of_its_template_and_no_later_ones() {
    let mut template = Model::new();
    let x = template.var(0..=3);
    template.branch([x], VarOrder::Input, ValueOrder::Max);
    let mut first = template.clone();
    let y = first.var(0..=1);
    first.require(x.equals(y));
    let (mut second, later) = (first.clone().clone(), template.var(0..=1));
    let z = second.var(5..=5);
    assert_eq!(listed(&second, &[x, y, z]), [[1, 1, 5], [0, 0, 5]]);
    assert_eq!(counted(&template), 8);

    let solution = first.build().unwrap().check([(x, 1), (y, 1)]).unwrap();
    assert_eq!(
        [x, y, z, later].map(|var| solution.get(var)),
        [Some(1), Some(1), None, None]
    );
    for (model, stranger) in [
        (&mut template, y),
        (&mut first, later),
        (&mut second, later),
    ] {
        model.require(stranger.equals(0));
        assert_eq!(model.build().unwrap_err().flaw(), Flaw::ForeignVariable);
    }
}

#[test]
fn local_search_starts_from_the_hints() {
    let mut model = Model::new();
    let (small, flag) = (model.var([1, 5, 9]), model.bool());
    let [holed, vast] = [model.var([3, 70_000, 1 << 40]), model.var(-5..=1 << 50)];
    model.hint(small, 1);
    model.hint(flag, true);
    for (var, value) in [(small, 5), (holed, 70_000), (vast, 1 << 50)] {
        model.hint(var, value);
    }
    let found = |model: &Model| MinConflicts::new().solve(&model.build().unwrap()).unwrap();
    let solution = found(&model);
    assert_eq!(
        solution.values([small, flag.into(), holed, vast]),
        [5, 1, 70_000, 1 << 50]
    );
    model.hint(small, 2);
    model.require(!flag);
    assert!(!found(&model)[flag]);
}

#[test]
fn a_bool_is_an_operand_and_a_rule() {
    let mut model = Model::new();
    let (x, flag) = (model.var(0..=3), model.bool());
    model.require(true);
    model.require((false | flag) & (true ^ x.equals(0)) & flag.implies(true) & all([true].iter()));
    model.require((true * x + x * false + sum([true, true])).equals(4) | false);
    assert_eq!(listed(&model, &[x, flag.into()]), [[2, 1]]);
    model.require(false);
    assert_eq!(counted(&model), 0);
}

#[test]
fn a_switched_global_rule_has_the_same_solutions_under_the_solver() {
    for seed in 0..effort(3, 40) * 15 {
        let mut case = Case::new(seed, false);
        let (on, Claim(rule, holds)) =
            (case.make.flags[0], case.make.rule(15 + seed as u32 % 15, 0));
        let holds = std::rc::Rc::new(move |values: &[i64]| values[4] == 0 || holds(values));
        case.require(Claim(on.implies(rule), holds));
        let mut run = Solver::new().run(case.model.build().unwrap());
        run.assume([on]).unwrap();
        let found = std::iter::from_fn(|| run.resume(&mut Budget::unlimited()).found());
        let found = sorted(found.map(|solution| solution.values(&case.vars)).collect());
        case.solutions.retain(|values| values[4] == 1);
        assert!(found == case.solutions, "seed {seed}");
    }
}

/// Tries each item in each bin that has room, and in a new one.
fn fewest_bins(sizes: &[i64], rooms: &mut Vec<i64>, capacity: i64) -> usize {
    let Some((&size, rest)) = sizes.split_first() else {
        return rooms.len();
    };
    rooms.push(capacity - size);
    let mut fewest = fewest_bins(rest, rooms, capacity);
    rooms.pop();
    for bin in 0..rooms.len() {
        if rooms[bin] >= size {
            rooms[bin] -= size;
            fewest = fewest.min(fewest_bins(rest, rooms, capacity));
            rooms[bin] += size;
        }
    }
    fewest
}

/// The fewest bins that the solver proves within `most` steps, by one of two ways to count them.
fn packed(sizes: &[i64], capacity: i64, by_flags: bool, most: u64) -> i64 {
    let mut model = Model::new();
    let bins = model.var_vec(sizes.len(), 0..sizes.len() as i64);
    if by_flags {
        let used = model.bool_vec(sizes.len());
        model.require(bin_packing(
            &bins,
            sizes,
            used.iter().map(|used| capacity * used),
        ));
        model.minimize(sum(used));
    } else {
        model.require(bin_packing(&bins, sizes, vec![capacity; sizes.len()]));
        model.minimize(max(&bins) + 1);
    }
    let built = model.build().unwrap();
    let Optimum::Proved(best, cost) = Solver::new().optimize_within(&built, &mut steps(most))
    else {
        panic!("{sizes:?} in {capacity}")
    };
    let load = |bin| {
        (0..sizes.len())
            .filter(|&at| best[bins[at]] == bin)
            .map(|at| sizes[at])
            .sum::<i64>()
    };
    assert!((0..sizes.len() as i64).all(|bin| load(bin) <= capacity));
    cost.value()
}

#[test]
fn the_fewest_bins_match_trying_every_packing() {
    for seed in 0..effort(40, 1000) {
        let mut random = Random::new(seed);
        let (capacity, unit) = (
            5 + random.below(40),
            [1, 1, 1000, 1 << 40][seed as usize % 4],
        );
        let sizes = [(); 8].map(|()| unit * i64::from(1 + random.below(capacity * 2 / 3)));
        let capacity = unit * i64::from(capacity) + unit / 2;
        let fewest = fewest_bins(&sizes, &mut Vec::new(), capacity) as i64;
        assert_eq!(
            packed(&sizes, capacity, seed % 3 == 0, 100_000),
            fewest,
            "seed {seed}"
        );
    }
}

#[test]
fn sixty_items_are_packed_and_proved_with_hardly_any_search() {
    for seed in 0..effort(2, 40) {
        let mut random = Random::new(seed);
        let sizes = [(); 60].map(|()| i64::from(20 + random.below(81)));
        let spare = 150 * packed(&sizes, 150, seed % 2 == 1, 20_000) - sizes.iter().sum::<i64>();
        assert!((0..450).contains(&spare));
    }
}

#[test]
fn hints_change_no_answer_and_a_valid_one_is_the_first_solution() {
    for seed in 0..effort(15, 600) {
        let mut case = Case::mixed(seed, false);
        let best = case.optimize();
        let valid = case.solutions.last().filter(|_| seed % 3 == 0).cloned();
        for (place, var) in case.vars.iter().enumerate().skip(seed as usize % 3) {
            let wrong = case.make.between(-1, 3);
            case.model
                .hint(var, valid.as_ref().map_or(wrong, |values| values[place]));
        }
        let built = case.model.build().unwrap();
        let optimum = Solver::new().optimize(&built);
        assert_eq!(optimum.stop(), None);
        assert_eq!(
            optimum.found().map(|(_, cost)| cost.value()),
            best,
            "seed {seed}"
        );
        assert_eq!(
            Solver::new().count(&built),
            Count::Exact(case.solutions.len() as u128)
        );
        if let Some(values) = valid {
            assert_eq!(
                Solver::new().solve(&built).unwrap().values(&case.vars),
                values
            );
        }
    }
}

#[test]
fn a_broken_hint_is_mended_where_it_is_broken() {
    let mut model = Model::new();
    let days = [(); 40].map(|()| model.vars::<3>(0..=9));
    for day in days {
        model.require(all_different(day) & sum(day).equals(12));
        day.iter()
            .zip([3, 4, 5])
            .for_each(|(cell, value)| model.hint(cell, value));
    }
    model.require((days[7][2] + days[30][0]).equals(3));
    let mended = Solver::new().solve(&model.build().unwrap()).unwrap();
    let changed = (0..40).filter(|&day| mended.values(days[day]) != [3, 4, 5]);
    assert!(matches!(changed.collect::<Vec<_>>()[..], [7] | [7, 30]));
}
