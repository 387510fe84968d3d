//! What the deepening loop asks of an engine: one iteration of IDA* on one puzzle.
//!
//! An engine is given its bound, its tables and its limits. Choosing those is the work of
//! `strategy/deepening.rs`, which is the same for every kind of puzzle.

use npuzzle_core::Move;

use crate::model::{Algorithm, Finding, HeuristicKind, Method, Stop};
use crate::runtime::{Budget, SolutionList};

pub(crate) trait Engine {
    /// The engine's heuristic, and its value on the start board. No solution is shorter than that.
    fn estimate(&self) -> (HeuristicKind, usize);

    /// Finds the first solution of the iteration's length, or proves that there is none. It may
    /// prove more than that. An engine that keeps its search for the next iteration may prove less.
    fn iterate(&mut self, iteration: Iteration, budget: &mut Budget) -> Result<Finding, Stop>;

    /// Adds every solution of the iteration's length to a list.
    fn list(
        &self,
        iteration: Iteration,
        list: &mut SolutionList,
        budget: &mut Budget,
    ) -> Result<(), Stop>;

    /// The nodes that an iteration will take, if the engine can tell better than its caller can.
    fn forecast(&mut self, _: Iteration, _: &mut Budget) -> Result<Option<u64>, Stop> {
        Ok(None)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Iteration<'a> {
    /// The length to look for. It has been proven that no solution is shorter.
    pub bound: usize,
    /// About how many nodes it will take. A wrong forecast costs time, but changes no answer.
    pub forecast: u64,
    /// The best solution that is known.
    pub best: Option<&'a [Move]>,
    /// Whether any solution of this length will do as well as the first.
    pub any_solution: bool,
}

impl Iteration<'_> {
    /// A search for the first solution, with none known.
    pub fn new(bound: usize, forecast: u64) -> Self {
        Iteration { bound, forecast, best: None, any_solution: false }
    }
}

/// What a whole iteration establishes: the solution that it found, or else a higher lower bound.
pub(crate) fn finding(bound: usize, solution: Option<Vec<Move>>) -> Finding {
    let method = Method::Search(Algorithm::IdaStar);
    solution.map_or(Finding::bound(bound + 1), |moves| Finding::solution(moves, method))
}
