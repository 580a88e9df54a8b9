//! A progress bar on standard error, shown only on a terminal.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use backtrail::Score;
use backtrail::checkpoint::{Progress, Resumable};
use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

const TICKS: u64 = 1000;
const REDRAW: Duration = Duration::from_millis(200);

/// Does `work` on `run`, while another thread draws its progress.
pub fn with_progress_bar<R: Resumable, T>(run: &mut R, work: impl FnOnce(&mut R) -> T) -> T {
    if !io::stderr().is_terminal() {
        return work(run);
    }
    let progress = run.progress();
    thread::scope(|scope| {
        // Dropping the sender ends the wait below.
        let (_working, done) = mpsc::channel::<()>();
        // If the system has no thread to spare, the work goes on with no bar.
        let _ = thread::Builder::new().spawn_scoped(scope, move || {
            draw(&progress, || {
                done.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout)
            })
        });
        work(run)
    })
}

fn draw(progress: &Progress, still_working: impl Fn() -> bool) {
    let bar = new_bar();
    // The rate is measured from the first look, as a resumed run does not start at zero.
    let mut first = None;
    while still_working() {
        let Some(done) = progress.fraction() else {
            bar.set_message("progress unknown");
            continue;
        };
        let (since, from) = *first.get_or_insert((Instant::now(), done));
        let seconds = since.elapsed().as_secs_f64() * (1.0 - done) / (done - from);
        let left = match Duration::try_from_secs_f64(seconds) {
            Ok(left) => format!("about {} left", HumanDuration(left)),
            Err(_) => "estimating the time left".into(),
        };
        bar.set_position((done * TICKS as f64) as u64);
        bar.set_message(format!("{:5.1}%  {left:<24}", done * 100.0));
    }
    bar.finish_and_clear();
}

/// A bar that shows the best cost so far, until it is dropped.
pub struct CostBar(ProgressBar);

impl CostBar {
    pub fn new() -> Self {
        Self(new_bar().with_finish(ProgressFinish::AndClear))
    }

    /// `done` is the share of the budget that is spent.
    pub fn show(&self, done: f64, best: Score<i64>, scale: f64) {
        let best = match best.hard {
            0 => format!("best cost {}", best.soft as f64 / scale),
            hard => format!("broken hard rules: {hard}"),
        };
        self.0.set_position((done * TICKS as f64) as u64);
        self.0
            .set_message(format!("{:5.1}%  {best:<24}", done * 100.0));
    }
}

/// A line that shows the latest news, until it is dropped.
pub struct StatusLine(ProgressBar);

impl StatusLine {
    #[expect(
        clippy::new_without_default,
        reason = "making one draws on the terminal"
    )]
    pub fn new() -> Self {
        let line = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        line.enable_steady_tick(REDRAW);
        Self(line)
    }

    pub fn show(&self, news: String) {
        self.0.set_message(news);
    }
}

fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {msg}").expect("a valid template");
    ProgressBar::new(TICKS).with_style(style)
}
