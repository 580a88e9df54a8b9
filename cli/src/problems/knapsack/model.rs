//! The 0/1 knapsack for branch and bound: take or leave each item that fits, in turn.

use std::{iter::Rev, ops::Range};

use backtrail::{Bounded, Gain, Problem, Status, Tree};

use super::instance::Item;

pub struct Knapsack {
    /// The items to decide on, the best for its weight first. One more, of no weight, marks the end.
    choices: Vec<Choice>,
    capacity: u64,
    /// The places of the items that weigh nothing, which are always taken, and their total value.
    weightless: (Vec<usize>, u64),
}

#[derive(Clone, Copy, Default)]
struct Choice {
    /// Where it is among the caller's items.
    place: usize,
    weight: u64,
    value: u64,
    /// The totals of all the choices before it.
    weight_before: u64,
    value_before: u64,
    /// The next choice that is not the same as this one, and the next that is lighter.
    different: usize,
    lighter: usize,
}

/// The knapsack once the choices before `next` are taken or left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Load {
    next: usize,
    room: u64,
    value: u64,
    /// No packing from here is worth more.
    bound: u64,
}

impl Knapsack {
    /// The items may be in any order, and may have no weight or no value.
    pub fn new(items: &[Item], capacity: u64) -> Self {
        let (weightless, mut useful): (Vec<_>, Vec<_>) = (items.iter().enumerate())
            .filter(|(_, item)| item.value > 0 && u64::from(item.weight) <= capacity)
            .partition(|(_, item)| item.weight == 0);
        let value = weightless
            .iter()
            .map(|(_, item)| u64::from(item.value))
            .sum();
        let weightless = (weightless.iter().map(|&(place, _)| place).collect(), value);
        useful.sort_by(|(_, a), (_, b)| a.by_ratio(b).then(a.value.cmp(&b.value)));

        let end = useful.len();
        let mut choices = vec![Choice::default(); end + 1];
        for (at, (place, item)) in useful.into_iter().enumerate() {
            let it = &mut choices[at];
            (it.place, it.weight, it.value) = (place, item.weight.into(), item.value.into());
            let totals = (it.weight_before + it.weight, it.value_before + it.value);
            (choices[at + 1].weight_before, choices[at + 1].value_before) = totals;
        }
        for at in (0..end).rev() {
            let (it, next) = (choices[at], choices[at + 1]);
            let is_same = (it.weight, it.value) == (next.weight, next.value);
            choices[at].different = if is_same { next.different } else { at + 1 };
            choices[at].lighter = first_that_fits(&choices, at + 1, it.weight - 1);
        }
        // Even weights cannot fill an odd capacity, but the bound would hope to.
        let unit = choices.iter().fold(0, |unit, it| gcd(it.weight, unit));
        let capacity = (capacity - capacity % unit.max(1)).min(choices[end].weight_before);
        Self {
            choices,
            capacity,
            weightless,
        }
    }

    #[inline(always)]
    fn load(&self, next: usize, room: u64, value: u64) -> Load {
        let next = first_that_fits(&self.choices, next, room);
        let bound = value + self.most_to_add(next, room);
        Load {
            next,
            room,
            value,
            bound,
        }
    }

    /// No packing beats filling up greedily, and then adding a fraction of the first item that
    /// does not fit (Dantzig, 1957).
    #[inline(always)]
    fn most_to_add(&self, next: usize, room: u64) -> u64 {
        let rest = &self.choices[next..];
        let limit = room + rest[0].weight_before;
        let is_reached = |it: &Choice| it.weight_before <= limit;
        // That item is mostly near, so the search for it strides out from here.
        let (mut at, mut stride) = (0, 1);
        while stride > 0 {
            match rest.get(at + stride) {
                Some(it) if is_reached(it) => (at, stride) = (at + stride, stride * 2),
                _ => stride /= 2,
            }
        }
        let split = &rest[at];
        let fraction = split.value * (limit - split.weight_before) / split.weight.max(1);
        split.value_before - rest[0].value_before + fraction
    }

    #[inline]
    fn is_done(&self, load: &Load) -> bool {
        load.next + 1 == self.choices.len()
    }
}

#[inline(always)]
fn first_that_fits(choices: &[Choice], mut next: usize, room: u64) -> usize {
    while choices[next].weight > room {
        next = choices[next].lighter;
    }
    next
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl Problem for Knapsack {
    /// The places of the items to take, in rising order.
    type Solution = Vec<usize>;
}

impl Tree for Knapsack {
    type State = Load;
    /// How many of the next item to take: first 1, then 0.
    type Move = u64;
    type Moves = Rev<Range<u64>>;
    type Undo = Load;

    fn root(&self) -> Load {
        self.load(0, self.capacity, self.weightless.1)
    }
    #[inline]
    fn status(&self, load: &Load) -> Status {
        if self.is_done(load) {
            Status::Solved
        } else {
            Status::Open
        }
    }
    #[inline]
    fn moves(&self, load: &Load) -> Self::Moves {
        (0..if self.is_done(load) { 0 } else { 2 }).rev()
    }
    #[inline(always)]
    fn apply(&self, load: &mut Load, &take: &u64) -> Load {
        let (before, it) = (*load, &self.choices[load.next]);
        if take == 0 {
            // Its equals are left too, as taking one in its place would give nothing new.
            *load = self.load(it.different, load.room, load.value);
            return before;
        }
        load.next += 1;
        load.room -= it.weight;
        load.value += it.value;
        // The bound has counted on this item, and so holds until one must be passed over.
        if self.choices[load.next].weight > load.room {
            *load = self.load(load.next, load.room, load.value);
        }
        before
    }
    #[inline]
    fn undo(&self, load: &mut Load, before: Load) {
        *load = before;
    }
    fn solution(&self, _: &Load, path: &[u64]) -> Vec<usize> {
        let mut load = self.root();
        let replay = |take: &u64| (*take == 1).then_some(self.apply(&mut load, take).next);
        let taken = path.iter().filter_map(replay);
        let mut places = Vec::from_iter(taken.map(|at| self.choices[at].place));
        places.extend(&self.weightless.0);
        places.sort();
        places
    }
}

impl Bounded for Knapsack {
    /// A `Gain` is a number to maximize.
    type Cost = Gain<u64>;

    #[inline]
    fn cost(&self, load: &Load) -> Gain<u64> {
        Gain(load.value)
    }
    #[inline]
    fn bound(&self, load: &Load) -> Gain<u64> {
        Gain(load.bound)
    }
}
