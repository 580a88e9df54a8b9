//! Running a search with its checkpoint in a file.

mod lock;
mod replace;

use alloc::string::{String, ToString};
use core::time::Duration;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::PathBuf;
use std::vec::Vec;

use super::{Checkpoint, CheckpointError, Resumable};
use crate::{Budget, Count, Stop};
use lock::Lock;

/// A file of more than this is no checkpoint, and is not read to its end.
const MAX_BYTES: u64 = 1 << 30;

/// A checkpoint file cannot be used. Whatever was in it is still there.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// It exists, but cannot be read.
    #[error("{}: cannot read the checkpoint: {cause}", path.display())]
    #[non_exhaustive]
    Read {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// It cannot be written.
    #[error("{}: cannot save the checkpoint: {cause}", path.display())]
    #[non_exhaustive]
    Save {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// It holds something else than a checkpoint of this search.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Refused {
        /// The file.
        path: PathBuf,
        /// What is wrong with its content.
        cause: CheckpointError,
    },
    /// Another run, in this process or another, is saving to it.
    #[error("{}: another run is using this checkpoint; let it end, or name another file", path.display())]
    #[non_exhaustive]
    InUse {
        /// The file.
        path: PathBuf,
    },
}

/// A file that keeps a search's checkpoint.
///
/// A save writes a temporary file beside it, syncs that and renames it, so at any instant the file
/// holds one whole checkpoint. The file keeps its mode.
///
/// ```
/// use backtrail::checkpoint::CheckpointFile;
/// use backtrail::{prelude::*, queens::Queens};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("queens.checkpoint");
/// let file = CheckpointFile::new(path);
/// let mut counts = Vec::new();
/// for _each_process in 0..2 {
///     let mut run = DepthFirst::new().run(Queens::new(8)?);
///     counts.push(file.run("8 queens", &mut run, &mut Budget::steps(1500))?);
/// }
/// assert_eq!(counts[0].stop(), Some(Stop::Steps));
/// assert_eq!(counts[1], Count::Exact(92));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct CheckpointFile {
    path: PathBuf,
    interval: Duration,
}

impl CheckpointFile {
    /// Names the file, which need not exist yet.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            interval: Duration::from_secs(5),
        }
    }

    /// How long [`run`](Self::run) searches between saves: 5 seconds by default, and never less
    /// than a millisecond.
    pub fn with_interval(mut self, interval: Duration) -> Self {
        self.interval = interval.max(Duration::from_millis(1));
        self
    }

    /// Restores `search` from the file if there is one, and [advances](Resumable::advance) it to
    /// its end or the budget's. Solutions are counted, not kept, but for branch and bound's best.
    ///
    /// It saves before the first step, then at each interval, and when it stops. If the budget ends
    /// before a [checkpoint can be made](Resumable::checkpoint_within), it saves nothing. A finished
    /// file is only read.
    ///
    /// While it runs it owns the file, through a lock on an empty `NAME.lock` beside it. The lock
    /// ends with the process, even one that is killed. On a file system that has no locks, nothing
    /// keeps a second run out.
    ///
    /// # Errors
    ///
    /// At once, if the path is bad, the file is refused, or another run owns it. Later, if a save
    /// fails; `search` then still has all its work, and can be saved elsewhere.
    pub fn run(
        &self,
        tag: &str,
        search: &mut (impl Resumable + ?Sized),
        budget: &mut Budget,
    ) -> Result<Count, FileError> {
        let target = replace::follow_links(&self.path);
        let (lock, saved) = (Lock::take(&target), self.load()?);
        let is_finished = saved.as_ref().is_some_and(Checkpoint::is_finished);
        if !is_finished && lock.is_none() {
            let path = self.path.clone();
            return Err(FileError::InUse { path });
        }
        if lock.is_some() {
            replace::remove_leftovers(&target);
        }
        if !is_finished {
            replace::check_writable(&target).map_err(|cause| self.unsaved(cause))?;
        }
        let first = match &saved {
            None => search.checkpoint_within(tag, budget),
            Some(saved) => match search.restore(tag, saved, budget) {
                Ok(()) if is_finished => return Ok(search.advance(budget)),
                Ok(()) => Ok(search.checkpoint(tag)),
                Err(CheckpointError::Stopped(stop)) => Err(stop),
                Err(cause) => return Err(self.refused(cause)),
            },
        };
        match (first, saved) {
            (Ok(checkpoint), _) => self.save(&checkpoint)?,
            (Err(stop), Some(saved)) => return Ok(Count::AtLeast(saved.stats().solutions, stop)),
            // With no steps this only reads the total, which the search may have had before.
            (Err(stop), None) => {
                let total = budget.lend(0, |nothing| search.advance(nothing));
                return Ok(Count::AtLeast(total.so_far(), stop));
            }
        }
        loop {
            let count = budget.lend_time(self.interval, |slice| search.advance(slice));
            self.save(&search.checkpoint(tag))?;
            if count.stop() != Some(Stop::Deadline) {
                return Ok(count);
            }
            if let Err(stop) = budget.check() {
                return Ok(Count::AtLeast(count.so_far(), stop));
            }
        }
    }

    /// The checkpoint in the file, or `None` if there is no file.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or does not hold a sound checkpoint.
    pub fn load(&self) -> Result<Option<Checkpoint>, FileError> {
        let mut bytes = Vec::new();
        let read = fs::metadata(&self.path).and_then(|metadata| {
            // A save would replace a device or a pipe, and reading one may never end.
            if !metadata.is_file() || metadata.len() > MAX_BYTES {
                return Err(io::Error::other("not a regular file of at most 1 GiB"));
            }
            File::open(&self.path)?.read_to_end(&mut bytes)
        });
        match read {
            Ok(_) => (String::from_utf8_lossy(&bytes).parse().map(Some))
                .map_err(|cause| self.refused(cause)),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(cause) => {
                let path = self.path.clone();
                Err(FileError::Read { path, cause })
            }
        }
    }

    /// Replaces the file's content with `checkpoint`, atomically, even if a run owns the file.
    ///
    /// # Errors
    ///
    /// If the file cannot be written. It then holds what it held before.
    pub fn save(&self, checkpoint: &Checkpoint) -> Result<(), FileError> {
        let target = replace::follow_links(&self.path);
        replace::replace(&target, &checkpoint.to_string()).map_err(|cause| self.unsaved(cause))
    }

    fn unsaved(&self, cause: io::Error) -> FileError {
        let path = self.path.clone();
        FileError::Save { path, cause }
    }

    fn refused(&self, cause: CheckpointError) -> FileError {
        let path = self.path.clone();
        FileError::Refused { path, cause }
    }
}
