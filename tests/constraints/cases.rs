//! Random models that are small enough to try every assignment of.

use backtrail::Random;
use backtrail::constraints::*;

use crate::oracle::{Claim, Generator};

pub struct Case {
    pub model: Model,
    /// Four integers, and then two Booleans.
    pub vars: Vec<Var>,
    pub make: Generator,
    /// The assignments that obey the rules so far, in rising order.
    pub solutions: Vec<Vec<i64>>,
}

impl Case {
    /// Domains with negative values and holes. With `far`, some values need each wider form of a
    /// domain, and more than 32 bits.
    pub fn new(seed: u64, far: bool) -> Self {
        let (mut model, mut random) = (Model::new(), Random::new(seed));
        let mut domains = Vec::new();
        for _ in 0..4 {
            let (low, high) = [(-3, 3), (0, 3), (-1, 4), (0, 5)][random.below(4) as usize];
            let mut values: Vec<i64> = (low..=high).filter(|_| random.below(5) > 0).collect();
            if values.is_empty() || random.below(3) == 0 {
                values.push([6, 61, 70, if far { 5000 } else { 130 }][random.below(4) as usize]);
            }
            if far && random.below(4) == 0 {
                values.insert(0, [-64, -200, -(1 << 33)][random.below(3) as usize]);
            }
            domains.push(values);
        }
        let mut vars: Vec<_> = domains
            .iter()
            .map(|values| model.var(&values[..]))
            .collect();
        let flags = model.bool_vec(2);
        domains.extend([vec![0, 1], vec![0, 1]]);
        vars.extend(flags.iter().map(Var::from));
        let solutions = domains.iter().fold(vec![Vec::new()], |rows, values| {
            let longer = |row: Vec<i64>| {
                values
                    .iter()
                    .map(move |&value| [&row[..], &[value]].concat())
            };
            rows.into_iter().flat_map(longer).collect()
        });
        let make = Generator::new(random, vars.clone(), flags);
        Self {
            model,
            vars,
            make,
            solutions,
        }
    }

    /// A few rules of any kind, with some solutions left more often than not.
    pub fn mixed(seed: u64, far: bool) -> Self {
        let mut case = Self::new(seed, far);
        for _ in 0..4 {
            let claim = case.make.claim(if far { 1 } else { 2 });
            if seed.is_multiple_of(8) || case.solutions.iter().any(|values| claim.1(values)) {
                case.require(claim);
            }
        }
        case
    }

    pub fn require(&mut self, Claim(rule, holds): Claim) {
        self.model.require(rule);
        self.solutions.retain(|values| holds(values));
    }

    /// Adds a phase over some of the variables, in any of the orders.
    pub fn branch(&mut self) {
        use {ValueOrder::*, VarOrder::*};
        let orders = [
            Input,
            FewestValues,
            MostValues,
            SmallestMin,
            LargestMax,
            MostRules,
            MostConstrained,
            MaxRegret,
            Weighted,
        ];
        let values = [
            Min,
            Max,
            Middle,
            Median,
            Random(1),
            LowerHalf,
            UpperHalf,
            RandomHalf(1),
            LowestRun,
            NotMin,
            NotMax,
            NotMedian,
            NotRandom(1),
        ];
        let random = &mut self.make.random;
        let (order, values) = (
            orders[random.below(9) as usize],
            values[random.below(values.len() as u32) as usize],
        );
        let vars = self.vars.iter().rev().filter(|_| random.below(4) > 0);
        self.model.branch(vars, order, values);
    }

    /// Sets an objective, and returns its best value.
    pub fn optimize(&mut self) -> Option<i64> {
        let (first, mut second) = (self.make.operation(0, 0), self.make.term(1));
        // An objective that can never have a value may be refused.
        while !self.solutions.is_empty() && self.solutions.iter().all(|v| second.1(v).is_none()) {
            second = self.make.term(1);
        }
        if self.solutions.is_empty() {
            second = self.make.term(0);
        }
        let sign = if self.make.random.below(2) == 0 {
            1
        } else {
            -1
        };
        match sign {
            1 => self.model.minimize(&first.0 + &second.0),
            _ => self.model.maximize(&first.0 + &second.0),
        }
        let cost = |values: &Vec<i64>| Some(sign * (first.1(values)? + second.1(values)?));
        self.solutions.retain(|values| cost(values).is_some());
        Some(sign * self.solutions.iter().filter_map(cost).min()?)
    }
}
