//! The two general searches as one [`Engine`].

use std::sync::Arc;

use npuzzle_core::{Metric, Move, Puzzle};

use super::explore::explore;
use super::plain::PlainSearch;
use super::search::TableSearch;
use super::table::PaintedTable;
use crate::engine::{Engine, Iteration, finding};
use crate::model::{Finding, HeuristicKind, Stop};
use crate::runtime::{Budget, Limits, SolutionList, Wanted};

pub(crate) struct GeneralEngine<'a> {
    puzzle: &'a Puzzle,
    metric: Metric,
    tables: Vec<Arc<PaintedTable>>,
    estimate: (HeuristicKind, usize),
}

impl<'a> GeneralEngine<'a> {
    /// There may be no `tables`. Any must be for the canonical shape of the puzzle's goal.
    pub fn new(
        puzzle: &'a Puzzle,
        metric: Metric,
        tables: Vec<Arc<PaintedTable>>,
        limits: Limits,
    ) -> Result<Self, Stop> {
        let estimate = match tables.is_empty() {
            true => {
                (HeuristicKind::Manhattan, PlainSearch::new(puzzle, metric, limits)?.estimate())
            }
            false => {
                (HeuristicKind::Patterns, TableSearch::new(puzzle, metric, &tables).estimate())
            }
        };
        Ok(GeneralEngine { puzzle, metric, tables, estimate })
    }

    fn search(
        &self,
        Iteration { bound, forecast, .. }: Iteration,
        wanted: Wanted,
        budget: &mut Budget,
    ) -> Result<Vec<Vec<Move>>, Stop> {
        let (GeneralEngine { puzzle, metric, tables, .. }, limits) = (self, budget.limits);
        limits.check()?;
        if tables.is_empty() {
            return PlainSearch::new(puzzle, *metric, limits)?.iterate(bound, wanted, budget);
        }
        explore(&TableSearch::new(puzzle, *metric, tables), bound, wanted, forecast, budget)
    }
}

impl Engine for GeneralEngine<'_> {
    fn estimate(&self) -> (HeuristicKind, usize) {
        self.estimate
    }

    fn iterate(&mut self, next: Iteration, budget: &mut Budget) -> Result<Finding, Stop> {
        Ok(finding(next.bound, self.search(next, Wanted::First, budget)?.pop()))
    }

    fn list(
        &self,
        last: Iteration,
        to: &mut SolutionList,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let solutions = self.search(last, Wanted::All, budget)?;
        solutions.into_iter().try_for_each(|moves| to.push(moves, budget.limits))
    }
}
