//! What one call asks for.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use npuzzle_core::{Metric, Puzzle, Stages};

use super::{Algorithm, CustomHeuristic, GoalTest, HeuristicKind, MoveOrder};

/// Far beyond this, a weight would drown the moves made in rounding errors.
const MAX_WEIGHT: f64 = 1e6;

/// The method, the limits and the cancel flag of a call. Start from the default, set fields, and
/// give it to [`Solver::with`](crate::Solver::with).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// The search to run. The default is [`Algorithm::Auto`], or A* if there is a weight, or else
    /// IDA* if there is a heuristic, or else depth-limited search if there is a depth limit.
    pub algorithm: Option<Algorithm>,
    /// The estimate, for a search that takes one. The default is linear conflict.
    pub heuristic: Option<HeuristicKind>,
    /// The caller's own estimate, in place of `heuristic`.
    pub custom_heuristic: Option<CustomHeuristic>,
    /// Makes A* rank boards by *g* + weight × *h*. Its solution is then at most this many times as
    /// long as the shortest.
    pub weight: Option<f64>,
    /// The most moves that [`Algorithm::Dls`] makes.
    pub depth_limit: Option<u32>,
    /// The order in which a [stepwise](Algorithm::is_stepwise) search tries the moves.
    pub order: Option<MoveOrder>,
    /// When a stepwise search compares a board with the goal.
    pub goal_test: Option<GoalTest>,
    /// Record this many of a stepwise search's expansions in [`Answer::trace`](crate::Answer::trace).
    pub trace: Option<usize>,
    /// What counts as one move. Only [`Algorithm::Auto`] counts pushes. A puzzle that has costs is
    /// always solved for the least cost.
    pub metric: Metric,
    /// Solve as people do, and not by the fewest moves in all. A hint then leads to the end of the
    /// stage in hand, and a mark has a [`Split`](crate::Split) for each stage.
    pub stages: Option<Stages>,
    /// Keep going until the answer is proven shortest, whatever the size.
    pub optimal: bool,
    /// List every shortest solution. This implies `optimal`.
    pub all: bool,
    /// Spend this much longer on each answer that is not proven shortest.
    pub improve: Option<Duration>,
    /// A cap for each board, table building included. The default is the solver's own.
    pub time_limit: Option<Duration>,
    /// Set this from any thread to end the work with the best answer so far. It stays set until
    /// you clear it. Clones share the flag. The solver's own flag ends the work too.
    pub cancel: Arc<AtomicBool>,
}

/// Why a [`Request`] means nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RequestError {
    /// A heuristic was named for this search, which uses none or chooses its own.
    #[error("{0} takes no heuristic")]
    Heuristic(Algorithm),
    /// `heuristic` and `custom_heuristic` disagree on whether the estimate is the caller's own.
    #[error("give either a built-in heuristic or a function")]
    CustomHeuristic,
    /// A weight was given for this search, which is not A*.
    #[error("{0} takes no weight")]
    Weight(Algorithm),
    /// The weight is too small, too large or no number.
    #[error("a weight is a number from 1 to {MAX_WEIGHT}")]
    WeightRange,
    /// A depth limit was given for this search, which is not depth-limited.
    #[error("{0} takes no depth limit")]
    DepthLimit(Algorithm),
    /// Depth-limited search was given none.
    #[error("dls needs a depth limit")]
    NoDepthLimit,
    /// An order of moves was given for this search, which is not stepwise.
    #[error("{0} takes no order of moves")]
    Order(Algorithm),
    /// A goal test was given for this search, which is not stepwise.
    #[error("{0} takes no goal test")]
    GoalTest(Algorithm),
    /// A trace was asked of this search, which is not stepwise.
    #[error("{0} cannot be traced")]
    Trace(Algorithm),
    /// Pushes were asked of this search, which counts single moves.
    #[error("{0} cannot count pushes")]
    Metric(Algorithm),
    /// `optimal` or `all` was asked of a search that does not [prove](Request::proves_shortest).
    #[error("this search cannot prove a solution shortest")]
    NoProof,
    /// See [`Request::takes`].
    #[error("this search takes no repeated tiles and no goal with free cells")]
    Tiles,
    /// `stages` came with `optimal`, `all`, `improve` or a named search.
    #[error("stages choose their own search, and make no shortest solution")]
    Stages,
    /// See [`Request::takes`].
    #[error("stages need the whole goal, with no ? in it")]
    FreeCells,
    /// See [`Request::takes`].
    #[error("walls, fixed tiles and costs do not mix with {0}")]
    Variant(&'static str),
    /// `optimal` or `all` was asked of a search that [ignores](Algorithm::ignores_costs) a puzzle's costs.
    #[error("{0} ignores costs, so it cannot prove a solution cheapest")]
    Costs(Algorithm),
}

