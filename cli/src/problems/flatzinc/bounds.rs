//! Bounds for unbounded variables, which follow from the constraints by interval arithmetic.
//!
//! They lose no solution. A bound beyond [`Model::LIMIT`] counts as none.

use std::collections::VecDeque;
use std::iter::zip;

use backtrail::constraints::Model;

use super::power::largest_power;
use super::program::{Constraint, Program, Value, hull};

/// Bounds can creep for ever, so the work is at most this many passes over the constraints.
const PASSES: usize = 32;

/// The least and the greatest value. The ends of `i64` stand for infinity.
pub type Interval = (i64, i64);

const NONE: Interval = (i64::MIN, i64::MAX);

pub fn is_within((min, max): Interval, reach: i64) -> bool {
    -reach <= min && max <= reach
}

/// The narrowest interval that can be held and has all of `min..=max`.
fn interval(min: i128, max: i128) -> Interval {
    let limit = i128::from(Model::LIMIT);
    (
        if min < -limit {
            i64::MIN
        } else {
            min.min(limit + 1) as i64
        },
        if max > limit {
            i64::MAX
        } else {
            max.max(-limit - 1) as i64
        },
    )
}

fn magnitude((min, max): Interval) -> i64 {
    max.max(min.saturating_neg())
}

/// The bounds of each variable. Those that were declared with two are left as they are.
pub fn infer(program: &Program<'_>) -> Vec<Interval> {
    let declared = program.variables.iter().map(|variable| variable.bounds);
    let bounds = Vec::from_iter(declared.map(|(min, max)| interval(min.into(), max.into())));
    let is_open = Vec::from_iter(bounds.iter().map(|&own| !is_within(own, Model::LIMIT)));
    if !is_open.contains(&true) {
        return bounds;
    }
    let (mut uses, mut queue) = (vec![Vec::new(); bounds.len()], VecDeque::new());
    let mut is_queued = vec![false; program.constraints.len()];
    for (number, constraint) in program.constraints.iter().enumerate() {
        for var in constraint.vars().filter(|&var| is_open[var]) {
            uses[var].push(number);
            is_queued[number] = true;
        }
        queue.extend(is_queued[number].then_some(number));
    }
    let mut inference = Inference {
        bounds,
        is_open,
        changed: Vec::new(),
    };
    let size = |number: usize| -> usize {
        let arguments = program.constraints[number].arguments.iter();
        arguments.map(|argument| argument.entries().len()).sum()
    };
    let (mut work, most_work) = (0, PASSES * queue.iter().copied().map(size).sum::<usize>());
    while let Some(number) = queue.pop_front().filter(|_| work < most_work) {
        is_queued[number] = false;
        inference.look_at(&program.constraints[number]);
        work += size(number);
        for &user in inference.changed.drain(..).flat_map(|var| &uses[var]) {
            work += 1;
            if !std::mem::replace(&mut is_queued[user], true) {
                queue.push_back(user);
            }
        }
    }
    inference.bounds
}

struct Inference {
    bounds: Vec<Interval>,
    is_open: Vec<bool>,
    changed: Vec<usize>,
}

impl Inference {
    /// For a set or an array, an interval that has all of it.
    fn of(&self, value: &Value) -> Interval {
        let (min, max) = match value {
            Value::Int(number) => (*number, *number),
            Value::Var(var) => self.bounds[*var],
            Value::Set(ranges) => hull(ranges),
            Value::Array(entries) => self.join(entries, i64::min, i64::max),
        };
        interval(min.into(), max.into())
    }

    fn join(
        &self,
        values: &[Value],
        low: fn(i64, i64) -> i64,
        high: fn(i64, i64) -> i64,
    ) -> Interval {
        let each = values.iter().map(|value| self.of(value));
        (each.reduce(|a, b| (low(a.0, b.0), high(a.1, b.1)))).unwrap_or(NONE)
    }

    /// Narrows a variable, or each of an array.
    fn narrow(&mut self, value: &Value, (min, max): Interval) {
        let (min, max) = interval(min.into(), max.into());
        for var in value.vars().filter(|&var| self.is_open[var]) {
            let old = self.bounds[var];
            if old.0 <= old.1 && (min > old.0 || max < old.1) {
                self.bounds[var] = (min.max(old.0), max.min(old.1));
                self.changed.push(var);
            }
        }
    }

    fn narrow_size(&mut self, value: &Value, reach: i64) {
        self.narrow(value, (reach.saturating_neg(), reach));
    }

    /// `Σ weight × value ≤ total`.
    fn at_most(&mut self, terms: &[(i128, &Value)], total: i128) {
        let least = |&(weight, value): &(i128, &Value)| {
            let (min, max) = self.of(value);
            let end = if weight > 0 { min } else { max };
            // Leaving out the largest products keeps their sum from overflowing.
            let is_finite = weight == 0 || (end != i64::MIN && end != i64::MAX);
            Some(weight * i128::from(end)).filter(|least| is_finite && least.abs() < 1 << 96)
        };
        let leasts = Vec::from_iter(terms.iter().map(least));
        let infinite = leasts.iter().filter(|least| least.is_none()).count();
        let slack = total - leasts.iter().flatten().sum::<i128>();
        for (&(weight, value), least) in zip(terms, leasts) {
            if weight != 0 && infinite == usize::from(least.is_none()) {
                let reach = (slack + least.unwrap_or(0)).div_euclid(weight.abs());
                let (min, max) = if weight > 0 {
                    (i128::MIN, reach)
                } else {
                    (-reach, i128::MAX)
                };
                self.narrow(value, interval(min, max));
            }
        }
    }

