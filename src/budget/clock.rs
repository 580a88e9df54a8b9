//! The time, on targets that can tell it.

use core::time::Duration;

/// The time since the first call.
#[cfg(all(feature = "std", not(target_os = "unknown")))]
pub(crate) fn now() -> Option<Duration> {
    use std::{sync::OnceLock, time::Instant};

    static EPOCH: OnceLock<Instant> = OnceLock::new();
    Some(EPOCH.get_or_init(Instant::now).elapsed())
}

/// There is no clock without `std`, and `Instant` traps on `wasm32-unknown-unknown`.
#[cfg(not(all(feature = "std", not(target_os = "unknown"))))]
pub(crate) fn now() -> Option<Duration> {
    None
}

/// Spaces out a loop's checks, so that they are rare on fast steps and prompt on slow ones.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pace {
    stride: u64,
    last_check: Option<Duration>,
}

impl Pace {
    /// Leaving the loop this rarely costs under 1% on the fastest steps.
    pub(crate) const LONGEST_STRIDE: u64 = 8192;
    const INTERVAL: Duration = Duration::from_micros(500);

    /// How much work to do before the next check, given that the last stride is done.
    pub(crate) fn next_stride(&mut self, now: Option<Duration>) -> u64 {
        let elapsed = now
            .zip(self.last_check)
            .map_or(Duration::ZERO, |(now, last)| now.saturating_sub(last));
        self.last_check = now;
        let stride = if elapsed > Self::INTERVAL {
            (u128::from(self.stride) * Self::INTERVAL.as_nanos() / elapsed.as_nanos()) as u64
        } else {
            self.stride * 2
        };
        self.stride = stride.clamp(1, Self::LONGEST_STRIDE);
        if self.stride > 2 {
            super::alarm::keep_ticking();
        }
        self.stride
    }
}
