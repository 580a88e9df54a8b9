//! Reading and writing Knuth's format.

use backtrail::cover::Builder;

use crate::oracle::Plain;
use crate::solutions;

const CLEAN: &str = "a b | s t\na s:red\nb s:red t\nb\n";

#[test]
fn a_file_as_people_save_it_is_the_same_problem() {
    for text in [
        CLEAN.to_string(),
        CLEAN.trim_end().into(),
        format!("\u{feff}{CLEAN}"),
        format!("  | A title\n// and another\n\n{CLEAN}| the end"),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', " \n\n\t"),
        CLEAN.replace('\n', " // a remark \\\n"),
        CLEAN.replace(' ', "\t"),
        CLEAN.replace(' ', "\u{a0} "),
        CLEAN.replace(' ', " \\\n"),
        CLEAN.replace(' ', "\\ // more\r\n\r\n"),
    ] {
        let problem: Builder<_, _, _> = text.parse().unwrap();
        assert_eq!(problem.to_text().unwrap(), CLEAN, "{text:?}");
    }
}

#[test]
fn a_bad_file_gets_the_line_and_the_cause() {
    for (text, line, cause) in [
        ("", 1, "there are no items"),
        ("| a b\n\n", 1, "there are no items"),
        ("a b a", 1, r#"two items named "a""#),
        ("\na | s | t", 2, r#"a second "|""#),
        ("a b|s", 1, r#""b|s" has a colon or a bar"#),
        ("a 3:1|b", 1, "at least 3 times and at most 1"),
        ("a 1:|b", 1, "must be like 2| or 1:3|"),
        ("a 4294967296|b", 1, "below 2³²"),
        ("a 2|", 1, "is empty"),
        ("a | 2|s", 1, r#""2|s" is secondary"#),
        ("a b\r\n\r\na c", 3, r#"option 0 has "c", which is not"#),
        ("a b\ra \\\rA", 3, r#"option 0 has "A", which is not"#),
        ("a b\na\nb a b", 3, r#"option 1 has the item "b" twice"#),
        ("a | s\na s s:red", 2, r#"has the item "s" twice"#),
        ("a | s\na:red s", 2, r#"colors the primary item "a""#),
        (
            "a | s\na s:",
            2,
            r#"the color of "s", the name "" is empty"#,
        ),
        ("a | s\na s:1:2", 2, r#""1:2" has a colon"#),
        ("a | s\na s:gr\u{fffd}n", 2, "not UTF-8"),
        ("a\u{1b}[2J", 1, "a control character"),
        (
            "My puzzle\na b\na",
            2,
            "line 1 names the items; a title must",
        ),
        (
            "Puzzle: 7\na b\na",
            1,
            "line 1 names the items; a title must",
        ),
    ] {
        let error = Builder::from_text(text).unwrap_err();
        let is_right = error.line() == line && error.cause().contains(cause);
        assert!(is_right, "{text:?}: {error}");
    }
    let long = Builder::from_text(&format!("a\n{}", "é".repeat(9999)));
    assert!(long.unwrap_err().cause().len() < 400);
}

#[test]
fn a_written_problem_reads_back_with_the_same_solutions() {
    let mut written = 0;
    for plain in (0..1000).map(Plain::small) {
        let is_given = |option| plain.given.contains(&option);
        let mut options = plain.options.iter().enumerate();
        let is_writable = (plain.is_primary.contains(&true) || !plain.given.is_empty())
            && options.all(|(option, entries)| !entries.is_empty() || is_given(option));
        let text = plain.builder().to_text();
        assert_eq!(text.is_ok(), is_writable, "{plain:?}");
        if let Ok(text) = text {
            let read = Builder::from_text(&text).unwrap();
            assert_eq!(solutions(&read.build().unwrap()), plain.solutions());
            assert_eq!(read.to_text(), Ok(text));
            written += 1;
        }
    }
    assert!(written > 200);
}

#[test]
fn a_name_that_would_read_back_as_another_is_not_written() {
    for name in ["", "a b", "a\n", "a:b", "|", "//a", "a\\", "#0"] {
        let mut problem = Builder::new();
        problem.primary([name]).unwrap().option((), [name]).unwrap();
        let error = problem.give([()]).unwrap().to_text().unwrap_err();
        assert!(error.to_string().contains(&format!("{name:?}")), "{error}");
    }
}
