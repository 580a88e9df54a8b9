//! Compiling rules: outright where they are required, and else to a literal that says if they hold.

use alloc::vec::Vec;

use super::compiler::{Compiled, Compiler, Guarded, Needs, Sum, if_shared};
use crate::constraints::engine::Literal;
use crate::constraints::propagators::ForwardCheck;
use crate::constraints::syntax::{Atom, Global, Kind, Note, Relation};
use crate::constraints::{Consistency, Expr, Flaw, Rule};

impl Compiler {
    pub(crate) fn require(&mut self, rule: &Rule) -> Compiled {
        rule.extent.check()?;
        self.post(rule, true, None)
    }

    /// Makes the literal of a wish, which the objective then finds among the shared rules.
    pub(crate) fn wish(&mut self, rule: &Rule, weight: i64) -> Compiled {
        if weight < 0 {
            return Err(Flaw::Negative(weight));
        }
        rule.extent.check()?;
        let before = self.guarded.len();
        let literal = self.literal(rule, None)?;
        (self.guarded[before..].iter_mut()).for_each(|guarded| guarded.is_wish = true);
        self.wishes.push((literal, weight));
        Ok(())
    }

    /// Adds the propagators that several rules share. No rule may follow.
    pub(crate) fn conclude(&mut self) {
        self.post_guarded();
        self.post_flags();
        self.post_machines();
    }

    /// Requires `rule` to be `wanted`.
    fn post(&mut self, rule: &Rule, wanted: bool, consistency: Option<Consistency>) -> Compiled {
        let (holds, needs) = (wanted != rule.negated, &mut Needs::outright());
        match (&*rule.kind, holds) {
            (Kind::Compare(expr, Relation::Equal), true) => {
                let sum = self.equation(expr)?;
                match consistency {
                    Some(Consistency::Domain) => self.post_tabulated_equation(sum)?,
                    _ => self.post_comparison(sum, Relation::Equal)?,
                }
            }
            (Kind::Compare(expr, relation), _) if holds || !expr.extent.partial => {
                let sum = self.sum(expr, needs)?;
                let (sum, relation) = if holds {
                    (sum, *relation)
                } else {
                    sum.negated(*relation)?
                };
                self.post_comparison(sum, relation)?;
            }
            (Kind::Member(expr, set), _) if holds || !expr.extent.partial => {
                let view = self.sum(expr, needs).and_then(|sum| self.view_of(sum))?;
                let set = set.minus(view.offset);
                let set = if holds { set } else { set.complement() };
                self.narrow(|domains| domains.restrict(view.var, &set));
            }
            (Kind::Any(rules), _) if !holds || rules.len() == 1 => {
                (rules.iter()).try_for_each(|rule| self.post(rule, holds, consistency))?;
            }
            (Kind::Any(rules), _) => {
                if let [a, b] = &rules[..]
                    && let (Some(a), Some(b)) = (self.inequality(a)?, self.inequality(b)?)
                    && self.post_either_order([a, b])?
                {
                    return Ok(());
                }
                let literals = self.literals(rules)?;
                self.post_clause(literals);
            }
            (Kind::Iff(left, right), _) => {
                // The literal of one side serves for the other, which saves a helper.
                let (simple, other) = if self.is_flag(right) {
                    (right, left)
                } else {
                    (left, right)
                };
                let target = self.literal(simple, None)?.equal_to(holds);
                match target.truth(&self.domains) {
                    Some(truth) => self.post(other, truth, consistency)?,
                    None => {
                        let literal = self.literal(other, Some(target))?;
                        self.equate(literal, target)?;
                    }
                }
            }
            (Kind::Global(global, arguments), true) => {
                let arguments = self.sums(arguments, needs)?;
                self.post_global(global, arguments, consistency)?;
            }
            (Kind::Noted(inner, Note::Consistency(chosen)), _) => {
                self.post(inner, holds, Some(*chosen))?
            }
            (Kind::Noted(inner, Note::Propagator(propagator)), true) => {
                let mut all_own = Ok(());
                propagator.watches(&mut |var, _| all_own = all_own.and(self.own(var).map(drop)));
                all_own?;
                self.add(propagator.clone());
                self.wiring.mark_foreign();
                self.post(inner, true, consistency)?;
            }
            (Kind::Noted(inner, _), _) => self.post(inner, holds, consistency)?,
            _ => {
                let literal = self.literal(rule, None)?;
                self.narrow(|domains| literal.set(domains, wanted));
            }
        }
        Ok(())
    }

    /// The sum that the rule says is at most 0, if it compares just two variables so.
    fn inequality(&mut self, rule: &Rule) -> Compiled<Option<Sum>> {
        let Kind::Compare(expr, Relation::AtMost) = &*rule.kind else {
            return Ok(None);
        };
        let [(_, Atom::Var(_)), (_, Atom::Var(_))] = expr.terms[..] else {
            return Ok(None);
        };
        let sum = self.sum(expr, &mut Needs::default())?;
        Ok(Some(if rule.negated {
            sum.negated(Relation::AtMost)?.0
        } else {
            sum
        }))
    }

