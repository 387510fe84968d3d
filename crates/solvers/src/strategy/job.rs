//! The work on one puzzle. Engines never see this: they get its budget, and return a [`Finding`].

use std::time::Duration;

use npuzzle_core::{Metric, Move, Puzzle};

use super::bounds::Bounds;
use crate::classroom::Observed;
use crate::engine::Iteration;
use crate::model::{Answer, Finding, HeuristicKind, Method, StageAnswer, Stats, Status, Stop};
use crate::planner::Tables;
use crate::runtime::{Budget, Instant, Limits, Work};

pub(crate) struct Job<'a> {
    pub puzzle: &'a Puzzle,
    pub metric: Metric,
    pub tables: &'a Tables,
    pub budget: Budget<'a>,
    /// Boards of this size that come after this one in its batch.
    pub boards_to_come: usize,
    /// Whether any shortest solution will do as well as the alphabetically first.
    pub any_solution: bool,
    bounds: Bounds<'a>,
    /// The method that gave the best solution, or else the one that is at work.
    pub(super) method: Method,
    /// The strongest heuristic used, and its value on the start board.
    pub(super) estimate: (HeuristicKind, usize),
    /// What only a search of the classroom reports.
    pub(super) observed: Observed,
    /// What only a solution in stages has.
    pub(super) stages: Vec<StageAnswer>,
    solutions: Vec<Vec<Move>>,
    /// Its bounds are not those of the caller's board, so the listener is not told of them.
    pub(super) is_part: bool,
}

impl<'a> Job<'a> {
    #[inline]
    pub fn new(puzzle: &'a Puzzle, metric: Metric, tables: &'a Tables, limits: Limits<'a>) -> Self {
        let metric = puzzle.metric(metric);
        Job {
            puzzle,
            metric,
            tables,
            budget: Budget::new(limits),
            boards_to_come: 0,
            any_solution: false,
            bounds: Bounds::new(puzzle, metric),
            method: Method::Parity,
            estimate: (HeuristicKind::None, 0),
            observed: Observed::default(),
            stages: Vec::new(),
            solutions: Vec::new(),
            is_part: false,
        }
    }

    pub fn bounds(&self) -> &Bounds<'a> {
        &self.bounds
    }

    /// The iteration at the lower bound, beside the budget for the engine that is to run it.
    pub(super) fn next_iteration(&mut self, forecast: u64) -> (Iteration<'_>, &mut Budget<'a>) {
        let (bound, best) = (self.bounds.lower(), self.bounds.best());
        (Iteration { bound, forecast, best, any_solution: self.any_solution }, &mut self.budget)
    }

    pub fn is_proven(&self) -> bool {
        self.bounds.have_met()
    }

    /// Takes in what an engine found, and passes on the limit that stopped it.
    #[inline]
    pub fn accept(&mut self, finding: Finding) -> Result<(), Stop> {
        let (method, stopped, lower) = (finding.method, finding.stopped, self.bounds.lower());
        let is_new_best = self.bounds.accept(finding);
        if is_new_best {
            self.method = method;
        }
        if (is_new_best || self.bounds.lower() > lower) && !self.is_proven() {
            self.report(None);
        }
        stopped.map_or(Ok(()), Err)
    }

    /// Takes in a proven lower bound. Parity may then raise the best one that is known by one.
    pub(super) fn accept_bound(&mut self, bound: usize) -> Result<(), Stop> {
        self.accept(Finding::bound(self.bounds.round_up(bound.max(self.bounds.lower()))))
    }

    /// Raises the lower bound to an admissible estimate, and notes it for the statistics.
    pub(super) fn accept_estimate(&mut self, estimate: (HeuristicKind, usize)) -> Result<(), Stop> {
        if estimate.0 >= self.estimate.0 {
            self.estimate = estimate;
        }
        self.accept_bound(estimate.1)
    }

    /// Takes in the list of every shortest solution.
    pub(super) fn accept_all(&mut self, solutions: Vec<Vec<Move>>) {
        self.bounds.accept_all(&solutions);
        self.solutions = solutions;
    }

    /// Tells the listener both bounds, and perhaps the seconds until they meet.
    pub(super) fn report(&self, seconds: Option<f64>) {
        if !self.is_part {
            let best = self.bounds.best().zip(self.bounds.upper());
            self.budget.report(self.bounds.lower(), best, seconds);
        }
    }

    /// Runs `work` on a puzzle with bounds of its own. It counts as work of this job.
    pub(super) fn aside(
        &mut self,
        puzzle: &Puzzle,
        work: impl FnOnce(&mut Job) -> Result<(), Stop>,
    ) -> Answer {
        let mut part = Job::new(puzzle, self.metric, self.tables, self.budget.limits);
        (part.is_part, part.boards_to_come) = (true, self.boards_to_come);
        let answer = part.run_untimed(work);
        let Stats { generated, expanded, peak_stored, setup, .. } = answer.stats;
        self.budget.work.add(Work { generated, expanded, peak_stored, ..Work::default() });
        self.budget.work.setup += setup;
        answer
    }

    /// Runs `work` for at most this long and about this many expansions. Running out of either is
    /// no error; reaching the job's own limits is.
    pub fn with_budget(
        &mut self,
        time: Option<Duration>,
        expansions: u64,
        work: impl FnOnce(&mut Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let portion = self.budget.portion(time, expansions);
        let mut whole = std::mem::replace(&mut self.budget, portion);
        let result = work(self);
        whole.work = self.budget.work;
        self.budget = whole;
        if result == Err(Stop::Time) { self.budget.limits.check() } else { result }
    }

    /// Runs `work` if the puzzle is solvable, and gives all that is then known.
    #[inline]
    pub fn run(self, work: impl FnOnce(&mut Self) -> Result<(), Stop>) -> Answer {
        let started = Instant::now();
        let mut answer = self.run_untimed(work);
        answer.stats.search = started.elapsed().saturating_sub(answer.stats.setup);
        answer
    }

    /// The same for work that takes less time than reading the clock.
    #[inline]
    pub fn run_untimed(mut self, work: impl FnOnce(&mut Self) -> Result<(), Stop>) -> Answer {
        let (stopped, status) = match self.puzzle.is_solvable() {
            true => (work(&mut self).err(), self.bounds.status()),
            false => (None, Status::Unsolvable),
        };
        let Work { generated, expanded, peak_stored, setup, .. } = self.budget.work;
        let (solver, (heuristic, estimate), search) = (self.method, self.estimate, Duration::ZERO);
        Answer {
            status,
            metric: self.metric,
            lower_bound: self.bounds.lower(),
            length: self.bounds.upper(),
            moves: self.bounds.into_best(),
            solutions: self.solutions,
            stages: self.stages,
            stopped,
            trace: self.observed.trace,
            stats: Stats {
                solver,
                heuristic,
                estimate,
                generated,
                expanded,
                peak_stored,
                max_depth: self.observed.max_depth,
                peak_frontier: self.observed.peak_frontier,
                setup,
                search,
            },
        }
    }
}
