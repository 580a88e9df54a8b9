//! Each FlatZinc predicate as a rule. Those that begin with `backtrail_` come from `library/`.

use std::iter::zip;

use backtrail::constraints::*;

use super::power::power;
use super::program::{Constraint, Value};
use super::translate::Translator;

/// A rule or a part of one, or else what is wrong with the arguments.
pub type Made<T = Rule> = Result<T, String>;

/// A constraint whose last argument is a Boolean that says whether something holds.
pub struct Reified<'a> {
    /// The predicate that must hold, and its arguments.
    pub predicate: &'a str,
    pub arguments: &'a [Value],
    pub truth: &'a Value,
}

impl<'a> Reified<'a> {
    pub fn of(constraint: &'a Constraint<'_>) -> Option<Self> {
        let (truth, arguments) = constraint.arguments.split_last()?;
        let predicate = match (constraint.predicate, arguments.len()) {
            (predicate @ ("array_bool_and" | "array_bool_or"), 1) => predicate,
            (predicate @ ("bool_and" | "bool_or" | "bool_xor"), 2) => predicate,
            ("bool_not", 1) => "bool_not",
            (predicate, _) => predicate.strip_suffix("_reif")?,
        };
        Some(Self {
            predicate,
            arguments,
            truth,
        })
    }
}

fn int(value: &Value) -> Made<i64> {
    match value {
        Value::Int(number) => Ok(*number),
        _ => Err("expected a constant".into()),
    }
}

fn set(value: &Value) -> Made<Set> {
    match value {
        Value::Set(ranges) => Ok(ranges.iter().cloned().collect()),
        _ => Err("expected a set".into()),
    }
}

fn array<T>(value: &Value, entry: impl FnMut(&Value) -> Made<T>) -> Made<Vec<T>> {
    match value {
        Value::Array(entries) => entries.iter().map(entry).collect(),
        _ => Err("expected an array".into()),
    }
}

fn pairs<A, B>(left: Vec<A>, right: Vec<B>) -> Made<impl Iterator<Item = (A, B)>> {
    match (left.len(), right.len()) {
        (a, b) if a != b => Err(format!(
            "the arrays have lengths {a} and {b}, not one length"
        )),
        _ => Ok(zip(left, right)),
    }
}

fn rows(cells: &[i64], width: usize) -> Made<impl Iterator<Item = &[i64]>> {
    match cells.len().checked_rem(width) {
        Some(0) => Ok(cells.chunks(width)),
        _ => Err(format!("{} cells do not make rows of {width}", cells.len())),
    }
}

/// Where one array is the start of the other, the shorter comes first.
fn lex(mut left: Vec<Expr>, mut right: Vec<Expr>, or_equal: bool) -> Rule {
    let may_tie = left.len() < right.len() + usize::from(or_equal);
    left.truncate(right.len());
    right.truncate(left.len());
    match may_tie {
        true => lex_at_most(left, right),
        false => lex_less(left, right),
    }
}

/// Each item is a bin and a weight. Unlike a capacity in [`bin_packing`], a load is met exactly.
fn bin_loads(items: &[(Expr, i64)], loads: Vec<Expr>) -> Rule {
    let count = loads.len() as i64;
    let is_met = |(bin, load): (i64, Expr)| {
        sum(items.iter().map(|(own, weight)| *weight * own.equals(bin))).equals(load)
    };
    let are_in_bins = items.iter().map(|(bin, _)| bin.is_in(0..count));
    all(are_in_bins.chain(zip(0.., loads).map(is_met)))
}

