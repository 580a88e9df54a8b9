//! What the compiler keeps, and its smallest steps.

use alloc::{boxed::Box, collections::BTreeMap, sync::Arc, vec::Vec};

use super::records::{Comparison, Record, Records};
use crate::constraints::engine::{Conflict, Domains, Literal, Propagator, View, Wiring};
use crate::constraints::propagators::{Clause, Remainder, Supports, Term};
use crate::constraints::syntax::Global;
use crate::constraints::var::{LIMIT, Lineage};
use crate::constraints::{Flaw, Set, Var};

/// A variable's number must fit in the name of a decision.
pub(crate) const MOST_VARIABLES: usize = 1 << 27;

pub(super) type Compiled<T = ()> = Result<T, Flaw>;

/// Literals by the number of their variable, and their constant.
pub(super) type Flags = BTreeMap<(u32, i64), Literal>;

/// A weighted sum of variables, plus a constant.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sum {
    pub(crate) terms: Vec<Term>,
    pub(crate) constant: i64,
}

/// What must be true for the expressions of one rule to have values.
#[derive(Clone, Default)]
pub(super) struct Needs {
    /// The rule is required outright, so each need is too, and none is listed.
    pub(super) outright: bool,
    pub(super) literals: Vec<Literal>,
}

impl Needs {
    pub(super) fn outright() -> Self {
        Self {
            outright: true,
            ..Self::default()
        }
    }
}

/// Two tasks that do not overlap, and the helper that is 1 if the first leads.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TaskPair {
    pub(crate) first_leads: Var,
    pub(crate) starts: [Var; 2],
}

/// A global rule that need not hold, and the literal that says whether it does.
pub(super) struct Guarded {
    pub(super) truth: Literal,
    pub(super) global: Arc<Global>,
    pub(super) views: Vec<View>,
    pub(super) is_wish: bool,
}

pub(crate) struct Compiler {
    /// The mark on every variable here, whichever model made it.
    pub(super) model: u32,
    pub(crate) lineage: Lineage,
    /// How many of the variables are the user's.
    declared: usize,
    pub(crate) domains: Domains,
    pub(crate) wiring: Wiring,
    /// There is no solution. Compiling goes on, to find any flaw, but nothing will be propagated.
    pub(crate) failed: bool,
    /// Whether the network is for the solver, and so may prune more than the stored tree does.
    pub(crate) for_solver: bool,
    /// Whether a network for the solver would have propagators that this one lacks.
    pub(crate) gains_for_solver: bool,
    /// Those of them that the tree runs once its propagation has crept for long.
    pub(crate) shortcuts: Vec<Remainder>,
    /// A variable to minimize for each level of the objective.
    pub(crate) levels: Vec<Var>,
    /// The literal of each wish, with its weight.
    pub(crate) wishes: Vec<(Literal, i64)>,
    /// Values to try first, if the user has given no hint and no order.
    pub(crate) advice: Vec<(Var, i64)>,
    pub(crate) records: Records,
    /// While this is set, it collects the linear rules for presolve, which posts them itself.
    pub(crate) withheld: Option<Vec<Comparison>>,
    /// What stands for each of the user's variables that presolve has merged with another.
    pub(super) merged: BTreeMap<u32, Sum>,
    pub(crate) task_pairs: Vec<TaskPair>,
    /// The helpers that stand for rules.
    pub(crate) flags: Vec<Var>,
    pub(super) guarded: Vec<Guarded>,
    constants: BTreeMap<i64, Var>,
    /// The literals of `variable = value`, and of `variable ≤ value`.
    pub(super) equalities: Flags,
    pub(super) ceilings: Flags,
    /// The helpers for `weight × variable + constant`.
    pub(super) multiples: BTreeMap<(i64, u32, i64), Var>,
    /// Pairs of tasks that a disjunction keeps apart, each task as its start and its length.
    pub(super) rivals: Vec<[(Var, i64); 2]>,
    /// The starts of tasks that can overlap, and which no order therefore settles.
    pub(crate) sharing: Vec<Var>,
    /// Parts that are shared, by address, so that each is compiled once. The model keeps them alive.
    pub(super) operations: BTreeMap<usize, (Sum, Vec<Literal>)>,
    pub(super) rules: BTreeMap<usize, Literal>,
    /// What is made from a table of some width to require it, and to test it.
    pub(super) supports: BTreeMap<(usize, usize), Arc<Supports>>,
    pub(super) searches: BTreeMap<(usize, usize), Arc<Global>>,
}

/// The address of a part that more than one rule or expression may hold.
pub(super) fn if_shared<T>(part: &Arc<T>) -> Option<usize> {
    (Arc::strong_count(part) > 1).then_some(Arc::as_ptr(part).addr())
}

