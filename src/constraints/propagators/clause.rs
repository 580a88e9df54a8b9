//! At least one of some literals is true.
//!
//! Unit propagation, which is domain consistency, in O(n). It is woken only by a literal that
//! becomes false, and stops looking at the second open one. A variable may stand twice, at the
//! price of less pruning.

use super::prelude::*;

pub(crate) struct Clause<L>(pub(crate) L);

impl<L: AsRef<[Literal]> + Send + Sync> Propagator for Clause<L> {
    fn watches(&self, watch: Watch<'_>) {
        for literal in self.0.as_ref() {
            watch(literal.var, literal.falsified());
        }
    }

    fn propagate(&self, domains: &mut Domains) -> Run {
        let mut open = None;
        for literal in self.0.as_ref() {
            match literal.truth(domains) {
                Some(true) => return Ok(Entailed),
                Some(false) => {}
                None if open.is_some() => return Ok(Fixpoint),
                None => open = Some(literal),
            }
        }
        open.ok_or(Conflict)?.set(domains, true).map(|()| Entailed)
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        (self.0.as_ref().iter()).for_each(|&literal| reason.holds(!literal));
        true
    }

    fn effort(&self) -> Effort {
        match self.0.as_ref().len() {
            ..=4 => Effort::Constant,
            _ => Effort::Linear,
        }
    }
}
