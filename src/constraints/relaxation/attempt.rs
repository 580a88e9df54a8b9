//! A search of one part of the root, which starts from the root's solved relaxation.

use super::branching::{PseudoCosts, Style};
use super::linear::Linear;
use super::tree::{Event, Goal, OPERATIONS_A_UNIT, Tree};
use crate::Random;
use crate::constraints::built::Parts;
use crate::constraints::engine::{Conflict, Domains, Engine, Standing};

/// A search of the part of the root in which some more statements hold.
pub(super) struct Attempt {
    /// Where it is until those have been propagated. Then the tree has the engine.
    engine: Option<Engine>,
    tree: Option<Tree>,
    style: Style,
    /// The greatest cost that it still looks for.
    pub(super) limit: i64,
    pub(super) work: u64,
}

impl Attempt {
    /// `root` is a tree that is ready to branch at its first node.
    pub(super) fn new(
        root: &Tree,
        parts: &Parts,
        goal: Goal,
        style: Style,
        confine: impl FnOnce(&mut Domains) -> Result<(), Conflict>,
    ) -> Self {
        let mut engine = root.engine.clone();
        engine.narrow(&parts.network, &mut (), |domains| {
            goal.post(domains)?;
            root.certificate.narrow(domains)?;
            confine(domains)
        });
        let copying = 2 * engine.domains.len() + 4 * root.linear.used.len();
        let work = engine.work() - root.engine.work() + copying as u64;
        Self {
            engine: Some(engine),
            tree: None,
            style,
            limit: goal.limit,
            work,
        }
    }

    pub(super) fn tree(&self) -> Option<&Tree> {
        self.tree.as_ref()
    }

    pub(super) fn nodes(&self) -> u64 {
        self.tree().map_or(0, |tree| tree.nodes)
    }

    pub(super) fn step(
        &mut self,
        root: &mut Linear,
        parts: &Parts,
        goal: Goal,
        gains: &mut PseudoCosts,
    ) -> Event {
        self.limit = self.limit.min(goal.limit);
        if let Some(tree) = &mut self.tree {
            let event = tree.step(
                parts,
                Goal {
                    limit: self.limit,
                    ..goal
                },
                gains,
                &mut self.work,
            );
            root.adopt(core::mem::take(&mut tree.linear.cuts));
            return event;
        }
        let Some(mut engine) = self
            .engine
            .take()
            .filter(|engine| engine.standing != Standing::Failed)
        else {
            return Event::Exhausted;
        };
        if engine.standing == Standing::Fixpoint {
            let mut linear = root.focused_on(&engine.domains);
            self.work += (linear.take_operations() / OPERATIONS_A_UNIT) as u64;
            self.tree = Some(Tree::new(engine, linear, self.style));
        } else {
            let before = engine.work();
            engine.go_on(&parts.network);
            self.work += engine.work() - before;
            self.engine = Some(engine);
        }
        Event::None
    }
}

/// Keeps the columns on which the relaxation and the `best` solution agree (Danna, Rothberg and Le
/// Pape 2005), but for those of a share of the variables, drawn at random.
pub(super) fn keep_agreement(
    root: &Linear,
    best: &[i64],
    freed_share: f64,
    random: &mut Random,
    domains: &mut Domains,
) -> Result<(), Conflict> {
    let is_freed = alloc::vec::Vec::from_iter(best.iter().map(|_| random.fraction() < freed_share));
    for &number in root
        .used
        .iter()
        .filter(|&&column| !root.program.is_cost(column))
    {
        let column = root.program.columns[number as usize];
        let (value, (min, max)) = (column.value(best), column.bounds(domains));
        let agrees = (root.values[number as usize] - value as f64).abs() < 0.1;
        if agrees && !is_freed[column.var().index()] && (min..=max).contains(&value) {
            column.set_bounds(domains, value, value)?;
        }
    }
    Ok(())
}