impl Compiler {
    pub(crate) fn new(model: u32) -> Self {
        Self {
            model,
            lineage: Lineage::new(model),
            declared: 0,
            domains: Domains::new(),
            wiring: Wiring::default(),
            failed: false,
            for_solver: false,
            gains_for_solver: false,
            shortcuts: Vec::new(),
            levels: Vec::new(),
            wishes: Vec::new(),
            advice: Vec::new(),
            records: Records::default(),
            withheld: None,
            merged: BTreeMap::new(),
            task_pairs: Vec::new(),
            flags: Vec::new(),
            guarded: Vec::new(),
            constants: BTreeMap::new(),
            equalities: Flags::new(),
            ceilings: Flags::new(),
            multiples: BTreeMap::new(),
            rivals: Vec::new(),
            sharing: Vec::new(),
            operations: BTreeMap::new(),
            rules: BTreeMap::new(),
            supports: BTreeMap::new(),
            searches: BTreeMap::new(),
        }
    }

    /// Adds one of the user's variables. They come before any helper.
    pub(crate) fn declare(&mut self, values: &Set) -> Compiled {
        let (min, max) = values.bounds().unwrap_or((1, 0));
        let var = self.new_var(min, max)?;
        self.narrow(|domains| domains.restrict(var, values));
        self.declared += 1;
        Ok(())
    }

    pub(crate) fn own(&self, var: Var) -> Compiled<Var> {
        let (is_own, model) = (self.lineage.has(var, self.declared), self.model);
        is_own
            .then_some(Var { model, ..var })
            .ok_or(Flaw::ForeignVariable)
    }

    pub(super) fn new_var(&mut self, min: i64, max: i64) -> Compiled<Var> {
        if min > max {
            self.failed = true;
            return self.new_var(0, 0);
        }
        if min < -LIMIT || max > LIMIT {
            return Err(Flaw::Overflow);
        }
        if self.domains.len() == MOST_VARIABLES {
            return Err(Flaw::TooManyVariables);
        }
        let (number, model) = (self.domains.len() as u32, self.model);
        self.domains.add(min, max);
        Ok(Var { number, model })
    }

    pub(super) fn constant(&mut self, value: i64) -> Compiled<Var> {
        if let Some(&var) = self.constants.get(&value) {
            return Ok(var);
        }
        let var = self.new_var(value, value)?;
        self.constants.insert(value, var);
        Ok(var)
    }

    pub(super) fn truth(&mut self, positive: bool) -> Compiled<Literal> {
        self.constant(1).map(|var| Literal { var, positive })
    }

    /// The literal that the caller has in mind for a rule, or else a new one.
    pub(super) fn literal_for(&mut self, target: Option<Literal>) -> Compiled<Literal> {
        if let Some(literal) = target {
            return Ok(literal);
        }
        let var = self.new_var(0, 1)?;
        self.flags.push(var);
        Ok(Literal {
            var,
            positive: true,
        })
    }

    /// Changes the root's domains now, which saves a propagator.
    pub(crate) fn narrow(&mut self, change: impl FnOnce(&mut Domains) -> Result<(), Conflict>) {
        self.failed |= change(&mut self.domains).is_err();
    }

    pub(super) fn add(&mut self, propagator: impl Propagator + 'static) {
        self.wiring.add(Box::new(propagator), &mut self.domains);
    }

    pub(super) fn need(&mut self, needs: &mut Needs, literal: Literal) {
        if needs.outright {
            self.narrow(|domains| literal.set(domains, true));
        } else if literal.truth(&self.domains) != Some(true) {
            needs.literals.push(literal);
        }
    }

    /// Drops the false literals, and says whether one is true.
    fn simplify(&self, literals: &mut Vec<Literal>) -> bool {
        literals.retain(|literal| literal.truth(&self.domains) != Some(false));
        (literals.iter()).any(|literal| self.domains.is_fixed(literal.var))
    }

    /// Requires one of `literals`.
    pub(super) fn post_clause(&mut self, mut literals: Vec<Literal>) {
        let holds = self.simplify(&mut literals);
        if !holds && literals.len() > 2 {
            self.records.add(Record::Clause(literals[..].into()));
        }
        match (holds, &literals[..]) {
            (true, _) => {}
            (_, []) => self.failed = true,
            (_, &[only]) => self.narrow(|domains| only.set(domains, true)),
            (_, &[a, b]) => self.post_implication(!a, b),
            (_, &[a, b, c]) => self.add(Clause([a, b, c])),
            _ => self.add(Clause(literals.into_boxed_slice())),
        }
    }

    pub(super) fn post_implication(&mut self, cause: Literal, consequence: Literal) {
        self.records.add(Record::Implication(cause, consequence));
        self.wiring.add_implication(cause, consequence.holds());
        self.wiring.add_implication(!consequence, (!cause).holds());
    }

    /// The literal that one of `literals` is true. It may be `target`.
    pub(super) fn disjunction(
        &mut self,
        mut literals: Vec<Literal>,
        target: Option<Literal>,
    ) -> Compiled<Literal> {
        match (self.simplify(&mut literals), &literals[..]) {
            (holds @ true, _) | (holds, []) => self.truth(holds),
            (_, &[only]) => Ok(only),
            _ => {
                let truth = self.literal_for(target)?;
                for &literal in &literals {
                    self.post_implication(literal, truth);
                }
                literals.insert(0, !truth);
                self.post_clause(literals);
                Ok(truth)
            }
        }
    }
}
