//! The hot loop: many nodes a call, with a visitor inlined into it.
//!
//! It is as fast as a recursion because everything that it touches can stay in registers. The state
//! and the top frame are locals. Dead ends are never pushed. The frames that it does push go on a
//! trail of its own, which never grows inside the loop, and whose being empty is the only test for
//! the way out. They join the walk's stack when it returns.

use alloc::vec::Vec;
use core::mem;

use super::{Children, Entered, Frame, Phase, Slot, Visit, Walk};
use crate::budget::alarm::{TICK, ticks};
use crate::{Status, Tree};

type Trail<P> = Vec<(Frame<P>, <P as Tree>::Move)>;

// The loop is compiled in three forms. The last skips refused moves in a tight inner loop, whose
// registers would slow a model that refuses few.
const PLAIN: u8 = 0;
const FAST_PATH: u8 = 1;
const REFUSING: u8 = 2;

/// The first two forms return after this many refusals, so that the form can be chosen again.
const SAMPLE: u64 = 1 << 12;

/// Where a call starts.
struct Entry<I> {
    depth: usize,
    rest: Children<I>,
    /// It is used up on falling to [`ticks`], or when that rises past it.
    fuel: u64,
}

/// Where it ends.
struct Exit<P: Tree> {
    paused: bool,
    phase: Phase<P::Moves>,
    /// A last frame, for which the trail may have had no room.
    top: Option<(Frame<P>, P::Move)>,
    fuel: u64,
    refused: u64,
}

