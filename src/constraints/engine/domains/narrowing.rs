//! Removing values from domains.

use alloc::vec::Vec;

use super::{Conflict, Domains, GAPS, INLINE, Slot, event};
use crate::constraints::engine::holes::{Place, WIDEST_BITMAP, WIDEST_SIEVE, run_of_bits};
use crate::constraints::engine::log::Log;
use crate::constraints::{Set, Var};
use crate::support::set_bits::set_bits;

impl Domains {
    /// Removes the values of `var` below `min`.
    #[inline(always)]
    pub fn set_min(&mut self, var: Var, min: i64) -> Result<(), Conflict> {
        match min > self.min(var) {
            true => self.raise(var, min),
            false => Ok(()),
        }
    }

    /// Removes the values of `var` above `max`.
    #[inline(always)]
    pub fn set_max(&mut self, var: Var, max: i64) -> Result<(), Conflict> {
        match max < self.max(var) {
            true => self.lower(var, max),
            false => Ok(()),
        }
    }

    /// Removes every value of `var` but `value`.
    #[inline]
    pub fn fix(&mut self, var: Var, value: i64) -> Result<(), Conflict> {
        if !self.contains(var, value) {
            return Err(Conflict);
        }
        match self.is_fixed(var) {
            true => Ok(()),
            false => self.fix_present(var, value),
        }
    }

    /// Removes `value` from `var`, if it is there.
    #[inline(always)]
    pub fn remove(&mut self, var: Var, value: i64) -> Result<(), Conflict> {
        match self.contains(var, value) {
            true => self.remove_present(var, value),
            false => Ok(()),
        }
    }

    /// Removes each value of `var` for which `keep` is false. It looks at every value.
    #[inline]
    pub fn retain(
        &mut self,
        var: Var,
        mut keep: impl FnMut(&Self, i64) -> bool,
    ) -> Result<(), Conflict> {
        let mut next = Some(self.min(var));
        while let Some(base) = next {
            let mut dropped = 0;
            for bit in set_bits(self.word(var, base)) {
                dropped |= u64::from(!keep(self, base + i64::from(bit))) << bit;
            }
            self.remove_word(var, base, dropped)?;
            next = self.next_value(var, base + 64);
        }
        Ok(())
    }

    /// Removes `base + i` for each set bit `i`.
    #[inline(always)]
    pub(crate) fn remove_word(&mut self, var: Var, base: i64, bits: u64) -> Result<(), Conflict> {
        match bits & self.word(var, base) {
            0 => Ok(()),
            present => self.remove_present_word(var, base, present),
        }
    }

    #[inline(always)]
    pub(crate) fn set_bounds(&mut self, var: Var, min: i64, max: i64) -> Result<(), Conflict> {
        let slot = &self.slots[var.index()];
        match (min > slot.min) | (max < slot.max) {
            true => self.confine(var, min, max),
            false => Ok(()),
        }
    }

    /// As `fix`, for a variable of 0 and 1.
    #[inline(always)]
    pub(crate) fn fix_bit(&mut self, var: Var, value: i64) -> Result<(), Conflict> {
        match self.value(var) {
            Some(own) => (own == value).then_some(()).ok_or(Conflict),
            None => self.fix_present(var, value),
        }
    }

    pub(crate) fn remove_range(&mut self, var: Var, low: i64, high: i64) -> Result<(), Conflict> {
        let (min, max) = self.bounds(var);
        if low > high || self.next_value(var, low).is_none_or(|next| next > high) {
            Ok(())
        } else if low <= min {
            self.raise(var, high.saturating_add(1))
        } else if high >= max {
            self.lower(var, low - 1)
        } else if max - min < 64 {
            self.remove_word(var, min, run_of_bits(low - min, high - min))
        } else {
            self.with_log(|log, domains| log.note_inner_range(domains, var, low, high));
            self.add_wide_holes(var, low, high);
            Ok(())
        }
    }

