//! All the routes of the least cost.
//!
//! A* goes on until no bound is as low as the least cost, and keeps for each node every node that
//! comes just before it on a cheapest way there. The routes are then read backwards from the goals.

use alloc::{vec, vec::Vec};
use core::hash::Hash;

use super::cost::Total;
use super::{EdgeCost, Estimate, Graph};
use crate::systematic::routes::heap::{Heap, Waiting};
use crate::systematic::routes::table::Table;
use crate::{Bounded, Budget, Meter, Stop};

impl<N: Clone + Eq + Hash, C: EdgeCost, E, G, H> Graph<N, C, E, G, H> {
    /// Every route to a goal that has the least cost and repeats no node, each once and each built
    /// only when it is asked for. Two floats tie only if they are equal.
    ///
    /// On an endless graph with no route it never ends, unless it is given
    /// [a budget](CheapestRoutes::within). [`CheapestRoutes::stop`] tells a stop from the true end.
    ///
    /// ```
    /// use backtrail::prelude::*;
    ///
    /// let east_or_north = |&(x, y): &(u32, u32)| [((x + 1, y), 1), ((x, y + 1), 1)];
    /// let blocks = Graph::new((0, 0), east_or_north, |&corner| corner == (3, 2));
    /// assert_eq!(blocks.cheapest_routes().count(), 10);
    /// ```
    pub fn cheapest_routes(&self) -> CheapestRoutes<'_, N, C, E, G, H> {
        let mut routes = Routes {
            numbers: Table::from_iter([(self.start.clone(), 0)]),
            places: vec![Place::new(self.start.clone(), Total::ZERO)],
            waiting: Heap::new(),
            goals: Vec::new(),
            first: None,
            trail: Vec::new(),
        };
        routes.waiting.push(Waiting {
            cost: Total::ZERO,
            rank: 0,
            item: 0,
        });
        CheapestRoutes {
            graph: self,
            routes,
            budget: Budget::unlimited(),
            stop: None,
        }
    }
}

/// The iterator of [`Graph::cheapest_routes`].
#[must_use = "iterators are lazy"]
pub struct CheapestRoutes<'g, N, C: EdgeCost, E, G, H> {
    graph: &'g Graph<N, C, E, G, H>,
    routes: Routes<N, C::Total>,
    budget: Budget,
    stop: Option<Stop>,
}

struct Routes<N, T> {
    numbers: Table<N, usize>,
    places: Vec<Place<N, T>>,
    waiting: Heap<usize, T>,
    /// The goals of the least cost whose routes are still to come.
    goals: Vec<usize>,
    /// The first route, from its goal back, and its cost. It is handed out before the search ends.
    first: Option<(Vec<usize>, T)>,
    /// The route that is being read, from its goal back. With each place is how many of the places
    /// before it have been tried.
    trail: Vec<(usize, usize)>,
}

struct Place<N, T> {
    node: N,
    cost: T,
    before: Vec<usize>,
    /// Whether its edges have been followed at this cost.
    is_done: bool,
    is_on_trail: bool,
}

impl<N, T> Place<N, T> {
    fn new(node: N, cost: T) -> Self {
        Self {
            node,
            cost,
            before: Vec::new(),
            is_done: false,
            is_on_trail: false,
        }
    }
}

impl<N: Clone + Eq + Hash, T: Total> Routes<N, T> {
    /// Notes a way from the place `from` to `node`. Returns its place if the way is the cheapest yet.
    fn reach(&mut self, from: usize, node: N, cost: T) -> Option<usize> {
        let new = self.places.len();
        let number = *self.numbers.entry(node.clone()).or_insert(new);
        if number == new {
            self.places.push(Place::new(node, cost));
        } else if cost < self.places[number].cost {
            self.places[number] = Place::new(node, cost);
        }
        let place = &mut self.places[number];
        // Two edges between the same nodes make one route.
        if cost > place.cost || number == 0 || place.before.last() == Some(&from) {
            return None;
        }
        place.before.push(from);
        (place.before.len() == 1).then_some(number)
    }

