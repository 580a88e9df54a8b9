//! Ends a stride early when its steps have turned slow.
//!
//! A loop reads the clock only after a stride of steps, whose length follows from the steps before.
//! If cheap steps give way to slow ones, the stride is far too long. So while timed searches run, a
//! thread that sleeps in between raises a counter 50 times a second, and loops watch that counter.
//! Where no thread can start, the counter stands still, and only the strides are left.

/// What the counter rises by. The fused loop counts its fuel down from the counter's value, so one
/// comparison tells it both that the fuel is used up and that the alarm has rung.
pub(crate) const TICK: u64 = 1 << 24;

/// Rings at the next tick after it is made.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Alarm(u64);

impl Alarm {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self(ticks())
    }

    #[inline(always)]
    pub(crate) fn has_rung(self) -> bool {
        ticks() != self.0
    }
}

pub(crate) use ticker::{keep_ticking, ticks};

#[cfg(all(feature = "std", target_has_atomic = "64", not(target_os = "unknown")))]
mod ticker {
    use core::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
    use core::time::Duration;
    use std::thread;

    /// The thread ends after this many ticks that nobody has asked for.
    const LINGER: u32 = 16;

    static TICKS: AtomicU64 = AtomicU64::new(0);
    /// How many more ticks the thread will make. It is 0 if there is no thread.
    static LEFT: AtomicU32 = AtomicU32::new(0);

    #[inline(always)]
    pub(crate) fn ticks() -> u64 {
        TICKS.load(Relaxed)
    }

    /// Makes sure that more ticks will come.
    pub(crate) fn keep_ticking() {
        // If the thread fails to start, `LEFT` stays as it is, and so nobody tries again.
        if LEFT.load(Relaxed) < LINGER && LEFT.swap(LINGER, Relaxed) == 0 {
            let _ = thread::Builder::new()
                .name("backtrail alarm".into())
                .spawn(|| {
                    loop {
                        thread::sleep(Duration::from_millis(20));
                        TICKS.fetch_add(super::TICK, Relaxed);
                        if LEFT.fetch_sub(1, Relaxed) == 1 {
                            break;
                        }
                    }
                });
        }
    }
}

#[cfg(not(all(feature = "std", target_has_atomic = "64", not(target_os = "unknown"))))]
mod ticker {
    #[inline(always)]
    pub(crate) fn ticks() -> u64 {
        0
    }

    pub(crate) fn keep_ticking() {}
}