    fn equal(&mut self, terms: &[(i128, &Value)]) {
        self.at_most(terms, 0);
        self.at_most(
            &Vec::from_iter(terms.iter().map(|term| (-term.0, term.1))),
            0,
        );
    }

    fn extreme(&mut self, result: &Value, values: &[Value], is_max: bool) {
        let pick = if is_max { i64::max } else { i64::min };
        self.narrow(result, self.join(values, pick, pick));
        let (min, max) = self.of(result);
        for value in values {
            self.narrow(
                value,
                if is_max {
                    (i64::MIN, max)
                } else {
                    (min, i64::MAX)
                },
            );
        }
    }

    fn product(&mut self, a: &Value, b: &Value, result: &Value) {
        let (x, y) = (self.of(a), self.of(b));
        let corners = [(x.0, y.0), (x.0, y.1), (x.1, y.0), (x.1, y.1)];
        let [p, q, r, s] = corners.map(|(x, y)| x.saturating_mul(y));
        self.narrow(result, (p.min(q).min(r).min(s), p.max(q).max(r).max(s)));
        if matches!((a, b), (Value::Var(a), Value::Var(b)) if a == b) {
            self.narrow(result, (0, i64::MAX));
            self.narrow_size(a, self.of(result).1);
        }
        let has_zero = |(min, max): Interval| min <= 0 && 0 <= max;
        for (factor, other) in [(a, y), (b, x)] {
            if !has_zero(self.of(result)) || !has_zero(other) {
                self.narrow_size(factor, magnitude(self.of(result)));
            }
        }
    }

    fn look_at(&mut self, constraint: &Constraint<'_>) {
        let length = |array: &Value| array.entries().len() as i64;
        match (constraint.predicate, &constraint.arguments[..]) {
            ("int_le", [a, b]) => self.at_most(&[(1, a), (-1, b)], 0),
            ("int_lt", [a, b]) => self.at_most(&[(1, a), (-1, b)], -1),
            ("int_eq" | "bool2int", [a, b]) => self.equal(&[(1, a), (-1, b)]),
            ("int_plus", [a, b, c]) => self.equal(&[(1, a), (1, b), (-1, c)]),
            (name @ ("int_lin_le" | "int_lin_eq" | "bool_lin_eq"), [weights, values, total]) => {
                let weights = weights.entries().iter().map(|weight| match weight {
                    Value::Int(weight) => i128::from(*weight),
                    _ => 0,
                });
                let terms = Vec::from_iter(zip(weights, values.entries()).chain([(-1, total)]));
                match name {
                    "int_lin_le" => self.at_most(&terms, 0),
                    _ => self.equal(&terms),
                }
            }
            ("set_in", [x, values]) => self.narrow(x, self.of(values)),
            ("int_times", [a, b, c]) => self.product(a, b, c),
            ("int_div", [a, _, c]) => self.narrow_size(c, magnitude(self.of(a))),
            ("int_mod", [a, b, c]) => {
                self.narrow_size(c, magnitude(self.of(a)).min(magnitude(self.of(b))));
            }
            ("int_pow" | "int_pow_fixed", [a, b, c]) => {
                self.narrow_size(c, largest_power(magnitude(self.of(a)), self.of(b).1));
            }
            ("int_abs", [a, b]) => {
                self.narrow(b, (0, magnitude(self.of(a))));
                self.narrow_size(a, self.of(b).1);
            }
            (name @ ("int_max" | "int_min"), [values @ .., result]) => {
                self.extreme(result, values, name == "int_max");
            }
            (name @ ("array_int_maximum" | "array_int_minimum"), [result, values]) => {
                self.extreme(result, values.entries(), name == "array_int_maximum");
            }
            (name, [index, values, result]) if name.ends_with("_element") => {
                self.narrow(index, (1, length(values)));
                self.narrow(result, self.of(values));
            }
            ("backtrail_count" | "backtrail_cardinality", [x, _, counts]) => {
                self.narrow(counts, (0, length(x)));
            }
            ("backtrail_table_int", [x, cells]) => self.narrow(x, self.of(cells)),
            ("backtrail_regular", [x, Value::Int(symbols), ..]) => self.narrow(x, (1, *symbols)),
            ("backtrail_circuit", [x, Value::Int(first)]) => {
                self.narrow(x, (*first, first.saturating_add(length(x))));
            }
            ("backtrail_inverse", [f, Value::Int(f_first), g, Value::Int(g_first)]) => {
                self.narrow(f, (*g_first, g_first.saturating_add(length(g))));
                self.narrow(g, (*f_first, f_first.saturating_add(length(f))));
            }
            _ => {}
        }
    }
}
