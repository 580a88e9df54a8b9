//! Holding a `Repair` whose constraints are on pairs to a count from scratch.

use backtrail::prelude::*;

/// Initializes `start`, makes `changes`, and compares every answer with what `clash` gives for two
/// (variable, value) pairs. A change that is not permitted is skipped.
pub fn assert_counts_agree<P: Repair>(
    problem: &P,
    clash: impl Fn((u32, u32), (u32, u32)) -> bool,
    start: &[u32],
    changes: impl IntoIterator<Item = (u32, u32)>,
) {
    let (mut assignment, mut values) = (problem.blank(), start.to_vec());
    for (variable, &value) in (0..).zip(start) {
        problem.initialize(&mut assignment, variable, value);
    }
    let mut random = Random::new(0);
    let mut compare = |assignment: &P::Assignment, values: &[u32], focus: u32| {
        let pairs = || (0..).zip(values.iter().copied());
        let count = |own: (u32, u32)| {
            let others = pairs().filter(|other| other.0 != own.0);
            others.filter(|&other| clash(own, other)).count() as i64
        };
        assert!(pairs().all(|(variable, value)| problem.value(assignment, variable) == value));
        assert_eq!(
            problem.conflicts(assignment) as i64 * 2,
            pairs().map(count).sum::<i64>()
        );
        let mut conflicted = problem.conflicted(assignment).into_owned();
        conflicted.sort();
        let expected: Vec<u32> = pairs()
            .filter(|&own| count(own) > 0)
            .map(|own| own.0)
            .collect();
        assert_eq!(conflicted, expected);

        let Some(&present) = values.get(focus as usize) else {
            return;
        };
        let (now, mut others) = (count((focus, present)), Vec::new());
        for value in (0..problem.domain(focus)).filter(|&value| problem.permits(focus, value)) {
            let then = count((focus, value));
            assert_eq!(problem.conflicts_of(assignment, focus, value) as i64, then);
            assert_eq!(problem.delta(assignment, focus, value), then - now);
            others.extend((value != present).then_some((value, then - now)));
        }
        let mut offered = Vec::new();
        problem.changes(assignment, focus, |value, delta| {
            offered.push((value, delta))
        });
        offered.sort();
        assert_eq!(offered, others);

        let delta_of = |value| others.iter().find(|other| other.0 == value).unwrap().1;
        let best = problem.best_value(assignment, focus, &mut random);
        assert_eq!(best.map(delta_of), others.iter().map(|other| other.1).min());
        let proposed = problem.propose(assignment, focus, &mut random);
        assert!(proposed.is_none_or(|value| others.iter().any(|other| other.0 == value)));
    };
    compare(&assignment, &values, 0);
    for (variable, value) in changes {
        if problem.permits(variable, value) {
            problem.assign(&mut assignment, variable, value);
            values[variable as usize] = value;
        }
        compare(
            &assignment,
            &values,
            (variable + value) % values.len() as u32,
        );
    }
}
