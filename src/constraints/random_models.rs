//! Random models for the tests of presolve and of the relaxation: small, and rich in sums.

use alloc::{vec, vec::Vec};
use core::iter::zip;

use super::*;
use crate::Random;

/// A model that is being drawn. Most of its rules are made to hold for one planted assignment.
struct Drawing {
    model: Model,
    random: Random,
    vars: Vec<Var>,
    flags: Vec<Bool>,
    planted: Vec<i64>,
    /// Sums so far, so that later ones can repeat or contain them.
    sums: Vec<Expr>,
    /// Weights are up to this many times larger than usual.
    magnitude: i64,
}

/// The model for `seed`, unless its numbers pass the limits. A third have numbers near to those.
pub(super) fn random_model(seed: u64) -> Option<BuiltModel> {
    let mut drawing = Drawing {
        model: Model::new(),
        random: Random::new(seed),
        vars: Vec::new(),
        flags: Vec::new(),
        planted: Vec::new(),
        sums: Vec::new(),
        magnitude: [1, 1, 1, 1, 1, 1 << 24, 1 << 44, 1 << 51, 1 << 54][seed as usize % 9],
    };
    for _ in 0..drawing.between(5, 9) {
        drawing.add_var(seed % 9 == 4);
    }
    for _ in 0..drawing.between(2, 7) {
        let rule = drawing.rule();
        match drawing.value(&rule.clone().into()) {
            _ if drawing.between(0, 30) == 0 => drawing.model.require(rule),
            Some(1) => drawing.model.require(rule),
            _ => drawing.model.require(!rule),
        }
    }
    let objective = drawing.sum() + drawing.sum();
    match drawing.between(0, 6) {
        0 => {}
        1..=3 => drawing.model.minimize(objective),
        _ => drawing.model.maximize(objective),
    }
    drawing.model.build().ok()
}

impl Drawing {
    fn between(&mut self, low: i64, high: i64) -> i64 {
        low + (self.random.bits() % (high - low + 1) as u64) as i64
    }

    fn add_var(&mut self, is_far: bool) {
        if self.between(0, 2) == 0 {
            let (flag, value) = (self.model.bool(), self.between(0, 1));
            self.flags.push(flag);
            self.vars.push(flag.into());
            return self.planted.push(value);
        }
        let low = self.between(-2, 1) << if is_far { self.between(0, 55) } else { 0 };
        let (count, gap) = (self.between(2, 5), [1, 1, 1, 2, 9][self.random.index(5)]);
        let mut values = Vec::from_iter((0..count).map(|place| low + gap * place));
        values.retain(|&value| value == low || self.between(0, 7) > 0);
        self.planted.push(values[self.random.index(values.len())]);
        self.vars.push(self.model.var(values));
    }

    fn value(&self, expr: &Expr) -> Option<i64> {
        expr.extent.check().ok()?;
        expr.evaluate(&|var| self.planted[var.index()])
    }

    fn var(&mut self) -> Var {
        self.vars[self.random.index(self.vars.len())]
    }

    fn vars(&mut self, count: i64) -> Vec<Var> {
        let mut vars = self.vars.clone();
        self.random.shuffle(&mut vars);
        vars[..count as usize].to_vec()
    }

    fn weight(&mut self) -> i64 {
        let (small, nudge) = (self.between(-6, 6), self.between(-1, 1));
        match self.between(0, 2) {
            0 => [-1, 1][self.random.index(2)],
            1 => small,
            _ => small * self.magnitude + nudge,
        }
    }

    fn term(&mut self) -> Expr {
        let (x, y, number) = (self.var(), self.var(), self.between(-1, 3));
        match self.between(0, 23) {
            0 => x.equals(number).into(),
            1 => x.at_most(number).into(),
            2 => x.is_in([number - 2, number, 9]).into(),
            3 => (x + number).at_most(y).into(),
            4 => (x + number).equals(y).into(),
            5 => max(self.vars(3)),
            6 => min([x + number, 1 - y]),
            7 => (x - y + number).abs(),
            8 => x * y,
            9 => count(self.vars(4), number),
            10 => element([(); 5].map(|()| self.between(-9, 9)), x + 1),
            11 => element(self.vars(4), x + number),
            12 => x % (number + 3),
            _ => x.into(),
        }
    }

    fn sum(&mut self) -> Expr {
        let (mut sum, mut fewest) = (Expr::default(), 2);
        while !self.sums.is_empty() && self.between(0, 2) == 0 {
            let part = self.sums[self.random.index(self.sums.len())].clone();
            (sum, fewest) = (sum + [-2, -1, 1, 1][self.random.index(4)] * part, 0);
        }
        for _ in 0..self.between(fewest, fewest + 2) {
            sum += self.weight() * self.term();
        }
        self.sums.push(sum.clone());
        sum
    }

    /// `expr` less its planted value.
    fn excess(&self, expr: Expr) -> Expr {
        &expr - self.value(&expr).unwrap_or(0)
    }

    fn rule(&mut self) -> Rule {
        let (x, y, spare) = (self.var(), self.var(), self.between(0, 3));
        match self.between(0, 17) {
            0 => self.excess(x + (2 * (spare % 2) - 1) * y).equals(0),
            1 => self.excess(x - y).at_most(spare / 2),
            2 => (self.literal() | self.literal()) | (self.literal() & self.literal()),
            3 => self.literal().iff(self.literal()),
            4 => {
                all_different(zip(self.vars(4), [0, 0, 0, spare]).map(|(var, offset)| var + offset))
            }
            5 => cardinality(self.vars(4), [(0, Expr::from(x)), (1, count([y, x], 1))]),
            6 => {
                let successors = zip(self.vars(4), [2, 0, 3, 1]);
                circuit(successors.map(|(var, next)| self.excess(var.into()) + next))
            }
            7 => {
                let sum = self.sum();
                self.literal().implies(self.excess(sum).at_most(-spare))
            }
            16 => {
                let [a, b, c] = [(); 3].map(|()| self.literal());
                !(&a & &b) & !(&b & &c) & !(a & c)
            }
            17 => self.excess(x - y).differs(2 * (spare % 2) - 1),
            kind => {
                let sum = self.sum();
                match kind {
                    8 => self.excess(sum).equals(0),
                    _ => self.excess(sum).at_most(spare),
                }
            }
        }
    }

    fn literal(&mut self) -> Rule {
        let (x, number) = (self.var(), self.between(-1, 2));
        let mut choices = vec![x.equals(number), x.at_most(number)];
        choices.extend(self.flags.iter().map(Rule::from));
        let rule = choices.swap_remove(self.random.index(choices.len()));
        rule.negated_if(self.between(0, 1) == 0)
    }
}
