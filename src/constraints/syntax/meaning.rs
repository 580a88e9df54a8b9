//! The value of an expression, and how badly a rule is broken, once every variable has a value.

use alloc::vec::Vec;

use super::tree::{Atom, Expr, Kind, Operation, Operator, Relation, Rule};
use crate::constraints::Var;

type Values<'a> = &'a dyn Fn(Var) -> i64;

/// Keeps a distance below 2³¹, so that the total of a model fits in an `i64`. From 2³⁰ on it grows
/// as a float's bits do, so that local search can still tell which way is nearer.
fn compress(distance: u64) -> u64 {
    match distance.checked_ilog2() {
        Some(power @ 30..) => (u64::from(power + 33) << 24) + (distance >> (power - 24)),
        _ => distance,
    }
}

impl Expr {
    /// `None` if it has no value, or none that fits.
    pub(crate) fn evaluate(&self, values: Values<'_>) -> Option<i64> {
        let mut total = i128::from(self.constant);
        for (weight, atom) in &self.terms {
            let value = match atom {
                Atom::Var(var) => values(*var),
                Atom::Operation(operation) => operation.evaluate(values)?,
                Atom::Truth(rule) => (rule.violations(values) == 0).into(),
            };
            total = total.checked_add(i128::from(*weight) * i128::from(value))?;
        }
        total.try_into().ok()
    }

    /// Whether its form alone shows that it has no value.
    pub(crate) fn never_has_value(&self) -> bool {
        let is_void = |term: &(i64, Atom)| {
            let Atom::Operation(operation) = &term.1 else {
                return false;
            };
            match (operation.operator, &operation.arguments[..]) {
                (Operator::Quotient | Operator::Remainder, [_, divisor])
                    if divisor.terms.is_empty() && divisor.constant == 0 =>
                {
                    true
                }
                (Operator::Element, [entries @ .., index]) => {
                    index.never_has_value() || entries.iter().all(Self::never_has_value)
                }
                (_, arguments) => arguments.iter().any(Self::never_has_value),
            }
        };
        self.extent.partial && self.terms.iter().any(is_void)
    }

    pub(crate) fn for_each_var(&self, visit: &mut dyn FnMut(Var)) {
        for (_, atom) in &self.terms {
            match atom {
                Atom::Var(var) => visit(*var),
                Atom::Operation(operation) => {
                    (operation.arguments.iter()).for_each(|expr| expr.for_each_var(visit));
                }
                Atom::Truth(rule) => rule.for_each_var(visit),
            }
        }
    }
}

impl Operation {
    fn evaluate(&self, values: Values<'_>) -> Option<i64> {
        let mut each = self.arguments.iter().map(|expr| expr.evaluate(values));
        match self.operator {
            Operator::Product => each.next()??.checked_mul(each.next()??),
            Operator::Quotient => each.next()??.checked_div(each.next()??),
            Operator::Remainder => each.next()??.checked_rem(each.next()??),
            Operator::Abs => each.next()??.checked_abs(),
            Operator::Least => each.reduce(|a, b| Some(a?.min(b?)))?,
            Operator::Greatest => each.reduce(|a, b| Some(a?.max(b?)))?,
            Operator::Count(wanted) => each.map(|value| Some(i64::from(value? == wanted))).sum(),
            Operator::Element => {
                let (index, array) = self.arguments.split_last()?;
                let entry = array.get(usize::try_from(index.evaluate(values)?).ok()?)?;
                entry.evaluate(values)
            }
        }
    }
}

impl Rule {
    /// 0 if the rule holds, and else a measure of how far it is from holding.
    pub(crate) fn violations(&self, values: Values<'_>) -> u64 {
        compress(self.distance(true, values))
    }

    /// How far the rule is from being `wanted`.
    fn distance(&self, wanted: bool, values: Values<'_>) -> u64 {
        let wanted = wanted != self.negated;
        let unless = |holds: bool| u64::from(holds != wanted);
        let graded = |distance: u64| {
            if wanted {
                distance
            } else {
                unless(distance == 0)
            }
        };
        match &*self.kind {
            Kind::Flag(var) => unless(values(*var) == 1),
            Kind::Compare(expr, relation) => match (expr.evaluate(values), relation) {
                (None, _) => unless(false),
                (Some(excess), Relation::AtMost) => graded(excess.max(0) as u64),
                (Some(error), Relation::Equal) => graded(error.unsigned_abs()),
                (Some(difference), Relation::Differs) => unless(difference != 0),
            },
            Kind::Member(expr, set) => unless(
                expr.evaluate(values)
                    .is_some_and(|value| set.contains(value)),
            ),
            Kind::Any(rules) => {
                let distances = rules.iter().map(|rule| rule.distance(wanted, values));
                match wanted {
                    true => distances.min().unwrap_or(1),
                    false => distances.fold(0, u64::saturating_add),
                }
            }
            Kind::Iff(left, right) => {
                right.distance((left.violations(values) == 0) == wanted, values)
            }
            Kind::Global(global, arguments) => {
                let all: Option<Vec<_>> =
                    arguments.iter().map(|expr| expr.evaluate(values)).collect();
                graded(all.map_or(1, |all| global.violations(&all)))
            }
            Kind::Noted(rule, _) => rule.distance(wanted, values),
        }
    }

    pub(crate) fn for_each_var(&self, visit: &mut dyn FnMut(Var)) {
        match &*self.kind {
            Kind::Flag(var) => visit(*var),
            Kind::Compare(expr, _) | Kind::Member(expr, _) => expr.for_each_var(visit),
            Kind::Any(rules) => rules.iter().for_each(|rule| rule.for_each_var(visit)),
            Kind::Iff(left, right) => [left, right]
                .iter()
                .for_each(|rule| rule.for_each_var(visit)),
            Kind::Global(_, arguments) => {
                arguments.iter().for_each(|expr| expr.for_each_var(visit))
            }
            Kind::Noted(rule, _) => rule.for_each_var(visit),
        }
    }
}
