//! Forecasts the ways to run one long iteration: from the start, from the goal, or from both.
//!
//! A *cost* is a time, counted in nodes of a search that goes one way.

use npuzzle_core::{Move, Puzzle};

use super::meeting::{Division, Meeting};
use super::prefixes::{Prefix, PrefixRange};
use super::sample::{Sampling, sample};
use super::zones::Border;
use crate::exact::fast::{LargeTree, Traversal, View, WithinBound};
use crate::model::Stop;
use crate::runtime::{Budget, Limits};
use crate::tuning::proof::*;

/// While the marks do not fit in memory, the border is moved this many times at most.
const BORDERS_TRIED: i32 = 16;

/// A puzzle with two views of its goal, and perhaps two of its start.
pub(super) struct Views<'a> {
    pub puzzle: Puzzle,
    pub of_goal: [View<'a>; 2],
    pub of_start: Option<[View<'a>; 2]>,
}

impl<'a> Views<'a> {
    /// These views, or those of the puzzle of going from the goal to the start.
    fn oriented(&self, backwards: bool) -> Views<'a> {
        let (of_goal, of_start) = (self.of_goal.clone(), self.of_start.clone());
        if !backwards {
            return Views { puzzle: self.puzzle.clone(), of_goal, of_start };
        }
        let of_start = of_start.expect("only a start with tables is searched for");
        Views { puzzle: self.puzzle.reversed(), of_goal: of_start, of_start: Some(of_goal) }
    }

    pub fn one_way(&self) -> LargeTree<'a> {
        LargeTree::new(&self.puzzle, &self.of_goal)
    }

    fn meeting(&self, bound: usize) -> Option<Box<Meeting<'a>>> {
        Meeting::new(&self.puzzle, bound, self.of_goal.clone(), self.of_start.clone()?)
    }
}

/// What is to be searched: an iteration, or a part of one.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    pub bound: usize,
    /// A range is of paths from the start, so it rules out searching backwards.
    pub range: Option<PrefixRange>,
    /// Among how many machines it will be cut up. Each repeats the search that marks.
    pub pieces: usize,
}

/// One way to search a [`Scope`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    /// Solutions are sought from the goal.
    pub backwards: bool,
    /// How the tree is shared with a search from the other end, if there is one.
    pub division: Option<Division>,
    /// The forecast, for one piece.
    pub nodes: f64,
    pub cost: f64,
}

impl Scope {
    pub fn whole(bound: usize) -> Scope {
        Scope { bound, range: None, pieces: 1 }
    }

    fn sampling(self, width: usize, limits: Limits) -> Sampling {
        let range = self.range.unwrap_or(PrefixRange::WHOLE);
        Sampling { bound: self.bound, range, width, most_nodes: f64::MAX, pieces: 1, limits }
    }

    /// A plan of each kind that these views allow, from the cheapest. `cost` is a first guess.
    pub fn plans(self, views: &Views, cost: f64, limits: Limits) -> Result<Vec<Plan>, Stop> {
        let width = width_for(cost);
        let mut plans = vec![self.one_way(views, false, width, limits)?];
        if views.of_start.is_some() && self.range.is_none() {
            plans.push(self.one_way(views, true, width, limits)?);
        }
        let to_beat = plans.iter().map(|plan| plan.cost).fold(f64::MAX, f64::min);
        plans.extend(self.meeting(views, to_beat, width / 2, limits)?);
        plans.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        Ok(plans)
    }

    /// Forecasts a plan of the same kind on other views, unless it is sure to cost far more.
    pub fn plan_like(
        self,
        plan: Plan,
        views: &Views,
        width: usize,
        limits: Limits,
    ) -> Result<Option<Plan>, Stop> {
        match plan.division {
            Some(_) => self.meeting(views, plan.cost / 4.0, width, limits),
            None => self.one_way(views, plan.backwards, ONE_WAY_WIDENING * width, limits).map(Some),
        }
    }

