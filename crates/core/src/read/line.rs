//! Decides what one line is: nothing, a title, or a label and rows of cells.

use super::block::{self, Row};
use super::error::{Cause, excerpt};
use super::header::Header;
use super::words::{self, Class, class, fold};
use super::{prose, rows};
use crate::{Grid, Size, SizeError};

/// What a line holds, apart from its label.
#[derive(Debug, Default, PartialEq)]
pub(super) enum Content {
    /// An empty line, or only separators.
    #[default]
    Empty,
    /// A ruled line or a comment.
    Nothing,
    Title,
    /// The cells in [`Line::rows`].
    Cells,
}

#[derive(Debug, Default)]
pub(super) struct Line {
    pub content: Content,
    pub rows: Vec<Row>,
    pub id: Option<String>,
    /// The id is a leading word, which could also be a mistyped cell.
    pub bare_id: bool,
    /// The size that its label gives.
    pub size: Option<Size>,
    /// Words of several characters were read as a cell for each.
    pub compact: bool,
    /// The cells are one short word, which may be a count or a size instead.
    pub lone: bool,
    pub opened: usize,
    pub closed: usize,
    /// A slash at the end promises another row.
    pub slash_ends: bool,
}

/// What the lines above tell about this one.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub size: Option<Size>,
    pub header: Option<Header>,
    pub in_brackets: bool,
    /// The board so far has separators between its cells.
    pub among_cells: bool,
}

impl Line {
    pub fn parse(text: &str, context: Context) -> Result<Line, Cause> {
        if prose::means_nothing(text) {
            return Ok(Line { content: Content::Nothing, ..Line::default() });
        }
        let header = context.header.filter(|_| Header::of(text).is_none());
        let Some((id, rest)) = header.and_then(|header| header.split(text)) else {
            return Line::labelled(text, context);
        };
        // The cells of a bordered table keep both of their borders.
        let border =
            if text.trim().starts_with('|') && rest.trim().ends_with('|') { "|" } else { "" };
        let line = Line::labelled(&[border, rest].concat(), context)?;
        match (&line.content, prose::trim_label(id)) {
            _ if prose::is_goal(id) => Err(Cause::Goal),
            (Content::Empty, None) => Ok(line),
            (Content::Cells, id) if !line.bare_id => Ok(Line { id, lone: false, ..line }),
            _ => Err(words::split(rest).next().map_or(Cause::NoBoard, |w| Cause::Word(excerpt(w)))),
        }
    }

    pub fn written(&self) -> impl Iterator<Item = u16> {
        self.rows.iter().flatten().flatten().copied()
    }

    /// The number and size of the boards, if the cells are several whole square ones.
    pub fn several_boards(&self) -> Option<(usize, Size)> {
        let boards = self.written().filter(|&number| number == 0).count();
        let numbers: Vec<u16> = (boards > 1).then(|| self.written().collect())?;
        let size = block::square(numbers.len() / boards).filter(|size| size.area() >= 9)?;
        let is_board = |numbers| Grid::new(size, numbers).is_ok();
        numbers.chunks(size.area()).all(is_board).then_some((boards, size))
    }

