//! What a search did, step by step.

use npuzzle_core::{Grid, Move};

/// The first steps of a search, and the tree that they grew.
///
/// ```
/// # use npuzzle_solvers::*;
/// let mut request = Request::default();
/// (request.algorithm, request.trace) = (Some(Algorithm::AStar), Some(1000));
/// let puzzle = Puzzle::new("1 2 3/4 0 6/7 5 8".parse()?, &Goal::BlankLast)?;
/// let trace = Solver::default().with(request)?.solve(&puzzle).trace.unwrap();
/// for step in &trace.steps {
///     if let TraceStep::Expand { node, .. } = *step {
///         assert_eq!(trace.nodes[node].f, 2.0);
///     }
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Trace {
    /// The nodes of the search tree, in the order in which they were added. Each iteration of an
    /// iterative search has a tree of its own.
    pub nodes: Vec<TraceNode>,
    /// What happened, in order.
    pub steps: Vec<TraceStep>,
    /// The search went on past the trace's limit.
    pub truncated: bool,
}

/// A board, with the way by which the search came to it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TraceNode {
    /// The board.
    pub board: Grid,
    /// The parent's index in [`Trace::nodes`], and the move from there. The start has none.
    pub parent: Option<(usize, Move)>,
    /// The moves made, or with costs what they cost.
    pub g: usize,
    /// The estimate of the moves left; 0 in a search that has none.
    pub h: f64,
    /// *h* in greedy search, and otherwise *g* + *h*, with *h* times its weight if it has one.
    pub f: f64,
}

/// One step of a search.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum TraceStep {
    /// An iterative search starts again.
    #[non_exhaustive]
    Iteration {
        /// The limit on *f*.
        bound: f64,
    },
    /// A board's moves are tried.
    #[non_exhaustive]
    Expand {
        /// Its index in [`Trace::nodes`].
        node: usize,
        /// The boards on the frontier, or on an iterative search's path, this one included.
        frontier: usize,
    },
    /// The goal is found.
    #[non_exhaustive]
    Goal {
        /// Its index in [`Trace::nodes`].
        node: usize,
    },
}
