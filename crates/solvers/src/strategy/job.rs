//! The work on one puzzle. Engines never see this: they get its budget, and return a [`Finding`].

use std::time::Duration;

use npuzzle_core::{Metric, Move, Puzzle};

use super::Tables;
use super::bounds::Bounds;
use crate::classroom::Observed;
use crate::model::{Answer, Event, Finding, HeuristicKind, Method, Stats, Status, Stop};
use crate::runtime::{Budget, Limits, Work};

pub(crate) struct Job<'a> {
    pub puzzle: &'a Puzzle,
    pub tables: &'a Tables,
    pub budget: Budget<'a>,
    /// Boards of this size that come after this one in its batch.
    pub boards_to_come: usize,
    bounds: Bounds<'a>,
    /// The method that gave the best solution, or else the one that is at work.
    pub(super) method: Method,
    /// The strongest heuristic used, and its value on the start board.
    pub(super) estimate: (HeuristicKind, usize),
    /// What only a search of the classroom reports.
    pub(super) observed: Observed,
    solutions: Vec<Vec<Move>>,
    /// It is a part of another job, whose bounds are the ones to report.
    is_part: bool,
}

impl<'a> Job<'a> {
    #[inline]
    pub fn new(puzzle: &'a Puzzle, tables: &'a Tables, limits: Limits<'a>) -> Job<'a> {
        Job {
            puzzle,
            tables,
            budget: Budget::new(limits),
            boards_to_come: 0,
            bounds: Bounds::new(puzzle, Metric::Single),
            method: Method::Parity,
            estimate: (HeuristicKind::None, 0),
            observed: Observed::default(),
            solutions: Vec::new(),
            is_part: false,
        }
    }

    /// A new job, with its lengths counted in this metric and not in single moves.
    #[inline]
    pub fn in_metric(self, metric: Metric) -> Job<'a> {
        Job { bounds: Bounds::new(self.puzzle, metric), ..self }
    }

    pub fn metric(&self) -> Metric {
        self.bounds.metric()
    }

    /// A job for a puzzle that this one needs solved. Run it with [`Job::lend`].
    pub(super) fn part<'b>(&self, puzzle: &'b Puzzle) -> Job<'b>
    where
        'a: 'b,
    {
        let part = Job::new(puzzle, self.tables, self.budget.limits).in_metric(self.metric());
        Job { boards_to_come: self.boards_to_come, is_part: true, ..part }
    }

    /// Runs `work` on a part, out of this job's budget.
    pub(super) fn lend<'b>(
        &mut self,
        part: &mut Job<'b>,
        work: impl FnOnce(&mut Job<'b>) -> Result<(), Stop>,
    ) -> Result<(), Stop>
    where
        'a: 'b,
    {
        part.budget = self.budget.portion(None, u64::MAX);
        let result = work(part);
        self.budget.work = part.budget.work;
        result
    }

    pub fn bounds(&self) -> &Bounds<'a> {
        &self.bounds
    }

    pub fn is_proven(&self) -> bool {
        self.bounds.have_met()
    }

    /// Takes in what `method` found, and passes on the limit that stopped it.
    #[inline]
    pub fn accept(&mut self, finding: Finding, method: Method) -> Result<(), Stop> {
        let (stopped, lower) = (finding.stopped, self.bounds.lower());
        let is_new_best = self.bounds.accept(finding);
        if is_new_best {
            self.method = method;
        }
        if (is_new_best || self.bounds.lower() > lower) && !self.is_proven() {
            self.report(None);
        }
        stopped.map_or(Ok(()), Err)
    }

    /// Takes in the list of every shortest solution.
    pub(super) fn accept_all(&mut self, solutions: Vec<Vec<Move>>) {
        self.bounds.accept_all(&solutions);
        self.solutions = solutions;
    }

    pub(super) fn report(&self, time_left: Option<Duration>) {
        let (limits, lower_bound, length) =
            (self.budget.limits, self.bounds.lower(), self.bounds.upper());
        if !self.is_part {
            let (board, moves) = (limits.board, self.bounds.best());
            limits.tell(Event::Searching { board, lower_bound, length, moves, time_left });
        }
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

    /// Runs `work` if the puzzle is solvable, and gives all that is then known. The time of the
    /// search is left at zero.
    #[inline]
    pub fn run(mut self, work: impl FnOnce(&mut Self) -> Result<(), Stop>) -> Answer {
        let (stopped, status) = match self.puzzle.is_solvable() {
            true => (work(&mut self).err(), self.bounds.status()),
            false => (None, Status::Unsolvable),
        };
        let Work { generated, expanded, peak_stored, setup } = self.budget.work;
        let (solver, (heuristic, estimate), search) = (self.method, self.estimate, Duration::ZERO);
        Answer {
            status,
            metric: self.bounds.metric(),
            lower_bound: self.bounds.lower(),
            moves: self.bounds.into_best(),
            solutions: self.solutions,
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
