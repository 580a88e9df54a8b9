//! Random expressions and rules, each beside a plain closure that says what it means.

use std::iter::zip;
use std::rc::Rc;

use backtrail::Random;
use backtrail::constraints::*;

type Meaning<T> = Rc<dyn Fn(&[i64]) -> T>;

/// An expression, and its value, if it has one, given those of the variables.
#[derive(Clone)]
pub struct Term(pub Expr, pub Meaning<Option<i64>>);

/// A rule, and whether it holds.
#[derive(Clone)]
pub struct Claim(pub Rule, pub Meaning<bool>);

fn each(terms: &[Term], values: &[i64]) -> Option<Vec<i64>> {
    terms.iter().map(|term| term.1(values)).collect()
}

fn exprs(terms: &[Term]) -> Vec<Expr> {
    terms.iter().map(|term| term.0.clone()).collect()
}

fn term(expr: Expr, parts: Vec<Term>, value: impl Fn(&[i64]) -> Option<i64> + 'static) -> Term {
    Term(expr, Rc::new(move |values| value(&each(&parts, values)?)))
}

fn claim(rule: Rule, parts: Vec<Term>, holds: impl Fn(&[i64]) -> bool + 'static) -> Claim {
    Claim(
        rule,
        Rc::new(move |values| each(&parts, values).is_some_and(|all| holds(&all))),
    )
}

fn at(array: &[i64], index: i64) -> Option<i64> {
    array.get(usize::try_from(index).ok()?).copied()
}

/// Whether the tasks fit. The load is highest at some task's start.
fn fits(starts: &[i64], lengths: &[i64], demands: &[i64], capacity: i64) -> bool {
    let load = |time: i64| -> i64 {
        let running =
            (0..starts.len()).filter(|&i| starts[i] <= time && time < starts[i] + lengths[i]);
        running.map(|i| demands[i]).sum()
    };
    lengths.iter().chain(demands).all(|&amount| amount >= 0)
        && capacity >= 0
        && starts.iter().all(|&time| load(time) <= capacity)
}

pub const OPERATIONS: u32 = 10;
pub const RULES: u32 = 30;

pub struct Generator {
    pub random: Random,
    pub vars: Vec<Var>,
    pub flags: Vec<Bool>,
    /// Parts made so far, to be used again.
    terms: Vec<Term>,
    claims: Vec<Claim>,
}

