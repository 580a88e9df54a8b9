//! The traveling salesman as a `Neighborhood`.
//!
//! A change joins a city to another, which is mostly near it, and is priced from the two or three
//! legs that it replaces. That takes distances to be the same both ways.

use backtrail::{Budget, Neighborhood, Problem, Random, Score, Stop};

use super::map::Map;
use super::survey::{NEAR, Survey};
use super::tour::Tour;

pub struct Salesman<'m> {
    map: &'m Map,
    survey: Survey,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// 2-opt (Croes, 1958): the legs a–b and c–d, which run the same way, become a–c and b–d.
    Reverse([u32; 4]),
    /// The stretch from a to e leaves its place between p and q, and goes between c and d, with a
    /// next to c. For up to three cities this is Or-opt (Or, 1976).
    Shift {
        /// p, a, e and q.
        from: [u32; 4],
        /// c and d.
        to: [u32; 2],
        /// Whether c–d runs the same way as the stretch.
        is_along: bool,
    },
}

impl<'m> Salesman<'m> {
    /// The model, unless the budget ends while it looks for near cities.
    pub fn new(map: &'m Map, budget: &mut Budget) -> Result<Self, Stop> {
        let survey = Survey::new(map, budget)?;
        Ok(Self { map, survey })
    }

    /// Mostly a city near this one. Now and then it is any city, so that clusters can change places.
    #[inline(always)]
    fn near(&self, city: u32, random: &mut Random) -> u32 {
        match random.below(2 * NEAR as u32 + 1) as usize / 2 {
            NEAR => random.below(self.map.cities as u32),
            place => self.survey.near[city as usize][place],
        }
    }

    /// The change in cost when the legs `old` give way to `new`.
    #[inline(always)]
    fn exchange(&self, old: &[(u32, u32)], new: &[(u32, u32)]) -> Score<i64> {
        let (mut hard, mut soft) = (0, 0);
        for (&(a, b), &(c, d)) in old.iter().zip(new) {
            soft += self.map.distance(c, d) - self.map.distance(a, b);
            if !self.map.fixed.is_empty() {
                hard += self.is_fixed(a, b) - self.is_fixed(c, d);
            }
        }
        Score { hard, soft }
    }

    #[inline]
    fn is_fixed(&self, a: u32, b: u32) -> i64 {
        self.map
            .fixed
            .binary_search(&(a.min(b), a.max(b)))
            .is_ok()
            .into()
    }
}

impl Problem for Salesman<'_> {
    type Solution = Vec<u32>;
}

impl Neighborhood for Salesman<'_> {
    type Candidate = Tour;
    type Change = Change;
    type Soft = i64;

    fn initial(&self, _: &mut Random) -> Tour {
        Tour::new(self.survey.start.clone())
    }

    /// The hard cost is the number of fixed edges that the tour lacks.
    fn score(&self, tour: &Tour) -> Score<i64> {
        let lacks = |&&(a, b): &&(u32, u32)| tour.next(a, true) != b && tour.next(a, false) != b;
        let legs = (0..self.map.cities as u32).map(|city| (city, tour.next(city, true)));
        Score {
            hard: self.map.fixed.iter().filter(lacks).count() as i64,
            soft: legs
                .filter(|(a, b)| a != b)
                .map(|(a, b)| self.map.distance(a, b))
                .sum(),
        }
    }

    #[inline]
    fn propose_change(&self, tour: &Tour, random: &mut Random) -> Option<Change> {
        let a = random.below(self.map.cities as u32);
        let c = self.near(a, random);
        let draw = random.below(16);
        let (forward, is_along, kind) = (draw & 1 == 0, draw & 2 == 0, draw / 4);
        let p = tour.next(a, !forward);
        if c == a || c == p || self.map.cities < 4 {
            return None;
        }
        if kind < 2 {
            let d = tour.next(c, !forward);
            return (d != a).then_some(Change::Reverse([a, p, c, d]));
        }
        let d = tour.next(c, forward == is_along);
        let e = match kind {
            2 => (0..random.below(3)).fold(a, |city, _| tour.next(city, forward)),
            _ => self.near(d, random),
        };
        // The stretch must end before it comes to its new place.
        let legs_to = |city| tour.legs(a, city, forward);
        (legs_to(e) < legs_to(c).min(legs_to(d))).then(|| Change::Shift {
            from: [p, a, e, tour.next(e, forward)],
            to: [c, d],
            is_along,
        })
    }

    #[inline]
    fn score_delta(&self, _: &mut Tour, change: &Change) -> Score<i64> {
        match *change {
            Change::Reverse([a, b, c, d]) => self.exchange(&[(a, b), (c, d)], &[(a, c), (b, d)]),
            Change::Shift { from, to, .. } => {
                let ([p, a, e, q], [c, d]) = (from, to);
                self.exchange(&[(p, a), (e, q), (c, d)], &[(p, q), (a, c), (e, d)])
            }
        }
    }

    #[inline]
    fn apply_change(&self, tour: &mut Tour, change: &Change) {
        match *change {
            Change::Reverse(ends) => tour.reconnect(ends),
            Change::Shift { from, to, is_along } => {
                let ([p, a, e, q], [c, d]) = (from, to);
                // Two reversals leave the stretch in its new place, but turned round.
                let (first, second) = if is_along { (c, d) } else { (d, c) };
                tour.reconnect([p, a, first, second]);
                tour.reconnect([p, first, q, e]);
                if is_along {
                    tour.reconnect([c, e, a, d]);
                }
            }
        }
    }

    fn to_solution(&self, tour: &Tour) -> Vec<u32> {
        tour.cities()
    }
}
