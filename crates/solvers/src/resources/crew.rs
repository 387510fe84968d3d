//! Shares the cores among nested work: a batch of boards, each board's search, a table's building.
//!
//! A thread with many tasks takes on a helper whenever a core is free, and a thread that waits
//! frees its core. So the last hard board of a batch gets every core, and no thread is started for
//! work that needs none.

use std::sync::atomic::{AtomicIsize, Ordering};
use std::sync::{Mutex, OnceLock};
use std::thread;

use crate::Stop;

/// More threads than this only cost memory.
const MOST_THREADS: usize = 1024;

pub(crate) struct Crew {
    /// Asking the system takes a tenth of the time of a whole 8-puzzle, so it is put off.
    threads: OnceLock<usize>,
    /// Threads at work besides the caller's.
    helpers: AtomicIsize,
}

impl Crew {
    pub fn new(threads: usize) -> Crew {
        let threads = if threads == 0 { OnceLock::new() } else { threads.min(MOST_THREADS).into() };
        Crew { threads, helpers: AtomicIsize::new(0) }
    }

    pub fn threads(&self) -> usize {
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
        let help = || {
            run(&mut std::iter::from_fn(take).map(|(task, _)| task));
            self.release();
        };
        thread::scope(|scope| {
            run(&mut std::iter::from_fn(take).map(|(task, more)| {
                if more && self.hire() && thread::Builder::new().spawn_scoped(scope, help).is_err()
                {
                    self.release();
                }
                task
            }));
            // The scope now waits for the helpers.
            self.release();
        });
        self.helpers.fetch_add(1, Ordering::Relaxed);
        stop.into_inner().map_or(Ok(()), Err)
    }

    /// [`Crew::share`] for workers that keep nothing from one task to the next.
    pub fn each<T>(
        &self,
        tasks: impl ExactSizeIterator<Item = T> + Send,
        work: impl Fn(T) -> Result<(), Stop> + Sync,
    ) -> Result<(), Stop> {
        self.share(tasks, |mut tasks| (&mut tasks).try_for_each(&work))
    }

    /// Lets others use this thread's core while it waits.
    pub fn idle<T>(&self, wait: impl FnOnce() -> T) -> T {
        self.release();
        let result = wait();
        self.helpers.fetch_add(1, Ordering::Relaxed);
        result
    }

    fn hire(&self) -> bool {
        let one_more = |helpers| (helpers + 1 < self.threads() as isize).then_some(helpers + 1);
        self.helpers.fetch_update(Ordering::Relaxed, Ordering::Relaxed, one_more).is_ok()
    }

    fn release(&self) {
        self.helpers.fetch_sub(1, Ordering::Relaxed);
    }
}
