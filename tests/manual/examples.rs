//! Each example, run as a user would.

use std::process::{Command, Output};

fn run(name: &str, arguments: &[&str]) -> Output {
    let mut cargo = Command::new(env!("CARGO"));
    // Cargo sets these for the test. Build scripts watch some, and would run again.
    for (variable, _) in std::env::vars_os() {
        let text = variable.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            cargo.env_remove(variable);
        }
    }
    // With the test's own profile and features, what `cargo test` has built is used again.
    cargo.args(["run", "--quiet", "--profile", "test", "--example", name]);
    cargo.args(cfg!(feature = "proptest").then_some("--all-features"));
    cargo.arg("--").args(arguments).output().unwrap()
}

#[track_caller]
fn printed(name: &str, arguments: &[&str]) -> String {
    let output = run(name, arguments);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn queens_draws_a_solution() {
    for (arguments, size) in [(&[][..], 8), (&["40"], 40)] {
        let board = printed("queens", arguments);
        let rows = board.lines().skip(1);
        let columns = Vec::from_iter(rows.map(|row| row.find('Q').unwrap() as u32 / 2));
        assert_eq!(columns.len(), size);
        assert!(crate::support::is_solution(&columns));
    }
    assert!(printed("queens", &["3"]).contains("no solution"));
}

#[test]
fn knights_draws_a_tour() {
    for (arguments, size) in [(&[][..], 8), (&["13"], 13)] {
        let board = printed("knights", arguments);
        let numbers = board.lines().skip(1).flat_map(str::split_whitespace);
        let mut visits =
            Vec::from_iter(numbers.map(|it| it.parse::<usize>().unwrap()).zip(0usize..));
        visits.sort_unstable();
        assert!(visits.iter().map(|&(number, _)| number).eq(1..=size * size));
        for pair in visits.windows(2) {
            let (a, b) = (pair[0].1, pair[1].1);
            assert_eq!(
                (a / size).abs_diff(b / size) * (a % size).abs_diff(b % size),
                2
            );
        }
    }
    assert!(printed("knights", &["4"]).contains("no tour"));
}

#[test]
fn anything_but_a_size_is_refused() {
    for name in ["queens", "knights"] {
        for arguments in [&["0"][..], &["eight"], &["1000"], &["count", "8"]] {
            let output = run(name, arguments);
            assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
            assert!(String::from_utf8_lossy(&output.stderr).contains("give one size from 1 to"));
        }
    }
}

#[test]
fn the_others_print_their_answers() {
    let answers = [
        (
            "closures",
            "[8, 1, 15, 10, 6, 3, 13, 12, 4, 5, 11, 14, 2, 7, 9]\n2 rows in all",
        ),
        ("constraints", "9567 + 1085 = 10652"),
        ("cover", "1 solution:\n483921657\n967345821\n"),
        ("lazy", "2000 letters"),
        ("min_conflicts", "fits 2000 exams in 6 slots"),
        ("route", "costs 32,"),
        #[cfg(feature = "proptest")]
        ("testing", "no bound exceeds the cost of a solution"),
        // Twice OEIS A014552, as each row has its mirror image.
        ("tree", "6 pairs: there is none\n7 pairs: 52 rows"),
    ];
    for (name, answer) in answers {
        let text = printed(name, &[]);
        assert!(text.contains(answer), "{text}");
    }
}

#[test]
fn annealing_more_than_halves_the_trip() {
    let text = printed("annealing", &[]);
    let lengths = text.split_whitespace().filter(|word| word.contains('.'));
    let lengths: Vec<f64> = lengths.map(|word| word.parse().unwrap()).collect();
    assert!(
        lengths.is_sorted_by(|a, b| a >= b) && lengths[3] < lengths[0] / 2.0,
        "{text}"
    );
}

#[test]
fn each_seed_gives_a_map_of_its_own_that_keeps_the_rules() {
    let [first, second] = ["1", "2"].map(|seed| printed("map", &[seed]));
    assert_ne!(first, second);
    let height = |tile| "█~.\"♣/".chars().position(|it| it == tile).unwrap();
    let row = |line: &str| Vec::from_iter(line.chars().step_by(2).map(height));
    let rows = Vec::from_iter(first.lines().map(row));
    assert_eq!((rows.len(), rows[0][0], rows[39][39]), (40, 0, 5));
    for (along, at) in (0..40).flat_map(|along| (1..40).map(move |at| (along, at))) {
        assert!(rows[along][at].abs_diff(rows[along][at - 1]) <= 1);
        assert!(rows[at][along].abs_diff(rows[at - 1][along]) <= 1);
    }
}

#[test]
fn roster_plans_checks_mends_and_explains() {
    let text = printed("roster", &[]);
    for line in [
        "the plan costs [1, 2], and misses [\"Cy's Sunday\"]",
        "the rule \"cover on Sun\" is broken",
        "changes are the fewest",
        "cannot all hold: cover on Fri, Ada's leave on Fri, Ben's leave on Fri, Dee's leave on Fri",
    ] {
        assert!(text.contains(line), "{text}");
    }
}

#[test]
fn resolver_answers_each_question() {
    let text = printed("resolver", &[]);
    let answers = Vec::from_iter(text.lines().map(|line| line.split_once("]: ").unwrap().1));
    let newest = "install web 3, db 3, http 3, tls 3, log 2";
    assert_eq!(
        answers,
        [
            newest,
            "these clash: web 3..=3, db 1..=1",
            "install db 1, tls 1"
        ]
    );
}
