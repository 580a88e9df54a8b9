//! Compiling the rules that pack items into bins, and rectangles into a plane.

use alloc::{vec, vec::Vec};
use core::iter;

use super::compiler::{Compiled, Compiler, Sum};
use super::patterns;
use super::sums::gcd;
use crate::constraints::Var;
use crate::constraints::syntax::Relation;

impl Compiler {
    /// Each bin gets a helper for its load. That the loads add up to all the sizes is what shows
    /// early that too much room has been wasted (Shaw 2004).
    pub(super) fn post_bin_packing(
        &mut self,
        bins: &[Var],
        sizes: &[Var],
        capacities: Vec<Sum>,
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
        let mut rooms = Vec::new();
        for (load, capacity) in iter::zip(&mut loads, &capacities) {
            let (var, room) = (
                self.var_of(load.clone())?,
                self.range(&self.tidy(capacity.clone())?).1,
            );
            *load = var.into();
            self.post_comparison(load.clone().plus(-1, capacity)?, Relation::AtMost)?;
            self.narrow(|domains| domains.set_max(var, room));
            unpacked = unpacked.with(-1, var);
            rooms.push(room);
        }
        self.post_comparison(unpacked, Relation::Equal)?;

        let room = rooms.iter().copied().max().unwrap_or(0);
        let fixed = |&size| {
            self.domains
                .value(size)
                .filter(|size| (0..=room).contains(size))
        };
        let Some(sizes) = sizes.iter().map(fixed).collect::<Option<Vec<_>>>() else {
            return Ok(());
        };
        self.gains_for_solver |= !self.for_solver;
        if !self.for_solver {
            return Ok(());
        }
        let unit = sizes
            .iter()
            .fold(0, |unit, &size| gcd(size.unsigned_abs(), unit))
            .max(1) as i64;
        let scale = |size: i64| (size / unit).clamp(0, i32::MAX.into()) as usize;
        let packing = patterns::pack(&Vec::from_iter(sizes.into_iter().map(scale)), scale(room));
        if rooms.iter().all(|&own| own == room) {
            self.advice
                .extend(iter::zip(bins.iter().copied(), packing.bins));
        }
        // So many bins are not empty, and so many have room. An objective may count either.
        for amounts in [loads, capacities] {
            let mut shortfall = Sum::default().offset(packing.least as i64)?;
            for amount in amounts {
                let is_zero = self.comparison(amount, Relation::AtMost, None)?;
                shortfall = shortfall.plus(-1, &(!is_zero).into())?;
            }
            self.post_comparison(shortfall, Relation::AtMost)?;
        }
        Ok(())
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
