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
    next: Option<Iteration>,
    /// The cost of the last iteration that was planned or run.
    cost: f64,
    /// The seconds that a unit of cost took in the last iteration.
    pace: f64,
}

/// An iteration that is planned.
struct Iteration {
    task: Task,
    /// The job's two bounds when it was planned.
    bounds: (usize, Option<usize>),
    /// Its routes on the last iteration's views.
    routes: Vec<Route>,
    /// The one to take, once its own views are chosen.
    route: Option<Route>,
    /// The cost of the proof's last iteration, if that is a later one.
    last_cost: f64,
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

    /// Chooses the next iteration of a job that is not proven, and forecasts it.
    pub fn plan(&mut self, job: &mut Job) -> Result<(), Stop> {
        let bounds @ (lower, upper) = (job.bounds().lower(), job.bounds().upper());
        if self.next.as_ref().is_some_and(|next| next.bounds == bounds) {
            return Ok(());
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
        let routes = self.ends.routes(task, self.cost, job)?;
        self.cost = routes[0].cost;
        self.next = Some(Iteration { task, bounds, routes, route: None, last_cost });
        Ok(())
    }

    /// Chooses the next iteration's views and route. This is slow, so it waits until the beam has
    /// had its chance to make that iteration needless.
    pub fn prepare(&mut self, job: &mut Job) -> Result<(Task, Route), Stop> {
        self.plan(job)?;
        let next = self.next.as_mut().expect("it has just been planned");
        if let Some(route) = next.route {
            return Ok((next.task, route));
        }
        let route = self.ends.refine(next.task, &next.routes, job)?;
        (next.route, self.cost) = (Some(route), route.cost);
        if job.bounds().upper().is_some() {
            let seconds = (route.cost + next.last_cost) * OVERHEAD * self.pace;
            job.report(Duration::try_from_secs_f64(seconds).ok());
        }
        Ok((next.task, route))
    }

    /// Runs the next iteration of a job that is not proven.
    pub fn iterate(&mut self, job: &mut Job) -> Result<(), Stop> {
        let (task, route) = self.prepare(job)?;
        self.next = None;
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
