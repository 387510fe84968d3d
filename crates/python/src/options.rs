//! The keywords that say how boards are read, and the reader's complaints in their terms.

use npuzzle_solvers::{Puzzle, ReadOptions, Setting, Size, advice_phrase, advise};
use pyo3::prelude::*;
use pyo3::types::PyString;
use serde_json::Value;

use crate::cells;
use crate::errors::{invalid, shown, warn};

/// An argument that may be left out.
pub type Given<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

pub fn options(goal: Given, size: Given, blank: Given) -> PyResult<ReadOptions> {
    let mut options = ReadOptions::default();
    options.goal = goal.map(cells::board).transpose()?;
    options.size = size.map(read_size).transpose()?;
    options.blank = blank.map(cells::label).transpose()?;
    Ok(options)
}

/// The puzzle of one board. Any guess that the reader made is a warning.
pub fn read_one(board: &Bound<'_, PyAny>, options: &ReadOptions) -> PyResult<Puzzle> {
    let value = cells::board(board)?;
    let (puzzle, notes) = Puzzle::from_value(&value, options).map_err(|error| {
        // Advice is found by reading text again, with other options.
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let mut ways = advise(text.as_bytes(), true, options, &error);
        ways.retain(|way| way[0].name != "pairs");
        let cause = if text.trim().contains('\n') { &error.to_string() } else { error.message() };
        invalid(format!("{cause}{}", advice_phrase(&ways, keyword, ", ")))
    })?;
    for note in notes {
        warn(board.py(), &format!("{}{}", note.message, note.advice_phrase(keyword)))?;
    }
    Ok(puzzle)
}

/// A pair is refused, since NumPy puts the rows first and the command the columns.
fn read_size(size: &Bound<'_, PyAny>) -> PyResult<Size> {
    match (size.cast::<PyString>(), size.extract::<usize>()) {
        (Ok(text), _) => text.to_string_lossy().parse().map_err(invalid),
        (_, Ok(side)) => Size::new(side, side).map_err(invalid),
        _ => Err(invalid(format!(
            "size must be a side, or columns x rows like \"4x3\", not {}",
            shown(size)
        ))),
    }
}

/// A setting as it is written in a call.
pub fn keyword(setting: &Setting) -> String {
    let value =
        setting.value.as_ref().map_or("True".to_owned(), |it| Value::from(&**it).to_string());
    format!("{}={value}", setting.name)
}
