//! Local search: gives every exam a slot, and then repairs the clashes one at a time.
//!
//! This solves problems far too large for backtracking, but cannot prove that there is no solution.
//!
//! ```text
//! cargo run --example min_conflicts
//! ```

use backtrail::prelude::*;

const EXAMS: usize = 2000;
const STUDENTS: usize = 2000;
const SLOTS: u32 = 6;

fn main() {
    // Each student sits three exams. Two exams that share a student are rivals.
    let (mut random, mut rivals) = (Random::new(1), vec![Vec::new(); EXAMS]);
    for _ in 0..STUDENTS {
        let [a, b, c] = [(); 3].map(|()| random.index(EXAMS));
        for (one, other) in [(a, b), (a, c), (b, c)] {
            if one != other {
                rivals[one].push(other);
                rivals[other].push(one);
            }
        }
    }

    // How many clashes an exam would have in a slot, while the others keep theirs.
    let timetable = ValueRepair::new([SLOTS; EXAMS], |slots, exam, slot| {
        rivals[exam]
            .iter()
            .filter(|&&rival| slots[rival] == slot)
            .count()
    })
    // With this, a repair recounts only the exams that it can affect.
    .with_neighbors(|exam| rivals[exam].iter().copied());

    let mut search = MinConflicts::new().run(&timetable);
    match search.resume(&mut Budget::steps(100_000)) {
        Outcome::Found(slots) => {
            let repairs = search.stats().steps;
            println!("min-conflicts fits {EXAMS} exams in {SLOTS} slots, with {repairs} repairs");
            println!("the first ten are in the slots {:?}", &slots[..10]);
        }
        Outcome::Exhausted => println!("there is no timetable"),
        Outcome::Stopped(why) => println!("no answer yet: {why}"),
    }
}
