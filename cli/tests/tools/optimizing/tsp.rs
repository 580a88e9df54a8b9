//! Tours: each distance and layout of TSPLIB, bad files, and the published optima.

use backtrail::Random;
use serde_json::Value;

use super::{assert_faults, found, mean_cost};
use crate::support::shared_table;
use crate::tool::{run, run_with_input};

const SQUARE: &str = "NAME: square\nTYPE: TSP\nDIMENSION: 4\nEDGE_WEIGHT_TYPE: EUC_2D
NODE_COORD_SECTION\n1 0 0\n2 30 40\n3 30 0\n4 0 40\nEOF\n";

type Distance<'a> = &'a dyn Fn(usize, usize) -> i64;

/// The reported cost, which must be the length of the reported tour.
#[track_caller]
fn checked_cost(result: &Value, cities: usize, distance: Distance) -> i64 {
    let mut tour: Vec<usize> = serde_json::from_value(result["solution"].clone()).unwrap();
    let length = (0..cities)
        .map(|leg| distance(tour[leg], tour[(leg + 1) % cities]))
        .sum();
    assert_eq!(result["cost"], length);
    tour.sort_unstable();
    assert!(tour.into_iter().eq(0..cities));
    length
}

/// The shortest way from `city` through all of `rest` to city 0.
fn shortest(city: usize, rest: &[usize], distance: Distance) -> i64 {
    let by = |&next: &usize| {
        let rest: Vec<_> = rest
            .iter()
            .copied()
            .filter(|&other| other != next)
            .collect();
        distance(city, next) + shortest(next, &rest, distance)
    };
    rest.iter().map(by).min().unwrap_or(distance(city, 0))
}

#[track_caller]
fn assert_optimal_on_seven(text: &str, distance: Distance) {
    let cost = checked_cost(&found("tsp", text, "--max-steps 20000"), 7, distance);
    assert_eq!(cost, shortest(0, &[1, 2, 3, 4, 5, 6], distance), "{text}");
}

fn with_points(kind: &str, points: &[Vec<f64>]) -> String {
    let mut text = format!(
        "DIMENSION : {}\nEDGE_WEIGHT_TYPE : {kind}\nNODE_COORD_SECTION",
        points.len()
    );
    for (city, point) in (1..).zip(points) {
        text += &format!("\n{city}");
        point.iter().for_each(|at| text += &format!(" {at:e}"));
    }
    text
}

fn random_points(cities: usize, axes: usize) -> Vec<Vec<f64>> {
    let mut random = Random::new(1);
    let mut coordinate = |_| (f64::from(random.below(16_000)) - 8000.0) / 100.0;
    (0..cities)
        .map(|_| (0..axes).map(&mut coordinate).collect())
        .collect()
}

/// A distance as TSPLIB's documentation writes it.
#[expect(clippy::approx_constant, reason = "TSPLIB prescribes this value")]
fn documented(kind: &str, a: &[f64], b: &[f64]) -> i64 {
    let apart = || a.iter().zip(b).map(|(a, b)| (a - b).abs());
    let square: f64 = apart().map(|side| side * side).sum();
    let radians = |x: f64| 3.141592 * (x.trunc() + 5.0 * x.fract() / 3.0) / 180.0;
    (match &kind[..3] {
        "EUC" => square.sqrt().round(),
        "CEI" => square.sqrt().ceil(),
        "MAN" => apart().sum::<f64>().round(),
        "MAX" => apart().map(f64::round).fold(0.0, f64::max),
        "ATT" => {
            let root = (square / 10.0).sqrt();
            root.round() + f64::from(root.round() < root)
        }
        _ => {
            let q1 = (radians(a[1]) - radians(b[1])).cos();
            let q2 = (radians(a[0]) - radians(b[0])).cos();
            let q3 = (radians(a[0]) + radians(b[0])).cos();
            6378.388 * (0.5 * ((1.0 + q1) * q2 - (1.0 - q1) * q3)).acos() + 1.0
        }
    }) as i64
}

#[test]
fn every_kind_of_distance_gives_the_optimum() {
    for kind in "EUC_2D EUC_3D CEIL_2D MAN_2D MAN_3D MAX_2D MAX_3D ATT GEO".split(' ') {
        let points = random_points(7, if kind.ends_with("3D") { 3 } else { 2 });
        let distance = |a: usize, b: usize| documented(kind, &points[a], &points[b]);
        assert_optimal_on_seven(&with_points(kind, &points), &distance);
    }
}

