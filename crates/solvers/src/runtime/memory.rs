//! Keeps count of memory, so that a search stops before the system would kill it.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use super::machine;
use crate::model::Stop;

/// Set aside for the program, its stacks and its buffers.
const UNCOUNTED: usize = 8 << 20;
/// Any machine has this much, so a small search need not take the time to ask.
const SURELY_THERE: usize = 24 << 20;

pub(crate) struct Memory {
    limit: OnceLock<u64>,
    used: Arc<AtomicUsize>,
}

/// Bytes that count against the limit until this is dropped.
pub(crate) struct Reservation {
    bytes: usize,
    used: Arc<AtomicUsize>,
}

impl Memory {
    pub fn new(limit: Option<u64>) -> Memory {
        Memory { limit: limit.map_or_else(OnceLock::new, OnceLock::from), used: Arc::default() }
    }

    /// Whether this many more bytes would fit now.
    pub fn has_room(&self, bytes: usize) -> bool {
        self.allows(self.used.load(Ordering::Relaxed).saturating_add(bytes))
    }

    /// The most bytes that would fit now.
    pub fn room(&self) -> usize {
        let limit = usize::try_from(self.limit()).unwrap_or(usize::MAX);
        limit.saturating_sub(self.used.load(Ordering::Relaxed) + UNCOUNTED)
    }

    pub fn reserve(&self, bytes: usize) -> Result<Reservation, Stop> {
        let add = |used: usize| used.checked_add(bytes).filter(|&total| self.allows(total));
        match self.used.fetch_update(Ordering::Relaxed, Ordering::Relaxed, add) {
            Ok(_) => Ok(Reservation { bytes, used: self.used.clone() }),
            Err(_) => Err(Stop::Memory),
        }
    }

    fn allows(&self, counted: usize) -> bool {
        let total = counted.saturating_add(UNCOUNTED);
        (self.limit.get().is_none() && total <= SURELY_THERE) || total as u64 <= self.limit()
    }

    fn limit(&self) -> u64 {
        *self.limit.get_or_init(|| machine::memory() / 2)
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.used.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}
