//! All the routes of the least cost.
//!
//! A* goes on until no bound is as low as the least cost, and keeps for each node every node that
//! comes just before it on a cheapest way there. The routes are then read backwards from the goals.

use alloc::{vec, vec::Vec};
use core::{hash::Hash, iter, mem};

use super::cost::Total;
use super::fan::Fan;
use super::readback::Readback;
use super::{EdgeCost, Estimate, Graph};
use crate::systematic::routes::heap::Waiting;
use crate::systematic::routes::queue::Queue;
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
    pub fn cheapest_routes<I: IntoIterator>(&self) -> CheapestRoutes<'_, N, C, E, G, H, I>
    where
        E: Fn(&N) -> I,
    {
        let mut routes = Routes {
            numbers: Table::from_iter([(self.start.clone(), 0)]),
            places: vec![Place::new(self.start.clone(), Total::ZERO)],
            waiting: Queue::new(),
            first: None,
            readback: Readback::default(),
        };
        routes.waiting.push(Waiting {
            cost: Total::ZERO,
            rank: 0,
            item: 0,
        });
        CheapestRoutes {
            graph: self,
            routes,
            fan: None,
            budget: Budget::unlimited(),
            stop: None,
        }
    }
}

/// The iterator of [`Graph::cheapest_routes`].
#[must_use = "iterators are lazy"]
pub struct CheapestRoutes<'g, N, C: EdgeCost, E, G, H, I: IntoIterator> {
    graph: &'g Graph<N, C, E, G, H>,
    routes: Routes<N, C::Total>,
    /// The edges that are being followed, and the place that they leave.
    fan: Option<(Fan<I>, usize)>,
    budget: Budget,
    stop: Option<Stop>,
}

struct Routes<N, T> {
    numbers: Table<N, usize>,
    places: Vec<Place<N, T>>,
    waiting: Queue<usize, T>,
    /// The first route, from its goal back, and its cost. It is handed out before the search ends.
    first: Option<(Vec<usize>, T)>,
    readback: Readback,
}

struct Place<N, T> {
    node: N,
    cost: T,
    before: Vec<usize>,
    /// Whether its edges have been followed at this cost.
    is_done: bool,
}

impl<N, T> Place<N, T> {
    fn new(node: N, cost: T) -> Self {
        Self {
            node,
            cost,
            before: Vec::new(),
            is_done: false,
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
}

impl<N, C: EdgeCost, E, G, H, I: IntoIterator> CheapestRoutes<'_, N, C, E, G, H, I> {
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

impl<N, C, E, G, H, I> CheapestRoutes<'_, N, C, E, G, H, I>
where
    N: Clone + Eq + Hash,
    C: EdgeCost,
    E: Fn(&N) -> I,
    G: Fn(&N) -> bool,
    H: Estimate<N, C>,
    I: IntoIterator<Item = (N, C)>,
{
    /// Follows the rest of the edges that have been begun.
    fn follow_edges(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        let (graph, routes) = (self.graph, &mut self.routes);
        while let Some((fan, from)) = &mut self.fan
            && let Some((node, edge)) = fan.next(meter)?
        {
            let cost = graph.after(routes.places[*from].cost, edge);
            if let Some(item) = routes.reach(*from, node, cost) {
                let node = &routes.places[item].node;
                if (graph.is_goal)(node) {
                    graph.check_estimate(node, cost, cost);
                }
                routes.waiting.push(Waiting {
                    cost: graph.at_least(node, cost),
                    rank: item as u32,
                    item,
                });
            }
        }
        self.fan = None;
        Ok(())
    }

    /// The places of the next route, from its goal back.
    fn search(&mut self, meter: &mut Meter<'_>) -> Result<Option<Vec<usize>>, Stop> {
        let (graph, least) = (self.graph, self.cost());
        let is_due = |bound: C::Total| least.is_none_or(|least| !bound.is_clearly_above(least));
        self.follow_edges(meter)?;
        while let Some(&Waiting { cost, item, .. }) = self.routes.waiting.peek()
            && is_due(cost)
            && graph.has_sound_costs()
        {
            meter.step()?;
            let routes = &mut self.routes;
            routes.waiting.pop();
            let place = &mut routes.places[item];
            if mem::replace(&mut place.is_done, true) {
                continue;
            }
            self.fan = Some((Fan::new((graph.edges)(&place.node)), item));
            match least {
                _ if !(graph.is_goal)(&place.node) => {}
                // Only an estimate that is too high can have kept this goal waiting.
                Some(least) if least.is_clearly_above(place.cost) => _ = graph.bad_cost(),
                Some(least) => {
                    (routes.readback.goals).extend((place.cost <= least).then_some(item))
                }
                // Edges that cost nothing may keep the search from ending, so this route does not wait.
                None => {
                    let before = |&number: &usize| routes.places[number].before.first().copied();
                    let route = Vec::from_iter(iter::successors(Some(item), before));
                    routes.first = Some((route.clone(), routes.places[item].cost));
                    routes.readback.goals.push(item);
                    return Ok(Some(route));
                }
            }
            self.follow_edges(meter)?;
        }
        let Routes {
            places,
            first,
            readback,
            ..
        } = &mut self.routes;
        loop {
            let route = readback.next(places.len(), |place| &places[place].before, meter)?;
            if route.is_none() || route.as_ref() != first.as_ref().map(|(first, _)| first) {
                return Ok(route);
            }
        }
    }
}

impl<N, C, E, G, H, I> Iterator for CheapestRoutes<'_, N, C, E, G, H, I>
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
        let mut budget = mem::replace(&mut self.budget, Budget::unlimited());
        let route = self.search(&mut budget.meter());
        self.budget = budget;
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

debug_as!([N, C: EdgeCost, E, G, H, I: IntoIterator] CheapestRoutes<'_, N, C, E, G, H, I>, |self| {
    cost: self.cost(), stop: self.stop
});
