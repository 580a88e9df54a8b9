//! Many short lists in one allocation.

#![cfg_attr(not(feature = "constraints"), allow(dead_code))]

use alloc::{vec, vec::Vec};
use core::ops::Range;

/// Lists numbered from 0, stored end to end. They hold fewer than 2³² values in all.
#[derive(Clone, Debug)]
pub(crate) struct Lists<T> {
    values: Vec<T>,
    /// Where each list starts, and then where the last ends.
    starts: Vec<u32>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self::with_capacity(0, 0)
    }
}

impl<T> Lists<T> {
    pub(crate) fn with_capacity(lists: usize, values: usize) -> Self {
        let mut starts = Vec::with_capacity(lists + 1);
        starts.push(0);
        let values = Vec::with_capacity(values);
        Self { values, starts }
    }

    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// The values of all the lists.
    pub(crate) fn values(&self) -> &[T] {
        &self.values
    }

    #[inline(always)]
    pub(crate) fn get(&self, list: usize) -> &[T] {
        self.joined(list..list + 1)
    }

    /// A run of lists, as one.
    #[inline(always)]
    pub(crate) fn joined(&self, lists: Range<usize>) -> &[T] {
        &self.values[self.starts[lists.start] as usize..self.starts[lists.end] as usize]
    }

    pub(crate) fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.values.extend(list);
        self.starts.push(self.values.len() as u32);
    }

    pub(crate) fn clear(&mut self) {
        self.starts.truncate(1);
        self.values.clear();
    }
}

impl<T: Copy> Lists<T> {
    /// Sorts values into the lists that they are paired with, keeping their order.
    pub(crate) fn grouped(lists: usize, pairs: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        // Each list is counted two places on, and filled from one place on, so that filling it
        // leaves the start of the next list there.
        let mut starts = vec![0_u32; lists + 2];
        (pairs.clone()).for_each(|(list, _)| starts[list as usize + 2] += 1);
        for list in 1..starts.len() {
            starts[list] += starts[list - 1];
        }
        let filler = pairs.clone().next().map(|(_, value)| value);
        let mut values = filler.map_or(Vec::new(), |value| vec![value; starts[lists + 1] as usize]);
        pairs.for_each(|(list, value)| {
            let next = &mut starts[list as usize + 1];
            values[*next as usize] = value;
            *next += 1;
        });
        starts.pop();
        Self { values, starts }
    }
}