impl<P: Tree> Walk<P> {
    /// Walks `rest`, the current node's remaining children, until they or the `fuel` run out, the
    /// trail is full or the alarm rings. Returns whether `visit` paused before that.
    pub(super) fn run_fused(
        &mut self,
        rest: Children<P::Moves>,
        fuel: &mut u64,
        visit: &mut impl FnMut(Entered<'_, P>) -> Visit,
    ) -> bool {
        let most = (*fuel).min(TICK);
        let start = ticks() + most;
        let entry = Entry {
            depth: self.depth(),
            rest,
            fuel: start,
        };
        let (problem, state, trail) = (&self.problem, &mut self.state, &mut self.trail);
        let exit = if self.refuses_most {
            specialized::<P, REFUSING>(problem, state, trail, entry, visit)
        } else if problem.is_fast_path(state) {
            specialized::<P, FAST_PATH>(problem, state, trail, entry, visit)
        } else {
            specialized::<P, PLAIN>(problem, state, trail, entry, visit)
        };
        let room = self.trail.len() + usize::from(exit.top.is_some());
        for (frame, choice) in self.trail.drain(..).chain(exit.top) {
            self.frames.push(frame);
            self.path.push(choice);
        }
        self.trail.reserve(room);
        let drawn = (start - exit.fuel).min(most);
        if drawn >= SAMPLE {
            self.refuses_most = exit.refused > drawn / 4 * 3;
        }
        self.steps += drawn.saturating_sub(exit.refused);
        (*fuel, self.phase) = (*fuel - drawn, exit.phase);
        exit.paused
    }
}

/// A function of its own for each form, so that each has the registers to itself.
#[inline(never)]
fn specialized<P: Tree, const LOOP: u8>(
    problem: &P,
    state: &mut Slot<P::State>,
    trail: &mut Trail<P>,
    entry: Entry<P::Moves>,
    visit: &mut impl FnMut(Entered<'_, P>) -> Visit,
) -> Exit<P> {
    in_form(LOOP, problem, state, trail, entry, visit)
}

/// A build for debugging has one copy of this for all forms, and so less code to compile.
#[cfg_attr(not(debug_assertions), inline(always))]
fn in_form<P: Tree>(
    form: u8,
    problem: &P,
    state: &mut Slot<P::State>,
    trail: &mut Trail<P>,
    entry: Entry<P::Moves>,
    visit: &mut impl FnMut(Entered<'_, P>) -> Visit,
) -> Exit<P> {
    state.with_local(
        #[inline(always)]
        |state| {
            // This always holds. Testing it here is what lets the optimizer assume it in the loop.
            if form != REFUSING && problem.is_fast_path(state) != (form == FAST_PATH) {
                return Exit {
                    paused: false,
                    phase: Phase::Among(entry.rest),
                    top: None,
                    fuel: entry.fuel,
                    refused: 0,
                };
            }
            let mut local = mem::take(trail);
            let exit = fused(form, problem, state, &mut local, entry, visit);
            *trail = local;
            exit
        },
    )
}

/// At the top of each turn, `state` shows the node whose remaining moves are `rest`, and `trail`
/// holds its ancestors from the entry's depth down.
#[inline(always)]
fn fused<P: Tree>(
    form: u8,
    problem: &P,
    state: &mut P::State,
    trail: &mut Trail<P>,
    entry: Entry<P::Moves>,
    visit: &mut impl FnMut(Entered<'_, P>) -> Visit,
) -> Exit<P> {
    let (mut rest, mut fuel, mut refused) = (entry.rest, entry.fuel, 0);
    let (paused, phase, top) = 'walk: loop {
        if fuel <= ticks() {
            break (false, Phase::Among(rest), None);
        }
        let choice = loop {
            // If the fuel covers all that this node has left, the refusals need no count of it.
            if form == REFUSING
                && (rest.moves.size_hint().1)
                    .is_some_and(|left| left as u64 <= fuel.saturating_sub(ticks()))
            {
                let (allowed, drawn) = next_allowed(problem, state, &mut rest.moves);
                (fuel, rest.drawn) = (fuel.saturating_sub(drawn), rest.drawn + drawn);
                if let Some(choice) = allowed {
                    refused += drawn - 1;
                    break choice;
                }
                refused += drawn;
            } else if form == REFUSING && fuel <= ticks() {
                break 'walk (false, Phase::Among(rest), None);
            } else if let Some(choice) = rest.moves.next() {
                fuel -= 1;
                rest.drawn += 1;
                if problem.allows(state, &choice) {
                    break choice;
                }
                refused += 1;
                if form != REFUSING && refused == SAMPLE {
                    break 'walk (false, Phase::Among(rest), None);
                }
                continue 'walk;
            }
            let Some((parent, _)) = trail.pop() else {
                break 'walk (false, Phase::Leaving, None);
            };
            problem.undo(state, parent.undo);
            rest = parent.rest;
        };
        let undo = problem.apply(state, &choice);
        let status = problem.status(state);
        let depth = entry.depth + trail.len() + 1;
        match visit(Entered {
            problem,
            state,
            status,
            depth,
        }) {
            Visit::Descend if status != Status::Dead => {
                if trail.len() == trail.capacity() {
                    break (false, Phase::Entered, Some((Frame { rest, undo }, choice)));
                }
                trail.push((Frame { rest, undo }, choice));
                rest = Children::new(problem.moves(state));
            }
            Visit::Descend | Visit::SkipChildren => problem.undo(state, undo),
            Visit::SkipSiblings => {
                problem.undo(state, undo);
                break (false, Phase::Leaving, None);
            }
            Visit::Pause => {
                let phase = match status {
                    Status::Dead => Phase::Leaving,
                    Status::Open | Status::Solved => Phase::Entered,
                };
                break (true, phase, Some((Frame { rest, undo }, choice)));
            }
        }
    };
    Exit {
        paused,
        phase,
        top,
        fuel,
        refused,
    }
}

/// Draws moves up to the first that is allowed. Also returns how many it drew.
#[inline(always)]
fn next_allowed<P: Tree>(
    problem: &P,
    state: &P::State,
    moves: &mut P::Moves,
) -> (Option<P::Move>, u64) {
    // With the first move drawn before the loop, the optimizer can lift the model's loads out of it.
    let Some(mut choice) = moves.next() else {
        return (None, 0);
    };
    let mut drawn = 1;
    while !problem.allows(state, &choice) {
        let Some(next) = moves.next() else {
            return (None, drawn);
        };
        (choice, drawn) = (next, drawn + 1);
    }
    (Some(choice), drawn)
}
