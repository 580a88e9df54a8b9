//! Bad input gets a message with its line, and never a verdict, a panic or a hang.

use backtrail::constraints::Solver;
use backtrail::prelude::*;

use super::generator::Case;
use super::*;

#[track_caller]
fn assert_refused(output: &Output, message: &str) {
    let is_refused = output.code == 1 && output.stdout.is_empty();
    assert!(
        is_refused && output.stderr.contains(message),
        "{message}: {output:?}"
    );
}

#[test]
fn each_fault_is_named_with_its_line() {
    let nested = format!("solve :: {} satisfy;", "a(".repeat(100_000));
    #[rustfmt::skip]
    let faults = [
        ("var float: f;", "floats are not supported"),
        ("var 0.0..1.5: f;", "floats are not supported"),
        ("constraint int_le(x, 1e3);", "floats are not supported"),
        ("float: f = 0.5; constraint int_le(x, f);", "floats are not supported"),
        ("var 1..3: caf\u{fffd};", "this line has bytes that are not UTF-8; save"),
        ("var set of 1..3: s;", "set variables are not supported"),
        ("constraint sudoku(x);", "`sudoku`: no such predicate"),
        ("constraint sudoku_reif(x, b);", "`sudoku_reif`: no such predicate"),
        ("constraint int_le(x);", "`int_le`: no such predicate"),
        ("constraint int_le(x, y);", "`y` is not declared"),
        ("constraint int_le(x, [1]);", "`int_le`: expected an integer"),
        ("constraint bool_clause([x], []);", "`bool_clause`: expected a Boolean"),
        ("constraint int_lin_le([1, 2], [x], 3);", "`int_lin_le`: the arrays have lengths 2 and 1"),
        ("constraint backtrail_no_overlap([x], []);", "`backtrail_no_overlap` has arrays of lengths"),
        ("constraint int_lin_le_reif([4611686018427387904], [x], 1, b);", "`int_lin_le_reif` can reach"),
        ("constraint int_le(x, 9223372036854775808);", "the number 9223372036854775808 does not fit"),
        ("constraint int_le(x, 2)", "expected `;`, but found `solve`"),
        ("constraint int_le(x 2);", "expected `,` or `)`, but found `2`"),
        ("constraint int_le(x, 2) :: name(\"open);", "this string does not end"),
        ("var 1..3: x;", "`x` is declared twice"),
        ("array [1..2] of int: a = [1];", "expected an array of 2, but found an array of 1"),
        ("array [1..1] of var int: a :: output_array([1..2]) = [x];", "expected `output_var`"),
        ("array [1..99999999999] of var bool: a;", "there may be 16777216 variables"),
        ("include \"globals.mzn\";", "expected a declaration or a constraint, but found `include`"),
        ("solve satisfy; var bool: c;", "expected the end of the file"),
        (&nested, "annotations may nest 64 deep"),
    ];
    for (item, message) in faults {
        let model = format!(
            "var 1..3: x; var bool: b :: output_var;\n% A comment.\n{item}\nsolve satisfy;\n"
        );
        assert_refused(&solve("", &model), &format!("standard input:3: {message}"));
    }
    assert_refused(&solve("", "var 1..3: x;\n"), ":1: expected a `solve` item");
    assert_refused(
        &solve("", "{\"variables\": {}}\n"),
        ":1: FlatZinc JSON is not",
    );
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((256 << 20) + 1).unwrap();
    let output = crate::tool::run(&format!("flatzinc {}", file.path().display()));
    assert_refused(&output, "larger than the limit of 256 MiB");
}

/// Damages random models, and reads, builds and searches whatever comes of it.
fn fuzz(cases: u64) {
    let scraps = "[ ] { } ( ) , ; : :: .. = - % \" \n 0 -1 1.5 0x7f é v0 v5 a a[2] [] {} 1..0 int bool \
        var array set of true output_var _reif _imp 4611686018427387903 -4611686018427387903 \
        2147483648 9223372036854775807 -9223372036854775808";
    let scraps = Vec::from_iter(scraps.split(' '));
    let mut searched = 0;
    for seed in 0..cases / 100 {
        let (mut case, mut random) = (Case::new(seed, true), Random::new(seed));
        (0..6).for_each(|_| case.constrain_somehow());
        let search = case.search();
        let text = format!(
            "predicate p(array [int] of var int: x);\nset of int: s = 1..3;\n{}\
             array [1..2] of var 0..9: a :: output_array([1..1, 0..1]) = [v1, 2];\n\
             solve {search} maximize v0;",
            case.text
        );
        let is_word = |it: char| it.is_alphanumeric() || it == '_' || it == '-';
        let chars = Vec::from_iter(text.chars());
        let words = chars.chunk_by(|&a, &b| is_word(a) && is_word(b));
        let words = Vec::from_iter(words.map(String::from_iter));
        for _ in 0..100 {
            let mut words = Vec::from_iter(words.iter().map(String::as_str));
            for _ in 0..=random.below(3) {
                let [at, other] = [(); 2].map(|()| random.below(words.len() as u32) as usize);
                let is_number = |word: &&mut &str| word.parse::<i64>().is_ok();
                match random.below(10) {
                    0 => words[at] = "",
                    1 => words[at] = words[other],
                    2 => words.insert(at, case.pick(&scraps)),
                    3 => words[at] = case.pick(&scraps),
                    // A number for a number gets past the reader, to the arithmetic behind it.
                    _ => {
                        let extreme = case.pick(&scraps[scraps.len() - 5..]);
                        if let Some(number) = words[at..].iter_mut().find(is_number) {
                            *number = extreme;
                        }
                    }
                }
            }
            let text = words.concat();
            let outcome = std::panic::catch_unwind(|| search_briefly(&text));
            match outcome.unwrap_or_else(|_| panic!("{text}")) {
                Ok(()) => searched += 1,
                Err((line, _)) => assert!((1..=text.lines().count()).contains(&line), "{text}"),
            }
        }
    }
    assert!(
        searched > cases / 20,
        "only {searched} got as far as a search"
    );
}

fn search_briefly(text: &str) -> Result<(), program::Remark> {
    let program = reader::parse(text, 0)?;
    let (translation, reach) = cut::build(&program)?;
    let mut budget = Budget::unlimited().with_steps(50);
    let _ = Solver::new().optimize_within(&translation.built, &mut budget);
    if let Some(reach) = reach {
        cut::holds_beyond(program, reach, Some(0), &mut budget);
    }
    Ok(())
}

#[test]
fn damaged_files_cause_no_panic() {
    fuzz(3000);
}

/// `FUZZ_CASES` makes it run for longer.
#[test]
#[ignore = "slow"]
fn many_more_damaged_files_cause_no_panic() {
    fuzz(std::env::var("FUZZ_CASES").map_or(100_000, |cases| cases.parse().unwrap()));
}
