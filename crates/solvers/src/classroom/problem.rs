//! What a search is told: the puzzle, the course's conventions, and how to rank a board.

use npuzzle_core::{Grid, Move, Puzzle};

use super::state::State;
use crate::heuristic::Heuristic;
use crate::model::{Algorithm, CustomHeuristic, GoalTest, Request};

/// Where *h* comes from. A blind search has the built-in one that is always 0.
pub(crate) enum Estimator {
    BuiltIn(Box<dyn Heuristic>),
    Custom(CustomHeuristic),
}

pub(crate) struct Problem<'a> {
    pub puzzle: &'a Puzzle,
    goal: State,
    /// The order in which moves are tried.
    pub order: [Move; 4],
    /// Whether a board is compared with the goal as it joins the frontier.
    pub tests_early: bool,
    pub depth_limit: u32,
    pub estimator: Estimator,
    pub start_h: f64,
    is_greedy: bool,
    weight: f64,
}

impl<'a> Problem<'a> {
    pub fn new(puzzle: &'a Puzzle, estimator: Estimator, request: &Request) -> Problem<'a> {
        Problem {
            puzzle,
            goal: State::of(puzzle.goal(), puzzle),
            order: request.order.unwrap_or_default().moves(),
            tests_early: request.goal_test == Some(GoalTest::Generate),
            depth_limit: request.depth_limit.unwrap_or(u32::MAX),
            start_h: match &estimator {
                Estimator::BuiltIn(heuristic) => heuristic.estimate(puzzle.start()) as f64,
                Estimator::Custom(custom) => custom.estimate(puzzle.start(), puzzle.goal()),
            },
            estimator,
            is_greedy: request.search() == Algorithm::Greedy,
            weight: request.weight.unwrap_or(1.0),
        }
    }

    pub(super) fn is_goal(&self, state: &State) -> bool {
        *state == self.goal
    }

    /// What a move costs, if it is legal.
    #[inline(always)]
    pub(super) fn cost_of(&self, board: &Grid, direction: Move) -> Option<u64> {
        self.puzzle.preview(board, direction).map(|slide| self.puzzle.cost(slide.tile).into())
    }

    /// The estimate after a legal move from `board`, whose own estimate is `h`.
    #[inline(always)]
    pub(super) fn h_after(&self, board: &Grid, h: f64, direction: Move) -> f64 {
        match &self.estimator {
            Estimator::BuiltIn(heuristic) => {
                let slide = board.preview(direction).expect("the move is legal");
                h + heuristic.change(board, slide) as f64
            }
            Estimator::Custom(custom) => {
                let mut next = board.clone();
                next.slide(direction);
                custom.estimate(&next, self.puzzle.goal())
            }
        }
    }

    pub(super) fn f(&self, g: u64, h: f64) -> f64 {
        if self.is_greedy { h } else { g as f64 + self.weight * h }
    }

    /// The length that no solution can beat, if no board that is still to be expanded has a lower
    /// *f* than this.
    ///
    /// One of those boards lies on a shortest path, and was reached by it. If *h* is never too
    /// high, that board's *f* is at most the weight times the path's length.
    pub(super) fn lower_bound(&self, least_f: f64) -> usize {
        match self.estimator {
            // The margin keeps a rounding error from being rounded up to a whole move.
            Estimator::BuiltIn(_) => (least_f / self.weight - 1e-6).ceil() as usize,
            Estimator::Custom(_) => 0,
        }
    }
}
