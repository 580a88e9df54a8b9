//! Timetables: each rule on a case that can be worked out by hand, bad files, and the public ones.

use serde_json::json;

use super::{assert_faults, found, mean_cost};
use crate::tool::run_with_input;

/// Art can only be on day 0, in periods 0 and 2. Math then fits best between them.
const SCHOOL: &str = "Name: Small\nCourses: 2\nRooms: 1\nDays: 2\nPeriods_per_day: 3\nCurricula: 1
Constraints: 4\n\nCOURSES:\nArt T1 2 2 33\nMath T2 1 1 10\n\nROOMS:\nHall 30\n\nCURRICULA:
Year1 2 Art Math\n\nUNAVAILABILITY_CONSTRAINTS:\nArt 0 1\nArt 1 0\nArt 1 1\nArt 1 2\n\nEND.\n";

const BRIEFLY: &str = "--max-steps 20000";

#[test]
fn the_best_timetable_comes_as_json_and_in_the_format_of_the_competition() {
    let result = found("timetable", SCHOOL, BRIEFLY);
    // Three students stand twice, and Art is one day short.
    assert_eq!(
        (&result["cost"], &result["hard"]),
        (&json!(6 + 5), &json!(0))
    );
    let lectures = json!([
        ["Art", "Hall", 0, 0],
        ["Art", "Hall", 0, 2],
        ["Math", "Hall", 0, 1]
    ]);
    assert_eq!(result["solution"], lectures);
    let output = run_with_input(&format!("timetable - {BRIEFLY}"), SCHOOL);
    assert_eq!(output.stdout, "Art Hall 0 0\nArt Hall 0 2\nMath Hall 0 1\n");
    assert!(output.stderr.contains("penalty 11"));
}

#[test]
fn a_lecture_alone_costs_2_and_a_second_room_1() {
    let alone = SCHOOL.replace("2 Art Math", "1 Art");
    assert_eq!(found("timetable", &alone, BRIEFLY)["cost"], 11 + 2 * 2);
    // Big takes the hall in period 0, so Both leaves ten standing there, and then changes rooms.
    let split = "Courses: 3\nRooms: 2\nDays: 1\nPeriods_per_day: 2\nCurricula: 0\nConstraints: 2
COURSES:\nBig T1 1 1 90\nBoth T2 2 1 20\nTiny T3 1 1 1\nROOMS:\nHall 90\nBox 10
UNAVAILABILITY_CONSTRAINTS:\nBig 0 1\nTiny 0 0\nEND.";
    assert_eq!(found("timetable", split, BRIEFLY)["cost"], 10 + 1);
}

#[test]
fn a_timetable_that_breaks_a_hard_rule_is_stopped_and_shown() {
    let output = run_with_input(
        &format!("timetable - --json {BRIEFLY}"),
        SCHOOL.replace("T1 2", "T1 3"),
    );
    let result = output.json();
    assert!(output.code == 3 && result["outcome"] == "stopped" && result["hard"] == 1);
    assert_eq!(result["solution"].as_array().unwrap().len(), 4);
}

#[test]
fn more_lectures_than_the_rooms_hold_is_a_proof() {
    let output = run_with_input("timetable -", SCHOOL.replace("T1 2", "T1 6"));
    assert!(output.code == 1 && output.stdout.contains("7 lectures, but the rooms hold 6"));
}

#[test]
fn a_bad_file_gets_its_line_and_its_cause() {
    let faults = [
        (
            "Art 1 2\n\nEND.\n",
            "",
            "22: UNAVAILABILITY_CONSTRAINTS ends after 3 of its 4",
        ),
        (
            "2 Art Math",
            "2 Art Music",
            "17: the course \"Music\" is unknown",
        ),
        ("Art 1 0", "Arts 1 0", "21: the course \"Arts\" is unknown"),
        ("Art 1 0", "Art 2 0", "21: the day is \"2\""),
        ("Hall 30", "Hall NaN", "14: the number of seats is \"NaN\""),
        (
            "Math T2",
            "Art T2",
            "11: the course \"Art\" is listed twice",
        ),
        (
            "Courses: 2",
            "Courses: 4000000000",
            "2: Courses is \"4000000000\"",
        ),
        ("T1 2", "T1 1e18", "10: the number of lectures is \"1e18\""),
    ];
    assert_faults("timetable", SCHOOL, &faults);
}

#[test]
fn a_file_as_people_save_it_gives_the_same_timetable() {
    let saved = format!(
        "\u{feff}My school\n{}",
        SCHOOL.to_lowercase().replace(' ', ";")
    )
    .replace('\n', ";\r\n");
    assert_eq!(found("timetable", &saved, BRIEFLY)["cost"], 11);
}

#[test]
#[ignore = "reads ../shared/data"]
fn public_timetables_are_feasible_and_cheap() {
    assert!((5.0..=7.0).contains(&mean_cost("timetable", "timetables/comp01.ctt", 20_000_000)));
    assert!(mean_cost("timetable", "timetables/comp05.ctt", 5_000_000) <= 650.0);
}

#[test]
fn the_extended_form_is_read_by_the_same_rules() {
    let sizes = "Min_Max_Daily_Lectures: 2 3\nUnavailabilityConstraints: 4\nRoomConstraints: 1";
    let extended = (SCHOOL.replace("Constraints: 4", sizes))
        .replace(" 33\n", " 33 1\n")
        .replace(" 10\n", " 10 0\n")
        .replace(" 30\n", " 30 0\n")
        .replace("END.", "ROOM_CONSTRAINTS:\nArt Hall\n\nEND.");
    assert_eq!(found("timetable", &extended, BRIEFLY)["cost"], 11);
    assert_faults(
        "timetable",
        &extended,
        &[(
            "30 0",
            "30",
            "16: expected 3 fields (room, seats, building)",
        )],
    );
}

#[test]
fn bytes_that_are_not_utf_8_are_refused_in_a_name_and_harmless_in_a_comment() {
    let with_a_byte = |before: &str| {
        let (head, tail) = SCHOOL.split_at(SCHOOL.find(before).unwrap());
        run_with_input(
            &format!("timetable - {BRIEFLY}"),
            [head.as_bytes(), b"\xe9", tail.as_bytes()].concat(),
        )
    };
    for (before, line) in [("T1", 10), ("Math", 11), ("Hall", 14)] {
        with_a_byte(before).assert_refused(&format!(":{line}: the name"));
        with_a_byte(before).assert_refused("save the file as UTF-8");
    }
    assert_eq!(with_a_byte("Small").code, 0);
}
