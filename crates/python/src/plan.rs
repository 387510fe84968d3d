//! The plan that `npuzzle.PlanKeeper` keeps.

use npuzzle_solvers::{Metric, Move, Notation, Plan};
use pyo3::prelude::*;

use crate::errors::invalid;
use crate::keywords::moves_counted;
use crate::puzzle::PyPuzzle;

/// A solution, and the place that a player has reached in it.
#[pyclass(name = "Plan", module = "_npuzzle.core")]
pub struct PyPlan(Plan, Metric);

#[pymethods]
impl PyPlan {
    #[new]
    fn new(puzzle: &PyPuzzle, letters: &str, metric: &str) -> PyResult<PyPlan> {
        let (moves, _) =
            Notation::Blank.read(letters).map_err(invalid)?.resolve(puzzle.puzzle.start());
        Ok(PyPlan(Plan::new(&puzzle.puzzle, moves, 0).map_err(invalid)?, moves_counted(metric)))
    }

    fn follow(&mut self, puzzle: &PyPuzzle) -> bool {
        self.0.follow(&puzzle.puzzle)
    }

    fn next(&self) -> Option<String> {
        self.1.split(self.0.rest()).next().map(Move::letters)
    }

    fn rest(&self) -> String {
        Move::letters(self.0.rest())
    }
}
