//! Cuts the last iteration of a proof into stretches, and searches one of them.

use std::sync::Arc;

use npuzzle_core::Move;

use super::Job;
use super::ends::Ends;
use super::planner::{Demand, TableSet};
use super::route::{Route, Task};
use crate::exact::fast::{self, Prefix, Stretch};
use crate::model::{Finding, Method, Stop};
use crate::patterns::CanonicalGoal;
use crate::short::QUICK;

/// Work that is worth the weakest tables of any size, in nodes of a search without them.
const FIRST_WORK: f64 = 2e7;
/// A piece's solution that is this much longer than a quick beam's gives way to the beam's. No
/// split makes such a piece, but one written by hand would be searched for ever.
const FAR_OFF: usize = 8;

impl Job<'_> {
    /// For a job with a solution: whether pieces should start from the goal, and where each but the
    /// first begins. It may shorten the solution first, and gives `None` if that is proven.
    pub fn place_cuts(&mut self, pieces: usize) -> Result<Option<(bool, Vec<Prefix>)>, Stop> {
        let task = |job: &Job| Task {
            pieces,
            ..Task::whole(job.bounds().upper().expect("there is a solution") - 2)
        };
        let mut ends = None;
        while !self.is_proven() {
            let (before, task) = (self.bounds().upper(), task(self));
            let (ends, route) = self.prepare(&mut ends, task)?;
            // A solution two moves shorter makes every piece several times smaller.
            let search = fast::new(self.puzzle, &ends.views().ahead);
            if search.estimate() > task.bound {
                self.accept(Finding::bound(search.estimate()), Method::Beam)?;
                break;
            }
            self.beam_before_iteration(&*search, task.bound, 4 * route.cost as u64)?;
            if self.bounds().upper() == before {
                return Ok(Some((route.backwards, task.cuts(route, ends, self.budget.limits)?)));
            }
        }
        Ok(None)
    }

    /// Searches a stretch for solutions shorter than `best`, and puts each one found in `best`.
    ///
    /// Ending without a stop proves this: if the alphabetically first shortest solution is in the
    /// stretch, then `best` is as short. Move pruning may hide the other shortest ones.
    pub fn search_stretch(&mut self, stretch: Stretch, best: &mut Vec<Move>) -> Result<(), Stop> {
        self.attempt_at(self.puzzle, &[], QUICK, false)?;
        if let Some(quick) = self.bounds().best().filter(|quick| quick.len() + FAR_OFF < best.len())
        {
            *best = quick.to_vec();
        }
        let mut ends = None;
        while let Some(bound) = best.len().checked_sub(2) {
            self.accept(Finding::solution(best.clone()), Method::Given)?;
            let task = Task { stretch: Some(stretch), ..Task::whole(bound) };
            let (ends, route) = self.prepare(&mut ends, task)?;
            match task.run(route, ends, &mut self.budget)? {
                Some(shorter) => *best = shorter,
                None => break,
            }
        }
        Ok(())
    }

    /// Gets the tables that pay for a task, each set forecasting whether the next does.
    fn prepare<'e>(
        &mut self,
        ends: &'e mut Option<Ends>,
        task: Task,
    ) -> Result<(&'e Ends, Route), Stop> {
        let (mut work, mut cost) = (FIRST_WORK, 0.0);
        loop {
            let tables = self.tables_for(work)?;
            if !ends.as_ref().is_some_and(|ends| Arc::ptr_eq(&ends.usual, &tables)) {
                let views = ends.insert(Ends::new(self.puzzle, tables.clone())).views();
                cost = task.cheapest(&views, cost, self.budget.limits)?.cost;
                work = cost * tables.strength * task.pieces as f64;
                continue;
            }
            let ends = ends.as_mut().expect("it holds these tables");
            let route = ends.route(task, cost, self)?;
            return Ok((ends, route));
        }
    }

    fn tables_for(&mut self, work: f64) -> Result<Arc<TableSet>, Stop> {
        let (canonical, symmetries) = CanonicalGoal::of(self.puzzle.goal());
        let demand = Demand {
            canonical,
            symmetries: symmetries.len(),
            boards_to_come: 0,
            is_new_board: false,
            done: 0.0,
            foreseen: work,
        };
        let tables = self.tables.patterns.provide(&demand, &mut self.budget)?.0;
        // The planner gets none that would take longer than the time left, or do not fit.
        let limits = self.budget.limits;
        tables.ok_or_else(|| match self.tables.patterns.any_fits(&demand, limits) {
            true if limits.time_left().is_some() => Stop::Time,
            _ => Stop::Memory,
        })
    }
}
