//! Which nodes of a tree to look at.

use alloc::{vec, vec::Vec};
use core::{fmt::Debug, iter};

use super::look::{Observer, Visible};
use super::probe::{Probe, Step};
use crate::Random;
use crate::testing::shortest::Failure;

/// One depth-first walk from a fresh root. Whatever ends it, it undoes its way back to the root.
#[derive(Clone, Copy)]
struct Tour {
    max_depth: usize,
    /// The count of calls at which to turn back.
    end: u64,
    /// How many times it may go down again after backing up.
    turns: u64,
    order: Order,
}

/// How a node's children are taken.
#[derive(Clone, Copy)]
enum Order {
    Forward,
    Backward,
    /// In a random order with this chance, and otherwise forward.
    Shuffled(f64),
}

/// How much of the tree a walk saw.
#[derive(PartialEq)]
enum Extent {
    Whole,
    /// All but what the limits on depth and moves hide.
    WithinLimits,
    Part,
}

/// Returns whether every node was seen.
pub(super) fn explore<P, K, C>(observer: &Observer<'_, P, K, C>) -> Result<bool, Failure<Step>>
where
    P: Visible,
    K: PartialEq + Debug,
    C: Ord + Clone + Debug,
{
    let referee = observer.referee;
    let random = &mut Random::new(referee.settings.seed);
    let mut tour = Tour {
        max_depth: observer.max_depth,
        end: referee.allot(50),
        turns: u64::MAX,
        order: Order::Forward,
    };
    let extent = tour.run(observer, random)?;
    if extent != Extent::Part {
        // A bad `undo` of one child may affect only its earlier siblings, so go backward too.
        (tour.end, tour.order) = (referee.allot(50), Order::Backward);
        tour.run(observer, random)?;
        return Ok(extent == Extent::Whole);
    }

    tour.end = referee.allot(15);
    for max_depth in 1..observer.max_depth {
        if (Tour { max_depth, ..tour }).run(observer, random)? != Extent::WithinLimits {
            break;
        }
    }

    // One dive to the bottom of a very deep tree costs as many calls as many shallow dives. So dives
    // to a quarter of the depth, a sixteenth and so on each get an equal share of the calls.
    let deepest = referee.coverage(false).depth;
    let shallow = iter::successors(Some(deepest / 4), |depth| Some(depth / 4));
    let shallow: Vec<usize> = shallow.take_while(|&depth| depth >= 8).collect();
    let share = 35 / (1 + shallow.len() as u64);
    for max_depth in shallow {
        let dive = Tour {
            max_depth,
            end: referee.allot(share),
            turns: 1,
            order: Order::Shuffled(1.0),
        };
        while referee.calls() < dive.end {
            dive.run(observer, random)?;
        }
    }

    // A dive that mostly follows the model's own order is the likelier to get to a solution.
    tour.end = referee.allot(share);
    for chance in [1.0, 0.25, 0.03].into_iter().cycle() {
        if referee.calls() >= tour.end {
            break;
        }
        (tour.turns, tour.order) = (1 << random.below(8), Order::Shuffled(chance));
        tour.run(observer, random)?;
    }
    Ok(false)
}

impl Tour {
    fn run<P: Visible, K: PartialEq + Debug, C: Ord + Clone + Debug>(
        mut self,
        observer: &Observer<'_, P, K, C>,
        random: &mut Random,
    ) -> Result<Extent, Failure<Step>> {
        let mut probe = Probe::new(observer)?;
        let (mut whole, mut backed_up) = (true, false);
        let mut children = |probe: &Probe<'_, P, K, C>| {
            let (children, all) = probe.children(self.max_depth);
            whole &= all;
            let mut last_first: Vec<usize> = children.iter().rev().copied().collect();
            match self.order {
                Order::Backward => last_first.reverse(),
                Order::Shuffled(chance) if random.fraction() < chance => {
                    random.shuffle(&mut last_first)
                }
                Order::Forward | Order::Shuffled(_) => {}
            }
            last_first
        };
        let mut waiting = vec![children(&probe)];
        let mut turned_back = false;
        while let Some(siblings) = waiting.last_mut() {
            let next = siblings.pop();
            turned_back |= next.is_some()
                && (observer.referee.calls() >= self.end || backed_up && self.turns == 0);
            if let Some(index) = next.filter(|_| !turned_back) {
                self.turns -= u64::from(backed_up);
                backed_up = false;
                probe.take(Step::Down(index))?;
                waiting.push(children(&probe));
            } else {
                waiting.pop();
                backed_up = true;
                if probe.depth() > 0 {
                    probe.take(Step::Up)?;
                }
            }
        }
        Ok(match (turned_back, whole) {
            (true, _) => Extent::Part,
            (false, false) => Extent::WithinLimits,
            (false, true) => Extent::Whole,
        })
    }
}
