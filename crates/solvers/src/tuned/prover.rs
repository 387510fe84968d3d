//! Raises one board's lower bound, iteration by iteration, until a solution meets it.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Instant;

use npuzzle_core::{Move, Puzzle};

use super::planner::{Outlook, Planner, Stock};
use super::search::{self, Search};
use crate::auto::MOST_EXACT_CELLS;
use crate::heuristic::{Heuristic, LinearConflict};
use crate::job::Job;
use crate::patterns::{Frame, MOST_CELLS};
use crate::textbook::idastar;
use crate::{Algorithm, HeuristicKind, Stop, large};

/// How many times larger an iteration is than the last, until that has been seen.
const USUAL_GROWTH: f64 = 6.0;
/// A beam scouts each iteration first, with one board a layer for this many of its nodes. That adds
/// about a tenth to the iteration, and often saves the last one.
const NODES_FOR_A_SCOUT: u64 = 3000;
const NARROWEST_SCOUT: u64 = 200;
/// A wider one holds gigabytes, and freeing those would delay a stop by tenths of a second.
const WIDEST_SCOUT: u64 = 1 << 19;

pub(crate) struct Prover<'a> {
    puzzle: &'a Puzzle,
    planner: &'a Planner,
    conflicts: LinearConflict,
    stock: Option<Arc<Stock>>,
    /// The planner has heard of this board.
    introduced: bool,
    /// The last iteration's work, as it would be with linear conflict; and how much of that the
    /// planner has not heard of.
    work: f64,
    unreported: f64,
    growth: f64,
}

