//! Reading a symmetric problem in the format of TSPLIB (Reinelt, 1991).
//!
//! Lines of `KEY: value` come first, and then sections of numbers, each under its name.

use std::cmp::Ordering::{self, Equal, Greater, Less};
use std::iter::Peekable;

use super::map::{Distances, MAX_CITIES, MAX_COORDINATE, Map, Metric, Point, on_globe};
use super::places;
use crate::fields::{self, Fault, Line, quoted};

const MAX_CITIES_IN_A_MATRIX: usize = 5000;
const MAX_WEIGHT: i64 = 2_000_000_000;

/// Each `EDGE_WEIGHT_TYPE`, with its metric and how many coordinates that takes.
const TYPES: [(&str, Option<(Metric, usize)>); 10] = [
    ("EXPLICIT", None),
    ("EUC_2D", Some((Metric::Euclidean, 2))),
    ("EUC_3D", Some((Metric::Euclidean, 3))),
    ("CEIL_2D", Some((Metric::EuclideanRoundedUp, 2))),
    ("MAN_2D", Some((Metric::Manhattan, 2))),
    ("MAN_3D", Some((Metric::Manhattan, 3))),
    ("MAX_2D", Some((Metric::Maximum, 2))),
    ("MAX_3D", Some((Metric::Maximum, 3))),
    ("ATT", Some((Metric::Att, 2))),
    ("GEO", Some((Metric::Geographic, 2))),
];

/// Which cells a matrix lists, row by row, by how their column compares with their row.
type Layout = &'static [Ordering];

/// Each `EDGE_WEIGHT_FORMAT`. One triangle by columns reads as the other does by rows.
const FORMATS: [(&str, Layout); 10] = [
    ("FUNCTION", &[]),
    ("FULL_MATRIX", &[Less, Equal, Greater]),
    ("UPPER_ROW", &[Greater]),
    ("LOWER_ROW", &[Less]),
    ("UPPER_DIAG_ROW", &[Equal, Greater]),
    ("LOWER_DIAG_ROW", &[Less, Equal]),
    ("UPPER_COL", &[Less]),
    ("LOWER_COL", &[Greater]),
    ("UPPER_DIAG_COL", &[Less, Equal]),
    ("LOWER_DIAG_COL", &[Equal, Greater]),
];

/// What the file has said so far.
#[derive(Default)]
struct Parts {
    keys: Vec<String>,
    cities: Option<usize>,
    weight_type: Option<Option<(Metric, usize)>>,
    layout: Layout,
    distances: Option<Distances>,
    display: Option<Vec<Point>>,
    /// The number of the first city, once a list of the cities has shown it.
    first: Option<usize>,
    /// Each fixed edge as the file numbers it, with its line.
    fixed: Vec<(usize, [usize; 2])>,
}

/// A file with none of TSPLIB's keywords is read as a table of [`places`].
pub fn parse(text: &str) -> Result<Map, Fault> {
    let is_tsplib = |line: Line| {
        let key = line.entry().0;
        key.ends_with("_SECTION") || key == "DIMENSION" || key == "EDGE_WEIGHT_TYPE"
    };
    if !fields::lines(text).any(is_tsplib) {
        return places::parse(text);
    }
    let (mut lines, mut parts, mut last) = (fields::lines(text).peekable(), Parts::default(), 1);
    while let Some(line) = lines.next() {
        last = line.number;
        match line.entry() {
            (key, _) if key == "EOF" => break,
            (key, _) if key.ends_with("_SECTION") => parts.section(&line, &key, &mut lines)?,
            (key, value) => parts.entry(&line, &key, value)?,
        }
    }
    if let Some(line) = lines.find(|line| line.entry().0.ends_with("_SECTION")) {
        return line.fault(format!("a section follows the EOF of line {last}"));
    }
    let Some((cities, distances)) = parts.cities.zip(parts.distances) else {
        let section = match parts.weight_type {
            Some(None) => "EDGE_WEIGHT_SECTION",
            _ => "NODE_COORD_SECTION",
        };
        return Err((last, format!("the file ends with no {section}")));
    };
    let has_a_0 = parts.fixed.iter().any(|(_, ends)| ends.contains(&0));
    let first = parts.first.unwrap_or(usize::from(!has_a_0));
    let mut fixed = Vec::new();
    for (line, [a, b]) in parts.fixed {
        if a < first || b >= first + cities {
            return Err((
                line,
                format!(
                    "the cities are numbered from {first} to {}",
                    first + cities - 1
                ),
            ));
        }
        fixed.push(((a - first) as u32, (b - first) as u32));
    }
    fixed.sort_unstable();
    fixed.dedup();
    Ok(Map {
        cities,
        distances,
        fixed,
        display: parts.display,
        scale: None,
        names: Vec::new(),
    })
}

