//! Compiling the rules that pack items into bins, and rectangles into a plane.

use alloc::{vec, vec::Vec};
use core::iter;

use super::compiler::{Compiled, Compiler, Sum};
use crate::constraints::Var;
use crate::constraints::syntax::Relation;

impl Compiler {
    /// Each bin gets a helper for its load. That the loads add up to all the sizes is what shows
    /// early that too much room has been wasted (Shaw 2004).
    pub(super) fn post_bin_packing(
        &mut self,
        bins: &[Var],
        sizes: &[Var],
        capacities: &[Var],
    ) -> Compiled {
        let (mut loads, mut unpacked) = (vec![Sum::default(); capacities.len()], Sum::default());
        for (&bin, &size) in iter::zip(bins, sizes) {
            self.narrow(|domains| domains.set_min(size, 0));
            self.narrow(|domains| domains.set_bounds(bin, 0, capacities.len() as i64 - 1));
            unpacked = unpacked.with(1, size);
            for (number, load) in (0..).zip(&mut loads) {
                if self.domains.contains(bin, number) {
                    let is_in =
                        self.comparison(Sum::from(bin).offset(-number)?, Relation::Equal, None)?;
                    let is_in = self.var_of(is_in.into())?;
                    load.terms
                        .extend(self.product(size, is_in, None, None)?.terms);
                }
            }
        }
        for (load, &capacity) in iter::zip(loads, capacities) {
            let load = self.var_of(load)?;
            self.post_comparison(Sum::from(load).with(-1, capacity), Relation::AtMost)?;
            let most = self.domains.max(capacity);
            self.narrow(|domains| domains.set_max(load, most));
            unpacked = unpacked.with(-1, load);
        }
        self.post_comparison(unpacked, Relation::Equal)
    }

    /// `vars` holds the x of each rectangle, and then their ys, widths and heights.
    pub(super) fn post_no_overlap_2d(&mut self, vars: &[Var]) -> Compiled {
        let count = vars.len() / 4;
        let [xs, ys, widths, heights] = [0, 1, 2, 3].map(|part| &vars[part * count..][..count]);
        let mut flat = Vec::new();
        for &size in &vars[2 * count..] {
            self.narrow(|domains| domains.set_min(size, 0));
            flat.push(self.comparison(size.into(), Relation::AtMost, None)?);
        }
        for (a, b) in (0..count).flat_map(|b| (0..b).map(move |a| (a, b))) {
            let mut ways = Vec::from([a, b, count + a, count + b].map(|at| flat[at]));
            for (starts, sizes) in [(xs, widths), (ys, heights)] {
                for (first, second) in [(a, b), (b, a)] {
                    let overlap = Sum::from(starts[first])
                        .with(1, sizes[first])
                        .with(-1, starts[second]);
                    ways.push(self.comparison(overlap, Relation::AtMost, None)?);
                }
            }
            self.post_clause(ways);
        }
        // The rectangles that one line crosses fit side by side along it.
        for [starts, lengths, across, demands] in
            [[xs, widths, ys, heights], [ys, heights, xs, widths]]
        {
            let end = |(&start, &size)| self.domains.max(start) + self.domains.max(size);
            let first = across.iter().map(|&start| self.domains.min(start)).min();
            if let Some((first, last)) = first.zip(iter::zip(across, demands).map(end).max()) {
                let room = self.constant(last.saturating_sub(first))?;
                self.post_cumulative(&[starts, lengths, demands, &[room]].concat())?;
            }
        }
        Ok(())
    }
}
