//! Reading a walk's [`Position`], and taking a walk to one.
//!
//! A replay backs up only as far as the walk's path and the target's differ, and goes on with the
//! moves that it has there. So visiting positions in depth-first order costs one pass over them.

use alloc::vec::Vec;
use core::mem;

use super::run::late_test;
use super::{Burst, Children, Halt, Next, Phase, Position, Walk};
use crate::{Status, Tree};

/// Where a walk is headed.
pub(super) struct Target {
    position: Position,
    /// How many moves at the start of the walk's path are on the way there.
    shared: usize,
    /// The share of the work there, which the walk cannot read from its stack until it arrives.
    pub(super) share: f64,
}

impl<P: Tree> Walk<P> {
    /// The number of the move that has this index among those of `rest`'s node.
    pub(super) fn number_of(&self, rest: &Children<P::Moves>, index: u64) -> u64 {
        (self.problem.first_move_number(&rest.moves)).saturating_add(index)
    }

    /// The number of each move on the path, from this depth on.
    pub(crate) fn numbers_from(&self, depth: usize) -> impl Iterator<Item = u64> {
        self.frames[depth..]
            .iter()
            .map(|frame| self.number_of(&frame.rest, frame.rest.drawn - 1))
    }

    /// The number of each move on the path.
    pub(crate) fn numbers(&self) -> Vec<u64> {
        self.numbers_from(0).collect()
    }

    /// Makes `numbers` those of the path. It must be empty, or as the last call left it. Only the
    /// part that has changed since then is written, so a call at each node of a chain is cheap.
    pub(crate) fn update_numbers(&mut self, numbers: &mut Vec<u64>) {
        numbers.truncate(self.unchanged);
        numbers.extend(self.numbers_from(numbers.len()));
        self.unchanged = self.depth();
    }

    /// All that this walk has left to do.
    pub(crate) fn position(&self) -> Option<Position> {
        if let Some(target) = &self.target {
            return Some(target.position.clone());
        }
        let mut path = self.numbers();
        let next = match &self.phase {
            Phase::Before { alone: false } => Next::Node,
            Phase::Before { alone: true } => Next::NodeAlone,
            Phase::Entered => Next::Child(0),
            Phase::Among(rest) => Next::Child(self.number_of(rest, rest.drawn)),
            Phase::Leaving | Phase::Left if path.len() > self.floor => {
                Next::Child(path.pop()?.saturating_add(1))
            }
            Phase::Leaving | Phase::Left | Phase::Done | Phase::Broken => return None,
        };
        Some(Position {
            path,
            floor: self.floor,
            end: self.end,
            next,
        })
    }

    /// Drops the walk's own work for that of `position`. The next bursts replay the way there,
    /// which takes fuel but no steps. If the tree has no such place, they end as `Broken`.
    pub(crate) fn aim(&mut self, position: Position) {
        if matches!(self.phase, Phase::Broken) {
            self.restart();
        }
        if matches!(self.phase, Phase::Done) {
            self.phase = Phase::Left;
        }
        let pairs = self.numbers_from(0).zip(&position.path);
        let shared = pairs.take_while(|(ours, theirs)| ours == *theirs).count();
        self.target = Some(Target {
            position,
            shared,
            share: f64::NAN,
        });
    }

    /// Whether the walk is still on its way to where it was [aimed](Self::aim).
    pub(crate) fn is_replaying(&self) -> bool {
        self.target.is_some()
    }

    /// Goes to the node at `path` with no budget, and says whether the tree has it.
    pub(crate) fn go_to(&mut self, path: &[u64]) -> bool {
        self.aim(Position::only(path.into(), Next::Node));
        self.replay(u64::MAX).halt != Halt::Broken && self.depth() == path.len()
    }

    /// Ends the walk where it stands.
    pub(crate) fn abandon(&mut self) {
        if matches!(self.phase, Phase::Broken) {
            self.restart();
        }
        (self.phase, self.target, self.unchanged) = (Phase::Done, None, 0);
    }

    /// Goes on towards the target. Each move that is undone, skipped or made takes a unit of fuel.
    pub(crate) fn replay(&mut self, fuel: u64) -> Burst {
        let (mut left, is_late) = (fuel, late_test(fuel));
        while let Some(mut target) = self.target.take() {
            let progress = self.approach(&mut target, &mut left);
            if progress != Some(true) {
                self.target = Some(target);
            }
            if progress.is_none() || (left == 0 || is_late()) && progress == Some(false) {
                break;
            }
        }
        Burst {
            halt: match self.phase {
                Phase::Broken => Halt::Broken,
                _ => Halt::OutOfFuel,
            },
            drawn: fuel - left,
            steps: 0,
            cost: 0,
        }
    }

