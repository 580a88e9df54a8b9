//! Turning a program into a model.
//!
//! MiniZinc gives every part of a formula a variable. This puts the formulas together again, so that
//! the library sees `x < y ∨ y < x` as one rule, and branches on the modeler's own variables:
//!
//! - Variables that are said to be equal, as by `bool2int`, become one.
//! - A Boolean that says whether something holds is replaced by that rule.
//! - An integer that is defined as another plus a constant is replaced by that sum.
//!
//! A variable stays if it is printed, searched or optimized.

use backtrail::constraints::*;

use super::predicates::{Made, Reified};
use super::program::{Constraint, Goal, Program, Remark, Value};

/// What a level of nesting adds to the weight of a formula, where a variable adds 1.
const LEVEL: usize = 8;
/// A heavier formula gets a variable. That keeps rules within the library's limits on depth and
/// size, and bounds the recursion here.
const HEAVIEST: usize = 30 * LEVEL;

/// What a variable of the program is in the model.
#[derive(Clone)]
enum Form {
    /// It is to be replaced by what this constraint says.
    Defined(usize),
    /// It is being replaced. To meet it now is to have gone round in a circle.
    Pending,
    Int(Var),
    /// A Boolean, with a rule for all its uses to share.
    Flag(Bool, Rule),
    /// A rule, and its weight.
    Formula(Rule, usize),
    Shifted(Var, i64),
}

pub struct Translator<'a> {
    program: &'a Program<'a>,
    model: Model,
    /// For each variable, the one that stands for all that equal it. Only those have a form.
    leaders: Vec<usize>,
    /// The bounds of each leader, and whether it is a Boolean.
    classes: Vec<((i64, i64), bool)>,
    forms: Vec<Form>,
    /// The constraints that need no rule of their own.
    absorbed: Vec<bool>,
    /// The weight of the formula being made, and how deep in others it lies.
    weight: usize,
    depth: usize,
}

pub struct Translation {
    pub built: BuiltModel,
    /// The model's variable for each of [`Program::shown_vars`].
    pub shown: Vec<Var>,
}

/// What is wrong with a program, and the library's name for that if it has one.
pub type Refusal = (Remark, Option<Flaw>);

/// `bounds` stand in for the declared ones.
pub fn translate(program: &Program<'_>, bounds: &[(i64, i64)]) -> Result<Translation, Refusal> {
    // Only a word-for-word translation can say on which line an error is.
    Translator::new(program, bounds, false)
        .finish(false)
        .or_else(|_| Translator::new(program, bounds, true).finish(true))
}

fn leader(leaders: &mut [usize], mut var: usize) -> usize {
    while leaders[var] != var {
        leaders[var] = leaders[leaders[var]];
        var = leaders[var];
    }
    var
}

/// `x`, `y` and `c`, if the constraint defines `x` as `y + c`.
fn shift(constraint: &Constraint<'_>) -> Option<(usize, usize, i64)> {
    let ("int_lin_eq", [weights, vars, Value::Int(total)]) =
        (constraint.predicate, &constraint.arguments[..])
    else {
        return None;
    };
    let (plus, minus) = match (weights.entries(), vars.entries()) {
        ([Value::Int(1), Value::Int(-1)], [Value::Var(plus), Value::Var(minus)])
        | ([Value::Int(-1), Value::Int(1)], [Value::Var(minus), Value::Var(plus)]) => {
            (*plus, *minus)
        }
        _ => return None,
    };
    match constraint.defines? {
        defined if defined == plus => Some((plus, minus, *total)),
        defined if defined == minus => Some((minus, plus, total.checked_neg()?)),
        _ => None,
    }
}

impl<'a> Translator<'a> {
    fn new(program: &'a Program<'a>, bounds: &[(i64, i64)], word_for_word: bool) -> Self {
        let kinds = program.variables.iter().map(|variable| variable.is_bool);
        let mut translator = Self {
            program,
            model: Model::new(),
            leaders: (0..bounds.len()).collect(),
            classes: bounds.iter().copied().zip(kinds).collect(),
            forms: vec![Form::Pending; bounds.len()],
            absorbed: vec![false; program.constraints.len()],
            weight: 0,
            depth: 0,
        };
        if !word_for_word {
            translator.merge_equals();
            translator.find_definitions();
        }
        for var in 0..bounds.len() {
            if translator.leaders[var] == var && matches!(translator.forms[var], Form::Pending) {
                translator.declare(var);
            }
        }
        translator
    }

