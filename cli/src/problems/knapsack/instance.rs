//! Seeded knapsack instances.

use std::cmp::Ordering;

use backtrail::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Item {
    pub weight: u32,
    pub value: u32,
}

impl Item {
    /// Puts the best value for its weight first. It is no order if an item has neither.
    pub fn by_ratio(&self, other: &Self) -> Ordering {
        let cross = |a: &Self, b: &Self| u64::from(a.value) * u64::from(b.weight);
        cross(other, self).cmp(&cross(self, other))
    }
}

/// `count` items, the best for its weight first, and a capacity of half their weight.
///
/// Each is worth a little more than its weight. With independent values the bound prunes nearly
/// everything, and with values that follow the weights exactly it prunes nearly nothing.
pub fn generate(count: u32, seed: u64) -> (Vec<Item>, u32) {
    let mut random = Random::new(seed);
    let mut draw = |_| {
        let weight = 1 + random.below(1000);
        let value = weight + 100 + random.below(20);
        Item { weight, value }
    };
    let mut items: Vec<Item> = (0..count).map(&mut draw).collect();
    items.sort_by(Item::by_ratio);
    let capacity = items.iter().map(|item| item.weight).sum::<u32>() / 2;
    (items, capacity)
}
