//! Storing the rows of equal tables once, however many rules were made from them.

use alloc::{sync::Arc, vec::Vec};

use super::global::Global;

/// The table with these cells, shared with an equal one that this thread has made, if that lives.
#[cfg(feature = "std")]
pub(super) fn shared_table(cells: Vec<i64>) -> Arc<Global> {
    use alloc::{collections::BTreeMap, sync::Weak};
    use core::{cell::RefCell, hash::BuildHasher};

    /// The tables by their hashes, and how many there were after the dead were last dropped.
    type Known = (BTreeMap<u64, Weak<Global>>, usize);
    std::thread_local!(static KNOWN: RefCell<Known> = RefCell::default());

    let hash = foldhash::fast::FixedState::default().hash_one(&cells);
    let table = Arc::new(Global::Table(cells));
    let find = |known: &RefCell<Known>| {
        let (tables, lived) = &mut *known.borrow_mut();
        if let Some(old) = tables.get(&hash).and_then(Weak::upgrade)
            && matches!((&*old, &*table), (Global::Table(a), Global::Table(b)) if a == b)
        {
            return Some(old);
        }
        if tables.len() > 2 * *lived {
            tables.retain(|_, table| table.strong_count() > 0);
            *lived = tables.len();
        }
        tables.insert(hash, Arc::downgrade(&table));
        None
    };
    KNOWN.try_with(find).ok().flatten().unwrap_or(table)
}

/// Without `std` there is nowhere to remember a table.
#[cfg(not(feature = "std"))]
pub(super) fn shared_table(cells: Vec<i64>) -> Arc<Global> {
    Arc::new(Global::Table(cells))
}
