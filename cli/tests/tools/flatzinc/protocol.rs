//! The output and the flags are as the MiniZinc handbook says.

use super::*;

const PAIRS: &str = "var 1..3: x :: output_var; var 1..3: y :: output_var;
    constraint int_lt(x, y); solve satisfy;";

#[test]
fn without_arguments_it_solves_a_built_in_model() {
    let expected = "marks = array1d(1..4, [0, 1, 4, 6]);\n----------\n==========\n";
    assert_eq!(crate::tool::run("flatzinc").stdout, expected);
}

#[test]
fn just_the_output_variables_are_printed_each_in_its_shape() {
    let model = r#"
        predicate unused(array [int] of var int: xs, var 0.0..1.0: y);
        bool: yes = true;
        set of int: odd = {1, 3};
        array [1..2] of set of int: sets = [1..2, {}];
        array [1..2] of int: weights = [0x10, -0o10];
        var 2..9: hidden :: var_is_introduced :: mzn_path("a \" % b");
        var 1..3: x :: output_var = hidden;
        var bool: b :: output_var = yes;
        array [1..2] of var 4..4: fresh :: output_array([0..1]);
        array [1..4] of var int: grid :: output_array([1..2, -1..0]) = [x, 7, fresh[2], x];
        array [1..2] of var bool: flags :: output_array([1..2]) = [b, false];
        array [1..0] of var int: none :: output_array([1..0]) = [];
        constraint set_in(x, odd);
        constraint int_lin_eq(weights, [x, fresh[1]], 16);
        solve :: restart_geometric(1.5, 100) satisfy"#;
    let expected = "x = 3;\nb = true;\nfresh = array1d(0..1, [4, 4]);\n\
        grid = array2d(1..2, -1..0, [3, 7, 4, 3]);\nflags = array1d(1..2, [true, false]);\n\
        none = array1d(1..0, []);\n----------\n==========\n";
    let saved_on_windows = format!("\u{feff}{}", model.replace('\n', "\r\n"));
    for model in [model, &saved_on_windows] {
        let output = solve("-a", model);
        assert_eq!(output.stdout, expected);
        assert!(
            output
                .stderr
                .contains(":16: the search annotation `restart_geometric`")
        );
    }
}

#[test]
fn the_search_is_called_complete_only_if_it_was() {
    for (flags, count, verdict) in [
        ("", 1, ""),
        ("-i", 1, ""),
        ("-n 2", 2, ""),
        ("-a -n 2 -p 2", 2, ""),
        ("-n 4", 3, COMPLETE),
        ("-a", 3, COMPLETE),
        ("-a -p 0", 3, COMPLETE),
    ] {
        let (solutions, end) = answers(flags, PAIRS);
        assert_eq!((solutions.len(), &*end), (count, verdict), "{flags}");
    }
    for none in [
        "var 1..0: x;",
        "var {}: x;",
        "var 1..2: x = 3;",
        "constraint bool_eq(true, false);",
    ] {
        assert_eq!(
            solve("", &format!("{none} solve satisfy;")).stdout,
            UNSATISFIABLE
        );
    }
}

#[test]
fn better_solutions_are_printed_only_when_asked_for() {
    let model = "var 1..3: x :: output_var;
        solve :: int_search([x], input_order, indomain_min, complete) maximize x;";
    assert_eq!(answers("", model), (vec![vec![3]], COMPLETE.into()));
    for flags in ["-a", "-i"] {
        assert_eq!(answers(flags, model).0, [[1], [2], [3]]);
    }
    let constant = "var 1..3: x :: output_var; solve minimize 7;";
    assert_eq!(answers("-a", constant), (vec![vec![1]], COMPLETE.into()));
}

#[test]
fn each_value_choice_is_followed() {
    for (choice, expected) in [
        ("indomain", [0, 1, 2, 6, 9]),
        ("indomain_min", [0, 1, 2, 6, 9]),
        ("indomain_max", [9, 6, 2, 1, 0]),
        ("indomain_middle", [6, 2, 1, 0, 9]),
        ("indomain_median", [2, 1, 6, 0, 9]),
        ("indomain_split", [0, 1, 2, 6, 9]),
        ("indomain_reverse_split", [9, 6, 2, 1, 0]),
        ("indomain_interval", [0, 1, 2, 6, 9]),
        ("outdomain_min", [9, 6, 2, 1, 0]),
        ("outdomain_max", [0, 1, 2, 6, 9]),
        ("outdomain_median", [9, 0, 6, 1, 2]),
    ] {
        let model = format!(
            "var {{0, 1, 2, 6, 9}}: x :: output_var;
            solve :: int_search([x], input_order, {choice}, complete) satisfy;"
        );
        assert_eq!(answers("-a", &model).0.concat(), expected, "{choice}");
    }
}

