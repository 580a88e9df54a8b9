//! Right totals, and clear refusals.

use backtrail::prelude::*;
use backtrail::queens::{self, Counter, Error, Kernel, Queens};

use crate::{SOLUTIONS, builder, counter, kernels, published};

fn count_with(kernel: Kernel, n: u32) -> Count {
    let mut counter = Counter::builder(n).with_kernel(kernel).build().unwrap();
    assert_eq!(counter.kernel(), kernel);
    counter.count(&mut Budget::unlimited())
}

#[test]
fn each_kernel_agrees_with_the_general_walk() {
    for n in 0..=12 {
        let walked = Walk::new(Queens::new(n).unwrap()).solutions().count() as u128;
        for kernel in kernels() {
            assert_eq!(
                count_with(kernel, n),
                Count::Exact(walked),
                "{kernel}, n = {n}"
            );
        }
    }
}

#[test]
fn each_kernel_gives_the_known_counts() {
    for (n, solutions) in (0..).zip(SOLUTIONS) {
        assert_eq!(queens::count(n), Ok(solutions));
        for kernel in kernels() {
            assert_eq!(
                count_with(kernel, n),
                Count::Exact(solutions),
                "{kernel}, n = {n}"
            );
        }
    }
}

#[test]
#[ignore = "slow, and reads the shared tables"]
fn each_kernel_gives_the_published_counts_to_18_and_the_best_to_19() {
    for n in 0..=18 {
        for kernel in kernels() {
            assert_eq!(
                count_with(kernel, n),
                Count::Exact(published(n)[0]),
                "{kernel}, n = {n}"
            );
        }
    }
    assert_eq!(queens::count(19), Ok(published(19)[0]));
}

#[test]
#[ignore = "slow"]
fn the_kernels_agree_on_some_units_of_boards_too_large_to_finish() {
    for (n, units) in [(20, 30), (21, 20), (22, 5), (23, 3), (24, 1)] {
        let counts: Vec<Count> = kernels()
            .map(|kernel| builder(n, 1).with_kernel(kernel).build().unwrap())
            .map(|mut counter| counter.count(&mut Budget::unlimited().with_steps(units)))
            .collect();
        assert!(counts[0].so_far() > 0);
        assert!(
            counts.iter().all(|&count| count == counts[0]),
            "n = {n}: {counts:?}"
        );
    }
}

#[test]
fn the_number_of_threads_changes_nothing() {
    for (n, threads) in [(1, 8), (5, 64), (11, 2), (12, 3), (12, 8)] {
        let mut counter = counter(n, threads);
        assert_eq!(
            counter.count(&mut Budget::unlimited()),
            Count::Exact(SOLUTIONS[n as usize])
        );
        assert_eq!(counter.stats().steps, counter.units());
    }
}

#[test]
fn a_board_past_the_limit_is_refused() {
    for n in [33, u32::MAX] {
        assert!(matches!(
            queens::count(n),
            Err(Error::TooLarge { limit: 32, .. })
        ));
    }
}

#[test]
fn the_memory_limit_is_held_against_the_estimate_for_all_threads() {
    let (one, three) = (counter(16, 1).memory(), counter(16, 3).memory());
    assert_eq!(
        three,
        if cfg!(feature = "parallel") {
            3 * one
        } else {
            one
        }
    );
    assert!(builder(16, 3).with_memory_limit(three).build().is_ok());
    let error = builder(16, 3)
        .with_memory_limit(three - 1)
        .build()
        .unwrap_err();
    assert!(matches!(error, Error::OutOfMemory { n: 16, needed, .. } if needed == three));
}

#[test]
#[ignore = "slow"]
fn a_count_allocates_no_more_than_its_estimate() {
    for (n, units) in [
        (0, 1),
        (7, 99),
        (12, 999),
        (13, 9999),
        (14, 999),
        (16, 600),
        (20, 2),
    ] {
        let (builder, mut estimate) = (builder(n, 1), 0);
        let used = allocation_counter::measure(|| {
            let mut counter = builder.build().unwrap();
            let _ = counter.count(&mut Budget::unlimited().with_steps(units));
            estimate = counter.memory();
        });
        assert!(
            used.bytes_max <= estimate,
            "n = {n}: {} > {estimate}",
            used.bytes_max
        );
    }
}

#[test]
fn tables_that_do_not_fit_are_refused_with_both_sizes() {
    let error = builder(32, 1)
        .with_memory_limit(16_000_000_000)
        .build()
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        "n = 32 needs up to 1.3 TB of memory, but only 16.0 GB may be used"
    );
}

#[test]
#[cfg(all(feature = "parallel", target_os = "linux"))]
fn the_default_memory_limit_is_what_the_system_has() {
    let error = builder(32, 100).build().unwrap_err();
    assert!(matches!(
        error,
        Error::OutOfMemory {
            threads: 100,
            limit: Some(1..),
            ..
        }
    ));
}

#[test]
fn kernels_parse_from_their_names() {
    for &kernel in Kernel::ALL {
        assert_eq!(kernel.to_string().parse(), Ok(kernel));
        assert_eq!(format!(" {kernel}\n").to_uppercase().parse(), Ok(kernel));
    }
    assert_eq!("avx512".parse(), Ok(Kernel::Avx512));
    assert_eq!("Auto".parse(), Ok(Kernel::best()));
}

#[test]
fn a_kernel_that_this_version_lacks_is_refused_with_the_choices() {
    let error = "avx1024".parse::<Kernel>().unwrap_err();
    assert!(matches!(error, Error::NoSuchKernel { .. }));
    let message = error.to_string();
    assert!(message.starts_with("this version has no kernel named \"avx1024\""));
    assert!(
        Kernel::ALL
            .iter()
            .all(|kernel| message.contains(&kernel.to_string()))
    );
}

#[test]
fn a_kernel_is_refused_exactly_if_the_cpu_lacks_it() {
    for &kernel in Kernel::ALL {
        match Counter::builder(8).with_kernel(kernel).build() {
            Ok(_) => assert!(kernel.is_available()),
            Err(error) => {
                assert!(!kernel.is_available());
                assert!(matches!(error, Error::KernelUnavailable { .. }));
            }
        }
    }
}
