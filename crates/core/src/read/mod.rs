//! Reading boards as people write them. Input goes one way, down this table.
//!
//! | Module | Job |
//! |---|---|
//! | `source` | Cuts bytes into JSON records and lines, and sends each to one of the next three. |
//! | `plain` | Reads the commonest boards directly. |
//! | `json`, `table` | Parse records, whose fields `record` knows. |
//! | `text` | Finds the boards in free text. |
//! | `goals` | Gives each board its goal, and hands it over. |
//! | `labels` | Is asked last, about a board that is not an ordinary one. |

mod error;
mod found;
mod goals;
mod json;
mod labels;
mod plain;
mod record;
mod source;
mod table;
mod text;

use std::str::FromStr;

pub(crate) use error::excerpt;
pub use error::{ReadError, ReadErrorKind};
pub use found::{Entry, Found, Note, NoteKind};
use source::Source;

use crate::{Goal, Grid, Size};

/// What the methods of [`Reader`] chose.
#[derive(Clone, Copy, Debug, Default)]
struct Rules {
    size: Option<Size>,
    interactive: bool,
    goals: bool,
    look_ahead: bool,
    pairs: bool,
    keep_going: bool,
    notes: bool,
}

/// Reads any number of boards from UTF-8 text that arrives in pieces, in constant memory.
///
/// The text may be JSON, a table with a header, or boards as people type and paste them. The
/// manual's page on input has every rule. To read one board, use [`str::parse`].
///
/// ```
/// use npuzzle_core::{Found, Reader};
///
/// let (mut reader, mut puzzles) = (Reader::new(None).goals(true), Vec::new());
/// let mut keep = |found| {
///     if let Found::Board(entry) = found {
///         puzzles.push(format!("{} to {}", entry.grid, entry.goal));
///     }
/// };
/// reader.push(b"[[4,1,2],[5,0,3]]\n{\"board\": \"13/2x\", \"goal\": [0, 1, 2, 3]}", &mut keep)?;
/// reader.finish(&mut keep)?;
/// assert_eq!(puzzles, ["4 1 2/5 0 3 to 1 2 3/4 5 0", "1 3/2 0 to 0 1/2 3"]);
/// # Ok::<(), npuzzle_core::ReadError>(())
/// ```
#[derive(Debug)]
pub struct Reader {
    source: Source,
    /// Input that ends within a line or a record.
    unread: Vec<u8>,
}

impl Reader {
    /// With a `size`, cells are a plain stream, that many to a board, whatever the lines.
    pub fn new(size: Option<Size>) -> Reader {
        let mut source = Source::default();
        source.rules.size = size;
        Reader { source, unread: Vec::new() }
    }

    /// Ends a complete square grid at once, as a person at a terminal expects, instead of waiting
    /// to see whether more rows follow.
    pub fn interactive(mut self, interactive: bool) -> Reader {
        self.source.rules.interactive = interactive;
        self
    }

    /// Takes goals from the input, instead of refusing them.
    pub fn goals(mut self, goals: bool) -> Reader {
        self.source.rules.goals = goals;
        self
    }

    /// Gives every board this goal, whatever goals the input has.
    pub fn goal(mut self, goal: Goal) -> Reader {
        self.source.goals.chosen = Some(goal);
        self.goals(true)
    }

    /// Holds each board back until it is known whether its goal follows. That suits a file, but not
    /// a partner who waits for each answer.
    pub fn look_ahead(mut self, look_ahead: bool) -> Reader {
        self.source.rules.look_ahead = look_ahead;
        self
    }

    /// Reads every second board as the goal of the one before.
    pub fn pairs(mut self, pairs: bool) -> Reader {
        self.source.rules.pairs = pairs;
        self
    }

    /// Hands over a bad record or one-line board as [`Found::Error`], and reads on.
    pub fn keep_going(mut self, keep_going: bool) -> Reader {
        self.source.rules.keep_going = keep_going;
        self
    }

    /// Hands over [`Found::Note`]s, and makes the guesses that are safe only if the user is told.
    pub fn notes(mut self, notes: bool) -> Reader {
        self.source.rules.notes = notes;
        self
    }

    /// Reads the next piece of input, and hands over what it completes. Stop at the first error.
    pub fn push(&mut self, bytes: &[u8], mut found: impl FnMut(Found)) -> Result<(), ReadError> {
        for piece in bytes.chunks(1 << 16) {
            self.unread.extend_from_slice(piece);
            let used = self.source.read(&self.unread, false, &mut found)?;
            self.unread.drain(..used);
        }
        Ok(())
    }

    /// Ends the input, and hands over the last board.
    pub fn finish(mut self, mut found: impl FnMut(Found)) -> Result<(), ReadError> {
        self.source.read(&self.unread, true, &mut found).map(drop)
    }
}

/// The board of a text that is a goal, whether or not its title says so.
pub(crate) fn one_goal(text: &str, size: Option<Size>) -> Result<Goal, ReadError> {
    let titled = |error: ReadError| match error.kind() {
        ReadErrorKind::Goal => record::goal(text, size, 1),
        _ => Err(error),
    };
    one_board(text, size).map(Goal::Custom).or_else(titled)
}

fn one_board(text: &str, size: Option<Size>) -> Result<Grid, ReadError> {
    let (mut reader, mut entries) = (Reader::new(size), Vec::new());
    let mut keep = |found| match found {
        Found::Board(entry) if entries.len() < 2 => entries.push(entry),
        _ => {}
    };
    reader.push(text.as_bytes(), &mut keep)?;
    reader.finish(&mut keep)?;
    match entries.pop() {
        None => Err(ReadError::no_board(1)),
        Some(only) if entries.is_empty() => Ok(only.grid),
        Some(second) => Err(ReadError::second_board(second.line)),
    }
}

impl FromStr for Grid {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Grid, ReadError> {
        one_board(text, None)
    }
}
