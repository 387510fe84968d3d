//! Shares the cores among nested work: a batch of boards, each board's search, a table's building.
//!
//! A thread with many tasks takes on a helper whenever a core is free, and a thread that waits
//! frees its core. So the last hard board of a batch gets every core, and no thread is started for
//! work that needs none.

use std::sync::atomic::{AtomicIsize, Ordering};
use std::sync::{Mutex, OnceLock};
use std::thread;

use crate::model::Stop;

/// More threads than this only cost memory.
const MAX_THREADS: usize = 1024;

pub(crate) struct ThreadBudget {
    /// Asking the system takes a tenth of the time of a whole 8-puzzle, so it is put off.
    threads: OnceLock<usize>,
    /// Threads at work besides the caller's.
    helpers: AtomicIsize,
}

impl ThreadBudget {
    pub fn new(threads: usize) -> ThreadBudget {
        let threads = if threads == 0 { OnceLock::new() } else { threads.min(MAX_THREADS).into() };
        ThreadBudget { threads, helpers: AtomicIsize::new(0) }
    }

    pub fn count(&self) -> usize {
        *self.threads.get_or_init(|| thread::available_parallelism().map_or(1, usize::from))
    }

    /// Runs `work` on this thread and on any helpers. They draw on one queue of `tasks`, in order.
    pub fn share<T>(
        &self,
        tasks: impl ExactSizeIterator<Item = T> + Send,
        work: impl Fn(&mut dyn Iterator<Item = T>) -> Result<(), Stop> + Sync,
    ) -> Result<(), Stop> {
        let (queue, stop) = (Mutex::new(tasks), OnceLock::new());
        let take = || {
            let mut queue = queue.lock().ok().filter(|_| stop.get().is_none())?;
            queue.next().map(|task| (task, queue.len() > 0))
        };
        let run = |tasks: &mut dyn Iterator<Item = T>| {
            if let Err(reason) = work(tasks) {
                stop.get_or_init(|| reason);
            }
        };
        let help = |core: Core| {
            run(&mut std::iter::from_fn(take).map(|(task, _)| task));
            drop(core);
        };
        // The scope ends by waiting for the helpers, and this thread's core is lent until then.
        let _lent = thread::scope(|scope| {
            run(&mut std::iter::from_fn(take).map(|(task, more)| {
                if let Some(core) = more.then(|| self.take_core()).flatten() {
                    // If no thread can be started, this one does the work.
                    let _ = thread::Builder::new().spawn_scoped(scope, move || help(core));
                }
                task
            }));
            self.lend()
        });
        stop.into_inner().map_or(Ok(()), Err)
    }

    /// [`ThreadBudget::share`] for workers that keep nothing from one task to the next.
    pub fn each<T>(
        &self,
        tasks: impl ExactSizeIterator<Item = T> + Send,
        work: impl Fn(T) -> Result<(), Stop> + Sync,
    ) -> Result<(), Stop> {
        self.share(tasks, |mut tasks| (&mut tasks).try_for_each(&work))
    }

    /// Lets others use this thread's core while it waits.
    pub fn lend(&self) -> Core<'_> {
        self.helpers.fetch_sub(1, Ordering::Relaxed);
        Core { helpers: &self.helpers, change: -1 }
    }

    fn take_core(&self) -> Option<Core<'_>> {
        let one_more = |helpers| (helpers + 1 < self.count() as isize).then_some(helpers + 1);
        self.helpers.fetch_update(Ordering::Relaxed, Ordering::Relaxed, one_more).ok()?;
        Some(Core { helpers: &self.helpers, change: 1 })
    }
}

/// A core that is taken or lent until this is dropped, so that a panic leaves the count right.
pub(crate) struct Core<'a> {
    helpers: &'a AtomicIsize,
    change: isize,
}

impl Drop for Core<'_> {
    fn drop(&mut self) {
        self.helpers.fetch_sub(self.change, Ordering::Relaxed);
    }
}

/// A short sleep between two looks at something. A browser's thread cannot sleep.
pub(super) fn pause() {
    #[cfg(not(target_family = "wasm"))]
    thread::sleep(std::time::Duration::from_micros(500));
}
