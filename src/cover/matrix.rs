//! What is left to search once the given options are chosen, in the form that the search reads.

use alloc::collections::BTreeMap;
use alloc::{vec, vec::Vec};

use super::counted::Demand;
use super::statement::{Entry, Statement};
use crate::support::lists::Lists;

/// The options that can still be chosen, each as a list of *rows*.
///
/// There is a row for each primary item, then for each secondary item, and then for each pair of
/// item and color. Options and primary items keep their order, which decides the order of moves.
#[derive(Clone, Debug)]
pub(super) struct Matrix {
    pub(super) primaries: usize,
    /// The primary and secondary items.
    pub(super) items: usize,
    /// The item of each row past those of the items.
    pub(super) colored_items: Vec<u32>,
    /// The demand of each primary item, or none if each is covered exactly once.
    pub(super) demands: Vec<Demand>,
    /// The mean number of rows in an option.
    pub(super) mean_rows: usize,
    /// Two lists for each option: its primary rows, and its others.
    rows: Lists<u32>,
    /// Each option's number in the statement.
    pub(super) numbers: Vec<u32>,
}

impl Matrix {
    #[inline]
    pub(super) fn new(statement: &Statement) -> Self {
        let (options, is_primary) = (&statement.options, &statement.is_primary);
        let mut matrix = Self {
            primaries: 0,
            items: 0,
            colored_items: Vec::new(),
            demands: Vec::new(),
            mean_rows: 0,
            rows: Lists::with_capacity(2 * options.len(), options.values().len()),
            numbers: Vec::with_capacity(options.len()),
        };
        let demand = |(&item, &(least, room)): (&u32, &(u32, u32))| {
            (
                item,
                Demand {
                    room,
                    slack: room - least,
                },
            )
        };
        let mut demands = statement.times.iter().map(demand).collect();
        let Some(taken) = taken_by_givens(statement, &mut demands) else {
            // One item that no option covers leaves no solution.
            (matrix.primaries, matrix.items) = (1, 1);
            return matrix;
        };

        let mut row_of = vec![0; taken.len()];
        for primary in [true, false] {
            matrix.primaries = matrix.items;
            for item in 0..taken.len() {
                if is_primary[item] == primary && taken[item].is_none() {
                    row_of[item] = matrix.items as u32;
                    matrix.items += 1;
                    if primary && !demands.is_empty() {
                        (matrix.demands)
                            .push(*demands.get(&(item as u32)).unwrap_or(&Demand::ONCE));
                    }
                }
            }
        }

        let mut color_rows = BTreeMap::new();
        let primary = |entry: &&Entry| is_primary[entry.item as usize];
        for number in 0..options.len() {
            let entries = options.get(number).iter();
            let taken = |entry: &Entry| taken[entry.item as usize];
            let fits = |entry: &Entry| taken(entry).is_none_or(|given| given.agrees_with(*entry));
            let is_given = statement.given.contains(&(number as u32));
            if is_given
                || !entries.clone().any(|entry| primary(&entry))
                || !entries.clone().all(fits)
            {
                continue;
            }
            let mut row = |entry: &Entry| match (row_of[entry.item as usize], entry.color) {
                (item, None) => item,
                (item, Some(color)) => *color_rows.entry((item, color)).or_insert_with(|| {
                    matrix.colored_items.push(item);
                    (matrix.items + matrix.colored_items.len() - 1) as u32
                }),
            };
            let secondary = |entry: &&Entry| !primary(entry) && taken(entry).is_none();
            let rows = &mut matrix.rows;
            rows.push(entries.clone().filter(primary).map(&mut row));
            rows.push(entries.filter(secondary).map(&mut row));
            matrix.numbers.push(number as u32);
        }
        matrix.mean_rows = matrix.rows.values().len() / matrix.options().max(1);
        matrix
    }

    #[inline(always)]
    pub(super) fn is_counted(&self) -> bool {
        !self.demands.is_empty()
    }

    /// The most moves that a path can have. Each covers an item, or rules out an option.
    pub(super) fn deepest(&self) -> usize {
        if self.is_counted() {
            self.options()
        } else {
            self.primaries
        }
    }

    pub(super) fn options(&self) -> usize {
        self.numbers.len()
    }

    pub(super) fn rows(&self) -> usize {
        self.items + self.colored_items.len()
    }

    #[inline(always)]
    pub(super) fn rows_of(&self, option: u32) -> &[u32] {
        let first = 2 * option as usize;
        self.rows.joined(first..first + 2)
    }

    #[inline(always)]
    pub(super) fn primaries_of(&self, option: u32) -> &[u32] {
        self.rows.get(2 * option as usize)
    }

    #[inline(always)]
    pub(super) fn secondaries_of(&self, option: u32) -> &[u32] {
        self.rows.get(2 * option as usize + 1)
    }

    /// The row of the item itself, if `row` is that of an item in a color.
    #[inline(always)]
    pub(super) fn uncolored(&self, row: u32) -> Option<u32> {
        let index = (row as usize).wrapping_sub(self.items);
        self.colored_items.get(index).copied()
    }
}

/// For each item, the entry that the given options have for it, or `None` if two of them clash.
/// An item with a demand has one only if they leave it no room.
#[inline]
fn taken_by_givens(
    statement: &Statement,
    demands: &mut BTreeMap<u32, Demand>,
) -> Option<Vec<Option<Entry>>> {
    let mut taken = vec![None::<Entry>; statement.is_primary.len()];
    for &option in &statement.given {
        for &entry in statement.options.get(option as usize) {
            if let Some(demand) = demands.get_mut(&entry.item) {
                demand.room = demand.room.checked_sub(1)?;
                continue;
            }
            let earlier = taken[entry.item as usize].replace(entry);
            if earlier.is_some_and(|earlier| !earlier.agrees_with(entry)) {
                return None;
            }
        }
    }
    for (&item, _) in demands.iter().filter(|(_, demand)| demand.room == 0) {
        taken[item as usize] = Some(Entry { item, color: None });
    }
    Some(taken)
}
