//! The text form: what opens, and what is refused.

use backtrail::checkpoint::{Checkpoint, CheckpointError, Shard};
use proptest::prelude::*;

use crate::prelude::*;
use crate::support::seeded;
use crate::{pool, queens, steps};

/// These were written by version 0.1.0, and must open in every later one. Never rewrite them.
const ONE_THREAD: &str = include_str!("../checkpoints/v1/queens-10.checkpoint");
const SHARD_ON_THREADS: &str = include_str!("../checkpoints/v1/queens-11-shard-0-of-3.checkpoint");
const FEWEST_FIRST: &str = include_str!("../checkpoints/v1/queens-10-fewest-first.checkpoint");
const SHUFFLED: &str = include_str!("../checkpoints/v1/queens-9-shuffled.checkpoint");
const OPTIMIZING: &str = include_str!("../checkpoints/v1/coins.checkpoint");

fn coins() -> impl Bounded<Solution = Vec<u32>, Cost = usize> {
    let total = |path: &[u32]| path.iter().sum::<u32>();
    PathTree::new(|_| [1, 5, 7], move |path| total(path) == 24)
        .prune(move |path| total(path) > 24)
        .minimize(Vec::len, Vec::len)
}

fn restored<R: Resumable>(mut run: R, tag: &str, text: &str) -> R {
    run.restore(tag, &text.parse().unwrap(), &mut Budget::unlimited())
        .unwrap();
    run
}

#[test]
fn version_1_keeps_opening() {
    let (plain, all) = (DepthFirst::new(), &mut Budget::unlimited());
    let mut run = restored(plain.run(queens(10)), "10 queens", ONE_THREAD);
    assert_eq!(
        (run.stats().steps, run.count(all), run.stats().steps),
        (20_000, Count::Exact(724), 35_539)
    );

    let shard = |index| {
        plain
            .run(queens(11))
            .with_shard(Shard::new(index, 3).unwrap())
    };
    let runs = [
        restored(shard(0), "11 queens", SHARD_ON_THREADS),
        shard(1),
        shard(2),
    ];
    let totals = runs.map(|mut run| (run.count(all).exact().unwrap(), run.stats().steps));
    assert_eq!(
        totals.into_iter().reduce(|a, b| (a.0 + b.0, a.1 + b.1)),
        Some((2680, 166_926))
    );

    let fewest = plain.run(queens(10).fewest_first().unwrap());
    assert_eq!(
        restored(fewest, "10 queens", FEWEST_FIRST).count(all),
        Count::Exact(724)
    );
    assert_eq!(
        restored(plain.run(queens(9).shuffled(7)), "9 queens", SHUFFLED).count(all),
        Count::Exact(352)
    );

    let mut run = restored(
        BranchAndBound::new().run(coins()),
        "24 in \"coins\"\n½",
        OPTIMIZING,
    );
    assert!(run.best_cost() > Some(&4));
    assert_eq!(run.resume(all), Outcome::Found(vec![5, 5, 7, 7]));
}

#[test]
fn text_that_was_copied_carelessly_still_opens() {
    let spaced = ONE_THREAD
        .replace('\n', "  \r\n\r\n")
        .replace("todo", "TODO\t");
    for text in [
        format!("\u{feff}{spaced}"),
        ONE_THREAD.trim_end().replace('\n', "\r"),
    ] {
        assert_eq!(text.parse::<Checkpoint>(), ONE_THREAD.parse());
    }
}

#[test]
fn every_truncation_is_refused_as_one() {
    for length in 0..SHARD_ON_THREADS.trim_end().len() {
        assert_eq!(
            SHARD_ON_THREADS[..length].parse::<Checkpoint>(),
            Err(CheckpointError::Truncated),
            "{length}"
        );
    }
}