impl Request {
    /// The search that will run.
    pub fn search(&self) -> Algorithm {
        self.algorithm.unwrap_or(match self.weight {
            Some(_) => Algorithm::AStar,
            None if self.has_heuristic() => Algorithm::IdaStar,
            None if self.depth_limit.is_some() => Algorithm::Dls,
            None => Algorithm::Auto,
        })
    }

    /// Whether the search, given time and memory, can prove any board's solution shortest.
    pub fn proves_shortest(&self) -> bool {
        !matches!(self.search(), Algorithm::Dfs | Algorithm::Dls | Algorithm::Greedy)
            && self.weight.is_none_or(|weight| weight == 1.0)
            && self.custom_heuristic.is_none()
            && self.stages.is_none()
    }

    /// Refuses twins and free cells for any search but [`Algorithm::Auto`], and free cells for stages.
    /// With walls, fixed tiles or costs, it refuses pushes, stages and [`Algorithm::Table`].
    /// A solver that is given such a puzzle all the same answers it with plain `Auto`, as its
    /// [`Stats`](crate::Stats) then show.
    #[inline]
    pub fn takes(&self, puzzle: &Puzzle) -> Result<(), RequestError> {
        if puzzle.is_variant() {
            return self.takes_variant(puzzle);
        } else if self.stages.is_some() && puzzle.has_free_cells() {
            return Err(RequestError::FreeCells);
        }
        let is_taken = self.search() == Algorithm::Auto || puzzle.is_ordinary();
        if is_taken { Ok(()) } else { Err(RequestError::Tiles) }
    }

    fn takes_variant(&self, puzzle: &Puzzle) -> Result<(), RequestError> {
        let needs_costs = (self.optimal || self.all) && puzzle.metric(self.metric) == Metric::Cost;
        Err(match self.search() {
            _ if self.metric == Metric::Multi => RequestError::Variant("pushes"),
            _ if self.stages.is_some() => RequestError::Variant("stages"),
            Algorithm::Table => RequestError::Variant("the table solver"),
            search if needs_costs && search.ignores_costs() => RequestError::Costs(search),
            _ => return Ok(()),
        })
    }

    /// The stages that apply to a puzzle.
    #[inline]
    pub(crate) fn stages_for(&self, puzzle: &Puzzle) -> Option<Stages> {
        self.stages.filter(|_| self.takes(puzzle).is_ok())
    }

    fn has_heuristic(&self) -> bool {
        self.heuristic.is_some() || self.custom_heuristic.is_some()
    }

    pub(crate) fn validate(&self) -> Result<(), RequestError> {
        let refuse = |is_wrong, error| if is_wrong { Err(error) } else { Ok(()) };
        let (search, is_custom) = (self.search(), self.custom_heuristic.is_some());
        let disagrees = |kind| (kind == HeuristicKind::Custom) != is_custom;
        let is_out_of_range = |weight| !(1.0..=MAX_WEIGHT).contains(&weight);
        let seeks_shortest = self.optimal || self.all || self.improve.is_some();
        let has_other_aim = seeks_shortest || search != Algorithm::Auto;
        refuse(self.stages.is_some() && has_other_aim, RequestError::Stages)?;
        refuse(self.has_heuristic() && !search.takes_heuristic(), RequestError::Heuristic(search))?;
        refuse(self.heuristic.is_some_and(disagrees), RequestError::CustomHeuristic)?;
        refuse(self.weight.is_some() && search != Algorithm::AStar, RequestError::Weight(search))?;
        refuse(self.weight.is_some_and(is_out_of_range), RequestError::WeightRange)?;
        let (has_depth_limit, is_dls) = (self.depth_limit.is_some(), search == Algorithm::Dls);
        refuse(has_depth_limit && !is_dls, RequestError::DepthLimit(search))?;
        refuse(is_dls && !has_depth_limit, RequestError::NoDepthLimit)?;
        let counts_pushes = self.metric == Metric::Multi;
        refuse(counts_pushes && search != Algorithm::Auto, RequestError::Metric(search))?;
        if !search.is_stepwise() {
            refuse(self.order.is_some(), RequestError::Order(search))?;
            refuse(self.goal_test.is_some(), RequestError::GoalTest(search))?;
            refuse(self.trace.is_some(), RequestError::Trace(search))?;
        }
        refuse((self.optimal || self.all) && !self.proves_shortest(), RequestError::NoProof)
    }
}
