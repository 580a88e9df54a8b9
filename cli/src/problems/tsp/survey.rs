//! What the model needs before it begins: each city's near cities, and a first tour.

use backtrail::{Budget, Stop};

use super::kd_tree::{EVERYWHERE, KdTree};
use super::map::{Distances, Map};

pub const NEAR: usize = 8;

pub struct Survey {
    /// For each city, those that a change may join it to.
    pub near: Vec<[u32; NEAR]>,
    /// A tour that always goes on to the nearest city that it has not visited.
    pub start: Vec<u32>,
}

impl Survey {
    /// Takes time in proportion to n log n for points, and to n² for a matrix.
    pub fn new(map: &Map, budget: &mut Budget) -> Result<Self, Stop> {
        let mut tree = match &map.distances {
            Distances::Between(points, _) => Some(KdTree::new(points.iter().copied())),
            Distances::Listed(_) => None,
        };
        let mut partners = vec![Vec::new(); map.cities];
        for &(a, b) in &map.fixed {
            partners[a as usize].push(b);
            partners[b as usize].push(a);
        }
        let (cities, mut meter) = (0..map.cities as u32, budget.meter());

        let mut near = vec![[0; NEAR]; map.cities];
        let order: Vec<_> = (tree.as_ref())
            .map_or_else(|| cities.clone().collect(), |tree| tree.cities().collect());
        for city in order {
            meter.tick()?;
            let others = match &tree {
                Some(tree) => on_all_sides(tree, city),
                None => by_distance(map, city),
            };
            let mut chosen = Vec::new();
            for &other in partners[city as usize].iter().chain(&others) {
                if other != city && !chosen.contains(&other) && chosen.len() < NEAR {
                    chosen.push(other);
                }
            }
            chosen.sort_by_key(|&other| map.distance(city, other));
            // A tiny map has too few others, so they come round again.
            for (place, &other) in near[city as usize].iter_mut().zip(chosen.iter().cycle()) {
                *place = other;
            }
        }

        let (mut start, mut visited, mut next) = (Vec::new(), vec![false; map.cities], Some(0));
        while let Some(city) = next {
            meter.tick()?;
            start.push(city);
            visited[city as usize] = true;
            let is_new = |other: &u32| !visited[*other as usize];
            let nearest = match &mut tree {
                Some(tree) => {
                    tree.remove(city);
                    tree.nearest(tree.point(city), EVERYWHERE, 1).pop()
                }
                None => (cities.clone().filter(is_new)).min_by_key(|&to| map.distance(city, to)),
            };
            next = partners[city as usize]
                .iter()
                .copied()
                .find(is_new)
                .or(nearest);
        }
        Ok(Self { near, start })
    }
}

/// The nearest cities, with the nearest in each quadrant among the first. Without those, no change
/// could join two clusters in a new way.
fn on_all_sides(tree: &KdTree, city: u32) -> Vec<u32> {
    let from = tree.point(city);
    let mut others = tree.nearest(from, EVERYWHERE, NEAR + 1);
    let in_quadrant = |sides: [usize; 2]| {
        let mut region = EVERYWHERE;
        for (axis, side) in sides.into_iter().enumerate() {
            region[side][axis] = [from[axis].next_up(), from[axis].next_down()][side];
        }
        // Each half of an axis belongs to one quadrant, and the city itself to none.
        let closed = usize::from(sides[0] == sides[1]);
        region[sides[closed]][closed] = from[closed];
        tree.nearest(from, region, 1).pop()
    };
    let quadrants = [[0, 0], [0, 1], [1, 0], [1, 1]]
        .into_iter()
        .filter_map(in_quadrant);
    let first = others.len().min(NEAR - 3);
    others.splice(first..first, quadrants);
    others
}

/// The nearest cities, and a few further ones.
fn by_distance(map: &Map, city: u32) -> Vec<u32> {
    let mut others: Vec<_> = (0..map.cities as u32)
        .filter(|&other| other != city)
        .collect();
    others.sort_by_cached_key(|&other| map.distance(city, other));
    let ranks = [0, 1, 2, 3, 4, 5, 7, 11, 6, 8];
    ranks
        .iter()
        .filter_map(|&rank| others.get(rank).copied())
        .collect()
}