impl<'a> Prover<'a> {
    /// The puzzle must be solvable.
    pub fn new(puzzle: &'a Puzzle, planner: &'a Planner, job: &mut Job) -> Prover<'a> {
        let conflicts = LinearConflict::new(puzzle.goal());
        job.estimate(HeuristicKind::LinearConflict, conflicts.estimate(puzzle.start()));
        // A search that counts single moves may have left a bound of the wrong parity.
        let (bound, estimate) = (job.answer.lower_bound, job.answer.stats.estimate);
        job.prove(bound + (bound - estimate) % 2);
        let (work, unreported, growth) = (0.0, 0.0, USUAL_GROWTH);
        Prover {
            puzzle,
            planner,
            conflicts,
            stock: None,
            introduced: false,
            work,
            unreported,
            growth,
        }
    }

    /// About how many nodes the next iteration will take.
    pub fn forecast(&self) -> u64 {
        (self.work * self.growth / self.strength()) as u64
    }

    /// Deepens until the job is proven. If a solution is known, the dearest iteration, the one at
    /// its length, is never run.
    pub fn finish(&mut self, job: &mut Job) -> Result<(), Stop> {
        self.deepen(job, |_, _| true)
    }

    /// The same, but only while `wanted` agrees to the next iteration's bound and forecast.
    pub fn deepen(
        &mut self,
        job: &mut Job,
        wanted: impl Fn(usize, u64) -> bool,
    ) -> Result<(), Stop> {
        let goes_on = |prover: &Prover, job: &Job| {
            !job.is_proven() && wanted(job.answer.lower_bound, prover.forecast())
        };
        self.consult(job)?;
        while goes_on(self, job) {
            let stock = self.stock.clone();
            let search = stock.as_deref().map(|stock| self.search(stock, job));
            let (mut same_tables, mut previous) = (true, 0.0);
            while same_tables && goes_on(self, job) {
                self.iterate(search.as_deref(), job)?;
                if previous > 1000.0 * self.strength() && !job.is_proven() {
                    self.growth = (self.work / previous).clamp(2.0, 12.0);
                }
                previous = self.work;
                self.consult(job)?;
                same_tables =
                    self.stock.as_ref().map(Arc::as_ptr) == stock.as_ref().map(Arc::as_ptr);
            }
        }
        Ok(())
    }

    /// Every shortest solution of a job that is proven, on the tables that proved it.
    pub fn enumerate(&self, job: &mut Job) -> Result<Vec<Vec<Move>>, Stop> {
        let (bound, limits) = (job.answer.lower_bound, job.limits);
        let (mut solutions, mut memory) = (Vec::new(), Vec::new());
        let mut keep = |moves: &[Move]| {
            if solutions.len() % 256 == 255 {
                memory.push(limits.reserve(256 * (bound + 3 * size_of::<Vec<Move>>()))?);
            }
            solutions.push(moves.to_vec());
            Ok(())
        };
        let has_tables = self.puzzle.size().area() <= MOST_CELLS;
        let stock = has_tables.then(|| self.planner.stock(Frame::of(self.puzzle.goal()).0));
        if let Some(stock) = stock.flatten() {
            let forecast = job.answer.stats.generated;
            self.search(&stock, job).all(bound, forecast, job, &mut keep)?;
        } else {
            let mut result = Ok(());
            idastar::iterate(self.puzzle, &self.conflicts, bound, job, |moves| {
                result = keep(moves);
                if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })?;
            result?;
        }
        Ok(solutions)
    }

    fn strength(&self) -> f64 {
        self.stock.as_ref().map_or(1.0, |stock| stock.strength)
    }

    fn search<'s>(&self, stock: &'s Stock, job: &mut Job) -> Box<dyn Search + 's> {
        let search = search::new(self.puzzle, &Frame::of(self.puzzle.goal()).1, &stock.partitions);
        job.estimate(HeuristicKind::Patterns, search.estimate());
        search
    }

    fn iterate(&mut self, search: Option<&dyn Search>, job: &mut Job) -> Result<(), Stop> {
        let (bound, width) = (job.answer.lower_bound, self.forecast() / NODES_FOR_A_SCOUT);
        // Up to 16 cells only the alphabetically first solution will do.
        if let Some(search) = search
            && self.puzzle.size().area() > MOST_EXACT_CELLS
            && width >= NARROWEST_SCOUT
        {
            let width = width.min(WIDEST_SCOUT) as usize;
            large::scout(self.puzzle, width, &mut *search.sieve(bound), job)?;
            if job.is_proven() {
                return Ok(());
            }
        }
        let before = job.answer.stats.generated;
        let started = Instant::now();
        let found = match search {
            Some(search) => search.first(bound, self.forecast(), job)?,
            None => idastar::first(self.puzzle, &self.conflicts, bound, job)?,
        };
        self.work = (job.answer.stats.generated - before) as f64 * self.strength();
        self.unreported += self.work;
        match found {
            Some(moves) => job.conclude(moves, Algorithm::IdaStar),
            None => {
                job.prove(bound + 2);
                let seconds = started.elapsed().as_secs_f64() * self.ahead(job, usize::MAX);
                let time_left = std::time::Duration::try_from_secs_f64(seconds).ok();
                job.report(time_left.filter(|_| job.answer.moves.is_some()));
            }
        }
        Ok(())
    }

    /// The work of the iterations to come, at most `most` of them, as a multiple of the last one.
    /// With no solution known, only the next is sure.
    fn ahead(&self, job: &Job, most: usize) -> f64 {
        let left = job.answer.length().map_or(1, |best| (best - job.answer.lower_bound) / 2);
        (1..=left.min(most).min(64)).map(|iteration| self.growth.powi(iteration as i32)).sum()
    }

    fn consult(&mut self, job: &mut Job) -> Result<(), Stop> {
        if self.puzzle.size().area() > MOST_CELLS {
            return Ok(());
        }
        let (frame, lenses) = Frame::of(self.puzzle.goal());
        let outlook = Outlook {
            frame,
            lenses: lenses.len(),
            is_new_board: !std::mem::replace(&mut self.introduced, true),
            done: std::mem::take(&mut self.unreported),
            // The known solution may not be shortest, so far iterations may never be run.
            foreseen: self.work * self.ahead(job, 2),
        };
        self.planner.consult(outlook, &mut self.stock, job)
    }
}
