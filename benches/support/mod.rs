//! What the benches share: criterion's settings, ratios to baselines, and a count of allocations.

#![allow(dead_code, reason = "each bench uses a part")]

pub mod baselines;
pub mod memory;

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};

/// `full` under `cargo bench`, and `smallest` under `cargo test --benches`, which runs each once.
pub fn size<T>(smallest: T, full: T) -> T {
    if std::env::args().any(|arg| arg == "--bench") {
        full
    } else {
        smallest
    }
}

/// The median seconds of one call, or `None` if a filter left the benchmark out.
pub type Seconds = Option<f64>;

pub struct Bench {
    criterion: Criterion,
    figures: Vec<String>,
}

impl Bench {
    pub fn new() -> Self {
        let criterion = Criterion::default()
            .sample_size(10)
            .warm_up_time(Duration::from_millis(200))
            .measurement_time(Duration::from_secs(2))
            .configure_from_args();
        Self {
            criterion,
            figures: Vec::new(),
        }
    }

    /// Runs `work` under criterion as `group/name`.
    pub fn time<T>(&mut self, group: &str, name: &str, mut work: impl FnMut() -> T) -> Seconds {
        let mut samples = Vec::new();
        let mut group = self.criterion.benchmark_group(group);
        group.sampling_mode(SamplingMode::Flat);
        group.bench_function(name, |bencher| {
            bencher.iter_custom(|calls| {
                let started = Instant::now();
                for _ in 0..calls {
                    black_box(work());
                }
                let elapsed = started.elapsed();
                samples.push(elapsed.as_secs_f64() / calls as f64);
                elapsed
            });
        });
        group.finish();
        samples.sort_by(f64::total_cmp);
        samples.get(samples.len() / 2).copied()
    }

    /// Runs `a` and `b` under criterion, and adds `a` ÷ `b` to the closing table. Returns whether
    /// both were run.
    ///
    /// A shared machine changes speed by more than a close ratio can bear. So the ratio is taken
    /// afresh, with the two called in turn, as the median over the pairs.
    pub fn compare<A, B>(
        &mut self,
        (group, label, target): (&str, &str, &str),
        (a_name, mut a): (&str, impl FnMut() -> A),
        (b_name, mut b): (&str, impl FnMut() -> B),
    ) -> bool {
        fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
            let started = Instant::now();
            black_box(work());
            started.elapsed().as_secs_f64()
        }
        let timed = [
            self.time(group, a_name, &mut a),
            self.time(group, b_name, &mut b),
        ];
        if timed.contains(&None) {
            return false;
        }
        let (started, mut pairs) = (Instant::now(), Vec::new());
        while pairs.len() < size(1, 11) || started.elapsed().as_secs() < size(0, 8) {
            pairs.push((seconds(&mut a), seconds(&mut b)));
        }
        pairs.sort_by(|x, y| (x.0 / x.1).total_cmp(&(y.0 / y.1)));
        let (a, b) = pairs[pairs.len() / 2];
        self.ratio(label, Some(a), Some(b), target);
        true
    }

    /// Adds `a` ÷ `b` to the closing table, if both were run. `target` reads like "at most 1.10".
    pub fn ratio(&mut self, label: &str, a: Seconds, b: Seconds, target: &str) {
        if let Some((a, b)) = a.zip(b) {
            self.figure(label, format!("{:.3} = {a:.5} s / {b:.5} s", a / b), target);
        }
    }

    /// Adds any other figure to the closing table. `target` may be empty.
    pub fn figure(&mut self, label: &str, value: impl std::fmt::Display, target: &str) {
        let target = match target {
            "" => String::new(),
            _ => format!("  (target: {target})"),
        };
        self.figures.push(format!("{label}: {value}{target}"));
    }

    pub fn finish(self) {
        self.criterion.final_summary();
        println!(
            "{}",
            size("At the smallest sizes, which mean nothing:", "Figures:")
        );
        for figure in self.figures {
            println!("  {figure}");
        }
    }
}
