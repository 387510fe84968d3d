//! The plan that `npuzzle.PlanKeeper` keeps.

use std::sync::{Mutex, MutexGuard, PoisonError};

use npuzzle_solvers::{Metric, Move, Notation, Plan};
use pyo3::prelude::*;

use crate::errors::invalid;
use crate::keywords::moves_counted;
use crate::puzzle::PyPuzzle;

/// A solution, and the place that a player has reached in it.
#[pyclass(name = "Plan", module = "_npuzzle.core", frozen)]
pub struct PyPlan(Mutex<Plan>, Metric);

impl PyPlan {
    fn plan(&self) -> MutexGuard<'_, Plan> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[pymethods]
impl PyPlan {
    #[new]
    fn new(puzzle: &PyPuzzle, letters: &str, metric: &str) -> PyResult<PyPlan> {
        let (moves, _) =
            Notation::Blank.read(letters).map_err(invalid)?.resolve(puzzle.puzzle.start());
        let plan = Plan::new(&puzzle.puzzle, moves, 0).map_err(invalid)?;
        Ok(PyPlan(plan.into(), moves_counted(metric)))
    }

    /// The next move from this board, which is empty at the goal; or `None` off the plan.
    /// It is one call, so that another thread's board cannot come between.
    fn follow(&self, puzzle: &PyPuzzle) -> Option<String> {
        let mut plan = self.plan();
        let is_on_it = plan.follow(&puzzle.puzzle);
        is_on_it.then(|| Move::letters(self.1.split(plan.rest()).next().unwrap_or_default()))
    }

    fn rest(&self) -> String {
        Move::letters(self.plan().rest())
    }
}
