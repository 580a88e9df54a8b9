//! Reading every route that repeats no node, backwards from a goal to the start.
//!
//! Edges that cost nothing can form dead ends with very many ways through them. So a place from which
//! the start was not reached stays blocked until a place that barred its way is free (Johnson 1975).

use alloc::{vec, vec::Vec};

use crate::{Meter, Stop};

#[derive(Default)]
pub(super) struct Readback {
    /// The goals whose routes are still to come.
    pub(super) goals: Vec<usize>,
    /// The route that is being read, from its goal back.
    trail: Vec<Visit>,
    /// For each place, if it is blocked, the places that are blocked because of it.
    blocked: Vec<Option<Vec<usize>>>,
}

struct Visit {
    place: usize,
    /// How many of the places before it have been tried.
    tried: usize,
    has_route: bool,
}

impl Readback {
    /// The next route to the start, which is place 0 of `places`. `before` gives the places that come
    /// just before one.
    pub(super) fn next<'a>(
        &mut self,
        places: usize,
        before: impl Fn(usize) -> &'a [usize],
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<usize>>, Stop> {
        self.blocked.resize(places, None);
        loop {
            meter.step()?;
            let next = match self.trail.last_mut() {
                None if self.goals.is_empty() => return Ok(None),
                None => self.goals.pop(),
                Some(visit) => {
                    visit.tried += 1;
                    before(visit.place).get(visit.tried - 1).copied()
                }
            };
            match next {
                Some(place) if self.blocked[place].is_some() => {}
                Some(place) => {
                    self.blocked[place] = Some(Vec::new());
                    self.trail.push(Visit {
                        place,
                        tried: 0,
                        has_route: place == 0,
                    });
                    if place == 0 {
                        return Ok(Some(self.trail.iter().map(|visit| visit.place).collect()));
                    }
                }
                None => self.leave(&before),
            }
        }
    }

    fn leave<'a>(&mut self, before: impl Fn(usize) -> &'a [usize]) {
        match self.trail.pop() {
            Some(left) if left.has_route => {
                if let Some(visit) = self.trail.last_mut() {
                    visit.has_route = true;
                }
                let mut freed = vec![left.place];
                while let Some(place) = freed.pop() {
                    freed.extend(self.blocked[place].take().into_iter().flatten());
                }
            }
            Some(Visit { place, .. }) => {
                for &barrier in before(place) {
                    if let Some(waiting) = &mut self.blocked[barrier]
                        && !waiting.contains(&place)
                    {
                        waiting.push(place);
                    }
                }
            }
            None => {}
        }
    }
}
