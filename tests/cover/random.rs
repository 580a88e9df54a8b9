//! Random problems list what trying every subset gives, however they are searched.

use backtrail::checkpoint::Shard;
use backtrail::cover::Cover;
use backtrail::prelude::*;

use crate::oracle::Plain;
use crate::{every_form, is_dense, solutions, sorted};

pub fn nodes(cover: &Cover<usize>) -> Vec<(usize, Status)> {
    let nodes = Walk::new(cover).map_nodes(|walk| (walk.depth(), walk.status()));
    nodes.collect()
}

/// Goes on from a checkpoint after every `slice` steps, each time in the next form.
pub fn in_slices(forms: &[Cover<usize>], slice: u64) -> Vec<Vec<usize>> {
    let (mut found, mut forms) = (Vec::new(), forms.iter().cycle());
    let mut run = DepthFirst::new().run(forms.next().unwrap());
    loop {
        let (more, count) = run.collect(&mut Budget::unlimited().with_steps(slice));
        found.extend(more);
        if count.exact().is_some() {
            return sorted(found);
        }
        let saved = run.checkpoint("").to_string().parse().unwrap();
        run = DepthFirst::new().run(forms.next().unwrap());
        run.restore("", &saved, &mut Budget::unlimited()).unwrap();
    }
}

/// One shard in each form.
pub fn in_shards(forms: &[Cover<usize>]) -> Vec<Vec<usize>> {
    let shards = (0..).zip(forms).flat_map(|(index, cover)| {
        let shard = Shard::new(index, forms.len() as u32).unwrap();
        let mut run = DepthFirst::new().run(cover).with_shard(shard);
        run.collect(&mut Budget::unlimited()).0
    });
    sorted(shards.collect())
}

/// Returns the number of solutions.
fn check(plain: &Plain) -> usize {
    let (forms, expected) = (every_form(&plain.builder()), plain.solutions());
    let tree = plain.nodes();
    let threads = DepthFirst::new().on(Threads::new(3).unwrap());
    for cover in &forms {
        assert!(solutions(cover) == expected, "{cover:?} of {plain:?}");
        assert!(nodes(cover) == tree, "the tree of {cover:?}");
        let (shared, _) = threads.run(cover).collect(&mut Budget::unlimited());
        assert!(sorted(shared) == expected, "{cover:?} on threads");
        let shuffled = Walk::new(cover.shuffled(1)).solutions().collect();
        assert!(sorted(shuffled) == expected, "{cover:?} shuffled");
    }
    assert!(in_slices(&forms, 1 + tree.len() as u64 / 9) == expected);
    assert!(in_shards(&forms) == expected);
    expected.len()
}

#[test]
fn small_problems_list_what_trying_every_subset_gives() {
    let counts = Vec::from_iter((0..600).map(|seed| check(&Plain::small(seed))));
    assert!(counts.iter().filter(|&&count| count > 1).count() > 100);
    assert!(counts.iter().filter(|&&count| count == 0).count() > 100);
}

#[test]
fn deeper_problems_list_what_trying_every_subset_gives() {
    let problems = (0..30).map(|seed| Plain::random(seed, 14, 36, 5, seed as u32 % 3));
    assert!(problems.map(|plain| check(&plain)).sum::<usize>() > 1000);
}

#[test]
#[ignore = "slow unoptimized"]
fn each_width_of_a_dense_row_is_right_on_both_sides_of_its_limit() {
    let mut total = 0;
    for options in [64, 65, 128, 129, 256, 257, 512, 513, 1024, 1025] {
        for colors in [0, 2] {
            let plain = Plain::with_options(options, colors);
            assert!(is_dense(&plain.builder().build().unwrap()));
            total += check(&plain);
        }
    }
    assert!(total > 1000);
}

#[test]
fn the_open_items_are_right_on_both_sides_of_a_word() {
    for primaries in [63, 64, 65, 128, 129] {
        let mut plain = Plain::with_options(200, 1);
        plain.pad(primaries - 12);
        assert!(check(&plain) > 0);
    }
}

#[test]
#[ignore = "slow unoptimized"]
fn the_tree_is_the_same_on_both_sides_of_the_change_to_sparse() {
    for colors in [0, 2] {
        let core = Plain::with_options(300, colors);
        // Each item that is added has one option, which every solution then has.
        let padded = |items: usize| {
            let mut plain = core.clone();
            (0..items).for_each(|_| plain.pad(1));
            plain.builder()
        };
        let sizes = Vec::from_iter(0..4000);
        let first_sparse =
            sizes.partition_point(|&items| is_dense(&padded(items).build().unwrap()));
        assert!((1..4000).contains(&first_sparse));
        for items in [first_sparse - 1, first_sparse] {
            let mut expected = core.solutions();
            assert!(!expected.is_empty());
            expected
                .iter_mut()
                .for_each(|it| it.extend(300..300 + items));
            let forms = every_form(&padded(items));
            for cover in &forms {
                assert!(solutions(cover) == expected && nodes(cover) == nodes(&forms[0]));
                let mut shared = DepthFirst::new().on(Threads::new(3).unwrap()).run(cover);
                assert!(sorted(shared.collect(&mut Budget::unlimited()).0) == expected);
            }
            assert!(in_slices(&forms, 300) == expected && in_shards(&forms) == expected);
        }
    }
}
