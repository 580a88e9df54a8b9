//! Compiling expressions, each to a sum of variables.

use alloc::{sync::Arc, vec::Vec};

use super::compiler::{Compiled, Compiler, Needs, Sum, if_shared};
use super::records::Record;
use crate::constraints::engine::View;
use crate::constraints::propagators::{
    Abs, Cardinality, Extreme, Product, Quotient, Remainder, add_cardinality, add_extreme,
};
use crate::constraints::syntax::{Atom, Operation, Operator, Relation};
use crate::constraints::var::LIMIT;
use crate::constraints::{Expr, Flaw, Var};

impl Compiler {
    /// A variable that is `factor` times `objective`, which is required to have a value.
    pub(crate) fn cost(&mut self, objective: &Expr, factor: i64) -> Compiled<Var> {
        objective.extent.check()?;
        if objective.never_has_value() {
            return Err(Flaw::NoValue);
        }
        let sum = self.sum(objective, &mut Needs::outright())?;
        self.var_of(Sum::default().plus(factor, &sum)?)
    }

    pub(super) fn sum(&mut self, expr: &Expr, needs: &mut Needs) -> Compiled<Sum> {
        let mut sum = Sum {
            terms: Vec::with_capacity(expr.terms.len()),
            constant: expr.constant,
        };
        for (weight, atom) in &expr.terms {
            sum = match atom {
                Atom::Var(var) => match self.merged.get(&var.number) {
                    Some(alias) => sum.plus(*weight, alias)?,
                    None => sum.with(*weight, self.own(*var)?),
                },
                Atom::Operation(operation) => {
                    sum.plus(*weight, &self.operation(operation, needs, None)?)?
                }
                Atom::Truth(rule) => sum.plus(*weight, &self.literal(rule, None)?.into())?,
            };
        }
        Ok(sum)
    }

    pub(super) fn sums(&mut self, exprs: &[Expr], needs: &mut Needs) -> Compiled<Vec<Sum>> {
        exprs.iter().map(|expr| self.sum(expr, needs)).collect()
    }

    pub(super) fn vars_of(&mut self, sums: Vec<Sum>) -> Compiled<Vec<Var>> {
        sums.into_iter().map(|sum| self.var_of(sum)).collect()
    }

    pub(super) fn views_of(&mut self, sums: Vec<Sum>) -> Compiled<Vec<View>> {
        sums.into_iter().map(|sum| self.view_of(sum)).collect()
    }

    /// The value of an operation. `target` is a variable that is required to equal it, and may
    /// stand in for a helper.
    pub(super) fn operation(
        &mut self,
        operation: &Arc<Operation>,
        needs: &mut Needs,
        target: Option<Var>,
    ) -> Compiled<Sum> {
        let address = if_shared(operation);
        let (sum, literals) = match address.and_then(|address| self.operations.get(&address)) {
            Some(known) => known.clone(),
            None => {
                let mut own = Needs {
                    outright: needs.outright,
                    literals: Vec::new(),
                };
                let arguments = match operation.operator {
                    Operator::Element => self.entries(&operation.arguments, &mut own)?,
                    _ => self.sums(&operation.arguments, &mut own)?,
                };
                let mut terms = arguments.iter().flat_map(|sum| &sum.terms);
                let target = target.filter(|&target| terms.all(|term| term.var != target));
                let sum = self.apply(operation.operator, arguments, &mut own, target)?;
                if let Some(address) = address {
                    self.operations
                        .insert(address, (sum.clone(), own.literals.clone()));
                }
                (sum, own.literals)
            }
        };
        literals
            .into_iter()
            .for_each(|literal| self.need(needs, literal));
        Ok(sum)
    }

    fn apply(
        &mut self,
        operator: Operator,
        mut arguments: Vec<Sum>,
        needs: &mut Needs,
        target: Option<Var>,
    ) -> Compiled<Sum> {
        if let Operator::Count(value) = operator {
            let views = self.views_of(arguments)?.into_boxed_slice();
            let count = self.result(target, (0, views.len() as i64))?;
            // A value beyond the limit is taken by nothing, and must not overflow in a view.
            let counts = [(value.clamp(-LIMIT - 1, LIMIT + 1), count)];
            self.records
                .add(Record::Counts(views.clone(), counts.into()));
            let counts = counts.into();
            add_cardinality(
                &mut self.wiring,
                &mut self.domains,
                Cardinality { views, counts },
            );
            return Ok(count.into());
        }
        if let Some(argument) = arguments.pop_if(|_| operator == Operator::Abs) {
            let x = self.view_of(argument)?;
            let (min, max) = x.bounds(&self.domains);
            let result = self.result(target, (0, max.max(-min)))?;
            self.records.add(Record::Abs { x, result });
            self.add(Abs { x, result });
            return Ok(result.into());
        }
        let index = arguments.pop_if(|_| operator == Operator::Element);
        let vars = self.vars_of(arguments)?;
        Ok(Sum::from(match (operator, &vars[..], index) {
            (_, [], None) => return Err(Flaw::NoValue),
            (_, [], _) => {
                let never = self.truth(false)?;
                self.need(needs, never);
                return Ok(Sum::default());
            }
            (_, _, Some(index)) => self.element(vars, index, needs, target)?,
            (Operator::Product, &[x, y], _) => return self.product(x, y, target, None),
            (Operator::Quotient, &[x, y], _) => {
                let y = self.divisor(y, needs)?;
                self.quotient(x, y, target)?
            }
            (Operator::Remainder, &[x, y], _) => {
                let y = self.divisor(y, needs)?;
                self.remainder(x, y, target)?
            }
            _ => self.extreme(vars, operator == Operator::Greatest, target)?,
        }))
    }

