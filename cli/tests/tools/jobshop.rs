//! The job shop tool: its model, its reader and its command line.

use backtrail::constraints::Solver;
use backtrail::{Optimum, prelude::*};
use backtrail_cli::problems::jobshop::{dispatch, model, reader};
use serde_json::Value;

use crate::support::effort;
use crate::tool::{run, run_with_input};
use backtrail_cli::problems::jobshop::shop::{Schedule, Shop};

const SMALL: &str = "3 3\n0 3 1 2 2 2\n0 2 2 1 1 4\n1 4 2 3 0 0\n";

/// The least makespan over every order in which the operations could be dispatched.
fn least_by_dispatching(shop: &Shop, jobs: &mut [(usize, i64)], machines: &mut [i64]) -> i64 {
    let mut least = None;
    for job in 0..jobs.len() {
        let (done, ready) = jobs[job];
        if let Some(next) = shop.jobs[job].get(done) {
            let free = machines[next.machine];
            let end = ready.max(free) + next.length;
            (jobs[job], machines[next.machine]) = ((done + 1, end), end);
            let makespan = least_by_dispatching(shop, jobs, machines);
            least = Some(makespan.min(least.unwrap_or(makespan)));
            (jobs[job], machines[next.machine]) = ((done, ready), free);
        }
    }
    least.or(machines.iter().copied().max()).unwrap()
}

#[track_caller]
fn checked_cost(text: &str, result: &Value) -> i64 {
    let schedule: Schedule = serde_json::from_value(result["solution"].clone()).unwrap();
    let makespan = reader::parse(text).unwrap().makespan(&schedule).unwrap();
    assert_eq!(result["cost"], makespan);
    makespan
}

#[test]
fn optima_match_trying_every_order() {
    for seed in 0..effort(4, 12) {
        let shop = Shop::random(4, 3, seed);
        let least = least_by_dispatching(&shop, &mut [(0, 0); 4], &mut [0; 3]);
        assert!(dispatch::lower_bound(&shop) <= least);
        let (built, starts) = model::build(&shop, &dispatch::first_schedule(&shop).0).unwrap();
        for optimum in [
            Solver::new().optimize(&built),
            BranchAndBound::new().optimize(&built),
        ] {
            let Optimum::Proved(solution, cost) = optimum else {
                panic!("{optimum:?}")
            };
            let schedule = starts.iter().map(|job| solution.values(job)).collect();
            assert_eq!(
                (cost.value(), shop.makespan(&schedule)),
                (least, Some(least))
            );
        }
    }
}

#[test]
fn the_check_refuses_a_schedule_that_breaks_a_rule() {
    let shop = reader::parse("2 2\n0 3 1 2\n0 2 1 1").unwrap();
    assert_eq!(shop.makespan(&vec![vec![0, 3], vec![3, 5]]), Some(6));
    assert_eq!(shop.makespan(&vec![vec![0, 2], vec![3, 5]]), None);
    assert_eq!(shop.makespan(&vec![vec![0, 3], vec![2, 5]]), None);
}

#[test]
fn files_as_people_save_them_read_alike() {
    let forms = [
        format!("+++++\ninstance 3\n+++++\nA 3x3 shop\n{SMALL}+++++\n"),
        format!("# sizes\n\n{}", SMALL.replace('\n', " # note\n\n")),
        SMALL.replace(' ', ";"),
        SMALL.replace(' ', ".0\t"),
        "3,3,,,,\n1,3,2,2,3,2\n1,2,3,1,2,4\n2,4,3,3,1,0".into(),
    ];
    for form in forms {
        assert_eq!(
            reader::parse(&form),
            Ok(reader::parse(SMALL).unwrap()),
            "{form}"
        );
    }
}

#[test]
fn a_bad_file_is_refused_with_its_line() {
    let too_many = format!("1 1\n{}", "0 1 ".repeat(10_001));
    let cases = [
        ("", ":1: no line gives"),
        ("title\n2 2 2", ":2: expected two numbers"),
        ("20000 1", ":1: the number of jobs is \"20000\""),
        (&too_many, ":2: this makes more than 10000 operations"),
        (
            "2 2\n0 3 1 2\n1 2 0 4\n0 9 1 9 urgent",
            ":4: more numbers follow the 2 jobs",
        ),
        ("1 2\n0 3 1 2\nurgent: 0 9 1 9", ":3: more numbers follow"),
        ("2 2 note\n1 3\n0 1 1 2", ":1: expected two numbers"),
        ("1 1\n0 1.000", ":2: the point in"),
        ("1 2\n0;1,0;1;1,0", ":2: a comma here may"),
        (
            "2 2\nTimes\n1 2\n1 2\nMachines\n1 2",
            ":1: 2 jobs need 4 rows",
        ),
        ("2 1\n0 5", ":1: this announces 2 jobs, but 1 follow"),
        ("1 1\n0 5\n0 6", ":3: more numbers follow"),
        ("1 2\n0 5 1", ":2: this job has 3 numbers"),
        (
            "1 1\n0 2.5",
            ":2: expected a whole number, but found \"2.5\"",
        ),
        ("1 1\n0 -1", ":2: a length is -1"),
        ("1 1\n7 1", ":2: there is no machine 7"),
        ("2 1\n0 1\n1 1", ":3: machine 1 is one too many"),
    ];
    for (text, message) in cases {
        run_with_input("jobshop -", text).assert_refused(message);
    }
}

