//! Watching a search: the terminal view, piped frames, pictures and the DOT export.
//!
//! The web page has its own tests: examples/web/test.sh.

mod dot;
#[cfg(target_os = "linux")]
mod memory;
mod piped;
#[cfg(unix)]
mod restoring;
mod svg;
#[cfg(unix)]
mod terminal;
