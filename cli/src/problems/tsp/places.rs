//! Reading a table of places, as a spreadsheet saves it: coordinates, and perhaps names and a header.

use std::ops::RangeInclusive;

use super::map::{Distances, MAX_CITIES, MAX_COORDINATE, Map, Metric, Point, on_sphere};
use super::table::{self, Row, SEPARATORS, number};
use crate::fields::{Fault, quoted};
use crate::input::NOT_UTF_8;

/// What a header may call each column, as [`column_name`] gives it.
const PLANE: [&[&str]; 3] = [
    &["x", "east", "easting"],
    &["y", "north", "northing"],
    &["z"],
];
const GLOBE: [&[&str]; 2] = [&["lon", "long", "lng", "longitude"], &["lat", "latitude"]];
const NAMES: &[&str] = &["name", "city", "place", "town", "label"];

/// Searches need whole distances, so the map is scaled to about ten to this power.
const DIGITS: f64 = 10.0;

const HEADER: &str = "a header that names the columns x and y, or lat and lon";
const REMARK: &str = "put `# ` before a remark";

/// Which cells of a row hold what.
struct Columns {
    /// East, north, and perhaps up.
    axes: Vec<usize>,
    is_globe: bool,
    name: Option<usize>,
}

pub fn parse(text: &str) -> Result<Map, Fault> {
    let separator = table::separator(text);
    let (mut rows, mut comments) = (Vec::new(), Vec::new());
    for row in table::rows(text, separator) {
        if rows.len() > MAX_CITIES {
            return row.fault(format!("there may be {MAX_CITIES} places at most"));
        } else if row.cells.iter().any(|cell| cell.contains('\n')) {
            // A stray quote would swallow the rows below it.
            return row.fault("a quote here is not closed on this line");
        } else if !row.is_comment {
            rows.push(row);
        } else if rows.is_empty() {
            comments.push(row);
        }
    }
    let (columns, rows) = columns_and_places(&rows, &comments)?;

    let (mut points, mut names) = (Vec::new(), Vec::new());
    for row in rows {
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
    refuse_doubtful_marks(rows, &columns, separator)?;
    Ok(map(points, columns.is_globe, names))
}

/// Only a header shows where titles end. Without one, a title may be a place that lacks its numbers.
fn columns_and_places<'r>(
    mut rows: &'r [Row],
    comments: &[Row],
) -> Result<(Columns, &'r [Row]), Fault> {
    let places = rows.iter().filter(|row| row.numbers() >= 2).count();
    if places == 0 {
        let cause = "the file has neither a NODE_COORD_SECTION nor rows of coordinates";
        return Err((1, cause.into()));
    }
    // Some files begin with the number of places.
    if rows[0].cells.len() == 1 && rows[0].cells[0] == places.to_string() {
        rows = &rows[1..];
    }
    let is_words =
        |row: &&Row| row.numbers() < 2 && row.cells.as_slice().contains(char::is_alphabetic);
    for (header, below) in rows.iter().take_while(is_words).zip(1..) {
        if let Some(columns) = Columns::named_in(header)? {
            let rows = &rows[below..];
            let (named, width) = (header.cells.len(), rows[0].cells.len());
            let mut unmatched =
                (header.cells.iter().skip(width)).chain(rows[0].cells.iter().skip(named));
            if unmatched.any(|cell| !cell.is_empty()) {
                return Err(other_width(&rows[0], header));
            }
            return refuse_other_widths(rows).map(|()| (columns, rows));
        }
    }
    // NumPy writes its header as a comment, which matters unless it names a plane.
    for comment in comments {
        if matches!(Columns::named_in(comment), Ok(Some(it)) if it.is_globe || it.axes.len() > 2) {
            return comment.fault("this comment may be the header; remove its #, or the line");
        }
    }
    Ok((Columns::guessed(rows)?, rows))
}

fn other_width(row: &Row, first: &Row) -> Fault {
    let (width, line, usual) = (row.cells.len(), first.line, first.cells.len());
    let cause = format!(
        "this row has {width} cells, but line {line} has {usual}; part all rows alike, and {REMARK}"
    );
    (row.line, cause)
}

fn refuse_other_widths(rows: &[Row]) -> Result<(), Fault> {
    let odd = rows
        .iter()
        .find(|row| row.cells.len() != rows[0].cells.len());
    odd.map_or(Ok(()), |row| Err(other_width(row, &rows[0])))
}

