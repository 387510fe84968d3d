//! Keeps the solver between calls, so that its tables are built or loaded once.

use std::sync::{Arc, Mutex, PoisonError};

use npuzzle_solvers::{Cache, Options, Solver};
use pyo3::Python;

/// Enough for a program that alternates between the default limits and its own.
const MOST_KEPT: usize = 2;

/// The latest first. It is never locked at the moment of a fork: its holder is attached to Python
/// throughout, and `os.fork` waits for such a thread, with the GIL or without.
static KEPT: Mutex<Vec<Kept>> = Mutex::new(Vec::new());

struct Kept {
    /// What a solver is made with: its threads, its memory limit and its cache.
    key: (usize, Option<u64>, Option<Cache>),
    solver: Arc<Solver>,
    process: u32,
}

/// The solver for these limits. Hold it for as long as it works.
pub fn solver(_attached: Python<'_>, threads: usize, memory_limit: Option<u64>) -> Arc<Solver> {
    let (key, process) = ((threads, memory_limit, npuzzle::default_cache()), std::process::id());
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    // A forked child inherits the tables, but no threads. If one was at work in a solver, it may
    // hold a lock there that nobody will release.
    kept.retain(|old| old.process == process || Arc::strong_count(&old.solver) == 1);
    let solver = match kept.iter().position(|old| old.key == key) {
        Some(at) => kept.remove(at).solver,
        None => {
            let mut options = Options::default();
            (options.threads, options.memory_limit, options.cache) = key.clone();
            Arc::new(Solver::new(options))
        }
    };
    kept.insert(0, Kept { key, solver: solver.clone(), process });
    kept.truncate(MOST_KEPT);
    solver
}
