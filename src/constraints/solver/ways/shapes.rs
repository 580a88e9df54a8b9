//! Which part of the best solution a neighborhood keeps.

use alloc::{vec, vec::Vec};

use crate::Random;
use crate::constraints::Var;
use crate::constraints::engine::{Fact, Test};
use crate::constraints::search::Plan;

#[derive(Clone, Copy, Debug)]
enum Shape {
    Scattered,
    /// Variables that were made one after another, which are often a row or a job.
    Adjacent,
    /// Variables with close values, which are often a span of time or a bin.
    Similar,
}

const SHAPES: [Shape; 3] = [Shape::Scattered, Shape::Adjacent, Shape::Similar];

/// By this factor a neighborhood grows if it was searched to the end, and shrinks if it was not.
const GROWTH: f64 = 1.1;

#[derive(Debug)]
pub(super) struct Shapes {
    /// The share of the variables that each shape frees.
    shares: [f64; 3],
    latest: usize,
}

impl Shapes {
    pub(super) fn new() -> Self {
        Self {
            shares: [0.2; 3],
            latest: 0,
        }
    }

    /// Draws a neighborhood of the solution `best`, as the facts to keep.
    pub(super) fn draw(&mut self, plan: &Plan, best: &[i64], random: &mut Random) -> Vec<Fact> {
        self.latest = random.below(SHAPES.len() as u32) as usize;
        let mut subjects: Vec<_> = (plan.subjects.iter())
            .map(|var| (0, var.index() as i64))
            .collect();
        for (key, var) in &mut subjects {
            *key = match SHAPES[self.latest] {
                Shape::Scattered => random.bits() as i64,
                Shape::Adjacent => 0,
                Shape::Similar => best[*var as usize],
            };
        }
        subjects.sort_unstable();
        let count = 1 + (self.shares[self.latest] * subjects.len() as f64) as usize;
        let first = random.below(subjects.len() as u32) as usize;
        let mut is_free = vec![false; best.len()];
        for &(_, var) in subjects.iter().cycle().skip(first).take(count) {
            is_free[var as usize] = true;
        }
        // Tasks keep their order but not their starts, so that they can close up.
        let is_kept = |var: &Var| !is_free[var.index()];
        let pairs = plan
            .task_pairs
            .iter()
            .filter(|pair| pair.starts.iter().all(is_kept));
        let others = plan
            .subjects
            .iter()
            .copied()
            .filter(|var| is_kept(var) && !plan.is_start(*var));
        let keep = |var: Var| Fact::new(var, Test::Equal, best[var.index()]);
        let mut kept = Vec::from_iter(others.chain(pairs.map(|pair| pair.first_leads)).map(keep));
        random.shuffle(&mut kept);
        kept
    }

    /// Learns from a neighborhood that had no better solution.
    pub(super) fn adapt(&mut self, exhausted: bool) {
        let share = &mut self.shares[self.latest];
        *share = if exhausted {
            *share * GROWTH
        } else {
            *share / GROWTH
        }
        .clamp(1e-4, 1.0);
    }
}
