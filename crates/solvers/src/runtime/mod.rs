//! All that the solvers know of the machine: its clock, cores, memory and disk.
//!
//! No other module asks the system for anything. In a browser there is one thread, no mapped
//! memory and no disk, and only these files notice.

mod budget;
mod cache;
mod limits;
mod listener;
mod machine;
mod memory;
mod pages;
mod prefetch;
mod solutions;
mod threads;

pub(crate) use budget::{Budget, Work};
pub(crate) use cache::TableName;
pub use cache::{Cache, CachedTable};
pub(crate) use limits::Limits;
pub(crate) use listener::Listener;
pub(crate) use memory::{Memory, Reservation};
pub(crate) use pages::Pages;
pub(crate) use prefetch::prefetch;
pub(crate) use solutions::{SolutionList, Wanted};
pub(crate) use threads::ThreadBudget;
/// The standard library's, but for the browser, where that one panics.
pub(crate) use web_time::Instant;

/// What all the calls on one solver share.
pub(crate) struct Runtime {
    memory: Memory,
    threads: ThreadBudget,
    listeners: listener::Running,
}

impl Runtime {
    /// No `memory_limit` means half of the machine's, and 0 `threads` means one for each core.
    pub fn new(memory_limit: Option<u64>, threads: usize) -> Runtime {
        let (memory, threads) = (Memory::new(memory_limit), ThreadBudget::new(threads));
        Runtime { memory, threads, listeners: listener::Running::default() }
    }
}
