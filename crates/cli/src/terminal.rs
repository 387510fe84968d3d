//! Standard error: notes for the user, and a line of progress if it is a terminal.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};
use std::time::{Duration, Instant};

use console::Term;
use npuzzle_solvers::Event;
use npuzzle_solvers::report::words::escape;

use crate::signals::Signals;

/// Shorter work shows no progress.
const PATIENCE: Duration = Duration::from_secs(1);
/// A longer forecast is too rough to be worth a number.
const YEAR: Duration = Duration::from_hours(365 * 24);
/// Writing less than this to the cache is not worth a word.
const QUIET_BYTES: u64 = 10_000_000;

pub struct Terminal {
    /// `None` unless standard error is a terminal that can wipe a line.
    progress: Option<Mutex<Progress>>,
    signals: Arc<Signals>,
    ticker: Once,
    cached_bytes: AtomicU64,
}

#[derive(Default)]
struct Progress {
    busy_since: Option<Instant>,
    activity: String,
    forecast_end: Option<Instant>,
    boards_done: usize,
    on_screen: bool,
}

impl Terminal {
    pub fn new(signals: Arc<Signals>) -> Terminal {
        let progress = (io::stderr().is_terminal() && !console::is_dumb()).then(Mutex::default);
        Terminal { progress, signals, ticker: Once::new(), cached_bytes: AtomicU64::new(0) }
    }

    fn progress(&self) -> Option<MutexGuard<'_, Progress>> {
        Some(self.progress.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Keeps the progress line off the screen while something else is written.
    pub fn aside<T>(&self, write: impl FnOnce() -> T) -> T {
        let mut progress = self.progress();
        self.signals.writing(|| {
            if progress.as_mut().is_some_and(|progress| std::mem::take(&mut progress.on_screen)) {
                let _ = Term::stderr().clear_line();
            }
            write()
        })
    }

    /// Writes a line as it is. If standard error is closed, there is nobody to tell.
    pub fn line(&self, text: &str) {
        let _ = self.aside(|| io::stderr().write_all(format!("{text}\n").as_bytes()));
    }

    /// Writes a message, which may quote the user.
    pub fn note(&self, message: &str) {
        self.line(&format!("npuzzle: {}", escape(message)));
    }

    /// Work begins, or goes on.
    pub fn work(self: &Arc<Terminal>) {
        let Some(mut progress) = self.progress() else { return };
        progress.busy_since.get_or_insert_with(Instant::now);
        self.ticker.call_once(|| {
            let terminal = self.clone();
            let _ = std::thread::Builder::new().spawn(move || {
                while let Some(mut progress) = terminal.progress() {
                    terminal.signals.writing(|| progress.draw());
                    drop(progress);
                    std::thread::sleep(Duration::from_millis(200));
                }
            });
        });
    }

    /// Work ends, or waits for input.
    pub fn rest(&self) {
        if let Some(mut progress) = self.progress() {
            progress.busy_since = None;
        }
        self.aside(|| ());
    }

    #[inline]
    pub fn count_board(&self) {
        if let Some(mut progress) = self.progress() {
            progress.boards_done += 1;
        }
    }

    pub fn show(&self, event: Event) {
        if let Event::Caching { folder, bytes, .. } = event
            && let before = self.cached_bytes.fetch_add(bytes, Ordering::Relaxed)
            && (before..before + bytes).contains(&QUIET_BYTES)
        {
            let folder = folder.display();
            self.note(&format!(
                "saving tables of over 10 MB in {folder} (see `npuzzle tables list`)"
            ));
        }
        let Some(mut progress) = self.progress() else { return };
        (progress.activity, progress.forecast_end) = match event {
            Event::Building { size, tiles, percent, .. } => {
                (format!("building a {size} table for {tiles} tiles, {percent}%"), None)
            }
            Event::Searching { lower_bound, length, time_left, .. } => {
                let best = length.map_or(String::new(), |length| format!(", best so far {length}"));
                let end = time_left.and_then(|left| Instant::now().checked_add(left));
                (format!("at least {lower_bound} moves{best}"), end)
            }
            _ => return,
        };
    }
}

impl Progress {
    fn draw(&mut self) {
        let busy = self.busy_since.map(|since| since.elapsed());
        let Some(busy) = busy.filter(|&busy| busy >= PATIENCE) else { return };
        let mut line = format!("[{}] ", roughly(busy));
        if self.boards_done > 0 {
            line += &format!("{} done; ", self.boards_done);
        }
        line += if self.activity.is_empty() { "searching" } else { &self.activity };
        let left = self.forecast_end.and_then(|end| end.checked_duration_since(Instant::now()));
        if let Some(left) = left.filter(|&left| left >= PATIENCE) {
            line += &format!(", {} to go", forecast(left));
        }
        let screen = Term::stderr();
        line.truncate(usize::from(screen.size().1).saturating_sub(1));
        self.on_screen = screen.clear_line().and_then(|()| screen.write_str(&line)).is_ok();
    }
}

fn forecast(left: Duration) -> String {
    if left > YEAR { "over a year".to_owned() } else { format!("about {}", roughly(left)) }
}

/// A time to its two largest units.
fn roughly(time: Duration) -> String {
    let exact = humantime::format_duration(Duration::from_secs(time.as_secs())).to_string();
    exact.split(' ').take(2).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forecasts_are_no_more_exact_than_they_deserve() {
        assert_eq!(forecast(Duration::from_secs(3725)), "about 1h 2m");
        assert_eq!(forecast(YEAR * 308_495_908), "over a year");
    }
}