/// `1,250` may be 1.25 or 1250, unless another number shows that the mark is for decimals. So may
/// `1.250` between semicolons, which spreadsheets write where a point marks thousands.
fn refuse_doubtful_marks(rows: &[Row], columns: &Columns, separator: char) -> Result<(), Fault> {
    let with = |mark: char| {
        let cells = rows.iter().flat_map(|row| {
            columns
                .axes
                .iter()
                .map(move |&axis| (row, &row.cells[axis]))
        });
        cells.filter(move |(_, cell)| cell.contains(mark))
    };
    let (mark, name, (row, cell)) = match (with('.').next(), with(',').next()) {
        (Some((row, point)), Some((other, comma))) => {
            let (point, comma, line) = (quoted(point), quoted(comma), other.line);
            return row.fault(format!(
                "{point} has a point, but {comma} on line {line} has a comma; use one mark for decimals, and none for thousands"
            ));
        }
        (Some(first), None) if separator == ';' => ('.', "point", first),
        (None, Some(first)) => (',', "comma", first),
        _ => return Ok(()),
    };
    let may_be_thousands = |(_, cell): (_, &str)| {
        let parts = cell.trim_start_matches(['-', '+']).split_once(mark);
        parts.is_some_and(|(before, after)| {
            matches!(before.len(), 1..=3) && before != "0" && after.len() == 3
        })
    };
    if columns.is_globe || !with(mark).all(may_be_thousands) {
        return Ok(());
    }
    row.fault(format!(
        "the {name} in {} may mark decimals or thousands; add a 0 to decimals, or leave the {name} out",
        quoted(cell)
    ))
}

/// A header's cell in lower case, without digits, punctuation, a unit in brackets or `deg`.
fn column_name(cell: &str) -> String {
    let name = cell
        .split(['(', '['])
        .next()
        .unwrap_or_default()
        .to_lowercase();
    let words = name.split(|c: char| !c.is_alphabetic());
    words
        .filter(|word| !["deg", "degrees"].contains(word))
        .collect()
}

impl Columns {
    fn named_in(header: &Row) -> Result<Option<Self>, Fault> {
        let cells = Vec::from_iter(header.cells.iter().map(column_name));
        let column = |names: &[&str]| cells.iter().position(|cell| names.contains(&&**cell));
        let axes =
            |names: &[&[&str]]| Vec::from_iter(names.iter().map_while(|names| column(names)));
        let is_globe = axes(&PLANE).len() < 2;
        let names: &[_] = if is_globe { &GLOBE } else { &PLANE };
        let axes = axes(names);
        if axes.len() < 2 {
            return Ok(None);
        }
        for (&axis, names) in axes.iter().zip(names) {
            if let Some(twin) = (axis + 1..cells.len()).find(|&at| names.contains(&&*cells[at])) {
                let [one, other] = [axis, twin].map(|at| quoted(&header.cells[at]));
                return header.fault(format!(
                    "both {one} and {other} may be the {} column; rename one",
                    names[0]
                ));
            }
        }
        let name = column(NAMES);
        Ok(Some(Self {
            axes,
            is_globe,
            name,
        }))
    }

    /// With no header, a row has two numbers, or three of which the first counts the rows.
    fn guessed(rows: &[Row]) -> Result<Self, Fault> {
        let first = &rows[0];
        if first.numbers() < 2 {
            return first.fault(format!(
                "this is neither a place with two coordinates nor {HEADER}; {REMARK}"
            ));
        }
        let value = |row: &Row, column: usize| row.cells.get(column).and_then(number);
        let is_number = |row: &Row, column: usize| value(row, column).is_some();
        let (mut axes, others): (Vec<_>, Vec<_>) =
            (0..first.cells.len()).partition(|&column| is_number(first, column));
        if let [column, _, _] = axes[..] {
            let counts = |from: u32| {
                let mut values = (from..).zip(rows).map(|(at, row)| (at, value(row, column)));
                values.all(|(at, value)| value.is_none_or(|value| value == f64::from(at)))
            };
            // One number alone counts nothing: `0,1,2` may be a header above names.
            let is_numbered = rows.iter().take(2).all(|row| is_number(row, column));
            if is_numbered && (counts(0) || counts(1)) {
                axes.remove(0);
            }
        }
        if axes.len() != 2 {
            let found = axes.len();
            return first.fault(format!(
                "{found} of this row's cells are numbers; give two coordinates in each row, or {HEADER}"
            ));
        }
        refuse_other_widths(rows)?;
        // Numbers among the names show that the first row is a header, or that cells are split wrongly.
        let is_numeric = |cell: &str| {
            let mut parts = cell.split(SEPARATORS).filter(|part| !part.is_empty());
            !cell.is_empty() && parts.all(|part| number(part).is_some())
        };
        for row in rows {
            if let Some(&column) = others
                .iter()
                .find(|&&column| is_numeric(&row.cells[column]))
            {
                let (cell, line) = (quoted(&row.cells[column]), first.line);
                return row.fault(format!(
                    "{cell} is in a column that has no number on line {line}; part all rows alike, under {HEADER}"
                ));
            }
        }
        let name = others
            .into_iter()
            .find(|&column| !first.cells[column].is_empty());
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
