//! Compiling tables, so that many rules over the same rows share what is made from them.

use alloc::{boxed::Box, sync::Arc, vec::Vec};
use core::iter;

use super::compiler::{Compiled, Compiler, if_shared};
use crate::constraints::propagators::{Supports, Table};
use crate::constraints::syntax::{Global, Test};
use crate::constraints::{Set, Var};

impl Compiler {
    /// Requires `vars` to be a row of `table`, whose rows are `cells`.
    pub(super) fn post_shared_rows(
        &mut self,
        mut vars: Vec<Var>,
        table: &Arc<Global>,
        cells: &[i64],
    ) -> Compiled {
        let (Some(address), width) = (if_shared(table), vars.len()) else {
            return self.post_rows(vars, cells);
        };
        let supports = self.supports.entry((address, width));
        let supports = (supports.or_insert_with(|| Arc::new(Supports::new(cells, width)))).clone();
        let has_all = |(column, &var)| {
            (supports.values(column).iter()).all(|&value| self.domains.contains(var, value))
        };
        if vars.iter().enumerate().all(has_all) {
            return self.post_table(vars, supports);
        }
        // A copy of a few rows takes about as much memory as a bit for each of all.
        let fitting = self.fitting(&vars, cells);
        if 64 * fitting.len() <= cells.len() {
            return self.post_rows(vars, &fitting);
        }
        self.separate(vars.iter_mut())?;
        for (column, &var) in vars.iter().enumerate() {
            let values: Set = fitting[column..].iter().step_by(width).copied().collect();
            self.narrow(|domains| domains.restrict(var, &values));
        }
        self.post_table(vars, supports)
    }

    /// The rows whose values are all in the domains of `vars`.
    fn fitting(&self, vars: &[Var], cells: &[i64]) -> Vec<i64> {
        let fits = |row: &&[i64]| {
            iter::zip(vars, *row).all(|(&var, &value)| self.domains.contains(var, value))
        };
        let rows = cells.chunks(vars.len()).filter(fits);
        rows.flatten().copied().collect()
    }

    /// `cells` holds the rows end to end, and there is at least one variable.
    pub(super) fn post_rows(&mut self, vars: Vec<Var>, cells: &[i64]) -> Compiled {
        let supports = Supports::new(&self.fitting(&vars, cells), vars.len());
        self.post_table(vars, Arc::new(supports))
    }

    pub(super) fn post_table(&mut self, mut vars: Vec<Var>, supports: Arc<Supports>) -> Compiled {
        self.separate(vars.iter_mut())?;
        for (column, &var) in vars.iter().enumerate() {
            self.narrow(|domains| domains.restrict(var, &supports.values(column).into()));
        }
        self.add(Table {
            vars: vars.into(),
            supports,
        });
        Ok(())
    }

    /// A rule over `width` terms that holds just when `global` does, and the work of judging it. For a
    /// table it is a binary search, as finding the nearest row would take a pass over them all.
    pub(super) fn quick_test(&mut self, global: &Arc<Global>, width: usize) -> (Arc<Global>, u64) {
        let Global::Table(cells) = &**global else {
            return (global.clone(), global.work(width));
        };
        let search = || {
            let mut rows = Vec::from_iter(cells.chunks(width));
            rows.sort_unstable();
            let (count, sorted) = (rows.len(), rows.concat());
            Arc::new(Global::Test(Test(Box::new(move |values| {
                let (mut low, mut high) = (0, count);
                while low < high {
                    let middle = low.midpoint(high);
                    match &sorted[middle * width..][..width] < values {
                        true => low = middle + 1,
                        false => high = middle,
                    }
                }
                sorted[low * width..].starts_with(values)
            }))))
        };
        let key = (Arc::as_ptr(global).addr(), width);
        let work = width as u64 + 4 * u64::from((cells.len() / width + 1).ilog2());
        (
            self.searches.entry(key).or_insert_with(search).clone(),
            work,
        )
    }
}
