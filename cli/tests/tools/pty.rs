//! A program in a pseudo-terminal, and the screen that a user would see.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::process::{Child, ExitStatus};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use pty_process::Size;
use pty_process::blocking::{Command, Pty};
use rustix::process::{Pid, Signal, kill_process};
use rustix::termios::{LocalModes, tcgetattr};
use vt100::{Parser, Screen};

use crate::tool;

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Terminal {
    pty: Arc<Pty>,
    parser: Arc<Mutex<Parser>>,
    reader: JoinHandle<()>,
    pub child: Child,
}

fn nonzero(size: u16) -> NonZeroU16 {
    NonZeroU16::new(size).unwrap()
}

impl Terminal {
    /// Runs a tool in a window of 80 by 24.
    pub fn run(line: &str) -> Self {
        Self::spawn(&mut tool::command(line))
    }

    pub fn spawn(wanted: &mut std::process::Command) -> Self {
        let (pty, pts) = pty_process::blocking::open().unwrap();
        pty.resize(Size::new(24, 80)).unwrap();
        let variables = wanted
            .get_envs()
            .map(|(name, value)| (name, value.unwrap()));
        let child = Command::new(wanted.get_program())
            .args(wanted.get_args())
            .env("TERM", "xterm-256color")
            .env_remove("NO_COLOR")
            .envs(variables)
            .spawn(pts)
            .unwrap();
        let pty = Arc::new(pty);
        let parser = Arc::new(Mutex::new(Parser::new(nonzero(24), nonzero(80), 0)));
        let (source, sink) = (Arc::clone(&pty), Arc::clone(&parser));
        let reader = thread::spawn(move || {
            let mut bytes = vec![0; 1 << 16];
            while let Ok(length @ 1..) = (&*source).read(&mut bytes) {
                sink.lock().unwrap().process(&bytes[..length]);
            }
        });
        Self {
            pty,
            parser,
            reader,
            child,
        }
    }

    pub fn press(&self, keys: &str) {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    pub fn resize(&self, columns: u16, lines: u16) {
        let mut parser = self.parser.lock().unwrap();
        parser
            .screen_mut()
            .set_size(nonzero(lines), nonzero(columns));
        self.pty.resize(Size::new(lines, columns)).unwrap();
        drop(parser);
        // If a key comes in the same instant as a resize, crossterm leaves it unread until the next.
        thread::sleep(Duration::from_millis(400));
    }

    pub fn screen(&self) -> Screen {
        self.parser.lock().unwrap().screen().clone()
    }

    #[track_caller]
    pub fn wait_until(&self, holds: impl Fn(&Screen) -> bool) -> Screen {
        let began = Instant::now();
        loop {
            let has_exited = self.reader.is_finished();
            let screen = self.screen();
            if holds(&screen) {
                return screen;
            }
            let may_yet = !has_exited && began.elapsed() < PATIENCE;
            assert!(may_yet, "{}", screen.contents());
            thread::sleep(Duration::from_millis(5));
        }
    }

    #[track_caller]
    pub fn wait_for(&self, text: &str) -> Screen {
        self.wait_until(|screen| screen.contents().contains(text))
    }

    /// Waits until at least `steps` steps are on show, and returns how many.
    #[track_caller]
    pub fn wait_for_steps(&self, steps: u64) -> u64 {
        let screen = self.wait_until(|screen| counter(screen, "steps") >= Some(steps));
        counter(&screen, "steps").unwrap()
    }

    pub fn is_raw(&self) -> bool {
        let cooked = LocalModes::ICANON | LocalModes::ECHO | LocalModes::ISIG;
        !tcgetattr(&self.pty).unwrap().local_modes.contains(cooked)
    }

    /// Waits for the exit, checks that the terminal is as it was, and returns the text on it.
    #[track_caller]
    pub fn finish(mut self) -> (ExitStatus, String) {
        self.wait_until(|_| self.reader.is_finished());
        let (status, screen) = (self.child.wait().unwrap(), self.screen());
        assert!(!self.is_raw(), "raw mode is still on");
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.bgcolor(), vt100::Color::Default);
        (status, screen.contents())
    }

    #[track_caller]
    pub fn assert_ends(self, code: i32, text: &str) {
        let (status, contents) = self.finish();
        assert_eq!(status.code(), Some(code), "{contents}");
        assert!(contents.replace('\n', "").contains(text), "{contents}");
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A number on the line of counters, once all of that line has arrived.
pub fn counter(screen: &Screen, name: &str) -> Option<u64> {
    let contents = screen.contents();
    let line = contents.lines().find(|line| line.contains("solutions"))?;
    let mut words = line.split_whitespace().skip_while(|&word| word != name);
    words.nth(1)?.parse().ok()
}
