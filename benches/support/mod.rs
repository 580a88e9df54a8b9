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

    /// Adds `a` ÷ `b` to the closing table, if both were run. `target` reads like "at most 1.10".
    pub fn ratio(&mut self, label: &str, a: Seconds, b: Seconds, target: &str) {
        if let Some((a, b)) = a.zip(b) {
            self.figure(label, format!("{:.3} = {a:.4} s / {b:.4} s", a / b), target);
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
