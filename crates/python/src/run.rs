//! Runs a search so that Ctrl-C, progress and other threads all work.
//!
//! Python handles a signal only when its main thread looks for one. So the search gets a thread of
//! its own, and the caller's thread waits without the GIL, waking now and then to look.

use std::any::Any;
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use npuzzle_solvers::{CustomHeuristic, Event};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::cells::Palette;
use crate::errors::{invalid, shown, warn};

/// How long the caller's thread sleeps between two looks.
const TICK: Duration = Duration::from_millis(25);

/// What the working threads and the caller's thread tell each other during one call.
#[derive(Default)]
pub struct Watch {
    pub cancel: Arc<AtomicBool>,
    /// The boards that are finished.
    done: AtomicUsize,
    /// The Python function that is told of progress.
    report: Option<Py<PyAny>>,
    news: Mutex<News>,
}

#[derive(Default)]
struct News {
    lower_bound: Option<usize>,
    length: Option<usize>,
    building: Option<usize>,
    warning: Option<String>,
    /// What a heuristic raised.
    error: Option<PyErr>,
}

impl Watch {
    pub fn new(report: Option<Py<PyAny>>) -> Watch {
        Watch { report, ..Watch::default() }
    }

    fn news(&self) -> MutexGuard<'_, News> {
        self.news.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Counts a finished board, and says whether more are wanted.
    pub fn count_board(&self) -> ControlFlow<()> {
        self.done.fetch_add(1, Ordering::Relaxed);
        match self.cancel.load(Ordering::Relaxed) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }

    pub fn hear(&self, event: Event) {
        let mut news = self.news();
        match event {
            Event::Searching { lower_bound, length, .. } => {
                (news.lower_bound, news.length, news.building) = (Some(lower_bound), length, None);
            }
            Event::Building { percent, .. } => news.building = Some(percent),
            Event::CacheUnwritable { folder, error, .. } => {
                let advice = "set NPUZZLE_CACHE_DIR to a folder that can be written";
                news.warning = Some(format!("cannot save tables in {folder:?}: {error}; {advice}"));
            }
            _ => {}
        }
    }

    /// Lets Python handle signals, and reports progress.
    fn look(&self, py: Python<'_>) -> PyResult<()> {
        py.check_signals()?;
        let Some(report) = &self.report else { return Ok(()) };
        let News { lower_bound, length, building, .. } = *self.news();
        let done = self.done.load(Ordering::Relaxed);
        report.call1(py, (done, lower_bound, length, building)).map(drop)
    }

    /// Runs work on a thread of its own. After an exception, such as Ctrl-C's, the work is
    /// cancelled, and left to free its memory in its own time.
    pub fn aside<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> PyResult<T> {
        let (sender, mut receiver) = mpsc::channel();
        let run = move || drop(sender.send(panic::catch_unwind(AssertUnwindSafe(work))));
        thread::Builder::new().name("npuzzle".into()).spawn(run)?;
        loop {
            let receiver = &mut receiver;
            match py.detach(move || receiver.recv_timeout(TICK)) {
                Ok(result) => return self.finish(py, result),
                Err(_) => {
                    self.look(py).inspect_err(|_| self.cancel.store(true, Ordering::Relaxed))?;
                }
            }
        }
    }

    /// Runs work on this thread. It must be brief, or keep calling a
    /// [`heuristic`](Watch::heuristic).
    pub fn here<T>(&self, py: Python<'_>, work: impl FnOnce() -> T) -> PyResult<T> {
        self.finish(py, panic::catch_unwind(AssertUnwindSafe(work)))
    }

    fn finish<T>(&self, py: Python<'_>, result: thread::Result<T>) -> PyResult<T> {
        let News { warning, error, .. } = std::mem::take(&mut *self.news());
        error.map_or(Ok(()), Err)?;
        warning.map_or(Ok(()), |warning| warn(py, &warning))?;
        result.map_err(bug)
    }

    /// A Python function as a heuristic. If it raises, the search ends and the call raises that.
    pub fn heuristic(self: Arc<Watch>, function: Py<PyAny>, palette: Palette) -> CustomHeuristic {
        CustomHeuristic::new(move |board, _goal| {
            if self.cancel.load(Ordering::Relaxed) {
                return 0.0;
            }
            let estimate = Python::attach(|py| {
                self.look(py)?;
                let value = function.bind(py).call1((palette.tuples(py, board)?,))?;
                value.extract::<f64>().ok().filter(|number| !number.is_nan()).ok_or_else(|| {
                    invalid(format!("the heuristic must return a number, not {}", shown(&value)))
                })
            });
            estimate.unwrap_or_else(|error| {
                self.news().error = Some(error);
                self.cancel.store(true, Ordering::Relaxed);
                0.0
            })
        })
    }
}

/// PyO3's own exception for a panic is no `Exception`, and would kill a pool's worker.
fn bug(panic: Box<dyn Any + Send>) -> PyErr {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    let cause = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
    PyRuntimeError::new_err(format!("a bug in npuzzle: {cause}"))
}