    pub(super) fn magnitude(&self, var: Var) -> i64 {
        self.domains.max(var).max(-self.domains.min(var))
    }

    pub(super) fn result(&mut self, target: Option<Var>, (min, max): (i64, i64)) -> Compiled<Var> {
        let Some(var) = target else {
            return self.new_var(min, max);
        };
        self.narrow(|domains| domains.set_bounds(var, min, max));
        Ok(var)
    }

    /// `bounds` are the product's, if they are known to be tighter than the factors show.
    pub(super) fn product(
        &mut self,
        x: Var,
        y: Var,
        target: Option<Var>,
        bounds: Option<(i64, i64)>,
    ) -> Compiled<Sum> {
        match (self.domains.value(x), self.domains.value(y)) {
            (Some(factor), _) => Ok(Sum::default().with(factor, y)),
            (_, Some(factor)) => Ok(Sum::default().with(factor, x)),
            _ => {
                let result = self.result(
                    target,
                    bounds.unwrap_or(Product::bounds(&self.domains, x, y)),
                )?;
                self.records.add(Record::Product { x, y, result });
                self.add(Product { x, y, result });
                Ok(result.into())
            }
        }
    }

    /// `y`, but 1 where that is 0 and so has no quotient.
    fn divisor(&mut self, y: Var, needs: &mut Needs) -> Compiled<Var> {
        if needs.outright || !self.domains.contains(y, 0) {
            self.narrow(|domains| domains.remove(y, 0));
            return Ok(y);
        }
        let is_zero = self.comparison(y.into(), Relation::Equal, None)?;
        self.need(needs, !is_zero);
        let safe = self.var_of(Sum::from(is_zero).with(1, y))?;
        self.narrow(|domains| domains.remove(safe, 0));
        Ok(safe)
    }

    fn quotient(&mut self, x: Var, y: Var, target: Option<Var>) -> Compiled<Var> {
        let result = self.result(target, Quotient::bounds(&self.domains, x, y))?;
        self.add(Quotient { x, y, result });
        Ok(result)
    }

    fn remainder(&mut self, x: Var, y: Var, target: Option<Var>) -> Compiled<Var> {
        let (min, max) = (self.domains.min(x).min(0), self.domains.max(x).max(0));
        // With a constant divisor and no negative dividend, the equation below says it all.
        let is_plain = min == 0 && self.domains.is_fixed(y);
        let quotient = match is_plain {
            true => self.result(None, Quotient::bounds(&self.domains, x, y))?,
            false => self.quotient(x, y, None)?,
        };
        let multiple = self.product(quotient, y, None, Some((min, max)))?;
        let largest = self.magnitude(y) - 1;
        let result = self.result(target, (min.max(-largest), max.min(largest)))?;
        self.post_comparison(multiple.with(1, result).with(-1, x), Relation::Equal)?;
        match self.for_solver {
            _ if is_plain => {}
            true => self.add(Remainder { x, y, result }),
            false => {
                self.shortcuts.push(Remainder { x, y, result });
                self.gains_for_solver = true;
            }
        }
        Ok(result)
    }

    /// There is at least one variable.
    pub(super) fn extreme(
        &mut self,
        vars: Vec<Var>,
        greatest: bool,
        target: Option<Var>,
    ) -> Compiled<Var> {
        let pick = if greatest { i64::max } else { i64::min };
        let bounds = vars.iter().map(|&var| self.domains.bounds(var));
        let bounds = bounds.reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1)));
        let result = self.result(target, bounds.unwrap_or_default())?;
        self.records.add(Record::Extreme {
            vars: vars[..].into(),
            greatest,
            result,
        });
        let vars = vars.into();
        match greatest {
            true => add_extreme(
                &mut self.wiring,
                &mut self.domains,
                Extreme::<true> { vars, result },
            ),
            false => add_extreme(
                &mut self.wiring,
                &mut self.domains,
                Extreme::<false> { vars, result },
            ),
        }
        Ok(result)
    }
}