    fn merge_equals(&mut self) {
        for (number, constraint) in self.program.constraints.iter().enumerate() {
            if let ("bool2int" | "bool_eq" | "int_eq", &[Value::Var(a), Value::Var(b)]) =
                (constraint.predicate, &constraint.arguments[..])
            {
                let [a, b] = [a, b].map(|var| leader(&mut self.leaders, var));
                let [(x, x_is_bool), (y, y_is_bool)] = [a, b].map(|var| self.classes[var]);
                self.leaders[a.max(b)] = a.min(b);
                self.classes[a.min(b)] = ((x.0.max(y.0), x.1.min(y.1)), x_is_bool || y_is_bool);
                self.absorbed[number] = true;
            }
        }
        for var in 0..self.leaders.len() {
            self.leaders[var] = leader(&mut self.leaders, var);
        }
    }

    fn find_definitions(&mut self) {
        let (program, mut stays) = (self.program, vec![false; self.leaders.len()]);
        let shown = program.shown.iter().map(|shown| &shown.value);
        let powers = (program.constraints.iter()).filter(|c| c.predicate.starts_with("int_pow"));
        (shown.chain(program.objective()).flat_map(Value::vars))
            .chain(program.phases.iter().flat_map(|phase| phase.vars.clone()))
            .chain(powers.flat_map(Constraint::vars))
            .for_each(|var| stays[self.leaders[var]] = true);
        for (number, constraint) in program.constraints.iter().enumerate() {
            let var = match (
                Reified::of(constraint).map(|it| it.truth),
                shift(constraint),
            ) {
                (Some(&Value::Var(var)), _)
                    if self.classes[self.leaders[var]] == ((0, 1), true) =>
                {
                    self.leaders[var]
                }
                (_, Some((var, ..))) if !self.classes[self.leaders[var]].1 => self.leaders[var],
                _ => continue,
            };
            if !stays[var] && matches!(self.forms[var], Form::Pending) {
                self.forms[var] = Form::Defined(number);
            }
        }
    }

    /// Gives a leader a variable of the model.
    fn declare(&mut self, var: usize) {
        self.forms[var] = match self.classes[var] {
            ((min, max), false) => Form::Int(self.model.var(min..=max)),
            ((min, max), true) => {
                let flag = self.model.bool();
                if (min, max) != (0, 1) {
                    self.model.require(Var::from(flag).is_in(min..=max));
                }
                Form::Flag(flag, flag.into())
            }
        };
    }

    /// Replaces a leader by its definition, or declares it if that cannot be done.
    fn settle(&mut self, var: usize) {
        let number = match self.forms[var] {
            Form::Defined(number) if self.depth * LEVEL < HEAVIEST => number,
            Form::Defined(_) | Form::Pending => return self.declare(var),
            _ => return,
        };
        self.forms[var] = Form::Pending;
        let outer = std::mem::replace(&mut self.weight, LEVEL);
        self.depth += 1;
        let form = self.definition(&self.program.constraints[number]);
        (self.weight, self.depth) = (outer, self.depth - 1);
        match (&self.forms[var], form) {
            (Form::Pending, Some(form)) => {
                if let Form::Shifted(other, offset) = form {
                    let (min, max) = self.classes[var].0;
                    self.model.require((other + offset).is_in(min..=max));
                }
                (self.forms[var], self.absorbed[number]) = (form, true);
            }
            (Form::Pending, None) => self.declare(var),
            _ => {}
        }
    }

    /// Any error will come again when the constraint is made a rule of its own.
    fn definition(&mut self, constraint: &Constraint<'_>) -> Option<Form> {
        if let Some((_, other, offset)) = shift(constraint) {
            return match self.form(other) {
                Form::Int(other) => Some(Form::Shifted(*other, offset)),
                _ => None,
            };
        }
        let reified = Reified::of(constraint)?;
        let rule = self.rule(reified.predicate, reified.arguments).ok()?;
        (self.weight <= HEAVIEST).then_some(Form::Formula(rule, self.weight))
    }

