//! Compiling linear sums: choosing the cheapest propagator for each comparison.

use alloc::{collections::BTreeSet, vec, vec::Vec};
use core::ops::Not;

use super::compiler::{Compiled, Compiler, Sum};
use super::records::{Comparison, Record};
use crate::constraints::engine::{Literal, View};
use crate::constraints::propagators::{Equal, EqualIf, Member, Term, add_linear};
use crate::constraints::syntax::Relation;
use crate::constraints::var::LIMIT;
use crate::constraints::{Flaw, Set, Var};

impl From<Var> for Sum {
    fn from(var: Var) -> Self {
        Self::default().with(1, var)
    }
}

impl From<View> for Sum {
    fn from(view: View) -> Self {
        let constant = view.offset;
        Self {
            constant,
            ..view.var.into()
        }
    }
}

impl From<Literal> for Sum {
    fn from(literal: Literal) -> Self {
        let (weight, constant) = if literal.positive { (1, 0) } else { (-1, 1) };
        Self {
            constant,
            ..Self::default()
        }
        .with(weight, literal.var)
    }
}

impl Sum {
    pub(crate) fn with(mut self, weight: i64, var: Var) -> Self {
        self.terms.push(Term { weight, var });
        self
    }

    /// Adds `factor` times `other`.
    pub(super) fn plus(mut self, factor: i64, other: &Self) -> Compiled<Self> {
        let scale = |number: i64| number.checked_mul(factor).ok_or(Flaw::Overflow);
        for term in &other.terms {
            self = self.with(scale(term.weight)?, term.var);
        }
        self.offset(scale(other.constant)?)
    }

    pub(super) fn offset(mut self, constant: i64) -> Compiled<Self> {
        self.constant = self.constant.checked_add(constant).ok_or(Flaw::Overflow)?;
        Ok(self)
    }

    /// The same comparison, but true where it was false.
    pub(crate) fn negated(self, relation: Relation) -> Compiled<(Self, Relation)> {
        Ok(match relation {
            Relation::AtMost => (Self::default().plus(-1, &self)?.offset(1)?, relation),
            Relation::Equal => (self, Relation::Differs),
            Relation::Differs => (self, Relation::Equal),
        })
    }

    /// `x` and `y + c`, if the sum is 0 exactly when those are equal.
    pub(super) fn as_difference(&self) -> Option<(Var, View)> {
        let [x, y] = self.terms[..] else { return None };
        let is_difference = x.weight.abs() == 1 && y.weight == -x.weight;
        is_difference.then(|| {
            (
                x.var,
                View {
                    var: y.var,
                    offset: -x.weight * self.constant,
                },
            )
        })
    }
}

/// A comparison in its lowest terms.
enum Reduced {
    Decided(bool),
    Open(Sum),
}

pub(crate) fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b > 1 {
        (a, b) = (b, a % b);
    }
    if b == 1 { 1 } else { a }
}

/// It is 0 if there are no terms.
pub(crate) fn gcd_of_weights(terms: &[Term]) -> u64 {
    (terms.iter()).fold(0, |all, term| gcd(term.weight.unsigned_abs(), all))
}

impl Compiler {
    /// Leaves each unfixed variable in one term, and checks that no partial sum can overflow.
    pub(super) fn tidy(&self, mut sum: Sum) -> Compiled<Sum> {
        let mut size = u128::from(sum.constant.unsigned_abs());
        for term in &sum.terms {
            let (min, max) = self.domains.bounds(term.var);
            let largest = max.max(-min).max(1) as u128;
            size = size.saturating_add(u128::from(term.weight.unsigned_abs()) * largest);
        }
        if size > LIMIT as u128 {
            return Err(Flaw::Overflow);
        }
        sum.terms.sort_unstable_by_key(|term| term.var.number);
        sum.terms.dedup_by(|next, term| {
            term.weight += if next.var == term.var { next.weight } else { 0 };
            next.var == term.var
        });
        sum.terms.retain(|term| {
            let value = self.domains.value(term.var);
            sum.constant += term.weight * value.unwrap_or(0);
            term.weight != 0 && value.is_none()
        });
        Ok(sum)
    }

    pub(super) fn range(&self, sum: &Sum) -> (i64, i64) {
        let bounds = sum.terms.iter().map(|term| term.bounds(&self.domains));
        bounds.fold((sum.constant, sum.constant), |all, one| {
            (all.0 + one.0, all.1 + one.1)
        })
    }

