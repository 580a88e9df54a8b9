//! Knight's tours beside what an expert would write by hand.

mod support;

use std::hint::black_box;

use backtrail::knights::Knights;
use backtrail::prelude::*;

use support::{Bench, memory, size};

fn main() {
    let mut bench = Bench::new();
    count(&mut bench);
    for side in size(vec![30], vec![1000, 5000]) {
        construct(&mut bench, side);
    }
    bench.finish();
}

fn count(bench: &mut Bench) {
    let tree = Knights::new(5, 5).unwrap().tree().unwrap();
    let walk = || {
        let mut run = DepthFirst::new().run(black_box(&tree));
        let tours = run.count(&mut Budget::unlimited()).so_far();
        (tours as u64, run.stats().steps)
    };
    let by_hand = || Recursion::count(black_box(5));
    let over_the_tree = || recurse(black_box(&tree), &mut tree.root());
    assert_eq!(walk(), by_hand(), "the same tours and nodes");
    assert_eq!(walk().0, over_the_tree());

    let row = ("count 5x5", "5×5, walk ÷ recursion", "at most 1.10");
    bench.compare(row, ("walk", walk), ("recursion", by_hand));
    let row = (
        "same tree 5x5",
        "5×5, walk ÷ recursion over the same tree",
        "",
    );
    bench.compare(row, ("walk", walk), ("recursion", over_the_tree));
    let (allocations, nodes) = (memory::measure(walk).allocations, walk().1);
    let figure = format!("{allocations} for {nodes} nodes");
    bench.figure("5×5, allocations", figure, "none per node");
}

fn construct(bench: &mut Bench, side: u32) {
    let knights = Knights::new(side, side).unwrap();
    let build = || knights.tour(&mut Budget::unlimited()).found().unwrap();
    let group = format!("tour {side}x{side}");
    let pass = bench.time(&group, "warnsdorff pass", || warnsdorff_pass(side as usize));
    let built = bench.time(&group, "construction", build);
    let Some(seconds) = built else { return };

    assert_eq!(knights.check(build().squares()), Ok(()));
    let squares = f64::from(knights.square_count());
    let label = |what| format!("{side}×{side}, {what}");
    bench.ratio(
        &label("construction ÷ one Warnsdorff pass"),
        built,
        pass,
        "at most 1",
    );
    let nanoseconds = seconds * 1e9 / squares;
    bench.figure(&label("ns a square"), format!("{nanoseconds:.1}"), "");
    let bytes = memory::measure(build).peak_bytes as f64 / squares;
    bench.figure(&label("bytes a square"), format!("{bytes:.2}"), "at most 6");
}

/// Counts on the library's own model, which shows what the walk alone costs.
fn recurse<P: Tree>(tree: &P, state: &mut P::State) -> u64 {
    let mut solutions = 0;
    for choice in tree.moves(state) {
        if tree.allows(state, &choice) {
            let undo = tree.apply(state, &choice);
            solutions += match tree.status(state) {
                Status::Open => recurse(tree, state),
                status => (status == Status::Solved).into(),
            };
            tree.undo(state, undo);
        }
    }
    solutions
}

/// The knight's moves, in the order that breaks ties.
const HOPS: [(isize, isize); 8] = [
    (2, 1),
    (2, -1),
    (1, 2),
    (1, -2),
    (-1, 2),
    (-1, -2),
    (-2, 1),
    (-2, -1),
];

/// Added to the count of a square that is visited or in the margin.
const TAKEN: u8 = 32;

/// A square board with a margin, and each square's number of unvisited neighbors.
struct Table {
    side: usize,
    onward: Vec<u8>,
    offsets: [usize; 8],
}

impl Table {
    fn new(side: usize) -> Self {
        let stride = side + 4;
        let mut table = Self {
            side,
            onward: vec![TAKEN + 8; stride * stride],
            offsets: HOPS.map(|(down, right)| (down * stride as isize + right) as usize),
        };
        let inside = |line: usize, change| line.wrapping_add_signed(change) < side;
        for row in 0..side {
            let first = table.cell(row, 0);
            for (column, count) in table.onward[first..][..side].iter_mut().enumerate() {
                let hops = HOPS
                    .iter()
                    .filter(|hop| inside(row, hop.0) & inside(column, hop.1));
                *count = hops.count() as u8;
            }
        }
        table
    }

    fn cell(&self, row: usize, column: usize) -> usize {
        (row + 2) * (self.side + 4) + column + 2
    }
}

/// The library's search as a recursion, for open tours of a whole board only: the same order, the
/// same pruning and so the same nodes.
struct Recursion {
    table: Table,
    /// For each count, a bit that sorts by it.
    ranks: [u64; 256],
    nodes: u64,
}

impl Recursion {
    /// The tours from every start of the corners' color, and the nodes entered.
    fn count(side: usize) -> (u64, u64) {
        let mut search = Self {
            table: Table::new(side),
            ranks: std::array::from_fn(|count| if count < 8 { 1 << (8 * count) } else { 0 }),
            nodes: 1,
        };
        let mut tours = 0;
        for start in (0..side * side).step_by(2) {
            let cell = search.table.cell(start / side, start % side);
            tours += search.tours(cell, side * side - 1, true);
        }
        (tours, search.nodes)
    }

    fn tours(&mut self, here: usize, left: usize, end_is_free: bool) -> u64 {
        self.nodes += 1;
        if left == 0 {
            return 1;
        }
        let onward = self.table.onward.as_mut_slice();
        onward[here] += TAKEN;
        let mut moves = 0;
        for (hop, offset) in self.table.offsets.iter().enumerate() {
            let count = &mut onward[here.wrapping_add(*offset)];
            *count -= 1;
            moves |= self.ranks[usize::from(*count)] << hop;
        }
        let urgent = moves & 0xff00;
        let may_wait = u64::from(end_is_free && left % 2 == 1);
        let pressing = urgent & urgent.wrapping_sub(may_wait);
        if left > 1 {
            if (moves & 0xff) | (pressing & pressing.wrapping_sub(1)) != 0 {
                moves = 0;
            } else if pressing != 0 {
                moves = urgent;
            }
        }
        let mut tours = 0;
        while moves != 0 {
            let bit = moves.trailing_zeros();
            moves &= moves - 1;
            let next = here.wrapping_add(self.table.offsets[bit as usize % 8]);
            tours += self.tours(next, left - 1, end_is_free && urgent & !(1 << bit) == 0);
        }
        let onward = self.table.onward.as_mut_slice();
        for offset in self.table.offsets {
            onward[here.wrapping_add(offset)] += 1;
        }
        onward[here] -= TAKEN;
        tours
    }
}

/// One pass of Warnsdorff's rule from a corner, with no backtracking. It may get stuck short of a
/// tour, so it returns the cells that it did visit.
fn warnsdorff_pass(side: usize) -> Vec<u32> {
    let mut table = Table::new(side);
    let mut here = table.cell(0, 0);
    let mut path = Vec::with_capacity(side * side);
    loop {
        path.push(here as u32);
        table.onward[here] += TAKEN;
        let mut best = (TAKEN, here);
        for offset in table.offsets {
            let next = here.wrapping_add(offset);
            table.onward[next] -= 1;
            if table.onward[next] < best.0 {
                best = (table.onward[next], next);
            }
        }
        if best.0 == TAKEN {
            return path;
        }
        here = best.1;
    }
}
