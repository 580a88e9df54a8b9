//! Holding a time limit through work that takes no budget, such as reading and building a model.

use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{process, thread};

use backtrail::Budget;

/// Does `work`. If the budget ends first, this prints any `verdict` and ends the process.
pub fn watched<T>(budget: &Budget, verdict: Option<&str>, work: impl FnOnce() -> T) -> T {
    let budget = budget.clone();
    thread::scope(|scope| {
        // Dropping the sender ends the wait below.
        let (_working, done) = mpsc::channel::<()>();
        scope.spawn(move || {
            while done.recv_timeout(Duration::from_millis(20)) == Err(RecvTimeoutError::Timeout) {
                if budget.check().is_err() {
                    let _ = verdict.map(|line| writeln!(io::stdout(), "{line}"));
                    process::exit(0);
                }
            }
        });
        work()
    })
}
