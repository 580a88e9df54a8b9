//! Models through the real `minizinc`, beside Gecode on MiniZinc's own decompositions.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;
use std::sync::Once;

use super::*;

fn minizinc(arguments: &str, model: &str) -> String {
    static INSTALL: Once = Once::new();
    let solvers = concat!(env!("CARGO_TARGET_TMPDIR"), "/solvers");
    INSTALL.call_once(|| {
        let mut command = crate::tool::command("flatzinc --install");
        assert_eq!(crate::tool::finish(command.arg(solvers), b"").code, 0);
    });
    let folder = tempfile::tempdir().unwrap();
    let peer = r#"{"id": "local.peer", "name": "peer", "version": "1",
        "executable": "fzn-gecode", "stdFlags": ["-a"]}"#;
    fs::write(folder.path().join("peer.msc"), peer).unwrap();
    fs::write(folder.path().join("model.mzn"), model).unwrap();
    let mut command = Command::new("minizinc");
    (command.args(arguments.split(' ')).arg("model.mzn"))
        .current_dir(&folder)
        .env("MZN_SOLVER_PATH", solvers);
    let output = crate::tool::finish(&mut command, b"");
    assert_eq!(output.code, 0, "{output:?}\n{model}");
    output.stdout
}

#[test]
#[ignore = "needs minizinc and fzn-gecode"]
fn each_global_has_the_solutions_of_its_decomposition() {
    let arrays = [
        ("x", "array[2..5] of var 1..5"),
        ("y", "array[0..2] of var 0..2"),
        ("o", "array[1..3] of var opt 0..3"),
        ("b", "array[1..3] of var bool"),
    ];
    // Each with the predicate of ours that it should come to.
    #[rustfmt::skip]
    let constraints = [
        ("all_different(x)", "all_different"),
        ("circuit(x)", "circuit"),
        ("inverse(array1d(1..3, x[2..4]), [v + 1 | v in y])", "inverse"),
        ("inverse(array1d(0..2, x[2..4]), array1d(2..4, y))", "inverse"),
        ("cumulative(array1d(x), [2, y[0], 1, 3], [1, 2, y[1], 1], y[2] + 1)", "cumulative"),
        ("disjunctive(array1d(x), [2, y[0], 1, y[1]])", "no_overlap"),
        ("disjunctive_strict(array1d(x), [2, y[0], 1, y[1]])", "no_overlap"),
        ("global_cardinality(x, [1, 3, 4], array1d(y))", "cardinality"),
        ("global_cardinality_closed(x, [1, 3, 4], array1d(y))", "cardinality"),
        ("global_cardinality(x, [1, 3], [1, 0], [2, 1])", "cardinality"),
        ("global_cardinality(x, [1, 3, 1], array1d(y))", "cardinality"),
        ("global_cardinality_closed(x, [1, 3, 1, 2], array1d(y) ++ [2])", "cardinality"),
        ("global_cardinality(x, [1, 3, 1], [1, 0, 2], [3, 1, 4])", "cardinality"),
        ("regular(y, 2, 0..2, array2d(1..2, 0..2, [1, 2, 0, 2, 0, 1]), 1, {2})", "regular"),
        ("b[1] \\/ regular(y, 2, 0..2, array2d(1..2, 0..2, [1, 2, 0, 2, 0, 1]), 1, {2})", ""),
        ("disjunctive(o, [2, y[0], 1])", "optional_no_overlap"),
        ("disjunctive_strict(o, [2, y[0], 1])", "optional_no_overlap"),
        ("cumulative(o, [2, y[0], 3], [1, 2, y[1]], y[2] + 1)", "optional_cumulative"),
        ("diffn([x[2], x[3], 2], [1, 0, y[0]], [2, y[1], 3], [1, 2, y[2]])", "no_overlap_2d"),
        ("diffn_nonstrict([x[2], x[3], 2], [1, 0, y[0]], [2, y[1], 3], [1, 2, y[2]])", "no_overlap_2d"),
        ("diffn([x[2], x[3], 2], [1, 0, y[0]], [2, y[1] - 1, 3], [1, 2, y[2]])", ""),
        ("bin_packing(5, array1d(x), [2, 3, 4, 0])", "bin_packing"),
        ("bin_packing_capa(array1d(2..4, [5, 4, 3]), array1d(x), [2, 3, 4, 1])", "bin_packing"),
        ("bin_packing_load(y, [v - 2 | v in x], [1, 2, 0, 1])", "bin_loads"),
        ("count(x, 2, y[0]) /\\ count(y, x[2], 1)", "count"),
        ("lex_less(y, [1, 1]) \\/ b[1] /\\ lex_lesseq([2, 0], y)", ""),
        ("lex_less(y, x) /\\ lex_lesseq(x, [2, 2, y[0]])", "lex_less_int"),
        ("lex_less(b, [v > 2 | v in x]) /\\ lex_lesseq([v > 0 | v in y], b)", "lex_at_most_bool"),
        ("table(array1d(y), [| 0, 1, 2 | 2, 2, 0 | 1, 7, 1 |])", "table_int"),
        ("table(b, [| true, false, false | false, true, true |])", "table_bool"),
        ("regular(x, 2, 3, [| 1, 2, 0 | 2, 0, 1 |], 1, {2})", "regular"),
        ("pow(x[2] - 3, 2) = x[3] /\\ x[4] div y[1] = x[5] mod 3 /\\ xorall(b)", ""),
        ("max(x) = min(y) + 3 /\\ b[y[0]] /\\ abs(x[y[1] + 1] - 3) = 1", ""),
    ];
    for (constraint, predicate) in constraints {
        // Declaring just the arrays that it uses keeps the lists short.
        let words = || constraint.split(|it: char| !it.is_alphanumeric());
        let used = arrays
            .iter()
            .filter(|(name, _)| words().any(|word| word == *name));
        let declared = String::from_iter(used.map(|(name, kind)| format!("{kind}: {name};")));
        let model =
            format!("include \"globals.mzn\"; {declared} constraint {constraint}; solve satisfy;");
        let [ours, theirs] = ["backtrail", "peer.msc"].map(|solver| {
            let stdout = minizinc(&format!("-a --solver {solver}"), &model);
            let (solutions, verdict) = split(&stdout);
            assert_eq!(verdict, COMPLETE, "{solver}: {constraint}");
            BTreeSet::from_iter(solutions.into_iter().map(String::from))
        });
        assert!(ours == theirs, "{constraint}");
        let flat = minizinc("-c --output-fzn-to-stdout --solver backtrail", &model);
        assert!(
            predicate.is_empty() || flat.contains(&format!("constraint backtrail_{predicate}("))
        );
    }
}