    /// Takes one stride towards `target`, and says whether the walk has arrived. `None` means that
    /// there is no such place, and leaves the walk broken.
    fn approach(&mut self, target: &mut Target, fuel: &mut u64) -> Option<bool> {
        let Target {
            position, shared, ..
        } = target;
        let phase = mem::replace(&mut self.phase, Phase::Broken);
        if matches!(phase, Phase::Broken) {
            return None;
        }
        if self.depth() > *shared {
            *fuel -= 1;
            self.floor = 0;
            self.ascend();
            return Some(false);
        }
        (self.floor, self.end) = (position.floor, position.end);
        let is_last = self.depth() == position.path.len();
        let number = match (position.path.get(self.depth()), position.next) {
            (Some(&number), _) | (None, Next::Child(number)) => number,
            (None, next) => {
                let alone = next == Next::NodeAlone;
                self.phase = Phase::Before { alone };
                return Some(true);
            }
        };
        if !matches!(phase, Phase::Among(_)) && self.status() == Status::Dead {
            // A cost to beat may since have ruled out a node of a tree that numbers its moves.
            let parent = self.frames.last();
            let may_have_died = parent.is_some_and(|parent| self.number_of(&parent.rest, 0) > 0);
            return (is_last || may_have_died).then(|| self.leave_next());
        }
        let (mut rest, index) = self.children_with(phase, number)?;
        if rest.skip_towards(index, fuel).is_none() {
            // The last node may have had no more moves. Any other must have the one on the path.
            return is_last.then(|| self.leave_next());
        }
        if is_last || rest.drawn < index || *fuel == 0 {
            let has_arrived = is_last && rest.drawn == index;
            self.phase = Phase::Among(rest);
            return Some(has_arrived);
        }
        *fuel -= 1;
        let choice = rest.moves.next()?;
        rest.drawn += 1;
        if !self.problem.allows(&self.state, &choice) {
            // Likewise it may have ruled out a move. What is left of the work then comes after it.
            return (number > index).then(|| {
                let is_ours = self.depth() >= self.floor;
                self.phase = if is_ours {
                    Phase::Among(rest)
                } else {
                    Phase::Leaving
                };
                true
            });
        }
        self.descend(rest, choice);
        self.phase = Phase::Before { alone: false };
        *shared += 1;
        Some(false)
    }

    /// Ends a replay at a node that has no work left.
    fn leave_next(&mut self) -> bool {
        self.phase = Phase::Leaving;
        true
    }

    /// The moves of the current node, which is alive, and the index among them of the one with this
    /// number. They are those of `phase` if it has not passed that one.
    fn children_with(
        &self,
        phase: Phase<P::Moves>,
        number: u64,
    ) -> Option<(Children<P::Moves>, u64)> {
        let at_hand = match phase {
            Phase::Among(rest) if self.number_of(&rest, rest.drawn) <= number => Some(rest),
            _ => None,
        };
        let rest = match at_hand {
            Some(rest) if self.number_of(&rest, 0) == 0 => rest,
            _ if number == 0 => return Some((self.children(), 0)),
            _ => {
                let fresh = Children::new(self.problem.numbered_moves(&self.state, number)?);
                let is_same = |rest: &_| self.number_of(rest, 0) == self.number_of(&fresh, 0);
                at_hand.filter(is_same).unwrap_or(fresh)
            }
        };
        let index = number.checked_sub(self.number_of(&rest, 0))?;
        Some((rest, index))
    }

    /// If the walk is among moves that are numbered, begins again on those that `number` is one of.
    /// Returns the number of the first.
    pub(crate) fn renumber(&mut self, number: u64) -> Option<u64> {
        match &self.phase {
            Phase::Among(rest) if self.number_of(rest, 0) > 0 => {
                let (rest, index) = self.children_with(Phase::Entered, number)?;
                self.phase = Phase::Among(rest);
                Some(number - index)
            }
            _ => Some(0),
        }
    }
}

impl<I: Iterator> Children<I> {
    /// Skips as far towards `index` as the fuel allows. It is `None` if the moves are too few.
    fn skip_towards(&mut self, index: u64, fuel: &mut u64) -> Option<()> {
        let skipped = (index - self.drawn).min(*fuel).min(u32::MAX.into());
        if skipped > 0 {
            *fuel -= skipped;
            self.moves.nth(skipped as usize - 1)?;
            self.drawn += skipped;
        }
        Some(())
    }
}
