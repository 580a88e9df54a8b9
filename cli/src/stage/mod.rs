//! Searches that take one step and say what the board looks like.
//!
//! The terminal and the web page both draw from here, so nothing in it knows of a screen or a clock.

mod backtracking;
mod knights;
mod queens;
mod scene;

use serde_json::{Value, json};

pub use backtracking::{Backtracking, OnBoard};
pub use queens::Repairing;
pub use scene::{Cell, Scene, Square};

/// A search that can be watched. Its memory does not grow with its steps.
pub trait Stage {
    /// Enters one node or makes one repair, unless the search is over.
    fn step(&mut self);

    fn progress(&self) -> Progress;

    fn scene(&self) -> Scene;

    /// The latest solution, in the form that `--json` prints.
    fn solution(&self) -> Option<Value>;

    /// The rule that proves that there is no solution, if one does.
    fn obstacle(&self) -> Option<String>;

    /// What took over, if the first method has stalled.
    fn change_of_method(&self) -> Option<&'static str> {
        None
    }

    /// Takes up to `steps` steps, but none past a solution.
    fn advance(&mut self, steps: u64) {
        for _ in 0..steps {
            self.step();
            let state = self.progress().state;
            if state == State::Solved || state.is_over() {
                break;
            }
        }
    }

    /// All there is to see, as JSON.
    fn frame(&self) -> Value {
        let (progress, scene) = (self.progress(), self.scene());
        json!({
            "state": progress.state.name(),
            "steps": progress.steps,
            "solutions": progress.solutions,
            "depth": progress.depth,
            "conflicts": progress.conflicts,
            "restarts": progress.restarts,
            "board": scene.symbols(),
            "path": scene.path,
            "lifted": scene.lifted,
            "latest": scene.latest,
            "solution": self.solution(),
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum State {
    /// Before the root.
    #[default]
    Ready,
    Searching,
    DeadEnd,
    /// At a solution, and able to go on.
    Solved,
    /// At the solution that ends a local search.
    Finished,
    /// It is proved that there are no more solutions.
    Exhausted,
    GaveUp,
}

impl State {
    pub fn is_over(self) -> bool {
        matches!(self, Self::Finished | Self::Exhausted | Self::GaveUp)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Ready => "ready",
            Self::Searching => "searching",
            Self::DeadEnd => "dead end",
            Self::Solved => "solved",
            Self::Finished => "finished",
            Self::Exhausted => "exhausted",
            Self::GaveUp => "gave up",
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    pub state: State,
    pub steps: u64,
    pub solutions: u64,
    /// Of backtracking.
    pub depth: Option<usize>,
    /// Of local search.
    pub conflicts: Option<u64>,
    /// Of local search.
    pub restarts: Option<u64>,
}
