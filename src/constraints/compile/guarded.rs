//! Making a global rule that need not hold prune in full once it must.
//!
//! The rule is required outright of *stand-ins*. Each equals its term if the rule's literal is true,
//! and else a constant, such that the constants obey the rule. So no propagator has to know of the
//! literal, and the stand-ins are functions of the user's variables like any helper.

use alloc::{sync::Arc, vec, vec::Vec};
use core::{iter, mem};

use super::compiler::{Compiled, Compiler, Guarded, Needs, Sum};
use crate::constraints::engine::{Literal, View};
use crate::constraints::syntax::{Automaton, Global, Relation};
use crate::constraints::var::LIMIT;

impl Compiler {
    /// Does so for wishes, and for the solver. A stored tree must prune as it always has.
    pub(super) fn post_guarded(&mut self) {
        for Guarded {
            truth,
            global,
            views,
            is_wish,
        } in mem::take(&mut self.guarded)
        {
            // This only helps, so it is left out where its numbers could overflow.
            let sizes = views
                .iter()
                .map(|view| self.magnitude(view.var).saturating_add(view.offset.abs()));
            let is_safe = sizes.fold(0, i64::saturating_add) < LIMIT / 8;
            if truth.truth(&self.domains) == Some(false) || views.is_empty() || !is_safe {
                continue;
            }
            if is_wish || self.for_solver {
                let _ = self.guard(truth, global, views);
            } else {
                self.gains_for_solver |= !matches!(*global, Global::Test(_));
            }
        }
    }

    fn guard(&mut self, truth: Literal, mut global: Arc<Global>, views: Vec<View>) -> Compiled {
        let count = views.len();
        let least = |view: &View| view.bounds(&self.domains).0;
        // Leaves the first terms as they are, and makes the others 0.
        let zeros_from = |first| (0..count).map(|at| (at >= first).then_some(0)).collect();
        let constants: Vec<Option<i64>> = match &*global.clone() {
            Global::AllDifferent => (views.iter().map(least).min().unwrap_or(0)..)
                .take(count)
                .map(Some)
                .collect(),
            Global::Table(cells) if !cells.is_empty() => {
                cells[..count].iter().copied().map(Some).collect()
            }
            Global::Regular(automaton) => {
                let Some((escapable, symbol)) = with_escape(automaton) else {
                    return Ok(());
                };
                global = Arc::new(Global::Regular(escapable));
                vec![Some(symbol); count]
            }
            Global::Cardinality(values) => return self.guard_counts(truth, values, views),
            Global::Lex { .. } => (0..count)
                .map(|at| Some((at >= count / 2).into()))
                .collect(),
            Global::Inverse => (0..count)
                .map(|at| Some((at % (count / 2)) as i64))
                .collect(),
            Global::Circuit => (1..=count)
                .map(|next| Some((next % count) as i64))
                .collect(),
            Global::NoOverlap | Global::NoOverlap2d => zeros_from(count / 2),
            Global::Cumulative => zeros_from(count / 3),
            &Global::BinPacking { items } if count > 2 * items => zeros_from(0),
            _ => return Ok(()),
        };
        let mut stand_ins = Vec::new();
        for (view, constant) in iter::zip(views, constants) {
            stand_ins.push(match constant {
                Some(constant) => {
                    let entries = vec![self.constant(constant)?, self.var_of(view.into())?];
                    self.element(entries, truth.into(), &mut Needs::outright(), None)?
                        .into()
                }
                None => view.into(),
            });
        }
        self.post_global(&global, stand_ins, None)
    }

    /// Terms can be counted whether the rule holds or not, so only the counts need stand-ins.
    fn guard_counts(&mut self, truth: Literal, values: &[i64], mut views: Vec<View>) -> Compiled {
        let wanted = views.split_off(views.len() - values.len());
        let counts = values.iter().map(|_| self.new_var(0, views.len() as i64));
        let counts: Vec<_> = counts.collect::<Compiled<_>>()?;
        self.post_cardinality(views, values, counts.clone())?;
        let mut failures = vec![truth];
        for (count, wanted) in iter::zip(counts, wanted) {
            let is_met =
                self.comparison(Sum::from(wanted).with(-1, count), Relation::Equal, None)?;
            self.post_clause(vec![!truth, is_met]);
            failures.push(!is_met);
        }
        self.post_clause(failures);
        Ok(())
    }
}

/// The automaton with a new symbol, any number of which it accepts from its start, and that symbol.
fn with_escape(automaton: &Automaton) -> Option<(Automaton, i64)> {
    let Automaton {
        start,
        transitions,
        accepting,
    } = automaton;
    let symbol = transitions.iter().map(|way| way[1]).max()?.checked_add(1)?;
    let states = transitions.iter().flat_map(|way| [way[0], way[2], *start]);
    let state = states.max()?.checked_add(1)?;
    let mut transitions = [
        transitions,
        &[[*start, symbol, state], [state, symbol, state]][..],
    ]
    .concat();
    transitions.sort_unstable();
    let runs = accepting.runs().iter().map(|run| run.0..=run.1);
    let (start, accepting) = (*start, runs.chain([state..=state]).collect());
    Some((
        Automaton {
            start,
            transitions,
            accepting,
        },
        symbol,
    ))
}
