//! Counting queens on open boards, symmetry, and single solutions of huge boards.

#[path = "../support/mod.rs"]
mod support;

mod budgets;
mod checkpoints;
mod counts;
mod single;
mod symmetry;

use backtrail::queens::{Counter, CounterBuilder, Kernel};

/// OEIS A000170, from n = 0.
const SOLUTIONS: [u128; 15] = [
    1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14_200, 73_712, 365_596,
];

/// The kernels that this CPU has. It says which it skips.
fn kernels() -> impl Iterator<Item = Kernel> {
    Kernel::ALL.iter().copied().filter(|kernel| {
        if !kernel.is_available() {
            eprintln!("skipped the {kernel} kernel, which this CPU lacks");
        }
        kernel.is_available()
    })
}

/// Without the feature `parallel` there is one thread, whatever is asked for.
fn builder(n: u32, _threads: usize) -> CounterBuilder {
    let builder = Counter::builder(n);
    #[cfg(feature = "parallel")]
    let builder = builder.on(backtrail::Threads::new(_threads).unwrap());
    builder
}

fn counter(n: u32, threads: usize) -> Counter {
    builder(n, threads).build().unwrap()
}

/// The row for `n` of the published counts: all solutions, and those up to symmetry.
fn published(n: u32) -> [u128; 2] {
    let row = &support::shared_table("truth/queens-counts.tsv")[n as usize];
    [1, 2].map(|column| row[column].parse().unwrap())
}
