//! The dense representation: every row is a set of bits over the options.
//!
//! Each node has its own set of *live* options, those that can still be chosen, so nothing needs
//! undoing. An item's live options are counted afresh at every node, which is quick while the rows
//! are short. To keep them short, a node whose live options have become few copies them to a
//! narrower table for its subtree. That keeps their order, so it changes no move.

use alloc::vec::Vec;

use super::bits;
use super::counted::Counted;
use super::matrix::Matrix;

/// The words in a *block*, which is what a wide row is worked through in.
const BLOCK: usize = 8;

/// Dense tables grow as items times options, and past this size the sparse ones take over.
const MAX_BYTES: u64 = 1 << 28;

/// The rows over some of the options.
#[derive(Clone, Debug, Default)]
pub(super) struct Table {
    /// The words in a row: 1, 2, 4, or whole blocks.
    width: usize,
    /// The option that each bit stands for.
    options: Vec<u32>,
    /// Each row holds the options that are ruled out by choosing an option with that row. Those are
    /// all that have its item, but for those that give it the same color.
    rows: Vec<u64>,
}

fn width_for(options: usize) -> usize {
    match options.div_ceil(64) {
        words if words <= BLOCK => words.next_power_of_two(),
        words => words.next_multiple_of(BLOCK),
    }
}

impl Table {
    /// The table of all the options, unless the sparse representation would be faster, or this one
    /// would take more than `spare` bytes.
    #[inline]
    pub(super) fn if_suited(matrix: &Matrix, spare: u64) -> Option<Self> {
        let words = |rows: usize| rows as u64 * width_for(matrix.options()) as u64;
        // A dense step may read the row of every primary item. A sparse one goes through each row of
        // each option that it rules out. The constants were found by timing both.
        let (rows, options) = (matrix.mean_rows as f64, matrix.options() as f64);
        let sparse_step = rows * rows * rows * options / matrix.items.max(1) as f64;
        let is_faster = words(matrix.primaries) as f64 <= 16_384.0 + 64.0 * sparse_step;
        // A walk's narrower tables and its sets of live options are at most as large again.
        let bytes = 2 * 8 * words(matrix.rows() + matrix.deepest() + 2);
        if !is_faster || bytes > spare.min(MAX_BYTES) {
            return None;
        }
        let mut table = Self::default();
        (table.rows.try_reserve_exact(words(matrix.rows()) as usize)).ok()?;
        table.options.extend(0..matrix.options() as u32);
        table.refill(matrix);
        Some(table)
    }

    /// The bit that stands for `option`, which is in the table.
    #[inline(always)]
    fn place_of(&self, option: u32) -> usize {
        match self.options.get(option as usize) == Some(&option) {
            true => option as usize,
            false => self.options.partition_point(|&other| other < option),
        }
    }

    /// Makes the rows match `options`.
    #[inline(always)]
    fn refill(&mut self, matrix: &Matrix) {
        let width = width_for(self.options.len());
        self.width = width;
        self.rows.clear();
        self.rows.reserve_exact(matrix.rows() * width);
        self.rows.resize(matrix.rows() * width, 0);
        for (index, options) in self.options.chunks(64).enumerate() {
            let column = &mut self.rows[index..];
            for (bit, &option) in options.iter().enumerate() {
                for &row in matrix.rows_of(option) {
                    column[row as usize * width] |= 1 << bit;
                }
            }
        }
        // So far each option is only in the row of its color. The item's row gets all of those, and
        // then a color's row keeps the others.
        let (items, colors) = self.rows.split_at_mut(matrix.items * width);
        for (color, &item) in colors.chunks_exact(width).zip(&matrix.colored_items) {
            let all = items[item as usize * width..].iter_mut();
            all.zip(color).for_each(|(all, color)| *all |= color);
        }
        for (color, &item) in colors.chunks_exact_mut(width).zip(&matrix.colored_items) {
            let all = items[item as usize * width..].iter();
            all.zip(color).for_each(|(all, color)| *color ^= all);
        }
    }
}

/// Where a node's live options are.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mark {
    /// The start of its set in [`Live::sets`].
    start: u32,
    /// How many of [`Live::tables`] are in use. With none, it is on the table of all the options.
    tables: u32,
    /// [`Live::work`] when the node was entered.
    work: u64,
}

/// The live options of a node and of its ancestors.
#[derive(Clone, Debug)]
pub(super) struct Live {
    pub(super) mark: Mark,
    sets: Vec<u64>,
    /// Ever narrower tables. Those that are not in use are kept for their memory.
    tables: Vec<Table>,
    /// About how many words the steps so far have read.
    work: u64,
}

impl Live {
    /// The state above the root, from which choosing no rows leads to the root.
    pub(super) fn new(whole: &Table) -> Self {
        Self {
            mark: Mark::default(),
            sets: bits::first(whole.options.len(), whole.width),
            tables: Vec::new(),
            work: 0,
        }
    }

