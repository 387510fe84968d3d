//! Boards from Python's lists, and back.

use npuzzle_solvers::{Grid, Label, Puzzle, Size, SizeError, Tile};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyInt, PyList, PySequence, PyString, PyTuple};
use pyo3::{IntoPyObjectExt, intern};
use serde_json::Value;

use crate::errors::{invalid, shown};

const MAX_CELLS: usize = Size::MAX_SIDE * Size::MAX_SIDE;

/// A board or a goal, as text or as a list.
pub fn board(board: &Bound<'_, PyAny>) -> PyResult<Value> {
    if let Ok(text) = board.cast::<PyString>() {
        return Ok(text.to_string_lossy().into());
    }
    match value(board, 0, &mut 0)? {
        list @ Value::Array(_) => Ok(list),
        _ => Err(invalid(format!("a board is a list, text or an array, not {}", shown(board)))),
    }
}

/// One cell as the reader's text for it.
pub fn label(cell: &Bound<'_, PyAny>) -> PyResult<String> {
    match value(cell, 2, &mut 0)? {
        Value::String(text) => Ok(text),
        other => Ok(other.to_string()),
    }
}

/// A cell, or a list that lies inside `depth` others. `seen` counts them all.
fn value(object: &Bound<'_, PyAny>, depth: usize, seen: &mut usize) -> PyResult<Value> {
    *seen += 1;
    let too_large = || invalid(SizeError::OutOfRange);
    if *seen > 3 * MAX_CELLS {
        return Err(too_large());
    }
    let py = object.py();
    let no_cell = || invalid(format!("{} is not a tile or a blank", shown(object)));
    if object.is_instance_of::<PyBool>() {
        Err(no_cell())
    } else if object.is_instance_of::<PyInt>() {
        object.extract::<i64>().map(Value::from).map_err(|_| no_cell())
    } else if object.is_none() {
        Ok(Value::Null)
    } else if let Ok(text) = object.cast::<PyString>() {
        Ok(text.to_cow()?.trim().into())
    } else if let Ok(items) = object.cast::<PySequence>() {
        if depth == 2 {
            return Err(invalid("a board is a list of cells or of rows, and this lies deeper"));
        }
        let mut values = Vec::with_capacity(items.len()?.min(MAX_CELLS));
        for item in items.try_iter()? {
            values.push(value(&item?, depth + 1, seen)?);
        }
        Ok(values.into())
    } else if let Ok(number) = object.cast::<PyFloat>() {
        // `numpy.loadtxt` gives floats, and pandas writes an empty cell as NaN.
        match number.value() {
            number if number.is_nan() => Ok(Value::Null),
            number if number == f64::from(number as i32) => Ok((number as i32).into()),
            _ => Err(no_cell()),
        }
    } else if object.hasattr(intern!(py, "__array__"))? {
        let array = py.import("numpy")?.call_method1("asarray", (object,))?;
        if array.getattr("size")?.extract::<usize>()? > MAX_CELLS {
            return Err(too_large());
        }
        let plain = array.call_method0("tolist")?;
        // Python has no number as wide as a `numpy.longdouble`, which stays what it is.
        if plain.get_type().is(object.get_type()) {
            return Err(no_cell());
        }
        value(&plain, depth, seen)
    } else if depth == 0 {
        Ok(Value::Null)
    } else {
        Err(no_cell())
    }
}

/// What Python sees of each of a puzzle's tiles. A label that is a number is an `int`. The blank
/// is 0 among other numbers and walls, and otherwise `None`.
pub struct Palette {
    /// By tile number.
    pub labels: Vec<Py<PyAny>>,
}

impl Palette {
    pub fn of(py: Python<'_>, puzzle: &Puzzle) -> PyResult<Palette> {
        let Some(labels) = puzzle.labels() else {
            let numbers = (0..puzzle.size().area()).map(|number| number.into_py_any(py));
            return Ok(Palette { labels: numbers.collect::<PyResult<_>>()? });
        };
        let mut tiles = puzzle.start().tiles().to_vec();
        tiles.sort_unstable();
        let number = |text: &str| text.parse::<i64>().ok().filter(|n| n.to_string() == text);
        let leaves_0_free = |&tile: &Tile| match labels.of_tile(tile) {
            Label::Tile(text) => number(text).map_or(puzzle.is_wall(tile), |number| number != 0),
            _ => true,
        };
        let object = |&tile: &Tile| match labels.of_tile(tile) {
            Label::Tile(text) => match number(text) {
                Some(number) => number.into_py_any(py),
                None => text.into_py_any(py),
            },
            _ => tiles.iter().all(leaves_0_free).then_some(0).into_py_any(py),
        };
        Ok(Palette { labels: tiles.iter().map(object).collect::<PyResult<_>>()? })
    }

    pub fn tile(&self, tile: Tile) -> &Py<PyAny> {
        &self.labels[tile.index()]
    }

    pub fn rows<'py>(&self, py: Python<'py>, board: &Grid) -> PyResult<Bound<'py, PyList>> {
        let row = |row: &[Tile]| PyList::new(py, row.iter().map(|&tile| self.tile(tile)));
        PyList::new(py, board.rows().map(row).collect::<PyResult<Vec<_>>>()?)
    }

    /// Rows that cannot change, and so can be keys of a dictionary.
    pub fn tuples<'py>(&self, py: Python<'py>, board: &Grid) -> PyResult<Bound<'py, PyTuple>> {
        let row = |row: &[Tile]| PyTuple::new(py, row.iter().map(|&tile| self.tile(tile)));
        PyTuple::new(py, board.rows().map(row).collect::<PyResult<Vec<_>>>()?)
    }
}
