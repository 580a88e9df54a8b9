//! A tour as an SVG picture.

use std::f64::consts::TAU;
use std::fmt::Write;

use backtrail_cli::problems::tsp::map::{Distances, Map, Point};

/// The longer side of the area that holds the cities, and the margin around it, in pixels.
const SIDE: f64 = 800.0;
const MARGIN: f64 = 20.0;

/// North is up. Cities that have no coordinates stand on a circle, in the order of the file.
pub fn svg(map: &Map, tour: &[u32]) -> String {
    let place = |&city: &u32| match (&map.display, &map.distances) {
        (Some(points), _) | (_, Distances::Between(points, _)) => points[city as usize],
        _ => {
            let (x, y) = (TAU * f64::from(city) / map.cities as f64).sin_cos();
            [x, y, 0.0]
        }
    };
    let points: Vec<Point> = tour.iter().map(place).collect();
    let [(west, east), (south, north)] = [0, 1].map(|axis| {
        let along = || points.iter().map(|point| point[axis]);
        (
            along().fold(f64::MAX, f64::min),
            along().fold(f64::MIN, f64::max),
        )
    });
    let scale = SIDE / (east - west).max(north - south).max(1e-9);
    let mut corners = String::new();
    for [x, y, _] in points {
        let (x, y) = (MARGIN + (x - west) * scale, MARGIN + (north - y) * scale);
        let _ = write!(corners, "{x:.2},{y:.2} ");
    }
    let [width, height] = [east - west, north - south].map(|side| side * scale + 2.0 * MARGIN);
    let (cities, corners) = (map.cities, corners.trim_end());
    let line = (40.0 / (cities as f64).sqrt()).min(2.0);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}">
<title>A tour of {cities} cities</title>
<defs><marker id="city" viewBox="-1 -1 2 2" markerWidth="3" markerHeight="3"><circle r="1" fill="#4a5263"/></marker></defs>
<rect width="100%" height="100%" fill="#f8f4ea"/>
<polygon fill="none" stroke="#c2573a" stroke-width="{line:.2}" stroke-linejoin="round" marker-start="url(#city)" marker-mid="url(#city)" points="{corners}"/>
</svg>
"##
    )
}
