//! Reading a table of places, as a spreadsheet saves it: coordinates, and perhaps names and a header.

use std::ops::RangeInclusive;

use super::map::{Distances, MAX_CITIES, MAX_COORDINATE, Map, Metric, Point, on_sphere};
use crate::fields::{Fault, quoted};
use crate::input::NOT_UTF_8;

/// What a header may call each column, in lower case and without a unit in brackets.
const PLANE: [&[&str]; 3] = [
    &["x", "east", "easting"],
    &["y", "north", "northing"],
    &["z"],
];
const GLOBE: [&[&str]; 2] = [&["lon", "long", "lng", "longitude"], &["lat", "latitude"]];
const NAMES: &[&str] = &["name", "city", "place", "town", "label"];

/// Searches need whole distances, so the map is scaled to about ten to this power.
const DIGITS: f64 = 10.0;

struct Row {
    line: usize,
    cells: csv::StringRecord,
}

/// Which cells of a row hold what.
struct Columns {
    /// East, north, and perhaps up.
    axes: Vec<usize>,
    is_globe: bool,
    name: Option<usize>,
}

pub fn parse(text: &str) -> Result<Map, Fault> {
    let rows = rows(text)?;
    let numbers = |row: &Row| row.cells.iter().filter_map(number).count();
    let titles = rows.iter().take_while(|row| numbers(row) < 2);
    let header = (titles.enumerate()).find_map(|(at, row)| Some((at, Columns::named_in(row)?)));
    let (rows, columns) = match header {
        Some((at, columns)) => (&rows[at + 1..], Some(columns)),
        None => match &rows[rows.iter().take_while(|row| numbers(row) == 0).count()..] {
            // Some files begin with the number of places.
            [count, rows @ ..]
                if numbers(count) == 1 && count.cells[0] == rows.len().to_string() =>
            {
                (rows, None)
            }
            rows => (rows, None),
        },
    };
    let Some(first) = rows.first() else {
        return Err((
            1,
            "the file has neither a NODE_COORD_SECTION nor rows of coordinates".into(),
        ));
    };
    let columns = columns.map_or_else(|| Columns::guessed(rows), Ok)?;
    refuse_commas_of_thousands(rows, &columns)?;

    let (mut points, mut names) = (Vec::new(), Vec::new());
    for row in rows {
        let (width, usual) = (row.cells.len(), first.cells.len());
        if width != usual {
            return Err((
                row.line,
                format!(
                    "this row has {width} cells, but line {} has {usual}",
                    first.line
                ),
            ));
        }
        points.push(columns.point(row)?);
        if let Some(name) = columns.name.and_then(|column| row.cells.get(column)) {
            if name.contains(char::REPLACEMENT_CHARACTER) {
                return Err((
                    row.line,
                    format!("the name {} has {NOT_UTF_8}", quoted(name)),
                ));
            }
            if ["total", "totals", "sum"].contains(&&*name.to_lowercase()) {
                return Err((
                    row.line,
                    "this row looks like a total, not a place; remove it".into(),
                ));
            }
            names.push(name.into());
        }
    }
    Ok(map(points, columns.is_globe, names))
}

/// The rows that are not empty or comments. The last one shows what parts the cells.
fn rows(text: &str) -> Result<Vec<Row>, Fault> {
    let is_content = |line: &&str| !line.starts_with('#') && line.contains(char::is_alphanumeric);
    let last = text
        .lines()
        .map(str::trim)
        .rfind(is_content)
        .unwrap_or_default();
    let unquoted: String = last.split('"').step_by(2).collect();
    let separator = b"\t;|,"
        .iter()
        .find(|byte| unquoted.as_bytes().contains(byte));
    let separator = separator.copied().unwrap_or(b' ');
    let mut reader = (csv::ReaderBuilder::new().delimiter(separator))
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(text.as_bytes());

    let mut rows = Vec::new();
    for record in reader.records() {
        let mut cells = record.map_err(|error| (1, error.to_string()))?;
        // The reader's position is from before any empty lines.
        let line = cells.position().map_or(1, |from| {
            let empty = text[from.byte() as usize..]
                .bytes()
                .take_while(|&byte| byte == b'\n');
            from.line() as usize + empty.count()
        });
        if separator == b' ' {
            cells = cells.iter().filter(|cell| !cell.is_empty()).collect();
        }
        let is_comment = cells.get(0).is_some_and(|first| first.starts_with('#'))
            && (cells.len() == 1
                || separator == b' '
                || cells.iter().filter_map(number).count() < 2);
        if !is_comment && cells.as_slice().contains(char::is_alphanumeric) {
            rows.push(Row { line, cells });
        }
        if rows.len() > MAX_CITIES + 1 {
            return Err((line, format!("there may be {MAX_CITIES} places at most")));
        }
    }
    Ok(rows)
}

