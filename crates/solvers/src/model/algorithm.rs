//! The searches and heuristics that a caller can name.

use std::fmt;

use npuzzle_core::Size;

use super::{MAX_FULL_TABLE_CELLS, MAX_PATTERN_CELLS};

/// A way to search. All but `Auto` are the textbook's, for learning and comparing: their counts do
/// not depend on threads or the cache.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// The fastest way for the board. Up to 16 cells it gives the alphabetically first shortest
    /// solution; in pushes, the first when a short push comes before a longer one the same way.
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
    /// Depth-first search. Its solutions are seldom shortest.
    Dfs,
    /// Iterative-deepening depth-first search.
    Iddfs,
    /// Uniform-cost search, or Dijkstra's algorithm.
    UniformCost,
    /// Greedy best-first search. Its solutions are seldom shortest.
    Greedy,
}

impl Algorithm {
    /// Every one, in the order in which a course meets them.
    pub const ALL: &[Algorithm] = &[
        Algorithm::Auto,
        Algorithm::Bfs,
        Algorithm::Dfs,
        Algorithm::Iddfs,
        Algorithm::UniformCost,
        Algorithm::Bidirectional,
        Algorithm::Greedy,
        Algorithm::AStar,
        Algorithm::IdaStar,
        Algorithm::Table,
    ];

    /// The name that the command uses.
    pub const fn name(self) -> &'static str {
        match self {
            Algorithm::Auto => "auto",
            Algorithm::Bfs => "bfs",
            Algorithm::Bidirectional => "bidirectional",
            Algorithm::Table => "table",
            Algorithm::AStar => "astar",
            Algorithm::IdaStar => "idastar",
            Algorithm::Dfs => "dfs",
            Algorithm::Iddfs => "iddfs",
            Algorithm::UniformCost => "uniform-cost",
            Algorithm::Greedy => "greedy",
        }
    }

    /// Whether a heuristic guides it.
    pub const fn takes_heuristic(self) -> bool {
        matches!(self, Algorithm::AStar | Algorithm::IdaStar | Algorithm::Greedy)
    }

    /// Whether it expands one board at a time from the start, so that it takes an order of moves
    /// and a goal test, and can be traced.
    pub const fn is_stepwise(self) -> bool {
        !matches!(self, Algorithm::Auto | Algorithm::Bidirectional | Algorithm::Table)
    }

    /// Whether it keeps every board that it meets, so that memory is its limit.
    pub const fn stores_boards(self) -> bool {
        !matches!(self, Algorithm::Auto | Algorithm::Table | Algorithm::Iddfs | Algorithm::IdaStar)
    }

    /// Whether it can run on boards of a size at all, given time and memory.
    pub const fn fits(self, size: Size) -> bool {
        !matches!(self, Algorithm::Table) || size.area() <= MAX_FULL_TABLE_CELLS
    }
}

/// An estimate of the moves left. The built-in ones are never too high.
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
    /// The function in [`Request::custom_heuristic`](crate::Request::custom_heuristic).
    Custom,
}

impl HeuristicKind {
    /// The built-in ones, from the weakest.
    pub const BUILT_IN: &[HeuristicKind] = &[
        HeuristicKind::None,
        HeuristicKind::Misplaced,
        HeuristicKind::Manhattan,
        HeuristicKind::LinearConflict,
        HeuristicKind::Patterns,
    ];

    /// The name that the command uses.
    pub const fn name(self) -> &'static str {
        match self {
            HeuristicKind::None => "none",
            HeuristicKind::Misplaced => "misplaced",
            HeuristicKind::Manhattan => "manhattan",
            HeuristicKind::LinearConflict => "linear-conflict",
            HeuristicKind::Patterns => "patterns",
            HeuristicKind::Custom => "custom",
        }
    }

    /// Whether it exists for boards of a size.
    pub const fn fits(self, size: Size) -> bool {
        !matches!(self, HeuristicKind::Patterns) || size.area() <= MAX_PATTERN_CELLS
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