impl Translator<'_> {
    fn terms(&mut self, value: &Value) -> Made<Vec<Expr>> {
        array(value, |entry| self.term(entry))
    }

    fn flags(&mut self, value: &Value) -> Made<Vec<Rule>> {
        array(value, |entry| self.flag(entry))
    }

    /// Indexes that count from `first`, made to count from 0.
    fn indexes(&mut self, value: &Value, first: &Value) -> Made<Vec<Expr>> {
        array(value, |entry| Ok(self.term(entry)? - int(first)?))
    }

    fn linear(&mut self, weights: &Value, terms: &Value) -> Made<Expr> {
        let pairs = pairs(array(weights, int)?, self.terms(terms)?)?;
        Ok(sum(pairs.map(|(weight, term)| weight * term)))
    }

    pub fn constraint(&mut self, constraint: &Constraint<'_>) -> Made {
        let implied = constraint.predicate.strip_suffix("_imp");
        let rule = if let Some(reified) = Reified::of(constraint) {
            let rule = self.rule(reified.predicate, reified.arguments)?;
            match reified.truth {
                Value::Int(1) => rule,
                Value::Int(0) => !rule,
                truth => self.flag(truth)?.iff(rule),
            }
        } else if let (Some(predicate), [arguments @ .., truth]) =
            (implied, &constraint.arguments[..])
        {
            self.flag(truth)?.implies(self.rule(predicate, arguments)?)
        } else {
            self.rule(constraint.predicate, &constraint.arguments)?
        };
        Ok(match constraint.consistency {
            Some(consistency) => rule.with_consistency(consistency),
            None => rule,
        })
    }

    /// For a predicate that is only ever reified, `arguments` lacks the last.
    pub fn rule(&mut self, predicate: &str, arguments: &[Value]) -> Made {
        Ok(match (predicate, arguments) {
            ("int_eq" | "bool2int", [a, b]) => self.term(a)?.equals(self.term(b)?),
            ("int_ne", [a, b]) => self.term(a)?.differs(self.term(b)?),
            ("int_le", [a, b]) => self.term(a)?.at_most(self.term(b)?),
            ("int_lt", [a, b]) => self.term(a)?.less_than(self.term(b)?),
            ("int_lin_eq" | "bool_lin_eq", [w, x, c]) => self.linear(w, x)?.equals(self.term(c)?),
            ("int_lin_le" | "bool_lin_le", [w, x, c]) => self.linear(w, x)?.at_most(self.term(c)?),
            ("int_lin_ne", [w, x, c]) => self.linear(w, x)?.differs(self.term(c)?),
            ("set_in", [x, values]) => self.term(x)?.is_in(set(values)?),

            ("int_abs", [a, b]) => self.term(a)?.abs().equals(self.term(b)?),
            ("int_plus", [a, b, c]) => (self.term(a)? + self.term(b)?).equals(self.term(c)?),
            ("int_times", [a, b, c]) => (self.term(a)? * self.term(b)?).equals(self.term(c)?),
            ("int_div", [a, b, c]) => (self.term(a)? / self.term(b)?).equals(self.term(c)?),
            ("int_mod", [a, b, c]) => (self.term(a)? % self.term(b)?).equals(self.term(c)?),
            ("int_min", [a, b, c]) => min([self.term(a)?, self.term(b)?]).equals(self.term(c)?),
            ("int_max", [a, b, c]) => max([self.term(a)?, self.term(b)?]).equals(self.term(c)?),
            ("int_pow" | "int_pow_fixed", [a, b, c]) => {
                power([self.var(a)?, self.var(b)?, self.var(c)?])
            }
            // MiniZinc takes it to be false that an empty array has an extreme.
            ("array_int_minimum" | "array_int_maximum", [_, x]) if self.terms(x)?.is_empty() => {
                Rule::constant(false)
            }
            ("array_int_minimum", [m, x]) => min(self.terms(x)?).equals(self.term(m)?),
            ("array_int_maximum", [m, x]) => max(self.terms(x)?).equals(self.term(m)?),
            (
                "array_int_element"
                | "array_var_int_element"
                | "array_bool_element"
                | "array_var_bool_element",
                [index, x, c],
            ) => element(self.terms(x)?, self.term(index)? - 1).equals(self.term(c)?),

            ("bool_eq", [a, b]) => self.flag(a)?.iff(self.flag(b)?),
            ("bool_le", [a, b]) => !self.flag(a)? | self.flag(b)?,
            ("bool_lt", [a, b]) => !self.flag(a)? & self.flag(b)?,
            ("bool_not", [a]) => !self.flag(a)?,
            ("bool_and", [a, b]) => self.flag(a)? & self.flag(b)?,
            ("bool_or", [a, b]) => self.flag(a)? | self.flag(b)?,
            ("bool_xor" | "bool_not", [a, b]) => self.flag(a)? ^ self.flag(b)?,
            ("array_bool_and", [x]) => all(self.flags(x)?),
            ("array_bool_or", [x]) => any(self.flags(x)?),
            ("array_bool_xor", [x]) => (sum(self.flags(x)?) % 2).equals(1),
            ("bool_clause", [positive, negative]) => {
                let negated = self.flags(negative)?.into_iter().map(|flag| !flag);
                any(self.flags(positive)?.into_iter().chain(negated))
            }

            ("backtrail_all_different", [x]) => all_different(self.terms(x)?),
            ("backtrail_count", [x, y, c]) => count(self.terms(x)?, int(y)?).equals(self.term(c)?),
            ("backtrail_cardinality", [x, values, counts]) => {
                let counts = pairs(array(values, int)?, self.terms(counts)?)?;
                cardinality(self.terms(x)?, counts)
            }
            ("backtrail_circuit", [x, first]) => circuit(self.indexes(x, first)?),
            ("backtrail_inverse", [f, f_first, g, g_first]) => {
                inverse(self.indexes(f, g_first)?, self.indexes(g, f_first)?)
            }
            ("backtrail_lex_less_int" | "backtrail_lex_less_bool", [x, y]) => {
                lex(self.terms(x)?, self.terms(y)?, false)
            }
            ("backtrail_lex_at_most_int" | "backtrail_lex_at_most_bool", [x, y]) => {
                lex(self.terms(x)?, self.terms(y)?, true)
            }
            ("backtrail_table_int" | "backtrail_table_bool", [x, cells]) => table(
                self.terms(x)?,
                rows(&array(cells, int)?, x.entries().len())?,
            ),
            ("backtrail_regular", [x, symbols, next, start, accepting]) => {
                let (next, width) = (array(next, int)?, int(symbols)?.try_into().unwrap_or(0));
                let ways = zip(1.., rows(&next, width)?).flat_map(|(state, row)| {
                    zip(1.., row).map(move |(symbol, &next)| [state, symbol, next])
                });
                let ways = ways.filter(|way| way[2] != 0);
                regular(self.terms(x)?, int(start)?, ways, set(accepting)?)
            }
            ("backtrail_no_overlap", [s, d]) => no_overlap(self.terms(s)?, self.terms(d)?),
            ("backtrail_cumulative", [s, d, r, b]) => cumulative(
                self.terms(s)?,
                self.terms(d)?,
                self.terms(r)?,
                self.term(b)?,
            ),
            ("backtrail_optional_no_overlap", [s, d, present]) => {
                optional_no_overlap(self.terms(s)?, self.terms(d)?, self.flags(present)?)
            }
            ("backtrail_optional_cumulative", [s, d, r, present, b]) => optional_cumulative(
                self.terms(s)?,
                self.terms(d)?,
                self.terms(r)?,
                self.flags(present)?,
                self.term(b)?,
            ),
            ("backtrail_no_overlap_2d", [x, y, dx, dy]) => no_overlap_2d(
                self.terms(x)?,
                self.terms(y)?,
                self.terms(dx)?,
                self.terms(dy)?,
            ),
            ("backtrail_bin_packing", [x, first, weights, capacities]) => bin_packing(
                self.indexes(x, first)?,
                self.terms(weights)?,
                self.terms(capacities)?,
            ),
            ("backtrail_bin_loads", [x, first, weights, loads]) => {
                let items = pairs(self.indexes(x, first)?, array(weights, int)?)?;
                bin_loads(&Vec::from_iter(items), self.terms(loads)?)
            }
            _ => return Err("no such predicate is known, with that many arguments".into()),
        })
    }
}