    fn form(&mut self, var: usize) -> &Form {
        let var = self.leaders[var];
        self.settle(var);
        self.weight += match self.forms[var] {
            Form::Formula(_, weight) => weight,
            _ => 1,
        };
        &self.forms[var]
    }

    pub fn term(&mut self, value: &Value) -> Made<Expr> {
        match *value {
            Value::Int(number) => Ok(number.into()),
            Value::Var(var) => match self.form(var) {
                Form::Formula(rule, _) => Ok(rule.into()),
                Form::Shifted(other, offset) => Ok(other + offset),
                _ => self.var(value).map(Expr::from),
            },
            _ => Err("expected an integer, but found a set or an array".into()),
        }
    }

    pub fn flag(&mut self, value: &Value) -> Made {
        let form = match *value {
            Value::Int(truth @ (0 | 1)) => return Ok(Rule::constant(truth == 1)),
            Value::Var(var) => Some(self.form(var)),
            _ => None,
        };
        match form {
            Some(Form::Flag(_, rule) | Form::Formula(rule, _)) => Ok(rule.clone()),
            _ => Err("expected a Boolean".into()),
        }
    }

    /// A constant, or a variable that stays, as a variable of the model.
    pub fn var(&mut self, value: &Value) -> Made<Var> {
        let var = match *value {
            Value::Int(number) if number.unsigned_abs() <= Model::LIMIT as u64 => {
                Some(self.model.var([number]))
            }
            Value::Var(var) => self.staying(var),
            _ => None,
        };
        var.ok_or_else(|| "expected an integer within ±(2^62 - 1)".into())
    }

    fn staying(&self, var: usize) -> Option<Var> {
        match self.forms[self.leaders[var]] {
            Form::Int(var) => Some(var),
            Form::Flag(flag, _) => Some(flag.into()),
            _ => None,
        }
    }

    /// With `named`, each rule has the number of its constraint as its name.
    fn finish(mut self, named: bool) -> Result<Translation, Refusal> {
        let program = self.program;
        let blame = |constraint: &Constraint<'_>, cause: String| {
            (
                constraint.line,
                format!("`{:.60}`{cause}", constraint.predicate),
            )
        };
        for var in 0..self.leaders.len() {
            self.settle(self.leaders[var]);
        }
        for (number, constraint) in program.constraints.iter().enumerate() {
            if !self.absorbed[number] {
                let rule = (self.constraint(constraint))
                    .map_err(|cause| (blame(constraint, format!(": {cause}")), None))?;
                (self.model).require(if named {
                    rule.named(number.to_string())
                } else {
                    rule
                });
            }
        }
        let in_goal = |cause| ((program.goal_line, cause), None);
        let objective = program.objective().map(|objective| self.term(objective));
        match (&program.goal, objective.transpose().map_err(in_goal)?) {
            (Goal::Minimize(_), Some(objective)) => self.model.minimize(objective),
            (_, Some(objective)) => self.model.maximize(objective),
            (_, None) => {}
        }
        let vars = Vec::from_iter((0..self.leaders.len()).map(|var| self.staying(var)));
        for phase in &program.phases {
            let chosen = phase.vars.iter().filter_map(|&var| vars[var]);
            self.model.branch(chosen, phase.order, phase.values);
        }
        for &(var, value) in &program.hints {
            match (vars[var], &self.forms[self.leaders[var]]) {
                (Some(var), _) => self.model.hint(var, value),
                (_, &Form::Shifted(other, by)) => self.model.hint(other, value.saturating_sub(by)),
                // A formula's value follows from those of its variables.
                _ => {}
            }
        }
        drop(self.forms);
        let built = self.model.build().map_err(|error| {
            let (number, flaw) = (
                error.rule().and_then(|name| name.parse().ok()),
                error.flaw(),
            );
            let remark = match number.and_then(|number: usize| program.constraints.get(number)) {
                Some(constraint) => blame(constraint, format!(" {flaw}")),
                None => (program.goal_line, format!("the objective {flaw}")),
            };
            (remark, Some(flaw))
        })?;
        let shown = program.shown_vars().filter_map(|var| vars[var]).collect();
        Ok(Translation { built, shown })
    }
}
