//! Watching the queens, as they are placed row by row or repaired.

use backtrail::local::Run;
use backtrail::prelude::*;
use backtrail::queens::{Column, Queens, Solution};
use serde_json::Value;

use super::backtracking::OnBoard;
use super::{Cell, Progress, Scene, Square, Stage, State};

impl OnBoard for Queens {
    fn square(row: usize, column: &Column) -> Square {
        (row as u32, column.index())
    }

    fn squares(solution: &Solution) -> Vec<Square> {
        (0..).zip(solution.columns().iter().copied()).collect()
    }

    fn json(solution: &Solution) -> Value {
        solution.columns().into()
    }

    fn scene(&self, path: Vec<Square>) -> Scene {
        let n = self.n() as usize;
        let lines_through = |(row, column): Square| {
            let (row, column) = (row as usize, column as usize);
            [row, n + column, 2 * n + row + column, 5 * n + row - column]
        };
        let mut is_held = vec![false; 6 * n];
        // With every row filled, shading would cover the whole board and say nothing.
        if path.len() < n {
            let queens = path.iter().copied().chain(self.placed());
            (queens.flat_map(lines_through)).for_each(|line| is_held[line] = true);
        }
        let mut scene = Scene::new(self.n(), self.n(), |square| match square {
            _ if self.is_blocked(square) => Cell::Blocked,
            _ if lines_through(square).iter().any(|&line| is_held[line]) => Cell::Attacked,
            _ => Cell::Free,
        });
        for &square in &path {
            scene.set(square, Cell::Queen);
        }
        for square in self.placed() {
            scene.set(square, Cell::Given);
        }
        scene.path = path;
        scene
    }

    fn rule_against(&self) -> Option<String> {
        self.obstacle().map(|rule| rule.to_string())
    }
}

/// Min-conflicts. It takes the steps of `queens solve --strategy min-conflicts` with the same seed.
pub struct Repairing {
    run: Run<Queens>,
    outcome: Outcome<Solution>,
}

impl Repairing {
    pub fn new(queens: Queens, seed: u64) -> Self {
        let mut run = MinConflicts::new().with_seed(seed).run(queens);
        // A budget of no steps builds the first assignment, so that there is something to see.
        let outcome = run.resume(&mut Budget::unlimited().with_steps(0));
        Self { run, outcome }
    }

    fn found(&self) -> Option<&Solution> {
        match &self.outcome {
            Outcome::Found(solution) => Some(solution),
            Outcome::Exhausted | Outcome::Stopped(_) => None,
        }
    }
}

impl Stage for Repairing {
    fn step(&mut self) {
        if self.outcome == Outcome::Stopped(Stop::Steps) {
            self.outcome = self.run.step();
        }
    }

    fn progress(&self) -> Progress {
        let stats = self.run.stats();
        Progress {
            state: match self.outcome {
                Outcome::Found(_) => State::Finished,
                Outcome::Exhausted => State::Exhausted,
                Outcome::Stopped(Stop::Steps) => State::Searching,
                Outcome::Stopped(_) => State::GaveUp,
            },
            steps: stats.steps,
            solutions: self.found().is_some().into(),
            depth: None,
            conflicts: self.found().map(|_| 0).or(self.run.conflicts()),
            restarts: Some(stats.restarts),
        }
    }

    fn scene(&self) -> Scene {
        let mut scene = self.run.problem().scene(match self.found() {
            Some(solution) => Queens::squares(solution),
            None => (0..).zip(self.run.values()).collect(),
        });
        for &row in self.run.conflicted().iter() {
            scene.set(scene.path[row as usize], Cell::Conflicted);
        }
        if let Some(change) = self.run.last_change() {
            scene.lifted.push((change.variable, change.from));
            scene.latest = Some((change.variable, change.to));
        }
        scene
    }

    fn solution(&self) -> Option<Value> {
        self.found().map(Queens::json)
    }

    fn obstacle(&self) -> Option<String> {
        self.run.problem().rule_against()
    }
}
