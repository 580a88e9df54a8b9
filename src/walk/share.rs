//! How much of the tree some work is, read from the stack alone.

use core::iter::Sum;
use core::ops::{Add, Sub};

use super::{Children, Phase, Walk};
use crate::Tree;

/// A part of the tree, where each node divides its part equally among its children. It is unknown
/// below a node that cannot say how many moves it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Share(Option<u64>);

impl Share {
    pub(crate) const NOTHING: Self = Self(Some(0));
    /// In fixed point, so that sums are exact and progress never falls through rounding.
    const ROOT: u64 = 1 << 62;
    pub(crate) const WHOLE: Self = Self(Some(Self::ROOT));

    /// This as a fraction of `whole`.
    pub(crate) fn of(self, whole: Self) -> Option<f64> {
        Some(self.0? as f64 / whole.0?.max(1) as f64)
    }
}

impl Add for Share {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.zip(other.0).map(|(a, b)| a.saturating_add(b)))
    }
}

impl Sub for Share {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.zip(other.0).map(|(a, b)| a.saturating_sub(b)))
    }
}

impl Sum for Share {
    fn sum<I: Iterator<Item = Self>>(shares: I) -> Self {
        shares.fold(Self::NOTHING, Add::add)
    }
}

impl<I: Iterator> Children<I> {
    /// The share of each child, and of those that remain before `end`, given their parent's.
    fn shares(&self, parent: u64, end: Option<u64>) -> Option<(u64, u64)> {
        let (left, at_most) = self.moves.size_hint();
        let left = (at_most == Some(left)).then_some(left as u64)?;
        let each = parent / self.drawn.saturating_add(left).max(1);
        let ours = end.map_or(left, |end| left.min(end.saturating_sub(self.drawn)));
        Some((each, each * ours))
    }
}

impl<P: Tree> Walk<P> {
    /// The share that this walk has left to do.
    pub(crate) fn share_left(&self) -> Share {
        let sum = || {
            let (mut node, mut total) = (Share::ROOT, 0);
            for (depth, frame) in self.frames.iter().enumerate() {
                if node == 0 {
                    return Some(total);
                }
                let (each, rest) = frame.rest.shares(node, self.end_at(depth))?;
                node = each;
                if depth >= self.floor {
                    total += rest;
                }
            }
            Some(match &self.phase {
                Phase::Before { alone: false } | Phase::Entered => total + node,
                Phase::Among(rest) => total + rest.shares(node, self.end_at(self.depth()))?.1,
                _ => total,
            })
        };
        if self.is_done() {
            Share::NOTHING
        } else {
            Share(sum())
        }
    }

    /// The share of the current node.
    pub(crate) fn share_here(&self) -> Share {
        let mut ancestors = self.frames.iter();
        Share(ancestors.try_fold(Share::ROOT, |node, frame| {
            Some(frame.rest.shares(node, None)?.0)
        }))
    }
}
