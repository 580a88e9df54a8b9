//! A round trip that can be reconnected in place.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tour {
    order: Vec<u32>,
    /// Each city's place in `order`.
    places: Vec<u32>,
}

impl Tour {
    pub fn new(order: Vec<u32>) -> Self {
        let mut places = vec![0; order.len()];
        for (place, &city) in (0..).zip(&order) {
            places[city as usize] = place;
        }
        Self { order, places }
    }

    /// The cities in order, from city 0.
    pub fn cities(&self) -> Vec<u32> {
        let (before, after) = self.order.split_at(self.place(0));
        [after, before].concat()
    }

    /// The city that comes after `city`, going forward or backward.
    #[inline]
    pub fn next(&self, city: u32, forward: bool) -> u32 {
        let ahead = if forward { 1 } else { self.order.len() - 1 };
        self.order[self.wrap(self.place(city) + ahead)]
    }

    /// How many legs it takes to get from one city to another, going forward or backward.
    #[inline]
    pub fn legs(&self, from: u32, to: u32, forward: bool) -> usize {
        let (from, to) = if forward { (from, to) } else { (to, from) };
        self.wrap(self.place(to) + self.order.len() - self.place(from))
    }

    /// Turns the legs a–b and c–d, which run the same way, into a–c and b–d.
    pub fn reconnect(&mut self, [a, b, c, d]: [u32; 4]) {
        let forward = self.next(a, true) == b;
        // Reversing either of the two stretches between the legs gives the same round trip.
        let stretches = if forward {
            [(b, c), (d, a)]
        } else {
            [(c, b), (a, d)]
        };
        let length = |(first, last)| self.legs(first, last, true) + 1;
        let shorter = stretches[usize::from(length(stretches[1]) < length(stretches[0]))];
        let (mut low, mut high) = (self.place(shorter.0), self.place(shorter.1));
        for _ in 0..length(shorter) / 2 {
            self.order.swap(low, high);
            self.places[self.order[low] as usize] = low as u32;
            self.places[self.order[high] as usize] = high as u32;
            (low, high) = (self.wrap(low + 1), self.wrap(high + self.order.len() - 1));
        }
    }

    #[inline]
    fn place(&self, city: u32) -> usize {
        self.places[city as usize] as usize
    }

    /// Brings a place that is less than one round too high back into the tour.
    #[inline]
    fn wrap(&self, place: usize) -> usize {
        place.checked_sub(self.order.len()).unwrap_or(place)
    }
}