#[test]
fn each_variable_choice_is_followed() {
    // Just one variable can be above its least value, and the first to be decided takes its greatest.
    let domains = [
        "1..3",
        "1..2",
        "1..7",
        "-9..-7",
        "{1, 2, 50}",
        "{1, 20, 21}",
    ];
    let choices = "input_order first_fail anti_first_fail smallest largest max_regret";
    for (expected, choice) in choices.split(' ').enumerate() {
        let mut model = String::new();
        for (at, domain) in domains.iter().enumerate() {
            let least = if at == 3 { -9 } else { 1 };
            model += &format!(
                "var {domain}: x{at}; var bool: b{at} :: output_var;
                constraint int_ne_reif(x{at}, {least}, b{at});"
            );
        }
        model += &format!(
            "constraint bool_lin_le([1, 1, 1, 1, 1, 1], [b0, b1, b2, b3, b4, b5], 1);
            solve :: int_search([x0, x1, x2, x3, x4, x5], {choice}, indomain_max, complete) satisfy;"
        );
        let raised = answers("", &model).0[0].iter().position(|&flag| flag == 1);
        assert_eq!(raised, Some(expected), "{choice}");
    }
}

#[test]
fn a_sequence_of_searches_is_followed_in_order() {
    let model = "var 0..1: x :: output_var; var bool: b :: output_var;
        solve :: seq_search([bool_search([b], input_order, indomain_max, complete),
            seq_search([int_search([x, 4], input_order, indomain_min, complete)])]) satisfy;";
    assert_eq!(answers("-a", model).0, [[0, 1], [1, 1], [0, 0], [1, 0]]);
}

#[test]
fn a_seed_decides_the_random_choices() {
    let model = "var 1..1000: x :: output_var;
        solve :: int_search([x], input_order, indomain_random, complete) satisfy;";
    assert_eq!(answers("-r 1", model), answers("-r 1", model));
    assert_ne!(answers("-r 1", model), answers("-r -2", model));
}

fn statistic(flags: &str, model: &str, name: &str) -> f64 {
    let stdout = solve(&format!("-s {flags}"), model).stdout;
    assert!(stdout.ends_with("%%%mzn-stat-end\n"));
    let prefix = format!("%%%mzn-stat: {name}=");
    let value = stdout.lines().find_map(|line| line.strip_prefix(&prefix));
    value.unwrap().parse().unwrap()
}

#[test]
fn statistics_are_comments_in_the_standard_form() {
    assert_eq!(statistic("", &ruler(5), "objective"), 11.0);
    assert_eq!(statistic("-a", PAIRS, "solutions"), 3.0);
    assert!(statistic("", PAIRS, "solveTime") >= 0.0);
}

#[test]
fn the_annotation_domain_prunes_what_bounds_miss() {
    for constraint in [
        "backtrail_all_different([x, y, z, w])",
        "int_lin_eq([1, 1, 1], [x, y, z], 10)",
    ] {
        let nodes = |annotation| {
            let model = format!(
                "var {{1, 3, 5}}: x; var {{1, 3, 5}}: y; var {{1, 3, 5}}: z; var {{1, 3, 5}}: w;
                constraint {constraint} :: {annotation}; solve satisfy;"
            );
            statistic("", &model, "nodes")
        };
        assert!(nodes("domain") < nodes("bounds"), "{constraint}");
    }
}