#[test]
#[ignore = "needs minizinc"]
fn whole_models_get_their_answers_under_each_flag() {
    let models = [
        (include_str!("models/tour.mzn"), "length 18\n"),
        (include_str!("models/project.mzn"), "end 10\n"),
        (include_str!("models/machines.mzn"), "finish 31\n"),
        (include_str!("models/teams.mzn"), "gap 1\n"),
    ];
    for (model, best) in models {
        for flags in ["-r 3", "-a", "-f", "-p 2 -t 60000", "-i --checkpoint saved"] {
            let stdout = minizinc(&format!("--solver backtrail {flags}"), model);
            let (solutions, verdict) = split(&stdout);
            assert_eq!(
                (solutions.last(), verdict),
                (Some(&best), COMPLETE),
                "{flags}"
            );
        }
    }
}

/// Gecode 6.2 cannot serve as the peer here.
#[test]
#[ignore = "needs minizinc"]
fn a_reified_extreme_has_the_solutions_of_its_function() {
    for (predicate, function) in [("maximum", "max"), ("minimum", "min")] {
        let count = |extreme: String| {
            let model = format!(
                "include \"globals.mzn\"; array[1..3] of var 1..3: x; var 1..3: m;
                constraint x[1] = 2 \\/ {extreme}; solve satisfy;"
            );
            split(&minizinc("-a --solver backtrail", &model)).0.len()
        };
        assert_eq!(count(format!("{predicate}(m, x)")), 45);
        assert_eq!(count(format!("m = {function}(x)")), 45);
    }
}
