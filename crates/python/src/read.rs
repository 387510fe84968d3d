//! Hands boards and files to the library's reader, and its complaints to Python.

use std::io::Read;

use npuzzle_solvers::{Found, Note, NoteKind, Puzzle, ReadError, ReadErrorKind, Reader, Size};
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

    /// The puzzle of one board. Any guess that the reader made is a warning.
    pub fn puzzle(&self, py: Python<'_>, board: &Written) -> PyResult<Puzzle> {
        let read =
            |text: &str| Puzzle::read(text, self.goal.as_deref(), self.blank.as_deref(), self.size);
        let (puzzle, notes) = match board {
            Written::Text(text) => {
                read(text).map_err(|error| explain(&error, text.trim().contains('\n')))?
            }
            Written::List(list) => match read(&list.to_string()) {
                // In text a stray word may be a board's name, but in a list it is a mistake.
                Ok((puzzle, _)) if puzzle.size().area() < count_cells(list) => {
                    let (cells, size) = (count_cells(list), puzzle.size());
                    return Err(invalid(format!("{cells} cells are not a {size} board")));
                }
                Ok(found) => found,
                Err(error) => (as_lines(list).and_then(|text| read(&text).ok()))
                    .ok_or_else(|| explain(&error, false))?,
            },
        };
        // In a loop over boards, some are bound to be near another goal by chance.
        for note in notes.iter().filter(|note| !matches!(note.kind, NoteKind::NearGoal(_))) {
            warn(py, &note.message)?;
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

/// Strings that are no board's cells may be its rows, as in `["123", "456", "78x"]`.
fn as_lines(list: &Value) -> Option<String> {
    let lines = list.as_array()?.iter().map(|line| Some(line.as_str()?.trim_end()));
    Some(lines.collect::<Option<Vec<_>>>()?.join("\n"))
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

/// The cause, and the keyword that helps.
fn explain(error: &ReadError, has_lines: bool) -> PyErr {
    let is_in_goal = error.message().starts_with("in the goal");
    let advice = match error.kind() {
        ReadErrorKind::NeedsSize => " with size=\"WxH\"".to_owned(),
        ReadErrorKind::Transposed(size) => format!("; give size=\"{size}\""),
        ReadErrorKind::SeveralBoards(size) => format!(", or give size=\"{size}\""),
        ReadErrorKind::Tiles | ReadErrorKind::Word | ReadErrorKind::NoBoard if !is_in_goal => {
            "; for other tiles, give goal=\"sorted\" or the solved board".to_owned()
        }
        ReadErrorKind::Picture => "; for a picture's pieces, give goal=\"picture\"".to_owned(),
        ReadErrorKind::Blanks => "; to say which is the blank, give blank=".to_owned(),
        ReadErrorKind::LateGoal => "; if every second board is a goal, give pairs=True".to_owned(),
        _ => String::new(),
    };
    match has_lines {
        true => invalid(format!("{error}{advice}")),
        false => invalid(format!("{}{advice}", error.message())),
    }
}

fn remark(note: &Note) -> String {
    match &note.kind {
        NoteKind::NearGoal(goal) => format!("{note}; if that is its goal, give goal=\"{goal}\""),
        _ => note.to_string(),
    }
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
    let Setting { goal, size, blank } = Setting::new(goal, size, blank)?;
    let reader = Reader::new(size).notes(true).look_ahead(true).pairs(pairs).keep_going(keep_going);
    let mut reader =
        reader.labels(goal.as_deref(), blank.as_deref()).map_err(|error| explain(&error, false))?;
    let (mut puzzles, mut notes) = (Vec::new(), Vec::new());
    let mut keep = |found| match found {
        Found::Board(mut entry) => {
            let (id, moves) = (entry.id.take(), entry.moves.take());
            puzzles.push(PyPuzzle { puzzle: entry.into_puzzle(), id, moves });
        }
        Found::Title { line, excerpt, .. } => {
            notes.push(format!("line {line}: skipped `{excerpt}` as a title or header"));
        }
        Found::Doubtful { line, .. } => {
            notes.push(format!("line {line}: read as a board, but it may number the columns"));
        }
        // The caller can see that there are two.
        Found::Note(note) if note.kind == NoteKind::TwoBoards => {}
        Found::Note(note) => notes.push(remark(&note)),
        Found::Error { error, .. } => notes.push(format!("skipped {error}")),
        _ => {}
    };
    let (mut text, mut piece) = (npuzzle::decoded(bytes), vec![0; 1 << 16]);
    while let length @ 1.. = text.read(&mut piece)? {
        reader.push(&piece[..length], &mut keep).map_err(|error| explain(&error, true))?;
        py.check_signals()?;
    }
    reader.finish(&mut keep).map_err(|error| explain(&error, true))?;
    Ok((puzzles, notes))
}
