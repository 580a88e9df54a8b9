//! The literals that compare one variable with a constant. Each is made once, and all those of a
//! variable share their propagators.

use alloc::vec::Vec;
use core::mem;

use super::compiler::{Compiled, Compiler, Flags};
use super::records::Record;
use crate::constraints::Var;
use crate::constraints::engine::{Branch, Literal, Test};
use crate::constraints::propagators::{BoundFlags, ValueFlags};

impl Compiler {
    /// The literal that `var` is `value`. It may be `target`.
    pub(super) fn equality(
        &mut self,
        var: Var,
        value: i64,
        target: Option<Literal>,
    ) -> Compiled<Literal> {
        if !self.domains.contains(var, value) {
            return self.truth(false);
        }
        let sides = [Test::Equal, Test::Differs].map(|test| Branch::new(var, test, value));
        self.flag(|compiler| &mut compiler.equalities, sides, target)
    }

    /// The literal that `var` is at most `value`, which lies within its bounds. It may be `target`.
    pub(super) fn ceiling(
        &mut self,
        var: Var,
        value: i64,
        target: Option<Literal>,
    ) -> Compiled<Literal> {
        let sides = [
            Branch::new(var, Test::AtMost, value),
            Branch::new(var, Test::AtLeast, value + 1),
        ];
        self.flag(|compiler| &mut compiler.ceilings, sides, target)
    }

    fn flag(
        &mut self,
        flags: fn(&mut Self) -> &mut Flags,
        [if_true, if_false]: [Branch; 2],
        target: Option<Literal>,
    ) -> Compiled<Literal> {
        let key = (if_true.var.number, if_true.value);
        if let Some(&known) = flags(self).get(&key) {
            return Ok(known);
        }
        let truth = self.literal_for(target)?;
        self.records.add(Record::Flag(if_true, truth));
        self.wiring.add_implication(truth, if_true);
        self.wiring.add_implication(!truth, if_false);
        flags(self).insert(key, truth);
        Ok(truth)
    }

    /// Adds the propagators for all such literals.
    pub(super) fn post_flags(&mut self) {
        let equalities = mem::take(&mut self.equalities);
        for (var, flags) in self.by_variable(equalities) {
            let mut rest = &flags[..];
            while let Some(&(base, _)) = rest.first() {
                let near;
                (near, rest) = rest.split_at(rest.partition_point(|flag| flag.0 - base < 64));
                self.add(ValueFlags::new(var, near));
            }
        }
        let ceilings = mem::take(&mut self.ceilings);
        for (var, flags) in self.by_variable(ceilings) {
            let flags = flags.into();
            self.add(BoundFlags { var, flags });
        }
    }

    fn by_variable(&self, flags: Flags) -> Vec<(Var, Vec<(i64, Literal)>)> {
        let flags = Vec::from_iter(flags);
        let group = |group: &[((u32, i64), Literal)]| {
            let (number, model) = (group[0].0.0, self.model);
            let flags = group.iter().map(|&((_, value), literal)| (value, literal));
            (Var { number, model }, flags.collect())
        };
        flags.chunk_by(|a, b| a.0.0 == b.0.0).map(group).collect()
    }
}
