//! How fast a search is played.

use std::fmt;
use std::str::FromStr;
use std::time::{Duration, Instant};

/// Steps a second, above 0 and perhaps infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Speed(f64);

/// The speeds that the keys go through.
const LADDER: [f64; 12] = [1., 2., 5., 10., 20., 50., 1e2, 3e2, 1e3, 1e4, 1e5, 1e6];

impl Speed {
    pub const LEISURELY: Self = Self(10.0);
    pub const MAX: Self = Self(f64::INFINITY);

    /// Whether a screen can keep up with it.
    pub fn shows_every_step(self) -> bool {
        self.0 <= 60.0
    }

    pub fn faster(self) -> Self {
        let above = LADDER.into_iter().find(|&rung| rung > self.0);
        above.map_or(Self::MAX, Self)
    }

    pub fn slower(self) -> Self {
        let below = LADDER.into_iter().rfind(|&rung| rung < self.0);
        below.map_or(self, Self)
    }
}

impl FromStr for Speed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.trim().parse() {
            Ok(rate) if rate > 0.0 => Ok(Self(rate)),
            _ if text.trim().eq_ignore_ascii_case("max") => Ok(Self::MAX),
            _ => Err("expected steps a second above 0, such as 30 or 0.5, or max"),
        }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::MAX => write!(f, "full speed"),
            Self(rate) => write!(f, "{rate}/s"),
        }
    }
}

/// Turns the time that passes into steps that are due.
pub struct Pacer {
    speed: Speed,
    /// In steps. It is negative during a rest.
    owed: f64,
    updated: Instant,
}

impl Pacer {
    /// Steps that are this many seconds late are dropped, so that no stall is followed by a rush.
    const BACKLOG: f64 = 0.1;

    /// A pacer whose first step is due at once.
    pub fn new(speed: Speed) -> Self {
        Self {
            speed,
            owed: 1.0,
            updated: Instant::now(),
        }
    }

    /// Hands out the steps that have fallen due.
    pub fn take(&mut self) -> u64 {
        if self.speed == Speed::MAX {
            return u64::MAX;
        }
        let (Speed(rate), now) = (self.speed, Instant::now());
        let earned = rate * (now - self.updated).as_secs_f64();
        self.owed = (self.owed + earned).min(1.0 + rate * Self::BACKLOG);
        self.updated = now;
        let due = self.owed as u64;
        self.owed -= due as f64;
        due
    }

    /// Holds back the next step for a second, so that a solution can be seen.
    pub fn rest(&mut self) {
        self.owed = -self.speed.0;
    }

    /// The time until the next step is due, or `at_most`.
    pub fn wait(&self, at_most: Duration) -> Duration {
        let seconds = (1.0 - self.owed).max(0.0) / self.speed.0;
        Duration::from_secs_f64(seconds.min(at_most.as_secs_f64()))
    }
}
