//! One seed gives one result on every platform. A change here is a change for users.

use backtrail::prelude::*;
use backtrail::queens::Queens;

use crate::each_run;

/// For each strategy, the steps taken and a digest of the solution.
fn results(queens: &Queens) -> [(u64, u32); 3] {
    each_run(queens, 7).map(|mut run| {
        let solution = run.resume(&mut Budget::unlimited()).found().unwrap();
        let mix = |digest: u32, &column| digest.wrapping_mul(31).wrapping_add(column);
        (run.stats().steps, solution.columns().iter().fold(0, mix))
    })
}

#[test]
fn seeded_runs_are_pinned() {
    let mut placed = Queens::new(100).unwrap();
    placed.place((10, 20)).unwrap();
    let boards = [
        Queens::new(12).unwrap(),
        Queens::new(20_000).unwrap(),
        placed,
    ];
    let pinned = [
        [(27, 2143358048), (4, 1250111184), (683, 3334399320)],
        [(91, 2140291974), (31, 2374733892), (2570, 929025388)],
        [(117, 3577384162), (39, 768314132), (883, 3683525612)],
    ];
    assert_eq!(boards.each_ref().map(results), pinned);
}
