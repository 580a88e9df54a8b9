//! Finding the names inside a rule, and switching off the parts that have them.
//!
//! A name hides the names inside the rule that it is given to.

use alloc::{string::String, sync::Arc, vec::Vec};

use super::logic::{all, any};
use super::tree::{Atom, Expr, Kind, Note, Rule};
use crate::constraints::Var;

type Visit<'a> = &'a mut dyn FnMut(&Arc<String>);

impl Expr {
    fn for_each_name(&self, visit: Visit<'_>) {
        for (_, atom) in &self.terms {
            match atom {
                Atom::Var(_) => {}
                Atom::Operation(operation) => {
                    (operation.arguments.iter()).for_each(|expr| expr.for_each_name(visit));
                }
                Atom::Truth(rule) => rule.for_each_name(visit),
            }
        }
    }
}

impl Rule {
    pub(crate) fn for_each_name(&self, visit: Visit<'_>) {
        match &*self.kind {
            Kind::Noted(_, Note::Name(name)) => visit(name),
            Kind::Noted(rule, _) => rule.for_each_name(visit),
            Kind::Flag(_) => {}
            Kind::Compare(expr, _) | Kind::Member(expr, _) => expr.for_each_name(visit),
            Kind::Any(rules) => rules.iter().for_each(|rule| rule.for_each_name(visit)),
            Kind::Iff(left, right) => [left, right]
                .iter()
                .for_each(|rule| rule.for_each_name(visit)),
            Kind::Global(_, terms) => terms.iter().for_each(|expr| expr.for_each_name(visit)),
        }
    }

    /// Visits the names of the parts that keep this rule from being `wanted`, which it is not.
    pub(crate) fn blame(&self, wanted: bool, values: &dyn Fn(Var) -> i64, visit: Visit<'_>) {
        let wanted = wanted != self.negated;
        match &*self.kind {
            Kind::Any(rules) => {
                let guilty = rules
                    .iter()
                    .filter(|rule| wanted || rule.violations(values) == 0);
                guilty.for_each(|rule| rule.blame(wanted, values, visit));
            }
            Kind::Noted(_, Note::Name(name)) => visit(name),
            Kind::Noted(rule, _) => rule.blame(wanted, values, visit),
            _ => self.for_each_name(visit),
        }
    }

    /// A rule that asks less: each named part need only hold if the `switch` of its name does. Inside
    /// arithmetic or an `iff` a part cannot be made easier, so its switch governs the whole of that.
    pub(crate) fn switched(&self, switch: &dyn Fn(&Arc<String>) -> Self) -> Self {
        let mut names = Vec::new();
        self.for_each_name(&mut |name| names.push(name.clone()));
        let inner = |rule: &Self| rule.clone().negated_if(self.negated).switched(switch);
        match &*self.kind {
            _ if names.is_empty() => self.clone(),
            Kind::Any(rules) if self.negated => all(rules.iter().map(inner)),
            Kind::Any(rules) => any(rules.iter().map(inner)),
            Kind::Noted(rule, Note::Consistency(_) | Note::Propagator(_)) => inner(rule),
            _ => self.only_if(all(names.iter().map(switch))),
        }
    }

    /// `condition.implies(self)`, but the rule itself, or none, if the condition is plainly constant.
    pub(crate) fn only_if(&self, condition: Self) -> Self {
        match condition.as_constant() {
            Some(true) => self.clone(),
            Some(false) => Self::constant(true),
            None => condition.implies(self),
        }
    }

    /// Whether the rule holds, if it is made of constant rules alone.
    pub(crate) fn as_constant(&self) -> Option<bool> {
        let Kind::Any(rules) = &*self.kind else {
            return None;
        };
        self.extent.check().ok()?;
        let holds = rules
            .iter()
            .try_fold(false, |any, rule| Some(any | rule.as_constant()?));
        Some(holds? != self.negated)
    }
}
