//! Reading boards as people write them. Input goes one way, down this table.
//!
//! | Module | Job |
//! |---|---|
//! | `source` | Cuts bytes into JSON records and lines, and sends each to one of the next three. |
//! | `plain` | Reads the commonest boards directly. |
//! | `json`, `table` | Parse records, whose fields `record` knows. |
//! | `text` | Finds the boards in free text. |
//! | `labelled` | Reads what is no ordinary board as one of other labels, if that was asked for. |
//! | `goals` | Gives each board its goal, and hands it over. |

mod error;
mod found;
mod goals;
mod json;
mod labelled;
mod plain;
mod record;
mod solved;
mod source;
mod table;
mod text;

use std::str::FromStr;
use std::sync::Arc;

pub(crate) use error::excerpt;
pub use error::{ReadError, ReadErrorKind};
pub use found::{Entry, Found, Note, NoteKind};
use labelled::target::Target;
use source::Source;

use crate::{Goal, Grid, Puzzle, Size};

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
        self.source.goals.chosen = Some(Target::Ordinary(goal));
        self.goals(true)
    }

    /// Takes goals from the input, and tiles of any kind wherever the goal does: see
    /// [`Puzzle::read`]. A `goal` overrides the input's, and a `blank` is then the only one.
    ///
    /// It fails if `goal` is no goal, or `blank` could not be a cell.
    pub fn labels(mut self, goal: Option<&str>, blank: Option<&str>) -> Result<Reader, ReadError> {
        blank.map_or(Ok(()), labelled::cells::check_symbol)?;
        let Source { rules, goals, .. } = &mut self.source;
        (rules.labels, rules.blank) = (true, blank.map(Arc::from));
        if let Some(text) = goal {
            let text = text.trim_start_matches('\u{feff}');
            // A whole file may be a record, or have a header.
            let in_file = |error| match rules.blank {
                None => one_goal(text, rules.size).map(Target::Ordinary).or(Err(error)),
                Some(_) => Err(error),
            };
            let goal = record::goal(text, 1, rules).or_else(in_file);
            goals.chosen = Some(goal.map_err(ReadError::in_goal)?);
        }
        Ok(self.goals(true))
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
    let titled = |error: ReadError| match record::goal(text, 1, &Rules { size, ..Rules::default() })
    {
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