#[test]
fn every_layout_of_a_matrix_gives_the_optimum() {
    let distance =
        |a: usize, b: usize| ((a * a + b * b + 7 * a * b) % 23 * usize::from(a != b)) as i64;
    let layouts = "FULL_MATRIX UPPER_ROW LOWER_ROW UPPER_DIAG_ROW LOWER_DIAG_ROW \
        UPPER_COL LOWER_COL UPPER_DIAG_COL LOWER_DIAG_COL";
    for layout in layouts.split(' ') {
        let mut text = format!(
            "DIMENSION: 7\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: {layout}\nEDGE_WEIGHT_SECTION\n"
        );
        for cell in 0..49 {
            let (row, column) = if layout.ends_with("COL") {
                (cell % 7, cell / 7)
            } else {
                (cell / 7, cell % 7)
            };
            let part = ["UPPER", "DIAG", "LOWER"][(row.cmp(&column) as i8 + 1) as usize];
            if layout == "FULL_MATRIX" || layout.contains(part) {
                text += &format!(
                    "{}{}",
                    distance(row, column),
                    if cell % 5 == 0 { '\n' } else { ' ' }
                );
            }
        }
        assert_optimal_on_seven(&text, &distance);
    }
}

#[test]
fn an_asymmetric_problem_is_refused_by_that_name() {
    let text =
        "TYPE: TSP\nDIMENSION: 3\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: FULL_MATRIX
EDGE_WEIGHT_SECTION\n0 1 9\n9 0 1\n1 9 0\n";
    let faults = [
        (
            "",
            "",
            "7: the matrix is asymmetric: city 2 to 1 is 9, but 1 to 2 is 1",
        ),
        ("TSP", "ATSP", "1: the problem is asymmetric"),
        (
            "9 0 1\n1 9 0",
            "1 0",
            "7: the section ends after 5 of its 9 distances",
        ),
        ("0 1 9", "0 NaN 9", "6: a distance is \"NaN\""),
        (
            ": 3",
            ": 900000",
            "5: DIMENSION is 900000, but a matrix may have at most",
        ),
    ];
    assert_faults("tsp", text, &faults);
}

#[test]
fn a_bad_file_gets_its_line_and_its_cause() {
    let faults = [
        (
            "4 0 40\nEOF\n",
            "",
            "8: the section ends after 3 of its 4 cities",
        ),
        (
            " 40\nEOF\n",
            "",
            "9: expected a city's number and 2 coordinates",
        ),
        ("30 40", "NaN 40", "7: a coordinate is \"NaN\""),
        ("30 40", "30 1e999", "7: a coordinate is \"1e999\""),
        ("3 30", "2 30", "8: city 2 is listed twice"),
        (
            ": 4",
            ": 99999999999999999999",
            "3: DIMENSION is \"99999999999999999999\"",
        ),
        ("EUC_2D", "XRAY1", "4: EDGE_WEIGHT_TYPE is \"XRAY1\""),
        (SQUARE, "", "1: the file has neither a NODE_COORD_SECTION"),
        (
            "1 0 0",
            "0 0 0",
            "9: 4 cities cannot have both the numbers 0 and 4",
        ),
    ];
    assert_faults("tsp", SQUARE, &faults);
}

#[test]
fn a_file_as_people_save_it_gives_the_same_tour() {
    let saved = format!(
        "\u{feff}My tour\n\n{}",
        SQUARE.to_lowercase().replace(' ', "\t")
    )
    .replace('\n', " \r\n");
    assert_eq!(found("tsp", &saved, "--max-steps 100")["cost"], 140);
}

#[test]
fn fixed_edges_are_kept_or_there_is_no_tour() {
    let fixed = |edges| SQUARE.replace("EOF", &format!("FIXED_EDGES_SECTION\n{edges}\n-1"));
    assert_eq!(found("tsp", &fixed("1 2"), "--max-steps 5000")["cost"], 160);
    let output = run_with_input("tsp - --json --max-steps 5000", fixed("1 2\n1 3\n1 4"));
    assert!(output.code == 3 && output.json()["solution"].is_null());
}

#[test]
fn tiny_maps_and_cities_in_one_place_have_tours() {
    for cities in [1, 2, 3, 4, 50] {
        for points in [random_points(cities, 2), vec![vec![5.0; 2]; cities]] {
            let result = found("tsp", &with_points("EUC_2D", &points), "--max-steps 3000");
            checked_cost(&result, cities, &|a, b| {
                documented("EUC", &points[a], &points[b])
            });
        }
    }
}