#[test]
fn every_changed_digit_and_lost_line_is_refused() {
    let text = SHARD_ON_THREADS;
    for (at, digit) in text.match_indices(|c: char| c.is_ascii_digit()) {
        let other = if digit == "1" { "2" } else { "1" };
        assert!(
            [&text[..at], other, &text[at + 1..]]
                .concat()
                .parse::<Checkpoint>()
                .is_err()
        );
    }
    for line in text.split_inclusive('\n') {
        assert!(
            text.replacen(line, "", 1).parse::<Checkpoint>().is_err(),
            "{line}"
        );
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let message = |from, to| {
        ONE_THREAD
            .replace(from, to)
            .parse::<Checkpoint>()
            .unwrap_err()
            .to_string()
    };
    assert!(message("checkpoint 1", "checkpoint 3").contains("format 3, which is newer"));
    assert!(message("checkpoint 1", "checkpoint 2").contains("altered"));
    assert!(message("steps 20000", "steps 20001").contains("altered"));
    assert!(message("steps 20000", "steps many").contains("line 8 should be steps NUMBER"));
    assert!(message("backtrail", "hello").contains("not a checkpoint"));
}

/// `body` with a checksum that matches, computed as docs/checkpoint-format.md says.
fn sealed(body: &str) -> String {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(1_099_511_628_211);
    format!(
        "{body}checksum {:016x}\n",
        body.bytes().fold(14_695_981_039_346_656_037, mix)
    )
}

/// The lines of `run`'s checkpoint that name its search.
fn heading(run: &impl Resumable) -> String {
    run.checkpoint("")
        .to_string()
        .split_inclusive('\n')
        .take(5)
        .collect()
}

#[test]
fn a_huge_index_into_endless_moves_outlasts_no_budget() {
    let mut run = DepthFirst::new().run(PathTree::new(|_| std::iter::repeat_with(|| 0), |_| false));
    let text = sealed(
        &(heading(&run)
            + "pieces 1/1\nsolutions 0\nsteps 0\ntodo 0 all 0 path 9223372036854775807\n"),
    );
    assert_eq!(
        run.restore("", &text.parse().unwrap(), &mut steps(20)),
        Err(CheckpointError::Stopped(Stop::Steps))
    );
}

fn number() -> impl Strategy<Value = u64> {
    prop_oneof![6 => 0..3u64, 1 => 0..9u64, 1 => u64::MAX - 1..=u64::MAX]
}

fn work_line() -> impl Strategy<Value = String> {
    let path = prop::collection::vec(number().prop_map(|index| format!(" {index}")), 0..7)
        .prop_map(|path| path.concat());
    let or_number = |word: &'static str| {
        prop_oneof![Just(word.to_string()), number().prop_map(|n| n.to_string())]
    };
    let next = prop_oneof![or_number("node"), or_number("alone")];
    (0..4usize, or_number("all"), next, path)
        .prop_map(|(floor, end, next, path)| format!("todo {floor} {end} {next} path{path}\n"))
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_tag_survives(tag: String) {
        let checkpoint = DepthFirst::new().run(queens(1)).checkpoint(&tag);
        prop_assert_eq!(checkpoint.to_string().parse(), Ok(checkpoint));
    }

    #[test]
    fn damaged_text_is_refused_or_means_the_same(at: prop::sample::Index, cut in 0..6usize, patch in "\\PC{0,3}|[ \n%\"0-9]{0,3}") {
        let at = at.index(OPTIMIZING.len());
        let text = [&OPTIMIZING[..at], &patch, OPTIMIZING.get(at + cut..).unwrap_or("")].concat();
        if let Ok(checkpoint) = text.parse::<Checkpoint>() {
            prop_assert_eq!(checkpoint.to_string(), OPTIMIZING);
        }
    }

    #[test]
    fn forged_work_is_refused_or_ends(lines in prop::collection::vec(work_line(), 0..3), begun in 0..2u8, total in number(), threads in 1..4usize) {
        let mut alone = DepthFirst::new().run(queens(6));
        let mut shared = DepthFirst::new().on(pool(threads)).run(queens(6));
        let totals = format!("pieces {begun}/1\nsolutions {}\nsteps {total}\n", u128::from(total) << 63);
        let Ok(checkpoint) = sealed(&(heading(&alone) + &totals + &lines.concat())).parse() else { return Ok(()) };
        let outcomes = [&mut alone as &mut dyn Resumable, &mut shared].map(|run| {
            run.progress();
            run.restore("", &checkpoint, &mut steps(10)).map(|()| run.advance(&mut steps(10_000)))
        });
        prop_assert_eq!(&outcomes[0], &outcomes[1]);
        prop_assert!(matches!(outcomes[0], Ok(Count::Exact(_)) | Err(CheckpointError::DoesNotFit)));
    }
}
