//! The 0/1 knapsack for branch and bound: take or leave each item in turn.

use std::cmp::Reverse;

use backtrail::{Bounded, Problem, Status, Tree};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Item {
    /// At least 1.
    pub weight: u32,
    pub value: u32,
}

#[derive(Clone, Debug)]
pub struct Knapsack {
    /// Best value for its weight first, each with its place in the list that was given.
    items: Vec<(usize, Item)>,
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
        let mut items: Vec<_> = items.iter().copied().enumerate().collect();
        let cross = |a: &Item, b: &Item| u64::from(a.value) * u64::from(b.weight);
        items.sort_by(|(_, a), (_, b)| cross(b, a).cmp(&cross(a, b)));
        Self { items, capacity }
    }
}

impl Problem for Knapsack {
    /// Which items to take, in rising order.
    type Solution = Vec<usize>;
}

impl Tree for Knapsack {
    type State = Load;
    /// Whether to take the next item.
    type Move = bool;
    type Moves = std::iter::Copied<std::slice::Iter<'static, bool>>;
    type Undo = Load;

    fn root(&self) -> Load {
        Load {
            next: 0,
            room: self.capacity,
            value: 0,
        }
    }
    fn status(&self, load: &Load) -> Status {
        if load.next == self.items.len() {
            Status::Solved
        } else {
            Status::Open
        }
    }
    fn moves(&self, load: &Load) -> Self::Moves {
        let moves: &[bool] = match self.items.get(load.next) {
            Some((_, item)) if item.weight <= load.room => &[true, false],
            Some(_) => &[false],
            None => &[],
        };
        moves.iter().copied()
    }
    fn apply(&self, load: &mut Load, &take: &bool) -> Load {
        let (before, (_, item)) = (*load, self.items[load.next]);
        load.next += 1;
        if take {
            load.room -= item.weight;
            load.value += u64::from(item.value);
        }
        before
    }
    fn undo(&self, load: &mut Load, before: Load) {
        *load = before;
    }
    fn solution(&self, _: &Load, path: &[bool]) -> Vec<usize> {
        let taken = self.items.iter().zip(path).filter(|(_, take)| **take);
        let mut places: Vec<_> = taken.map(|(&(place, _), _)| place).collect();
        places.sort_unstable();
        places
    }
}

impl Bounded for Knapsack {
    /// The search minimizes, so the most value is the least `Reverse`.
    type Cost = Reverse<u64>;

    fn cost(&self, load: &Load) -> Reverse<u64> {
        Reverse(load.value)
    }
    /// No packing beats filling up greedily, with a fraction of the first item that does not fit.
    fn bound(&self, load: &Load) -> Reverse<u64> {
        let (mut room, mut total) = (u64::from(load.room), load.value);
        for (_, item) in &self.items[load.next..] {
            let (weight, value) = (u64::from(item.weight), u64::from(item.value));
            if weight > room {
                return Reverse(total + value * room / weight);
            }
            (room, total) = (room - weight, total + value);
        }
        Reverse(total)
    }
}
