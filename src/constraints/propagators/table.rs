//! The variables' values are one of some rows.
//!
//! Domain consistency by compact-table (Demeulenaere et al. 2016). The rows that are still possible
//! are a set of bits. A lost value clears the rows that have it, and a value stays while one of its
//! rows does. A run takes a pass over those words, and over the values that are left.

use alloc::{sync::Arc, vec};
use core::ops::Range;

use super::prelude::*;
use super::reasons::lacks_value;
use crate::support::lists::Lists;
use crate::support::set_bits::set_bits;

/// The rows that have each value in each column. Several propagators can share it.
pub(crate) struct Supports {
    words: usize,
    /// Each column's values in rising order, and the number of its first list in `rows`.
    columns: Vec<(Vec<i64>, usize)>,
    /// For each value, the words of rows that are not 0, each with its index. Leaving out the
    /// others keeps the memory in proportion to the table.
    rows: Lists<(usize, u64)>,
    /// The rows end to end, with each value as the number of its list.
    cells: Vec<u32>,
}

impl Supports {
    /// `cells` holds the rows end to end, and `width` is at least 1.
    pub(crate) fn new(cells: &[i64], width: usize) -> Self {
        let (mut columns, mut rows) = (Vec::new(), Lists::default());
        let mut lists = vec![0; cells.len()];
        for column in 0..width {
            let mut entries: Vec<_> = cells
                .iter()
                .copied()
                .skip(column)
                .step_by(width)
                .zip(0i64..)
                .collect();
            entries.sort_unstable();
            let (mut values, first) = (Vec::new(), rows.len());
            for same in entries.chunk_by(|a, b| a.0 == b.0) {
                values.push(same[0].0);
                for &(_, row) in same {
                    lists[row as usize * width + column] = rows.len() as u32;
                }
                rows.push(same.chunk_by(|a, b| a.1 / 64 == b.1 / 64).map(|word| {
                    let bits = word
                        .iter()
                        .fold(0, |bits, entry| bits | 1 << (entry.1 % 64));
                    (word[0].1 as usize / 64, bits)
                }));
            }
            columns.push((values, first));
        }
        let words = (cells.len() / width).div_ceil(64);
        Self {
            words,
            columns,
            rows,
            cells: lists,
        }
    }

    pub(crate) fn values(&self, column: usize) -> &[i64] {
        &self.columns[column].0
    }
}

/// Each variable has only values of its column.
///
/// The cells are the dead rows, and then for each column the size of its domain at the last run,
/// and its dead values. They count the dead because cells start at 0.
pub(crate) struct Table {
    pub(crate) vars: Box<[Var]>,
    pub(crate) supports: Arc<Supports>,
}

#[derive(Default)]
struct Work {
    alive: Vec<u64>,
    /// For each value, the place in its list where a living row was last seen.
    residues: Vec<u32>,
}

/// One column, and the cell that holds its size.
struct Column<'a> {
    var: Var,
    values: &'a [i64],
    first_list: usize,
    cell: usize,
}

impl Column<'_> {
    fn places_within(&self, (min, max): (i64, i64)) -> Range<usize> {
        let place = |limit: i64| self.values.partition_point(|&value| value < limit);
        place(min)..place(max + 1)
    }

    /// Moves the bounds to the outermost values for whose list `lives` is true. One value at a time,
    /// each would be an event of the log.
    fn trim(&self, domains: &mut Domains, lives: impl Fn(usize) -> bool) -> Result<(), Conflict> {
        let places = self.places_within(domains.bounds(self.var));
        let mut living = places.filter(|at| lives(self.first_list + at));
        let first = living.next().ok_or(Conflict)?;
        let last = living.next_back().unwrap_or(first);
        let (min, max) = (self.values[first], self.values[last]);
        domains.set_bounds(self.var, min, max)?;
        // The bitmap has no more words than the column has values.
        if (max - min) / 64 < (last - first) as i64 {
            domains.expect_many_holes(self.var);
        }
        Ok(())
    }

    /// Marks as dead each living value for which `dies`, given its list, says so.
    #[inline(always)]
    fn sift(
        &self,
        domains: &mut Domains,
        mut dies: impl FnMut(&mut Domains, i64, usize) -> Result<bool, Conflict>,
    ) -> Result<(), Conflict> {
        for (word, values) in self.values.chunks(64).enumerate() {
            let mut dead = domains.cell(self.cell + 1 + word);
            for bit in set_bits(!dead & u64::MAX >> (64 - values.len())) {
                let list = self.first_list + 64 * word + bit as usize;
                dead |= u64::from(dies(domains, values[bit as usize], list)?) << bit;
            }
            domains.set_cell(self.cell + 1 + word, dead);
        }
        domains.set_cell(self.cell, domains.size(self.var));
        Ok(())
    }
}

