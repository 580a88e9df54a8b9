//! Of two tasks of fixed, positive lengths, a literal says which ends before the other starts.
//!
//! Bounds consistency, in O(1).

use super::prelude::*;
use super::reasons::{breaks_row, difference};

pub(crate) struct Order {
    /// The start and the length of each.
    pub(crate) tasks: [(Var, i64); 2],
    pub(crate) first_leads: Literal,
}

impl Propagator for Order {
    fn watches(&self, watch: Watch<'_>) {
        self.tasks
            .iter()
            .for_each(|task| watch(task.0, Wake::Bounds));
        watch(self.first_leads.var, Wake::Fixed);
    }

    fn propagate(&self, domains: &mut Domains) -> Run {
        let [a, b] = self.tasks;
        let first_leads = match self.first_leads.truth(domains) {
            Some(known) => known,
            None => {
                let may_lead = domains.min(a.0) + a.1 <= domains.max(b.0);
                if may_lead && domains.min(b.0) + b.1 <= domains.max(a.0) {
                    return Ok(Fixpoint);
                }
                self.first_leads.set(domains, may_lead)?;
                may_lead
            }
        };
        let ((early, length), (late, _)) = if first_leads { (a, b) } else { (b, a) };
        domains.set_min(late, domains.min(early) + length)?;
        domains.set_max(early, domains.max(late) - length)?;
        let apart = domains.max(early) + length <= domains.min(late);
        Ok(if apart { Entailed } else { Fixpoint })
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        let [a, b] = self.tasks;
        let (early, late) = match reason.truth(self.first_leads) {
            Some(true) => (a, b),
            Some(false) => (b, a),
            None => return false,
        };
        breaks_row(reason, difference(early.0, late.0), early.1)
    }

    fn effort(&self) -> Effort {
        Effort::Constant
    }
}
