//! Long computations that pause, so that a budget holds.
//!
//! Such a computation is an `async fn`, which lets it keep its plain loops. It waits for nothing and
//! needs no runtime: it pauses after each step's worth of work, and its owner polls it again.

use alloc::boxed::Box;
use core::future::poll_fn;
use core::mem;
use core::pin::Pin;
use core::task::{Context, Poll, Waker};

use super::engine::WORK_A_STEP;

/// A computation that is done one step at a time.
pub(super) struct Paced<T>(Pin<Box<dyn Future<Output = T> + Send>>);

impl<T> Paced<T> {
    pub(super) fn new(computation: impl Future<Output = T> + Send + 'static) -> Self {
        Self(Box::pin(computation))
    }

    /// Works for one step. It must not be called again once it has given the result.
    pub(super) fn step(&mut self) -> Option<T> {
        match (self.0.as_mut()).poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(result) => Some(result),
            Poll::Pending => None,
        }
    }
}

/// Counts the work of a [`Paced`] computation.
#[derive(Default)]
pub(super) struct Pace {
    since_pause: u64,
}

impl Pace {
    /// Pauses once for each whole step that has been worked.
    pub(super) async fn spend(&mut self, work: usize) {
        self.since_pause += work as u64;
        while self.since_pause >= WORK_A_STEP {
            self.since_pause -= WORK_A_STEP;
            let mut has_paused = false;
            poll_fn(|_| match mem::replace(&mut has_paused, true) {
                true => Poll::Ready(()),
                false => Poll::Pending,
            })
            .await;
        }
    }
}
