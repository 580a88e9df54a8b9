//! The knapsack example's model, instances for it, and its algorithm as a recursion.

#[path = "../../examples/knapsack/instance.rs"]
pub mod instance;
#[path = "../../examples/knapsack/model.rs"]
pub mod model;

use backtrail::prelude::*;

use instance::Item;
use model::Knapsack;

/// The items of the best packing, and the nodes entered below the root.
pub fn by_library((items, capacity): &(Vec<Item>, u32)) -> (Vec<usize>, u64) {
    let knapsack = Knapsack {
        items: items.clone(),
        capacity: (*capacity).into(),
    };
    let mut run = BranchAndBound::new().run(&knapsack);
    let taken = run.resume(&mut Budget::unlimited()).found().unwrap();
    (taken, run.stats().steps - 1)
}

/// The same, with nothing from the library or the model.
pub fn by_hand((items, capacity): &(Vec<Item>, u32)) -> (Vec<usize>, u64) {
    let mut packer = Packer {
        items,
        taken: vec![false; items.len()],
        best: vec![false; items.len()],
        most: 0,
        nodes: 0,
    };
    packer.pack(0, u64::from(*capacity), 0, false);
    let taken = (0..items.len()).filter(|&item| packer.best[item]);
    (taken.collect(), packer.nodes - 1)
}

struct Packer<'a> {
    items: &'a [Item],
    taken: Vec<bool>,
    best: Vec<bool>,
    most: u64,
    nodes: u64,
}

impl Packer<'_> {
    /// Taking an item is a call, and leaving it the next turn of the loop. The bound is `unchanged`
    /// by taking one, and then needs no second test.
    fn pack(&mut self, mut next: usize, room: u64, value: u64, mut unchanged: bool) {
        loop {
            self.nodes += 1;
            while self
                .items
                .get(next)
                .is_some_and(|item| u64::from(item.weight) > room)
            {
                (next, unchanged) = (next + 1, false);
            }
            if !unchanged && self.bound(next, room, value) <= self.most {
                return;
            }
            let Some(item) = self.items.get(next) else {
                self.most = value;
                return self.best.copy_from_slice(&self.taken);
            };
            let (weight, worth) = (u64::from(item.weight), u64::from(item.value));
            self.taken[next] = true;
            self.pack(next + 1, room - weight, value + worth, true);
            self.taken[next] = false;
            (next, unchanged) = (next + 1, false);
        }
    }

    fn bound(&self, next: usize, mut room: u64, mut value: u64) -> u64 {
        for item in &self.items[next..] {
            let weight = u64::from(item.weight);
            if weight > room {
                return value + u64::from(item.value) * room / weight;
            }
            room -= weight;
            value += u64::from(item.value);
        }
        value
    }
}
