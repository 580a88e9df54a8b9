//! A scene as lines of colored text.

use std::fmt::{self, Write};

use crossterm::style::{Color, Stylize};

use super::terminal::Window;
use super::{counters, digits};
use crate::stage::{Cell, Progress, Scene, Square, Stage, State};

/// The lines of the title, the counters and the keys.
const CAPTIONS: usize = 3;
const KEYS: [(&str, &str); 5] = [
    ("space", "pause"),
    ("s", "step"),
    ("+/-", "speed"),
    ("n", "next solution"),
    ("q", "quit"),
];

// Colors of the 256 that nearly every terminal has. A pair is for light and dark squares. The board
// sets both its ink and its ground, so it looks the same in any theme.
const FREE: [u8; 2] = [255, 253];
const ATTACKED: [u8; 2] = [110, 74];
const BLOCKED: u8 = 238;
const LATEST: u8 = 221;
const SOLVED: u8 = 114;
const TROUBLE: u8 = 210;
const QUEEN: u8 = 24;
const GIVEN: u8 = 91;
const INK: u8 = 16;
const LIFTED_INK: u8 = 124;
const WHITE_INK: u8 = 231;
/// From the knight's first square to its last.
const TRAIL: [u8; 10] = [157, 121, 122, 123, 117, 111, 147, 183, 219, 218];

/// The columns and lines of one square.
#[derive(Clone, Copy)]
pub struct Scale(usize, usize);

pub struct TooLarge {
    needed: Window,
    window: Window,
}

impl TooLarge {
    /// The message in short lines, as the window may be tiny.
    pub fn lines(&self) -> Vec<String> {
        let (columns, lines) = self.needed;
        let message = [
            "The board is too large".into(),
            "for this window.".into(),
            format!("Enlarge it to {columns}x{lines},"),
            "or press q to quit.".into(),
        ];
        message.into_iter().take(self.window.1).collect()
    }
}

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { needed, window } = self;
        write!(
            f,
            "the board is too large for the window: it needs {} columns and {} lines, \
             and the window has {} and {}",
            needed.0, needed.1, window.0, window.1
        )
    }
}

/// The largest squares with which the board fits. In the smallest, the knight's have no numbers.
pub fn fit(scene: &Scene, window: Window) -> Result<Scale, TooLarge> {
    let (rows, columns) = (scene.rows as usize, scene.columns as usize);
    let needs = |Scale(width, height)| (columns * width, rows * height + CAPTIONS);
    let smallest = Scale(2, 1);
    let flat = match scene.is_numbered {
        true => Scale(digits(scene.rows * scene.columns) + 1, 1),
        false => smallest,
    };
    let fits = |&scale: &Scale| needs(scale).0 <= window.0 && needs(scale).1 <= window.1;
    let scale = [Scale(7, 3), Scale(5, 2), flat, smallest]
        .into_iter()
        .find(fits);
    let needed = needs(smallest);
    scale.ok_or(TooLarge { needed, window })
}

/// The whole screen.
pub fn view(
    title: &str,
    pace: &str,
    stage: &dyn Stage,
    window: Window,
) -> Result<Vec<String>, TooLarge> {
    let (scene, progress) = (stage.scene(), stage.progress());
    let scale = fit(&scene, window)?;
    let board = board(&scene, progress.state, scale);
    let is_roomy = board.len() + CAPTIONS + 2 <= window.1;
    let gap = is_roomy.then(String::new);

    // A narrow window keeps the pace and the keys, and loses the title and the explanations.
    let heading = match title.len() + pace.len() + 2 <= window.0 {
        true => format!("{}  {pace}", title.bold()),
        false => pace.into(),
    };
    let explained: usize = KEYS
        .iter()
        .map(|(key, job)| key.len() + job.len() + 4)
        .sum();
    let keys = KEYS.map(|(key, job)| match explained <= window.0 {
        true => format!("{} {}", key.bold(), job.dim()),
        false => key.bold().to_string(),
    });

    let mut lines = vec![heading];
    lines.extend(gap.clone().into_iter().chain(board).chain(gap));
    lines.extend([tally(progress, window), keys.join("   ")]);
    Ok(lines)
}