impl Parts {
    fn entry(&mut self, line: &Line, key: &str, value: &str) -> Result<(), Fault> {
        match key {
            "TYPE" if value.eq_ignore_ascii_case("ATSP") => {
                return line
                    .fault("the problem is asymmetric, but distances must be the same both ways");
            }
            "TYPE" => return choose(line, key, value, &[("TSP", ())]),
            "DIMENSION" => {
                if line
                    .fields
                    .iter()
                    .filter(|field| field.ends_with(char::is_numeric))
                    .count()
                    > 1
                {
                    return line.fault("DIMENSION must be one number, with no separators in it");
                }
                self.cities = Some(line.whole(value, key, 1..=MAX_CITIES as i64)? as usize);
            }
            "EDGE_WEIGHT_TYPE" => self.weight_type = Some(choose(line, key, value, &TYPES)?),
            "EDGE_WEIGHT_FORMAT" => self.layout = choose(line, key, value, &FORMATS)?,
            // Names, comments and titles.
            _ => return Ok(()),
        }
        self.once(line, key)
    }

    fn once(&mut self, line: &Line, key: &str) -> Result<(), Fault> {
        if self.keys.iter().any(|earlier| earlier == key) {
            return line.fault(format!("this is a second {key}"));
        }
        self.keys.push(key.into());
        Ok(())
    }

    fn section<'t>(
        &mut self,
        title: &Line,
        key: &str,
        lines: &mut Peekable<impl Iterator<Item = Line<'t>>>,
    ) -> Result<(), Fault> {
        self.once(title, key)?;
        let Some(cities) = self.cities else {
            return title.fault("no DIMENSION stands above this section");
        };
        let Some(weight_type) = self.weight_type else {
            return title.fault("no EDGE_WEIGHT_TYPE stands above this section");
        };
        let rows = std::iter::from_fn(|| lines.next_if(|line| !is_keyword(line)));
        match (key, weight_type) {
            ("NODE_COORD_SECTION", Some((metric, axes))) => {
                let (mut points, first) = points(title, rows, cities, axes)?;
                self.first = Some(first);
                if metric == Metric::Geographic {
                    let east_and_north = |&[north, east, _]: &Point| [east, north, 0.0];
                    self.display = Some(points.iter().map(east_and_north).collect());
                    points = points.into_iter().map(on_globe).collect();
                }
                self.distances = Some(Distances::Between(points, metric));
            }
            ("NODE_COORD_SECTION" | "DISPLAY_DATA_SECTION", _) => {
                let (points, first) = points(title, rows, cities, 2)?;
                (self.display, self.first) = (Some(points), self.first.or(Some(first)));
            }
            ("EDGE_WEIGHT_SECTION", None) => {
                let matrix = matrix(title, rows, cities, self.layout)?;
                self.distances = Some(Distances::Listed(matrix));
            }
            ("EDGE_WEIGHT_SECTION", _) => {
                return title.fault("a matrix needs the EDGE_WEIGHT_TYPE EXPLICIT");
            }
            ("FIXED_EDGES_SECTION", _) => {
                for row in rows.filter(|row| row.fields != ["-1"]) {
                    let [a, b] = row.exactly("two cities")?;
                    let (a, b) = (city(&row, a, cities)?, city(&row, b, cities)?);
                    if a == b {
                        return row.fault("this edge joins a city to itself");
                    }
                    self.fixed.push((row.number, [a.min(b), a.max(b)]));
                }
            }
            _ => return title.fault(format!("{} has no place in a plain tour", quoted(key))),
        }
        Ok(())
    }
}

