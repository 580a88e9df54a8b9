//! A problem as it was stated, with numbers in place of names.

use alloc::{collections::BTreeSet, vec::Vec};

use crate::support::lists::Lists;

/// An item in an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry {
    pub(super) item: u32,
    pub(super) color: Option<u32>,
}

impl Entry {
    /// Whether two options can both be chosen, if they have these entries for one item.
    pub(super) fn agrees_with(self, other: Self) -> bool {
        self.color.is_some() && self.color == other.color
    }
}

#[derive(Clone, Debug)]
pub(super) struct Statement {
    /// One flag for each item.
    pub(super) is_primary: Vec<bool>,
    pub(super) options: Lists<Entry>,
    /// The options that every solution has.
    pub(super) given: BTreeSet<u32>,
}

impl Statement {
    pub(super) fn new() -> Self {
        Self {
            is_primary: Vec::new(),
            options: Lists::default(),
            given: BTreeSet::new(),
        }
    }

    /// The items, the options and their entries, all counted together.
    pub(super) fn size(&self) -> usize {
        self.is_primary.len() + self.options.len() + self.options.values().len()
    }
}
