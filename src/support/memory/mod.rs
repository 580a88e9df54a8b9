//! How much memory the system can still give.
//!
//! Asking the allocator is not enough. A system that overcommits grants any allocation, and kills
//! the process later, when the memory is used.

#[cfg(all(feature = "std", target_os = "linux"))]
mod linux;

/// The bytes that are left, where the system tells.
#[cfg(not(all(feature = "std", target_os = "linux")))]
pub(crate) fn available() -> Option<u64> {
    None
}

/// The bytes that are left, in the machine and in this process's cgroups.
#[cfg(all(feature = "std", target_os = "linux"))]
pub(crate) fn available() -> Option<u64> {
    linux::available(|path| std::fs::read_to_string(path).ok())
}
