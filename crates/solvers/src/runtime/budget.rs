//! What an engine may spend, and the count of what it has spent.

use std::time::Duration;

use npuzzle_core::Move;

use super::{Instant, Limits};
use crate::model::{Event, Stop};

/// Expansions between looks at the clock.
const CHECK_EVERY: u64 = 1 << 10;

/// The counts behind [`Stats`](crate::Stats).
#[derive(Clone, Copy, Default)]
pub(crate) struct Work {
    pub generated: u64,
    pub expanded: u64,
    pub peak_stored: u64,
    pub setup: Duration,
    /// A beam was narrower than its effort paid for, to fit in memory.
    pub is_memory_limited: bool,
}

impl Work {
    /// Takes in the counts of a thread that helped.
    pub fn add(&mut self, other: Work) {
        self.generated += other.generated;
        self.expanded += other.expanded;
        self.peak_stored = self.peak_stored.max(other.peak_stored);
    }
}

/// Every engine takes one of these, and nothing else that it could write to.
pub(crate) struct Budget<'a> {
    pub limits: Limits<'a>,
    pub work: Work,
    /// The count of expansions at which the work ends as if time were up.
    last_expansion: u64,
}

impl<'a> Budget<'a> {
    #[inline]
    pub fn new(limits: Limits<'a>) -> Budget<'a> {
        Budget { limits, work: Work::default(), last_expansion: u64::MAX }
    }

    /// Counts one board whose moves are tried, and now and then checks the limits.
    #[inline]
    pub fn expand(&mut self) -> Result<(), Stop> {
        self.count(1, 0)
    }

    /// The same for a block of boards, with their children.
    #[inline]
    pub fn count(&mut self, expanded: usize, generated: usize) -> Result<(), Stop> {
        let checks = self.work.expanded / CHECK_EVERY;
        self.work.expanded += expanded as u64;
        self.work.generated += generated as u64;
        match self.work.expanded {
            count if count / CHECK_EVERY == checks => Ok(()),
            count if count >= self.last_expansion => Err(Stop::Time),
            _ => self.limits.check(),
        }
    }

    /// Counts one board reached by a move.
    #[inline]
    pub fn generate(&mut self) {
        self.work.generated += 1;
    }

    /// Notes how many boards are held now.
    #[inline]
    pub fn store(&mut self, boards: usize) {
        self.work.peak_stored = self.work.peak_stored.max(boards as u64);
    }

    /// Tells the listener the two bounds, the second as a solution with its length.
    pub fn report(&self, lower_bound: usize, best: Option<(&[Move], usize)>, seconds: Option<f64>) {
        let (board, (moves, length)) = (self.limits.board, best.unzip());
        let time_left = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        self.limits.tell(Event::Searching { board, lower_bound, length, moves, time_left });
    }

    /// Runs `work`, and counts its time as set-up.
    pub fn set_up<T>(&mut self, work: impl FnOnce(Limits<'a>) -> T) -> T {
        let started = Instant::now();
        let result = work(self.limits);
        self.work.setup += started.elapsed();
        result
    }

    /// This budget, cut to at most this long and about this many more expansions.
    pub fn portion(&self, time: Option<Duration>, expansions: u64) -> Budget<'a> {
        let last_expansion = self.work.expanded.saturating_add(expansions).min(self.last_expansion);
        Budget { limits: self.limits.within(time), work: self.work, last_expansion }
    }
}