/// The board and its counters, or nothing if they do not fit.
pub fn keepsake(stage: &dyn Stage, window: Window) -> Vec<String> {
    let (scene, progress) = (stage.scene(), stage.progress());
    let flattest = (window.0, window.1.min(scene.rows as usize + CAPTIONS));
    let Ok(scale) = fit(&scene, flattest) else {
        return Vec::new();
    };
    let mut lines = board(&scene, progress.state, scale);
    lines.push(tally(progress, window));
    lines
}

/// The counters and the state, as far as they fit: a number cut short would mislead.
fn tally(progress: Progress, (columns, _): Window) -> String {
    let (mut line, mut used) = (String::new(), 0);
    for (name, value) in counters(progress) {
        // Padded, so that the line does not jitter.
        let value = format!("{value:<2}");
        if used + name.len() + 1 + value.len() > columns {
            return line;
        }
        used += name.len() + value.len() + 3;
        let _ = write!(line, "{} {}  ", name.dim(), value.bold());
    }
    let note = match progress.state {
        State::Solved | State::Finished => "solved".dark_green().bold(),
        State::DeadEnd => "dead end".dark_red(),
        _ => return line,
    };
    if used + note.content().len() <= columns {
        line += &note.to_string();
    }
    line
}

fn board(scene: &Scene, state: State, Scale(width, height): Scale) -> Vec<String> {
    let has_color = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let mut lines = vec![String::new(); scene.rows as usize * height];
    for (row, lines) in (0..).zip(lines.chunks_mut(height)) {
        for column in 0..scene.columns {
            let (mut text, ink, ground) = look(scene, (row, column), state, width);
            if !has_color && text.is_empty() {
                text = scene.get((row, column)).symbol().into();
            }
            for (number, line) in lines.iter_mut().enumerate() {
                let text = if number == (height - 1) / 2 {
                    &text
                } else {
                    ""
                };
                let text = format!("{text:^width$}");
                let (ink, ground) = (Color::AnsiValue(ink), Color::AnsiValue(ground));
                let _ = match has_color {
                    true => write!(line, "{}", text.with(ink).on(ground)),
                    false => write!(line, "{text}"),
                };
            }
        }
    }
    lines
}

/// The text, ink and ground of a square.
fn look(scene: &Scene, square: Square, state: State, width: usize) -> (String, u8, u8) {
    let shade = ((square.0 + square.1) % 2) as usize;
    let is_latest = scene.latest == Some(square);
    let spotlight = match state {
        State::Solved | State::Finished | State::Exhausted => Some(SOLVED),
        State::DeadEnd if is_latest => Some(TROUBLE),
        _ => is_latest.then_some(LATEST),
    };
    let (text, ink, ground) = match scene.get(square) {
        Cell::Free if scene.is_lifted(square) => ("×", LIFTED_INK, FREE[shade]),
        Cell::Attacked if scene.is_lifted(square) => ("×", LIFTED_INK, ATTACKED[shade]),
        Cell::Free => ("", INK, FREE[shade]),
        Cell::Attacked => ("", INK, ATTACKED[shade]),
        Cell::Blocked => ("#", WHITE_INK, BLOCKED),
        Cell::Queen => spotlight.map_or(("♛", WHITE_INK, QUEEN), |ground| ("♛", INK, ground)),
        Cell::Given => ("♛", WHITE_INK, GIVEN),
        Cell::Conflicted => ("♛!", INK, TROUBLE),
        Cell::Visited(_) if is_latest => ("♞", INK, spotlight.unwrap_or(LATEST)),
        Cell::Visited(number) => {
            let squares = scene.rows * scene.columns;
            let ground = TRAIL[(number - 1) as usize * TRAIL.len() / squares as usize];
            let has_room = digits(squares) < width;
            let text = has_room.then(|| number.to_string());
            return (text.unwrap_or_default(), INK, ground);
        }
    };
    (text.into(), ink, ground)
}
