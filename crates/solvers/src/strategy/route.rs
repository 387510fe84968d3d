//! Forecasts the ways to run one long iteration, and takes the cheapest that fits in memory: from
//! the start, from the goal, or from both.
//!
//! A *cost* is a time, counted in nodes of a search that goes one way.

use npuzzle_core::Move;

use super::ends::{Ends, Views};
use crate::exact::fast::{self, Border, Prefix, Sampling, Split, Stretch};
use crate::model::{Stop, undone};
use crate::runtime::{Budget, Limits};

/// The cost of a node in each sweep of a meeting, as measured on random 24-puzzles.
const MARKING_COST: f64 = 1.9;
const FOLLOWING_COST: f64 = 2.2;
/// About one board is marked for this many nodes.
const NODES_PER_MARK: f64 = 2.4;
/// With the fewest bits for each mark, a quarter of all boards seem marked; with the most, 4%.
const FEWEST_BITS: f64 = 3.0;
const MOST_BITS: f64 = 8.0;
/// A sample gets one more node a level for this much cost, which makes it about a hundredth of it.
const FORECAST_COST_PER_WIDTH: f64 = 1.5e6;

/// The iteration, or the part of one, that is to be run.
#[derive(Clone, Copy)]
pub(super) struct Task {
    pub bound: usize,
    /// A stretch fixes the end from which solutions are sought: the start.
    pub stretch: Option<Stretch>,
    /// Among how many machines it will be cut up. Each repeats the sweep that marks.
    pub pieces: usize,
}

/// One way to run a task.
#[derive(Clone, Copy, Debug)]
pub(super) struct Route {
    /// Solutions are sought from the goal.
    pub backwards: bool,
    /// The sweep from the other end, if there is one.
    pub split: Option<Split>,
    /// The forecast, for one piece.
    pub nodes: f64,
    pub cost: f64,
}

impl Task {
    pub fn whole(bound: usize) -> Task {
        Task { bound, stretch: None, pieces: 1 }
    }

    fn sampling(self, width: usize, limits: Limits) -> Sampling {
        let stretch = self.stretch.unwrap_or(Stretch::WHOLE);
        Sampling { bound: self.bound, stretch, width, most_nodes: f64::MAX, pieces: 1, limits }
    }

    /// The cheapest route on these views. `cost` is a first guess at its cost.
    pub fn cheapest(self, views: &Views, cost: f64, limits: Limits) -> Result<Route, Stop> {
        Ok(self.routes(views, cost, limits)?[0])
    }

    /// A route of each kind that these views allow, from the cheapest.
    pub fn routes(self, views: &Views, cost: f64, limits: Limits) -> Result<Vec<Route>, Stop> {
        let width = width_for(cost);
        let mut routes = vec![self.one_way(views, false, width, limits)?];
        if views.behind.is_some() && self.stretch.is_none() {
            routes.push(self.one_way(views, true, width, limits)?);
        }
        let to_beat = routes.iter().map(|route| route.cost).fold(f64::MAX, f64::min);
        routes.extend(self.meeting(views, to_beat, width / 2, limits)?);
        routes.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        Ok(routes)
    }

    /// Forecasts a route of the same kind on other views, unless it is sure to cost far more.
    pub fn again(
        self,
        route: Route,
        views: &Views,
        width: usize,
        limits: Limits,
    ) -> Result<Option<Route>, Stop> {
        match route.split {
            Some(_) => self.meeting(views, route.cost / 4.0, width, limits),
            // It has far fewer zones to sample.
            None => self.one_way(views, route.backwards, 4 * width, limits).map(Some),
        }
    }

    fn one_way(
        self,
        views: &Views,
        backwards: bool,
        width: usize,
        limits: Limits,
    ) -> Result<Route, Stop> {
        let views = views.oriented(backwards);
        let forecast =
            fast::new(&views.puzzle, &views.ahead).forecast(self.sampling(width, limits))?;
        let nodes = forecast.nodes() / self.pieces as f64;
        Ok(Route { backwards, split: None, nodes, cost: nodes })
    }