    pub(super) fn view_of(&mut self, sum: Sum) -> Compiled<View> {
        let sum = self.tidy(sum)?;
        match sum.terms[..] {
            [Term { weight: 1, var }] => Ok(View {
                var,
                offset: sum.constant,
            }),
            _ => self.var_of(sum).map(View::from),
        }
    }

    pub(super) fn var_of(&mut self, sum: Sum) -> Compiled<Var> {
        let sum = self.tidy(sum)?;
        match sum.terms[..] {
            [] => self.constant(sum.constant),
            [Term { weight: 1, var }] if sum.constant == 0 => Ok(var),
            [Term { weight, var }] => {
                let key = (weight, var.number, sum.constant);
                if let Some(&known) = self.multiples.get(&key) {
                    return Ok(known);
                }
                let helper = self.helper_for(sum)?;
                self.multiples.insert(key, helper);
                Ok(helper)
            }
            _ => self.helper_for(sum),
        }
    }

    /// A new variable that equals a tidy sum.
    pub(super) fn helper_for(&mut self, sum: Sum) -> Compiled<Var> {
        let (min, max) = self.range(&sum);
        let helper = self.new_var(min, max)?;
        self.post_comparison(sum.with(-1, helper), Relation::Equal)?;
        Ok(helper)
    }

