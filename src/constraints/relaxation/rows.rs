//! The linear rows that follow from each kind of rule.
//!
//! This code is trusted: a row that some solution breaks would make a false proof.

use alloc::{collections::BTreeMap, vec, vec::Vec};

use super::cliques::merge_pairs;
use super::columns::Columns;
use super::program::{
    AT_LEAST_ZERO, AT_MOST_ZERO, Circuit, Column, Draft, Form, Program, Row, ZERO,
};
use crate::constraints::Var;
use crate::constraints::compile::{Comparison, Record, Records, Sum};
use crate::constraints::engine::{Branch, Domains, Engine, Literal, Term, Test, View};
use crate::constraints::pace::Pace;
use crate::constraints::presolve::Aliases;
use crate::constraints::syntax::Relation;

/// No more rules are relaxed once the rows have this many terms.
const MOST_TERMS: usize = 1 << 18;
/// A rule over the values of its variables is relaxed only if they have at most this many in all.
const MOST_VALUES: u64 = 1 << 15;
/// A set of values is a sum of their columns if the variable has at most this many.
const MOST_LISTED: u64 = 32;
/// Two variables are compared value by value if each has at most this many.
const MOST_PAIRED: u64 = 8;
/// Each entry of an `element` has rows of its own if the index has at most this many values.
const MOST_ENTRIES: u64 = 128;

/// The relaxation of `records` within the domains of `engine`, and its rows.
pub(super) async fn relax(
    records: &Records,
    engine: &Engine,
    cost: Option<Var>,
    pace: &mut Pace,
) -> (Program, Vec<Row>) {
    let mut aliases = Aliases::new(engine);
    for comparison in &records.comparisons {
        aliases.note(comparison, &engine.domains);
    }
    pace.spend(2 * engine.domains.len() + 4 * records.comparisons.len())
        .await;
    let (mut columns, mut circuits) = (Columns::new(&engine.domains, aliases), Vec::new());
    // These go first, so that a flag shares the column of its value.
    for record in &records.others {
        if columns.columns.len() < MOST_VALUES as usize
            && let &Record::Flag(
                Branch {
                    var,
                    test: Test::Equal,
                    value,
                },
                truth,
            ) = record
        {
            let form = columns.has(var.into(), value);
            columns.define(truth, form);
            pace.spend(48).await;
        }
    }
    let cost = cost.map_or(Form::constant(0), |cost| columns.number(cost));
    let lookups = lookups(records, &engine.domains);
    for comparison in &records.comparisons {
        if columns.size + comparison.sum.terms.len() <= MOST_TERMS {
            columns.comparison(comparison, cost, &lookups);
        }
        pace.spend(32 + 8 * comparison.sum.terms.len()).await;
    }
    for record in &records.others {
        let size = columns.size;
        if size + record.size() <= MOST_TERMS {
            columns.record(record, &mut circuits);
        }
        pace.spend(16 + 24 * (columns.size - size)).await;
    }
    columns.tie_values();
    pace.spend(16 * columns.columns.len() + 4 * columns.size)
        .await;
    let Columns {
        columns,
        bounds,
        rows,
        ..
    } = columns;
    let program = Program {
        columns,
        bounds,
        cost,
        circuits,
    };
    let mut rows = without_slacks(rows, &program);
    merge_pairs(&mut rows, &program.bounds, pace).await;
    (program, rows)
}

/// For each variable that is an entry of an array of constants, by its number: the array and the index.
type Lookups<'a> = BTreeMap<u32, (&'a [Var], View)>;

fn lookups<'a>(records: &'a Records, domains: &Domains) -> Lookups<'a> {
    let lookup = |record: &'a Record| match *record {
        Record::Element {
            ref vars,
            index,
            result,
        } if vars.iter().all(|&var| domains.is_fixed(var)) => {
            Some((result.number, (&vars[..], index)))
        }
        _ => None,
    };
    records.others.iter().filter_map(lookup).collect()
}

