//! What a solver reports.

use std::time::Duration;

use npuzzle_core::{Metric, Move, Stage, named_enum};
use serde::{Serialize, Serializer};

use super::{Algorithm, HeuristicKind, Trace};

/// All that was learned about one puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// How much is known.
    pub status: Status,
    /// What [`Answer::length`] and `lower_bound` count.
    pub metric: Metric,
    /// The best solution found, one move for each tile in any metric. It has been replayed on the
    /// board.
    pub moves: Option<Vec<Move>>,
    /// No solution is shorter than this, by proof. It is 0 for an unsolvable board.
    pub lower_bound: usize,
    /// Under [`Request::all`](crate::Request::all), every shortest solution in alphabetical order.
    /// It is empty if a limit came first.
    pub solutions: Vec<Vec<Move>>,
    /// Under [`Request::stages`](crate::Request::stages), the stages whose moves make up `moves`.
    pub stages: Vec<StageAnswer>,
    /// The limit that ended the work early, if one did.
    pub stopped: Option<Stop>,
    /// What the work cost.
    pub stats: Stats,
    /// The search's first steps, if [`Request::trace`](crate::Request::trace) asked for them and
    /// there was a search.
    pub trace: Option<Box<Trace>>,
    pub(crate) length: Option<usize>,
}

impl Answer {
    /// The length of the best solution found, in the request's metric, or else its cost.
    pub fn length(&self) -> Option<usize> {
        self.length
    }

    /// The length of the shortest solution, if there is one and it is proven.
    pub fn distance(&self) -> Option<usize> {
        self.length().filter(|_| self.status == Status::Optimal)
    }

    /// The effective branching factor: the *b* for which *b* + *b*² + … + *b*ᵈ is the number of
    /// boards generated, *d* being the solution's length. It takes a search and a move to have one.
    pub fn branching_factor(&self) -> Option<f64> {
        let was_searched = matches!(self.stats.solver, Method::Search(_));
        let depth = self.moves.as_ref().map(|moves| self.metric.length(moves));
        let depth = depth.filter(|&depth| depth > 0 && was_searched)? as f64;
        let generated = self.stats.generated as f64;
        // The sum rises with b, and its last term alone must not be too large.
        let (mut low, mut high) = (1.0, generated.powf(1.0 / depth));
        while high - low > 1e-9 * high.max(1.0) {
            let b: f64 = (low + high) / 2.0;
            let sum = b * (b.powf(depth) - 1.0) / (b - 1.0);
            *(if sum < generated { &mut low } else { &mut high }) = b;
        }
        Some(high.max(1.0))
    }
}

/// A way through one stage, from the board on which the stage before it ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StageAnswer {
    /// The cells that it fills.
    pub stage: Stage,
    /// Its moves. They enter no cell of an earlier stage.
    pub moves: Vec<Move>,
    /// No way that keeps out of the finished lines is shorter than this, by proof.
    pub lower_bound: usize,
}

impl StageAnswer {
    pub(crate) fn new(stage: &Stage, moves: &[Move], lower_bound: usize) -> StageAnswer {
        StageAnswer { stage: stage.clone(), moves: moves.to_vec(), lower_bound }
    }
}

named_enum! {
    /// How much is known about a puzzle.
    pub enum Status {
        /// There is a solution, and it is proven shortest.
        Optimal = "optimal",
        /// There is a solution, and there may be a shorter one.
        Solved = "solved",
        /// No solution exists.
        Unsolvable = "unsolvable",
        /// A solution exists, but a limit came before one was found.
        Unknown = "unknown",
    }
}

/// A limit that ended some work early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Stop {
    /// [`Request::time_limit`](crate::Request::time_limit).
    #[error("the time limit was reached")]
    Time,
    /// [`Options::memory_limit`](crate::Options::memory_limit).
    #[error("the memory limit was reached")]
    Memory,
    /// [`Request::cancel`](crate::Request::cancel).
    #[error("the work was interrupted")]
    Cancelled,
    /// [`Request::depth_limit`](crate::Request::depth_limit).
    #[error("the depth limit was reached")]
    Depth,
}

/// What solving one puzzle cost.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Stats {
    /// The method that gave the answer.
    pub solver: Method,
    /// The strongest heuristic used.
    pub heuristic: HeuristicKind,
    /// That heuristic's value on the start board.
    pub estimate: usize,
    /// Boards reached by making a move, repeats included.
    pub generated: u64,
    /// Boards whose moves were tried.
    pub expanded: u64,
    /// The most boards that one search held at once.
    pub peak_stored: u64,
    /// Time spent building, loading or waiting for tables.
    #[serde(rename = "setup_seconds", serialize_with = "seconds")]
    pub setup: Duration,
    /// All the other time.
    #[serde(rename = "search_seconds", serialize_with = "seconds")]
    pub search: Duration,
    /// The most moves from the start to a board in the search tree. Only a
    /// [stepwise](Algorithm::is_stepwise) search that was asked for by name counts this.
    pub max_depth: Option<usize>,
    /// The most boards on such a search's frontier or, if it deepens iteratively, on its path.
    pub peak_frontier: Option<u64>,
}

fn seconds<S: Serializer>(time: &Duration, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_f64(time.as_secs_f64())
}

/// How an answer was come by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The board is unsolvable, which takes no search.
    #[default]
    Parity,
    /// A search for a shortest solution. It is never [`Algorithm::Auto`], but what that chose.
    Search(Algorithm),
    /// Beam search.
    Beam,
    /// Taking one tile home after another, line by line.
    Peel,
    /// The moves were given to [`Solver::mark`](crate::Solver::mark).
    Given,
    /// Cycling three tiles at a time, to finish what a beam has left.
    Cycles,
    /// One [stage](crate::Stages) after another.
    Stages,
}

impl Method {
    /// The name that the command uses.
    pub const fn name(self) -> &'static str {
        match self {
            Method::Parity => "parity",
            Method::Search(algorithm) => algorithm.name(),
            Method::Beam => "beam",
            Method::Peel => "peel",
            Method::Cycles => "cycles",
            Method::Stages => "stages",
            Method::Given => "given",
        }
    }
}

impl Serialize for Method {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
