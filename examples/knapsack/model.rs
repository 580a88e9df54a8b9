//! The 0/1 knapsack for branch and bound: take or leave each item that fits, in turn.

use std::{cmp::Reverse, iter::Rev, ops::Range};

use backtrail::{Bounded, Problem, Status, Tree};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Item {
    /// At least 1.
    pub weight: u32,
    pub value: u32,
}

#[derive(Clone, Debug)]
pub struct Knapsack {
    /// Best value for its weight first.
    items: Vec<Item>,
    /// Where each was in the list that was given.
    places: Vec<usize>,
    capacity: u32,
}

/// The knapsack once the items before `next` are taken or left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Load {
    next: usize,
    room: u32,
    value: u64,
}

impl Knapsack {
    pub fn new(items: &[Item], capacity: u32) -> Self {
        let mut sorted: Vec<_> = items.iter().copied().zip(0..).collect();
        let cross = |a: &Item, b: &Item| u64::from(a.value) * u64::from(b.weight);
        sorted.sort_by(|(a, _), (b, _)| cross(b, a).cmp(&cross(a, b)));
        let (items, places) = sorted.into_iter().unzip();
        Self {
            items,
            places,
            capacity,
        }
    }

    /// Passes over the items that do not fit, as there is nothing to decide about them.
    #[inline]
    fn load(&self, mut next: usize, room: u32, value: u64) -> Load {
        while next < self.items.len() && self.items[next].weight > room {
            next += 1;
        }
        Load { next, room, value }
    }
}

impl Problem for Knapsack {
    /// Which items to take, in rising order.
    type Solution = Vec<usize>;
}

impl Tree for Knapsack {
    type State = Load;
    /// How many of the next item to take: first 1, then 0.
    type Move = u32;
    type Moves = Rev<Range<u32>>;
    type Undo = Load;

    fn root(&self) -> Load {
        self.load(0, self.capacity, 0)
    }
    fn status(&self, load: &Load) -> Status {
        if load.next < self.items.len() {
            Status::Open
        } else {
            Status::Solved
        }
    }
    fn moves(&self, load: &Load) -> Self::Moves {
        let choices = if load.next < self.items.len() { 2 } else { 0 };
        (0..choices).rev()
    }
    #[inline]
    fn apply(&self, load: &mut Load, &take: &u32) -> Load {
        let (mut room, mut value) = (load.room, load.value);
        if take == 1 {
            room -= self.items[load.next].weight;
            value += u64::from(self.items[load.next].value);
        }
        std::mem::replace(load, self.load(load.next + 1, room, value))
    }
    fn undo(&self, load: &mut Load, before: Load) {
        *load = before;
    }
    fn solution(&self, _: &Load, path: &[u32]) -> Vec<usize> {
        let (mut load, mut taken) = (self.root(), Vec::new());
        for take in path {
            taken.extend((*take == 1).then_some(self.places[load.next]));
            self.apply(&mut load, take);
        }
        taken.sort_unstable();
        taken
    }
}

impl Bounded for Knapsack {
    /// The search minimizes, so the most value is the least `Reverse`.
    type Cost = Reverse<u64>;

    fn cost(&self, load: &Load) -> Reverse<u64> {
        Reverse(load.value)
    }
    /// No packing beats filling up greedily, with a fraction of the first item that does not fit.
    #[inline]
    fn bound(&self, load: &Load) -> Reverse<u64> {
        let (mut room, mut total) = (u64::from(load.room), load.value);
        for item in &self.items[load.next..] {
            let (weight, value) = (u64::from(item.weight), u64::from(item.value));
            if weight > room {
                return Reverse(total + value * room / weight);
            }
            (room, total) = (room - weight, total + value);
        }
        Reverse(total)
    }
}
