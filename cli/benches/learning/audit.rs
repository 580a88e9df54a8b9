//! Every reason and clause, checked against solutions of the Challenge's instances.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use backtrail::constraints::{Solver, audit_learning};
use backtrail::prelude::*;
use backtrail_cli::problems::flatzinc::{cut, reader};

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
}

/// `folder` holds folders of FlatZinc files.
pub fn all_in(folder: &str) {
    let (mut audited, mut checked) = (0, 0);
    for file in files_in(Path::new(folder)).flat_map(|inner| files_in(&inner)) {
        let text = fs::read_to_string(&file).unwrap();
        let built = cut::build(&reader::parse(&text, 0).unwrap())
            .unwrap()
            .0
            .built;
        let (mut run, mut solutions) = (Solver::new().with_restarts(true).run(&built), Vec::new());
        let budget = &mut Budget::timeout(Duration::from_secs(1));
        let _ = run.optimize_with(budget, &mut |solution, _| {
            solutions.insert(0, solution.clone())
        });
        solutions.truncate(8);
        let count = audit_learning(&built, &solutions, 0, 300);
        checked += count.unwrap_or_else(|error| panic!("{}: {error:.2000}", file.display()));
        audited += usize::from(!solutions.is_empty());
    }
    println!("{checked} reasons and clauses hold in the known solutions of {audited} instances");
}
