//! Keeping a checkpoint in a file that a crash cannot spoil.

use alloc::format;
use alloc::string::{String, ToString};
use core::time::Duration;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::vec::Vec;

use super::{Checkpoint, CheckpointError, Resumable};
use crate::{Budget, Count, Stop};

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
}

/// A file that keeps a search's checkpoint.
///
/// A save writes a temporary file beside it, syncs that and renames it, so at any instant the file
/// holds one whole checkpoint.
///
/// ```
/// use backtrail::checkpoint::CheckpointFile;
/// use backtrail::prelude::*;
/// use backtrail::queens::Queens;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("queens.checkpoint");
/// let file = CheckpointFile::new(path);
/// let mut counts = Vec::new();
/// for _each_process in 0..2 {
///     let mut run = DepthFirst::new().run(Queens::new(8)?);
///     counts.push(file.run("8 queens", &mut run, &mut Budget::unlimited().with_steps(1500))?);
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
    /// It saves before the first step, so that a bad path shows at once, then at each interval, and
    /// when it stops. A finished file is only read.
    ///
    /// # Errors
    ///
    /// If the file is refused or a save fails. After a failed save `search` still has all its work,
    /// and can be saved elsewhere.
    pub fn run(
        &self,
        tag: &str,
        search: &mut (impl Resumable + ?Sized),
        budget: &mut Budget,
    ) -> Result<Count, FileError> {
        if let Some(saved) = self.load()? {
            match search.restore(tag, &saved, budget) {
                Ok(()) if saved.is_finished() => return Ok(search.advance(budget)),
                Ok(()) => {}
                Err(CheckpointError::Stopped(stop)) => {
                    return Ok(Count::AtLeast(saved.stats().solutions, stop));
                }
                Err(cause) => return Err(self.refused(cause)),
            }
        }
        self.remove_leftovers();
        self.save(&search.checkpoint(tag))?;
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

    /// Replaces the file's content with `checkpoint`, atomically.
    ///
    /// # Errors
    ///
    /// If the file cannot be written. It then holds what it held before.
    pub fn save(&self, checkpoint: &Checkpoint) -> Result<(), FileError> {
        // Two threads or processes that save at once must not write into one temporary file.
        static SAVING: Mutex<()> = Mutex::new(());
        let _turn = SAVING.lock();
        let target = self.target();
        let mut temporary = target.clone().into_os_string();
        temporary.push(format!(".{}.tmp", std::process::id()));
        replace(&target, temporary.as_ref(), &checkpoint.to_string()).map_err(|cause| {
            let _ = fs::remove_file(&temporary);
            let path = self.path.clone();
            FileError::Save { path, cause }
        })
    }

    /// Where a link leads, even to no file yet, so that a save replaces the file and not the link.
    fn target(&self) -> PathBuf {
        /// More than any system follows, so only a loop reaches it.
        const MOST_LINKS: usize = 64;
        let follow = |path: &PathBuf| Some(folder_of(path).join(fs::read_link(path).ok()?));
        let chain = core::iter::successors(Some(self.path.clone()), follow);
        chain.take(MOST_LINKS).last().unwrap_or_default()
    }

    /// Removes the temporary files of processes that were killed during a save.
    fn remove_leftovers(&self) {
        let target = self.target();
        let Some(name) = target.file_name().and_then(|name| name.to_str()) else {
            return;
        };
        for entry in fs::read_dir(folder_of(&target))
            .into_iter()
            .flatten()
            .flatten()
        {
            let file_name = entry.file_name();
            let process = (file_name.to_str())
                .and_then(|other| other.strip_prefix(name)?.strip_prefix('.'))
                .and_then(|rest| rest.strip_suffix(".tmp"));
            if process.is_some_and(|id| id.parse::<u32>().is_ok()) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }

    fn refused(&self, cause: CheckpointError) -> FileError {
        let path = self.path.clone();
        FileError::Refused { path, cause }
    }
}

fn replace(target: &Path, temporary: &Path, text: &str) -> io::Result<()> {
    File::create(temporary).and_then(|mut file| {
        file.write_all(text.as_bytes())?;
        file.sync_all()
    })?;
    fs::rename(temporary, target)?;
    // Not every system can sync a folder. Without it a power cut may bring back the previous
    // checkpoint, which is still a true one.
    let _ = File::open(folder_of(target)).and_then(|folder| folder.sync_all());
    Ok(())
}

fn folder_of(path: &Path) -> &Path {
    let parent = path.parent();
    parent
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}
