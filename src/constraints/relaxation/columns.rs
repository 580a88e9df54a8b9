//! Which columns stand for a model's variables, and the rows that tie those of one variable together.

use alloc::{collections::BTreeMap, vec, vec::Vec};

use super::program::{AT_LEAST_ZERO, AT_MOST_ZERO, Column, Draft, Form, Range, Row, ZERO};
use crate::constraints::Var;
use crate::constraints::engine::{Domains, Literal, View};
use crate::constraints::presolve::{Alias, Aliases};

/// Makes each column when it is first asked for, and collects the rows.
pub(super) struct Columns<'a> {
    pub(super) domains: &'a Domains,
    aliases: Aliases,
    /// The form of each leader of aliases.
    numbers: Vec<Option<Form>>,
    /// The column for a leader having a value, by the leader's number and the value.
    values: BTreeMap<(u32, i64), u32>,
    pub(super) columns: Vec<Column>,
    pub(super) bounds: Vec<(i64, i64)>,
    pub(super) rows: Vec<Row>,
    /// How many terms the drafts of all the rows had.
    pub(super) size: usize,
}

impl<'a> Columns<'a> {
    pub(super) fn new(domains: &'a Domains, aliases: Aliases) -> Self {
        Self {
            domains,
            aliases,
            numbers: vec![None; domains.len()],
            values: BTreeMap::new(),
            columns: Vec::new(),
            bounds: Vec::new(),
            rows: Vec::new(),
            size: 0,
        }
    }

    pub(super) fn require(&mut self, draft: &[(i64, Form)], range: Range) {
        self.size += draft.len();
        self.rows.extend(Row::new(draft, range, &self.bounds));
    }

    fn add(&mut self, column: Column) -> u32 {
        self.columns.push(column);
        self.bounds.push(column.bounds(self.domains));
        self.columns.len() as u32 - 1
    }

    pub(super) fn number(&mut self, var: Var) -> Form {
        if let Some(value) = self.domains.value(var) {
            return Form::constant(value);
        }
        let Alias { sign, var, offset } = self.aliases.find(var);
        let form = self.numbers[var.index()]
            .unwrap_or_else(|| Form::column(self.add(Column::Number(var))));
        self.numbers[var.index()] = Some(form);
        form.mapped(sign, offset)
    }

    /// 1 if the literal is true, and else 0.
    pub(super) fn truth(&mut self, literal: Literal) -> Form {
        let form = self.number(literal.var);
        if literal.positive {
            form
        } else {
            form.mapped(-1, 1)
        }
    }

    /// 1 if the view has `value`, and else 0.
    pub(super) fn has(&mut self, view: View, value: i64) -> Form {
        let Alias { sign, var, offset } = self.aliases.find(view.var);
        let value = i128::from(sign) * (i128::from(value) - i128::from(view.offset) - offset);
        let Some(value) =
            (i64::try_from(value).ok()).filter(|&value| self.domains.contains(var, value))
        else {
            return Form::constant(0);
        };
        match self.domains.bounds(var) {
            (min, max) if min == max => Form::constant(1),
            (min, max) if min + 1 == max && value == max => self.number(var).mapped(1, -min),
            (min, max) if min + 1 == max => self.number(var).mapped(-1, max),
            _ => {
                let known = self.values.get(&(var.number, value)).copied();
                let column = known.unwrap_or_else(|| self.add(Column::Has(var, value)));
                self.values.insert((var.number, value), column);
                Form::column(column)
            }
        }
    }

    /// Whether some value of `var` has a column.
    pub(super) fn has_values(&mut self, var: Var) -> bool {
        let number = self.aliases.find(var).var.number;
        (self
            .values
            .range((number, i64::MIN)..=(number, i64::MAX))
            .next())
        .is_some()
    }

    /// Makes the truth of `literal` equal to `form`. If it has no column yet, it needs none.
    pub(super) fn define(&mut self, literal: Literal, form: Form) {
        let Alias { sign, var, offset } = self.aliases.find(literal.var);
        if self.numbers[var.index()].is_none() && !self.domains.is_fixed(literal.var) {
            let own = if literal.positive {
                form
            } else {
                form.mapped(-1, 1)
            };
            self.numbers[var.index()] = Some(own.mapped(1, -offset).mapped(sign, 0));
        } else {
            let truth = self.truth(literal);
            self.require(&[(1, truth), (-1, form)], ZERO);
        }
    }

    /// Adds the rows that a variable has one value at most, and that its number agrees with that.
    pub(super) fn tie_values(&mut self) {
        let values = Vec::from_iter(core::mem::take(&mut self.values));
        for group in values.chunk_by(|a, b| a.0.0 == b.0.0) {
            let var = self.columns[group[0].1 as usize].var();
            let has_column = |value: &i64| group.binary_search_by_key(value, |it| it.0.1).is_ok();
            let ones = Vec::from_iter(group.iter().map(|it| (1, Form::column(it.1))));
            // If no column is 1, the variable lies between the least and the greatest value without one.
            let least = self.domains.values(var).find(|value| !has_column(value));
            let mut greatest = self.domains.max(var);
            while least.is_some() && has_column(&greatest) {
                greatest = self.domains.previous_value(var, greatest - 1);
            }
            self.require(&ones, (least.is_none().into(), 1));
            let Some(number) = self.numbers[var.index()] else {
                continue;
            };
            let excess_over = |default: i64| -> Draft {
                let moves = group
                    .iter()
                    .map(|&((_, value), column)| (default - value, Form::column(column)));
                moves.chain([(1, number.mapped(1, -default))]).collect()
            };
            match least.filter(|&least| least < greatest) {
                Some(least) => {
                    self.require(&excess_over(least), AT_LEAST_ZERO);
                    self.require(&excess_over(greatest), AT_MOST_ZERO);
                }
                None => self.require(&excess_over(greatest), ZERO),
            }
        }
    }
}
