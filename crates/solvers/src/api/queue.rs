//! Puts the results of work on many threads back in order.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use crate::model::Stop;
use crate::runtime::Limits;

/// Results that wait for earlier ones.
pub(super) struct Queue<'a, T, F> {
    line: Mutex<Line<T, F>>,
    limits: Limits<'a>,
}

struct Line<T, F> {
    next: usize,
    waiting: BTreeMap<usize, Vec<T>>,
    /// `None` once it has asked for no more.
    deliver: Option<F>,
}

impl<T, F: FnMut(usize, &T) -> ControlFlow<()>> Queue<'_, T, F> {
    pub fn new(deliver: F, limits: Limits<'_>) -> Queue<'_, T, F> {
        let line = Line { next: 0, waiting: BTreeMap::new(), deliver: Some(deliver) };
        Queue { line: Mutex::new(line), limits }
    }

    /// Takes the results from index `first` on, and delivers what is due. It fails if no more is
    /// wanted.
    pub fn hand_in(&self, first: usize, results: Vec<T>) -> Result<(), Stop> {
        let line = &mut *self.line.lock().unwrap_or_else(PoisonError::into_inner);
        line.waiting.insert(first, results);
        while let Some(results) = line.waiting.remove(&line.next) {
            for result in &results {
                line.deliver.take_if(|deliver| deliver(line.next, result).is_break());
                line.next += 1;
            }
        }
        let is_wanted = line.deliver.is_some() && !self.limits.is_cancelled();
        if is_wanted { Ok(()) } else { Err(Stop::Cancelled) }
    }
}