    fn labelled(text: &str, context: Context) -> Result<Line, Cause> {
        let text = text.split(|c| fold(c) == '#').next().unwrap_or(text);
        // The name in `int[][] goal = ` is the last word.
        let (label, rest) = prose::split_label(before_dtype(text));
        let name = words::split(label).filter(|word| !words::is_number(word)).last();
        if prose::is_goal(text) || name.is_some_and(prose::is_goal) {
            return Err(Cause::Goal);
        }
        let mut line = Line { id: prose::trim_label(label), ..Line::default() };
        match line.id.as_deref().map(str::parse) {
            Some(Ok(size)) => (line.id, line.size) = (None, Some(size)),
            Some(Err(error @ SizeError::OutOfRange)) => return Err(error.into()),
            _ => {}
        }
        let count = |text: &str, wanted| text.chars().filter(|&c| class(c) == wanted).count();
        let tail = &text[label.len()..];
        (line.opened, line.closed) = (count(tail, Class::Open), count(tail, Class::Close));
        line.slash_ends = rest.trim_end().ends_with('/');
        let context = Context { size: line.size.or(context.size), ..context };
        line.read(&without_dashes(without_calls(rest)), context)?;

        // `n = 3` and `Saved at 10:30` are titles, but `7 : 6` and `23415x768: easy` hold cells.
        let setting = line.lone && line.opened <= line.closed && line.written().count() < 3;
        if let Some(id) = line.id.as_ref().filter(|_| setting || line.content == Content::Title) {
            if !words::split(id).any(prose::is_name) && (setting || prose::has_board_word(id)) {
                return Err(Cause::Word(excerpt(text.trim())));
            }
            line.content = Content::Title;
        }
        Ok(line)
    }

    fn read(&mut self, text: &str, context: Context) -> Result<(), Cause> {
        let bordered = text.trim().strip_prefix('|').and_then(|inner| inner.strip_suffix('|'));
        let mut text = bordered.unwrap_or(text);
        let all: Vec<&str> = words::split(text).collect();
        let mut words = &all[..];
        if words.is_empty() {
            return Ok(());
        }
        if !words::is_hexadecimal(words, context.size) {
            // A word alone inside brackets stands where a cell must.
            let item = context.in_brackets && words.len() == 1 && self.id.is_none();
            if !item && prose::is_title(words) {
                self.content = Content::Title;
                return Ok(());
            }
            if words.len() > 1 && prose::is_name(words[0]) {
                let after = text.split_once(words[0]).map_or(text, |(_, after)| after);
                let after = after.trim_start_matches(|c| class(c) == Class::Space);
                text = after.strip_prefix(|c| class(c) == Class::Field).unwrap_or(after);
                self.bare_id = self.id.is_none();
                self.id.get_or_insert_with(|| words[0].to_owned());
                words = &words[1..];
            }
        }
        // A short word alone is one cell in pretty-printed JSON, and beside a table's empty cell.
        // `"15x",` is a row, unless it is among such cells.
        let bracketed = context.in_brackets || self.opened > self.closed;
        let sure = context.among_cells || (bracketed && !text.contains(['"', '\'']));
        let listed = matches!(words, [word] if word.len() <= if sure { 4 } else { 2 })
            && (bracketed
                || (context.size.is_none() && text.contains(|c| class(c) == Class::Field)));
        self.rows = rows::read(text, words, context.size, listed)?;
        self.content = Content::Cells;
        self.compact = self.written().count() > words.len();
        let is_count =
            |word: &str| words::cell(word).is_some() && word.starts_with(char::is_numeric);
        self.lone = matches!(words, [word] if word.len() < prose::BOARD_RUN
            && !self.bare_id
            && (is_count(word) || word.parse::<Size>().is_ok()));
        Ok(())
    }
}

/// NumPy prints an array's type after its last row.
fn before_dtype(text: &str) -> &str {
    text.split_once(", dtype=").map_or(text, |(before, _)| before)
}

/// A board has one blank, so the dashes in `2-3-4-1-5-0-7-6-8` are separators.
fn without_dashes(text: String) -> String {
    let cells =
        text.trim().split('-').try_fold(0, |count, word| words::cell(word).map(|_| count + 1));
    if cells > Some(prose::BOARD_RUN) { text.replace('-', " ") } else { text }
}

/// The text in ASCII where possible, less names that open a bracket: `np.array(`, `vec![`, `int[`.
fn without_calls(text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    let mut word_start = 0;
    for c in text.chars().map(fold) {
        let word = &kept[word_start..];
        if class(c) == Class::Open && prose::is_name(word) && !prose::is_goal(word) {
            kept.truncate(word_start);
        }
        kept.push(c);
        if class(c) != Class::Word {
            word_start = kept.len();
        }
    }
    kept
}
