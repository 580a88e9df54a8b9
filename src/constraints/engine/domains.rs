//! The values that each variable may still take.

use alloc::{boxed::Box, vec::Vec};
use core::any::Any;
use core::{fmt, iter};

use super::holes::{self, Holes, Place, WIDEST_BITMAP, WIDEST_SIEVE, run_of_bits};
use super::log::{Cause, Log};
use crate::constraints::{Set, Var};
use crate::support::lists::Lists;
use crate::support::set_bits::set_bits;

/// A proof that no solution is left at this node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Conflict;

/// What a change did, as bits. One that only made holes has none.
pub(super) mod event {
    pub(in super::super) const MIN: u8 = 1;
    pub(in super::super) const MAX: u8 = 2;
    pub(in super::super) const FIXED: u8 = 4;
}

/// One domain, which is never empty. Its form is chosen when it gets a first hole.
#[derive(Clone, Copy, Debug)]
struct Slot {
    min: i64,
    max: i64,
    /// 0 for a whole range. Otherwise, in the form `INLINE`, bit `i` says that `min + i` is
    /// missing, and in the other forms this counts the missing values.
    holes: u64,
    /// `INLINE`, `GAPS`, or the start of a bitmap.
    form: u32,
    /// The depth at which it last went on the trail, so that it goes there once a node.
    saved_at: u32,
}

const INLINE: u32 = u32::MAX;
const GAPS: u32 = u32::MAX - 1;

impl Slot {
    #[inline]
    fn place(&self, var: Var) -> Place {
        match self.form {
            GAPS => Place::Gaps(var.number),
            start => Place::Bitmap(start as usize),
        }
    }
}

/// Each propagator's working memory. A copy starts without any.
#[derive(Default)]
struct Scratch(Vec<Option<Box<dyn Any + Send + Sync>>>);

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// The values that each variable may still take, as a [`Propagator`](super::Propagator) sees them.
///
/// Domains of any width are exact. A change that would empty one is not made, and returns
/// [`Conflict`]. Every change is taken back when the search backtracks. The variables given to
/// these methods must be the model's own: another's may panic.
#[derive(Clone)]
pub struct Domains {
    slots: Vec<Slot>,
    trail: Vec<(u32, Slot)>,
    holes: Holes,
    /// The lengths of the trails on entering each node of the path.
    levels: Vec<(usize, holes::Mark)>,
    /// The variables and events that have woken nobody yet.
    pub(super) changes: Vec<(Var, u8)>,
    /// The running propagator, and where its cells start.
    pub(super) running: (u32, u32),
    scratch: Scratch,
    /// Only a search that learns has one.
    pub(super) log: Option<Box<Log>>,
    /// The work that propagators have charged.
    pub(super) charged: u64,
    /// How much more this step may spend on jobs that can be cut short.
    pub(super) allowance: u64,
}

impl Domains {
    /// The least value of `var`.
    #[inline(always)]
    pub fn min(&self, var: Var) -> i64 {
        self.slots[var.index()].min
    }

    /// The greatest value of `var`.
    #[inline(always)]
    pub fn max(&self, var: Var) -> i64 {
        self.slots[var.index()].max
    }

    /// The value of `var`, if it has only one left.
    #[inline(always)]
    pub fn value(&self, var: Var) -> Option<i64> {
        let (min, max) = self.bounds(var);
        (min == max).then_some(min)
    }

    /// The least and the greatest value of `var`.
    #[inline(always)]
    pub fn bounds(&self, var: Var) -> (i64, i64) {
        let slot = &self.slots[var.index()];
        (slot.min, slot.max)
    }

    /// Whether `var` has only one value left.
    #[inline(always)]
    pub fn is_fixed(&self, var: Var) -> bool {
        self.value(var).is_some()
    }

    /// How many values `var` has.
    #[inline(always)]
    pub fn size(&self, var: Var) -> u64 {
        let slot = &self.slots[var.index()];
        let missing = match slot.form {
            INLINE if slot.holes != 0 => slot.holes.count_ones().into(),
            _ => slot.holes,
        };
        (slot.max - slot.min) as u64 + 1 - missing
    }

    /// Whether `var` may take `value`.
    #[inline(always)]
    pub fn contains(&self, var: Var, value: i64) -> bool {
        let slot = &self.slots[var.index()];
        let offset = value.wrapping_sub(slot.min) as u64;
        let inside = offset <= (slot.max - slot.min) as u64;
        match slot.form {
            INLINE => inside & (slot.holes.wrapping_shr(offset as u32) & 1 == 0),
            _ => inside && (slot.holes == 0 || !self.holes.has(slot.place(var), value)),
        }
    }

