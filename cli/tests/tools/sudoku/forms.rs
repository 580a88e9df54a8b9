//! The reader.

use proptest::prelude::*;

use super::{PUZZLE, SOLUTION, grid};
use backtrail_cli::problems::sudoku::model::Grid;
use backtrail_cli::problems::sudoku::reader::parse;

fn grids(text: &str) -> Vec<Grid> {
    let puzzles = parse(text).unwrap_or_else(|error| panic!("{error} in\n{text}"));
    puzzles.iter().map(|puzzle| puzzle.grid).collect()
}

fn cells(text: &str, blank: &str, separator: &str) -> String {
    let cell = |c: char| c.to_string().replace('.', blank);
    Vec::from_iter(text.chars().map(cell)).join(separator)
}

fn rows(puzzle: &str, row: impl Fn(&str) -> String) -> String {
    (0..9).map(|r| row(&puzzle[r * 9..][..9]) + "\n").collect()
}

fn boxes(row: &str, between: &str) -> String {
    [&row[..3], &row[3..6], &row[6..]].join(between)
}

fn ruled(text: &str, rule: &str) -> String {
    let lines = Vec::from_iter(text.lines());
    let bands = lines.chunks(3).map(|band| band.join("\n"));
    Vec::from_iter(bands).join(&format!("\n{rule}\n")) + "\n"
}

fn forms(puzzle: &str) -> Vec<String> {
    let plain = rows(puzzle, str::to_owned);
    let table = |blank, separator| rows(puzzle, |row| cells(row, blank, separator));
    let framed = |left: &str, blank, separator, right: &str| {
        rows(puzzle, |row| {
            format!("{left}{}{right}", cells(row, blank, separator))
        })
    };
    let mut forms = vec![
        format!("{puzzle}:1:{SOLUTION}\n"),
        format!("Puzzle 1: {puzzle}\n"),
        format!("Puzzle #1: {puzzle}\n"),
        format!("17: {puzzle}\n"),
        format!("17:hard:{puzzle}:{SOLUTION}\n"),
        format!("Hard: {}\n", plain.replace('\n', " ")),
        format!("Hard: {}\n", cells(puzzle, "", ",")),
        format!("https://example.org/play?board={puzzle}\n"),
        format!("[Puzzle]\n{plain}[State]\n{plain}\n[Colours]\n{plain}"),
        format!(
            "[Puzzle]\n{plain}[PencilMarks]\n{}",
            ",,124,26,,,,,\n".repeat(9)
        ),
        format!("id,puzzle,solution,rating\n7,\"{puzzle}\",{SOLUTION},2.5\n"),
        format!("# by nobody\r\n\u{feff}{puzzle}  # hard\r\n"),
        format!("{}\n", plain.replace('\n', " ")),
        format!("Grid 01\n{}", plain.replace('.', "0")),
        format!("Sudoku of 2020-01-31\n\n{}", plain.replace('\n', " \n\n")),
        ruled(&plain, ""),
        ruled(&plain, "---------"),
        ruled(&rows(puzzle, |row| boxes(row, "|")), "---+---+---"),
        ruled(&rows(puzzle, |row| boxes(row, " │ ")), "────┼─────┼────"),
        rows(puzzle, |row| boxes(row, "-")),
        format!(
            "*-----------*\n{}'-----------'\n",
            rows(puzzle, |row| format!("|{}|", boxes(row, "|")))
        ),
        format!(
            "|A|B|C|D|E|F|G|H|I|\n|:-:|:-:|\n{}",
            framed("| ", " ", " | ", " |")
        ),
        format!("[\n{}]\n", framed("  [", "0", ", ", "],")),
        format!("[{}]\n", framed("['", ".", "','", "'],").replace('\n', "")),
        format!("c1,c2,c3,c4,c5,c6,c7,c8,c9\n{}", table("", ",")),
        framed("\"", "", "\";\"", "\""),
        framed("", "0", ".000e+00 ", ".000e+00"),
        framed("", "", ",", ","),
        framed(",", "", ",", ",,"),
        table("", ",")
            .chars()
            .map(|c| {
                if c.is_numeric() {
                    format!("{c}.0")
                } else {
                    c.into()
                }
            })
            .collect(),
    ];
    for blank in [".", "0", "_", "-", "x", "X", "*", ""] {
        for separator in [",", ";", "\t", ", ", "|", " ", ""] {
            if !blank.is_empty() || !matches!(separator, " " | "") {
                forms.extend([
                    table(blank, separator),
                    cells(puzzle, blank, separator) + "\n",
                ]);
            }
        }
    }
    forms
}

#[test]
fn every_form_gives_the_same_puzzles() {
    for (first, second) in forms(PUZZLE).iter().zip(forms(SOLUTION)) {
        assert_eq!(
            grids(first.trim_end_matches('\n')),
            [grid(PUZZLE)],
            "{first}"
        );
        for between in ["", "\n", "Grid 02\n"] {
            let text = format!("{second}{between}{second}\n{first}");
            assert_eq!(
                grids(&text),
                [SOLUTION, SOLUTION, PUZZLE].map(grid),
                "{text}"
            );
        }
    }
}