    /// The cheapest meeting that fits in memory, unless it is sure to cost more than `to_beat`.
    fn meeting(
        self,
        views: &Views,
        to_beat: f64,
        width: usize,
        limits: Limits,
    ) -> Result<Option<Route>, Stop> {
        let Some(meeting) = views.meeting(self.bound) else { return Ok(None) };
        let (pieces, room) = (self.pieces as f64, 0.9 * limits.memory().room() as f64);
        let sampling = Sampling { most_nodes: to_beat * pieces, ..self.sampling(width, limits) };
        let from_start = meeting.forecast_from_start(sampling, None)?;
        let from_goal = meeting.forecast_from_goal(sampling)?;
        let route = |backwards: bool| {
            let (seeking, other) =
                if backwards { (&from_goal, &from_start) } else { (&from_start, &from_goal) };
            // While the marks do not fit, the sweep that needs no memory is made to seem cheaper.
            let weights =
                (0..16).map(|tries| FOLLOWING_COST / MARKING_COST / pieces / 2f64.powi(tries));
            weights.map(|weight| Border::cheapest(seeking, other, weight)).find_map(|border| {
                let marking = other.nodes_within(&border.opposite(seeking.slack()));
                let following = seeking.nodes_within(&border) / pieces;
                let bytes = |bits: f64| marking / NODES_PER_MARK * bits / 8.0;
                (bytes(FEWEST_BITS) <= room && following.is_finite()).then_some(Route {
                    backwards,
                    split: Some(Split { border, bytes: bytes(MOST_BITS).min(room) as usize }),
                    nodes: marking + following,
                    cost: MARKING_COST * marking + FOLLOWING_COST * following,
                })
            })
        };
        Ok(least(
            route(false).into_iter().chain(self.stretch.is_none().then(|| route(true)).flatten()),
        ))
    }

    /// A solution within the bound, as [`fast::Search::first`] gives it.
    pub fn run(
        self,
        route: Route,
        ends: &Ends,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Move>>, Stop> {
        let (views, nodes) = (ends.views().oriented(route.backwards), route.nodes as u64);
        let stretch = self.stretch.unwrap_or(Stretch::WHOLE);
        let met = route
            .split
            .zip(views.meeting(self.bound))
            .map(|(split, meeting)| meeting.first(stretch, split, nodes, budget));
        let found = match met {
            // Another board of the batch may have taken the memory since the route was chosen.
            None | Some(Err(Stop::Memory)) => {
                fast::new(&views.puzzle, &views.ahead).first(self.bound, stretch, nodes, budget)?
            }
            Some(found) => found?,
        };
        Ok(found.map(|moves| if route.backwards { undone(&moves) } else { moves }))
    }

    /// Where to cut the tree in which a route seeks solutions, for pieces of equal cost.
    pub fn cuts(self, route: Route, ends: &Ends, limits: Limits) -> Result<Vec<Prefix>, Stop> {
        let views = ends.views().oriented(route.backwards);
        let width = (self.pieces * 32).clamp(256, 2048);
        let sampling = Sampling { pieces: self.pieces, ..self.sampling(width, limits) };
        let forecast = match route.split.zip(views.meeting(self.bound)) {
            Some((split, meeting)) => meeting.forecast_from_start(sampling, Some(split.border))?,
            None => fast::new(&views.puzzle, &views.ahead).forecast(sampling)?,
        };
        Ok(forecast.cuts)
    }
}

/// The width of sample that work of this cost is worth.
pub(super) fn width_for(cost: f64) -> usize {
    ((cost / FORECAST_COST_PER_WIDTH) as usize).clamp(16, 512)
}

fn least(routes: impl IntoIterator<Item = Route>) -> Option<Route> {
    routes.into_iter().min_by(|a, b| a.cost.total_cmp(&b.cost))
}
