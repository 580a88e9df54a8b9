//! Compiling a model again, with what presolve has found.

use alloc::vec::Vec;

use super::remainders::Class;
use super::survey::Findings;
use super::{Simplified, rows_of, simplify};
use crate::constraints::BuiltModel;
use crate::constraints::built::Parts;
use crate::constraints::compile::Compiler;
use crate::constraints::engine::Conflict;
use crate::constraints::pace::Pace;

/// The work of compiling a part of a rule.
const WORK_A_PART: usize = 32;

/// The model with its variables narrowed and merged, and with simpler linear rules. After a conflict
/// it has no solution, and needs no rules. It is `None` if a sum has come to overflow.
pub(super) async fn rebuild(
    parts: &Parts,
    findings: Result<Findings, Conflict>,
    pace: &mut Pace,
) -> Option<BuiltModel> {
    let model = &parts.model;
    let mut compiler = Compiler::new(model.mark);
    compiler.for_solver = true;
    model.declare_variables(&mut compiler).ok()?;
    let Ok(Findings {
        domains,
        mut aliases,
    }) = findings
    else {
        compiler.failed = true;
        model.state_objective(&mut compiler).ok()?;
        return Some(BuiltModel::new(model.clone(), compiler));
    };
    let declared = || parts.root.vars().take(parts.declared);
    for var in declared() {
        let (min, max) = domains.bounds(var);
        compiler.narrow(|own| own.set_bounds(var, min, max));
    }
    for var in declared() {
        if let Some(alias) = aliases.substitute(var, &domains) {
            compiler.merge(var, alias).ok()?;
        }
    }
    pace.spend(16 * parts.declared).await;

    compiler.withheld = Some(Vec::new());
    for requirement in model.requirements.iter() {
        compiler.require(&requirement.rule).ok()?;
        pace.spend(WORK_A_PART * requirement.rule.extent.size())
            .await;
    }
    model.state_objective(&mut compiler).ok()?;
    for (level, &former) in parts.levels.iter().enumerate() {
        let (var, (min, max)) = (compiler.levels[level], domains.bounds(former));
        compiler.narrow(|own| own.set_bounds(var, min, max));
    }
    let withheld = compiler.withheld.take()?;
    let simplified = match rows_of(withheld.into_iter(), &compiler.domains, pace).await {
        Ok(rows) => simplify(rows, &mut compiler.domains, pace).await,
        Err(conflict) => Err(conflict),
    };
    compiler.failed |= simplified.is_err();
    let Simplified { rows, classes } = simplified.unwrap_or_default();
    // Without an equation of its own, a bound would creep from one value of the class to the next.
    for (var, Class { base, step }) in classes {
        if var.index() < parts.declared && step > 1 {
            compiler.require_stride(var, base, step as i64).ok()?;
        }
    }
    for row in rows {
        for comparison in row.comparisons(&compiler.domains) {
            compiler
                .post_comparison(comparison.sum, comparison.relation)
                .ok()?;
        }
        pace.spend(WORK_A_PART * row.terms.len()).await;
    }
    let built = BuiltModel::new(model.clone(), compiler);
    pace.spend(4 * built.0.network.size() as usize).await;
    Some(built)
}
