//! Cuts bytes into lines or JSON objects, and chooses their format once.

use super::error::{Read, ReadError};
use super::found::{Found, Note, ReadOptions};
use super::goals::{Goals, Sink};
use super::items::{Context, Item};
use super::records::{Json, MAX_BYTES, Table};
use super::text::{MAX_LINE_BYTES, Text};
use super::{plain, words};

/// JSON must show itself within so many bytes of the start of a line.
const JSON_OPENING: usize = 1024;

#[derive(Debug, Default)]
enum Format {
    /// Only titles, comments and goals have come so far.
    #[default]
    Unknown,
    Table(Table),
    Json(Json),
    Text,
}

/// Who is waiting for an answer when the input [pauses](Reader::pause).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Partner {
    /// A program, at the other end of a pipe.
    Program,
    /// A person at a terminal, who also expects a square grid to end with its last row.
    Person,
}

/// Reads any number of boards from UTF-8 text that arrives in pieces, in constant memory.
///
/// The text may be JSON, a table with a header, or boards as people type and paste them. The
/// manual's page on input has every rule. To read one board, use [`str::parse`].
///
/// ```
/// use npuzzle_core::{Found, Reader};
///
/// let (mut reader, mut puzzles) = (Reader::with(&Default::default())?, Vec::new());
/// let mut keep = |found| {
///     if let Found::Board(entry) = found {
///         puzzles.push(format!("{} to {}", entry.puzzle.start(), entry.puzzle.goal()));
///     }
/// };
/// reader.push(b"[[4,1,2],[5,0,3]]\nstart: 13/2x\ngoal: [0, 1, 2, 3]", &mut keep)?;
/// reader.finish(&mut keep)?;
/// assert_eq!(puzzles, ["4 1 2/5 0 3 to 1 2 3/4 5 0", "1 3/2 0 to 0 1/2 3"]);
/// # Ok::<(), npuzzle_core::ReadError>(())
/// ```
#[derive(Debug)]
pub struct Reader {
    /// Input that ends within a line or an object, and how much of it is known to have no line end.
    unread: Vec<u8>,
    searched: usize,
    /// The last line ended in `\r`, so a `\n` that comes next belongs to it.
    after_return: bool,
    line: usize,
    /// The first line that is not empty.
    first_text: Option<usize>,
    format: Format,
    text: Text,
    items: Vec<Item>,
    goals: Goals,
}

impl Reader {
    /// A reader with these options. It fails if the goal is no goal, or the blank could not be a cell.
    pub fn with(options: &ReadOptions) -> Result<Reader, ReadError> {
        Ok(Reader {
            unread: Vec::new(),
            searched: 0,
            after_return: false,
            line: 1,
            first_text: None,
            format: Format::Unknown,
            text: Text::default(),
            items: Vec::new(),
            goals: Goals::new(options)?,
        })
    }

    /// Reads the next piece of input, and hands over what it completes. Stop at the first error.
    ///
    /// The last board is held back, since its goal may follow.
    pub fn push(&mut self, bytes: &[u8], mut found: impl FnMut(Found)) -> Read {
        bytes.chunks(1 << 16).try_for_each(|piece| {
            self.unread.extend_from_slice(piece);
            self.read(false, &mut found)
        })
    }

    /// Says that no more input is waiting, so that a whole board is handed over now. A goal that
    /// comes for it later is an error. A program's board still waits if it is named as a start.
    pub fn pause(&mut self, partner: Partner, mut found: impl FnMut(Found)) -> Read {
        if let Format::Json(json) = &mut self.format {
            json.tried = 0;
            self.read(false, &mut found)?;
        } else if partner == Partner::Person {
            self.step(&mut found, |_, text, context| text.blocks.rest(context))?;
        }
        let is_start = self.goals.held.as_ref().is_some_and(|board| board.is_start);
        let is_under_way = self.text.blocks.heading.is_goal() || !self.unread.is_empty();
        let waits = is_under_way || (is_start && partner == Partner::Program);
        if waits { Ok(()) } else { self.goals.release(&mut found) }
    }

    /// Ends the input, and hands over the last board.
    pub fn finish(mut self, mut found: impl FnMut(Found)) -> Read {
        self.read(true, &mut found)?;
        self.step(&mut found, |format, text, context| match format {
            Format::Table(table) => table.finish(context),
            _ => text.finish(context),
        })?;
        self.goals.finish(&mut found)?;
        let first = self.first_text.filter(|_| self.goals.remarks.boards == 0);
        first.map_or(Ok(()), |line| Err(ReadError::no_board(line)))
    }

    /// Lets a parser take a step, and hands over what it found, even if it then failed.
    fn step(
        &mut self,
        found: Sink,
        parse: impl FnOnce(&mut Format, &mut Text, &mut Context) -> Read,
    ) -> Read {
        let (options, goal) = (&self.goals.options, self.goals.expected());
        let context = &mut Context { options, goal, items: &mut self.items };
        let result = parse(&mut self.format, &mut self.text, context);
        self.items.drain(..).try_for_each(|item| self.goals.take(item, found))?;
        // The board that waits is answered, unless the fault is in its goal.
        match result.clone() {
            Err(error) if self.text.blocks.heading.is_goal() => {
                self.goals.take(Item::Goal(Err(error), self.line), found)?
            }
            Err(_) => self.goals.release(found)?,
            Ok(()) => {}
        }
        result
    }

