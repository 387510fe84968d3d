//! Hands boards and files to the library's reader, and its complaints to Python.

use std::borrow::Cow;
use std::io::Read;

use npuzzle_solvers::{
    Found, Note, Puzzle, ReadError, ReadOptions, Reader, SAMPLE_BYTES, Size, advise,
};
use pyo3::prelude::*;
use pyo3::types::PyString;
use serde_json::Value;

use crate::cells::{self, Written, shown};
use crate::puzzle::PyPuzzle;
use crate::{invalid, warn};

/// An argument that may be left out.
pub type Given<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// The `goal`, `size` and `blank` of a call.
pub struct Setting {
    pub goal: Option<String>,
    pub size: Option<Size>,
    pub blank: Option<String>,
}

impl Setting {
    pub fn new(goal: Given, size: Given, blank: Given) -> PyResult<Setting> {
        Ok(Setting {
            goal: goal.map(Written::of).transpose()?.map(Written::into_text),
            size: size.map(read_size).transpose()?,
            blank: blank.map(cells::label).transpose()?,
        })
    }

    fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        (options.goal, options.size, options.blank) =
            (self.goal.clone(), self.size, self.blank.clone());
        options
    }

    /// The puzzle of one board. Any guess that the reader made is a warning.
    pub fn puzzle(&self, py: Python<'_>, board: &Written) -> PyResult<Puzzle> {
        let (text, list) = match board {
            Written::Text(text) => (Cow::from(text), None),
            Written::List(list) => (list.to_string().into(), Some(list)),
        };
        let read = Puzzle::read(&text, self.goal.as_deref(), self.blank.as_deref(), self.size);
        let (puzzle, notes) = read.map_err(|error| {
            let cause =
                if text.trim().contains('\n') { error.to_string() } else { error.message().into() };
            invalid(cause + &advice(text.as_bytes(), true, &self.options(), &error, false))
        })?;
        // In text a number before a board may be its id, but in a list it is a mistake.
        if let Some(cells) = list.map(count_cells).filter(|&cells| cells > puzzle.size().area()) {
            return Err(invalid(format!("{cells} cells are not a {} board", puzzle.size())));
        }
        // Lists come from a program's loop, where some are bound to be near another goal by chance.
        for note in notes.iter().filter(|note| list.is_none() || note.advice.is_none()) {
            warn(py, &remark(note, &note.message))?;
        }
        Ok(puzzle)
    }

    /// A copy of a puzzle that has been read already, unless this changes its goal.
    pub fn apply(&self, py: Python<'_>, puzzle: &Bound<'_, PyPuzzle>) -> PyResult<Puzzle> {
        match self {
            Setting { goal: None, size: None, blank: None } => Ok(puzzle.get().puzzle.clone()),
            Setting { goal: Some(_), .. } => {
                self.puzzle(py, &Written::of(&puzzle.getattr("board")?)?)
            }
            _ => Err(invalid("a Puzzle has its size and its blank already")),
        }
    }
}

fn count_cells(list: &Value) -> usize {
    list.as_array().map_or(1, |items| items.iter().map(count_cells).sum())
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

fn keyword(setting: &npuzzle_solvers::Setting) -> String {
    let value =
        setting.value.as_ref().map_or("True".to_owned(), |it| Value::from(&**it).to_string());
    format!("{}={value}", setting.name)
}

/// The keywords with which a text reads, as the end of a message. Only `read` `takes_pairs`.
fn advice(
    text: &[u8],
    is_whole: bool,
    options: &ReadOptions,
    error: &ReadError,
    takes_pairs: bool,
) -> String {
    let mut ways = advise(text, is_whole, options, error);
    ways.retain(|way| takes_pairs || way[0].name != "pairs");
    let ways =
        Vec::from_iter(ways.iter().map(|way| Vec::from_iter(way.iter().map(keyword)).join(", ")));
    if ways.is_empty() {
        String::new()
    } else {
        format!("; if it is written as you meant, give {}", ways.join(" or "))
    }
}

fn remark(note: &Note, text: &str) -> String {
    note.advice
        .as_ref()
        .map_or(text.to_owned(), |it| format!("{text}; if that is meant, give {}", keyword(it)))
}

/// The puzzles in a file's bytes, and what the user should be told of them.
#[pyfunction]
pub fn read(
    py: Python<'_>,
    bytes: &[u8],
    goal: Given,
    size: Given,
    blank: Given,
    pairs: bool,
    keep_going: bool,
) -> PyResult<(Vec<PyPuzzle>, Vec<String>)> {
    let mut options = Setting::new(goal, size, blank)?.options();
    (options.pairs, options.keep_going) = (pairs, keep_going);
    let mut reader = Reader::with(&options).map_err(|error| invalid(error.message()))?;
    let (mut puzzles, mut notes) = (Vec::new(), Vec::new());
    let mut keep = |found| match found {
        Found::Board(entry) => {
            let (id, moves) = (entry.origin.id, entry.origin.record.and_then(|it| it.moves));
            puzzles.push(PyPuzzle { puzzle: entry.puzzle, id, moves });
        }
        Found::Note(note) => notes.push(remark(&note, &note.to_string())),
        Found::Error(error, _) => notes.push(format!("skipped {error}")),
        _ => {}
    };
    let mut text = Vec::new();
    npuzzle::decoded(bytes).read_to_end(&mut text)?;
    let sample = &text[..text.len().min(SAMPLE_BYTES)];
    let explain = |error| {
        invalid(format!(
            "{error}{}",
            advice(sample, sample.len() == text.len(), &options, &error, true)
        ))
    };
    for piece in text.chunks(1 << 16) {
        reader.push(piece, &mut keep).map_err(explain)?;
        py.check_signals()?;
    }
    reader.finish(&mut keep).map_err(explain)?;
    Ok((puzzles, notes))
}
