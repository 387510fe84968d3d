//! Reading boards as people write them. Input goes one way, down this table.
//!
//! | Module | Job |
//! |---|---|
//! | `source` | Cuts bytes into JSON records and lines, and sends each to one of the next three. |
//! | `plain` | Reads the commonest boards directly. |
//! | `records` | Parses JSON and tables. |
//! | `text` | Finds the boards in free text. |
//! | `labelled` | Reads what is no ordinary board as one of other labels, if that was asked for. |
//! | `goals` | Gives each board its goal, and hands it over. |
//!
//! The middle stages speak in the `item`s of that module. To learn the reader, start at `text`.

mod error;
mod found;
mod goals;
mod item;
mod labelled;
mod near;
mod one;
mod plain;
mod records;
mod solved;
mod source;
mod text;

use std::sync::Arc;

pub(crate) use error::excerpt;
pub use error::{ReadError, ReadErrorKind};
pub use found::{Entry, Found, Note, NoteKind};
use labelled::target::Target;
pub(crate) use one::one_goal;
use source::Source;

use crate::{Goal, Size};

/// What the methods of [`Reader`] chose.
#[derive(Clone, Debug, Default)]
struct Rules {
    size: Option<Size>,
    interactive: bool,
    goals: bool,
    look_ahead: bool,
    pairs: bool,
    keep_going: bool,
    notes: bool,
    labels: bool,
    blank: Option<Arc<str>>,
}

impl Rules {
    /// The rules for a text that holds one board or goal.
    fn for_value(&self) -> Rules {
        let Rules { size, labels, blank, .. } = self.clone();
        Rules { size, labels, blank, goals: true, ..Rules::default() }
    }

    fn blank_marks(&self) -> String {
        self.blank.as_deref().map_or("0, x or _".to_owned(), excerpt)
    }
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
        Reader { source: Source::default(), unread: Vec::new() }.with(|rules| rules.size = size)
    }

    fn with(mut self, change: impl FnOnce(&mut Rules)) -> Reader {
        change(&mut self.source.goals.rules);
        self.source.text.out.rules = self.source.goals.rules.clone();
        self
    }

    /// Ends a complete square grid at once, as a person at a terminal expects, instead of waiting
    /// to see whether more rows follow.
    pub fn interactive(self, interactive: bool) -> Reader {
        self.with(|rules| rules.interactive = interactive)
    }

    /// Takes goals from the input, instead of refusing them.
    pub fn goals(self, goals: bool) -> Reader {
        self.with(|rules| rules.goals = goals)
    }

    /// Gives every board this goal, whatever goals the input has.
    pub fn goal(mut self, goal: Goal) -> Reader {
        self.source.goals.chosen = Some(Target::Ordinary(goal));
        self.goals(true)
    }

    /// Takes goals from the input, and tiles of any kind wherever the goal does: see
    /// [`Puzzle::read`](crate::Puzzle::read). A `goal` overrides the input's, and a `blank` is then the only one.
    ///
    /// It fails if `goal` is no goal, or `blank` could not be a cell.
    pub fn labels(mut self, goal: Option<&str>, blank: Option<&str>) -> Result<Reader, ReadError> {
        blank.map_or(Ok(()), labelled::cells::check_symbol)?;
        self = self.with(|rules| (rules.labels, rules.blank) = (true, blank.map(Arc::from)));
        let rules = &self.source.goals.rules;
        if let Some(text) = goal {
            let text = text.trim_start_matches('\u{feff}');
            // A whole file may be a record, or have a header.
            let in_file = |error| match rules.blank {
                None => one_goal(text, rules.size).map(Target::Ordinary).or(Err(error)),
                Some(_) => Err(error),
            };
            let goal = records::goal(text, 1, rules).or_else(in_file);
            self.source.goals.chosen = Some(goal.map_err(ReadError::in_goal)?);
        }
        Ok(self.goals(true))
    }

    /// Holds each board back until it is known whether its goal follows. That suits a file, but not
    /// a partner who waits for each answer.
    pub fn look_ahead(self, look_ahead: bool) -> Reader {
        self.with(|rules| rules.look_ahead = look_ahead)
    }

    /// Reads every second board as the goal of the one before.
    pub fn pairs(self, pairs: bool) -> Reader {
        self.with(|rules| rules.pairs = pairs)
    }

    /// Hands over a bad record or one-line board as [`Found::Error`], and reads on.
    pub fn keep_going(self, keep_going: bool) -> Reader {
        self.with(|rules| rules.keep_going = keep_going)
    }

    /// Hands over [`Found::Note`]s, and makes the guesses that are safe only if the user is told.
    pub fn notes(self, notes: bool) -> Reader {
        self.with(|rules| rules.notes = notes)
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
