//! Variables that are another plus a constant, or a constant less another.

use alloc::vec::Vec;

use crate::constraints::Var;
use crate::constraints::compile::{Comparison, Sum};
use crate::constraints::engine::{Domains, Engine};
use crate::constraints::syntax::Relation;

/// `sign × var + offset`, where `sign` is 1 or −1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Alias {
    pub(crate) sign: i64,
    pub(crate) var: Var,
    pub(crate) offset: i128,
}

impl From<Var> for Alias {
    fn from(var: Var) -> Self {
        Self {
            sign: 1,
            var,
            offset: 0,
        }
    }
}

impl Alias {
    /// The same value, given that its variable is `inner`.
    fn through(self, inner: Self) -> Self {
        Self {
            sign: self.sign * inner.sign,
            var: inner.var,
            offset: i128::from(self.sign) * inner.offset + self.offset,
        }
    }
}

/// Classes of such variables, by union and find. The first variable of a class is its *leader*.
pub(crate) struct Aliases {
    parents: Vec<Alias>,
}

impl Aliases {
    pub(crate) fn new(engine: &Engine) -> Self {
        let parents = engine.vars().map(Alias::from).collect();
        Self { parents }
    }

    /// `var`, in terms of its leader.
    pub(crate) fn find(&mut self, var: Var) -> Alias {
        let mut found = Alias::from(var);
        while self.parents[found.var.index()].var != found.var {
            let parent = self.parents[found.var.index()];
            let grandparent = parent.through(self.parents[parent.var.index()]);
            self.parents[found.var.index()] = grandparent;
            found = found.through(grandparent);
        }
        found
    }

    /// What should stand for `var` in rules, if anything. A negation does so only for a variable of two
    /// values, as most propagators would need a helper for it.
    pub(super) fn substitute(&mut self, var: Var, domains: &Domains) -> Option<Sum> {
        let Alias {
            sign,
            var: leader,
            offset,
        } = self.find(var);
        let (constant, (min, max)) = (i64::try_from(offset).ok()?, domains.bounds(var));
        let is_useful = leader != var && min < max && (sign == 1 || min + 1 == max);
        is_useful.then(|| {
            Sum {
                constant,
                ..Sum::default()
            }
            .with(sign, leader)
        })
    }

    /// Joins the variables of a comparison, if it says that one is an alias of the other.
    pub(crate) fn note(&mut self, Comparison { sum, relation }: &Comparison, domains: &Domains) {
        if let (&[a, b], Relation::Equal) = (&sum.terms[..], relation)
            && [a, b]
                .iter()
                .all(|term| term.weight.abs() == 1 && !domains.is_fixed(term.var))
        {
            let offset = (-a.weight * sum.constant).into();
            self.join(
                a.var,
                Alias {
                    sign: -a.weight * b.weight,
                    var: b.var,
                    offset,
                },
            );
        }
    }

    /// Notes that `var` equals `alias`. That is ignored if they are in one class already.
    pub(super) fn join(&mut self, var: Var, alias: Alias) {
        let (a, b) = (self.find(var), alias.through(self.find(alias.var)));
        let (first, second) = if a.var.number < b.var.number {
            (a, b)
        } else {
            (b, a)
        };
        if first.var != second.var {
            self.parents[second.var.index()] = Alias {
                sign: second.sign * first.sign,
                var: first.var,
                offset: i128::from(second.sign) * (first.offset - second.offset),
            };
        }
    }
}
