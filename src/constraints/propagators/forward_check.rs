//! Any test of some variables' values, which is as true as a literal.
//!
//! Forward checking (Haralick and Elliott 1980): when one variable is left unfixed, and has at most
//! 4,096 values, each is tested, over several steps if that is slow. A variable may stand twice.

use alloc::sync::Arc;

use super::prelude::*;
use crate::constraints::syntax::Global;
use crate::constraints::var::LIMIT;

const MOST_TESTS: u64 = 4096;

pub(crate) struct ForwardCheck {
    views: Box<[View]>,
    test: Arc<Global>,
    truth: Literal,
    wake: Wake,
    /// About how many operations a test takes.
    work: u64,
}

impl ForwardCheck {
    pub(crate) fn new(
        domains: &Domains,
        views: Vec<View>,
        (test, work): (Arc<Global>, u64),
        truth: Literal,
    ) -> Self {
        let few = views
            .iter()
            .all(|view| domains.size(view.var) <= MOST_TESTS);
        let (views, wake) = (views.into(), if few { Wake::Fixed } else { Wake::Any });
        Self {
            views,
            test,
            truth,
            wake,
            work,
        }
    }
}

impl Propagator for ForwardCheck {
    fn watches(&self, watch: Watch<'_>) {
        self.views
            .iter()
            .for_each(|view| watch(view.var, self.wake));
        watch(self.truth.var, Wake::Fixed);
    }

    fn propagate(&self, domains: &mut Domains) -> Run {
        let vars = self.views.iter().map(|view| view.var);
        let mut open = vars.filter(|&var| !domains.is_fixed(var));
        let (last, wanted) = (open.next(), self.truth.truth(domains));
        if let Some(last) = last
            && (wanted.is_none() || open.any(|var| var != last) || domains.size(last) > MOST_TESTS)
        {
            return Ok(Fixpoint);
        }
        domains.with_scratch(|domains, values: &mut Vec<i64>| {
            let mut holds = |domains: &Domains, tried: i64| {
                values.clear();
                values.extend(
                    (self.views.iter())
                        .map(|view| view.value(domains).unwrap_or_else(|| tried + view.offset)),
                );
                self.test.violations(values) == 0
            };
            let Some(last) = last else {
                domains.afford(1, self.work);
                let holds = holds(domains, 0);
                return self.truth.set(domains, holds).map(|()| Entailed);
            };
            // The cell says how far above the least of all values the untested ones begin.
            let first = domains.cell(0) as i64 - LIMIT;
            let (mut tests, mut next) = (domains.afford(domains.size(last), self.work), None);
            domains.retain(last, |domains, tried| {
                if tried >= first && tests > 0 {
                    tests -= 1;
                    return Some(holds(domains, tried)) == wanted;
                }
                next = next.or(Some(tried).filter(|_| tried >= first));
                true
            })?;
            next.map_or(Ok(Entailed), |next| {
                domains.set_cell(0, (next + LIMIT) as u64);
                Ok(Again)
            })
        })
    }

    fn cells(&self) -> usize {
        1
    }
}
