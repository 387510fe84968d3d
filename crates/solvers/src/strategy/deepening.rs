//! The loop of IDA*: it raises a board's lower bound, an iteration at a time, until a solution
//! meets it. Every kind of puzzle goes through this one loop, each with its own [`Engine`].
//!
//! A search starts with no tables. Before each iteration it tells the planner how much work it has
//! done and foresees, and changes to a stronger engine if tables have come to pay. *Work* is the
//! nodes that a search would take with no tables, so that all iterations can be compared.

use super::job::Job;
use super::kinds::{Kind, kind_of};
use super::rules::lengths_go_in_twos;
use crate::engine::{Engine, Iteration};
use crate::model::Stop;
use crate::planner::Workload;
use crate::runtime::{Instant, SolutionList};
use crate::tuning::deepening::{GROWTHS, ITERATIONS_FORESEEN, NODES_TO_LEARN_FROM};

/// A sum over more iterations than this would only overflow.
const MOST_ITERATIONS: usize = 64;

pub(super) struct Deepening<'a> {
    engine: Box<dyn Engine + 'a>,
    /// The source of stronger engines, if tables may be used.
    kind: Option<Box<dyn Kind<'a> + 'a>>,
    /// How many times less work the engine does than one with no tables.
    strength: f64,
    /// The last iteration's work, and whether this engine did it.
    work: f64,
    is_own_work: bool,
    /// How many times larger each iteration is than the one before.
    growth: f64,
    /// What the planner has not been told yet.
    untold: Workload,
    /// The engine's own forecast of the next iteration, if it makes one.
    planned: Option<u64>,
}

impl<'a> Deepening<'a> {
    /// The job's puzzle must be solvable.
    pub fn new(job: &mut Job<'a>) -> Result<Self, Stop> {
        let kind = kind_of(job.puzzle, job.metric, Some(job.tables));
        let deepening = Deepening::without_tables(&*kind, job)?;
        Ok(Deepening { kind: Some(kind), ..deepening })
    }

    /// Deepens with no tables for about so many expansions. What that proves is the same in every
    /// run, whatever tables other boards have left.
    pub fn probe(job: &mut Job<'a>, expansions: u64) -> Result<(), Stop> {
        job.with_budget(None, expansions, |job| {
            Deepening::without_tables(&*kind_of(job.puzzle, job.metric, None), job)?.finish(job)
        })
    }

    fn without_tables(kind: &dyn Kind<'a>, job: &mut Job) -> Result<Self, Stop> {
        let engine = kind.without_tables(job.budget.limits)?;
        job.accept_estimate(engine.estimate())?;
        let (boards_to_come, is_new_board) = (job.boards_to_come, true);
        Ok(Deepening {
            engine,
            kind: None,
            strength: 1.0,
            work: 0.0,
            is_own_work: false,
            growth: kind.usual_growth(),
            untold: Workload { boards_to_come, is_new_board, ..Workload::default() },
            planned: None,
        })
    }

    /// Deepens until the job is proven. If a shortest solution is in hand, the largest iteration,
    /// the one at its length, is never run.
    pub fn finish(&mut self, job: &mut Job) -> Result<(), Stop> {
        self.deepen(job, &|_, _| true)
    }

    /// The same, but only while `is_wanted` agrees to the next iteration's bound and forecast.
    pub fn deepen(
        &mut self,
        job: &mut Job,
        is_wanted: &dyn Fn(usize, u64) -> bool,
    ) -> Result<(), Stop> {
        loop {
            self.prepare(job)?;
            if job.is_proven() || !is_wanted(job.bounds().lower(), self.forecast()) {
                return Ok(());
            }
            self.iterate(job)?;
        }
    }

    /// Lists every shortest solution of a job that is proven, on the tables that proved it.
    pub fn list_solutions(mut self, job: &mut Job) -> Result<(), Stop> {
        let (bound, forecast) = (job.bounds().lower(), job.budget.work.generated);
        self.upgrade(Workload { foreseen: forecast as f64, ..Workload::default() }, job)?;
        let mut list = SolutionList::default();
        self.engine.list(Iteration::new(bound, forecast), &mut list, &mut job.budget)?;
        let mut solutions = list.into_vec();
        solutions.sort_unstable();
        job.accept_all(solutions);
        Ok(())
    }

    /// About how many nodes the next iteration will take.
    pub fn forecast(&self) -> u64 {
        self.planned.unwrap_or((self.work * self.growth / self.strength) as u64)
    }

    /// Tells the planner of the last iteration, and gets the engine and the forecast for the next.
    fn prepare(&mut self, job: &mut Job) -> Result<(), Stop> {
        let Some(kind) = &self.kind else { return Ok(()) };
        let foreseen = self.work * self.work_ahead(job, ITERATIONS_FORESEEN);
        let workload = Workload { foreseen, ..self.untold };
        kind.record(workload);
        (self.untold.done, self.untold.is_new_board, self.planned) = (0.0, false, None);
        if !job.is_proven() {
            self.upgrade(workload, job)?;
        }
        if !job.is_proven() {
            let (next, budget) = job.next_iteration(self.forecast());
            self.planned = self.engine.forecast(next, budget)?;
        }
        Ok(())
    }

    fn upgrade(&mut self, workload: Workload, job: &mut Job) -> Result<(), Stop> {
        let Some(kind) = &mut self.kind else { return Ok(()) };
        let earlier_setup = job.budget.work.setup;
        let upgrade = kind.upgrade(workload, &mut job.budget)?;
        // A listener that was told of a table's building must hear that the search goes on.
        if job.budget.work.setup > earlier_setup {
            job.report(None);
        }
        let Some((engine, strength)) = upgrade else { return Ok(()) };
        (self.engine, self.strength, self.is_own_work) = (engine, strength, false);
        job.accept_estimate(self.engine.estimate())
    }

    fn iterate(&mut self, job: &mut Job) -> Result<(), Stop> {
        let (started, (next, budget)) = (Instant::now(), job.next_iteration(self.forecast()));
        let before = budget.work.generated;
        let finding = self.engine.iterate(next, budget)?;
        let work = (budget.work.generated - before) as f64 * self.strength;
        self.untold.done += work;
        // An iteration that finds a solution ends there, so its size says little about the next.
        if finding.moves.is_some() || finding.stopped.is_some() {
            return job.accept(finding);
        }
        if self.is_own_work && self.work > NODES_TO_LEARN_FROM * self.strength {
            self.growth = (work / self.work).clamp(*GROWTHS.start(), *GROWTHS.end());
        }
        (self.work, self.is_own_work) = (work, true);
        job.accept_bound(finding.lower_bound)?;
        let is_forecast_due = self.kind.is_some() && self.planned.is_none() && !job.is_proven();
        if is_forecast_due && job.bounds().upper().is_some() {
            job.report(Some(
                started.elapsed().as_secs_f64() * self.work_ahead(job, MOST_ITERATIONS),
            ));
        }
        Ok(())
    }

    /// The work of the iterations to come, at most `most` of them, as a multiple of the last one's.
    /// With no solution known, only the next is sure.
    fn work_ahead(&self, job: &Job, most: usize) -> f64 {
        let step = if lengths_go_in_twos(job.puzzle, job.metric) { 2 } else { 1 };
        let left = job.bounds().upper().map_or(1, |best| (best - job.bounds().lower()) / step);
        (1..=left.min(most)).map(|iteration| self.growth.powi(iteration as i32)).sum()
    }
}