const TWO: &str = "2 2\n0 3 1 2\n1 2 0 4\n";

#[test]
fn titles_say_which_table_is_which() {
    let (times, machines) = ("2 3 3\n3 3 2\n", "1 2 3\n1 2 3\n");
    for tables in [
        format!("Machines\n{machines}Times\n{times}"),
        format!("TIMES:\n{times}machines:\n{machines}"),
        format!("{machines}Times\n{times}"),
    ] {
        let shop = reader::parse(&format!("2 3\n{tables}")).unwrap();
        assert_eq!(Ok(shop), reader::parse("2 3\n0 2 1 3 2 3\n0 3 1 3 2 2"));
    }
    for (tables, message) in [
        (
            format!("Times\n{times}Times\n{machines}"),
            ":5: one table must",
        ),
        (
            format!("Times\nMachines\n{times}{machines}"),
            ":3: one table must",
        ),
        (
            format!("Times\n{times}1 2 3\nMachines\n1 2 3"),
            ":6: 3 rows stand above",
        ),
    ] {
        run_with_input("jobshop -", format!("2 3\n{tables}")).assert_refused(message);
    }
}

#[test]
fn a_surplus_job_is_told_from_a_remark() {
    for job in [
        "0 9h 1 9h",
        "M0 9 M1 9",
        "(0,9) (1,9)",
        "0 urgent 9",
        "M0:9",
        "then 1 for 9",
    ] {
        run_with_input("jobshop -", format!("{TWO}---\n{job}"))
            .assert_refused(":5: more numbers follow");
    }
    for remark in [
        "Best: 7",
        "Optimum 7 (Fisher, 1963)",
        "Saved 2024-01-02",
        "bounds 7 7",
    ] {
        assert_eq!(reader::parse(&format!("{TWO}{remark}")), reader::parse(TWO));
    }
}

#[test]
fn a_comma_that_may_be_within_a_number_is_refused() {
    for (text, message) in [
        ("2;4\n0;2,0;1;3,0\n1;2,0;0;3,0", ":2: a comma here may"),
        ("2 3\n0 1,001 1 2,002\n1 2 0 4", ":2: a comma here may"),
        ("1|4\n0,0|2,0|1,0|3,0", ":2: a comma here may"),
        ("1,3\n0,\"1,001\",1,\"2,002\"", ":2: a comma here may"),
        (
            "1;2\nTimes\n3,0;2,0\nMachines\n0,0;1,0",
            ":3: a comma here may",
        ),
        ("1,3\n0,1,001,1,2,002", ":2: \"001\" may be a machine or"),
        ("1 3\n0 1 000 1 2 000", ":2: \"000\" may be a machine or"),
    ] {
        run_with_input("jobshop -", text).assert_refused(message);
    }
    for job in [
        "0,3 1,2",
        "0 3,1 2",
        "0, 3, 1, 2",
        "0, 3,1,2",
        "000 003 001 002",
        "0 3 1 2 # 1,5",
    ] {
        assert_eq!(
            reader::parse(&TWO.replace("0 3 1 2", job)),
            reader::parse(TWO),
            "{job}"
        );
    }
}

#[test]
fn a_heading_among_the_jobs_is_refused_at_its_own_line() {
    for (text, line) in [
        ("2,2\nmachine,time,machine,time\n0,3,1,2\n1,2,0,4", 2),
        ("2,2\nm1,t1,m2,t2\n0,3,1,2\n1,2,0,4", 2),
        ("2 2\n0 3 1 2\n-----\n1 2 0 4", 3),
        ("1 2\nProcessing times\n3 2\nMachine order\n1 2", 2),
        ("1 2\nTimes\n3 2\nMachine order\n1 2", 4),
    ] {
        run_with_input("jobshop -", text)
            .assert_refused(&format!(":{line}: expected a whole number"));
    }
}