    /// Removes the values that are not in `set`.
    pub(crate) fn restrict(&mut self, var: Var, set: &Set) -> Result<(), Conflict> {
        let (min, max) = set.bounds().ok_or(Conflict)?;
        self.set_bounds(var, min, max)?;
        if set.runs().len() as u64 > max.abs_diff(min) / 256 {
            self.expect_many_holes(var);
        }
        let mut gaps = set.runs().windows(2);
        gaps.try_for_each(|pair| self.remove_range(var, pair[0].1 + 1, pair[1].0 - 1))
    }

    /// Lets the log make a change, if there is one. The domains are without it meanwhile, so that
    /// the change is logged once.
    #[inline(always)]
    fn with_log<T>(&mut self, change: impl FnOnce(&mut Log, &mut Self) -> T) -> Option<T> {
        self.log.as_ref()?;
        let mut log = self.log.take()?;
        let result = change(&mut log, self);
        self.log = Some(log);
        Some(result)
    }

    #[inline(never)]
    fn confine_logged(&mut self, var: Var, min: i64, max: i64) -> Result<(), Conflict> {
        let result = self.with_log(|log, domains| log.set_bounds(domains, var, min, max));
        result.unwrap_or(Ok(()))
    }

    #[inline(never)]
    fn remove_logged(&mut self, var: Var, base: i64, bits: u64) -> Result<(), Conflict> {
        let result = self.with_log(|log, domains| log.remove_word(domains, var, base, bits));
        result.unwrap_or(Ok(()))
    }

    /// Fixes a variable that has `value` and others.
    #[inline(always)]
    fn fix_present(&mut self, var: Var, value: i64) -> Result<(), Conflict> {
        if self.log.is_some() {
            return self.confine_logged(var, value, value);
        }
        self.replace(var, value, value, 0);
        Ok(())
    }

    /// Every change ends here.
    #[inline(always)]
    fn replace(&mut self, var: Var, min: i64, max: i64, holes: u64) -> &mut Slot {
        let (slot, depth) = (&mut self.slots[var.index()], self.levels.len() as u32);
        if slot.saved_at != depth {
            self.trail.push((var.number, *slot));
            slot.saved_at = depth;
        }
        let events = (u8::from(min != slot.min) * event::MIN)
            | (u8::from(max != slot.max) * event::MAX)
            | (u8::from(min == max) * event::FIXED);
        self.changes.push((var, events));
        (slot.min, slot.max, slot.holes) = (min, max, holes);
        slot
    }

    /// Narrows a domain to `min..=max`, which leaves out at least one of its bounds.
    fn confine(&mut self, var: Var, min: i64, max: i64) -> Result<(), Conflict> {
        if self.log.is_some() {
            return self.confine_logged(var, min, max);
        }
        let slot = &self.slots[var.index()];
        let (min, max) = (min.max(slot.min), max.min(slot.max));
        if min > max {
            Err(Conflict)
        } else if slot.holes == 0 {
            self.replace(var, min, max, 0);
            Ok(())
        } else if slot.form == INLINE {
            let (base, present) = (slot.min, !slot.holes);
            self.set_word(var, base, present & run_of_bits(min - base, max - base))
        } else {
            self.confine_wide(var, min, max)
        }
    }

    /// As `confine`, where the holes are not inline, and the range lies within the bounds.
    #[inline(never)]
    fn confine_wide(&mut self, var: Var, min: i64, max: i64) -> Result<(), Conflict> {
        let slot = self.slots[var.index()];
        if max - min < 64 {
            return self.set_word(var, min, self.word(var, min) & run_of_bits(0, max - min));
        }
        let (place, mut new) = (slot.place(var), slot);
        if min > slot.min {
            new.min = self.holes.skip_up(place, min);
            new.holes -= self.holes.count(place, slot.min, new.min);
        }
        if new.min > max {
            return Err(Conflict);
        }
        if max < slot.max {
            new.max = self.holes.skip_down(place, max);
            new.holes -= self.holes.count(place, new.max, slot.max);
        }
        self.replace(var, new.min, new.max, new.holes);
        Ok(())
    }

