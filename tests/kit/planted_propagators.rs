//! A propagator for x + y ≤ z, with one bug at a time.

use backtrail::constraints::*;
use backtrail::testing::{Coverage, Law, PropagatorLaws, Violation};

#[derive(Clone, Copy, PartialEq)]
enum Bug {
    None,
    PrunesTooMuch,
    SleepsThroughY,
    IsEntailedEarly,
    LeavesYOutOfTheReason,
    Panics,
}

struct Sum([Var; 3], Bug);

impl Propagator for Sum {
    fn watches(&self, watch: &mut dyn FnMut(Var, Wake)) {
        let Self([x, y, _], bug) = *self;
        watch(x, Wake::Min);
        watch(
            y,
            if bug == Bug::SleepsThroughY {
                Wake::Max
            } else {
                Wake::Min
            },
        );
    }

    fn propagate(&self, domains: &mut Domains) -> Result<Propagated, Conflict> {
        let Self([x, y, z], bug) = *self;
        let least = domains.min(x) + domains.min(y);
        assert!(bug != Bug::Panics || least != 5, "planted");
        domains.set_min(
            z,
            least + i64::from(bug == Bug::PrunesTooMuch && least == 5),
        )?;
        Ok(match bug == Bug::IsEntailedEarly && domains.is_fixed(x) {
            true => Propagated::Entailed,
            false => Propagated::Fixpoint,
        })
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        let Self([x, y, z], bug) = *self;
        let (first, second) = (reason.min(x), reason.min(y));
        reason.at_least(x, first);
        if bug != Bug::LeavesYOutOfTheReason {
            reason.at_least(y, second);
        }
        reason.at_most(z, first + second - 1);
        true
    }
}

fn check(most: i64, bug: Bug) -> Result<Coverage, Violation> {
    let make = move |vars: &[Var]| Sum([vars[0], vars[1], vars[2]], bug);
    let laws = PropagatorLaws::new(vec![0..=most; 3], |it| it[0] + it[1] <= it[2], make);
    laws.with_max_calls(100_000).check()
}

#[test]
fn a_sound_propagator_passes_whole_or_in_a_sample() {
    assert!(check(6, Bug::None).unwrap().is_complete());
    let sample = check(1 << 40, Bug::None).unwrap();
    assert!(!sample.is_complete() && sample.visits > 1000);
}

#[test]
fn each_bug_is_caught_by_its_law() {
    for (bug, law) in [
        (Bug::PrunesTooMuch, Law::KeepsSolutions),
        (Bug::SleepsThroughY, Law::RejectsOthers),
        (Bug::IsEntailedEarly, Law::RejectsOthers),
        (Bug::LeavesYOutOfTheReason, Law::TrueReasons),
        (Bug::Panics, Law::NoPanic),
    ] {
        let violation = check(6, bug).unwrap_err();
        assert_eq!(violation.law(), law, "{violation}");
    }
}
