//! Checkpoints on disk.

use std::fs;
use std::time::Duration;

use backtrail::checkpoint::{CheckpointFile, FileError};
use backtrail::prelude::*;

use crate::{pool, queens, steps};

fn count(file: &CheckpointFile, n: u32, limit: u64) -> Result<Count, FileError> {
    let mut run = DepthFirst::new().on(pool(2)).run(queens(n));
    file.run(&format!("{n} queens"), &mut run, &mut steps(limit))
}

#[test]
fn frequent_saves_keep_the_count_and_leave_one_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("saved.4000000.tmp"),
        "left by a killed process",
    )
    .unwrap();
    let file = CheckpointFile::new(folder.path().join("saved")).with_interval(Duration::ZERO);
    assert_eq!(count(&file, 12, 400_000).unwrap().stop(), Some(Stop::Steps));
    assert_eq!(file.load().unwrap().unwrap().stats().steps, 400_000);
    assert_eq!(count(&file, 12, u64::MAX).unwrap(), Count::Exact(14_200));
    assert_eq!(count(&file, 12, 0).unwrap(), Count::Exact(14_200));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_refused_file_is_left_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");
    let file = CheckpointFile::new(&path);
    let _ = count(&file, 9, 100).unwrap();
    let other = fs::read(&path).unwrap();
    for content in [&other[..], &other[..40], b"", b"a letter\xff"] {
        fs::write(&path, content).unwrap();
        assert!(matches!(
            count(&file, 8, 100),
            Err(FileError::Refused { .. })
        ));
        assert_eq!(fs::read(&path).unwrap(), content);
    }
}

#[test]
fn a_bad_path_is_reported_before_the_first_step() {
    let folder = tempfile::tempdir().unwrap();
    for path in [folder.path().join("missing/saved"), folder.path().into()] {
        let mut run = DepthFirst::new().run(queens(30));
        let error = CheckpointFile::new(&path)
            .run("", &mut run, &mut Budget::unlimited())
            .unwrap_err();
        assert!(
            error.to_string().starts_with(path.to_str().unwrap()),
            "{error}"
        );
        assert_eq!(run.stats().steps, 0);
    }
}

#[test]
fn a_failed_save_keeps_the_previous_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let file = CheckpointFile::new(folder.path().join("saved"));
    let _ = count(&file, 8, 100).unwrap();
    // Permissions don't stop root, but a folder in the temporary file's place stops anyone.
    fs::create_dir(
        folder
            .path()
            .join(format!("saved.{}.tmp", std::process::id())),
    )
    .unwrap();
    assert!(matches!(count(&file, 8, 100), Err(FileError::Save { .. })));
    assert_eq!(file.load().unwrap().unwrap().stats().steps, 100);
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link() {
    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (folder.path().join("real"), folder.path().join("link"));
    std::os::unix::fs::symlink("real", &link).unwrap();
    let _ = count(&CheckpointFile::new(&link), 8, 100).unwrap();
    let _ = count(&CheckpointFile::new(&link), 8, 100).unwrap();
    assert!(link.is_symlink());
    assert_eq!(
        CheckpointFile::new(real)
            .load()
            .unwrap()
            .unwrap()
            .stats()
            .steps,
        200
    );
}

#[test]
fn two_threads_can_save_to_one_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = CheckpointFile::new(folder.path().join("saved"));
    let checkpoint = DepthFirst::new().run(queens(8)).checkpoint("");
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| (0..50).for_each(|_| file.save(&checkpoint).unwrap()));
        }
    });
    assert_eq!(file.load().unwrap(), Some(checkpoint));
}