impl Table {
    fn columns(&self) -> impl Iterator<Item = Column<'_>> {
        let mut next = self.supports.words;
        (self.vars.iter().zip(&self.supports.columns)).map(move |(&var, (values, first_list))| {
            let cell = next;
            next += 1 + values.len().div_ceil(64);
            Column {
                var,
                values,
                first_list: *first_list,
                cell,
            }
        })
    }

    fn filter(&self, domains: &mut Domains, Work { alive, residues }: &mut Work) -> Run {
        let Supports { words, rows, .. } = &*self.supports;
        residues.resize(rows.len(), 0);
        domains.charge(2 * (words + rows.len()));
        alive.clear();
        alive.extend((0..*words).map(|word| !domains.cell(word)));
        // The values of a column that alone has changed keep their rows, but for the first run.
        let (mut changes, mut changed) = (usize::from(domains.cell(*words) == 0), 0);
        for column in self.columns() {
            if domains.size(column.var) != domains.cell(column.cell) {
                (changes, changed) = (changes + 1, column.cell);
                column.sift(domains, |domains, value, list| {
                    let lost = !domains.contains(column.var, value);
                    if lost {
                        rows.get(list)
                            .iter()
                            .for_each(|&(word, bits)| alive[word] &= !bits);
                    }
                    Ok(lost)
                })?;
            }
        }
        for (word, bits) in alive.iter().enumerate() {
            domains.set_cell(word, !bits);
        }
        let mut open = 0;
        for column in self.columns() {
            if changes > 1 || column.cell != changed {
                let lives = |&(word, bits): &(usize, u64)| alive[word] & bits != 0;
                // The model's tree must keep its order of changes, on which its pauses depend.
                if column.values.len() > 64 && domains.log().is_some() {
                    column.trim(domains, |list| rows.get(list).iter().any(lives))?;
                }
                column.sift(domains, |domains, value, list| {
                    let (rows, residue) = (rows.get(list), &mut residues[list]);
                    if !lives(&rows[*residue as usize]) {
                        match rows.iter().position(lives) {
                            Some(place) => *residue = place as u32,
                            None => return domains.remove(column.var, value).map(|()| true),
                        }
                    }
                    Ok(false)
                })?;
            }
            open += usize::from(!domains.is_fixed(column.var));
        }
        Ok(if open <= 1 { Entailed } else { Fixpoint })
    }
}

/// What a reason knows of one value of one column. Of those that are known, the least is best to name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Known {
    Nothing,
    /// It is lost, and that has been named.
    Named,
    LostAt(u32),
    Present,
}

impl Table {
    /// Names a lost value of `row`, unless one has been named. It returns false if none is lost.
    ///
    /// It takes the earliest loss, as the later ones are mostly this table's own conclusions from that.
    fn rule_out(&self, reason: &mut Reason<'_>, row: usize, known: &mut [Known]) -> bool {
        let width = self.vars.len();
        let lists = self.supports.cells[row * width..][..width]
            .iter()
            .map(|&list| list as usize);
        reason.work += width as u64;
        if lists.clone().any(|list| known[list] == Known::Named) {
            return true;
        }
        let cells = lists.enumerate().map(|(column, list)| {
            let (var, (values, first_list)) = (self.vars[column], &self.supports.columns[column]);
            let value = values[list - first_list];
            if known[list] == Known::Nothing {
                reason.work += 4;
                known[list] = reason
                    .loss(var, value)
                    .map_or(Known::Present, Known::LostAt);
            }
            (known[list], var, value, list)
        });
        let Some((Known::LostAt(_), var, value, list)) = cells.min_by_key(|cell| cell.0) else {
            return false;
        };
        known[list] = Known::Named;
        lacks_value(reason, var, value)
    }
}

impl Propagator for Table {
    fn watches(&self, watch: Watch<'_>) {
        self.vars.iter().for_each(|&var| watch(var, Wake::Any));
    }

    fn propagate(&self, domains: &mut Domains) -> Run {
        domains.with_scratch(|domains, work| self.filter(domains, work))
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        // Going by the values of one column, only the rows of those that it has need a look.
        let past = reason.past;
        let span = |column: &Column<'_>| {
            let (min, max) = past.bounds(column.var);
            (!past.is_assumed(column.var), max - min)
        };
        let Some(pivot) = self.columns().min_by_key(span) else {
            return false;
        };
        let (least, most) = past.bounds(pivot.var);
        reason.at_least(pivot.var, least);
        reason.at_most(pivot.var, most);
        let mut known = vec![Known::Nothing; self.supports.rows.len()];
        pivot.places_within((least, most)).all(|at| {
            lacks_value(reason, pivot.var, pivot.values[at])
                || (self.supports.rows.get(pivot.first_list + at).iter()).all(|&(word, bits)| {
                    set_bits(bits)
                        .all(|bit| self.rule_out(reason, 64 * word + bit as usize, &mut known))
                })
        })
    }

    fn cells(&self) -> usize {
        let columns = self
            .columns()
            .map(|column| 1 + column.values.len().div_ceil(64));
        self.supports.words + columns.sum::<usize>()
    }
}
