//! One call that solves a puzzle.

use std::sync::Arc;

use npuzzle_core::{Grid, Puzzle, Size};

use super::Options;
use crate::model::{Algorithm, Answer, Event, HeuristicKind, Request, RequestError, Stop};
use crate::runtime::{Instant, Limits, Listener, Runtime};
use crate::strategy::{Job, Tables};

/// Solves one puzzle with the default [`Options`]. For many, keep a [`Solver`].
pub fn solve(puzzle: &Puzzle) -> Answer {
    Solver::default().solve(puzzle)
}

/// Solves puzzles, and keeps the tables that it builds for the next ones. Threads can share it.
pub struct Solver {
    pub(super) tables: Arc<Tables>,
    runtime: Arc<Runtime>,
    pub(super) request: Request,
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
            request: options.request(),
            runtime: Arc::new(Runtime::new(options.memory_limit, options.threads)),
            tables: Arc::new(Tables::new(options.cache)),
            listener: None,
        }
    }

    /// This solver, following another request. The two share their tables, memory limit and
    /// threads, so each call can have its own method, time limit and cancel flag.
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
        let (tables, runtime) = (self.tables.clone(), self.runtime.clone());
        Ok(Solver { tables, runtime, request, listener: self.listener.clone() })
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
        self.answer(puzzle, |job| job.solve(&self.request))
    }

    /// Whether boards of a size may want tables that are worth caching. Smaller boards need none,
    /// and for larger ones there are none.
    pub fn caches_tables_for(size: Size) -> bool {
        HeuristicKind::Patterns.fits(size) && !Algorithm::Table.fits(size)
    }

    /// Fills the cache with every table that boards with this goal may want, as far as the
    /// memory limit allows. [`Goal::grid`](crate::Goal::grid) makes a named goal a board.
    ///
    /// The tables are those for the request's metric.
    pub fn build_tables(&self, goal: &Grid) -> Result<(), Stop> {
        let solved = Puzzle::between(goal.clone(), goal.clone()).expect("the sizes are the same");
        self.build_tables_for(&solved)
    }

    /// The same for the tiles and the goal of a puzzle, which may have twins or free cells.
    pub fn build_tables_for(&self, puzzle: &Puzzle) -> Result<(), Stop> {
        match Solver::caches_tables_for(puzzle.size()) {
            true => self.tables.fill_cache(puzzle, self.request.metric, self.limits()),
            false => Ok(()),
        }
    }

    /// Whether the memory limit leaves room for this many bytes beside the solver's own.
    pub fn has_room(&self, bytes: u64) -> bool {
        usize::try_from(bytes).is_ok_and(|bytes| self.limits().memory().has_room(bytes))
    }

    /// The limits of work that starts now.
    #[inline]
    pub(super) fn limits(&self) -> Limits<'_> {
        let limits = self.runtime.unlimited().heard_by(self.listener.as_ref());
        limits.cancelled_by(&self.request.cancel).within(self.request.time_limit)
    }

    /// Runs `work` on a puzzle if it is solvable, and times it.
    #[inline]
    pub(super) fn answer(
        &self,
        puzzle: &Puzzle,
        work: impl FnOnce(&mut Job) -> Result<(), Stop>,
    ) -> Answer {
        let started = Instant::now();
        let job = Job::new(puzzle, &self.tables, self.limits());
        let mut answer = job.in_metric(self.request.metric).run(work);
        answer.stats.search = started.elapsed().saturating_sub(answer.stats.setup);
        answer
    }
}
