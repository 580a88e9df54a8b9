//! A checkpoint knows the model that it is of.

use std::collections::BTreeSet;

use backtrail::checkpoint::{CheckpointError, CheckpointFile, FileError};
use backtrail::constraints::*;
use backtrail::prelude::*;

use crate::queens;

#[test]
fn a_model_with_one_more_rule_refuses_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = CheckpointFile::new(folder.path().join("saved"));
    let count = |model: &Model| {
        let mut run = DepthFirst::new().run(model.build().unwrap());
        file.run("queens", &mut run, &mut Budget::unlimited())
    };
    for _ in 0..2 {
        assert_eq!(count(&queens(10).0).unwrap(), Count::Exact(724));
    }
    let (mut model, columns) = queens(10);
    model.require(!columns[0].equals(9) | !columns[9].equals(3));
    let cause = match count(&model) {
        Err(FileError::Refused { cause, .. }) => cause,
        other => panic!("{other:?}"),
    };
    assert_eq!(cause, CheckpointError::DoesNotFit);
}

#[test]
fn every_kind_of_edit_changes_the_digest_and_a_name_does_not() {
    let edits: &[fn(&mut Model, Var, Var)] = &[
        |_, _, _| {},
        |model, _, _| _ = model.var(0..=1),
        |model, _, _| _ = model.var(0..=2),
        |model, x, y| model.require(x.less_than(y)),
        |model, x, y| model.require(y.less_than(x)),
        |model, x, y| model.require(x.less_than(y + 1)),
        |model, x, y| model.require(x.less_than(2 * y)),
        |model, x, y| model.require(x.equals(y)),
        |model, x, y| model.require(!x.equals(y)),
        |model, x, y| model.require((x * y).equals(2)),
        |model, x, y| model.require((x / y).equals(2)),
        |model, x, y| model.require(x.equals(1) | y.equals(1)),
        |model, x, y| model.require(x.equals(1).iff(y.equals(1))),
        |model, x, y| model.require(count([x, y], 1).equals(1)),
        |model, x, y| model.require(count([x, y], 2).equals(1)),
        |model, x, y| model.require(all_different([x, y])),
        |model, x, y| model.require(all_different([x, y]).with_consistency(Consistency::Domain)),
        |model, x, y| model.require(circuit([x, y])),
        |model, x, y| model.require(table([x, y], [[1, 2]])),
        |model, x, y| model.require(table([x, y], [[1, 3]])),
        |model, x, _| model.minimize(x),
        |model, x, _| model.maximize(x),
        |model, x, _| model.branch([x], VarOrder::Input, ValueOrder::Min),
        |model, x, _| model.branch([x], VarOrder::Input, ValueOrder::Max),
        |model, x, _| model.weigh([x], [(1, 2)]),
    ];
    let digest = |edit: &fn(&mut Model, Var, Var)| {
        let mut model = Model::new();
        let [x, y] = model.vars(0..=9);
        edit(&mut model, x, y);
        model.build().unwrap().digest().unwrap()
    };
    assert_eq!(
        BTreeSet::from_iter(edits.iter().map(digest)).len(),
        edits.len()
    );
    let named: fn(&mut Model, Var, Var) =
        |model, x, y| model.require(x.less_than(y).named("rises"));
    assert_eq!(digest(&named), digest(&edits[3]));
}

/// The file holds the model's digest, and a path of drawn values.
#[test]
fn a_stored_count_of_format_2_goes_on() {
    let stored = include_str!("v2/queens-8-shuffled.checkpoint")
        .parse()
        .unwrap();
    let (mut model, columns) = queens(8);
    model.weigh(&columns, [(3, 5)]);
    model.require(
        table([columns[0], columns[1]], [[1, 3], [1, 4], [2, 5]])
            | (columns[2] * columns[3]).equals(12),
    );
    let built = model.build().unwrap();
    let (mut run, all) = (
        DepthFirst::new().run((&built).shuffled(5)),
        &mut Budget::unlimited(),
    );
    run.restore("8 queens", &stored, all).unwrap();
    assert_eq!(run.count(all), DepthFirst::new().count(&built));
}
