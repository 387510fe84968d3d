//! Hands a file to the library's reader.

use std::io::Read;

use npuzzle_solvers::{Found, Reader, SAMPLE_BYTES, advice_phrase, advise};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::invalid;
use crate::keywords::Keywords;
use crate::options::{Given, keyword, options};
use crate::puzzle::PyPuzzle;

/// The puzzles in a file's bytes, and what the user should be told of them.
#[pyfunction]
pub fn read(
    py: Python<'_>,
    bytes: &[u8],
    goal: Given,
    keywords: &Bound<'_, PyDict>,
    pairs: bool,
    keep_going: bool,
) -> PyResult<(Vec<PyPuzzle>, Vec<String>)> {
    let mut options = options(goal, &Keywords::new(Some(keywords))?)?;
    (options.pairs, options.keep_going) = (pairs, keep_going);
    let mut reader = Reader::with(&options).map_err(|error| invalid(error.message()))?;
    let (mut puzzles, mut notes) = (Vec::new(), Vec::new());
    let mut keep = |found| match found {
        Found::Board(entry) => {
            let (id, moves) = (entry.origin.id, entry.origin.record.and_then(|it| it.moves));
            puzzles.push(PyPuzzle { puzzle: entry.puzzle, id, moves });
        }
        Found::Note(note) => notes.push(format!("{note}{}", note.advice_phrase(keyword))),
        Found::Error(error, _) => notes.push(format!("skipped {error}")),
        _ => {}
    };
    let mut text = Vec::new();
    npuzzle::decoded(bytes).read_to_end(&mut text)?;
    let sample = &text[..text.len().min(SAMPLE_BYTES)];
    let explain = |error| {
        let ways = advise(sample, sample.len() == text.len(), &options, &error);
        invalid(format!("{error}{}", advice_phrase(&ways, keyword, ", ")))
    };
    for piece in text.chunks(1 << 16) {
        reader.push(piece, &mut keep).map_err(explain)?;
        py.check_signals()?;
    }
    reader.finish(&mut keep).map_err(explain)?;
    Ok((puzzles, notes))
}