/// Whether a line ends a section.
fn is_keyword(line: &Line) -> bool {
    line.fields[0].starts_with(char::is_alphabetic) && {
        let key = line.entry().0;
        key.contains('_') || ["EOF", "NAME", "COMMENT", "TYPE", "DIMENSION"].contains(&&*key)
    }
}

fn choose<T: Copy>(line: &Line, key: &str, value: &str, choices: &[(&str, T)]) -> Result<T, Fault> {
    let chosen = choices
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(value));
    chosen.map(|choice| Ok(choice.1)).unwrap_or_else(|| {
        let names: Vec<_> = choices.iter().map(|choice| choice.0).collect();
        let (value, names) = (quoted(value), names.join(" or "));
        line.fault(format!("{key} is {value}, but must be {names}"))
    })
}

fn city(line: &Line, field: &str, cities: usize) -> Result<usize, Fault> {
    Ok(line.whole(field, "a city's number", 0..=cities as i64)? as usize)
}

/// The points in order, and the number of the first, which is 0 or 1.
fn points<'t>(
    title: &Line,
    rows: impl Iterator<Item = Line<'t>>,
    cities: usize,
    axes: usize,
) -> Result<(Vec<Point>, usize), Fault> {
    let (mut points, mut read, mut last) = (vec![None; cities + 1], 0, title.number);
    for row in rows {
        if row.fields.len() != 1 + axes {
            let found = row.fields.len();
            return row.fault(format!(
                "expected a city's number and {axes} coordinates, but found {found} fields"
            ));
        }
        let (city, mut point) = (city(&row, row.fields[0], cities)?, [0.0; 3]);
        for (coordinate, field) in point.iter_mut().zip(&row.fields[1..]) {
            *coordinate = field.parse().unwrap_or(f64::NAN);
            if !(-MAX_COORDINATE..=MAX_COORDINATE).contains(coordinate) {
                let field = quoted(field);
                return row.fault(format!(
                    "a coordinate is {field}, but must be a number within {MAX_COORDINATE:e} of 0"
                ));
            }
        }
        if points[city].replace(point).is_some() {
            return row.fault(format!("city {city} is listed twice"));
        }
        if points[0].is_some() && points[cities].is_some() {
            return row.fault(format!(
                "{cities} cities cannot have both the numbers 0 and {cities}"
            ));
        }
        (read, last) = (read + 1, row.number);
    }
    if read < cities {
        return Err((
            last,
            format!("the section ends after {read} of its {cities} cities"),
        ));
    }
    let first = usize::from(points[0].is_none());
    Ok((points.into_iter().flatten().collect(), first))
}

fn matrix<'t>(
    title: &Line,
    rows: impl Iterator<Item = Line<'t>>,
    cities: usize,
    layout: Layout,
) -> Result<Vec<i32>, Fault> {
    if layout.is_empty() {
        return title.fault("no EDGE_WEIGHT_FORMAT above this section gives the matrix's layout");
    }
    if cities > MAX_CITIES_IN_A_MATRIX {
        return title.fault(format!(
            "DIMENSION is {cities}, but a matrix may have at most {MAX_CITIES_IN_A_MATRIX} cities"
        ));
    }
    let cells = (0..cities).flat_map(|a| (0..cities).map(move |b| (a, b)));
    let mut cells = cells.filter(|(a, b)| layout.contains(&b.cmp(a)));
    let (mut matrix, mut read, mut last) = (vec![0; cities * cities], 0, title.number);
    for row in rows {
        for field in &row.fields {
            let Some((a, b)) = cells.next() else {
                return row.fault(format!(
                    "more follows the {read} distances that {cities} cities have in this layout"
                ));
            };
            let weight = row.whole(field, "a distance", -MAX_WEIGHT..=MAX_WEIGHT)? as i32;
            let back = matrix[b * cities + a];
            if b < a && layout.contains(&Greater) && weight != back {
                let (a, b) = (a + 1, b + 1);
                return row.fault(format!(
                    "the matrix is asymmetric: city {a} to {b} is {weight}, but {b} to {a} is {back}"
                ));
            }
            (matrix[a * cities + b], matrix[b * cities + a]) = (weight, weight);
            read += 1;
        }
        last = row.number;
    }
    match read + cells.count() {
        all if all == read => Ok(matrix),
        all => Err((
            last,
            format!("the section ends after {read} of its {all} distances"),
        )),
    }
}