    /// Rules out what clashes with `rows`, and pushes the options of the item to branch on. Returns
    /// that item, and how many live options it has.
    #[inline(always)]
    pub(super) fn descend(
        &mut self,
        whole: &Table,
        rows: &[u32],
        counted: Option<Counted<'_>>,
        open: &[u64],
        choices: &mut Vec<u32>,
    ) -> Option<(usize, u32)> {
        let in_use = self.mark.tables as usize;
        let table = self.tables.get(in_use.wrapping_sub(1)).unwrap_or(whole);
        let (start, width) = (self.mark.start as usize, table.width);
        if self.sets.len() < start + 2 * width {
            self.sets.resize(start + 2 * width, 0);
        }
        self.mark.start += width as u32;
        let sets = self.sets[start..start + 2 * width].split_at_mut(width);
        let (items_read, item) = match width {
            1 => branch::<1>(table, 1, sets, rows, counted, open, choices),
            2 => branch::<2>(table, 1, sets, rows, counted, open, choices),
            4 => branch::<4>(table, 1, sets, rows, counted, open, choices),
            BLOCK => branch::<BLOCK>(table, 1, sets, rows, counted, open, choices),
            _ => branch::<BLOCK>(table, width / BLOCK, sets, rows, counted, open, choices),
        };
        self.work += ((rows.len() + items_read) * width) as u64;
        self.mark.work = self.work;
        item
    }

    /// Moves this node to a table of at most half the width, if that is likely to pay. The work on
    /// the moves that are `done` is the guide to the work on those that are `left`.
    #[inline(always)]
    pub(super) fn narrow(&mut self, matrix: &Matrix, whole: &Table, done: u32, left: u32) {
        let work = (self.work - self.mark.work).saturating_mul(left.into());
        // The price of the copy is in words read, like the work.
        let pays = |options: usize| {
            let price = 2 * matrix.rows() * width_for(options) + 16 * matrix.mean_rows * options;
            work > (price as u64).saturating_mul(done.into())
        };
        // Most nodes end here, before their live options are even counted.
        if !pays(32) {
            return;
        }
        let in_use = self.mark.tables as usize;
        if self.tables.len() == in_use {
            self.tables.push(Table::default());
        }
        let (wider, narrower) = self.tables.split_at_mut(in_use);
        let (wide, narrow) = (wider.last().unwrap_or(whole), &mut narrower[0]);
        let live = &mut self.sets[self.mark.start as usize..][..wide.width];
        let count = live.iter().map(|word| word.count_ones() as usize).sum();
        if 2 * width_for(count) > wide.width || !pays(count) {
            return;
        }
        narrow.options.clear();
        for (index, &word) in live.iter().enumerate() {
            bits::members(index, word).for_each(|place| narrow.options.push(wide.options[place]));
        }
        narrow.refill(matrix);
        bits::fill_first(&mut live[..narrow.width], count);
        self.mark.tables += 1;
        self.mark.work = self.work;
    }
}

/// Makes the child's live set from the parent's, and pushes its moves. Returns how many items it
/// looked at, and the item to branch on with its count. A row has so many `blocks` of `N` words. Where that is a constant 1, the set stays in registers.
#[inline(always)]
fn branch<const N: usize>(
    table: &Table,
    blocks: usize,
    (parent, child): (&mut [u64], &mut [u64]),
    rows: &[u32],
    counted: Option<Counted<'_>>,
    open: &[u64],
    choices: &mut Vec<u32>,
) -> (usize, Option<(usize, u32)>) {
    let all_rows = table.rows.as_chunks::<N>().0;
    let row = |row: usize| &all_rows[row * blocks..][..blocks];
    let parent = &parent.as_chunks::<N>().0[..blocks];
    let live = &mut child.as_chunks_mut::<N>().0[..blocks];
    for block in 0..blocks {
        let mut words = parent[block];
        for &ruled_out in rows {
            let ruled_out = &all_rows[ruled_out as usize * blocks + block];
            (0..N).for_each(|word| words[word] &= !ruled_out[word]);
        }
        live[block] = words;
    }
    if let Some(Counted { passed, .. }) = &counted {
        for &option in &choices[passed.clone()] {
            let place = table.place_of(option);
            live.as_flattened_mut()[place / 64] &= !(1 << (place % 64));
        }
    }

    // The number of ways is in the high half and the item in the low, so the least is the first of equals.
    let (mut best, mut items_read) = (u64::MAX, 0);
    'items: for (index, &word) in open.iter().enumerate() {
        for item in bits::members(index, word) {
            let mut counts = [0; N];
            for (row, live) in row(item).iter().zip(&*live) {
                (0..N)
                    .for_each(|word| counts[word] += (row[word] & live[word]).count_ones() as u64);
            }
            let count: u64 = counts.iter().sum();
            let ways =
                (counted.as_ref()).map_or(count, |it| it.demands[item].ways(count as u32).into());
            best = best.min(ways << 32 | item as u64);
            items_read += 1;
            if ways <= 1 {
                break 'items;
            }
        }
    }
    let (ways, item, first) = ((best >> 32) as u32, best as u32 as usize, choices.len());
    if ways == u32::MAX || ways == 0 {
        return (items_read, (ways == 0).then_some((item, 0)));
    }
    let words = row(item).as_flattened().iter();
    for (index, (row, live)) in words.zip(live.as_flattened()).enumerate() {
        bits::members(index, row & live).for_each(|place| choices.push(table.options[place]));
    }
    (items_read, Some((item, (choices.len() - first) as u32)))
}
