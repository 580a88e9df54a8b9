//! Packages whose versions need ranges of other packages, and questions about them.

use backtrail::constraints::*;
use backtrail::prelude::*;

/// Versions count from 1, and 0 means that a package is not installed.
const VERSIONS: i64 = 10;

/// A package, and the first and the last of some versions.
pub type Range = [i64; 3];

#[derive(Debug)]
pub struct Registry {
    /// For each package and each of its versions, what that needs.
    pub needs: Vec<Vec<Vec<Range>>>,
    pub questions: Vec<Vec<Range>>,
}

impl Registry {
    /// A package needs two of the later ones, and its newer versions need newer ones of them.
    pub fn random(packages: u32, questions: usize) -> Self {
        let mut random = Random::new(1);
        let mut needs = Vec::new();
        for package in 0..packages {
            let later = packages - package - 1;
            let others =
                Vec::from_iter((0..later.min(2)).map(|_| packages - 1 - random.below(later)));
            let of_version = |version: i64| {
                let range = |&other: &u32| {
                    let [below, above] = [(); 2].map(|()| 2 + i64::from(random.below(4)));
                    [
                        other.into(),
                        (version - below).max(1),
                        (version + above).min(VERSIONS),
                    ]
                };
                others.iter().map(range).collect()
            };
            needs.push((1..=VERSIONS).map(of_version).collect());
        }
        let mut range = || {
            let first = 1 + i64::from(random.below(9));
            [random.below(packages).into(), first, first + 1]
        };
        let questions = (0..questions)
            .map(|_| (0..12).map(|_| range()).collect())
            .collect();
        Self { needs, questions }
    }

    /// Answers each question with a solution or a minimal clash, and counts the clashes.
    pub fn answer(&self, budget: &mut Budget) -> Option<i64> {
        let mut model = Model::new();
        let versions = model.var_vec(self.needs.len(), 0..=VERSIONS);
        let within =
            |&[package, first, last]: &Range| versions[package as usize].is_in(first..=last);
        for (installed, needs) in versions.iter().zip(&self.needs) {
            for (version, ranges) in (1..).zip(needs) {
                for range in ranges {
                    model.require(installed.equals(version).implies(within(range)));
                }
            }
        }
        let (mut run, mut clashes) = (Solver::new().run(model.build().unwrap()), 0);
        for question in &self.questions {
            run.assume(question.iter().map(within)).unwrap();
            if run.resume(budget).into_result().ok()?.is_none() {
                run.clash(budget)
                    .found()?
                    .filter(|clash| clash.stop().is_none())?;
                clashes += 1;
            }
        }
        Some(clashes)
    }
}