    /// The values of `var`, in rising order.
    #[inline]
    pub fn values(&self, var: Var) -> impl Iterator<Item = i64> {
        let mut base = self.min(var);
        let mut bits = self.word(var, base);
        iter::from_fn(move || {
            if bits == 0 {
                base = self.next_value(var, base + 64)?;
                bits = self.word(var, base);
            }
            let value = base + i64::from(bits.trailing_zeros());
            bits &= bits - 1;
            Some(value)
        })
    }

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

    /// One of the running propagator's [`cells`](super::Propagator::cells).
    #[inline(always)]
    pub fn cell(&self, index: usize) -> u64 {
        self.holes.pool.words[self.running.1 as usize + index]
    }

    /// Changes one of the running propagator's cells, until the search backtracks.
    #[inline(always)]
    pub fn set_cell(&mut self, index: usize, value: u64) {
        self.holes.pool.set(self.running.1 as usize + index, value);
    }

    /// Lends the running propagator its own working memory, so that it need not allocate.
    ///
    /// That is as the last run left it, wherever in the tree that was, or else new. What the
    /// propagator removes must not depend on it.
    #[inline]
    pub fn with_scratch<T: Any + Default + Send + Sync, R>(
        &mut self,
        work: impl FnOnce(&mut Self, &mut T) -> R,
    ) -> R {
        let owner = self.running.0 as usize;
        if self.scratch.0.len() <= owner {
            self.scratch.0.resize_with(owner + 1, || None);
        }
        let kept = self.scratch.0[owner].take();
        let mut scratch: Box<T> = kept.and_then(|any| any.downcast().ok()).unwrap_or_default();
        let result = work(self, &mut scratch);
        self.scratch.0[owner] = Some(scratch);
        result
    }
}

/// Shortcuts for the library's propagators, which do nothing that the public methods cannot.
impl Domains {
    /// Counts work beyond one pass over the running propagator's variables, so that the solver's
    /// turns stay fair and short.
    #[inline(always)]
    pub(crate) fn charge(&mut self, work: usize) {
        self.charged = self.charged.wrapping_add(work as u64);
    }

    /// How many of `count` pieces of a job the running propagator may do now, each of which takes
    /// `work`. That is at least one. If it is not all, the propagator returns `Again`, and propagation
    /// pauses, to run it again in the next step.
    pub(crate) fn afford(&mut self, count: u64, work: u64) -> u64 {
        let count = count.min(self.allowance.div_ceil(work).max(1));
        self.allowance = self.allowance.saturating_sub(count * work);
        self.charged = self.charged.wrapping_add(count * work);
        count
    }

    /// The first cells of the running propagator.
    #[inline(always)]
    pub(crate) fn cells<const N: usize>(&self) -> [u64; N] {
        let cells = &self.holes.pool.words[self.running.1 as usize..][..N];
        core::array::from_fn(|at| cells[at])
    }

    #[inline(always)]
    pub(crate) fn has_holes(&self, var: Var) -> bool {
        self.slots[var.index()].holes != 0
    }

    /// Whether holes in `var` are cheap, and so is looking at each of its values.
    #[inline(always)]
    pub(crate) fn is_small(&self, var: Var) -> bool {
        self.max(var) - self.min(var) < WIDEST_BITMAP
    }

    /// The least value of `var` from `from` up.
    #[inline]
    pub(crate) fn next_value(&self, var: Var, from: i64) -> Option<i64> {
        let slot = &self.slots[var.index()];
        let from = from.max(slot.min);
        (from <= slot.max).then(|| match slot.form {
            _ if slot.holes == 0 => from,
            INLINE => from + i64::from((slot.holes >> (from - slot.min)).trailing_ones()),
            _ => self.holes.skip_up(slot.place(var), from),
        })
    }

    /// The greatest value of `var` from `from` down, where `from` is within its bounds.
    #[inline]
    pub(crate) fn previous_value(&self, var: Var, from: i64) -> i64 {
        let slot = &self.slots[var.index()];
        match slot.form {
            _ if slot.holes == 0 => from,
            INLINE => from - i64::from((slot.holes << (63 - (from - slot.min))).leading_ones()),
            _ => self.holes.skip_down(slot.place(var), from),
        }
    }