#[test]
fn solutions_that_differ_only_in_hidden_variables_are_listed_once() {
    let slack = Vec::from_iter((0..15).map(|at| format!("s{at}")));
    let each = |item: &str| String::from_iter(slack.iter().map(|name| item.replace('#', name)));
    // x = 4 is refuted only when x is decided.
    let model = format!(
        "var 1..4: x :: output_var; var 1..4: twin; {} {}
        constraint int_le(x, twin); constraint int_le(twin, x); constraint int_lin_ne([1, 1], [x, twin], 8);",
        each("var 1..9: #;"),
        each("constraint int_le(x, #);"),
    );
    let hidden_first = format!(
        ":: int_search([{}], input_order, indomain_max, complete)",
        each("#,")
    );
    for search in ["", &hidden_first] {
        let model = format!("{model} solve {search} satisfy;");
        for (flags, verdict) in [
            ("-a", COMPLETE),
            ("-n 3", ""),
            ("-a -f", COMPLETE),
            ("-a -p 2", COMPLETE),
        ] {
            let (mut solutions, end) = answers(flags, &model);
            solutions.sort();
            assert_eq!(
                (solutions.concat(), &*end),
                (vec![1, 2, 3], verdict),
                "{flags} {search}"
            );
        }
    }
    let none_shown = "var 1..1000000000: x; solve satisfy;";
    assert_eq!(answers("-a", none_shown), (vec![vec![]], COMPLETE.into()));
}

#[test]
fn floats_in_annotations_are_skipped_with_them() {
    let model = "float: rate = 1.5; array [1..2] of float: rates = [0.5, -1e3];
        var 1..3: x :: output_var :: range(0.0..1.0) :: among({0.5, 1.5});
        constraint int_le(x, 1) :: weights(rates, [rate, 2.5E-3]);
        solve :: restart_geometric(rate, 100) satisfy;";
    assert_eq!(answers("-a", model), (vec![vec![1]], COMPLETE.into()));
}

#[test]
fn installing_gives_minizinc_the_program_and_the_whole_library() {
    let (home, source) = (tempfile::tempdir().unwrap(), "minizinc/library");
    let mut command = crate::tool::command("flatzinc --install");
    command.env("HOME", home.path()).env("APPDATA", home.path());
    assert_eq!(crate::tool::finish(&mut command, b"").code, 0);
    let usual = if cfg!(windows) {
        "MiniZinc/solvers"
    } else {
        ".minizinc/solvers"
    };
    let folder = home.path().join(usual);
    let configuration = std::fs::read(folder.join("backtrail.msc")).unwrap();
    let configuration: serde_json::Value = serde_json::from_slice(&configuration).unwrap();
    assert_eq!(configuration["version"], env!("CARGO_PKG_VERSION"));
    let [program, library] =
        ["executable", "mznlib"].map(|key| folder.join(configuration[key].as_str().unwrap()));
    for file in std::fs::read_dir(source).unwrap().map(Result::unwrap) {
        let [ours, installed] = [file.path(), library.join(file.file_name())].map(std::fs::read);
        assert_eq!(ours.ok(), installed.ok(), "{file:?}");
    }

    // The installed program can install itself anew.
    let mut again = std::process::Command::new(&program);
    assert_eq!(
        crate::tool::finish(again.arg("--install").arg(&folder), b"").code,
        0
    );
    let output = crate::tool::finish(&mut std::process::Command::new(program), b"");
    assert!(output.stdout.ends_with(COMPLETE));
}

#[test]
fn a_warm_start_is_the_first_solution() {
    let warm = "warm_start_array([warm_start([x, 1], [4, 1]), warm_start([b], [true])])";
    for search in [
        "",
        ":: int_search([x], input_order, indomain_min, complete)",
    ] {
        for (flags, goal) in [("", "satisfy"), ("-p 2", "satisfy"), ("-a", "maximize x")] {
            let model = format!(
                "var 1..9: x :: output_var; var bool: b :: output_var; solve :: {warm} {search} {goal};"
            );
            assert_eq!(answers(flags, &model).0[0], [4, 1], "{flags} {search}");
            assert_eq!(solve(flags, &model).stderr, "");
        }
    }
}

#[test]
fn the_statistics_have_a_bound_in_the_models_own_terms() {
    let bound = |flags: &str, model: &str| -> Option<i64> {
        let stdout = solve(&format!("-s {flags}"), model).stdout;
        stdout
            .split_once("objectiveBound=")?
            .1
            .lines()
            .next()?
            .parse()
            .ok()
    };
    assert_eq!(bound("", "var 1..9: x; solve maximize x;"), Some(9));
    assert_eq!(bound("", "var 1..9: x; solve satisfy;"), None);
    assert_eq!(bound("", "var 1..0: x; solve minimize x;"), None);
    assert_eq!(bound("", "var int: x; solve maximize x;"), None);
    // The shortest ruler with 15 marks has the length 151.
    for flags in ["-t 500", "-t 500 -p 2"] {
        assert!((14..=151).contains(&bound(flags, &ruler(15)).unwrap()));
    }
}
