//! Giving a model to the compiler, and saying where it is flawed.

use alloc::{format, sync::Arc, vec};

use super::compile::Compiler;
use super::statement::{Objective, error};
use super::syntax::sum;
use super::{BuiltModel, Model, ModelError};

impl Model {
    /// Checks the model, and makes it ready to search. It takes time and memory about in proportion
    /// to the model's size. The model can then be added to, and built again.
    ///
    /// # Errors
    ///
    /// For each kind of [`Flaw`](super::Flaw), with the name of the rule and where it was required. A model
    /// with no solution is not an error.
    pub fn build(&self) -> Result<BuiltModel, ModelError> {
        let mut model = self.copy();
        if let Some((first, _)) = self.wishes.first() {
            let objective = model.objective.get_or_insert_with(|| Objective {
                levels: vec![0.into()],
                sign: 1,
                place: first.place,
            });
            let broken = self
                .wishes
                .iter()
                .map(|(wish, weight)| weight * !&wish.rule);
            objective.levels[0] += objective.sign * sum(broken);
        }
        let model = Arc::new(model);
        let mut compiler = Compiler::new(self.mark);
        model.declare_variables(&mut compiler)?;
        for requirement in model.requirements.iter() {
            (compiler.require(&requirement.rule))
                .map_err(|flaw| requirement.error("the rule", flaw))?;
        }
        model.state_objective(&mut compiler)?;
        Ok(BuiltModel::new(model, compiler))
    }

    /// Gives the variables to a new compiler.
    pub(super) fn declare_variables(&self, compiler: &mut Compiler) -> Result<(), ModelError> {
        if let Some((place, flaw)) = self.refused {
            return Err(error("the variable", place, flaw));
        }
        compiler.lineage = self.lineage.clone();
        for (number, values) in self.domains.iter().enumerate() {
            let refuse = |flaw| ModelError {
                place: format!("variable {number}"),
                rule: None,
                flaw,
            };
            compiler.declare(values).map_err(refuse)?;
        }
        for (phase, place) in &self.phases {
            let checked = (phase.vars.iter()).try_for_each(|&var| compiler.own(var).map(drop));
            checked.map_err(|flaw| error("the phase", place, flaw))?;
        }
        for &(var, _, place) in &self.hints {
            self.own(var)
                .map_err(|flaw| error("the hint", place, flaw))?;
        }
        Ok(())
    }

    /// Gives the wishes and the objective to a compiler that has the rules.
    pub(super) fn state_objective(&self, compiler: &mut Compiler) -> Result<(), ModelError> {
        for (wish, weight) in &self.wishes {
            (compiler.wish(&wish.rule, *weight)).map_err(|flaw| wish.error("the wish", flaw))?;
        }
        if let Some(Objective {
            levels,
            sign,
            place,
        }) = &self.objective
        {
            for level in levels {
                let cost = compiler
                    .cost(level, *sign)
                    .map_err(|flaw| error("the objective", place, flaw))?;
                compiler.levels.push(cost);
            }
        }
        Ok(())
    }
}
