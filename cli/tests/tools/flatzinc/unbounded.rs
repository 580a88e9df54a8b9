//! With `var int`, "none" and "optimal" are said only if they are true of all integers.

use super::*;

fn check(flags: &str, rest: &str, last: Option<i64>, verdict: &str) {
    let model = format!("var int: x :: output_var; var int: y; var int: z; var bool: b; {rest};");
    let (solutions, end) = answers(flags, &model);
    assert_eq!(
        (solutions.last().map(|it| it[0]), &*end),
        (last, verdict),
        "{rest}"
    );
}

#[test]
fn bounds_that_follow_from_constraints_lose_nothing() {
    let rest = "constraint int_times(y, y, z); constraint set_in(y, -3000000..2);
        constraint int_plus(z, 1, x); solve maximize x";
    check("", rest, Some(9_000_000_000_001), COMPLETE);
    let rest = "constraint int_times(x, x, 49); constraint int_abs(y, 0); constraint int_eq(y, z);
        constraint bool_eq(b, true); solve satisfy";
    check("-a", rest, Some(7), COMPLETE);
    check(
        "",
        "constraint int_lin_eq([2], [x], 1); solve satisfy",
        None,
        UNSATISFIABLE,
    );
}

#[test]
fn a_solution_is_found_beyond_32_bits() {
    let rest =
        "constraint int_plus(x, y, 1000000000000); constraint int_plus(y, 2, x); solve satisfy";
    check("", rest, Some(500_000_000_001), "");
}

#[test]
fn an_optimum_is_proved_if_nothing_better_lies_beyond_the_cut() {
    let rest = "constraint int_le(3, y); constraint int_le(4, z); constraint int_plus(y, z, x);
        solve minimize x";
    check("", rest, Some(7), COMPLETE);
    let rest =
        "constraint set_in(x, 0..9); constraint int_times(x, x, 16); constraint int_le(x, y);
        solve minimize x";
    check("", rest, Some(4), COMPLETE);
}

#[test]
fn none_is_proved_if_the_bounded_variables_allow_none() {
    let rest = "constraint bool_not(b, b); constraint int_le(x, y); solve satisfy";
    check("", rest, None, UNSATISFIABLE);
}

#[test]
fn nothing_is_claimed_that_the_cut_may_have_caused() {
    // Here z is at least 2^80, which bounds cannot show.
    let huge = "constraint int_le_reif(1099511627776, y, true); constraint int_times(y, y, z)";
    check("", &format!("{huge}; solve satisfy"), None, UNKNOWN);
    // With that z, x could be 1.
    let rest = "constraint int_le_reif(1099511627776, y, b); constraint int_times(y, y, z);
        constraint bool2int(b, x); solve maximize x";
    check("", rest, Some(0), "");
    check("", "solve maximize x", Some(i32::MAX.into()), "");
    let output = solve("", "var int: x; solve minimize x;");
    assert!(output.stderr.contains("searched only within ±2147483647"));
}
