//! Compiling `element`, of whose entries only the chosen one needs a value.

use alloc::{vec, vec::Vec};

use super::compiler::{Compiled, Compiler, Needs, Sum};
use super::records::Record;
use crate::constraints::engine::View;
use crate::constraints::propagators::{Element, Lookup};
use crate::constraints::syntax::{Atom, Operator, Relation};
use crate::constraints::{Expr, Var};

/// What decides whether `entry` has a value, if that is one variable plus a constant: as an index
/// into so many entries, or else as a divisor.
fn condition(entry: &Expr) -> Option<(Var, i64, Option<usize>)> {
    let [(_, Atom::Operation(operation))] = &entry.terms[..] else {
        return None;
    };
    let (last, others) = operation.arguments.split_last()?;
    let length = match operation.operator {
        Operator::Element => Some(others.len()),
        Operator::Quotient | Operator::Remainder => None,
        _ => return None,
    };
    let is_total = others.iter().all(|other| !other.extent.partial);
    match last.terms[..] {
        [(1, Atom::Var(var))] if is_total => Some((var, last.constant, length)),
        _ => None,
    }
}

impl Compiler {
    /// The sums of the entries, and last that of the index.
    pub(super) fn entries(&mut self, arguments: &[Expr], needs: &mut Needs) -> Compiled<Vec<Sum>> {
        let [entries @ .., index] = arguments else {
            return Ok(Vec::new());
        };
        // The rows of a matrix all need the same, whichever is chosen.
        let common = entries.first().and_then(condition);
        if common.is_some() && entries.iter().all(|entry| condition(entry) == common) {
            return self.sums(arguments, needs);
        }
        let (mut sums, mut conditions) = (Vec::with_capacity(arguments.len()), Vec::new());
        for (place, entry) in (0..).zip(entries) {
            let mut own = Needs::default();
            sums.push(self.sum(entry, &mut own)?);
            conditions.extend(own.literals.into_iter().map(|literal| (place, literal)));
        }
        let mut index = self.sum(index, needs)?;
        for (place, literal) in conditions {
            index = self.view_of(index)?.into();
            let is_other =
                self.comparison(index.clone().offset(-place)?, Relation::Differs, None)?;
            let is_met = self.disjunction(vec![is_other, literal], None)?;
            self.need(needs, is_met);
        }
        sums.push(index);
        Ok(sums)
    }

    /// `index`, but the nearest of `0..=last` where it is out of range.
    fn index(&mut self, index: Sum, last: i64, needs: &mut Needs) -> Compiled<View> {
        let view = self.view_of(index.clone())?;
        let (min, max) = view.bounds(&self.domains);
        if needs.outright || (0 <= min && max <= last) {
            self.narrow(|domains| view.set_bounds(domains, 0, last));
            return Ok(view);
        }
        let in_range = self.membership(view, &(0..=last).into(), None)?;
        self.need(needs, in_range);
        let (index, first, last) = (self.var_of(index)?, self.constant(0)?, self.constant(last)?);
        let raised = self.extreme(vec![index, first], true, None)?;
        self.extreme(vec![raised, last], false, None)
            .map(View::from)
    }

    pub(super) fn element(
        &mut self,
        vars: Vec<Var>,
        index: Sum,
        needs: &mut Needs,
        target: Option<Var>,
    ) -> Compiled<Var> {
        let mut index = self.index(index, vars.len() as i64 - 1, needs)?;
        let bounds = vars.iter().map(|&var| self.domains.bounds(var));
        let bounds = bounds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let result = self.result(target, bounds.unwrap_or_default())?;
        self.records.add(Record::Element {
            vars: vars[..].into(),
            index,
            result,
        });
        match vars.iter().map(|&var| self.domains.value(var)).collect() {
            Some(values) => self.add(Lookup {
                values,
                index,
                result,
            }),
            None => {
                if vars.contains(&index.var) {
                    index.var = self.helper_for(index.var.into())?;
                }
                self.add(Element {
                    vars: vars.into(),
                    index,
                    result,
                });
            }
        }
        Ok(result)
    }
}
