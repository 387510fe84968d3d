//! One call that solves a puzzle.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use npuzzle_core::{Puzzle, Size};

use crate::model::{Algorithm, Answer, Event, HeuristicKind, Request, RequestError, Stop};
use crate::planner::Tables;
use crate::runtime::{Cache, Limits, Listener, Runtime};
use crate::strategy::{self, DistanceQueries, Job};

/// What holds for all the calls on a [`Solver`], whatever their [`Request`]. Start from the default
/// and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// A cap for each board, table building included, unless a request has its own.
    pub time_limit: Option<Duration>,
    /// A cap in bytes on the solver and the few megabytes of a process around it. The default is
    /// half of what the machine or its container allows.
    pub memory_limit: Option<u64>,
    /// The most threads that work at once. The default, and 0, mean one for each core.
    pub threads: usize,
    /// Where pattern tables are kept between runs. By default no file is read or written.
    pub cache: Option<Cache>,
    /// Set this from any thread to end all the solver's work, each call with its best answer so far.
    /// It stays set until you clear it. Clones share the flag.
    pub cancel: Arc<AtomicBool>,
}

/// Solves one puzzle with the default [`Options`]. For many, keep a [`Solver`].
pub fn solve(puzzle: &Puzzle) -> Answer {
    Solver::default().solve(puzzle)
}

/// Solves puzzles, and keeps the tables that it builds for the next ones. Threads can share it.
#[derive(Clone)]
pub struct Solver {
    pub(crate) tables: Arc<Tables>,
    runtime: Arc<Runtime>,
    time_limit: Option<Duration>,
    cancel: Arc<AtomicBool>,
    pub(crate) request: Request,
    any_solution: bool,
    listener: Option<Listener>,
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new(Options::default())
    }
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solver").field("request", &self.request).finish_non_exhaustive()
    }
}

impl Solver {
    /// A solver with no tables yet. This costs next to nothing.
    pub fn new(options: Options) -> Solver {
        Solver {
            request: Request::default(),
            time_limit: options.time_limit,
            cancel: options.cancel,
            runtime: Arc::new(Runtime::new(options.memory_limit, options.threads)),
            tables: Arc::new(Tables::new(options.cache)),
            any_solution: false,
            listener: None,
        }
    }

    /// This solver, following another request. The two share their tables and their
    /// [`Options`], and each call can have its own method, time limit and cancel flag.
    ///
    /// ```
    /// # use npuzzle_solvers::*;
    /// let puzzle = Puzzle::new("8 6 7/2 5 4/3 0 1".parse()?, &Goal::BlankLast)?;
    /// let (solver, mut request) = (Solver::default(), Request::default());
    /// request.algorithm = Some(Algorithm::Bfs);
    /// assert_eq!(solver.with(request.clone())?.solve(&puzzle).length(), Some(31));
    ///
    /// request.heuristic = Some(HeuristicKind::Manhattan);
    /// assert_eq!(solver.with(request).unwrap_err().to_string(), "bfs takes no heuristic");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with(&self, request: Request) -> Result<Solver, RequestError> {
        request.validate()?;
        Ok(Solver { request, ..self.clone() })
    }

    /// Lets [`Solver::solve`] and [`Solver::solve_batch`] give any shortest solution, and not the
    /// alphabetically first. Use it where only lengths matter: 15-puzzles take about half the nodes,
    /// but their moves may differ from run to run.
    pub fn any_solution(self) -> Solver {
        Solver { any_solution: true, ..self }
    }

    /// Tells `listener` how the work goes. It is called on the working threads, so keep it quick.
    ///
    /// It may call the solver, and is not told of that call's own events. If it panics, so does
    /// the call that it was told of, and the solver can still be used.
    pub fn on_event(mut self, listener: impl Fn(Event) + Send + Sync + 'static) -> Solver {
        self.listener = Some(Arc::new(listener));
        self
    }

    /// Solves a puzzle. If a limit ends the work, the answer says so and holds the best so far.
    pub fn solve(&self, puzzle: &Puzzle) -> Answer {
        self.job(puzzle).run(|job| strategy::solve(job, &self.request))
    }

    /// Whether boards of a size may want tables that are worth caching. Smaller boards need none,
    /// and for larger ones there are none.
    pub fn caches_tables_for(size: Size) -> bool {
        HeuristicKind::Patterns.fits(size) && !Algorithm::Table.fits(size)
    }

    /// Fills the cache with every table that boards with a goal may want in the request's metric, as
    /// far as the memory limit allows. Give the goal as a `&Grid`, or as any `Puzzle` that has it.
    pub fn build_tables(&self, goal: impl Into<Puzzle>) -> Result<(), Stop> {
        let puzzle = goal.into();
        if !Solver::caches_tables_for(puzzle.size()) {
            return Ok(());
        }
        strategy::kind_of(&puzzle, self.request.metric, Some(&self.tables))
            .fill_cache(self.limits())
    }

    /// Whether the memory limit leaves room for this many bytes beside the solver's own.
    pub fn has_room(&self, bytes: u64) -> bool {
        usize::try_from(bytes).is_ok_and(|bytes| self.limits().memory().has_room(bytes))
    }

    /// The limits of work that starts now.
    #[inline]
    pub(crate) fn limits(&self) -> Limits<'_> {
        let limits = self.runtime.unlimited().heard_by(self.listener.as_ref());
        let time_limit = self.request.time_limit.or(self.time_limit);
        limits.cancelled_by([&self.cancel, &self.request.cancel]).within(time_limit)
    }

    #[inline]
    pub(super) fn job<'a>(&'a self, puzzle: &'a Puzzle) -> Job<'a> {
        let mut job = Job::new(puzzle, self.request.metric, &self.tables, self.limits());
        job.any_solution = self.any_solution;
        job
    }

    pub(super) fn distances<'a>(&'a self, puzzle: &'a Puzzle) -> DistanceQueries<'a> {
        DistanceQueries::new(puzzle, self.request.metric, &self.tables, self.request.optimal)
    }
}
