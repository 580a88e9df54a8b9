//! A tour as a picture.

use std::fmt::Write;

use backtrail::knights::{Knights, Tour};
use backtrail_cli::Result;
use backtrail_cli::svg::{self, SQUARE, SvgFile};

/// The line changes its color this many times at most, from teal at the start to red at the end.
const SHADES: usize = 64;
/// On a larger board the moves are not numbered.
const MOST_NUMBERED: usize = 400;

/// Checks and saves the tour, if there is one.
pub fn save(file: Option<SvgFile>, knights: &Knights, tour: Option<&Tour>) -> Result<()> {
    let Some(file) = file else {
        return Ok(());
    };
    if let Some(tour) = tour {
        (knights.check(tour.squares()))
            .map_err(|fault| format!("the tour to draw is wrong: {fault}"))?;
    }
    file.save(tour.map(|tour| draw(knights, tour)))
}

/// Draws the tour as a line through the centers of its squares. A closed one returns by dashes.
fn draw(knights: &Knights, tour: &Tour) -> String {
    let center = |(row, column)| (column * SQUARE + SQUARE / 2, row * SQUARE + SQUARE / 2);
    let points: Vec<(u32, u32)> = tour.squares().map(center).collect();
    let last = points.len() - 1;
    let is_numbered = points.len() <= MOST_NUMBERED;

    let width = if is_numbered { 7 } else { 16 };
    let mut pieces = format!(
        "<g fill=\"none\" stroke-width=\"{width}\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n"
    );
    let stride = last.div_ceil(SHADES).max(1);
    for from in (0..last).step_by(stride) {
        let _ = write!(
            pieces,
            "<polyline stroke=\"{}\" points=\"",
            color(from, last)
        );
        for (x, y) in &points[from..=last.min(from + stride)] {
            let _ = write!(pieces, "{x},{y} ");
        }
        pieces += "\"/>\n";
    }
    if tour.is_closed() {
        let ((x1, y1), (x2, y2)) = (points[last], points[0]);
        let style = r##"stroke="#4a5263" stroke-dasharray="4 16""##;
        let _ = writeln!(
            pieces,
            r#"<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" {style}/>"#
        );
    }
    pieces += "</g>\n<g font-family=\"sans-serif\" font-size=\"27\" font-weight=\"600\" text-anchor=\"middle\">\n";
    for (index, (x, y)) in points.iter().enumerate() {
        let is_end = index == 0 || index == last;
        if is_numbered || is_end {
            let radius = if is_end { 38 } else { 27 };
            let fill = color(index, last);
            let _ = write!(
                pieces,
                r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>"#
            );
        }
        if is_numbered {
            let (baseline, number) = (y + 10, index + 1);
            let small = if number > 99 { " font-size=\"22\"" } else { "" };
            let _ = writeln!(
                pieces,
                r##"<text x="{x}" y="{baseline}" fill="#fff"{small}>{number}</text>"##
            );
        }
    }
    pieces += "</g>\n";

    let (rows, columns) = (tour.rows(), tour.columns());
    let kind = if tour.is_closed() {
        "A closed"
    } else {
        "An open"
    };
    let title = format!("{kind} knight's tour of a {rows}x{columns} board");
    svg::board(&title, (rows, columns), knights.holes(), &pieces)
}

fn color(index: usize, last: usize) -> String {
    const STOPS: [[f64; 3]; 4] = [
        [14., 132., 140.],
        [47., 98., 208.],
        [140., 68., 184.],
        [208., 60., 72.],
    ];
    let along = 3.0 * index as f64 / last.max(1) as f64;
    let stop = (along as usize).min(2);
    let (from, to, share) = (STOPS[stop], STOPS[stop + 1], along - stop as f64);
    let [red, green, blue] = [0, 1, 2].map(|i| (from[i] + (to[i] - from[i]) * share) as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
