//! Many boards, ready to be solved without the GIL.

use std::sync::Arc;

use npuzzle_solvers::Puzzle;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::errors::invalid;
use crate::keywords::Keywords;
use crate::options::{Given, options};
use crate::puzzle::puzzle_of;

#[pyclass(frozen, module = "_npuzzle.core")]
pub struct Batch {
    pub puzzles: Arc<Vec<Puzzle>>,
    /// The index that messages give to the first of them.
    pub first: usize,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        boards: &Bound<'_, PyList>,
        first: usize,
        goal: Given,
        keywords: &Bound<'_, PyDict>,
    ) -> PyResult<Batch> {
        let (py, options) = (boards.py(), options(goal, &Keywords::new(Some(keywords))?)?);
        let mut puzzles = Vec::with_capacity(boards.len());
        for (index, board) in (first..).zip(boards) {
            py.check_signals()?;
            puzzles.push(puzzle_of(&board, &options).map_err(|error| {
                match error.is_instance_of::<PyValueError>(py) {
                    true => invalid(format!("boards[{index}]: {}", error.value(py))),
                    false => error,
                }
            })?);
        }
        Ok(Batch { puzzles: Arc::new(puzzles), first })
    }
}
