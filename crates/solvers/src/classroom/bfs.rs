//! Breadth-first search: all boards one move from the start, then all at two moves, and so on.
//! The first layer that holds the goal gives the shortest length.
//!
//! ```
//! # use npuzzle_solvers::*;
//! let mut options = Options::default();
//! options.algorithm = Algorithm::Bfs;
//! let puzzle = Puzzle::new("4 1 2/5 0 3".parse()?, &Goal::BlankLast)?;
//! assert_eq!(Solver::new(options).solve(&puzzle).length(), Some(5));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! It keeps every board that it meets, and a layer of the 15-puzzle is about twice the one before.
//! So a few gigabytes take it to about 25 moves.

use npuzzle_core::{Move, Puzzle};

use crate::exact::layers::Layers;
use crate::exact::state::State;
use crate::model::Finding;
use crate::runtime::Budget;

pub(crate) fn solve<S: State>(puzzle: &Puzzle, budget: &mut Budget) -> Finding {
    let goal = S::of(puzzle.goal());
    let mut layers = Layers::around(S::of(puzzle.start()));
    Finding::of(|lower_bound| {
        while !layers.frontier().contains(&goal) {
            *lower_bound = layers.depth() + 1;
            budget.report(*lower_bound);
            layers.grow(budget)?;
            budget.store(layers.boards());
        }
        Ok(layers.way_in(goal).into_iter().rev().map(Move::opposite).collect())
    })
}