    /// Whether the rule's literal is likely to be a variable that exists.
    fn is_flag(&self, rule: &Rule) -> bool {
        match &*rule.kind {
            Kind::Compare(expr, _) => matches!(expr.terms[..], [(_, Atom::Var(var))]
                if self.own(var).is_ok() && self.domains.min(var) >= 0 && self.domains.max(var) <= 1),
            kind => matches!(kind, Kind::Flag(_)),
        }
    }

    /// The sum of an expression that must be 0. In `z = f(x, y)`, `z` stands in for the helper.
    fn equation(&mut self, expr: &Expr) -> Compiled<Sum> {
        let needs = &mut Needs::outright();
        if let [(a, Atom::Var(var)), (b, other)] | [(b, other), (a, Atom::Var(var))] =
            &expr.terms[..]
            && matches!((a, b, expr.constant), (1, -1, 0) | (-1, 1, 0))
        {
            let var = self.own(*var)?;
            match other {
                Atom::Operation(operation) => {
                    return Ok(self.operation(operation, needs, Some(var))?.with(-1, var));
                }
                Atom::Truth(rule) => {
                    self.narrow(|domains| domains.set_bounds(var, 0, 1));
                    let target = Literal {
                        var,
                        positive: true,
                    };
                    return Ok(Sum::from(self.literal(rule, Some(target))?).with(-1, var));
                }
                Atom::Var(_) => {}
            }
        }
        self.sum(expr, needs)
    }

    fn literals(&mut self, rules: &[Rule]) -> Compiled<Vec<Literal>> {
        rules.iter().map(|rule| self.literal(rule, None)).collect()
    }

    /// The literal that `rule` holds. `target` is one that the caller will require to equal it,
    /// and may stand in for a helper.
    pub(super) fn literal(&mut self, rule: &Rule, target: Option<Literal>) -> Compiled<Literal> {
        let address = if_shared(&rule.kind);
        let literal = match address.and_then(|address| self.rules.get(&address)) {
            Some(&known) => known,
            None => self.reify(
                &rule.kind,
                target.map(|target| target.equal_to(!rule.negated)),
            )?,
        };
        if let Some(address) = address {
            self.rules.insert(address, literal);
        }
        Ok(literal.equal_to(!rule.negated))
    }

    fn reify(&mut self, kind: &Kind, target: Option<Literal>) -> Compiled<Literal> {
        let mut needs = Needs::default();
        // If something may lack a value, the target is for the conjunction at the end.
        let unless_needed = |needs: &Needs| target.filter(|_| needs.literals.is_empty());
        let literal = match kind {
            Kind::Flag(var) if self.merged.contains_key(&var.number) => {
                let sum = self.merged[&var.number].clone().offset(-1)?;
                self.comparison(sum, Relation::Equal, target)?
            }
            Kind::Flag(var) => Literal {
                var: self.own(*var)?,
                positive: true,
            },
            Kind::Compare(expr, relation) => {
                let sum = self.sum(expr, &mut needs)?;
                self.comparison(sum, *relation, unless_needed(&needs))?
            }
            Kind::Member(expr, set) => {
                let view = self
                    .sum(expr, &mut needs)
                    .and_then(|sum| self.view_of(sum))?;
                self.membership(view, set, unless_needed(&needs))?
            }
            Kind::Any(rules) => {
                let literals = self.literals(rules)?;
                self.disjunction(literals, target)?
            }
            Kind::Iff(left, right) => {
                let (left, right) = (self.literal(left, None)?, self.literal(right, None)?);
                self.comparison(
                    Sum::from(left).plus(-1, &right.into())?,
                    Relation::Equal,
                    target,
                )?
            }
            Kind::Global(global, arguments) => {
                if let Global::Malformed(flaw) = **global {
                    return Err(flaw);
                }
                let views = self
                    .sums(arguments, &mut needs)
                    .and_then(|sums| self.views_of(sums))?;
                let truth = self.literal_for(unless_needed(&needs))?;
                let test = self.quick_test(global, views.len());
                self.add(ForwardCheck::new(&self.domains, views.clone(), test, truth));
                let (global, is_wish) = (global.clone(), false);
                self.guarded.push(Guarded {
                    truth,
                    global,
                    views,
                    is_wish,
                });
                truth
            }
            Kind::Noted(rule, _) => self.literal(rule, target)?,
        };
        if needs.literals.is_empty() {
            return Ok(literal);
        }
        let failures = needs
            .literals
            .into_iter()
            .chain([literal])
            .map(|need| !need);
        Ok(!self.disjunction(failures.collect(), target.map(|target| !target))?)
    }
}