    /// The value of `var` that has `rank` others below it. There must be one.
    pub(crate) fn nth_value(&self, var: Var, rank: u64) -> i64 {
        let slot = &self.slots[var.index()];
        let mut value = slot.min + rank as i64;
        match slot.form {
            _ if slot.holes == 0 => {}
            GAPS => {
                for (first, last) in self.holes.gaps_within(var.number, slot.min, slot.max) {
                    value += if first <= value {
                        last - first + 1
                    } else {
                        break;
                    };
                }
            }
            _ => value = self.values(var).nth(rank as usize).unwrap_or(slot.max),
        }
        value
    }

    /// The least value up to `last` that `var` lacks, after `from`, which it has. `last` is within
    /// its bounds.
    pub(crate) fn next_hole(&self, var: Var, from: i64, last: i64) -> Option<i64> {
        let slot = &self.slots[var.index()];
        match slot.form {
            _ if slot.holes == 0 => None,
            GAPS => Some(self.holes.gaps_within(var.number, from, last).next()?.0),
            _ => (from..=last).find(|&value| !self.contains(var, value)),
        }
    }

    /// Which of the 64 values from `base` on `var` has, as bits.
    #[inline(always)]
    pub(crate) fn word(&self, var: Var, base: i64) -> u64 {
        let slot = &self.slots[var.index()];
        if base > slot.max || base < slot.min - 63 {
            return 0;
        }
        let from = base.max(slot.min);
        let holes = match slot.form {
            INLINE => slot.holes.wrapping_shr((from - slot.min) as u32),
            _ if slot.holes == 0 => 0,
            _ => self.holes.word(slot.place(var), from),
        };
        (run_of_bits(0, slot.max - from) & !holes) << (from - base)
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
}

/// Making changes, and taking them back.
impl Domains {
    pub(crate) fn new() -> Self {
        Self {
            slots: Vec::new(),
            trail: Vec::new(),
            holes: Holes::default(),
            levels: Vec::new(),
            changes: Vec::new(),
            running: (0, 0),
            scratch: Scratch::default(),
            log: None,
            charged: 0,
            allowance: 0,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.slots.len()
    }

    pub(crate) fn add(&mut self, min: i64, max: i64) {
        self.slots.push(Slot {
            min,
            max,
            holes: 0,
            form: INLINE,
            saved_at: 0,
        });
    }

    /// The numbers of the variables that have changed at the current node.
    pub(crate) fn changed_here(&self) -> impl Iterator<Item = u32> {
        let first = self.levels.last().map_or(0, |level| level.0);
        self.trail[first..].iter().map(|entry| entry.0)
    }

    /// Where the cells of the next propagator will start.
    pub(crate) fn next_cell(&self) -> usize {
        self.holes.pool.words.len()
    }

    /// Adds to the cells that count a variable which has just been fixed.
    #[inline(always)]
    pub(super) fn tally(&mut self, tallies: &Lists<(usize, u64)>, var: Var) {
        for &(cell, amount) in tallies.get(2 * var.index() + (self.min(var) & 1) as usize) {
            self.holes.pool.add(cell, amount);
        }
    }

    #[inline(always)]
    pub(super) fn pool(&mut self) -> &mut holes::Pool {
        &mut self.holes.pool
    }

    /// Makes `count` cells, and returns where they start.
    pub(super) fn add_cells(&mut self, count: usize) -> u32 {
        let words = &mut self.holes.pool.words;
        words.resize(words.len() + count, 0);
        (words.len() - count) as u32
    }

    /// Frees what only backtracking above the root would need.
    pub(super) fn make_root(&mut self) {
        self.forget_trail();
        (self.changes, self.scratch) = Default::default();
    }

    #[inline(always)]
    pub(crate) fn log(&self) -> Option<&Log> {
        self.log.as_deref()
    }

    /// Says why the next changes are made, if a log is kept.
    #[inline(always)]
    pub(crate) fn set_cause(&mut self, cause: Cause) {
        if let Some(log) = &mut self.log {
            log.cause = cause;
        }
    }

    /// No level is open.
    pub(super) fn forget_trail(&mut self) {
        self.holes.forget_trail();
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

    #[inline]
    pub(super) fn push_level(&mut self) {
        self.levels.push((self.trail.len(), self.holes.mark()));
    }

    #[inline]
    pub(super) fn pop_level(&mut self) {
        if let Some((length, mark)) = self.levels.pop() {
            for (var, slot) in self.trail.drain(length..) {
                self.slots[var as usize] = slot;
            }
            self.holes.restore(mark);
        }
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
    fn expect_many_holes(&mut self, var: Var) {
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

impl fmt::Debug for Domains {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bounds = self.slots.iter().map(|slot| slot.min..=slot.max);
        f.debug_list().entries(bounds).finish()
    }
}
