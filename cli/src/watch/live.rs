//! The loop of the terminal view: take the steps that are due, draw, and read the keys.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use backtrail::Budget;
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};

use super::speed::{Pacer, Speed};
use super::terminal::{self, Screen};
use super::{Ending, paint};
use crate::stage::{Stage, State};
use crate::{Result, interrupt};

/// At any speed, the screen is drawn and the keys are read about this often.
const FRAME: Duration = Duration::from_millis(16);
/// The longest wait between two looks at the budget.
const NAP: Duration = Duration::from_millis(50);
/// Steps between two looks at the clock.
const BATCH: u64 = 256;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Playing,
    Paused,
    /// At full speed up to the next solution.
    Seeking,
}

struct Player<'a> {
    stage: &'a mut dyn Stage,
    budget: Budget,
    speed: Speed,
    pacer: Pacer,
    mode: Mode,
}

pub fn play(
    title: &str,
    stage: &mut dyn Stage,
    budget: Budget,
    speed: Speed,
    paused: bool,
) -> Result<Ending> {
    if let Err(too_large) = paint::fit(&stage.scene(), terminal::window()) {
        return Err(format!("{too_large}; enlarge it, or pipe the output for plain frames").into());
    }
    let mut player = Player {
        stage,
        budget,
        speed,
        pacer: Pacer::new(speed),
        mode: if paused { Mode::Paused } else { Mode::Playing },
    };
    let ending = player.run(title, Screen::take()?)?;
    // The alternate screen is gone, so leave the last board where it can be read.
    for line in paint::keepsake(player.stage, terminal::window()) {
        writeln!(io::stdout(), "{line}")?;
    }
    Ok(ending)
}

impl Player<'_> {
    fn run(&mut self, title: &str, mut screen: Screen) -> io::Result<Ending> {
        loop {
            let began = Instant::now();
            let pace = match self.mode {
                Mode::Playing => self.speed.to_string(),
                Mode::Paused => format!("paused ({})", self.speed),
                Mode::Seeking => "to the next solution".into(),
            };
            let window = terminal::window();
            let view = paint::view(title, &pace, self.stage, window);
            // No step goes by unseen while the window is too small.
            let is_running = view.is_ok() && self.mode != Mode::Paused;
            screen.show(view.unwrap_or_else(|too_large| too_large.lines()))?;
            if self.stage.progress().state.is_over() {
                return Ok(Ending::Over);
            }
            if let Err(stop) = self.budget.check() {
                return Ok(Ending::Stopped(stop));
            }

            let rest_of_frame = FRAME.saturating_sub(began.elapsed());
            let wait = match self.mode {
                _ if !is_running => NAP,
                Mode::Playing if self.speed != Speed::MAX => {
                    self.pacer.wait(NAP).max(rest_of_frame)
                }
                _ => Duration::ZERO,
            };
            if event::poll(wait)? {
                match event::read()? {
                    Event::Key(key) if !key.is_release() => {
                        if let Some(ending) = self.press(key, &mut screen)? {
                            return Ok(ending);
                        }
                    }
                    Event::Resize(..) => screen.forget(),
                    _ => {}
                }
            }
            if is_running {
                self.catch_up();
            }
        }
    }

    fn press(&mut self, key: KeyEvent, screen: &mut Screen) -> io::Result<Option<Ending>> {
        use KeyCode::{Char, Down, Enter, Esc, Right, Up};

        let code = match key.code {
            Char(letter) => Char(letter.to_ascii_lowercase()),
            code => code,
        };
        match (code, key.modifiers.contains(KeyModifiers::CONTROL)) {
            // Raw mode turns these signals into keys.
            (Char('c'), true) => interrupt().cancel(),
            #[cfg(unix)]
            (Char('z'), true) => screen.suspend()?,
            (Char('l'), true) => screen.forget(),
            (_, true) => {}
            (Char('q') | Esc, _) => return Ok(Some(Ending::Quit)),
            (Char(' ' | 'p'), _) if self.mode == Mode::Paused => self.play_at(self.speed),
            (Char(' ' | 'p'), _) => self.mode = Mode::Paused,
            (Char('s' | '.') | Right, _) => {
                self.mode = Mode::Paused;
                self.advance(1);
            }
            (Char('n') | Enter, _) => self.mode = Mode::Seeking,
            (Char('+' | '=') | Up, _) => self.set_speed(self.speed.faster()),
            (Char('-' | '_') | Down, _) => self.set_speed(self.speed.slower()),
            _ => {}
        }
        Ok(None)
    }

    fn play_at(&mut self, speed: Speed) {
        self.mode = Mode::Playing;
        self.set_speed(speed);
    }

    fn set_speed(&mut self, speed: Speed) {
        (self.speed, self.pacer) = (speed, Pacer::new(speed));
    }

    /// Takes the steps that are due, or as many of them as fit in a frame.
    fn catch_up(&mut self) {
        let began = Instant::now();
        let mut due = match self.mode {
            Mode::Playing => self.pacer.take(),
            Mode::Paused => 0,
            Mode::Seeking => u64::MAX,
        };
        while due > 0 && began.elapsed() < FRAME {
            let taken = self.advance(due.min(BATCH));
            if taken == 0 {
                return;
            }
            due -= taken;
            if self.stage.progress().state == State::Solved {
                if self.mode == Mode::Seeking {
                    self.mode = Mode::Paused;
                    return;
                }
                // Where frames skip steps anyway, stopping for every solution would be a brake.
                if self.speed.shows_every_step() {
                    return self.pacer.rest();
                }
            }
        }
    }

    /// Takes up to `steps` steps out of the budget, and returns how many.
    fn advance(&mut self, steps: u64) -> u64 {
        let before = self.stage.progress().steps;
        let allowed = self.budget.steps_left().unwrap_or(u64::MAX);
        self.stage.advance(steps.min(allowed));
        let taken = self.stage.progress().steps - before;
        self.budget.spend(taken);
        taken
    }
}
