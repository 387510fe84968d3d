//! Reading boards as people write them.
//!
//! | Module | Job |
//! |---|---|
//! | here | Cuts bytes into lines. |
//! | `plain` | Reads the commonest line directly. |
//! | `line`, with `words`, `prose`, `header` and `rows` | Turns any line into a title, or a label and rows. |
//! | `assemble`, with `stream`, `grids` and `draft` | Decides where each board starts and ends. |
//! | `block`, `fault`, `error` | Makes rows a board, or says why they are none. |

mod assemble;
mod block;
mod draft;
mod error;
mod fault;
mod grids;
mod header;
mod line;
mod plain;
mod prose;
mod rows;
mod stream;
mod words;

use std::str::FromStr;

use assemble::Assembler;
use error::Cause;
pub use error::ReadError;
pub(crate) use error::excerpt;

use crate::{Grid, Size};

const MAX_LINE_BYTES: usize = 1 << 20;

/// A board that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The board.
    pub grid: Grid,
    /// Its label, as written. It may hold control characters.
    pub id: Option<String>,
    /// The line on which it starts, counted from 1.
    pub line: usize,
}

/// Something that a [`Reader`] came across.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Found {
    /// A board.
    Board(Entry),
    /// A title or column header, which was skipped.
    #[non_exhaustive]
    Title {
        /// Its line, counted from 1.
        line: usize,
        /// Its start, with control characters escaped.
        excerpt: String,
    },
    /// The first line of a table counts up from 0 or 1. It is read as a board, but it may be the
    /// numbers of the columns.
    #[non_exhaustive]
    Doubtful {
        /// Its line, counted from 1.
        line: usize,
    },
}

/// Reads any number of boards from UTF-8 text that arrives in pieces, in constant memory.
///
/// Cells may be separated by spaces, commas, bars, brackets and the like, or not at all; rows are
/// lines, or are marked by `/` or brackets; the blank is `0`, `x`, `_` or an empty cell, among
/// others. The manual's page on input has every rule. To read one board, use [`str::parse`].
///
/// ```
/// use npuzzle_core::{Found, Reader};
///
/// let (mut reader, mut boards) = (Reader::new(None), Vec::new());
/// let mut keep = |found| {
///     if let Found::Board(entry) = found {
///         boards.push(entry.grid.to_string());
///     }
/// };
/// reader.push(b"[[4,1,2],[5,0,3]]\n23415x768", &mut keep)?;
/// reader.finish(&mut keep)?;
/// assert_eq!(boards, ["4 1 2/5 0 3", "2 3 4/1 5 0/7 6 8"]);
/// # Ok::<(), npuzzle_core::ReadError>(())
/// ```
#[derive(Debug)]
pub struct Reader {
    assembler: Assembler,
    /// The start of a line whose end has not come.
    partial: Vec<u8>,
    after_carriage_return: bool,
}

impl Reader {
    /// With a `size`, cells are a plain stream, that many to a board, whatever the lines.
    pub fn new(size: Option<Size>) -> Reader {
        Reader {
            assembler: Assembler::new(size),
            partial: Vec::new(),
            after_carriage_return: false,
        }
    }

    /// Ends a complete square grid at once, as a person at a terminal expects, instead of waiting
    /// to see whether more rows follow.
    pub fn interactive(mut self, interactive: bool) -> Reader {
        self.assembler.interactive = interactive;
        self
    }

    /// Reads the next piece of input, and hands over what it completes. Stop at the first error.
    pub fn push(&mut self, bytes: &[u8], mut found: impl FnMut(Found)) -> Result<(), ReadError> {
        let mut rest = bytes;
        while let Some(&first) = rest.first() {
            if std::mem::take(&mut self.after_carriage_return) && first == b'\n' {
                rest = &rest[1..];
                continue;
            }
            let (text, end) = rest.split_at(line_length(rest));
            let ended = !end.is_empty();
            self.after_carriage_return = end.starts_with(b"\r");
            rest = &end[usize::from(ended)..];
            if self.partial.len() + text.len() > MAX_LINE_BYTES {
                return Err(self.assembler.refuse_next_line(Cause::LongLine, &mut found));
            }
            if ended && self.partial.is_empty() {
                self.assembler.line(text, &mut found)?;
            } else {
                self.partial.extend_from_slice(text);
                if ended {
                    self.assembler.line(&self.partial, &mut found)?;
                    self.partial.clear();
                }
            }
        }
        Ok(())
    }

    /// Ends the input, and hands over the last board.
    pub fn finish(mut self, mut found: impl FnMut(Found)) -> Result<(), ReadError> {
        if !self.partial.is_empty() {
            self.assembler.line(&self.partial, &mut found)?;
        }
        self.assembler.finish(&mut found)
    }
}

/// The number of bytes before the first line ending. Testing 16 at once lets the compiler use
/// vector instructions.
#[inline]
fn line_length(bytes: &[u8]) -> usize {
    let is_end = |&byte: &u8| (byte == b'\n') | (byte == b'\r');
    let is_clear = |chunk: &&[u8; 16]| !chunk.iter().fold(false, |any, byte| any | is_end(byte));
    let clear = 16 * bytes.as_chunks().0.iter().take_while(is_clear).count();
    bytes[clear..].iter().position(is_end).map_or(bytes.len(), |at| clear + at)
}

pub(crate) fn one_board(text: &str, size: Option<Size>) -> Result<Grid, ReadError> {
    let (mut reader, mut entries) = (Reader::new(size), Vec::new());
    let mut keep = |found| match found {
        Found::Board(entry) if entries.len() < 2 => entries.push(entry),
        _ => {}
    };
    reader.push(text.as_bytes(), &mut keep)?;
    reader.finish(&mut keep)?;
    match entries.pop() {
        None => Err(Cause::NoBoard.at(1)),
        Some(only) if entries.is_empty() => Ok(only.grid),
        Some(second) => Err(Cause::SecondBoard.at(second.line)),
    }
}

impl FromStr for Grid {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Grid, ReadError> {
        one_board(text, None)
    }
}
