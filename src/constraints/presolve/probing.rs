//! Trying both values of each variable that has two (Savelsbergh 1994).
//!
//! A value that fails is removed. A variable that both values fix is fixed, or is an alias of the
//! one that was tried.

use alloc::{vec, vec::Vec};

use super::aliases::{Alias, Aliases};
use crate::constraints::Var;
use crate::constraints::engine::{Conflict, Engine, Network, Standing};
use crate::constraints::pace::Pace;

/// Probing may do the work of running every propagator once. Each finding earns it this much more,
/// until it has had `MOST_EARNED`.
const WORK_A_FINDING: u64 = 1 << 10;
const MOST_EARNED: u64 = 1 << 19;

/// Leaves `engine` at a node where all that was found holds.
pub(super) async fn probe(
    engine: &mut Engine,
    network: &Network,
    aliases: &mut Aliases,
    pace: &mut Pace,
) -> Result<(), Conflict> {
    let (size, mut earned, mut spent) = (network.size(), 0, 0);
    // The value of each variable under the latest low value that fixed it, and whose that was.
    let mut if_low = vec![None; engine.domains.len()];
    for var in engine.vars() {
        if spent > size + MOST_EARNED.min(earned) || engine.standing != Standing::Fixpoint {
            break;
        }
        let (low, high) = engine.domains.bounds(var);
        if high - low != 1 || aliases.find(var).var != var {
            continue;
        }
        let (mut forced, mut findings, start) = (Vec::new(), 0, engine.work());
        for (value, other_value) in [(low, high), (high, low)] {
            engine.push_level();
            engine.narrow(network, &mut (), |domains| domains.fix(var, value));
            if engine.standing == Standing::Failed {
                forced.push((var, other_value));
            }
            for number in engine.domains.changed_here() {
                let other = Var { number, ..var };
                let Some(now) = engine.domains.value(other) else {
                    continue;
                };
                match if_low[other.index()] {
                    _ if value == low => if_low[other.index()] = Some((now, var)),
                    Some((before, tried)) if tried == var && before == now => {
                        forced.push((other, now))
                    }
                    Some((before, tried)) if tried == var && before.abs_diff(now) == 1 => {
                        let sign = now - before;
                        findings += u64::from(aliases.find(other).var != var);
                        aliases.join(
                            other,
                            Alias {
                                sign,
                                var,
                                offset: (before - sign * low).into(),
                            },
                        );
                    }
                    _ => {}
                }
            }
            engine.ascend();
        }
        if !forced.is_empty() {
            engine.narrow(network, &mut (), |domains| {
                (forced.iter()).try_for_each(|&(var, value)| domains.fix(var, value))
            });
        }
        earned += WORK_A_FINDING * (findings + forced.len() as u64);
        let work = 16 + engine.work() - start;
        spent += work;
        pace.spend(work as usize).await;
    }
    match engine.standing {
        Standing::Failed => Err(Conflict),
        _ => Ok(()),
    }
}
