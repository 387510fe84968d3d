//! Raises one board's lower bound, an iteration of IDA* at a time, until a solution meets it.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use npuzzle_core::Move;

use super::Job;
use super::long_proof::LongProof;
use super::planner::{Demand, TableSet};
use crate::exact::fast::{self, Search, Stretch, View};
use crate::exact::idastar;
use crate::heuristic::{Heuristic, LinearConflict};
use crate::model::{Algorithm, Finding, HeuristicKind, MAX_EXACT_CELLS, Method, Stop};
use crate::patterns::CanonicalGoal;
use crate::runtime::{Instant, SolutionList};

/// How many times larger an iteration is than the last, on random 15-puzzles. It stands in until a
/// board's own growth has been seen, which is trusted only within a range.
const USUAL_GROWTH: f64 = 6.0;
const LEAST_GROWTH: f64 = 2.0;
const MOST_GROWTH: f64 = 12.0;
/// The growth from an iteration of fewer nodes than this is mostly chance.
const TELLING_NODES: f64 = 1000.0;
/// Above 16 cells, an iteration of this many nodes is worth the forecasts that choose its route.
const LONG_ITERATION: u64 = 10_000_000;

impl Job<'_> {
    /// IDA* on one heuristic, with no tables but that heuristic's own.
    pub(super) fn idastar<H: Heuristic + ?Sized>(&mut self, heuristic: &H) -> Result<(), Stop> {
        self.take_estimate(heuristic.kind(), heuristic.estimate(self.puzzle.start()))?;
        while !self.is_proven() {
            let bound = self.bounds().lower();
            let found = idastar::first(self.puzzle, heuristic, bound, &mut self.budget)?;
            self.accept_iteration(bound, found)?;
        }
        Ok(())
    }

    /// Raises the lower bound to an admissible estimate, and notes it for the statistics.
    pub(super) fn take_estimate(
        &mut self,
        kind: HeuristicKind,
        estimate: usize,
    ) -> Result<(), Stop> {
        self.estimate = (kind, estimate);
        self.take_bound(estimate)
    }

    /// Takes in a whole iteration of IDA* at the lower bound: a solution, or else the proof that
    /// there is none of this length.
    pub(super) fn accept_iteration(
        &mut self,
        bound: usize,
        found: Option<Vec<Move>>,
    ) -> Result<(), Stop> {
        let finding = found.map_or(Finding::bound(bound + 2), Finding::solution);
        self.accept(finding, Method::Search(Algorithm::IdaStar))
    }
}

/// IDA* that starts on linear conflict, and changes to pattern tables as the planner provides them.
///
/// *Work* here is the nodes that a search would take with linear conflict, so that iterations on
/// different tables can be compared.
pub(crate) struct Deepening {
    conflicts: LinearConflict,
    tables: Option<Arc<TableSet>>,
    /// The planner has heard of this board.
    introduced: bool,
    /// The last iteration's work.
    work: f64,
    /// The work that the planner has not heard of.
    unreported: f64,
    growth: f64,
    /// The seconds that each node of the last iteration took.
    pace: f64,
    /// It takes over once the iterations are long.
    long: Option<LongProof>,
}

impl Deepening {
    /// The puzzle must be solvable.
    pub fn new(job: &mut Job) -> Result<Deepening, Stop> {
        let conflicts = LinearConflict::new(job.puzzle.goal());
        job.take_estimate(HeuristicKind::LinearConflict, conflicts.estimate(job.puzzle.start()))?;
        Ok(Deepening {
            conflicts,
            tables: None,
            introduced: false,
            work: 0.0,
            unreported: 0.0,
            growth: USUAL_GROWTH,
            pace: 0.0,
            long: None,
        })
    }

    /// About how many nodes the next iteration will take.
    pub fn forecast(&self) -> u64 {
        let by_growth = (self.work * self.growth / self.strength()) as u64;
        self.long.as_ref().map_or(by_growth, LongProof::forecast)
    }

    /// Deepens until the job is proven. If a shortest solution is in hand, the largest iteration,
    /// the one at its length, is never run.
    pub fn finish(&mut self, job: &mut Job) -> Result<(), Stop> {
        self.deepen(job, |_, _| true)
    }

    /// The same, but only while `wanted` agrees to the next iteration's bound and forecast.
    pub fn deepen(
        &mut self,
        job: &mut Job,
        wanted: impl Fn(usize, u64) -> bool,
    ) -> Result<(), Stop> {
        let goes_on = |this: &Deepening, job: &Job| {
            !job.is_proven() && wanted(job.bounds().lower(), this.forecast())
        };
        self.consult_planner(job)?;
        while goes_on(self, job) {
            let tables = self.tables.clone();
            let search = tables.as_deref().map(|tables| search_on(tables, job)).transpose()?;
            let (mut same_tables, mut previous) = (true, 0.0);
            while same_tables && goes_on(self, job) {
                self.iterate(search.as_deref(), job)?;
                if previous > TELLING_NODES * self.strength() && !job.is_proven() {
                    self.growth = (self.work / previous).clamp(LEAST_GROWTH, MOST_GROWTH);
                }
                previous = self.work;
                self.consult_planner(job)?;
                same_tables =
                    self.tables.as_ref().map(Arc::as_ptr) == tables.as_ref().map(Arc::as_ptr);
            }
        }
        Ok(())
    }

