//! `npuzzle.Puzzle`.

use std::hash::{DefaultHasher, Hash, Hasher};

use npuzzle_solvers::report::{Animation, CheckReport};
use npuzzle_solvers::{Costs, Notation, Puzzle, ReadOptions};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyList, PyTuple};
use pythonize::pythonize;

use crate::cells::Palette;
use crate::errors::invalid;
use crate::keywords::{Keywords, moves_counted, named};
use crate::options::{Given, options, read_one};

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

/// Reads a board. One that is a `Puzzle` already is read again only if it gets another goal. It keeps
/// its walls, fixed tiles and costs, and may be given more.
pub fn puzzle_of(board: &Bound<'_, PyAny>, options: &ReadOptions) -> PyResult<Puzzle> {
    let known = match board.cast::<PyPuzzle>() {
        Err(_) => match read_one(board, options) {
            Err(error) if error.is_instance_of::<PyValueError>(board.py()) => {
                in_image(board, options)?.ok_or(error)?
            }
            read => return read,
        },
        Ok(old) if options.goal.is_some() => {
            let mut own = ReadOptions::of(&old.get().puzzle);
            (own.goal, own.size, own.blank) =
                (options.goal.clone(), options.size, options.blank.clone());
            own.wall = own.wall.or(options.wall.clone());
            read_one(&old.getattr("board")?, &own)?
        }
        Ok(old) if options.size.is_none() && options.blank.is_none() => old.get().puzzle.clone(),
        Ok(_) => return Err(invalid("a Puzzle has its size and its blank already")),
    };
    options.apply(known).map_err(invalid)
}

/// The puzzle in something that is no board, if it is an image or the reading of one.
fn in_image(image: &Bound<'_, PyAny>, options: &ReadOptions) -> PyResult<Option<Puzzle>> {
    let (py, size) = (image.py(), options.size.map(|size| size.to_string()));
    let arguments = (image, pythonize(py, &options.goal)?, size, &options.blank);
    let found = py.import("npuzzle._image")?.call_method1("puzzle_in", arguments)?;
    Ok(found.cast::<PyPuzzle>().ok().map(|found| found.get().puzzle.clone()))
}

#[pymethods]
impl PyPuzzle {
    #[new]
    #[pyo3(signature = (
        board, goal=None, *, size=None, blank=None, wall=None, fixed=None, cost=None, id=None, moves=None
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new<'py>(
        board: &Bound<'_, PyAny>,
        goal: Given,
        size: Given<'_, 'py>,
        blank: Given<'_, 'py>,
        wall: Given<'_, 'py>,
        fixed: Given<'_, 'py>,
        cost: Given<'_, 'py>,
        id: Option<String>,
        moves: Option<String>,
    ) -> PyResult<PyPuzzle> {
        let keywords =
            [("size", size), ("blank", blank), ("wall", wall), ("fixed", fixed), ("cost", cost)];
        let options = options(goal, &Keywords::of(keywords))?;
        let (puzzle, old) = (puzzle_of(board, &options)?, board.cast::<PyPuzzle>());
        let Ok(old) = old.map(Bound::get) else { return Ok(PyPuzzle { puzzle, id, moves }) };
        Ok(PyPuzzle { puzzle, id: id.or(old.id.clone()), moves: moves.or(old.moves.clone()) })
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
        let notation: Notation = named("notation", notation)?;
        let written = notation.read_for(moves, &self.puzzle).map_err(invalid)?;
        match written.play(&self.puzzle, &mut self.puzzle.start().clone()) {
            (moves, None) => self.puzzle.after(&moves).map(PyPuzzle::from).map_err(invalid),
            (_, Some(illegal)) => Err(invalid(illegal)),
        }
    }

    /// A solved puzzle with this goal. The size is the goal's, or else 3x3.
    #[staticmethod]
    fn _solved(goal: Given, keywords: &Bound<'_, PyDict>) -> PyResult<PyPuzzle> {
        let solved = Puzzle::read_solved(&options(goal, &Keywords::new(Some(keywords))?)?, 3);
        solved.map(PyPuzzle::from).map_err(|error| invalid(error.message()))
    }

    /// The library's report, but with Python's own labels for the tiles to swap.
    fn _check<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (report, palette) =
            (pythonize(py, &CheckReport::from(&self.puzzle))?, Palette::of(py, &self.puzzle)?);
        let swap = self.puzzle.check().mend.map(|(a, b)| (palette.tile(a), palette.tile(b)));
        report.set_item("swap", swap).map(|()| report)
    }

    /// It takes an answer's parts, as an answer that has been pickled has nothing else.
    fn _animation(&self, letters: &str, metric: &str, caption: &str) -> PyResult<String> {
        let (puzzle, metric) = (&self.puzzle, moves_counted(metric));
        let moves = &Notation::Blank.read(letters).map_err(invalid)?.resolve(puzzle.start()).0;
        Ok(Animation { puzzle, moves, metric, caption, id: None }.to_string())
    }

    fn __getnewargs_ex__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyTuple>, Bound<'py, PyDict>)> {
        let boards = (self.board(py)?, self.goal(py)?).into_pyobject(py)?;
        let keywords = self.rules(py)?;
        keywords.set_item("id", &self.id)?;
        keywords.set_item("moves", &self.moves)?;
        Ok((boards, keywords))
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
        let (keywords, mut text) = (self.rules(py)?, format!("Puzzle({board:?}, {goal:?}"));
        self.id.iter().try_for_each(|id| keywords.set_item("id", id))?;
        text.extend(keywords.iter().map(|(name, value)| format!(", {name}={value:?}")));
        Ok(text + ")")
    }
}

impl PyPuzzle {
    /// The keywords `wall`, `fixed` and `cost`, as far as it has them.
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (own, keywords) = (ReadOptions::of(&self.puzzle), PyDict::new(py));
        own.wall.iter().try_for_each(|wall| keywords.set_item("wall", wall))?;
        if !own.fixed.is_empty() {
            keywords.set_item("fixed", own.fixed)?;
        }
        if let Some(Costs::Listed(costs)) = own.cost {
            keywords.set_item("cost", costs.into_py_dict(py)?)?;
        }
        Ok(keywords)
    }
}
