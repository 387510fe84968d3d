//! `npuzzle.Puzzle`.

use std::hash::{DefaultHasher, Hash, Hasher};

use npuzzle_solvers::{Goal, Notation, Puzzle, Size, Status};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};

use crate::cells::{Palette, Written};
use crate::keywords::{self, metrics, notations};
use crate::read::{Given, Setting};
use crate::{fields, invalid};

/// A board and its goal, which every function takes in place of a board.
#[pyclass(name = "Puzzle", module = "npuzzle", frozen)]
pub struct PyPuzzle {
    pub puzzle: Puzzle,
    /// The name that it had in a file.
    #[pyo3(get)]
    pub id: Option<String>,
    /// The answer that came with it in a file, as it was written.
    #[pyo3(get)]
    pub moves: Option<String>,
}

impl From<Puzzle> for PyPuzzle {
    fn from(puzzle: Puzzle) -> PyPuzzle {
        PyPuzzle { puzzle, id: None, moves: None }
    }
}

#[pymethods]
impl PyPuzzle {
    #[new]
    #[pyo3(signature = (board, goal=None, *, size=None, blank=None, id=None, moves=None))]
    fn new(
        board: &Bound<'_, PyAny>,
        goal: Given,
        size: Given,
        blank: Given,
        id: Option<String>,
        moves: Option<String>,
    ) -> PyResult<PyPuzzle> {
        let (py, setting) = (board.py(), Setting::new(goal, size, blank)?);
        let Ok(old) = board.cast::<PyPuzzle>() else {
            return Ok(PyPuzzle { puzzle: setting.puzzle(py, &Written::of(board)?)?, id, moves });
        };
        let (id, moves) = (id.or(old.get().id.clone()), moves.or(old.get().moves.clone()));
        Ok(PyPuzzle { puzzle: setting.apply(py, old)?, id, moves })
    }

    /// The board's rows.
    #[getter]
    fn board<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        Palette::of(py, &self.puzzle)?.rows(py, self.puzzle.start())
    }

    /// The goal's rows, with "?" where any tile may end.
    #[getter]
    fn goal(&self, py: Python<'_>) -> PyResult<Vec<Vec<Py<PyAny>>>> {
        let (palette, size) = (Palette::of(py, &self.puzzle)?, self.puzzle.size());
        let mut cells = size.cells().map(|cell| match self.puzzle.wanted(cell) {
            Some(tile) => Ok(palette.tile(tile).clone_ref(py)),
            None => "?".into_py_any(py),
        });
        (0..size.height()).map(|_| cells.by_ref().take(size.width()).collect()).collect()
    }

    /// The puzzle that is left after some moves.
    #[pyo3(signature = (moves, *, notation="blank"))]
    fn after(&self, moves: &str, notation: &str) -> PyResult<PyPuzzle> {
        let notation = keywords::choose("notation", notation, &notations())?;
        notation.suits(&self.puzzle).map_err(invalid)?;
        let written = notation.read_for(moves, &self.puzzle).map_err(invalid)?;
        match written.resolve(self.puzzle.start()) {
            (moves, None) => self.puzzle.after(&moves).map(PyPuzzle::from).map_err(invalid),
            (_, Some(illegal)) => Err(invalid(illegal)),
        }
    }

    /// A solved puzzle with this goal. The size is the goal's, or else 3x3.
    #[staticmethod]
    fn _solved(goal: Given, size: Given) -> PyResult<PyPuzzle> {
        let Setting { goal, size, .. } = Setting::new(goal, size, None)?;
        let goal = goal.unwrap_or(Goal::default().to_string());
        let solved = Puzzle::read_solved(&goal, size, Size::new(3, 3).map_err(invalid)?);
        solved.map(PyPuzzle::from).map_err(|error| invalid(error.message()))
    }

    fn _check<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        fields::check(py, &self.puzzle)
    }

    /// It takes an answer's parts, as an answer that has been pickled has nothing else.
    fn _animation(
        &self,
        letters: Option<&str>,
        metric: &str,
        status: &str,
        lower_bound: Option<usize>,
    ) -> PyResult<String> {
        let statuses = [Status::Optimal, Status::Solved, Status::Unsolvable, Status::Unknown];
        let moves = letters.map(|text| Notation::Blank.read(text)).transpose().map_err(invalid)?;
        // Only the library can make an answer, so one that takes no work is written over.
        let solved = Puzzle::new("1 2/3 0".parse().map_err(invalid)?, &Goal::BlankLast);
        let mut answer = npuzzle_solvers::solve(&solved.map_err(invalid)?);
        answer.moves = moves.map(|moves| moves.resolve(self.puzzle.start()).0);
        answer.metric = keywords::choose("metric", metric, &metrics())?;
        answer.status = keywords::choose("status", status, &statuses.map(|s| (s.name(), s)))?;
        answer.lower_bound = lower_bound.unwrap_or(0);
        Ok(npuzzle::animation(&self.puzzle, &answer))
    }

    fn __getnewargs_ex__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyTuple>, Bound<'py, PyDict>)> {
        let boards = (self.board(py)?, self.goal(py)?).into_pyobject(py)?;
        Ok((boards, fields::dict!(py, id: &self.id, moves: &self.moves)))
    }

    fn __eq__(&self, other: &PyPuzzle) -> bool {
        self.puzzle == other.puzzle
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.puzzle.hash(&mut hasher);
        hasher.finish()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let (board, goal) = (self.board(py)?, self.goal(py)?.into_pyobject(py)?);
        Ok(match &self.id {
            Some(id) => format!("Puzzle({board:?}, {goal:?}, id={:?})", id.into_pyobject(py)?),
            None => format!("Puzzle({board:?}, {goal:?})"),
        })
    }
}
