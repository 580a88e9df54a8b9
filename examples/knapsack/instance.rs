//! Seeded knapsack instances.

use backtrail::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Item {
    /// At least 1.
    pub weight: u32,
    pub value: u32,
}

/// Puts the best value for its weight first, as the model needs.
pub fn sort(items: &mut [Item]) {
    let cross = |a: &Item, b: &Item| u64::from(a.value) * u64::from(b.weight);
    items.sort_by(|a, b| cross(b, a).cmp(&cross(a, b)));
}

/// `count` items, [sorted](sort), and a capacity of half their weight.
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
    sort(&mut items);
    let capacity = items.iter().map(|item| item.weight).sum::<u32>() / 2;
    (items, capacity)
}
