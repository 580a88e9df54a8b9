//! What the tools share: flags, input, reports, long runs and pictures. Each tool's command line is
//! in `bin`, and its model in [`problems`].

pub mod estimate;
pub mod fields;
mod flags;
mod hash;
pub mod improve;
mod input;
mod list;
mod long_run;
pub mod problems;
mod progress_bar;
mod report;
mod size;
pub mod stage;
pub mod svg;
pub mod watch;

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;

pub use flags::{Flags, interrupt, parse_seconds, parse_square};
pub use hash::stable_hash;
pub use input::{Input, read_input};
pub use list::list;
pub use long_run::{Counted, LongRun, advance_saving, merge};
pub use progress_bar::StatusLine;
pub use report::{Format, Report, Verdict, note_statistics};
pub use size::parse_bytes;

/// Any error means bad input, and its message names the cause.
pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Turns a tool's result into its exit code.
pub fn exit(result: Result<Verdict>) -> ExitCode {
    match result {
        Ok(verdict) => verdict.exit_code().into(),
        Err(error) if is(&*error, io::ErrorKind::BrokenPipe) => ExitCode::SUCCESS,
        // Ctrl-C while a huge solution was being written.
        Err(error) if is(&*error, io::ErrorKind::Interrupted) => {
            Verdict::Stopped.exit_code().into()
        }
        Err(error) => {
            note(format_args!("error: {error}"));
            2.into()
        }
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it survives a closed pipe.
pub fn note(message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

fn is(error: &(dyn Error + 'static), kind: io::ErrorKind) -> bool {
    let error = error.downcast_ref::<io::Error>();
    error.is_some_and(|error| error.kind() == kind)
}
