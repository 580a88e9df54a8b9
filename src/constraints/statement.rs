//! The parts of a model as the user stated them, each with its place for an error to name.

use alloc::{format, string::String, sync::Arc, vec::Vec};
use core::panic::Location;

use super::syntax::{Kind, Note};
use super::{Expr, Flaw, ModelError, Rule};

pub(super) type Place = &'static Location<'static>;

pub(super) fn error(what: &str, place: Place, flaw: Flaw) -> ModelError {
    let place = format!("{what} at {place}");
    ModelError {
        place,
        rule: None,
        flaw,
    }
}

/// A required rule that is not a conjunction.
#[derive(Clone, Debug)]
pub(super) struct Requirement {
    pub(super) rule: Rule,
    pub(super) name: Option<Arc<String>>,
    pub(super) place: Place,
}

impl Requirement {
    /// Adds each part of the conjunction to `parts`, under the outermost name that it has.
    pub(super) fn split(mut self, parts: &mut Vec<Self>) {
        let whole = self.rule.clone();
        match &*whole.kind {
            Kind::Noted(inner, Note::Name(name)) => {
                self.name.get_or_insert_with(|| name.clone());
                if whole.extent.check().is_ok() {
                    self.rule = inner.clone().negated_if(whole.negated);
                    return self.split(parts);
                }
                parts.push(self);
            }
            Kind::Any(rules) if whole.negated && whole.extent.check().is_ok() => {
                for rule in rules {
                    Self {
                        rule: !rule,
                        ..self.clone()
                    }
                    .split(parts);
                }
            }
            _ => parts.push(self),
        }
    }

    /// Visits its own name, or if it has none, those inside its rule.
    pub(super) fn for_each_name(&self, visit: &mut dyn FnMut(&Arc<String>)) {
        match &self.name {
            Some(name) => visit(name),
            None => self.rule.for_each_name(visit),
        }
    }

    /// `what` is what to call it, such as "the rule".
    pub(super) fn error(&self, what: &str, flaw: Flaw) -> ModelError {
        let mut names = Vec::new();
        self.for_each_name(&mut |name| names.push(name.clone()));
        names.dedup();
        match &names[..] {
            [name] => ModelError {
                rule: Some(name.clone()),
                ..error(&format!("{what} {name:?}"), self.place, flaw)
            },
            _ => error(what, self.place, flaw),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Objective {
    /// There is at least one, and each only breaks ties in those before it.
    pub(super) levels: Vec<Expr>,
    /// A search minimizes each level times this: 1 to minimize, and -1 to maximize.
    pub(super) sign: i64,
    pub(super) place: Place,
}
