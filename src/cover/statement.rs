//! A problem as it was stated, with numbers in place of names.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use crate::support::{digest::digest, lists::Lists};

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
    /// The least and the most times, for each primary item that is not covered exactly once.
    pub(super) times: BTreeMap<u32, (u32, u32)>,
    pub(super) options: Lists<Entry>,
    /// The options that every solution has.
    pub(super) given: BTreeSet<u32>,
}

impl Statement {
    pub(super) fn new() -> Self {
        Self {
            is_primary: Vec::new(),
            times: BTreeMap::new(),
            options: Lists::default(),
            given: BTreeSet::new(),
        }
    }

    /// All but the names. Checkpoints store it, so it can never change.
    #[inline]
    pub(super) fn digest(&self) -> u64 {
        let entry =
            |it: &Entry| u64::from(it.item) << 32 | it.color.map_or(0, |c| u64::from(c) + 1);
        let option = |number| digest(self.options.get(number).iter().map(entry));
        digest([
            digest(self.is_primary.iter().map(|&it| it.into())),
            digest((0..self.options.len()).map(option)),
            digest(
                self.times
                    .iter()
                    .flat_map(|(&item, &(least, most))| [item, least, most].map(u64::from)),
            ),
            digest(self.given.iter().map(|&it| it.into())),
        ])
    }

    /// The items, the options and their entries, all counted together.
    pub(super) fn size(&self) -> usize {
        self.is_primary.len() + self.options.len() + self.options.values().len()
    }
}
