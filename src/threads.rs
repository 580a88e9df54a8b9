//! Where a search on threads runs.

use alloc::{format, sync::Arc};

use crate::ParameterError;

/// The threads that a search may use: a rayon pool. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Threads {
    pool: Option<Arc<rayon::ThreadPool>>,
}

impl Threads {
    /// The most threads that [`new`](Self::new) accepts.
    pub const MAX: usize = 1024;

    /// The rayon pool that the search is called in. By default that has a thread for each core.
    pub fn all() -> Self {
        Self::default()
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
        Ok(Self {
            pool: Some(Arc::new(pool)),
        })
    }

    /// How many threads there are.
    pub fn count(&self) -> usize {
        match &self.pool {
            Some(pool) => pool.current_num_threads(),
            None => rayon::current_num_threads(),
        }
    }

    /// Runs `work` here, and what it spawns on the pool. A panic in either reaches the caller.
    pub(crate) fn scope<'scope, T>(&self, work: impl FnOnce(&rayon::Scope<'scope>) -> T) -> T {
        match &self.pool {
            Some(pool) => pool.in_place_scope(work),
            None => rayon::in_place_scope(work),
        }
    }
}
