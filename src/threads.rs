//! Where a search on threads runs.

use alloc::{format, sync::Arc};
use core::error::Error;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use crate::ParameterError;

/// The threads that a search may use: a rayon pool, which clones share, or the calling thread.
///
/// ```
/// use backtrail::{prelude::*, queens::Queens};
///
/// let two = DepthFirst::new().on(Threads::new(2)?);
/// assert_eq!(two.count(&Queens::new(9)?), Count::Exact(352));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Threads(Pool);

#[derive(Clone, Debug, Default)]
enum Pool {
    #[default]
    Current,
    Own(Arc<rayon::ThreadPool>),
    None,
}

impl Threads {
    /// The most threads that [`new`](Self::new) accepts.
    pub const MAX: usize = 1024;

    /// The rayon pool that the search is called in. By default that has a thread for each core.
    /// If the system won't start them, the search runs on the calling thread.
    pub fn all() -> Self {
        Self::default()
    }

    /// The calling thread alone, with no pool.
    pub fn this_thread() -> Self {
        Self(Pool::None)
    }

    /// A new pool of `count` threads.
    ///
    /// # Errors
    ///
    /// If `count` is 0 or above [`MAX`](Self::MAX), or the system won't start that many.
    pub fn new(count: usize) -> Result<Self, ParameterError> {
        let refuse = |expected| ParameterError::new("the number of threads", count, expected);
        if !(1..=Self::MAX).contains(&count) {
            return Err(refuse(format!("from 1 to {}", Self::MAX)));
        }
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(count)
            .build()
            .map_err(|cause| refuse(format!("one that the system can start ({cause})")))?;
        Ok(Self(Pool::Own(Arc::new(pool))))
    }

    /// How many threads there are.
    pub fn count(&self) -> usize {
        match &self.0 {
            Pool::Own(pool) => pool.current_num_threads(),
            Pool::Current if has_default_pool() => rayon::current_num_threads(),
            _ => 1,
        }
    }

    /// Runs `work` here, with a scope to spawn tasks on the pool, or `None` if there is no pool. It
    /// waits for those tasks, and a panic in one reaches the caller.
    pub(crate) fn scope<'scope>(&self, work: impl FnOnce(Option<&rayon::Scope<'scope>>)) {
        match &self.0 {
            Pool::Own(pool) => pool.in_place_scope(|scope| work(Some(scope))),
            Pool::Current if has_default_pool() => rayon::in_place_scope(|scope| work(Some(scope))),
            _ => work(None),
        }
    }

    /// Calls `work` with each item, at the same time as far as there are threads.
    pub(crate) fn for_each<T: Send>(
        &self,
        items: impl Iterator<Item = T>,
        work: impl Fn(T) + Sync,
    ) {
        let work = &work;
        self.scope(move |scope| {
            for item in items {
                match scope {
                    Some(scope) => scope.spawn(move |_| work(item)),
                    None => work(item),
                }
            }
        });
    }
}

/// The strategy `S`, with its tree shared among threads.
///
/// Work is split whenever a thread is idle, so a lopsided tree still keeps them all busy. One
/// budget governs all of them, and a panic in one stops the rest and reaches the caller. Totals and
/// optimal costs are those of one thread; which solution comes first, and after how many steps, may
/// differ from run to run.
///
/// ```
/// use backtrail::{prelude::*, queens::Queens};
///
/// let strategy = DepthFirst::new().on(Threads::all());
/// assert_eq!(strategy.count(&Queens::new(10)?), Count::Exact(724));
/// # Ok::<(), backtrail::queens::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Threaded<S> {
    pub(crate) strategy: S,
    pub(crate) threads: Threads,
}

/// Whether rayon has a pool for this thread. Left to start its global one, it panics if it can't.
fn has_default_pool() -> bool {
    // An error with no source says only that the pool was there already.
    static HAS_GLOBAL: LazyLock<bool> = LazyLock::new(|| {
        let started = rayon::ThreadPoolBuilder::new().build_global();
        started.err().is_none_or(|error| error.source().is_none())
    });
    // Where a target has no threads at all, rayon itself falls back to the calling one.
    cfg!(target_family = "wasm") || rayon::current_thread_index().is_some() || *HAS_GLOBAL
}

/// Locks a mutex even if its holder panicked, as that panic reaches the caller anyway.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