#[test]
fn a_spreadsheets_empty_rows_are_blanks_only_where_the_grid_needs_them() {
    let table = |puzzle, blank| rows(puzzle, |row| cells(row, blank, ","));
    let empty = ",,,,,,,,\n";
    assert_eq!(
        grids(&format!("{empty}{}{empty}", table(PUZZLE, "0"))),
        [grid(PUZZLE)]
    );
    assert_eq!(grids(&empty.repeat(9)), [[0; 81]]);
    let error = parse(&format!("{}{empty}", table(PUZZLE, ""))).unwrap_err();
    assert!(
        error
            .to_string()
            .starts_with("5: cannot tell which empty lines")
    );
}

#[test]
fn a_malformed_file_is_refused_with_its_line_and_cause() {
    let plain = rows(PUZZLE, str::to_owned);
    let table = rows(PUZZLE, |row| cells(row, "", ","));
    for (text, message) in [
        (String::new(), "1: no puzzle"),
        ("just words".into(), "1: no puzzle"),
        (format!("\n{PUZZLE}1"), "2: this line has 82 cells"),
        (
            format!("{}:1:{SOLUTION}", &PUZZLE[1..]),
            "1: this line has 80 cells",
        ),
        (
            format!("{},{SOLUTION}", &PUZZLE[40..]),
            "1: this line has 41 cells",
        ),
        (format!("{PUZZLE} {PUZZLE}"), "1: this line has two puzzles"),
        (PUZZLE.replacen('2', "z", 1), "1: 'z' is not a cell"),
        (plain.replacen("47", "4o", 1), "4: 'o' is not a cell"),
        (plain.replacen("47", "4", 1), "4: this line has 8 cells"),
        (
            plain.replacen("9.2.6..8.", "10 2 . 6 . . 8 .", 1),
            "1: 10 is not a cell",
        ),
        (
            table.replacen("4,7", "4,,7", 1),
            "4: this line has 10 cells",
        ),
        (
            plain[10..].into(),
            "1: the grid that begins here has 8 rows",
        ),
        (
            format!("123456789\n{plain}"),
            "1: the grid that begins here has 10 rows",
        ),
        (
            format!("{}\n{plain}123456789", &plain[10..]),
            "1: the grid that begins here has 8 rows",
        ),
        (
            format!("{plain}Grid 02\n{}", &plain[20..]),
            "11: the grid that begins here has 7 rows",
        ),
        (
            ",,1,,,,,,,\n".repeat(9),
            "1: cannot tell which empty columns",
        ),
        (
            (0..9)
                .zip(rows(PUZZLE, |row| cells(row, "0", ",")).lines())
                .fold(",0,1,2,3,4,5,6,7,8".into(), |text, (index, row)| {
                    format!("{text}\n{index},{row}")
                }),
            "2: this line has 10 cells, one too many; remove any index column",
        ),
        ("1".repeat(10_001), "1: this line is longer than the limit"),
    ] {
        let error = parse(&text).expect_err(&text).to_string();
        assert!(error.starts_with(message), "{error} in\n{text}");
    }
}

#[test]
fn another_size_is_refused_as_such() {
    for (row, size) in [
        (".23.56.89.BC.EF.\n", 16),
        ("1 . . 4 . 16 . . . 10 . . . . 7 .\n", 16),
        ("1,,,4,,16,,,,10,,,,,7,\n", 16),
        ("AB..E.G..J..M.O.\n", 16),
        ("1..4.6\n", 6),
        ("1..4\n", 4),
    ] {
        for text in [row.repeat(size), row.repeat(size).replace('\n', "")] {
            let error = parse(&text).expect_err(&text).to_string();
            assert!(error.contains("only 9×9 is read"), "{error} in\n{text}");
        }
    }
}

#[test]
fn a_puzzle_that_cannot_be_read_is_not_taken_for_a_title() {
    let plain = rows(PUZZLE, str::to_owned);
    for unread in [
        format!("Hard {}", plain.replace('\n', " ")),
        format!("Hard,{}", cells(PUZZLE, "", ",")),
        format!("Hard: {}", &PUZZLE[1..]),
        format!("Hard: {}", PUZZLE.replace('.', "□")),
        PUZZLE.replace('.', "o"),
        plain.replace('.', "o"),
        rows(PUZZLE, |row| format!("First row: {row}")),
    ] {
        let text = format!("{SOLUTION}\n{unread}\n{SOLUTION}");
        assert!(parse(&text).expect_err(&text).line > 1);
    }
}

proptest! {
    #![proptest_config(crate::support::seeded(3000))]

    #[test]
    fn the_reader_never_panics_and_gives_only_digits(
        parts in prop::collection::vec(prop::sample::select(forms(PUZZLE)), 1..3),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..12usize, "[0-9.,;|:#x\t\n +-]{0,3}|\\PC"), 0..4),
    ) {
        let mut chars = Vec::from_iter(parts.concat().chars());
        for (at, removed, inserted) in edits {
            let at = at.index(chars.len());
            chars.splice(at..chars.len().min(at + removed), inserted.chars());
        }
        let text = String::from_iter(chars);
        match parse(&text) {
            Ok(puzzles) => prop_assert!(puzzles.iter().flat_map(|puzzle| puzzle.grid).all(|digit| digit <= 9)),
            Err(error) => prop_assert!((1..=text.lines().count().max(1)).contains(&error.line)),
        }
    }
}
