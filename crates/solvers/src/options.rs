//! What a caller can choose.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::Cache;

/// How a [`Solver`](crate::Solver) works. Start from the default and set fields.
///
/// ```
/// use npuzzle_solvers::{Options, Solver};
///
/// let mut options = Options::default();
/// options.time_limit = Some(std::time::Duration::from_secs(2));
/// let solver = Solver::new(options);
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The search to run.
    pub algorithm: Algorithm,
    /// The estimate for [`Algorithm::AStar`] and [`Algorithm::IdaStar`].
    pub heuristic: HeuristicKind,
    /// Keep going until the answer is proven shortest, whatever the size.
    pub optimal: bool,
    /// List every shortest solution. This implies `optimal`.
    pub all: bool,
    /// Spend this much longer on each answer that is not proven shortest.
    pub improve: Option<Duration>,
    /// A cap for each board, table building included.
    pub time_limit: Option<Duration>,
    /// A cap in bytes on the solver and the few megabytes of a process around it. The default is
    /// half of what the machine or its container allows.
    pub memory_limit: Option<u64>,
    /// The most threads that work at once. The default, and 0, mean one for each core.
    pub threads: usize,
    /// Where pattern tables are kept between runs. By default no file is read or written.
    pub cache: Option<Cache>,
    /// Set this from any thread to end the work with the best answer so far. It stays set until
    /// you clear it. A clone of these options shares the flag.
    pub cancel: Arc<AtomicBool>,
}

/// A way to search. All but `Auto` are the textbook's, for learning and comparing: they give some
/// shortest solution, and their counts do not depend on threads or the cache.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// The fastest way for the board. Up to 16 cells it gives the alphabetically first shortest
    /// solution.
    #[default]
    Auto,
    /// Breadth-first search.
    Bfs,
    /// Breadth-first search from both ends.
    Bidirectional,
    /// A table of every board, for up to 10 cells.
    Table,
    /// A*.
    AStar,
    /// Iterative-deepening A*.
    IdaStar,
}

impl Algorithm {
    /// The name that the command uses.
    pub const fn name(self) -> &'static str {
        match self {
            Algorithm::Auto => "auto",
            Algorithm::Bfs => "bfs",
            Algorithm::Bidirectional => "bidirectional",
            Algorithm::Table => "table",
            Algorithm::AStar => "astar",
            Algorithm::IdaStar => "idastar",
        }
    }
}

/// An estimate of the moves left that is never too high.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum HeuristicKind {
    /// Always 0.
    None,
    /// The number of tiles that are not home.
    Misplaced,
    /// The sum of the tiles' distances from home.
    Manhattan,
    /// Manhattan distance, and two moves for each tile that must leave its line to let others by.
    #[default]
    LinearConflict,
    /// Small additive pattern tables. Above 25 cells there are none, and linear conflict is used.
    Patterns,
}

impl HeuristicKind {
    /// The name that the command uses.
    pub const fn name(self) -> &'static str {
        match self {
            HeuristicKind::None => "none",
            HeuristicKind::Misplaced => "misplaced",
            HeuristicKind::Manhattan => "manhattan",
            HeuristicKind::LinearConflict => "linear-conflict",
            HeuristicKind::Patterns => "patterns",
        }
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for HeuristicKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