/// A comma that has not parted two cells marks decimals.
fn number(cell: &str) -> Option<f64> {
    let number: f64 = cell.replacen(',', ".", 1).parse().ok()?;
    number.is_finite().then_some(number)
}

/// `1,250` may be 1.25 or 1250, unless another number in the file shows that commas mark decimals.
fn refuse_commas_of_thousands(rows: &[Row], columns: &Columns) -> Result<(), Fault> {
    let mut doubtful = None;
    for row in rows {
        for cell in columns
            .axes
            .iter()
            .filter_map(|&column| row.cells.get(column))
        {
            match cell.trim_start_matches('-').split_once(',') {
                Some((before, after)) if before.len() <= 3 && before != "0" && after.len() == 3 => {
                    doubtful = doubtful.or(Some((row.line, cell)));
                }
                Some(_) => return Ok(()),
                None => {}
            }
        }
    }
    match doubtful {
        Some((line, cell)) if !columns.is_globe => Err((
            line,
            format!(
                "the comma in {} may mark decimals or thousands; use a point, or leave it out",
                quoted(cell)
            ),
        )),
        _ => Ok(()),
    }
}

impl Columns {
    fn named_in(header: &Row) -> Option<Self> {
        let column = |names: &[&str]| {
            let name = |cell: &str| {
                cell.split(['(', '['])
                    .next()
                    .unwrap_or_default()
                    .trim()
                    .to_lowercase()
            };
            header
                .cells
                .iter()
                .position(|cell| names.contains(&&*name(cell)))
        };
        let axes =
            |names: &[&[&str]]| Vec::from_iter(names.iter().map_while(|names| column(names)));
        let is_globe = axes(&PLANE).len() < 2;
        let axes = axes(if is_globe { &GLOBE } else { &PLANE });
        let name = column(NAMES);
        (axes.len() >= 2).then_some(Self {
            axes,
            is_globe,
            name,
        })
    }

    /// With no header, a row has two numbers, or three of which the first counts the rows.
    fn guessed(rows: &[Row]) -> Result<Self, Fault> {
        let first = &rows[0].cells;
        let value = |row: &Row, column: usize| row.cells.get(column).and_then(number);
        let numeric = |&column: &usize| rows.iter().all(|row| value(row, column).is_some());
        let mut axes =
            Vec::from_iter((0..first.len()).filter(|&column| number(&first[column]).is_some()));
        if let [column, _, _] = axes[..] {
            let counts = |from: u32| {
                (from..)
                    .zip(rows)
                    .all(|(at, row)| value(row, column) == Some(at.into()))
            };
            if counts(0) || counts(1) || !numeric(&column) {
                axes.remove(0);
            }
        }
        if axes.len() != 2 {
            let found = axes.len();
            let cure =
                "give two coordinates in each row, or a header that names the columns x and y";
            return Err((
                rows[0].line,
                format!("{found} of this row's cells are numbers; {cure}"),
            ));
        }
        let name = first
            .iter()
            .position(|cell| number(cell).is_none() && !cell.is_empty());
        Ok(Self {
            axes,
            is_globe: false,
            name,
        })
    }

    fn point(&self, row: &Row) -> Result<Point, Fault> {
        let mut point = [0.0; 3];
        for (axis, &column) in self.axes.iter().enumerate() {
            let (what, reach) = match self.is_globe {
                true => [("longitude", 360.0), ("latitude", 90.0)][axis],
                false => ("coordinate", MAX_COORDINATE),
            };
            let (cell, range) = (
                row.cells.get(column).unwrap_or_default(),
                RangeInclusive::new(-reach, reach),
            );
            point[axis] = number(cell)
                .filter(|it| range.contains(it))
                .ok_or_else(|| {
                    (
                        row.line,
                        format!(
                            "a {what} is {}, but must be a number within {reach} of 0",
                            quoted(cell)
                        ),
                    )
                })?;
        }
        Ok(point)
    }
}

fn map(places: Vec<Point>, is_globe: bool, names: Vec<String>) -> Map {
    let (distances, scale) = if is_globe {
        let points = places
            .iter()
            .map(|[east, north, _]| on_sphere(north.to_radians(), east.to_radians()));
        (
            Distances::Between(points.collect(), Metric::GreatCircle),
            1e6,
        )
    } else {
        let from_first = |place: &Point| [0, 1, 2].map(|axis| place[axis] - places[0][axis]);
        let reach = places
            .iter()
            .flat_map(from_first)
            .map(f64::abs)
            .fold(1e-200, f64::max);
        let scale = 10f64.powf(DIGITS - reach.log10().ceil()).max(1.0);
        let points = places
            .iter()
            .map(|place| from_first(place).map(|it| it * scale));
        (
            Distances::Between(points.collect(), Metric::Euclidean),
            scale,
        )
    };
    Map {
        cities: places.len(),
        distances,
        fixed: Vec::new(),
        display: is_globe.then_some(places),
        scale: Some(scale),
        names,
    }
}
