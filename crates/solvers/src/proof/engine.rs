//! The engine for an ordinary puzzle of 17 to 25 cells. It tries a beam before each iteration, and
//! once the iterations are long it runs each by the cheapest plan.

use std::time::Duration;

use npuzzle_core::Puzzle;

use super::beam::beam_within;
use super::plan::{Plan, Scope};
use super::tables::ProofTables;
use crate::engine::{Engine, Iteration, finding};
use crate::exact::fast;
use crate::model::{Finding, HeuristicKind, Method, Stop};
use crate::patterns::CanonicalGoal;
use crate::planner::{Planner, TableSet};
use crate::runtime::{Budget, Instant, SolutionList};
use crate::tuning::planner::NODE_TIME;
use crate::tuning::proof::{LONG_ITERATION, OVERHEAD};

pub(crate) struct LongProof<'a> {
    /// It runs the short iterations.
    one_way: Box<dyn Engine>,
    tables: ProofTables<'a>,
    /// The last long iteration that was planned.
    planned: Option<Planned>,
    /// The seconds that a unit of cost took in the last iteration.
    pub(super) pace: f64,
}

#[derive(Clone)]
struct Planned {
    /// The lower bound and the best length that it was planned for.
    bounds: (usize, Option<usize>),
    scope: Scope,
    /// From the cheapest, on the views in use.
    plans: Vec<Plan>,
    /// The cost of the proof's last iteration, if that is a later one.
    later_cost: f64,
}

impl<'a> LongProof<'a> {
    pub fn new(puzzle: &Puzzle, usual: &TableSet, planner: &'a Planner<CanonicalGoal>) -> Self {
        let tables = ProofTables::new(puzzle, usual, planner);
        let one_way = fast::engine(puzzle, &usual.partitions);
        LongProof { one_way, tables, planned: None, pace: NODE_TIME }
    }

    /// Chooses what to search next and forecasts it, unless the iterations are still short.
    fn plan(&mut self, next: Iteration, budget: &mut Budget) -> Result<Option<Planned>, Stop> {
        let bounds @ (lower, upper) = (next.bound, next.best.map(<[_]>::len));
        let mut cost = match &self.planned {
            Some(planned) if planned.bounds == bounds => return Ok(self.planned.clone()),
            Some(planned) => planned.plans[0].cost,
            None if next.forecast >= LONG_ITERATION => next.forecast as f64,
            None => return Ok(None),
        };
        let (last, mut later_cost) = (Scope::whole(upper.map_or(lower, |best| best - 2)), 0.0);
        if last.bound > lower {
            later_cost = last.plans(&self.tables.views(), cost, budget.limits)?[0].cost;
        }
        // An iteration refutes every shorter length too. The beam's solution is seldom far out, so
        // the last but one is skipped, unless it may be all that there is time for.
        let is_in_time = |left: Duration| later_cost * self.pace < left.as_secs_f64();
        let mut scope = Scope::whole(lower);
        if last.bound == lower + 2 && budget.limits.time_left().is_none_or(is_in_time) {
            (scope, cost, later_cost) = (last, later_cost, 0.0);
        }
        let plans = self.tables.plans(scope, cost, budget)?;
        self.planned = Some(Planned { bounds, scope, plans, later_cost });
        Ok(self.planned.clone())
    }
}

impl Engine for LongProof<'_> {
    fn estimate(&self) -> (HeuristicKind, usize) {
        self.one_way.estimate()
    }

    fn iterate(&mut self, next: Iteration, budget: &mut Budget) -> Result<Finding, Stop> {
        let (mut long, mut size) = (None, (next.bound, next.forecast));
        if let Some(planned @ Planned { scope, later_cost, .. }) = self.plan(next, budget)? {
            let plan = self.tables.refine(scope, &planned.plans, budget)?;
            self.planned = Some(Planned { plans: vec![plan], ..planned });
            (long, size) = (Some((scope, plan)), (scope.bound, plan.cost as u64));
            if let Some(best) = next.best {
                let seconds = (plan.cost + later_cost) * OVERHEAD * self.pace;
                budget.report(next.bound, Some((best, best.len())), Some(seconds));
            }
        }
        let usual = self.tables.usual_views();
        if let Some(moves) = beam_within(&usual.puzzle, &usual.one_way(), size, budget)? {
            return Ok(Finding::solution(moves, Method::Beam));
        }
        let (before, started) = (budget.work.generated, Instant::now());
        let found = match long {
            Some((scope, plan)) => {
                finding(scope.bound, scope.run(plan, &self.tables.views(), budget)?)
            }
            None => self.one_way.iterate(next, budget)?,
        };
        let cost_of_a_node = long.map_or(1.0, |(_, plan)| plan.cost / plan.nodes);
        let cost = (budget.work.generated - before) as f64 * cost_of_a_node;
        if cost > 0.0 {
            self.pace = started.elapsed().as_secs_f64() / cost;
        }
        Ok(found)
    }

    fn list(
        &self,
        last: Iteration,
        to: &mut SolutionList,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        self.one_way.list(last, to, budget)
    }

    fn forecast(&mut self, next: Iteration, budget: &mut Budget) -> Result<Option<u64>, Stop> {
        Ok(self.plan(next, budget)?.map(|planned| planned.plans[0].cost as u64))
    }
}
