//! Keeps count of memory, so that a search stops before the system would kill it.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::Stop;

/// Set aside for the program, its stacks and its buffers.
const UNCOUNTED: usize = 8 << 20;
/// Any machine has this much, so a small search need not take the time to ask.
const SURELY_THERE: usize = 24 << 20;
/// For a system that does not say how much it has.
const FALLBACK: u64 = 1 << 30;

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

    pub fn reserve(&self, bytes: usize) -> Result<Reservation, Stop> {
        let add = |used: usize| used.checked_add(bytes).filter(|&total| self.allows(total));
        match self.used.fetch_update(Ordering::Relaxed, Ordering::Relaxed, add) {
            Ok(_) => Ok(Reservation { bytes, used: self.used.clone() }),
            Err(_) => Err(Stop::Memory),
        }
    }

    fn allows(&self, counted: usize) -> bool {
        let total = counted.saturating_add(UNCOUNTED);
        (self.limit.get().is_none() && total <= SURELY_THERE)
            || total as u64 <= *self.limit.get_or_init(half_of_the_machine)
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.used.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

fn half_of_the_machine() -> u64 {
    let Ok(mut system) = System::new() else { return FALLBACK };
    system.refresh_memory();
    // `System::cgroup_limits` sees only the root group; the process's own may be tighter.
    let container = sysinfo::get_current_pid().ok().and_then(|pid| {
        let only = ProcessRefreshKind::nothing().without_tasks();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, only);
        Some(system.process(pid)?.cgroup_limits()?.total_memory)
    });
    let known = container.into_iter().chain([system.total_memory()]).filter(|&bytes| bytes > 0);
    known.min().map_or(FALLBACK, |bytes| bytes / 2)
}
