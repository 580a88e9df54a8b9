//! Twenty nurses over four weeks. A shift is 0 (off), 1 (early), 2 (late) or 3 (night).

use backtrail::constraints::*;
use backtrail::prelude::*;

/// The ward needs 312 shifts, which is 15.6 for each nurse.
const MOST_SHIFTS: i64 = 17;

/// For each nurse, something for each day.
pub type Grid<T> = Vec<Vec<T>>;

/// The hard rules, and the shifts.
pub fn ward() -> (Model, Grid<Var>) {
    let mut model = Model::new();
    let shifts: Grid<Var> = (0..20).map(|_| model.var_vec(28, 0..=3)).collect();
    for day in 0..28 {
        let needed = if day % 7 > 4 { [4, 3, 2] } else { [5, 4, 3] };
        let ward = shifts.iter().map(|month| month[day]);
        model.require(cardinality(ward, (1..=3).zip(needed)).named(format!("cover day {day}")));
    }
    for (nurse, month) in shifts.iter().enumerate() {
        let mut require = |name, rule: Rule| model.require(rule.named(format!("{name} {nurse}")));
        for days in month.windows(2) {
            require("rest", days[1].equals(0) | days[1].at_least(days[0]));
        }
        for days in month.windows(3) {
            require(
                "no lone shift",
                days[0].differs(0) | days[1].equals(0) | days[2].differs(0),
            );
        }
        for days in month.windows(4) {
            require("three nights at most", count(days, 3).at_most(3));
        }
        for days in month.windows(6) {
            require("five days at most", count(days, 0).at_least(1));
        }
        let weekends = month
            .chunks(7)
            .map(|week| week[5].equals(0) & week[6].equals(0));
        require("a free weekend", any(weekends));
        require("load", (28 - count(month, 0)).is_in(12..=MOST_SHIFTS));
    }
    (model, shifts)
}

pub fn plan(seed: u64) -> Grid<i64> {
    let (model, shifts) = ward();
    let solution = Solver::new()
        .with_seed(seed)
        .solve(&model.build().unwrap())
        .unwrap();
    shifts.iter().map(|month| solution.values(month)).collect()
}

/// The days on which the sick are off.
pub const SICK_DAYS: std::ops::Range<usize> = 8..12;

/// The nurses who would work most on those days.
pub fn busiest(plan: &Grid<i64>, count: usize) -> Vec<usize> {
    let mut nurses = Vec::from_iter(0..plan.len());
    nurses.sort_by_key(|&nurse| SICK_DAYS.filter(|&day| plan[nurse][day] == 0).count());
    nurses[..count].to_vec()
}

/// The fewest changes to `plan` that give the `sick` their days off, if that is proved in time.
pub fn mend(plan: &Grid<i64>, sick: &[usize], budget: &mut Budget) -> Option<i64> {
    let (mut model, shifts) = ward();
    for &nurse in sick {
        model.require(all(SICK_DAYS.map(|day| shifts[nurse][day].equals(0))));
    }
    let cells = || shifts.iter().flatten().zip(plan.iter().flatten());
    cells().for_each(|(shift, old)| model.hint(shift, old));
    model.minimize(sum(cells().map(|(shift, old)| shift.differs(old))));
    match Solver::new().optimize_within(&model.build().unwrap(), budget) {
        Optimum::Proved(_, changes) => Some(changes.value()),
        _ => None,
    }
}

/// How many names clash when nine nurses take leave on a weekday, if none can be dropped.
pub fn explain(day: usize, budget: &mut Budget) -> Option<i64> {
    let (mut model, shifts) = ward();
    for (nurse, month) in shifts[..9].iter().enumerate() {
        model.require(month[day].equals(0).named(format!("leave {nurse}")));
    }
    let clash = model.clash(budget).unwrap().found()??;
    clash.stop().is_none().then_some(clash.names().len() as i64)
}
