//! The knapsack tool's model, instances for it, and its algorithm as a recursion.

use backtrail::prelude::*;
pub use backtrail_cli::problems::knapsack::{instance, model};

use instance::Item;
use model::Knapsack;

/// The items of the best packing, and the nodes entered below the root.
pub fn by_library((items, capacity): &(Vec<Item>, u32)) -> (Vec<usize>, u64) {
    let knapsack = Knapsack::new(items, (*capacity).into());
    let mut run = BranchAndBound::new().run(&knapsack);
    let taken = run.resume(&mut Budget::unlimited()).found().unwrap();
    (taken, run.stats().steps - 1)
}

/// The same, with nothing from the library or the model. Every item has a weight and a value.
pub fn by_hand((items, capacity): &(Vec<Item>, u32)) -> (Vec<usize>, u64) {
    let mut order = Vec::from_iter((0..items.len()).filter(|&at| items[at].weight <= *capacity));
    order
        .sort_by(|&a, &b| (items[a].by_ratio(&items[b])).then(items[a].value.cmp(&items[b].value)));
    let (mut rows, mut sums, mut unit) = (Vec::new(), (0, 0), 0);
    let last = Item {
        weight: 0,
        value: 0,
    };
    for item in order.iter().map(|&at| items[at]).chain([last]) {
        let (weight, value) = (u64::from(item.weight), u64::from(item.value));
        rows.push(Row {
            weight,
            value,
            sums,
            past_equals: 0,
            lighter: 0,
        });
        sums = (sums.0 + weight, sums.1 + value);
        let mut other = weight;
        while other != 0 {
            (unit, other) = (other, unit % other);
        }
    }
    for at in (0..order.len()).rev() {
        let (row, mut lighter) = (rows[at], at + 1);
        while rows[lighter].weight >= row.weight {
            lighter = rows[lighter].lighter;
        }
        let next = rows[at + 1];
        let is_equal = next.weight == row.weight && next.value == row.value;
        rows[at].past_equals = if is_equal { next.past_equals } else { at + 1 };
        rows[at].lighter = lighter;
    }
    let mut packer = Packer {
        rows: &rows,
        taken: vec![false; order.len()],
        best: vec![false; order.len()],
        most: 0,
        nodes: 0,
    };
    packer.pack(0, u64::from(*capacity) / unit.max(1) * unit, 0, false);
    let taken = (0..order.len()).filter(|&at| packer.best[at]);
    let mut taken = Vec::from_iter(taken.map(|at| order[at]));
    taken.sort();
    (taken, packer.nodes - 1)
}

#[derive(Clone, Copy)]
struct Row {
    weight: u64,
    value: u64,
    /// The weight and the value of the rows above.
    sums: (u64, u64),
    past_equals: usize,
    lighter: usize,
}

struct Packer<'a> {
    rows: &'a [Row],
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
            while self.rows[next].weight > room {
                (next, unchanged) = (self.rows[next].lighter, false);
            }
            if !unchanged && value + self.bound(next, room) <= self.most {
                return;
            }
            let row = &self.rows[next];
            if row.weight == 0 {
                self.most = value;
                return self.best.copy_from_slice(&self.taken);
            }
            self.taken[next] = true;
            self.pack(next + 1, room - row.weight, value + row.value, true);
            self.taken[next] = false;
            (next, unchanged) = (row.past_equals, false);
        }
    }

    fn bound(&self, next: usize, room: u64) -> u64 {
        let (weight, value) = self.rows[next].sums;
        let (limit, mut at, mut stride) = (weight + room, next, 1);
        while stride > 0 {
            match self.rows.get(at + stride) {
                Some(row) if row.sums.0 <= limit => (at, stride) = (at + stride, stride * 2),
                _ => stride /= 2,
            }
        }
        let row = &self.rows[at];
        row.sums.1 - value + row.value * (limit - row.sums.0) / row.weight.max(1)
    }
}