    /// Adds to a list every shortest solution of a job that is proven, on the tables that proved it.
    pub fn list_solutions(&self, job: &mut Job, list: &mut SolutionList) -> Result<(), Stop> {
        let (puzzle, bound, limits) = (job.puzzle, job.bounds().lower(), job.budget.limits);
        let mut keep = |moves: &[Move]| list.push(moves.to_vec(), limits);
        if let Some(tables) = job.tables.patterns.in_use(puzzle.goal()) {
            let forecast = job.budget.work.generated;
            search_on(&tables, job)?.all(bound, forecast, &mut job.budget, &mut keep)?;
        } else {
            let mut result = Ok(());
            idastar::iterate(puzzle, &self.conflicts, bound, &mut job.budget, |moves| {
                result = keep(moves);
                if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })?;
            result?;
        }
        Ok(())
    }

    fn strength(&self) -> f64 {
        self.tables.as_ref().map_or(1.0, |tables| tables.strength)
    }

    fn iterate(&mut self, search: Option<&dyn Search>, job: &mut Job) -> Result<(), Stop> {
        if let Some(search) = search {
            let (lower, best) = (job.bounds().lower(), job.bounds().upper());
            let prepared = self.long.as_mut().map(|long| long.prepare(job)).transpose()?;
            let bound = prepared.map_or(lower, |(task, _)| task.bound);
            job.beam_before_iteration(search, bound, self.forecast())?;
            if job.bounds().upper() != best {
                return Ok(());
            }
        }
        let (bound, before, started) =
            (job.bounds().lower(), job.budget.work.generated, Instant::now());
        let forecast = self.forecast();
        let found = match (&mut self.long, search) {
            (Some(long), _) => long.iterate(job).map(|()| None)?,
            (_, Some(search)) => {
                Some(search.first(bound, Stretch::WHOLE, forecast, &mut job.budget)?)
            }
            _ => Some(idastar::first(job.puzzle, &self.conflicts, bound, &mut job.budget)?),
        };
        let (nodes, took) = ((job.budget.work.generated - before) as f64, started.elapsed());
        (self.work, self.pace) = (nodes * self.strength(), took.as_secs_f64() / nodes.max(1.0));
        self.unreported += self.work;
        let Some(found) = found else { return Ok(()) };
        job.accept_iteration(bound, found)?;
        if !job.is_proven() && job.bounds().upper().is_some() {
            let seconds = took.as_secs_f64() * self.ahead(job, usize::MAX);
            job.report(Duration::try_from_secs_f64(seconds).ok());
        }
        Ok(())
    }

    /// Hands the iterations to a long proof once they are worth it, and has it plan the next.
    fn plan(&mut self, job: &mut Job) -> Result<(), Stop> {
        let is_large = job.puzzle.size().area() > MAX_EXACT_CELLS;
        let Some(tables) = self.tables.as_ref().filter(|_| is_large) else { return Ok(()) };
        self.long.take_if(|long| !long.is_on(tables));
        let nodes = self.forecast();
        if self.long.is_none() && nodes >= LONG_ITERATION {
            self.long = Some(LongProof::new(job, tables.clone(), nodes as f64, self.pace));
        }
        self.long.as_mut().map_or(Ok(()), |long| long.plan(job))
    }

    /// The work of the iterations to come, at most `most` of them, as a multiple of the last one.
    /// With no solution known, only the next is sure.
    fn ahead(&self, job: &Job, most: usize) -> f64 {
        let left = job.bounds().upper().map_or(1, |best| (best - job.bounds().lower()) / 2);
        (1..=left.min(most).min(64)).map(|iteration| self.growth.powi(iteration as i32)).sum()
    }

    fn consult_planner(&mut self, job: &mut Job) -> Result<(), Stop> {
        if !HeuristicKind::Patterns.fits(job.puzzle.size()) {
            return Ok(());
        }
        let (canonical, symmetries) = CanonicalGoal::of(job.puzzle.goal());
        let demand = Demand {
            canonical,
            symmetries: symmetries.len(),
            boards_to_come: job.boards_to_come,
            is_new_board: !std::mem::replace(&mut self.introduced, true),
            done: std::mem::take(&mut self.unreported),
            // The known solution may not be shortest, so far iterations may never be run.
            foreseen: self.work * self.ahead(job, 2),
        };
        let planner = &job.tables.patterns;
        planner.record(&demand);
        if !job.is_proven() {
            let (tables, has_waited) = planner.provide(&demand, &mut job.budget)?;
            self.tables = tables;
            if has_waited {
                job.report(None);
            }
            self.plan(job)?;
        }
        Ok(())
    }
}

fn search_on<'s>(tables: &'s TableSet, job: &mut Job) -> Result<Box<dyn Search + 's>, Stop> {
    let views = View::pair(&CanonicalGoal::of(job.puzzle.goal()).1, &tables.partitions);
    let search = fast::new(job.puzzle, &views);
    job.take_estimate(HeuristicKind::Patterns, search.estimate())?;
    Ok(search)
}
