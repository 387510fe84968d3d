//! The searches and heuristics that a caller can name.

use npuzzle_core::{Size, named_enum};

use super::{MAX_FULL_TABLE_CELLS, MAX_PATTERN_CELLS};

named_enum! {
    /// A way to search, in the order in which a course meets them. All but `Auto` are the
    /// textbook's, for learning and comparing: their counts do not depend on threads or the cache.
    #[derive(Default)]
    pub enum Algorithm {
        /// The fastest way for the board.
        ///
        /// Up to 16 cells it gives the alphabetically first shortest solution; in pushes, the first
        /// when a short push comes before a longer one the same way.
        #[default]
        Auto = "auto",
        /// Breadth-first search.
        Bfs = "bfs",
        /// Depth-first search; seldom shortest.
        Dfs = "dfs",
        /// Depth-limited search; needs a depth limit.
        Dls = "dls",
        /// Iterative deepening.
        Iddfs = "iddfs",
        /// Uniform-cost search, or Dijkstra's algorithm.
        UniformCost = "uniform-cost",
        /// Breadth-first search from both ends.
        Bidirectional = "bidirectional",
        /// Greedy best-first search; seldom shortest.
        Greedy = "greedy",
        /// A*.
        AStar = "astar",
        /// Iterative-deepening A*.
        IdaStar = "idastar",
        /// A table of every board, for up to 10 cells.
        Table = "table",
    }
}

impl Algorithm {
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
        !matches!(
            self,
            Algorithm::Auto
                | Algorithm::Table
                | Algorithm::Dls
                | Algorithm::Iddfs
                | Algorithm::IdaStar
        )
    }

    /// Whether it looks for the fewest moves even where moves have costs.
    pub const fn ignores_costs(self) -> bool {
        matches!(self, Algorithm::Bfs | Algorithm::Dfs | Algorithm::Dls | Algorithm::Iddfs)
    }

    /// Whether it can run on boards of a size at all, given time and memory.
    pub const fn fits(self, size: Size) -> bool {
        !matches!(self, Algorithm::Table) || size.area() <= MAX_FULL_TABLE_CELLS
    }
}

named_enum! {
    /// An estimate of the moves left, from the weakest. The built-in ones are never too high.
    #[derive(Default, PartialOrd, Ord)]
    pub enum HeuristicKind {
        /// No estimate.
        None = "none",
        /// How many tiles are not home; also called hamming.
        Misplaced = "misplaced" | "hamming",
        /// The sum of the tiles' distances from home.
        Manhattan = "manhattan",
        /// Manhattan, plus detours within rows and columns.
        #[default]
        LinearConflict = "linear-conflict",
        /// Small pattern databases.
        ///
        /// Above 25 cells there are none, and linear conflict is used.
        Patterns = "patterns",
    } else {
        /// The function in [`Request::custom_heuristic`](crate::Request::custom_heuristic).
        Custom = "custom",
    }
}

impl HeuristicKind {
    /// Whether it exists for boards of a size.
    pub const fn fits(self, size: Size) -> bool {
        !matches!(self, HeuristicKind::Patterns) || size.area() <= MAX_PATTERN_CELLS
    }
}
