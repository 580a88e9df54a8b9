//! An estimate, and how it is reported.

use std::fmt;

use crate::{Flags, Report};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    Exact(u128),
    /// A value and its standard error.
    About(f64, f64),
    /// The sample met none, which says little of how many there are.
    AtLeast(f64),
}

impl Figure {
    pub fn value(self) -> f64 {
        match self {
            Self::Exact(value) => value as f64,
            Self::About(value, _) | Self::AtLeast(value) => value,
        }
    }

    fn error(self) -> Option<f64> {
        match self {
            Self::Exact(_) => Some(0.0),
            Self::About(_, error) => Some(error),
            Self::AtLeast(_) => None,
        }
    }

    pub fn divided_by(self, parts: f64) -> Self {
        let value = self.value() / parts;
        (self.error()).map_or(Self::AtLeast(value), |error| {
            Self::About(value, error / parts)
        })
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exact(value) => write!(f, "exactly {value}"),
            Self::About(f64::INFINITY, _) => write!(f, "more than 1e308"),
            Self::About(value, error) => write!(f, "about {} ± {}", short(value), short(error)),
            Self::AtLeast(0.0) => write!(f, "unknown, as the sample met none"),
            Self::AtLeast(value) => write!(f, "unknown, but at least {value:.0}"),
        }
    }
}

pub struct Forecast {
    /// The solutions and the steps of the complete count, with those of earlier runs.
    pub count: Figure,
    pub steps: Figure,
    pub(super) setup_seconds: f64,
    pub(super) seconds_per_step: f64,
    /// The steps that this run would take, with no limit.
    pub(super) steps_to_go: f64,
    /// The steps and solutions of the trial, and the solutions after it.
    pub(super) tried: (f64, f64),
    pub(super) solutions_to_come: f64,
}

impl Forecast {
    pub(super) fn report(&self, flags: &Flags, limit: Option<u64>) -> Report<'static> {
        let after = |steps: f64| self.setup_seconds + self.seconds_per_step * steps;
        let complete = after(self.steps_to_go);
        let cuts = [
            ("--timeout", flags.timeout.map(|time| time.as_secs_f64())),
            ("--max-steps", flags.max_steps.map(|it| after(it as f64))),
            (
                "--limit",
                limit.map(|it| after(self.steps_until(it as f64))),
            ),
        ];
        let (mut seconds, mut but) = (complete, String::new());
        for (flag, cut) in cuts {
            if let Some(cut) = cut.filter(|&cut| cut < seconds) {
                seconds = cut;
                but = format!(", but {flag} would stop it after {}", duration(cut));
            }
        }
        let (count, steps, time) = (self.count, self.steps, duration(complete));
        Report::estimated()
            .headline(format!(
                "solutions: {count}\nsteps:     {steps}\ntime:      {time}{but}"
            ))
            .field("estimated_count", count.value())
            .field("count_error", count.error())
            .field("estimated_steps", steps.value())
            .field("steps_error", steps.error())
            .field("estimated_seconds", seconds)
            .field("complete_seconds", complete)
    }

    /// Takes the solutions to be spread evenly over the trial, and evenly over what comes after it.
    fn steps_until(&self, limit: f64) -> f64 {
        let (steps, solutions) = self.tried;
        if limit <= solutions {
            return steps * limit / solutions.max(1.0);
        }
        let share = ((limit - solutions) / self.solutions_to_come.max(0.0)).min(1.0);
        (self.steps_to_go * share + steps * (1.0 - share)).min(self.steps_to_go)
    }
}

fn duration(seconds: f64) -> String {
    let units = [
        (31_557_600.0, "years"),
        (86_400.0, "days"),
        (3600.0, "hours"),
        (60.0, "minutes"),
    ];
    let unit = units.into_iter().find(|(unit, _)| seconds >= 2.0 * unit);
    match unit.unwrap_or((1.0, "seconds")) {
        _ if seconds.is_infinite() => "too long to tell".into(),
        _ if seconds < 0.01 => "under 0.01 seconds".into(),
        (unit, name) => format!("about {} {name}", short(seconds / unit)),
    }
}

fn short(number: f64) -> String {
    match number {
        ..1.0 => format!("{number:.2}"),
        ..10.0 => format!("{number:.1}"),
        ..1e6 => format!("{number:.0}"),
        _ => format!("{number:.2e}"),
    }
}
