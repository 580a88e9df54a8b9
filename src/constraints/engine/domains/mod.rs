//! The values that each variable may still take.

mod cells;
mod narrowing;

use alloc::{boxed::Box, vec::Vec};
use core::{fmt, iter};

use super::holes::{self, Holes, Place, WIDEST_BITMAP, run_of_bits};
use super::log::{Cause, Log};
use crate::constraints::Var;
use cells::Scratch;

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
}

impl fmt::Debug for Domains {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bounds = self.slots.iter().map(|slot| slot.min..=slot.max);
        f.debug_list().entries(bounds).finish()
    }
}
