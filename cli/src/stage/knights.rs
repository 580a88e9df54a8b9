//! Watching the knight.

use backtrail::knights::{Tour, Warnsdorff};
use serde_json::Value;

use super::backtracking::OnBoard;
use super::{Cell, Scene, Square};

impl OnBoard for Warnsdorff {
    fn square(_: usize, &square: &Square) -> Square {
        square
    }

    fn squares(tour: &Tour) -> Vec<Square> {
        tour.squares().collect()
    }

    fn json(tour: &Tour) -> Value {
        tour.squares().map(<[u32; 2]>::from).collect()
    }

    fn scene(&self, path: Vec<Square>) -> Scene {
        let knights = self.knights();
        let mut scene = Scene::new(knights.rows(), knights.columns(), |_| Cell::Free);
        for hole in knights.holes() {
            scene.set(hole, Cell::Blocked);
        }
        for (number, &square) in (1..).zip(&path) {
            scene.set(square, Cell::Visited(number));
        }
        (scene.is_numbered, scene.path) = (true, path);
        scene
    }

    fn rule_against(&self) -> Option<String> {
        self.knights().obstacle().map(|rule| rule.to_string())
    }
}