#[test]
fn a_cost_that_is_good_enough_ends_the_search() {
    assert_eq!(
        found("tsp", SQUARE, "--good-enough 140 --timeout 600")["cost"],
        140
    );
}

#[test]
fn the_picture_has_a_corner_for_each_city() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tour.svg");
    assert_eq!(
        run(&format!("tsp --max-steps 0 --svg {}", path.display())).code,
        0
    );
    let text = std::fs::read_to_string(path).unwrap();
    let picture = roxmltree::Document::parse(&text).unwrap();
    let corners = picture
        .descendants()
        .find_map(|node| node.attribute("points"));
    assert_eq!(corners.unwrap().split(' ').count(), 30);
}

#[test]
#[ignore = "slow"]
fn a_tour_of_100_000_cities_improves_from_its_first_steps() {
    let points = random_points(100_000, 2)
        .into_iter()
        .map(|at| vec![at[0] * 1e3, at[1] * 1e3]);
    let points: Vec<_> = points.collect();
    let text = with_points("EUC_2D", &points);
    let costs = [0, 10_000, 1_000_000].map(|steps| {
        let result = found("tsp", &text, &format!("--max-steps {steps}"));
        checked_cost(&result, points.len(), &|a, b| {
            documented("EUC", &points[a], &points[b])
        })
    });
    assert!(costs.is_sorted_by(|a, b| a > b), "{costs:?}");
}

#[test]
#[ignore = "reads ../shared/data"]
fn public_tours_come_close_to_their_optima() {
    for row in shared_table("data/tsplib/answers.tsv") {
        let (steps, allowed) = match &*row[0] {
            "gr96.tsp" => (1_000_000, 1.01),
            "kroA100.tsp" => (1_000_000, 1.005),
            "pcb442.tsp" => (10_000_000, 1.02),
            "pr1002.tsp" => (10_000_000, 1.022),
            _ => (3_000_000, 1.0),
        };
        let ratio =
            mean_cost("tsp", &format!("tsplib/{}", row[0]), steps) / row[1].parse::<f64>().unwrap();
        assert!((1.0..=allowed).contains(&ratio), "{row:?}: {ratio}");
    }
}

#[test]
fn cities_may_be_numbered_from_0() {
    let text = SQUARE.replace("4 0 40", "0 0 40");
    assert_eq!(found("tsp", &text, "--max-steps 5000")["cost"], 140);
    let fixed = text.replace("NODE", "FIXED_EDGES_SECTION\n1 2\n-1\nNODE");
    assert_eq!(found("tsp", &fixed, "--max-steps 5000")["cost"], 160);
    assert_faults(
        "tsp",
        &fixed,
        &[("1 2\n", "1 4\n", "6: the cities are numbered from 0 to 3")],
    );
}

#[test]
fn distances_that_rounding_would_swallow_are_refused() {
    let small = SQUARE.replace(" 30", " 0.2").replace(" 40", " 0.3");
    for metric in ["EUC_2D", "CEIL_2D", "MAX_2D", "ATT"] {
        run_with_input("tsp -", small.replace("EUC_2D", metric)).assert_refused("TSPLIB rounds");
    }
}

#[test]
fn a_table_of_coordinates_is_read_in_any_usual_form() {
    let forms = [
        "name,x,y\na,0,0\nb,30,40\nc,0,40\nd,30,0\n",
        "0,0\n30,40\n0,40\n30,0",
        "4\n 0  0\n30 40\n 0 40\n30  0",
        "1\t0\t0\n2\t30\t40\n3\t0\t40\n4\t30\t0",
        "\"York, UK\",0,0\nLe Mans,30,40\nc,0,40\nd,30,0",
        "\u{feff}My places;;\r\n\r\nY (km);Size;X (km)\r\n0,5;1;0\r\n40,5;2;30\r\n40,5;3;0\r\n0,5;4;30\r\n;;\r\n",
    ];
    for form in forms {
        assert_eq!(
            found("tsp", form, "--max-steps 5000")["cost"],
            140,
            "{form}"
        );
    }
    assert!(
        run_with_input("tsp - --max-steps 5000", forms[4])
            .stdout
            .contains("\n0 York, UK\n")
    );
    let faults = [
        ("b,30,40", "\nb,30,4o", "4: a coordinate is \"4o\""),
        (
            "b,30,40",
            "b,30,5,40",
            "3: this row has 4 cells, but line 2 has 3",
        ),
        ("b,", "b\u{fffd},", "3: the name"),
        (
            "name,x,y\na,0,0",
            "a,0,0,7",
            "1: 3 of this row's cells are numbers",
        ),
        ("d,", "Total,", "5: this row looks like a total"),
        ("b,30,", "b,\"1,250\",", "3: the comma in"),
    ];
    assert_faults("tsp", forms[0], &faults);
}

