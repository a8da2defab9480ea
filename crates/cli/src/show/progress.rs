//! Progress on standard error: a bar on a terminal, and a line now and then in a log.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use alcuin_core::Progress;
use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

use crate::outcome::say;

const BEFORE_THE_BAR: Duration = Duration::from_secs(1);
const BETWEEN_REDRAWS: Duration = Duration::from_millis(100);
const BETWEEN_LINES: Duration = Duration::from_secs(60);
const BAR_STEPS: u64 = 10_000;

pub(crate) struct Meter {
    started: Instant,
    due: Duration,
    is_terminal: bool,
    shares_terminal: bool,
    bar: Option<ProgressBar>,
    /// Which instance of a sweep is running.
    pub(crate) label: String,
}

impl Meter {
    pub(crate) fn new(started: Instant) -> Self {
        let is_terminal = io::stderr().is_terminal();
        let due = if is_terminal { BEFORE_THE_BAR } else { BETWEEN_LINES };
        let shares_terminal = is_terminal && io::stdout().is_terminal();
        Self { started, due, is_terminal, shares_terminal, bar: None, label: String::new() }
    }

    pub(crate) fn show(&mut self, progress: &Progress) {
        let elapsed = self.started.elapsed();
        if elapsed < self.due {
            return;
        }
        let (label, steps) = (&self.label, HumanCount(progress.steps()));
        let left = progress.time_left();
        let words = left.map(|left| format!("about {} left, ", time(left))).unwrap_or_default();
        let message = format!("{label}{words}{} found, {steps} steps", progress.solutions());
        let fraction = progress.fraction();
        if self.is_terminal {
            self.due = elapsed + BETWEEN_REDRAWS;
            let bar = self.bar.get_or_insert_with(|| new_bar(elapsed));
            bar.set_position((fraction * BAR_STEPS as f64) as u64);
            bar.set_message(message);
        } else {
            self.due = elapsed + BETWEEN_LINES;
            let percent = 100.0 * fraction;
            say(format_args!("{} s: roughly {percent:.0}% done; {message}", elapsed.as_secs()));
        }
    }

    /// Is called before a write to standard output, which may be the bar's terminal.
    pub(crate) fn make_way(&mut self) {
        if self.shares_terminal {
            self.clear();
        }
    }

    /// Takes the bar off the screen, until the next progress.
    pub(crate) fn clear(&mut self) {
        self.bar = None;
    }
}

/// A time in round words.
pub(crate) fn time(time: Duration) -> String {
    const YEAR: f64 = 365.25 * 86_400.0;
    match time.as_secs_f64() / YEAR {
        years @ 1000.0.. => format!("{years:.0e} years"),
        _ => HumanDuration(time).to_string(),
    }
}

fn new_bar(elapsed: Duration) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{elapsed_precise} {bar:24} {percent:>3}%  {wide_msg}");
    ProgressBar::new(BAR_STEPS)
        .with_style(style.expect("the template is well formed"))
        .with_elapsed(elapsed)
        .with_finish(ProgressFinish::AndClear)
}
