//! Items that are covered between so many and so many times.

use backtrail::checkpoint::CheckpointError;
use backtrail::cover::Builder;
use backtrail::prelude::*;

use crate::oracle::Plain;
use crate::random::{in_shards, in_slices, nodes};
use crate::support::effort;
use crate::{every_form, solutions, sorted};

fn builder(plain: &Plain, times: &[(u32, u32)]) -> Builder<u32, usize, u32> {
    let mut builder = Builder::colored();
    for (item, &(least, most)) in (0..).zip(times) {
        match plain.is_primary[item as usize] {
            true => builder.primary_times([item], least..=most).unwrap(),
            false => builder.secondary([item]).unwrap(),
        };
    }
    for (number, entries) in plain.options.iter().enumerate() {
        let bare = entries.iter().filter(|it| it.1.is_none()).map(|it| it.0);
        let colored = entries
            .iter()
            .filter_map(|&(item, color)| Some((item, color?)));
        builder.colored_option(number, bare, colored).unwrap();
    }
    builder.give(plain.given.iter().copied()).unwrap();
    builder
}

fn every_subset(plain: &Plain, times: &[(u32, u32)]) -> Vec<Vec<usize>> {
    let options = 0..plain.options.len();
    let subsets = (0..1 << options.end)
        .map(|set| Vec::from_iter(options.clone().filter(|it| set >> it & 1 == 1)));
    let is_solution = |subset: &Vec<usize>| {
        let has_primary = |option: usize| {
            plain.options[option]
                .iter()
                .any(|it| plain.is_primary[it.0 as usize])
        };
        let is_kept = |(item, &(least, most)): (usize, &(u32, u32))| {
            let entries = subset.iter().flat_map(|&option| &plain.options[option]);
            let colors = Vec::from_iter(entries.filter(|it| it.0 as usize == item).map(|it| it.1));
            match plain.is_primary[item] {
                true => (least..=most).contains(&(colors.len() as u32)),
                false => colors
                    .windows(2)
                    .all(|it| it[0].is_some() && it[0] == it[1]),
            }
        };
        plain.given.iter().all(|given| subset.contains(given))
            && subset
                .iter()
                .all(|it| has_primary(*it) || plain.given.contains(it))
            && times.iter().enumerate().all(is_kept)
    };
    sorted(subsets.filter(is_solution).collect())
}

#[test]
fn random_problems_list_what_trying_every_subset_gives() {
    let (threads, mut several) = (DepthFirst::new().on(Threads::new(3).unwrap()), 0);
    for seed in 0..effort(160, 1600) {
        let (mut plain, mut random) = (Plain::small(seed), Random::new(seed));
        // Small problems have a representation of their own, which these items rule out.
        let first_extra = plain.is_primary.len();
        plain
            .is_primary
            .resize(first_extra + seed as usize % 2 * 65, true);
        let range = |_| {
            let least = random.below(3);
            (least, least + random.below(3))
        };
        let mut times = Vec::from_iter(plain.is_primary.iter().map(range));
        times[first_extra..].fill((0, 1));
        let (builder, expected) = (builder(&plain, &times), every_subset(&plain, &times));
        let forms = every_form(&builder);
        for cover in &forms {
            assert!(solutions(cover) == expected, "{plain:?} {times:?}");
            assert!(nodes(cover) == nodes(&forms[0]));
        }
        let (shared, _) = threads.run(&forms[0]).collect(&mut Budget::unlimited());
        assert!(sorted(shared) == expected);
        assert!(in_slices(&forms, 7) == expected && in_shards(&forms) == expected);
        if let Ok(text) = builder.to_text() {
            let read = Builder::from_text(&text).unwrap();
            assert!(solutions(&read.build().unwrap()) == expected, "{text}");
        }
        several += usize::from(expected.len() > 2);
    }
    assert!(several > effort(20, 240), "{several}");
}

fn count(text: &str) -> Vec<Count> {
    let forms = every_form(&Builder::from_text(text).unwrap());
    forms
        .iter()
        .map(|cover| DepthFirst::new().count(cover))
        .collect()
}

#[test]
fn matrices_with_two_ones_in_each_line_are_as_many_as_oeis_a001499_says() {
    let mut text = String::from_iter((0..6).map(|line| format!("2|r{line} 2|c{line} ")));
    text.extend((0..36).map(|cell| format!("\nr{} c{}", cell / 6, cell % 6)));
    assert!(
        count(&text)
            .iter()
            .all(|&count| count == Count::Exact(67_950))
    );
}

#[test]
fn an_item_with_many_options_has_each_set_of_them_once() {
    for (times, options, sets) in [
        ("2", 300, 44_850),
        ("0:2", 33, 562),
        ("69:99", 70, 71),
        ("3", 2, 0),
        ("63:99", 64, 65),
    ] {
        let text = format!("{times}|a{}", "\na".repeat(options));
        assert!(
            count(&text)
                .iter()
                .all(|&count| count == Count::Exact(sets)),
            "{times}"
        );
    }
}

/// The files hold the digest, and paths in a word's tree and in a larger problem's.
#[test]
fn stored_counts_go_on() {
    let stored = [
        (include_str!("v2/rows-6.checkpoint"), 6, 2640),
        (include_str!("v2/rows-24.checkpoint"), 24, 12_144),
    ];
    for (saved, columns, count) in stored {
        let each = if columns == 6 { 2 } else { 1 };
        let mut text = String::from_iter((0..3).map(|row| format!("{each}|r{row} ")));
        text.extend((0..columns).map(|column| format!("0:{each}|c{column} ")));
        text.extend((0..3 * columns).map(|cell| format!("\nr{} c{}", cell % 3, cell / 3)));
        let mut run = DepthFirst::new().run(Builder::from_text(&text).unwrap().build().unwrap());
        run.restore("", &saved.parse().unwrap(), &mut Budget::unlimited())
            .unwrap();
        assert_eq!(run.count(&mut Budget::unlimited()), Count::Exact(count));
    }
}

#[test]
fn an_edited_problem_refuses_the_old_checkpoint() {
    let start = |text: &str| {
        let text = format!("{text}{}", "\na b".repeat(600));
        DepthFirst::new().run(Builder::from_text(&text).unwrap().build().unwrap())
    };
    let saved = start("a b 0:1|c").checkpoint("");
    let restored = |text| start(text).restore("", &saved, &mut Budget::unlimited());
    assert_eq!(restored("a b 0:1|c"), Ok(()));
    assert_eq!(restored("a b 0:2|c"), Err(CheckpointError::DoesNotFit));
    assert_eq!(restored("a b | c"), Err(CheckpointError::DoesNotFit));
}