    /// Replaces each unfixed variable that came before by a copy, for a propagator that needs them
    /// distinct.
    pub(super) fn separate<'a>(&mut self, vars: impl Iterator<Item = &'a mut Var>) -> Compiled {
        let mut seen = BTreeSet::new();
        for var in vars {
            if !self.domains.is_fixed(*var) && !seen.insert(var.number) {
                *var = self.helper_for((*var).into())?;
            }
        }
        Ok(())
    }

    fn reduce(&self, sum: Sum, relation: Relation) -> Compiled<Reduced> {
        let mut sum = self.tidy(sum)?;
        let (least, most) = self.range(&sum);
        let divisor = gcd_of_weights(&sum.terms) as i64;
        match relation {
            Relation::AtMost if most <= 0 || least > 0 => return Ok(Reduced::Decided(most <= 0)),
            Relation::AtMost => {}
            _ if least == most || least > 0 || most < 0 || sum.constant % divisor != 0 => {
                let is_zero = (least, most) == (0, 0);
                return Ok(Reduced::Decided(is_zero == (relation == Relation::Equal)));
            }
            _ => {}
        }
        if divisor > 1 {
            sum.terms.iter_mut().for_each(|term| term.weight /= divisor);
            sum.constant = -(-sum.constant).div_euclid(divisor);
        }
        Ok(Reduced::Open(sum))
    }

    fn add_linear(&mut self, sum: Sum, relation: Relation, truth: Option<Literal>) {
        let network = (&mut self.wiring, &mut self.domains);
        add_linear(network, (sum.terms, sum.constant), relation, truth);
    }

    /// Requires `sum` to be in `relation` to 0.
    pub(crate) fn post_comparison(&mut self, sum: Sum, relation: Relation) -> Compiled {
        let sum = match self.reduce(sum, relation)? {
            Reduced::Open(sum) => sum,
            Reduced::Decided(holds) => {
                self.failed |= !holds;
                return Ok(());
            }
        };
        if sum.terms.len() > 1 && relation != Relation::Differs {
            if let Some(withheld) = &mut self.withheld {
                withheld.push(Comparison { sum, relation });
                return Ok(());
            }
            self.records.add_comparison(&sum, relation);
        }
        match (&sum.terms[..], sum.as_difference(), relation) {
            (&[Term { weight, var }], ..) => {
                let value = -weight * sum.constant;
                self.narrow(|domains| match relation {
                    Relation::AtMost if weight > 0 => domains.set_max(var, value),
                    Relation::AtMost => domains.set_min(var, value),
                    Relation::Equal => domains.fix(var, value),
                    Relation::Differs => domains.remove(var, value),
                });
            }
            (&[a, b], ..)
                if [a, b]
                    .iter()
                    .all(|term| self.domains.bounds(term.var) == (0, 1)) =>
            {
                // Each pair of values that breaks it is a clause.
                for (x, y) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                    let total = a.weight * x + b.weight * y + sum.constant;
                    if !relation.holds(total) {
                        let is = |Term { var, .. }, value| Literal {
                            var,
                            positive: value == 1,
                        };
                        self.post_implication(is(a, x), !is(b, y));
                    }
                }
            }
            (_, Some((x, y)), Relation::Equal) => self.add(Equal(x, y)),
            (_, Some((x, y)), Relation::Differs) => {
                if self.domains.size(x) == 2 && self.domains.size(y.var) == 2 {
                    self.records.add(Record::Distinct([x.into(), y].into()));
                }
                self.wiring.add_clique(&[x.into(), y]);
            }
            _ => self.add_linear(sum, relation, None),
        }
        Ok(())
    }

    /// The literal that `sum` is in `relation` to 0. It may be `target`.
    pub(super) fn comparison(
        &mut self,
        sum: Sum,
        relation: Relation,
        target: Option<Literal>,
    ) -> Compiled<Literal> {
        if relation == Relation::Differs {
            return Ok(!self.comparison(sum, Relation::Equal, target.map(|target| !target))?);
        }
        let sum = match self.reduce(sum, relation)? {
            Reduced::Open(sum) => sum,
            Reduced::Decided(holds) => return self.truth(holds),
        };
        if let [Term { weight, var }] = sum.terms[..] {
            let value = -weight * sum.constant;
            if self.domains.bounds(var) == (0, 1) {
                // Being undecided, the comparison holds for just this one of the two values.
                return Ok(Literal {
                    var,
                    positive: value == 1,
                });
            }
            return match relation {
                Relation::AtMost if weight > 0 => self.ceiling(var, value, target),
                Relation::AtMost => Ok(!self.ceiling(var, value - 1, target.map(Not::not))?),
                _ => self.equality(var, value, target),
            };
        }
        let truth = self.literal_for(target)?;
        self.records.add_reified(&sum, relation, truth);
        match sum.as_difference().filter(|_| relation == Relation::Equal) {
            Some((x, y)) => self.add(EqualIf(Equal(x, y), truth)),
            None => self.add_linear(sum, relation, Some(truth)),
        }
        Ok(truth)
    }

    /// The literal that `view` is in `set`. It may be `target`.
    pub(super) fn membership(
        &mut self,
        view: View,
        set: &Set,
        target: Option<Literal>,
    ) -> Compiled<Literal> {
        // A range that covers one end of the domain is a comparison.
        if let &[(first, last)] = set.runs() {
            let (min, max) = view.bounds(&self.domains);
            if first <= min && (min..max).contains(&last) {
                return self.ceiling(view.var, last - view.offset, target);
            } else if last >= max && (min + 1..=max).contains(&first) {
                return Ok(!self.ceiling(
                    view.var,
                    first - 1 - view.offset,
                    target.map(Not::not),
                )?);
            }
        }
        let truth = self.literal_for(target)?;
        let set = set.minus(view.offset);
        self.records
            .add(Record::Member(view.var, set.clone(), truth));
        self.add(Member::new(view.var, set, truth));
        Ok(truth)
    }

    /// Makes `alias`, which is another variable or its negation plus a constant, stand for `var` in
    /// the rules to come.
    pub(crate) fn merge(&mut self, var: Var, alias: Sum) -> Compiled {
        self.post_comparison(alias.clone().with(-1, var), Relation::Equal)?;
        // A propagator that needs a variable for the alias can have this one.
        for term in &alias.terms {
            self.multiples
                .insert((term.weight, term.var.number, alias.constant), var);
        }
        self.merged.insert(var.number, alias);
        Ok(())
    }

    /// Requires `var` to be `base` plus `step` times something that is not negative.
    pub(crate) fn require_stride(&mut self, var: Var, base: i64, step: i64) -> Compiled {
        let count = self.new_var(0, (self.domains.max(var) - base) / step)?;
        let multiple = Sum::default().with(step, count).offset(base)?;
        self.post_comparison(multiple.with(-1, var), Relation::Equal)
    }

    /// Requires two literals to be equal.
    pub(super) fn equate(&mut self, left: Literal, right: Literal) -> Compiled {
        self.post_comparison(Sum::from(left).plus(-1, &right.into())?, Relation::Equal)
    }

    /// Each combination of the values of `vars`, unless there are over 65,536.
    pub(super) fn combinations(
        &self,
        vars: impl Iterator<Item = Var> + Clone,
    ) -> Option<Vec<Vec<i64>>> {
        let sizes = vars.clone().map(|var| self.domains.size(var));
        (sizes.fold(1, u64::saturating_mul) <= 1 << 16).then(|| {
            vars.fold(vec![Vec::new()], |rows, var| {
                let longer = |row: Vec<i64>| {
                    self.domains
                        .values(var)
                        .map(move |value| [&row[..], &[value]].concat())
                };
                rows.into_iter().flat_map(longer).collect()
            })
        })
    }
}
