//! The time, memory and cores that searches share.

mod crew;
mod memory;
mod pages;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

pub(crate) use crew::Crew;
pub(crate) use memory::{Memory, Reservation};
pub(crate) use pages::Pages;

use crate::{Event, Options, Stop};

pub(crate) type Listener = Box<dyn Fn(Event) + Send + Sync>;

/// What all of a solver's boards share.
pub(crate) struct Resources {
    pub memory: Memory,
    pub crew: Crew,
    pub listener: Option<Listener>,
    cancel: Arc<AtomicBool>,
}

impl Resources {
    pub fn new(options: &Options) -> Resources {
        Resources {
            memory: Memory::new(options.memory_limit),
            crew: Crew::new(options.threads),
            listener: None,
            cancel: options.cancel.clone(),
        }
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.load(Ordering::Relaxed)
    }

    /// The limits of work that starts now and may take `time`.
    pub fn limits(&self, time: Option<Duration>) -> Limits<'_> {
        Limits { shared: self, deadline: None, stoppable: true }.within(time)
    }
}

/// The limits on one piece of work. Every thread that helps with it has a copy.
#[derive(Clone, Copy)]
pub(crate) struct Limits<'a> {
    pub shared: &'a Resources,
    deadline: Option<Instant>,
    stoppable: bool,
}

impl<'a> Limits<'a> {
    /// Long loops call this every millisecond or so.
    pub fn check(&self) -> Result<(), Stop> {
        if self.stoppable && self.shared.is_cancelled() {
            return Err(Stop::Cancelled);
        }
        if self.time_left().is_some_and(|left| left.is_zero()) { Err(Stop::Time) } else { Ok(()) }
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// These limits, and no more than `time` from now.
    pub fn within(self, time: Option<Duration>) -> Limits<'a> {
        let deadline = time.and_then(|time| Instant::now().checked_add(time));
        Limits { deadline: self.deadline.into_iter().chain(deadline).min(), ..self }
    }

    /// For the few milliseconds that it takes to have some answer to show.
    pub fn unstoppable(self) -> Limits<'a> {
        Limits { deadline: None, stoppable: false, ..self }
    }

    pub fn reserve(&self, bytes: usize) -> Result<Reservation, Stop> {
        self.shared.memory.reserve(bytes)
    }

    pub fn tell(&self, event: Event) {
        if let Some(listener) = &self.shared.listener {
            listener(event);
        }
    }
}
