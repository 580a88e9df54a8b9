//! What the page calls. Numbers go in, and each frame comes out as JSON.
//!
//! The page describes a board with [`clear`], [`place`] and [`block`], and calls [`start`]. From
//! then on the search moves only in [`advance`].

#[allow(dead_code, reason = "the terminal view uses the rest")]
#[path = "../../../cli/src/stage/mod.rs"]
mod stage;
mod touring;

use std::cell::RefCell;
use std::error::Error;

use backtrail::knights::Knights;
use backtrail::queens::Queens;
use serde_json::json;

use stage::{Backtracking, Repairing, Square, Stage, State};
use touring::Touring;

/// The most rows or columns. A square of a larger board is too small to click.
const MAX_SIDE: u32 = 64;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

struct Session {
    placed: Vec<Square>,
    blocked: Vec<Square>,
    stage: Result<Box<dyn Stage>>,
    frame: String,
}

thread_local! {
    static SESSION: RefCell<Session> = RefCell::new(Session {
        placed: Vec::new(),
        blocked: Vec::new(),
        stage: Err("no search has been started".into()),
        frame: String::new(),
    });
}

impl Session {
    fn set_up(&self, search: u32, n: u32, seed: u64) -> Result<Box<dyn Stage>> {
        if !(1..=MAX_SIDE).contains(&n) {
            return Err(format!("the size must be from 1 to {MAX_SIDE}").into());
        }
        Ok(match search {
            0 => Box::new(Backtracking::new(self.queens(n)?)),
            1 => Box::new(Repairing::new(self.queens(n)?, seed)),
            2 => Box::new(Touring::new(&self.knights(n)?)?),
            _ => return Err(format!("there is no search number {search}").into()),
        })
    }

    fn queens(&self, n: u32) -> Result<Queens> {
        let mut queens = Queens::new(n)?;
        for &square in &self.placed {
            queens.place(square)?;
        }
        for &square in &self.blocked {
            queens.block(square)?;
        }
        Ok(queens)
    }

    fn knights(&self, n: u32) -> Result<Knights> {
        let mut knights = Knights::new(n, n)?;
        if let Some(&square) = self.placed.last() {
            knights.start_at(square)?;
        }
        for &square in &self.blocked {
            knights.remove(square)?;
        }
        Ok(knights)
    }
}

// SAFETY, of each `no_mangle` below: nothing else in the module has these names.

/// Forgets the placed and blocked squares.
#[unsafe(no_mangle)]
pub extern "C" fn clear() {
    SESSION.with_borrow_mut(|session| {
        session.placed.clear();
        session.blocked.clear();
    });
}

/// Places a queen, or sets the knight's first square, for the next [`start`].
#[unsafe(no_mangle)]
pub extern "C" fn place(row: u32, column: u32) {
    SESSION.with_borrow_mut(|session| session.placed.push((row, column)));
}

/// Blocks a square for the next [`start`].
#[unsafe(no_mangle)]
pub extern "C" fn block(row: u32, column: u32) {
    SESSION.with_borrow_mut(|session| session.blocked.push((row, column)));
}

/// Begins a search: 0 is queens by backtracking, 1 is queens by min-conflicts, and 2 is the knight.
/// If the board is refused, the next frame has the reason as its `error`.
#[unsafe(no_mangle)]
pub extern "C" fn start(search: u32, n: u32, seed: u64) {
    SESSION.with_borrow_mut(|session| session.stage = session.set_up(search, n, seed));
}

/// Takes up to `steps` steps. Returns false if it stopped at a solution or at the end.
#[unsafe(no_mangle)]
pub extern "C" fn advance(steps: u32) -> bool {
    SESSION.with_borrow_mut(|session| {
        session.stage.as_mut().is_ok_and(|stage| {
            stage.advance(steps.into());
            let state = stage.progress().state;
            state != State::Solved && !state.is_over()
        })
    })
}

/// Writes the present frame as UTF-8, and returns its length in bytes.
#[unsafe(no_mangle)]
pub extern "C" fn write_frame() -> usize {
    SESSION.with_borrow_mut(|session| {
        let frame = match &session.stage {
            Ok(stage) => {
                let mut frame = stage.frame();
                frame["obstacle"] = stage.obstacle().into();
                frame["change"] = stage.change_of_method().into();
                frame
            }
            Err(error) => json!({ "error": error.to_string() }),
        };
        session.frame = frame.to_string();
        session.frame.len()
    })
}

/// Where the latest [`write_frame`] put its bytes.
#[unsafe(no_mangle)]
pub extern "C" fn frame_address() -> *const u8 {
    SESSION.with_borrow(|session| session.frame.as_ptr())
}
