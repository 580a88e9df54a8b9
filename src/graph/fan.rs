//! The edges of one node, drawn under a budget however many or slow they are.

use super::EdgeCost;
use super::cost::Total;
use crate::{Meter, Stop};

pub(super) struct Fan<I: IntoIterator> {
    edges: I::IntoIter,
    /// Each time that this wraps round costs a step, so that endless edges outlast no limit.
    drawn: u16,
}

impl<N, C: EdgeCost, I: IntoIterator<Item = (N, C)>> Fan<I> {
    #[inline]
    pub(super) fn new(edges: I) -> Self {
        let edges = edges.into_iter();
        Self { edges, drawn: 0 }
    }

    /// The next edge that can be taken. After a stop it goes on where it was.
    #[inline]
    pub(super) fn next(&mut self, meter: &mut Meter<'_>) -> Result<Option<(N, C)>, Stop> {
        loop {
            match self.drawn {
                u16::MAX => meter.step()?,
                _ => meter.tick()?,
            }
            self.drawn = self.drawn.wrapping_add(1);
            match self.edges.next() {
                Some((_, edge)) if edge.total().is_infinite() => {}
                next => return Ok(next),
            }
        }
    }
}
