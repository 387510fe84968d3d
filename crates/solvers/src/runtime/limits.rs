//! When work must stop, and what it may use until then.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::{Instant, Listener, Memory, Reservation, Runtime, ThreadBudget, threads};
use crate::model::{Event, Stop};

/// A wait ends after this many pauses in a row during which a listener has been running.
const PAUSES_FOR_A_LISTENER: usize = 100;

/// The limits on the work for one board. Every thread that helps with it has a copy.
#[derive(Clone, Copy)]
pub(crate) struct Limits<'a> {
    runtime: &'a Runtime,
    deadline: Option<Instant>,
    /// The solver's flag and the request's.
    cancel: Option<[&'a AtomicBool; 2]>,
    listener: Option<&'a Listener>,
    /// The board's index in its batch, for events.
    pub board: usize,
}

impl Runtime {
    /// Limits that never stop the work, and tell nobody of it.
    pub fn unlimited(&self) -> Limits<'_> {
        Limits { runtime: self, deadline: None, cancel: None, listener: None, board: 0 }
    }
}

impl<'a> Limits<'a> {
    /// These limits, and no more than `time` from now.
    #[inline]
    pub fn within(self, time: Option<Duration>) -> Limits<'a> {
        let deadline = time.and_then(|time| Instant::now().checked_add(time));
        Limits { deadline: self.deadline.into_iter().chain(deadline).min(), ..self }
    }

    pub fn cancelled_by(self, cancel: [&'a AtomicBool; 2]) -> Limits<'a> {
        Limits { cancel: Some(cancel), ..self }
    }

    pub fn heard_by(self, listener: Option<&'a Listener>) -> Limits<'a> {
        Limits { listener, ..self }
    }

    /// For the few milliseconds that it takes to have some answer to show.
    pub fn unstoppable(self) -> Limits<'a> {
        Limits { deadline: None, cancel: None, ..self }
    }

    /// Long loops call this every millisecond or so.
    pub fn check(&self) -> Result<(), Stop> {
        if self.is_cancelled() {
            return Err(Stop::Cancelled);
        }
        if self.time_left().is_some_and(|left| left.is_zero()) { Err(Stop::Time) } else { Ok(()) }
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.iter().flatten().any(|flag| flag.load(Ordering::Relaxed))
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub fn threads(&self) -> &'a ThreadBudget {
        &self.runtime.threads
    }

    pub fn memory(&self) -> &'a Memory {
        &self.runtime.memory
    }

    pub fn reserve(&self, bytes: usize) -> Result<Reservation, Stop> {
        self.memory().reserve(bytes)
    }

    #[inline]
    pub fn tell(&self, event: Event) {
        if let Some(listener) = self.listener {
            self.runtime.listeners.call(listener, event);
        }
    }

    /// Waits for another thread's work, and lends it this thread's core. Gives whether it is done.
    ///
    /// That thread may be inside a listener which is itself waiting for us. So if a listener seems
    /// stuck, the wait is given up.
    pub fn wait_for(&self, is_done: impl Fn() -> bool) -> Result<bool, Stop> {
        let (_core, mut stuck) = (self.threads().lend(), 0);
        while !is_done() {
            self.check()?;
            stuck = if self.runtime.listeners.any() { stuck + 1 } else { 0 };
            if stuck > PAUSES_FOR_A_LISTENER {
                return Ok(false);
            }
            threads::pause();
        }
        Ok(true)
    }
}
