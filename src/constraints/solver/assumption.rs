//! Assumptions, from the rules that a user gives to the facts that a search supposes.

use alloc::{format, string::String, sync::Arc, vec, vec::Vec};
use core::iter;

use crate::constraints::built::Parts;
use crate::constraints::engine::{Fact, Test};
use crate::constraints::syntax::{Atom, Kind, Note, Relation};
use crate::constraints::{Expr, Flaw, ModelError, Rule, Set, Var};

/// Each value that an assumption removes from between its bounds is a fact of its own.
const MOST_HOLES: usize = 1 << 16;

#[derive(Clone, Debug)]
pub(super) struct Assumption {
    pub(super) name: String,
    pub(super) facts: Vec<Fact>,
}

impl Assumption {
    /// `place` is its place among the assumptions, which names it if nothing else does.
    pub(super) fn new(parts: &Parts, place: usize, rule: &Rule) -> Result<Self, ModelError> {
        let (mut rule, mut holds, mut name) = (rule, !rule.negated, None::<Arc<String>>);
        let checked = rule.extent.check();
        while let Kind::Noted(inner, note) = &*rule.kind {
            if let Note::Name(own) = note {
                name.get_or_insert_with(|| own.clone());
            }
            (rule, holds) = (inner, holds != inner.negated);
        }
        let facts = checked.and_then(|()| {
            if let (Some(value), 1..) = (rule.as_constant(), parts.declared) {
                let never = (value != rule.negated) != holds;
                let facts = never.then(|| facts_of(parts, parts.var(0), &Set::from(1..1)));
                return facts.unwrap_or(Ok(Vec::new()));
            }
            let (var, values) = allowed_values(&rule.kind).ok_or(Flaw::NotAnAssumption)?;
            facts_of(
                parts,
                parts.model.own(var)?,
                &if holds { values } else { values.complement() },
            )
        });
        match (facts, name) {
            (Ok(facts), name) => Ok(Self {
                name: name.map_or_else(|| format!("assumption {place}"), |name| (*name).clone()),
                facts,
            }),
            (Err(flaw), rule) => Err(ModelError {
                place: match &rule {
                    Some(name) => format!("the assumption {name:?}"),
                    None => format!("assumption {place}"),
                },
                rule,
                flaw,
            }),
        }
    }
}

/// The one variable that a rule speaks of, and the values for which it holds.
fn allowed_values(kind: &Kind) -> Option<(Var, Set)> {
    let single = |expr: &Expr| match expr.terms[..] {
        [(weight, Atom::Var(var))] if weight != 0 => {
            Some((var, i128::from(weight), i128::from(expr.constant)))
        }
        _ => None,
    };
    // The values of x for which `weight × x + constant` lies in a run.
    let solve = |weight: i128, constant: i128, (first, last): (i128, i128)| {
        let (first, last) = (first - constant, last - constant);
        let (first, last) = if weight > 0 {
            (first, last)
        } else {
            (-last, -first)
        };
        let narrow = |value: i128| value.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        narrow(-(-first).div_euclid(weight.abs()))..=narrow(last.div_euclid(weight.abs()))
    };
    const FAR: i128 = i128::MAX / 2;
    let (expr, runs) = match kind {
        Kind::Flag(var) => return Some((*var, (1..=1).into())),
        Kind::Compare(expr, Relation::AtMost) => (expr, vec![(-FAR, 0)]),
        Kind::Compare(expr, Relation::Equal) => (expr, vec![(0, 0)]),
        Kind::Compare(expr, Relation::Differs) => (expr, vec![(-FAR, -1), (1, FAR)]),
        Kind::Member(expr, set) => (
            expr,
            set.runs()
                .iter()
                .map(|run| (run.0.into(), run.1.into()))
                .collect(),
        ),
        _ => return None,
    };
    let (var, weight, constant) = single(expr)?;
    Some((
        var,
        runs.into_iter()
            .map(|run| solve(weight, constant, run))
            .collect(),
    ))
}

fn facts_of(parts: &Parts, var: Var, values: &Set) -> Result<Vec<Fact>, Flaw> {
    let domains = &parts.root.domains;
    let (min, max) = domains.bounds(var);
    let runs = values
        .runs()
        .iter()
        .map(|run| (run.0.max(min), run.1.min(max)));
    let runs = Vec::from_iter(runs.filter(|run| run.0 <= run.1));
    let (first, last) = match runs[..] {
        [] => return Ok(vec![Fact::new(var, Test::AtLeast, max + 1)]),
        [(first, last)] if first == last => return Ok(vec![Fact::new(var, Test::Equal, first)]),
        _ => (runs[0].0, runs[runs.len() - 1].1),
    };
    let after = |value: &i64| domains.next_value(var, value + 1);
    let holes = runs.windows(2).flat_map(|pair| {
        iter::successors(after(&pair[0].1), after).take_while(|&value| value < pair[1].0)
    });
    let holes = Vec::from_iter(
        holes
            .take(MOST_HOLES + 1)
            .map(|value| Fact::new(var, Test::Differs, value)),
    );
    if holes.len() > MOST_HOLES {
        return Err(Flaw::TooManyHoles);
    }
    Ok([
        &[
            Fact::new(var, Test::AtLeast, first),
            Fact::new(var, Test::AtMost, last),
        ],
        &holes[..],
    ]
    .concat())
}
