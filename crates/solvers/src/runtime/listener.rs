//! Calls the user's listener, which may do anything: panic, block, or call the solver again.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::model::Event;

pub(crate) type Listener = Arc<dyn Fn(Event) + Send + Sync>;

thread_local! {
    static IN_LISTENER: Cell<bool> = const { Cell::new(false) };
}

/// Counts the calls of listeners that have not returned.
#[derive(Default)]
pub(super) struct Running(AtomicUsize);

/// Ends a call when it is dropped, so after a panic too.
struct Call<'a>(&'a Running);

impl Running {
    /// A listener is not told of the work that it starts itself, or it would never return.
    pub fn call(&self, listener: &Listener, event: Event) {
        if !IN_LISTENER.replace(true) {
            self.0.fetch_add(1, Ordering::Relaxed);
            let _call = Call(self);
            listener(event);
        }
    }

    pub fn any(&self) -> bool {
        self.0.load(Ordering::Relaxed) > 0
    }
}

impl Drop for Call<'_> {
    fn drop(&mut self) {
        self.0.0.fetch_sub(1, Ordering::Relaxed);
        IN_LISTENER.set(false);
    }
}
