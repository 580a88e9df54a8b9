//! Taking the terminal over, and giving it back however the program ends.

use std::io::{self, Write};
use std::panic;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::style::{Attribute, Print, SetAttribute};
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{execute, queue};

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Columns and lines.
pub type Window = (usize, usize);

pub fn window() -> Window {
    // Serial lines and some emulators report no size.
    let size = terminal::size().ok();
    size.filter(|&(columns, lines)| columns > 0 && lines > 0)
        .map_or((80, 24), |(columns, lines)| (columns.into(), lines.into()))
}

/// Whether the terminal says that it cannot move its cursor.
pub fn is_dumb() -> bool {
    std::env::var_os("TERM").is_some_and(|name| name == "dumb")
}

/// The alternate screen in raw mode, for as long as this lives.
pub struct Screen {
    shown: Vec<String>,
}

impl Screen {
    pub fn take() -> io::Result<Self> {
        static HOOKS: Once = Once::new();
        HOOKS.call_once(|| {
            // Unwinding would come too late: the message would be lost with the alternate screen.
            let print_message = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                give_back();
                print_message(info);
            }));
            #[cfg(unix)]
            give_back_on_fatal_signals();
        });
        let screen = Self { shown: Vec::new() };
        take_over()?;
        Ok(screen)
    }

    /// Shows `lines`, sending only those that changed.
    pub fn show(&mut self, lines: Vec<String>) -> io::Result<()> {
        let mut bytes = Vec::new();
        if lines.len() != self.shown.len() {
            self.forget();
            queue!(bytes, Clear(ClearType::All))?;
        }
        for (number, line) in (0..).zip(&lines) {
            if self.shown.get(usize::from(number)) != Some(line) {
                let clear = Clear(ClearType::CurrentLine);
                queue!(bytes, MoveTo(0, number), clear, Print(line))?;
            }
        }
        self.shown = lines;
        let mut out = io::stdout().lock();
        out.write_all(&bytes)?;
        out.flush()
    }

    /// Has the next frame drawn whole, as after a change of size.
    pub fn forget(&mut self) {
        self.shown.clear();
    }

    /// Does what Ctrl-Z does outside raw mode, and returns when the shell resumes the program.
    #[cfg(unix)]
    pub fn suspend(&mut self) -> io::Result<()> {
        give_back();
        signal_hook::low_level::raise(signal_hook::consts::SIGTSTP)?;
        self.forget();
        take_over()
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        give_back();
    }
}

fn take_over() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    IS_TAKEN.store(true, Ordering::SeqCst);
    execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, Hide)
}

/// Errors are dropped: they mean that the terminal is gone.
fn give_back() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        let plain = SetAttribute(Attribute::Reset);
        let _ = execute!(
            io::stdout(),
            plain,
            EnableLineWrap,
            LeaveAlternateScreen,
            Show
        );
        let _ = terminal::disable_raw_mode();
    }
}

/// SIGINT and SIGTERM end the budget instead, and so leave by the usual way.
#[cfg(unix)]
fn give_back_on_fatal_signals() {
    use signal_hook::consts::{SIGHUP, SIGQUIT};

    let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGHUP, SIGQUIT]) else {
        return;
    };
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            let _no_more_frames = io::stdout().lock();
            give_back();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}
