//! The cities and their distances, as TSPLIB defines them, and the check of a tour.

use backtrail::Random;

const EARTH_RADIUS: f64 = 6378.388;

/// In the plane the third coordinate is 0.
pub type Point = [f64; 3];

/// A way to get a whole distance from two points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    Euclidean,
    EuclideanRoundedUp,
    Manhattan,
    Maximum,
    /// Euclidean, divided by the root of 10 and rounded up.
    Att,
    /// Kilometers over the Earth, between points that are [`on_globe`].
    Geographic,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Distances {
    Between(Vec<Point>, Metric),
    /// A symmetric matrix, row by row.
    Listed(Vec<i32>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    pub cities: usize,
    pub distances: Distances,
    /// The pairs of cities that a tour must join, each once and with the lesser city first.
    pub fixed: Vec<(u32, u32)>,
    /// Where to draw the cities, if the file says so apart from the distances.
    pub display: Option<Vec<Point>>,
}

impl Map {
    /// Cities scattered over a square.
    pub fn random(cities: usize, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let mut coordinate = || f64::from(random.below(10_000));
        let points = (0..cities).map(|_| [coordinate(), coordinate(), 0.0]);
        Self {
            cities,
            distances: Distances::Between(points.collect(), Metric::Euclidean),
            fixed: Vec::new(),
            display: None,
        }
    }

    #[inline(always)]
    pub fn distance(&self, a: u32, b: u32) -> i64 {
        let (a, b) = (a as usize, b as usize);
        match &self.distances {
            Distances::Between(points, Metric::Euclidean) => {
                nearest(square_apart(&points[a], &points[b]).sqrt())
            }
            Distances::Between(points, metric) => metric.distance(&points[a], &points[b]),
            Distances::Listed(matrix) => matrix[a * self.cities + b].into(),
        }
    }

    /// The length of `tour`, if it visits each city once and has every fixed edge.
    pub fn length(&self, tour: &[u32]) -> Option<i64> {
        let mut sorted = tour.to_vec();
        sorted.sort_unstable();
        if !sorted.into_iter().eq(0..self.cities as u32) {
            return None;
        }
        let legs = tour.iter().zip(tour.iter().cycle().skip(1));
        let legs = legs.map(|(&a, &b)| (a.min(b), a.max(b)));
        let mut legs: Vec<_> = legs.filter(|(a, b)| a != b).collect();
        legs.sort_unstable();
        let is_whole = self
            .fixed
            .iter()
            .all(|edge| legs.binary_search(edge).is_ok());
        is_whole.then(|| legs.iter().map(|&(a, b)| self.distance(a, b)).sum())
    }
}

impl Metric {
    fn distance(self, a: &Point, b: &Point) -> i64 {
        let apart = [0, 1, 2].map(|axis| (a[axis] - b[axis]).abs());
        match self {
            Self::Euclidean => nearest(square_apart(a, b).sqrt()),
            Self::EuclideanRoundedUp => rounded_up(square_apart(a, b).sqrt()),
            Self::Manhattan => nearest(apart.iter().sum()),
            Self::Maximum => nearest(apart.into_iter().fold(0.0, f64::max)),
            Self::Att => rounded_up((square_apart(a, b) / 10.0).sqrt()),
            Self::Geographic => {
                let cosine = (1.0 - square_apart(a, b) / 2.0).max(-1.0);
                (EARTH_RADIUS * cosine.acos() + 1.0) as i64
            }
        }
    }
}

/// The point on a sphere of radius 1 that has this latitude and longitude.
pub fn on_globe(place: Point) -> Point {
    let [north, east, _] = place.map(radians);
    [
        north.sin(),
        north.cos() * east.sin(),
        north.cos() * east.cos(),
    ]
}

#[inline(always)]
pub fn square_apart(a: &Point, b: &Point) -> f64 {
    let (x, y, z) = (a[0] - b[0], a[1] - b[1], a[2] - b[2]);
    x * x + y * y + z * z
}

#[inline(always)]
fn nearest(length: f64) -> i64 {
    (length + 0.5) as i64
}

fn rounded_up(length: f64) -> i64 {
    length.ceil() as i64
}

#[expect(
    clippy::approx_constant,
    reason = "the published optima rest on this value"
)]
fn radians(degrees_and_minutes: f64) -> f64 {
    let degrees = degrees_and_minutes.trunc();
    3.141592 * (degrees + 5.0 * (degrees_and_minutes - degrees) / 3.0) / 180.0
}
