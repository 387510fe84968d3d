//! The long iterations of a proof on 17 to 25 cells, each by the cheapest route.

use std::sync::Arc;
use std::time::Duration;

use super::Job;
use super::ends::Ends;
use super::planner::TableSet;
use super::route::{Route, Task};
use crate::model::{Algorithm, Finding, Method, Stop};
use crate::runtime::Instant;

/// Beams and forecasts add about this much to the iterations of a random 24-puzzle.
const OVERHEAD: f64 = 1.2;

pub(super) struct LongProof {
    ends: Ends,
    /// The next iteration, and the two bounds for which it was planned.
    next: Option<(Task, Route, (usize, Option<usize>))>,
    /// The cost of the last iteration that was planned or run.
    cost: f64,
    /// The seconds that a unit of cost took in the last iteration.
    pace: f64,
}

impl LongProof {
    /// `nodes` is a guess at the next iteration, and `pace` the seconds that each took so far.
    pub fn new(job: &Job, tables: Arc<TableSet>, nodes: f64, pace: f64) -> LongProof {
        LongProof { ends: Ends::new(job.puzzle, tables), next: None, cost: nodes, pace }
    }

    pub fn is_on(&self, tables: &Arc<TableSet>) -> bool {
        Arc::ptr_eq(&self.ends.usual, tables)
    }

    /// The next iteration's cost, in nodes of a search that goes one way.
    pub fn forecast(&self) -> u64 {
        self.cost as u64
    }

    /// Chooses the next iteration of a job that is not proven, and gives its bound.
    pub fn plan(&mut self, job: &mut Job) -> Result<usize, Stop> {
        let bounds @ (lower, upper) = (job.bounds().lower(), job.bounds().upper());
        if let Some((task, ..)) = self.next.filter(|next| next.2 == bounds) {
            return Ok(task.bound);
        }
        let (limits, last) = (job.budget.limits, Task::whole(upper.map_or(lower, |best| best - 2)));
        let mut last_cost = 0.0;
        if last.bound > lower {
            last_cost = last.cheapest(&self.ends.views(), self.cost, limits)?.cost;
        }
        // An iteration refutes every shorter length too. The beam's solution is seldom far out, so
        // the last but one is skipped, unless it may be all that there is time for.
        let is_in_time = |left: Duration| last_cost * self.pace < left.as_secs_f64();
        let mut task = Task::whole(lower);
        if last.bound == lower + 2 && limits.time_left().is_none_or(is_in_time) {
            (task, self.cost, last_cost) = (last, last_cost, 0.0);
        }
        let route = self.ends.route(task, self.cost, job)?;
        (self.next, self.cost) = (Some((task, route, bounds)), route.cost);
        if upper.is_some() {
            let seconds = (route.cost + last_cost) * OVERHEAD * self.pace;
            job.report(Duration::try_from_secs_f64(seconds).ok());
        }
        Ok(task.bound)
    }

    /// Runs the next iteration of a job that is not proven.
    pub fn iterate(&mut self, job: &mut Job) -> Result<(), Stop> {
        self.plan(job)?;
        let (task, route, _) = self.next.take().expect("it has just been planned");
        let (before, started) = (job.budget.work.generated, Instant::now());
        let found = task.run(route, &self.ends, &mut job.budget)?;
        let nodes = (job.budget.work.generated - before) as f64;
        if nodes > 0.0 && route.cost > 0.0 {
            self.pace = started.elapsed().as_secs_f64() / (nodes * route.cost / route.nodes);
        }
        let finding = found.map_or(Finding::bound(task.bound + 2), Finding::solution);
        job.accept(finding, Method::Search(Algorithm::IdaStar))
    }
}