    /// Reads all that is whole, which is everything if the input `is_last`.
    fn read(&mut self, is_last: bool, found: Sink) -> Read {
        let mut unread = std::mem::take(&mut self.unread);
        let mut rest = &unread[..];
        while !rest.is_empty() && !matches!(self.format, Format::Json(_)) {
            if std::mem::take(&mut self.after_return) && rest[0] == b'\n' {
                rest = &rest[1..];
            } else if self.line == 1
                && let Some(after_mark) = rest.strip_prefix("\u{feff}".as_bytes())
            {
                (rest, self.searched) = (after_mark, 0);
            } else if !self.plain_lines(&mut rest, found)?
                && !self.next_line(&mut rest, is_last, found)?
            {
                break;
            }
        }
        self.step(found, |format, _, context| match format {
            Format::Json(json) => json.read(&mut rest, is_last, context),
            _ => Ok(()),
        })?;
        unread.drain(..unread.len() - rest.len());
        self.unread = unread;
        Ok(())
    }

    /// The short cut: takes the plain boards off the front of the text, and says if there were any.
    fn plain_lines(&mut self, rest: &mut &[u8], found: Sink) -> Read<bool> {
        let first = self.line;
        if matches!(self.format, Format::Text)
            && self.text.is_closed()
            && self.text.blocks.is_idle()
        {
            let mut length = 0;
            while let Some(grid) = plain::line(rest, &mut length, &self.goals.options) {
                self.goals.plain(grid, self.line, found)?;
                (*rest, self.line, self.searched) = (&rest[length + 1..], self.line + 1, 0);
            }
        }
        Ok(self.line > first)
    }

    /// Takes a line off the front of the text, and says whether one had come.
    #[inline]
    fn next_line(&mut self, rest: &mut &[u8], is_last: bool, found: Sink) -> Read<bool> {
        if matches!(self.format, Format::Unknown)
            && self.text.is_closed()
            && !b"\r\n".contains(&rest[0])
        {
            match Json::opens(&rest[..rest.len().min(JSON_OPENING)]) {
                Some(true) => {
                    return self.switch(Format::Json(Json::at(self.line)), found).map(|()| false);
                }
                None if !is_last && rest.len() < JSON_OPENING => return Ok(false),
                _ => {}
            }
        }
        let searched = std::mem::replace(&mut self.searched, rest.len()).min(rest.len());
        let end = memchr::memchr2(b'\n', b'\r', &rest[searched..]).map(|at| searched + at);
        let limit = if let Format::Table(_) = self.format { MAX_BYTES } else { MAX_LINE_BYTES };
        if end.unwrap_or(rest.len()) > limit {
            let error = ReadError::too_long(self.line, limit);
            self.step(found, |_, _, _| Err(error))?;
        }
        let Some(end) = end.or(is_last.then_some(rest.len())) else { return Ok(false) };
        self.take_line(&rest[..end], found)?;
        self.after_return = rest.get(end) == Some(&b'\r');
        (*rest, self.line, self.searched) = (&rest[rest.len().min(end + 1)..], self.line + 1, 0);
        Ok(true)
    }

    fn take_line(&mut self, bytes: &[u8], found: Sink) -> Read {
        let line = self.line;
        let text = &*String::from_utf8_lossy(bytes);
        if matches!(self.format, Format::Unknown)
            && self.text.is_closed()
            && !text.trim().is_empty()
        {
            self.first_text.get_or_insert(line);
            let names = || text.split([',', ';', '\t']);
            let is_square = names().count() >= 9 && words::is_square(names().count());
            // Excel reads and writes `sep=;` above a table.
            if text.trim_matches(['"', ' ']).strip_prefix("sep=").is_some_and(|it| it.len() == 1) {
                return Ok(());
            } else if let Some(table) = Table::of(text) {
                str::from_utf8(bytes).map_err(|_| ReadError::not_utf8(line))?;
                return self.switch(Format::Table(table), found);
            } else if is_square && (words::counts_up(names(), 0) || words::counts_up(names(), 1)) {
                let message = "read as a board; if it only numbers the columns, put a # before it";
                found(Found::Note(Note::new(line, message)));
            }
        }
        self.step(found, |format, parser, context| match format {
            Format::Table(table) => table.line(text, line, context),
            _ => parser.line(text, line, context),
        })?;
        if matches!(self.format, Format::Unknown) && self.text.blocks.has_boards {
            self.format = Format::Text;
        }
        Ok(())
    }

    /// Ends the titles and goals that stood above some records.
    fn switch(&mut self, format: Format, found: Sink) -> Read {
        self.format = format;
        self.step(found, |_, text, context| text.finish(context))
    }
}
