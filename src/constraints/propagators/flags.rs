//! Literals that say whether one variable has a given value, or is at most a given value.
//!
//! These set the literals from the variable, in O(1) for each that is decided, however many there
//! are. The other way round is left to the engine's implications. Together they are domain
//! consistent. A literal may stand twice.

use super::prelude::*;
use super::reasons::lacks_value;
use crate::support::set_bits::set_bits;

/// The literals for values that lie within 64 of each other.
pub(crate) struct ValueFlags {
    var: Var,
    base: i64,
    /// Bit `i` says that `base + i` has a literal, which is then `literals[i]`.
    flagged: u64,
    literals: Box<[Literal]>,
}

impl ValueFlags {
    /// `flags` is not empty, and its values rise.
    pub(crate) fn new(var: Var, flags: &[(i64, Literal)]) -> Self {
        let (base, mut flagged, mut literals) = (flags[0].0, 0, Vec::new());
        for &(value, literal) in flags {
            flagged |= 1 << (value - base);
            literals.resize((value - base) as usize + 1, literal);
        }
        Self {
            var,
            base,
            flagged,
            literals: literals.into(),
        }
    }
}

impl Propagator for ValueFlags {
    fn watches(&self, watch: Watch<'_>) {
        watch(self.var, Wake::Any);
    }

    fn propagate(&self, domains: &mut Domains) -> Run {
        // The cell has the values whose literals are known to be false.
        let (open, present) = (
            self.flagged & !domains.cell(0),
            domains.word(self.var, self.base),
        );
        let (left, is_fixed) = (open & present, domains.is_fixed(self.var));
        for bit in set_bits(open & !present) {
            self.literals[bit as usize].set(domains, false)?;
        }
        if left == 0 {
            return Ok(Entailed);
        }
        if is_fixed {
            self.literals[left.trailing_zeros() as usize].set(domains, true)?;
            return Ok(Entailed);
        }
        domains.set_cell(0, self.flagged & !left);
        Ok(Fixpoint)
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        set_bits(self.flagged).any(|bit| {
            let (literal, value) = (self.literals[bit as usize], self.base + i64::from(bit));
            if !reason.may_concern(literal.var) {
                return false;
            }
            let truth = match literal.truth(&reason.past) {
                Some(true) if lacks_value(reason, self.var, value) => true,
                Some(false) if reason.value(self.var) == Some(value) => {
                    reason.equals(self.var, value);
                    false
                }
                _ => return false,
            };
            reason.holds(literal.equal_to(truth));
            true
        })
    }

    fn effort(&self) -> Effort {
        Effort::Constant
    }

    fn cells(&self) -> usize {
        1
    }
}

pub(crate) struct BoundFlags {
    pub(crate) var: Var,
    /// Rising values, each with the literal that the variable is at most that.
    pub(crate) flags: Box<[(i64, Literal)]>,
}

impl Propagator for BoundFlags {
    fn watches(&self, watch: Watch<'_>) {
        watch(self.var, Wake::Bounds);
    }

    fn propagate(&self, domains: &mut Domains) -> Run {
        // The cells count the literals that are decided, from each end.
        let (min, max) = domains.bounds(self.var);
        let (mut first, mut end) = (
            domains.cell(0) as usize,
            self.flags.len() - domains.cell(1) as usize,
        );
        while first < end && self.flags[first].0 < min {
            self.flags[first].1.set(domains, false)?;
            first += 1;
        }
        while first < end && self.flags[end - 1].0 >= max {
            self.flags[end - 1].1.set(domains, true)?;
            end -= 1;
        }
        if first == end {
            return Ok(Entailed);
        }
        domains.set_cell(0, first as u64);
        domains.set_cell(1, (self.flags.len() - end) as u64);
        Ok(Fixpoint)
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        let (min, max) = reason.past.bounds(self.var);
        reason.work += self.flags.len() as u64 / 2;
        for &(value, literal) in &self.flags {
            if reason.may_concern(literal.var) {
                match literal.truth(&reason.past) {
                    Some(true) if min > value => reason.at_least(self.var, value + 1),
                    Some(false) if max <= value => reason.at_most(self.var, value),
                    _ => continue,
                }
                return reason.truth(literal).is_some();
            }
        }
        false
    }

    fn effort(&self) -> Effort {
        Effort::Constant
    }

    fn cells(&self) -> usize {
        2
    }
}