impl Generator {
    pub fn new(random: Random, vars: Vec<Var>, flags: Vec<Bool>) -> Self {
        Self {
            random,
            vars,
            flags,
            terms: Vec::new(),
            claims: Vec::new(),
        }
    }

    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        low + i64::from(self.random.below((high - low + 1) as u32))
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.random.below(items.len() as u32) as usize].clone()
    }

    fn numbers(&mut self, count: i64, low: i64, high: i64) -> Vec<i64> {
        (0..count).map(|_| self.between(low, high)).collect()
    }

    fn scaled(var: Var, weight: i64, offset: i64) -> Term {
        Term(
            weight * var + offset,
            Rc::new(move |values| Some(weight * values[var.index()] + offset)),
        )
    }

    fn constant(value: i64) -> Term {
        Term(value.into(), Rc::new(move |_| Some(value)))
    }

    pub fn term(&mut self, depth: u32) -> Term {
        let var = self.pick(&self.vars.clone());
        match self.random.below(if depth == 0 { 10 } else { 20 }) {
            0 => Self::constant(self.between(-2, 4)),
            1 => Self::scaled(var, 1, self.between(-2, 2)),
            2 => Self::scaled(var, self.between(-3, 3), self.between(-2, 2)),
            3..10 => Self::scaled(var, 1, 0),
            10 | 11 if !self.terms.is_empty() => self.pick(&self.terms.clone()),
            _ => {
                let kind = self.random.below(OPERATIONS);
                self.operation(kind, depth - 1)
            }
        }
    }

    /// Mostly the variables in turn, so that a global rule has solutions.
    fn array(&mut self, count: i64, depth: u32) -> Vec<Term> {
        let first = self.random.below(8) as usize;
        let entry = |at| match self.random.below(4) {
            0 => self.term(depth),
            _ => Self::scaled(self.vars[(first + at) % self.vars.len()], 1, 0),
        };
        (0..count as usize).map(entry).collect()
    }

    /// Mostly small constants, as lengths and demands are.
    fn amounts(&mut self, count: i64, depth: u32) -> Vec<Term> {
        let entry = |_| match self.random.below(4) {
            0 => self.term(depth),
            _ => Self::constant(self.between(0, 3)),
        };
        (0..count).map(entry).collect()
    }

    pub fn operation(&mut self, kind: u32, depth: u32) -> Term {
        let pair = vec![self.term(depth), self.term(depth)];
        let (a, b, length) = (pair[0].0.clone(), pair[1].0.clone(), self.between(0, 5));
        let array = self.array(length, depth);
        let made = match kind {
            0 => {
                let weights = self.numbers(length, -3, 3);
                let expr = sum(zip(&weights, &array).map(|(weight, term)| weight * &term.0));
                term(expr, array, move |v| {
                    Some(zip(&weights, v).map(|(w, v)| w * v).sum())
                })
            }
            1 => term(a * b, pair, |v| Some(v[0] * v[1])),
            2 => term(a / b, pair, |v| v[0].checked_div(v[1])),
            3 => term(a % b, pair, |v| v[0].checked_rem(v[1])),
            4 => term((a - b).abs(), pair, |v| Some((v[0] - v[1]).abs())),
            5 | 6 if array.is_empty() => pair[0].clone(),
            5 => term(min(exprs(&array)), array, |v| v.iter().copied().min()),
            6 => term(max(exprs(&array)), array, |v| v.iter().copied().max()),
            7 => {
                let array = if self.random.below(2) == 0 {
                    array
                } else {
                    let scale = self.pick(&[1, 1, 30, 5000]);
                    self.numbers(length, -3, 3)
                        .into_iter()
                        .map(|value| Self::constant(scale * value))
                        .collect()
                };
                let expr = element(exprs(&array), a);
                let chosen = move |values: &[i64]| {
                    array.get(usize::try_from(pair[0].1(values)?).ok()?)?.1(values)
                };
                Term(expr, Rc::new(chosen))
            }
            8 => {
                let value = self.between(-1, 2);
                let expr = count(exprs(&array), value);
                term(expr, array, move |v| {
                    Some(v.iter().filter(|&&v| v == value).count() as i64)
                })
            }
            _ => {
                let Claim(rule, holds) = self.claim(depth);
                Term(
                    rule.into(),
                    Rc::new(move |values| Some(holds(values).into())),
                )
            }
        };
        self.terms.push(made.clone());
        made
    }

    pub fn claim(&mut self, depth: u32) -> Claim {
        match self.random.below(12) {
            0 if !self.claims.is_empty() => self.pick(&self.claims.clone()),
            1 | 2 => {
                let flag = self.pick(&self.flags.clone());
                Claim(
                    flag.into(),
                    Rc::new(move |values| values[Var::from(flag).index()] == 1),
                )
            }
            _ => {
                let kind = self.random.below(if depth == 0 { 7 } else { RULES });
                self.rule(kind, depth.saturating_sub(1))
            }
        }
    }

    pub fn compare(&mut self, kind: u32, pair: Vec<Term>) -> Claim {
        let (a, b) = (pair[0].0.clone(), pair[1].0.clone());
        let Claim(rule, holds) = match kind {
            0 => claim(a.equals(b), pair, |v| v[0] == v[1]),
            1 => claim(a.differs(b), pair, |v| v[0] != v[1]),
            2 => claim(a.at_most(b), pair, |v| v[0] <= v[1]),
            3 => claim(a.at_least(b), pair, |v| v[0] >= v[1]),
            4 => claim(a.less_than(b), pair, |v| v[0] < v[1]),
            5 => claim(a.greater_than(b), pair, |v| v[0] > v[1]),
            _ => {
                let set = self.numbers(4, -3, 4);
                claim(a.is_in(set.clone()), pair[..1].to_vec(), move |v| {
                    set.contains(&v[0])
                })
            }
        };
        Claim(self.at_some_strength(rule), holds)
    }

    fn at_some_strength(&mut self, rule: Rule) -> Rule {
        let levels = [Consistency::Value, Consistency::Bounds, Consistency::Domain];
        match levels.get(self.random.below(5) as usize) {
            Some(&level) => rule.with_consistency(level),
            None => rule,
        }
    }

    pub fn rule(&mut self, kind: u32, depth: u32) -> Claim {
        let made = match kind {
            ..7 => {
                let pair = vec![self.term(depth), self.term(depth)];
                self.compare(kind, pair)
            }
            7..15 => self.connective(kind - 7, depth),
            _ => {
                let Claim(rule, holds) = self.global(kind - 15, depth);
                Claim(self.at_some_strength(rule), holds)
            }
        };
        self.claims.push(made.clone());
        made
    }

    fn connective(&mut self, kind: u32, depth: u32) -> Claim {
        let length = if kind < 6 { 2 } else { self.between(0, 5) };
        let (rules, meanings): (Vec<_>, Vec<_>) = (0..length)
            .map(|_| self.claim(depth))
            .map(|Claim(a, b)| (a, b))
            .unzip();
        let (rule, holds): (Rule, fn(&[bool]) -> bool) = match kind {
            0 => (&rules[0] & &rules[1], |v| v[0] && v[1]),
            1 => (&rules[0] | &rules[1], |v| v[0] || v[1]),
            2 => (&rules[0] ^ &rules[1], |v| v[0] != v[1]),
            3 => (!&rules[0], |v| !v[0]),
            4 => (rules[0].implies(&rules[1]), |v| !v[0] || v[1]),
            5 => (rules[0].iff(&rules[1]), |v| v[0] == v[1]),
            6 => (any(rules), |v| v.contains(&true)),
            _ => (all(rules), |v| !v.contains(&false)),
        };
        Claim(
            rule,
            Rc::new(move |values| holds(&Vec::from_iter(meanings.iter().map(|part| part(values))))),
        )
    }

    fn optional_tasks(&mut self, kind: u32, starts: Vec<Term>, depth: u32) -> Claim {
        let n = starts.len();
        let amounts = self.amounts(2 * n as i64, depth);
        let present = Vec::from_iter((0..n).map(|_| match self.random.below(3) {
            0 => Claim(true.into(), Rc::new(|_| true)),
            _ => self.claim(0),
        }));
        let setups = Vec::from_iter((0..n).map(|_| self.numbers(n as i64, 0, 2)));
        let (xs, all, rules) = (
            exprs(&starts),
            exprs(&amounts),
            present.iter().map(|claim| &claim.0),
        );
        let rule = match kind {
            0 => optional_no_overlap(xs, &all[..n], rules),
            1 => no_overlap_with_setups(xs, &all[..n], rules, &setups),
            _ => optional_cumulative(xs, &all[..n], &all[n..], rules, 3),
        };
        let parts = [&starts, &amounts[..if kind == 2 { 2 * n } else { n }]].concat();
        let holds = move |values: &[i64]| {
            let Some(v) = each(&parts, values) else {
                return false;
            };
            let there = Vec::from_iter((0..n).filter(|&i| present[i].1(values)));
            let column = |first: usize| Vec::from_iter(there.iter().map(|i| v[first + i]));
            let before = |a: usize, b: usize| v[a] + v[n + a] + setups[a][b] <= v[b];
            let is_set_up = |&a: &usize| {
                there
                    .iter()
                    .all(|&b| a == b || before(a, b) || before(b, a))
            };
            match kind {
                2 => fits(&column(0), &column(n), &column(2 * n), 3),
                _ => {
                    fits(&column(0), &column(n), &vec![1; n], 1)
                        && (kind == 0 || there.iter().all(is_set_up))
                }
            }
        };
        Claim(rule, Rc::new(holds))
    }

    fn global(&mut self, kind: u32, depth: u32) -> Claim {
        let length = self.between(0, if matches!(kind, 4..=6 | 13) { 3 } else { 5 });
        let (n, first, second) = (
            length as usize,
            self.array(length, depth),
            self.array(length, depth),
        );
        let (xs, ys, both) = (
            exprs(&first),
            exprs(&second),
            [&first[..], &second].concat(),
        );
        match kind {
            0 => claim(all_different(xs), first, |v| {
                (0..v.len()).all(|i| !v[..i].contains(&v[i]))
            }),
            1 => {
                let height = self.pick(&[0, 3, 20, 150]);
                let rows: Vec<_> = (0..height).map(|_| self.numbers(length, -1, 3)).collect();
                claim(table(xs, &rows), first, move |v| {
                    rows.iter().any(|row| row == v)
                })
            }
            2 => {
                let pairs = (0..12).map(|at| (10 * (at / 4), at % 4 - 1));
                let ways: Vec<_> = pairs
                    .map(|(state, symbol)| [state, symbol, 10 * self.between(-1, 2)])
                    .collect();
                let accepting = vec![10 * self.between(0, 2), 10 * self.between(-1, 2)];
                claim(
                    regular(xs, 0, ways.clone(), accepting.clone()),
                    first,
                    move |v| {
                        let next = |state, &symbol| {
                            Some(ways.iter().find(|way| way[..2] == [state, symbol])?[2])
                        };
                        v.iter()
                            .try_fold(0, next)
                            .is_some_and(|state| accepting.contains(&state))
                    },
                )
            }
            3 => {
                let kinds = self.between(0, 3);
                let (values, counts) = (self.numbers(kinds, -1, 2), self.array(kinds, depth));
                let rule = cardinality(xs, zip(values.clone(), exprs(&counts)));
                claim(rule, [first, counts].concat(), move |v| {
                    zip(&values, &v[n..]).all(|(value, &due)| {
                        v[..n].iter().filter(|&v| v == value).count() as i64 == due
                    })
                })
            }
            4 if self.random.below(2) == 0 => {
                claim(lex_less(xs, ys), both, move |v| v[..n] < v[n..])
            }
            4 => claim(lex_at_most(xs, ys), both, move |v| v[..n] <= v[n..]),
            5 => claim(inverse(xs, ys), both, move |v| {
                (0..n).all(|i| {
                    at(&v[n..], v[i]) == Some(i as i64) && at(&v[..n], v[n + i]) == Some(i as i64)
                })
            }),
            6 => claim(
                satisfies_slice(xs, |v| v.iter().sum::<i64>() % 3 != 1),
                first,
                |v| v.iter().sum::<i64>() % 3 != 1,
            ),
            7 => claim(circuit(xs), first, move |v| {
                let after = |hops| (0..hops).try_fold(0, |node, _| at(v, node));
                after(n) == Some(0) && (1..n).all(|hops| after(hops) != Some(0))
            }),
            8 => {
                let lengths = self.amounts(length, depth);
                let rule = no_overlap(xs, exprs(&lengths));
                claim(rule, [first, lengths].concat(), move |v| {
                    fits(&v[..n], &v[n..], &vec![1; n], 1)
                })
            }
            10..=12 => self.optional_tasks(kind - 10, first, depth),
            13 => {
                let sizes = self.amounts(2 * length, depth);
                let all = exprs(&sizes);
                let rule = no_overlap_2d(xs, ys, &all[..n], &all[n..]);
                claim(rule, [both, sizes].concat(), move |v| {
                    let covers = |i: usize, x, y| {
                        (v[i]..v[i] + v[2 * n + i]).contains(&x)
                            && (v[n + i]..v[n + i] + v[3 * n + i]).contains(&y)
                    };
                    // Two rectangles that overlap share a cell at the x of one and the y of one.
                    let is_shared = |x, y| (0..n).filter(|&i| covers(i, x, y)).count() > 1;
                    v[2 * n..].iter().all(|&size| size >= 0)
                        && !v[..n]
                            .iter()
                            .any(|&x| v[n..2 * n].iter().any(|&y| is_shared(x, y)))
                })
            }
            14 => {
                let bins = self.between(0, 4);
                let amounts = self.amounts(length + bins, depth);
                let all = exprs(&amounts);
                let rule = bin_packing(xs, &all[..n], all[n..].iter().map(|room| room + 2));
                claim(rule, [first, amounts].concat(), move |v| {
                    let load = |bin| {
                        (0..n)
                            .filter(|&i| v[i] == bin)
                            .map(|i| v[n + i])
                            .sum::<i64>()
                    };
                    (0..n).all(|i| (0..bins).contains(&v[i]) && v[n + i] >= 0)
                        && zip(0.., &v[2 * n..]).all(|(bin, room)| load(bin) <= room + 2)
                })
            }
            _ => {
                let amounts = self.amounts(2 * length + 1, depth);
                let all = exprs(&amounts);
                let rule = cumulative(xs, &all[..n], &all[n..2 * n], &all[2 * n] + 1);
                claim(rule, [first, amounts].concat(), move |v| {
                    fits(&v[..n], &v[n..2 * n], &v[2 * n..3 * n], v[3 * n] + 1)
                })
            }
        }
    }
}
