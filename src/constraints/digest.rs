//! A hash of all that a model states, by which a checkpoint knows it.
//!
//! It leaves out names and hints, which do not change the tree. The objective of a built model
//! counts its wishes. It cannot see into closures or propagators. Checkpoints store it, so the
//! hash of a model that can be stated today must never change: give new syntax new numbers.

use alloc::{collections::BTreeMap, sync::Arc};

use super::syntax::{Atom, Global, Kind, Note, Operator};
use super::{Expr, Model, Rule, Set};
use crate::support::digest::digest;

impl Model {
    pub(super) fn digest(&self) -> u64 {
        let mut parts = Digests::default();
        let rules = digest(self.requirements.iter().map(|it| parts.rule(&it.rule)));
        let objective = self.objective.iter();
        let objective = digest(objective.flat_map(|it| [parts.exprs(&it.levels), it.sign as u64]));
        let phases = self.phases.iter().map(|(phase, _)| {
            let orders = alloc::format!("{:?} {:?}", phase.order, phase.values);
            let vars = phase.vars.iter().map(|var| var.number.into());
            digest([digest(orders.bytes().map(u64::from)), digest(vars)])
        });
        let weights = self.weights.iter().map(|(&var, weights)| {
            let pairs = weights
                .iter()
                .flat_map(|&(value, weight)| [value, weight.into()]);
            digest([var.into(), parts.shared(weights, |_| numbers(pairs))])
        });
        let domains = digest(self.domains.iter().map(set));
        digest([domains, rules, objective, digest(phases), digest(weights)])
    }
}

fn numbers(numbers: impl IntoIterator<Item = i64>) -> u64 {
    digest(numbers.into_iter().map(|number| number as u64))
}

fn set(set: &Set) -> u64 {
    numbers(set.runs().iter().flat_map(|&(first, last)| [first, last]))
}

/// The digests of the parts that are used more than once, by their addresses.
#[derive(Default)]
struct Digests(BTreeMap<usize, u64>);

impl Digests {
    fn shared<T: ?Sized>(&mut self, part: &Arc<T>, work: impl FnOnce(&mut Self) -> u64) -> u64 {
        let address = Arc::as_ptr(part).addr();
        self.0.get(&address).copied().unwrap_or_else(|| {
            let digest = work(self);
            if Arc::strong_count(part) > 1 {
                self.0.insert(address, digest);
            }
            digest
        })
    }

    fn exprs(&mut self, exprs: &[Expr]) -> u64 {
        digest(exprs.iter().map(|expr| self.expr(expr)))
    }

    fn expr(&mut self, expr: &Expr) -> u64 {
        let terms = expr.terms.iter().flat_map(|(weight, atom)| match atom {
            Atom::Var(var) => [*weight as u64, 0, var.number.into()],
            Atom::Truth(rule) => [*weight as u64, 1, self.rule(rule)],
            Atom::Operation(it) => {
                let whole =
                    |parts: &mut Self| digest([operator(it.operator), parts.exprs(&it.arguments)]);
                [*weight as u64, 2, self.shared(it, whole)]
            }
        });
        digest(terms.chain([expr.constant as u64]))
    }

    fn rule(&mut self, rule: &Rule) -> u64 {
        let kind = self.shared(&rule.kind, |parts| match &*rule.kind {
            Kind::Flag(var) => digest([0, var.number.into()]),
            Kind::Compare(expr, relation) => digest([1, parts.expr(expr), *relation as u64]),
            Kind::Member(expr, values) => digest([2, parts.expr(expr), set(values)]),
            Kind::Any(rules) => digest([3, digest(rules.iter().map(|rule| parts.rule(rule)))]),
            Kind::Iff(left, right) => digest([4, parts.rule(left), parts.rule(right)]),
            Kind::Global(it, arguments) => {
                digest([5, parts.shared(it, |_| global(it)), parts.exprs(arguments)])
            }
            Kind::Noted(rule, Note::Name(_)) => parts.rule(rule),
            Kind::Noted(rule, Note::Consistency(level)) => {
                digest([6, parts.rule(rule), *level as u64])
            }
            Kind::Noted(rule, Note::Propagator(_)) => digest([7, parts.rule(rule)]),
        });
        if rule.negated { !kind } else { kind }
    }
}

fn operator(operator: Operator) -> u64 {
    numbers(match operator {
        Operator::Product => [0, 0],
        Operator::Quotient => [1, 0],
        Operator::Remainder => [2, 0],
        Operator::Abs => [3, 0],
        Operator::Least => [4, 0],
        Operator::Greatest => [5, 0],
        Operator::Element => [6, 0],
        Operator::Count(value) => [7, value],
    })
}

fn global(global: &Global) -> u64 {
    digest(match global {
        Global::AllDifferent => [0, 0],
        Global::Table(cells) => [1, numbers(cells.iter().copied())],
        Global::Regular(automaton) => {
            let transitions = numbers(automaton.transitions.iter().flatten().copied());
            [
                2,
                digest([
                    automaton.start as u64,
                    transitions,
                    set(&automaton.accepting),
                ]),
            ]
        }
        Global::Cardinality(values) => [3, numbers(values.iter().copied())],
        Global::Lex { or_equal } => [4, (*or_equal).into()],
        Global::Inverse => [5, 0],
        Global::Circuit => [6, 0],
        Global::NoOverlap => [7, 0],
        Global::Cumulative => [8, 0],
        Global::Test(_) | Global::Malformed(_) => [9, 0],
        Global::NoOverlap2d => [10, 0],
        Global::BinPacking { items } => [11, *items as u64],
    })
}