#[test]
fn the_command_proves_an_optimum_and_draws_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("chart.svg");
    for threads in [1, 2] {
        let line = format!(
            "jobshop - --json --threads {threads} --svg {}",
            path.display()
        );
        let output = run_with_input(&line, SMALL);
        assert_eq!((output.code, &output.json()["optimal"]), (0, &true.into()));
        assert_eq!(checked_cost(SMALL, &output.json()), 11);
    }
    let chart = std::fs::read_to_string(path).unwrap();
    let chart = roxmltree::Document::parse(&chart).unwrap();
    let bars = chart
        .descendants()
        .filter(|node| node.attribute("class") == Some("operation"));
    assert_eq!(bars.count(), 9);
    assert!(run("jobshop").stdout.contains("proved to be the least"));
}

#[test]
fn a_stopped_run_gives_its_best_so_far() {
    let text = Shop::random(15, 15, 1).to_string();
    let output = run_with_input("jobshop - --json --max-steps 10000", &text);
    assert_eq!((output.code, &output.json()["optimal"]), (3, &false.into()));
    checked_cost(&text, &output.json());
    let output = run_with_input("jobshop - --json --max-steps 5", &text);
    assert_eq!(
        (output.code, &output.json()["reason"]),
        (3, &"steps".into())
    );
    assert!(output.json()["lower_bound"].as_i64().unwrap() < checked_cost(&text, &output.json()));
}

#[test]
fn the_largest_shops_get_a_schedule_with_no_search() {
    for (jobs, machines) in [(100, 20), (100, 100), (1, 10_000), (10_000, 1)] {
        let text = Shop::random(jobs, machines, 0).to_string();
        let result = run_with_input("jobshop - --json --max-steps 0", &text).json();
        let (makespan, bound) = (
            checked_cost(&text, &result),
            result["lower_bound"].as_i64().unwrap(),
        );
        assert_eq!(result["optimal"], bound == makespan);
        assert!(bound == makespan || jobs.min(machines) > 1);
        assert!(bound <= makespan && (machines != 20 || makespan * 100 < bound * 115));
    }
}

#[test]
fn other_layouts_get_their_makespans() {
    let taillard = "Nb of jobs, Nb of Machines, Time seed, Machine seed, Upper bound, Lower bound
        3 2 1 1 0 0\nTimes\n3 2\n2 4\n5 1\nMachines\n1 2\n2 1\n1 2\n";
    let many = format!(
        "A preface.\n+++\ninstance one\n+++\nA shop\n1 1\n0 5\n+++\ninstance Two\n{SMALL}+++ EOF"
    );
    let cases = [
        (taillard, "", 12),
        (
            &taillard
                .to_uppercase()
                .replace(' ', ";")
                .replace('\n', "\r\n"),
            "",
            12,
        ),
        ("3 2\n3 2\n2 4\n5 1\n1 2\n2 1\n1 2", "", 12),
        (
            &(taillard.to_owned() + &taillard.replace("5 1", "9 1")),
            "--instance 2",
            16,
        ),
        ("3 3\n0 3 1 2 2 2\n0 2 2 1 1 4\n1 4 2 3", "", 11),
        ("1 2\n0 3 1 2 0 4", "", 9),
        ("2 2\n0 3 1 2E+00\n1 2 0 4\nBest known: 7", "", 7),
        (&many, "--instance one", 5),
        (&many, "--instance two", 11),
    ];
    for (text, flags, makespan) in cases {
        let result = run_with_input(&format!("jobshop - --json {flags}"), text).json();
        assert!(
            result["cost"] == makespan && result["lower_bound"] == makespan,
            "{text}"
        );
    }
    run_with_input("jobshop -", &many)
        .assert_refused(":9: the file has 2 shops; choose one with --instance: one Two");
    run_with_input("jobshop - --instance 3", &many).assert_refused("no shop is called \"3\"");
    run_with_input("jobshop - --instance 2", many.replace("2 3 0 0", "2 3 0"))
        .assert_refused(":13: this job has 5");
}

#[test]
#[ignore = "reads public data"]
fn published_optima_are_proved_or_never_beaten() {
    for row in crate::support::shared_table("data/jobshop/answers.tsv") {
        let text =
            std::fs::read_to_string(crate::support::shared(&format!("data/jobshop/{}", row[0])))
                .unwrap();
        let result = run_with_input("jobshop - --json --max-steps 300000", &text).json();
        let (cost, optimum) = (checked_cost(&text, &result), row[1].parse().unwrap());
        let is_small = ["ft06.txt", "la01.txt"].contains(&&*row[0]);
        assert!(result["optimal"] == true || !is_small, "{}", row[0]);
        let slack = if result["optimal"] == true {
            0
        } else {
            optimum * 6 / 100
        };
        assert!(
            (optimum..=optimum + slack).contains(&cost),
            "{}: {cost}",
            row[0]
        );
    }
}
