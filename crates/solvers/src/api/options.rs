//! How a solver is set up.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::model::{Algorithm, HeuristicKind, Request};
use crate::runtime::Cache;

/// How a [`Solver`](crate::Solver) is set up. Start from the default and set fields.
///
/// `memory_limit`, `threads` and `cache` hold for all that the solver does. The other fields are
/// the [`Request`] that it follows unless [`Solver::with`](crate::Solver::with) gives another.
///
/// ```
/// use npuzzle_solvers::{Options, Solver};
///
/// let mut options = Options::default();
/// options.time_limit = Some(std::time::Duration::from_secs(2));
/// let solver = Solver::new(options);
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// See [`Request::algorithm`].
    pub algorithm: Algorithm,
    /// The estimate, if the algorithm takes one.
    pub heuristic: HeuristicKind,
    /// See [`Request::optimal`].
    pub optimal: bool,
    /// See [`Request::all`].
    pub all: bool,
    /// See [`Request::improve`].
    pub improve: Option<Duration>,
    /// See [`Request::time_limit`].
    pub time_limit: Option<Duration>,
    /// A cap in bytes on the solver and the few megabytes of a process around it. The default is
    /// half of what the machine or its container allows.
    pub memory_limit: Option<u64>,
    /// The most threads that work at once. The default, and 0, mean one for each core.
    pub threads: usize,
    /// Where pattern tables are kept between runs. By default no file is read or written.
    pub cache: Option<Cache>,
    /// See [`Request::cancel`].
    pub cancel: Arc<AtomicBool>,
}

impl Options {
    pub(super) fn request(&self) -> Request {
        Request {
            algorithm: Some(self.algorithm),
            heuristic: self.algorithm.takes_heuristic().then_some(self.heuristic),
            optimal: self.optimal,
            all: self.all,
            improve: self.improve,
            time_limit: self.time_limit,
            cancel: self.cancel.clone(),
            ..Request::default()
        }
    }
}