/// Drops each variable that only takes up the slack of one equation, such as a count that has a limit.
/// That leaves an inequality, which the simplex needs only once it is broken.
fn without_slacks(rows: Vec<Row>, program: &Program) -> Vec<Row> {
    let mut uses = vec![0_u32; program.columns.len()];
    for &(column, weight) in rows.iter().flat_map(|row| &row.terms) {
        uses[column as usize] += if weight.abs() == 1 { 1 } else { 2 };
    }
    let is_slack = |&column: &u32| {
        let is_number = matches!(program.columns[column as usize], Column::Number(_));
        is_number && uses[column as usize] == 1 && !program.is_cost(column)
    };
    let simplified = |row: Row| match row.terms.iter().map(|term| term.0).rfind(is_slack) {
        Some(slack) if row.is_equation() => {
            let bounds = |column| (column == slack).then_some(program.bounds[slack as usize]);
            row.without(bounds).if_telling(&program.bounds)
        }
        _ => Some(row),
    };
    rows.into_iter().filter_map(simplified).collect()
}

impl Columns<'_> {
    fn draft(&mut self, sum: &Sum) -> Draft {
        let terms = sum
            .terms
            .iter()
            .map(|term| (term.weight, self.number(term.var)));
        terms.chain([(1, Form::constant(sum.constant))]).collect()
    }

    /// In a sum with the `cost`, each lookup is written out as a price for each value of its index. The
    /// simplex then sees those prices from the start, which saves most of its iterations.
    fn comparison(
        &mut self,
        Comparison { sum, relation }: &Comparison,
        cost: Form,
        lookups: &Lookups<'_>,
    ) {
        let mut draft = self.draft(sum);
        if draft
            .iter()
            .any(|(_, form)| form.weight * cost.weight != 0 && form.column == cost.column)
        {
            for (place, term) in sum.terms.iter().enumerate() {
                if let Some(&(entries, index)) = lookups.get(&term.var.number)
                    && (draft.len() as u64).saturating_add(self.domains.size(index.var))
                        <= MOST_VALUES
                {
                    draft[place].0 = 0;
                    for value in index.values(self.domains) {
                        let price = term.weight * self.domains.min(entries[value as usize]);
                        draft.push((price, self.has(index, value)));
                    }
                }
            }
        }
        self.require(
            &draft,
            if *relation == Relation::Equal {
                ZERO
            } else {
                AT_MOST_ZERO
            },
        );
    }

    fn record(&mut self, record: &Record, circuits: &mut Vec<Circuit>) {
        match *record {
            Record::Reified(ref comparison, truth) => match comparison.sum.terms[..] {
                [x, y] if self.is_by_values(x.var) && self.is_by_values(y.var) => {
                    self.pair([x, y], comparison, truth)
                }
                _ => self.reified(comparison, truth),
            },
            Record::Flag(
                Branch {
                    test: Test::Equal, ..
                },
                _,
            ) => {}
            Record::Flag(Branch { var, value, .. }, truth) => {
                if self.has_values(var) && self.domains.size(var) <= MOST_LISTED {
                    return self.member(var, |own| own <= value, truth);
                }
                let sum = Sum {
                    constant: -value,
                    ..var.into()
                };
                self.reified(
                    &Comparison {
                        sum,
                        relation: Relation::AtMost,
                    },
                    truth,
                );
            }
            Record::Member(var, ref set, truth) if self.domains.size(var) <= MOST_LISTED => {
                self.member(var, |value| set.contains(value), truth);
            }
            Record::Member(..) => {}
            Record::Implication(cause, consequence) => self.clause(&[!cause, consequence]),
            Record::Clause(ref literals) => self.clause(literals),
            Record::Counts(ref views, ref counts) => self.counts(views, counts),
            Record::Distinct(ref views) => self.distinct(views),
            Record::Circuit(ref views) if self.are_few_values(views) => {
                let mut arcs = |&view: &View| {
                    let successors = view.values(self.domains);
                    successors
                        .map(|next| (next as u32, self.has(view, next)))
                        .collect()
                };
                circuits.push(views.iter().map(&mut arcs).collect());
            }
            Record::Circuit(_) => {}
            Record::Element {
                ref vars,
                index,
                result,
            } => self.element(vars, index, result),
            Record::Extreme {
                ref vars,
                greatest,
                result,
            } => {
                let sign = if greatest { 1 } else { -1 };
                let operands =
                    Vec::from_iter(vars.iter().map(|&var| self.signed(sign, var.into())));
                let result = self.number(result).mapped(sign, 0);
                self.greatest(&operands, result);
            }
            Record::Abs { x, result } => self.abs(x, result),
            Record::Product { x, y, result } => self.product(x, y, result),
        }
    }

    /// The truth moves the limit of the sum from its bound to 0, and its falsity moves the other limit.
    fn reified(&mut self, Comparison { sum, relation }: &Comparison, truth: Literal) {
        let each = sum.terms.iter().map(|term| term.bounds(self.domains));
        let (least, most) = each.fold((sum.constant, sum.constant), |all, one| {
            (all.0 + one.0, all.1 + one.1)
        });
        let (mut draft, holds) = (self.draft(sum), self.truth(truth));
        let mut require = |factor, form, range| {
            draft.push((factor, form));
            self.require(&draft, range);
            draft.pop();
        };
        require(-most, holds.mapped(-1, 1), AT_MOST_ZERO);
        match relation {
            Relation::Equal => require(-least, holds.mapped(-1, 1), AT_LEAST_ZERO),
            _ => require(1 - least, holds, (1, AT_LEAST_ZERO.1)),
        }
    }

    fn is_by_values(&mut self, var: Var) -> bool {
        self.domains.size(var) <= MOST_PAIRED && self.has_values(var)
    }

    /// A comparison of two terms, value by value: under either truth, some values of the first leave only
    /// some of the second. That is far tighter than moving a limit.
    fn pair(
        &mut self,
        [x, y]: [Term; 2],
        Comparison { sum, relation }: &Comparison,
        truth: Literal,
    ) {
        let domains = self.domains;
        for wanted in [true, false] {
            // A bit for each value of `y` that goes with this value of `x`.
            let partners = |a: i64| {
                let fits = |b| relation.holds(x.weight * a + y.weight * b + sum.constant) == wanted;
                let each = domains.values(y.var).enumerate();
                each.fold(0_u64, |bits, (at, b)| bits | u64::from(fits(b)) << at)
            };
            for left in domains.values(x.var).map(partners) {
                let mut draft = vec![(1, self.truth(truth.equal_to(wanted)))];
                for a in domains.values(x.var).filter(|&a| partners(a) & !left == 0) {
                    draft.push((1, self.has(x.var.into(), a)));
                }
                for (at, b) in domains.values(y.var).enumerate() {
                    draft.extend((left >> at & 1 == 1).then(|| (-1, self.has(y.var.into(), b))));
                }
                self.require(&draft, (AT_MOST_ZERO.0, 1));
            }
        }
    }

    fn member(&mut self, var: Var, is_inside: impl Fn(i64) -> bool, truth: Literal) {
        let inside = self.domains.values(var).filter(|&value| is_inside(value));
        let mut draft = Vec::from_iter(inside.map(|value| (1, self.has(var.into(), value))));
        draft.push((-1, self.truth(truth)));
        self.require(&draft, ZERO);
    }

    fn clause(&mut self, literals: &[Literal]) {
        if (literals.iter()).all(|literal| literal.truth(self.domains) != Some(true)) {
            let draft = Vec::from_iter(literals.iter().map(|&literal| (1, self.truth(literal))));
            self.require(&draft, (1, AT_LEAST_ZERO.1));
        }
    }

    fn counts(&mut self, views: &[View], counts: &[(i64, Var)]) {
        for &(value, count) in counts
            .iter()
            .take(MOST_VALUES as usize / views.len().max(1))
        {
            let mut draft = Vec::from_iter(views.iter().map(|&view| (1, self.has(view, value))));
            draft.push((-1, self.number(count)));
            self.require(&draft, ZERO);
        }
    }

    fn are_few_values(&self, views: &[View]) -> bool {
        let sizes = views.iter().map(|view| self.domains.size(view.var));
        sizes.fold(0, u64::saturating_add) <= MOST_VALUES
    }

    /// Each value is taken once at most, or just once if there are none to spare.
    fn distinct(&mut self, views: &[View]) {
        if !self.are_few_values(views) {
            return;
        }
        let mut takers = BTreeMap::<i64, Draft>::new();
        for &view in views {
            for value in view.values(self.domains) {
                takers
                    .entry(value)
                    .or_default()
                    .push((1, self.has(view, value)));
            }
        }
        let least = (takers.len() == views.len()).into();
        takers
            .values()
            .for_each(|draft| self.require(draft, (least, 1)));
    }

    /// The result lies within the bounds of the entry that the index picks, and is no further from any
    /// entry than their bounds allow, times how far that entry is from being picked.
    fn element(&mut self, vars: &[Var], index: View, result: Var) {
        let (domains, (least, most)) = (self.domains, self.domains.bounds(result));
        let result = self.number(result);
        if let Some(place) = index.value(domains) {
            let entry = self.number(vars[place as usize]);
            return self.require(&[(1, result), (-1, entry)], ZERO);
        }
        if !self.are_few_values(&[index]) {
            return;
        }
        let (mut above_least, mut above_greatest) = (vec![(1, result)], vec![(1, result)]);
        for place in index.values(domains) {
            let ((min, max), is_picked) =
                (domains.bounds(vars[place as usize]), self.has(index, place));
            above_least.push((-min, is_picked));
            above_greatest.push((-max, is_picked));
            if min < max && domains.size(index.var) <= MOST_ENTRIES {
                let (entry, is_other) =
                    (self.number(vars[place as usize]), is_picked.mapped(-1, 1));
                self.require(
                    &[(1, result), (-1, entry), (min - most, is_other)],
                    AT_MOST_ZERO,
                );
                self.require(
                    &[(1, result), (-1, entry), (max - least, is_other)],
                    AT_LEAST_ZERO,
                );
            }
        }
        if (index.values(domains)).all(|place| domains.is_fixed(vars[place as usize])) {
            return self.require(&above_least, ZERO);
        }
        self.require(&above_least, AT_LEAST_ZERO);
        self.require(&above_greatest, AT_MOST_ZERO);
    }

    /// `sign` times a view, and its least value.
    fn signed(&mut self, sign: i64, view: View) -> (Form, i64) {
        let (min, max) = view.bounds(self.domains);
        let form = self.number(view.var).mapped(sign, sign * view.offset);
        (form, (sign * min).min(sign * max))
    }

    /// The result is at least each operand, and rises by no more than they do in all.
    fn greatest(&mut self, operands: &[(Form, i64)], result: Form) {
        let floor = operands.iter().map(|operand| operand.1).max().unwrap_or(0);
        let mut rises = vec![(-1, result.mapped(1, -floor))];
        for &(operand, least) in operands {
            self.require(&[(1, result), (-1, operand)], AT_LEAST_ZERO);
            rises.push((1, operand.mapped(1, -least)));
        }
        self.require(&rises, AT_LEAST_ZERO);
    }

    /// The result lies above both arms of the graph, and below the chord between their ends.
    fn abs(&mut self, x: View, result: Var) {
        let ((min, max), (x, _), result) = (
            x.bounds(self.domains),
            self.signed(1, x),
            self.number(result),
        );
        for sign in [1, -1] {
            self.require(&[(1, result), (sign, x)], AT_LEAST_ZERO);
        }
        let chord = [
            (max - min, result.mapped(1, -min.abs())),
            (min.abs() - max.abs(), x.mapped(1, -min)),
        ];
        self.require(&chord, AT_MOST_ZERO);
    }

    /// For a bound `a` of `x` and `b` of `y`, the sign of `(x − a)(y − b)` is known (McCormick 1976).
    fn product(&mut self, x: Var, y: Var, result: Var) {
        let ((x_min, x_max), (y_min, y_max)) = (self.domains.bounds(x), self.domains.bounds(y));
        let [x, y, result] = [x, y, result].map(|var| self.number(var));
        for (a, b, range) in [
            (x_min, y_min, AT_LEAST_ZERO),
            (x_max, y_max, AT_LEAST_ZERO),
            (x_min, y_max, AT_MOST_ZERO),
            (x_max, y_min, AT_MOST_ZERO),
        ] {
            self.require(&[(1, result), (-b, x), (-a, y.mapped(1, -b))], range);
        }
    }
}
