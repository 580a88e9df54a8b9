//! The cities and their distances, as TSPLIB defines them, and the check of a tour.

use backtrail::Random;

pub const MAX_CITIES: usize = 1_000_000;
pub const MAX_COORDINATE: f64 = 1e11;

/// In kilometers, as TSPLIB has it.
const EARTH_RADIUS: f64 = 6378.388;
const MEAN_EARTH_RADIUS_IN_MILLIMETERS: f64 = 6371.0088e6;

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
    /// Millimeters over the Earth, between points that are [`on_sphere`].
    GreatCircle,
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
    /// If the file's distances are not to be rounded, how many of this map's make one of them.
    pub scale: Option<f64>,
    /// Empty if the cities have none.
    pub names: Vec<String>,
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
            scale: None,
            names: Vec::new(),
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

    /// Each leg of `tour` as the crow flies, before any rounding. A matrix has none.
    pub fn exact_legs<'a>(&'a self, tour: &'a [u32]) -> impl Iterator<Item = f64> + 'a {
        let legs = tour.iter().zip(tour.iter().cycle().skip(1));
        legs.map_while(|(&a, &b)| match &self.distances {
            Distances::Between(points, metric) => {
                Some(metric.exact(&points[a as usize], &points[b as usize]))
            }
            Distances::Listed(_) => None,
        })
    }

    /// Whether rounding swallows most legs of this short tour, so that its length means nothing.
    pub fn is_too_small_for(&self, tour: &[u32]) -> bool {
        let legs = || self.exact_legs(tour).filter(|&leg| leg > 0.0);
        self.scale.is_none() && 2 * legs().filter(|&leg| leg < 0.5).count() > legs().count()
    }
}

impl Metric {
    fn exact(self, a: &Point, b: &Point) -> f64 {
        let straight = square_apart(a, b).sqrt();
        let angle = || 2.0 * (straight / 2.0).min(1.0).asin();
        match self {
            Self::Att => straight / 10f64.sqrt(),
            Self::Geographic => EARTH_RADIUS * angle(),
            Self::GreatCircle => MEAN_EARTH_RADIUS_IN_MILLIMETERS * angle(),
            _ => straight,
        }
    }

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
            Self::GreatCircle => nearest(self.exact(a, b)),
        }
    }
}

/// The point [`on_sphere`] for a latitude and a longitude in TSPLIB's degrees and minutes.
pub fn on_globe([north, east, _]: Point) -> Point {
    on_sphere(radians(north), radians(east))
}

/// The point on a sphere of radius 1 that has this latitude and longitude, in radians.
pub fn on_sphere(north: f64, east: f64) -> Point {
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
