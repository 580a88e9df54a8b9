//! A package resolver: one model, and many questions put to one run of the solver.
//!
//! Each question is a list of assumptions. The answer is the newest versions that fit, or the
//! requests that clash. What the solver learns on one question speeds up the next.
//!
//! ```text
//! cargo run --example resolver
//! ```

use std::ops::RangeInclusive;

use backtrail::constraints::*;
use backtrail::prelude::*;

/// Each has the versions 1 to 3, and 0 stands for not installed.
const PACKAGES: [&str; 5] = ["web", "db", "http", "tls", "log"];

type Versions = RangeInclusive<i64>;

/// These versions of a package need one of those versions of another.
const NEEDS: [(&str, Versions, &str, Versions); 8] = [
    ("web", 1..=2, "http", 1..=2),
    ("web", 3..=3, "http", 3..=3),
    ("http", 1..=2, "tls", 1..=2),
    ("http", 3..=3, "tls", 3..=3),
    ("db", 1..=1, "tls", 1..=1),
    ("db", 2..=3, "tls", 2..=3),
    ("db", 3..=3, "log", 2..=3),
    ("web", 1..=3, "log", 1..=2),
];

fn main() -> Result<(), ModelError> {
    let mut model = Model::new();
    let versions = PACKAGES.map(|_| model.var(0..=3));
    let installed = |name: &str, range: Versions| {
        let place = PACKAGES.iter().position(|&known| known == name);
        versions[place.expect("a known package")].is_in(range)
    };
    for (package, own, other, needed) in NEEDS {
        model.require(installed(package, own).implies(installed(other, needed)));
    }
    // The fewest packages, and then the newest.
    model.minimize_in_order([5 - count(versions, 0), -sum(versions)]);
    let mut run = Solver::new().run(model.build()?);

    for question in [
        vec![("web", 1..=3), ("db", 1..=3)],
        vec![("web", 3..=3), ("db", 1..=1), ("log", 1..=3)],
        vec![("db", 1..=1)],
    ] {
        let request = |(name, range): (&str, Versions)| {
            installed(name, range.clone()).named(format!("{name} {range:?}"))
        };
        print!("{question:?}: ");
        run.assume(question.into_iter().map(request))?;
        let budget = &mut Budget::steps(100_000);
        if let Some((best, _)) = run.optimize(budget).found() {
            let chosen = PACKAGES.iter().zip(best.values(versions));
            let chosen = chosen.filter(|&(_, version)| version > 0);
            let chosen = Vec::from_iter(chosen.map(|(name, version)| format!("{name} {version}")));
            println!("install {}", chosen.join(", "));
        } else if let Outcome::Found(Some(clash)) = run.clash(budget) {
            println!("these clash: {clash}");
        } else {
            println!("no answer within the budget");
        }
    }
    Ok(())
}
