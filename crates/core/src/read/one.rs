//! Reading a text that holds just one board.

use std::str::FromStr;

use super::labelled::target::Target;
use super::{Entry, Found, Note, NoteKind, ReadError, ReadErrorKind, Reader, Rules, records};
use crate::{Goal, Grid, Puzzle, Size};

impl Puzzle {
    /// Reads one board, in any style that a [`Reader`] takes, with any notes on what was guessed.
    ///
    /// The `goal` is the name of a [`Goal`], or one of these, which take tiles of any kind. With
    /// none it is the goal in the text, or else `blank-last`.
    ///
    /// | Goal | Meaning |
    /// |---|---|
    /// | A board | Tiles are matched by their labels. Anything may end on a `?`. |
    /// | `sorted` | The board's labels in natural order, the blank last. |
    /// | `picture` | Pieces are numbered by their place, from 1. The gap ends on the one left. |
    ///
    /// If `blank` is given, only that is the blank. Labels with spaces or commas in them can be
    /// written as JSON rows, with `null` for the blank.
    ///
    /// ```
    /// use npuzzle_core::{Move, Puzzle};
    ///
    /// let (puzzle, _notes) = Puzzle::read("_ red/blue red", Some("red ?/? ?"), None, None)?;
    /// assert!(puzzle.is_solved_by(&[Move::Right]));
    /// let rows = r#"[["part 1", "part 2"], [null, "part 10"]]"#;
    /// assert!(Puzzle::read(rows, Some("sorted"), None, None)?.0.is_solved_by(&[Move::Right]));
    /// # Ok::<(), npuzzle_core::ReadError>(())
    /// ```
    pub fn read(
        board: &str,
        goal: Option<&str>,
        blank: Option<&str>,
        size: Option<Size>,
    ) -> Result<(Puzzle, Vec<Note>), ReadError> {
        let reader = Reader::new(size).notes(true).look_ahead(true).labels(goal, blank)?;
        let (entry, notes) = only_entry(reader, board)?;
        Ok((entry.into_puzzle(), notes))
    }
}

/// The board of a text that is a goal, whether or not its title says so.
pub(crate) fn one_goal(text: &str, size: Option<Size>) -> Result<Goal, ReadError> {
    let titled =
        |error: ReadError| match records::goal(text, 1, &Rules { size, ..Rules::default() }) {
            Ok(Target::Ordinary(goal)) if error.kind() == ReadErrorKind::Goal => Ok(goal),
            Err(own) if error.kind() == ReadErrorKind::Goal => Err(own),
            _ => Err(error),
        };
    only_entry(Reader::new(size), text).map(|(entry, _)| Goal::Custom(entry.grid)).or_else(titled)
}

fn only_entry(mut reader: Reader, text: &str) -> Result<(Entry, Vec<Note>), ReadError> {
    let (mut entries, mut notes) = (Vec::new(), Vec::new());
    let mut keep = |found| match found {
        Found::Board(entry) if entries.len() < 2 => entries.push(entry),
        Found::Note(note) => notes.push(note),
        Found::Title { line, excerpt } => {
            let message = format!("skipped `{excerpt}` as a title or header");
            notes.push(Note { line, kind: NoteKind::Skipped, message });
        }
        _ => {}
    };
    reader.push(text.as_bytes(), &mut keep)?;
    reader.finish(&mut keep)?;
    match entries.pop() {
        None => Err(ReadError::no_board(1)),
        Some(only) if entries.is_empty() => Ok((only, notes)),
        Some(second) => Err(ReadError::second_board(second.line)),
    }
}

impl FromStr for Grid {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Grid, ReadError> {
        only_entry(Reader::new(None), text).map(|(entry, _)| entry.grid)
    }
}
