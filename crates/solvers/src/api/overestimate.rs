//! Tests whether a heuristic is admissible, by trying it on every board of a small size.

use npuzzle_core::Grid;

use super::Solver;
use crate::exact::layers::Layers;
use crate::exact::state::{State, with_state};
use crate::model::{Algorithm, CustomHeuristic, Stop};
use crate::runtime::Budget;

/// A sum of fractions can come out this much too high by rounding alone.
const ROUNDING: f64 = 1e-9;

/// A board on which a heuristic is too high.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overestimate {
    /// The board.
    pub board: Grid,
    /// What the heuristic says.
    pub estimate: f64,
    /// The single moves that the board needs.
    pub distance: usize,
}

impl Solver {
    /// The board nearest the goal on which a heuristic is too high, or `None` if it is admissible.
    /// Above ten cells the boards are too many, and this fails at once with [`Stop::Memory`].
    ///
    /// ```
    /// # use npuzzle_solvers::*;
    /// // Counting the blank among the misplaced tiles is the classic slip.
    /// let misplaced = CustomHeuristic::new(|board, goal| {
    ///     board.tiles().iter().zip(goal.tiles()).filter(|(a, b)| a != b).count() as f64
    /// });
    /// let found = Solver::default().overestimate(&misplaced, &"1 2 3/4 5 0".parse()?)?.unwrap();
    /// assert_eq!((found.estimate, found.distance), (2.0, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn overestimate(
        &self,
        heuristic: &CustomHeuristic,
        goal: &Grid,
    ) -> Result<Option<Overestimate>, Stop> {
        if !Algorithm::Table.fits(goal.size()) {
            return Err(Stop::Memory);
        }
        let budget = &mut Budget::new(self.limits());
        with_state!(goal.size(), S => search(S::of(goal), heuristic, budget))
    }
}

fn search<S: State>(
    goal: S,
    heuristic: &CustomHeuristic,
    budget: &mut Budget,
) -> Result<Option<Overestimate>, Stop> {
    let (goal, mut layers) = (goal.grid(), Layers::around(goal));
    while !layers.frontier().is_empty() {
        // The boards come in a hash set's order, which differs from run to run.
        let mut boards: Vec<Grid> = layers.frontier().iter().map(S::grid).collect();
        boards.sort_unstable_by(|a, b| a.tiles().cmp(b.tiles()));
        for board in boards {
            let (estimate, distance) = (heuristic.estimate(&board, &goal), layers.depth());
            budget.limits.check()?;
            if estimate > distance as f64 + ROUNDING {
                return Ok(Some(Overestimate { board, estimate, distance }));
            }
        }
        layers.grow(budget)?;
    }
    Ok(None)
}
