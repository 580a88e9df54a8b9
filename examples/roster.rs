//! A week on a ward: plan it, check an edit, mend it after a sick call, and explain a refusal.
//!
//! ```text
//! cargo run --example roster
//! ```

use std::error::Error;

use backtrail::constraints::*;
use backtrail::prelude::*;

const NURSES: [&str; 5] = ["Ada", "Ben", "Cy", "Dee", "Eli"];
const DAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
const OFF: i64 = 0;
const DAY: i64 = 1;
const NIGHT: i64 = 2;

/// The shift of each nurse on each day.
type Shifts = [[Var; 7]; 5];

/// The rules that every roster obeys. Their names are what checks and clashes report.
fn ward() -> (Model, Shifts) {
    let mut model = Model::new();
    let shifts = NURSES.map(|_| model.vars(OFF..=NIGHT));
    for (day, name) in DAYS.iter().enumerate() {
        let cover = cardinality(shifts.map(|week| week[day]), [(DAY, 2), (NIGHT, 1)]);
        model.require(cover.named(format!("cover on {name}")));
    }
    for (week, name) in shifts.iter().zip(NURSES) {
        let rest = |pair: &[Var]| pair[0].equals(NIGHT).implies(pair[1].differs(DAY));
        model.require(all(week.windows(2).map(rest)).named(format!("{name}'s rest")));
        let days_off = count(week, OFF).at_least(2);
        model.require(days_off.named(format!("{name}'s days off")));
    }
    (model, shifts)
}

fn show(roster: &Solution, shifts: &Shifts) {
    println!("     {}", DAYS.join(" "));
    for (week, name) in shifts.iter().zip(NURSES) {
        let marks = week.map(|shift| [".", "D", "N"][roster[shift] as usize]);
        println!("{name:5} {}", marks.join("   "));
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let (template, shifts) = ward();
    let [ada, ben, cy, ..] = shifts;

    // Plan. Wishes count in the first objective, and the second only breaks its ties.
    let mut model = template.clone();
    model.prefer(count(&ada[5..], OFF).equals(2).named("Ada's weekend"), 3);
    model.prefer(count(&ben[5..], OFF).equals(2).named("Ben's weekend"), 2);
    model.prefer(cy[6].equals(OFF).named("Cy's Sunday"), 1);
    let most_nights = max(shifts.map(|week| count(week, NIGHT)));
    model.minimize_in_order([Expr::from(0), most_nights]);
    let built = model.build()?;
    let (plan, cost) = Solver::new().optimize(&built).found().ok_or("no roster")?;
    println!("the plan costs {cost}, and misses {:?}", plan.unmet());
    show(&plan, &shifts);

    // Check. Someone has put Ada down for a night on Sunday.
    let cells = shifts.as_flattened();
    let edit = |&cell: &Var| (cell, if cell == ada[6] { NIGHT } else { plan[cell] });
    if let Err(faults) = built.check(cells.iter().map(edit)) {
        println!("\nafter the edit, {faults}");
    }

    // Mend. Ben is sick on Tuesday and Wednesday, and as little as possible should change.
    let mut model = template.clone();
    model.require(ben[1].equals(OFF) & ben[2].equals(OFF));
    cells.iter().for_each(|cell| model.hint(cell, plan[cell]));
    model.minimize(sum(cells.iter().map(|cell| cell.differs(plan[cell]))));
    if let Optimum::Proved(mended, changes) = Solver::new().optimize(&model.build()?) {
        println!("\nwith Ben sick, {changes} changes are the fewest");
        show(&mended, &shifts);
    }

    // Explain. Each request for leave is harmless, but not all can be granted.
    let mut model = template;
    for (nurse, day) in [(0, 4), (1, 4), (2, 0), (3, 4), (4, 2)] {
        let name = format!("{}'s leave on {}", NURSES[nurse], DAYS[day]);
        model.require(shifts[nurse][day].equals(OFF).named(name));
    }
    if let Outcome::Found(Some(clash)) = model.clash(&mut Budget::unlimited())? {
        println!("\nthese cannot all hold: {clash}");
    }
    Ok(())
}