#[test]
fn the_separator_is_the_one_that_fits_most_rows() {
    for form in [
        "0 0\n30 40\n0 40\n30\t0\n",
        "0,5 0,5\n30,5 40,5\n0,5 40,5\n30,5 0,5\n",
        "1\t0 0\n2\t30 40\n3\t0 40\n4\t30 0\n",
        "name,x,y\na,0,0\nb,30,40\nc,0,40\nd;e|f,30,0\n",
        "Le Mans , 0 , 0\nb , 30 , 40\nc , 0 , 40\nd , 30 , 0\n",
        "# Mine\n#1,0,0\n#2,30,40\n\n# more, 1, 2\n#3,0,40\n#4,30,0\n",
    ] {
        assert_eq!(found("tsp", form, "--max-steps 500")["cost"], 140, "{form}");
    }
}

#[test]
fn a_header_may_be_abbreviated_or_numbered() {
    for header in ["Lat.,Long.", "latitude_deg,longitude_deg"] {
        let octant = found(
            "tsp",
            &format!("{header}\n0,0\n0,90\n90,0"),
            "--max-steps 100",
        );
        assert!((octant["cost"].as_f64().unwrap() - 30_022.67).abs() < 0.01);
    }
    assert_eq!(
        found("tsp", "x1,y1,z1\n0,0,0\n1,2,2", "--max-steps 100")["cost"],
        6
    );
}

#[test]
fn no_row_of_a_table_is_dropped_or_guessed_at() {
    for (text, message) in [
        (
            "x,y\n0,0\n30,40\n#N/A,40\n30,0",
            ":4: a coordinate is \"#N/A\"",
        ),
        ("0 0\n#DIV/0! #DIV/0!\n30 0", ":2: a coordinate is"),
        ("# lat lon\n0 0\n0 90", ":1: this comment may be the header"),
        ("0,0,\"a\n30,40,b\n0,40,c", ":1: a quote here is not closed"),
        ("0,0\n?,?\n30,0", ":2: a coordinate is \"?\""),
        ("a,,\nb,30,40\nc,0,40", ":1: this is neither a place"),
        ("a,?,?\nb,30,40\nc,0,40", ":1: this is neither a place"),
        ("0 0\n30,40\n0,40", ":1: this is neither a place"),
        ("0 0\n30 40\n0 40\n30, 0", ":4: a coordinate is \"30,\""),
        ("name,x,y\na,0,0\nb,30,40\nEOF", ":4: this row has 1 cells"),
        ("1 0 0\n2 30 40\nEOF", ":3: this row has 1 cells"),
        (
            "name,Breite,Länge\na,52,13\nb,48,2",
            ":1: this is neither a place",
        ),
        ("x1,y1,x2,y2\n0,0,1,1", ":1: both \"x1\" and \"x2\""),
        (
            "x,y\n1,0,0\n2,30,40",
            ":2: this row has 3 cells, but line 1 has 2",
        ),
        (
            ",0,1\n0,10,10\n1,30,40",
            ":2: \"0\" is in a column that has no number on line 1",
        ),
        ("0,1,2\na,10,10\nb,30,40", ":1: 3 of this row's cells"),
        ("1 000;2 000\n3 000;4 000", ":1: \"000;2\" is in a column"),
        (
            "x;y\n0;0\n3.000;4.000\n500,5;0",
            ":3: \"3.000\" has a point, but \"500,5\" on line 4",
        ),
        ("x;y\n3.000;4.000\n500;0", ":2: the point in \"3.000\""),
    ] {
        run_with_input("tsp - --max-steps 500", text).assert_refused(message);
    }
}

#[test]
fn distances_from_a_table_are_not_rounded() {
    let small = "0,0\n0.003,0.004\n0,0.004\n0.003,0";
    assert_eq!(found("tsp", small, "--max-steps 5000")["cost"], 0.014);
    let soon = found("tsp", small, "--good-enough 0.0141 --max-steps 5000");
    assert!(soon["cost"] == 0.014 && soon["steps"] != 5000);
    // Three quarters of a great circle, in kilometers.
    let octant = found("tsp", "Lat,Lon\n0,0\n0,90\n90,0", "--max-steps 100");
    assert!((octant["cost"].as_f64().unwrap() - 30_022.67).abs() < 0.01);
}