    #[inline(always)]
    fn raise(&mut self, var: Var, min: i64) -> Result<(), Conflict> {
        self.confine(var, min, i64::MAX)
    }

    #[inline(always)]
    fn lower(&mut self, var: Var, max: i64) -> Result<(), Conflict> {
        self.confine(var, i64::MIN, max)
    }

    fn remove_present(&mut self, var: Var, value: i64) -> Result<(), Conflict> {
        if self.log.is_some() {
            return self.remove_logged(var, value, 1);
        }
        let slot = self.slots[var.index()];
        if (slot.form == INLINE || slot.holes == 0) && slot.max - slot.min < 64 {
            let present = run_of_bits(0, slot.max - slot.min) & !slot.holes;
            self.set_word(var, slot.min, present ^ 1 << (value - slot.min))
        } else if value == slot.min {
            self.raise(var, value + 1)
        } else if value == slot.max {
            self.lower(var, value - 1)
        } else {
            self.add_wide_holes(var, value, value);
            Ok(())
        }
    }

    fn remove_present_word(&mut self, var: Var, base: i64, bits: u64) -> Result<(), Conflict> {
        if self.log.is_some() {
            return self.remove_logged(var, base, bits);
        }
        let (min, max) = self.bounds(var);
        if max - min >= 64 {
            if bits.count_ones() > 1 {
                self.expect_many_holes(var);
            }
            // Runs go at once, with any holes between their values.
            let (kept, mut bits) = (self.word(var, base) & !bits, bits);
            while bits != 0 {
                let first = i64::from(bits.trailing_zeros());
                let last = (first + i64::from((kept >> first).trailing_zeros())).min(64) - 1;
                self.remove_range(var, base + first, base + last)?;
                bits &= !run_of_bits(0, last);
            }
            return Ok(());
        }
        let bits = match base < min {
            true => bits >> (min - base),
            false => bits << (base - min),
        };
        self.set_word(var, min, self.word(var, min) ^ bits)
    }

    /// Makes the domain `base + i` for each set bit `i`.
    #[inline(always)]
    fn set_word(&mut self, var: Var, base: i64, bits: u64) -> Result<(), Conflict> {
        let last = i64::from(bits.checked_ilog2().ok_or(Conflict)?);
        let first = i64::from(bits.trailing_zeros());
        let holes = (!bits & run_of_bits(0, last)) >> first;
        self.replace(var, base + first, base + last, holes).form = INLINE;
        Ok(())
    }

    /// Gives a bitmap to a domain that would keep its holes in the map of gaps, if it is not huge.
    pub(crate) fn expect_many_holes(&mut self, var: Var) {
        let Slot {
            min,
            max,
            holes,
            form,
            ..
        } = self.slots[var.index()];
        if matches!(form, INLINE | GAPS) && (WIDEST_BITMAP..WIDEST_SIEVE).contains(&(max - min)) {
            let start = self.holes.new_bitmap(min, max);
            for (first, last) in Vec::from_iter(self.holes.gaps_within(var.number, min, max)) {
                self.holes.add(Place::Bitmap(start), first, last);
            }
            self.replace(var, min, max, holes).form = start as u32;
        }
    }

    /// Removes a range that lies strictly inside the domain, and holds a value of it.
    fn add_wide_holes(&mut self, var: Var, low: i64, high: i64) {
        let mut slot = self.slots[var.index()];
        // A bitmap from higher in the tree still serves.
        if slot.holes == 0 && matches!(slot.form, INLINE | GAPS) {
            slot.form = match self.is_small(var) {
                true => self.holes.new_bitmap(slot.min, slot.max) as u32,
                false => GAPS,
            };
        }
        let holes = slot.holes + self.holes.add(slot.place(var), low, high);
        self.replace(var, slot.min, slot.max, holes).form = slot.form;
    }
}
