//! Proves the length of a puzzle that has twins or free cells, or is counted in pushes.

use std::sync::Arc;

use npuzzle_core::{Metric, Move};

use super::planner::{Demand, TableSet};
use super::prover::IsWanted;
use super::{Job, lengths_go_in_twos};
use crate::general::{GoalShape, PlainSearch, Table, TableSearch, Wanted};
use crate::model::{Algorithm, Finding, HeuristicKind, MAX_PATTERN_CELLS, Method, Stop};

/// About how many times the tree of a random 4x4 grows with each push, and with each single move.
const GROWTH_PER_PUSH: f64 = 3.0;
const GROWTH_PER_MOVE: f64 = 2.2;
/// The planner need not hear of a board that takes less work than this.
const LEAST_WORK: f64 = 300.0;

impl Job<'_> {
    /// Raises the lower bound with no tables, so that what it reaches does not depend on those in hand.
    pub(super) fn deepen_plainly(&mut self) -> Result<(), Stop> {
        GeneralDeepening::new(self, false)?.deepen(self, &|_, _| true)
    }

    /// Every shortest solution of a general job that is proven, in alphabetical order.
    pub(super) fn list_general(&mut self) -> Result<Vec<Vec<Move>>, Stop> {
        let mut solutions = match self.few_goals() {
            Some(goals) => self.list_each(&goals)?,
            None => {
                let mut deepening = GeneralDeepening::new(self, true)?;
                deepening.tables =
                    deepening.shape.and_then(|(shape, _)| self.tables.general.held(shape));
                deepening.work = self.budget.work.generated as f64 * deepening.strength();
                deepening.iterate(Wanted::All, self)?
            }
        };
        solutions.sort_unstable();
        Ok(solutions)
    }
}

/// IDA* that starts with no tables, and changes to them as the planner provides them. *Work* is the
/// nodes that a search would take with none.
pub(super) struct GeneralDeepening {
    /// The goal's shape and its number of symmetries, if tables may be used.
    shape: Option<(GoalShape, usize)>,
    tables: Option<Arc<TableSet<Table>>>,
    /// The planner has heard of this board.
    introduced: bool,
    /// The last iteration's work, and how many times more the next one's is likely to be.
    work: f64,
    growth: f64,
}

impl GeneralDeepening {
    pub fn new(job: &mut Job, with_tables: bool) -> Result<GeneralDeepening, Stop> {
        let (puzzle, metric) = (job.puzzle, job.metric());
        let estimate = PlainSearch::new(puzzle, metric, job.budget.limits)?.estimate();
        if job.estimate.0 == HeuristicKind::None {
            job.estimate = (HeuristicKind::Manhattan, estimate);
        }
        job.take_bound(estimate)?;
        let has_tables = with_tables && puzzle.size().area() <= MAX_PATTERN_CELLS;
        let growth = match metric {
            Metric::Multi => GROWTH_PER_PUSH,
            _ if lengths_go_in_twos(puzzle, metric) => GROWTH_PER_MOVE * GROWTH_PER_MOVE,
            _ => GROWTH_PER_MOVE,
        };
        let shape = has_tables.then(|| GoalShape::of(puzzle, metric));
        Ok(GeneralDeepening { shape, tables: None, introduced: false, work: 0.0, growth })
    }

    pub fn deepen(&mut self, job: &mut Job, is_wanted: IsWanted) -> Result<(), Stop> {
        loop {
            self.consult_planner(job)?;
            let bound = job.bounds().lower();
            if job.is_proven() || !is_wanted(bound, self.forecast()) {
                return Ok(());
            }
            match self.iterate(Wanted::First, job)?.pop() {
                Some(moves) => {
                    job.accept(Finding::solution(moves), Method::Search(Algorithm::IdaStar))?
                }
                None => job.take_bound(bound + 1)?,
            }
        }
    }

    /// Runs one iteration at the lower bound.
    fn iterate(&mut self, wanted: Wanted, job: &mut Job) -> Result<Vec<Vec<Move>>, Stop> {
        let (bound, before) = (job.bounds().lower(), job.budget.work.generated);
        job.budget.limits.check()?;
        let solutions = match &self.tables {
            Some(tables) => {
                search_on(tables, job).iterate(bound, wanted, self.forecast(), &mut job.budget)?
            }
            None => PlainSearch::new(job.puzzle, job.metric(), job.budget.limits)?.iterate(
                bound,
                wanted,
                &mut job.budget,
            )?,
        };
        self.work = (job.budget.work.generated - before) as f64 * self.strength();
        Ok(solutions)
    }

    fn strength(&self) -> f64 {
        self.tables.as_ref().map_or(1.0, |tables| tables.strength)
    }

    fn forecast(&self) -> u64 {
        (self.work * self.growth / self.strength()) as u64
    }

    /// Tells the planner of the last iteration, and takes the tables that it gives for the next.
    fn consult_planner(&mut self, job: &mut Job) -> Result<(), Stop> {
        let Some((canonical, symmetries)) = self.shape.filter(|_| self.work >= LEAST_WORK) else {
            return Ok(());
        };
        let demand = Demand {
            canonical,
            symmetries,
            boards_to_come: job.boards_to_come,
            is_new_board: !std::mem::replace(&mut self.introduced, true),
            done: self.work,
            foreseen: self.work * self.growth,
        };
        job.tables.general.record(&demand);
        if job.is_proven() {
            return Ok(());
        }
        let (tables, has_waited) = job.tables.general.provide(&demand, &mut job.budget)?;
        if has_waited {
            job.report(None);
        }
        let is_held = |new: &Arc<_>| self.tables.as_ref().is_some_and(|old| Arc::ptr_eq(old, new));
        if let Some(tables) = tables.filter(|tables| !is_held(tables)) {
            let estimate = search_on(&tables, job).estimate();
            (self.tables, job.estimate) = (Some(tables), (HeuristicKind::Patterns, estimate));
            job.take_bound(estimate)?;
        }
        Ok(())
    }
}

fn search_on<'s>(tables: &'s TableSet<Table>, job: &Job) -> TableSearch<'s> {
    TableSearch::new(job.puzzle, job.metric(), tables.partitions.iter().flatten())
}
