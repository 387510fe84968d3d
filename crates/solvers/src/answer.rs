//! What a solver reports.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use npuzzle_core::{Move, Size};

use crate::{Algorithm, HeuristicKind};

/// All that was learned about one puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// How much is known.
    pub status: Status,
    /// The best solution found. It has been replayed on the board.
    pub moves: Option<Vec<Move>>,
    /// No solution is shorter than this, by proof. It is 0 for an unsolvable board.
    pub lower_bound: usize,
    /// Under [`Options::all`](crate::Options::all), every shortest solution in alphabetical order.
    /// It is empty if a limit came first.
    pub solutions: Vec<Vec<Move>>,
    /// The limit that ended the work early, if one did.
    pub stopped: Option<Stop>,
    /// What the work cost.
    pub stats: Stats,
}

impl Answer {
    /// What is known after the parity check, and before any search.
    #[inline]
    pub(crate) fn new(status: Status) -> Answer {
        let stats = Stats {
            solver: Method::Parity,
            heuristic: HeuristicKind::None,
            estimate: 0,
            generated: 0,
            expanded: 0,
            peak_stored: 0,
            setup: Duration::ZERO,
            search: Duration::ZERO,
        };
        Answer { status, moves: None, lower_bound: 0, solutions: Vec::new(), stopped: None, stats }
    }

    /// The number of moves in the best solution found.
    pub fn length(&self) -> Option<usize> {
        self.moves.as_ref().map(Vec::len)
    }
}

/// How much is known about a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// There is a solution, and it is proven shortest.
    Optimal,
    /// There is a solution, and there may be a shorter one.
    Solved,
    /// No solution exists.
    Unsolvable,
    /// A solution exists, but a limit came before one was found.
    Unknown,
}

impl Status {
    /// The name that the command's JSON uses.
    pub const fn name(self) -> &'static str {
        match self {
            Status::Optimal => "optimal",
            Status::Solved => "solved",
            Status::Unsolvable => "unsolvable",
            Status::Unknown => "unknown",
        }
    }
}

/// A limit that ended some work early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// [`Options::time_limit`](crate::Options::time_limit).
    #[error("the time limit was reached")]
    Time,
    /// [`Options::memory_limit`](crate::Options::memory_limit).
    #[error("the memory limit was reached")]
    Memory,
    /// [`Options::cancel`](crate::Options::cancel).
    #[error("the work was interrupted")]
    Cancelled,
}

/// What solving one puzzle cost.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    pub setup: Duration,
    /// All the other time.
    pub search: Duration,
}

/// How an answer was come by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The board is unsolvable, which takes no search.
    Parity,
    /// A search for a shortest solution. It is never [`Algorithm::Auto`], but what that chose.
    Search(Algorithm),
    /// Beam search.
    Beam,
    /// Finishing one outer row or column after another.
    Peel,
    /// The moves were given to [`Solver::verify`](crate::Solver::verify).
    Given,
}

impl Method {
    /// The name that the command uses.
    pub const fn name(self) -> &'static str {
        match self {
            Method::Parity => "parity",
            Method::Search(algorithm) => algorithm.name(),
            Method::Beam => "beam",
            Method::Peel => "peel",
            Method::Given => "given",
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// News from work under way, for [`Solver::on_event`](crate::Solver::on_event).
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A bound moved, or a search goes on after building tables.
    #[non_exhaustive]
    Searching {
        /// The proven lower bound.
        lower_bound: usize,
        /// The length of the best solution so far.
        length: Option<usize>,
        /// A rough forecast of the time until the two meet.
        time_left: Option<Duration>,
    },
    /// A pattern table is being built.
    #[non_exhaustive]
    Building {
        /// The size of the boards that it serves, narrow side first.
        size: Size,
        /// The number of tiles in its pattern.
        tiles: usize,
        /// How much of it is filled, from 0 to 100.
        percent: usize,
    },
    /// A pattern table is about to be written to the cache.
    #[non_exhaustive]
    Caching {
        /// The cache's folder.
        folder: &'a Path,
        /// The table's size.
        bytes: u64,
    },
    /// A pattern table could not be written to the cache. The work goes on without that.
    #[non_exhaustive]
    CacheUnwritable {
        /// The cache's folder.
        folder: &'a Path,
        /// What the system said.
        error: &'a std::io::Error,
    },
}
