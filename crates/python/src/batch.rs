//! Many boards, ready to be solved without the GIL.

use std::sync::Arc;

use npuzzle_solvers::{Grid, Puzzle};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyList;
use serde_json::Value;

use crate::cells::Written;
use crate::invalid;
use crate::puzzle::PyPuzzle;
use crate::read::{Given, Setting};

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
        size: Given,
        blank: Given,
    ) -> PyResult<Batch> {
        let (py, setting) = (boards.py(), Setting::new(goal, size, blank)?);
        let (mut puzzles, mut model) = (Vec::with_capacity(boards.len()), None);
        for (index, board) in (first..).zip(boards) {
            py.check_signals()?;
            puzzles.push(read(&board, &setting, &mut model).map_err(|error| {
                match error.is_instance_of::<PyValueError>(py) {
                    true => invalid(format!("boards[{index}]: {}", error.value(py))),
                    false => error,
                }
            })?);
        }
        Ok(Batch { puzzles: Arc::new(puzzles), first })
    }
}

/// Reading takes many times as long as solving an 8-puzzle. So once a list of numbers has been
/// read as just those numbers, it is the `model` for later lists of its shape.
fn read(
    board: &Bound<'_, PyAny>,
    setting: &Setting,
    model: &mut Option<(usize, Puzzle)>,
) -> PyResult<Puzzle> {
    if let Ok(puzzle) = board.cast::<PyPuzzle>() {
        return setting.apply(board.py(), puzzle);
    }
    let written = Written::of(board)?;
    let Some((items, numbers)) = numbers(&written) else {
        return setting.puzzle(board.py(), &written);
    };
    let grid = |like: &Puzzle| Grid::new(like.size(), &numbers).ok();
    if let Some((_, like)) = model.as_ref().filter(|(shape, _)| *shape == items)
        && let Some(start) = grid(like)
    {
        return like.with_start(start).map_err(invalid);
    }
    let puzzle = setting.puzzle(board.py(), &written)?;
    if puzzle.labels().is_none() && grid(&puzzle).as_ref() == Some(puzzle.start()) {
        *model = Some((items, puzzle.clone()));
    }
    Ok(puzzle)
}

/// The length of a list of numbers or of even rows of them, and all those numbers.
fn numbers(board: &Written) -> Option<(usize, Vec<u16>)> {
    let Written::List(Value::Array(items)) = board else { return None };
    let number = |cell: &Value| u16::try_from(cell.as_u64()?).ok();
    let Value::Array(top) = items.first()? else {
        return Some((items.len(), items.iter().map(number).collect::<Option<_>>()?));
    };
    let mut numbers = Vec::with_capacity(items.len() * top.len());
    for row in items {
        for cell in row.as_array().filter(|row| row.len() == top.len())? {
            numbers.push(number(cell)?);
        }
    }
    Some((items.len(), numbers))
}
