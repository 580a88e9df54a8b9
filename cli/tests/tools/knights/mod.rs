//! The tool `knights`.

mod command;
mod long_runs;
#[allow(dead_code, reason = "the library's tests use the rest")]
#[path = "../../../../tests/knights/oracle.rs"]
mod oracle;