    fn one_way(
        self,
        views: &Views,
        backwards: bool,
        width: usize,
        limits: Limits,
    ) -> Result<Plan, Stop> {
        let tree = views.oriented(backwards).one_way();
        let (forecast, _) = sample(&tree, WithinBound, 0, self.sampling(width, limits))?;
        let nodes = forecast.nodes() / self.pieces as f64;
        Ok(Plan { backwards, division: None, nodes, cost: nodes })
    }

    /// The cheapest meeting that fits in memory, unless it is sure to cost more than `to_beat`.
    fn meeting(
        self,
        views: &Views,
        to_beat: f64,
        width: usize,
        limits: Limits,
    ) -> Result<Option<Plan>, Stop> {
        let Some(meeting) = views.meeting(self.bound) else { return Ok(None) };
        let (pieces, room) = (self.pieces as f64, ROOM_FOR_MARKS * limits.memory().room() as f64);
        let sampling = Sampling { most_nodes: to_beat * pieces, ..self.sampling(width, limits) };
        let (from_start, _) = meeting.forecast_from_start(sampling, None)?;
        let from_goal = meeting.forecast_from_goal(sampling)?;
        let plan = |backwards: bool| {
            let (seeking, other) =
                if backwards { (&from_goal, &from_start) } else { (&from_start, &from_goal) };
            // While the marks do not fit, the search that needs no memory is made to seem cheaper.
            let weight = |tries| FOLLOWING_COST / MARKING_COST / pieces / 2f64.powi(tries);
            let border = |tries| Border::cheapest(seeking, other, weight(tries));
            (0..BORDERS_TRIED).map(border).find_map(|border| {
                let marking = other.nodes_within(&border.opposite(seeking.slack()));
                let following = seeking.nodes_within(&border) / pieces;
                let [least, most] = BITS_PER_MARK.map(|bits| marking / NODES_PER_MARK * bits / 8.0);
                (least <= room && following.is_finite()).then_some(Plan {
                    backwards,
                    division: Some(Division { border, bytes: most.min(room) as usize }),
                    nodes: marking + following,
                    cost: MARKING_COST * marking + FOLLOWING_COST * following,
                })
            })
        };
        let backwards = self.range.is_none().then(|| plan(true)).flatten();
        Ok(plan(false).into_iter().chain(backwards).min_by(|a, b| a.cost.total_cmp(&b.cost)))
    }

    /// A solution within the bound, as [`LargeTree::first`] gives it.
    pub fn run(
        self,
        plan: Plan,
        views: &Views,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Move>>, Stop> {
        let (views, nodes) = (views.oriented(plan.backwards), plan.nodes as u64);
        let range = self.range.unwrap_or(PrefixRange::WHOLE);
        let meeting = plan.division.zip(views.meeting(self.bound));
        let found = match meeting.map(|(division, both)| both.first(range, division, nodes, budget))
        {
            // Another board of the batch may have taken the memory since the plan was made.
            None | Some(Err(Stop::Memory)) => range.first(
                &views.one_way(),
                Traversal::new(self.bound, nodes, WithinBound),
                budget,
            )?,
            Some(found) => found?,
        };
        Ok(found.map(|moves| if plan.backwards { Move::undone(&moves) } else { moves }))
    }

    /// Where to cut the tree in which a plan seeks solutions, for pieces of equal cost.
    pub fn cuts(self, plan: Plan, views: &Views, limits: Limits) -> Result<Vec<Prefix>, Stop> {
        let views = views.oriented(plan.backwards);
        let width = (self.pieces * WIDTH_PER_PIECE).clamp(CUTTING_WIDTHS.0, CUTTING_WIDTHS.1);
        let sampling = Sampling { pieces: self.pieces, ..self.sampling(width, limits) };
        let (_, cuts) = match plan.division.zip(views.meeting(self.bound)) {
            Some((division, both)) => both.forecast_from_start(sampling, Some(division.border))?,
            None => sample(&views.one_way(), WithinBound, 0, sampling)?,
        };
        Ok(cuts)
    }
}

/// The width of sample that work of this cost is worth.
pub(super) fn width_for(cost: f64) -> usize {
    ((cost / FORECAST_COST_PER_WIDTH) as usize).clamp(FORECAST_WIDTHS.0, FORECAST_WIDTHS.1)
}
