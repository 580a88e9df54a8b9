//! The tool `queens`.

mod command;
#[cfg(unix)]
mod long_runs;
mod published;
