//! Watching a tree: each step pulls one node from the lazy iterator.

use backtrail::walk::{Nodes, Walk};
use backtrail::{Status, Tree};
use serde_json::Value;

use super::{Progress, Scene, Square, Stage, State};

/// A tree whose every move puts a piece on a square.
pub trait OnBoard: Tree {
    /// The square of a move that is made after `earlier` others.
    fn square(earlier: usize, choice: &Self::Move) -> Square;

    fn squares(solution: &Self::Solution) -> Vec<Square>;

    fn json(solution: &Self::Solution) -> Value;

    /// The board with pieces on `path`.
    fn scene(&self, path: Vec<Square>) -> Scene;

    fn rule_against(&self) -> Option<String>;
}

pub struct Backtracking<P: OnBoard> {
    nodes: Nodes<P>,
    path: Vec<Square>,
    lifted: Vec<Square>,
    solution: Option<P::Solution>,
    solutions: u64,
    state: State,
}

impl<P: OnBoard> Backtracking<P> {
    pub fn new(tree: P) -> Self {
        Self {
            state: tree
                .rule_against()
                .map_or(State::Ready, |_| State::Exhausted),
            nodes: Walk::new(tree).nodes(),
            path: Vec::new(),
            lifted: Vec::new(),
            solution: None,
            solutions: 0,
        }
    }
}

impl<P: OnBoard> Stage for Backtracking<P> {
    fn step(&mut self) {
        if self.state.is_over() {
            return;
        }
        self.lifted.clear();
        let Some(node) = self.nodes.next() else {
            self.path.clear();
            self.state = State::Exhausted;
            return;
        };
        if let Some(choice) = &node.last_move {
            let kept = node.depth - 1;
            self.lifted.extend(self.path.drain(kept..));
            self.path.push(P::square(kept, choice));
        }
        self.state = match node.status {
            Status::Open => State::Searching,
            Status::Dead => State::DeadEnd,
            Status::Solved => {
                self.solution = self.nodes.walk().solution();
                self.solutions += 1;
                State::Solved
            }
        };
    }

    fn progress(&self) -> Progress {
        Progress {
            state: self.state,
            steps: self.nodes.walk().steps(),
            solutions: self.solutions,
            depth: Some(self.path.len()),
            ..Progress::default()
        }
    }

    fn scene(&self) -> Scene {
        let tree = self.nodes.walk().problem();
        let mut scene = match (self.state, &self.solution) {
            // A search that is over shows its last solution rather than an empty board.
            (State::Solved | State::Exhausted, Some(solution)) => tree.scene(P::squares(solution)),
            _ => tree.scene(self.path.clone()),
        };
        scene.latest = scene.path.last().copied();
        scene.lifted.clone_from(&self.lifted);
        scene
    }

    fn solution(&self) -> Option<Value> {
        self.solution.as_ref().map(P::json)
    }

    fn obstacle(&self) -> Option<String> {
        self.nodes.walk().problem().rule_against()
    }
}