    /// The next route back from a goal to the start, by backtracking.
    fn read(&mut self, meter: &mut Meter<'_>) -> Result<Option<Vec<usize>>, Stop> {
        loop {
            meter.step()?;
            let next = match self.trail.last_mut() {
                None if self.goals.is_empty() => return Ok(None),
                None => self.goals.pop(),
                Some((number, tried)) => {
                    *tried += 1;
                    self.places[*number].before.get(*tried - 1).copied()
                }
            };
            match next {
                Some(next) if self.places[next].is_on_trail => {}
                Some(next) => {
                    self.places[next].is_on_trail = true;
                    self.trail.push((next, 0));
                    if next == 0 {
                        return Ok(Some(self.trail.iter().map(|&(number, _)| number).collect()));
                    }
                }
                None => self
                    .trail
                    .pop()
                    .into_iter()
                    .for_each(|(left, _)| self.places[left].is_on_trail = false),
            }
        }
    }
}

impl<N, C: EdgeCost, E, G, H> CheapestRoutes<'_, N, C, E, G, H> {
    /// Goes on under this budget. A step is a node.
    pub fn within(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    /// The cost of the routes, once there has been one.
    pub fn cost(&self) -> Option<C::Total> {
        self.routes.first.as_ref().map(|&(_, cost)| cost)
    }

    /// Why the iterator has ended, unless it ended with a proof that there are no more routes.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }
}

impl<N, C, E, G, H, I> CheapestRoutes<'_, N, C, E, G, H>
where
    N: Clone + Eq + Hash,
    C: EdgeCost,
    E: Fn(&N) -> I,
    G: Fn(&N) -> bool,
    H: Estimate<N, C>,
    I: IntoIterator<Item = (N, C)>,
{
    /// The places of the next route, from its goal back.
    fn search(&mut self) -> Result<Option<Vec<usize>>, Stop> {
        let mut least = self.cost();
        let (graph, routes, mut meter) = (self.graph, &mut self.routes, self.budget.meter());
        while let Some(&Waiting {
            cost, item: from, ..
        }) = routes.waiting.peek()
            && least.is_none_or(|least| !cost.is_clearly_above(least))
            && graph.has_sound_costs()
        {
            meter.step()?;
            routes.waiting.pop();
            let place = &mut routes.places[from];
            if core::mem::replace(&mut place.is_done, true) {
                continue;
            }
            let (so_far, is_goal) = (place.cost, (graph.is_goal)(&place.node));
            for (node, edge) in (graph.edges)(&place.node.clone()) {
                let cost = graph.after(so_far, edge);
                if let Some(item) = routes.reach(from, node, cost) {
                    let node = &routes.places[item].node;
                    if (graph.is_goal)(node) {
                        graph.check_estimate(node, cost, cost);
                    }
                    let cost = graph.at_least(node, cost);
                    routes.waiting.push(Waiting {
                        cost,
                        rank: item as u32,
                        item,
                    });
                }
            }
            if is_goal && so_far <= *least.get_or_insert(so_far) {
                routes.goals.push(from);
            }
            // Edges that cost nothing may keep the search from ending, so this route does not wait.
            if is_goal && routes.first.is_none() {
                let before = |&number: &usize| routes.places[number].before.first().copied();
                let route = Vec::from_iter(core::iter::successors(Some(from), before));
                routes.first = Some((route.clone(), so_far));
                return Ok(Some(route));
            }
        }
        loop {
            let route = routes.read(&mut meter)?;
            if route.is_none() || route.as_ref() != routes.first.as_ref().map(|(first, _)| first) {
                return Ok(route);
            }
        }
    }
}

impl<N, C, E, G, H, I> Iterator for CheapestRoutes<'_, N, C, E, G, H>
where
    N: Clone + Eq + Hash,
    C: EdgeCost,
    E: Fn(&N) -> I,
    G: Fn(&N) -> bool,
    H: Estimate<N, C>,
    I: IntoIterator<Item = (N, C)>,
{
    type Item = Vec<N>;

    fn next(&mut self) -> Option<Vec<N>> {
        let route = self.search();
        self.stop = route.as_ref().err().copied();
        let route = route
            .ok()
            .flatten()
            .zip(self.cost())
            .map(|(numbers, total)| {
                let places = numbers
                    .iter()
                    .rev()
                    .map(|&number| &self.routes.places[number]);
                let checked =
                    places.inspect(|it| self.graph.check_estimate(&it.node, it.cost, total));
                checked.map(|place| place.node.clone()).collect()
            });
        if !self.graph.has_sound_costs() {
            self.stop = Some(Stop::BadCost);
            return None;
        }
        route
    }
}

debug_as!([N, C: EdgeCost, E, G, H] CheapestRoutes<'_, N, C, E, G, H>, |self| {
    cost: self.cost(), stop: self.stop
});
