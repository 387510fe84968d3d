//! Labels and titles, and what they say of the board after them.

use super::prose::{BOARD_RUN, has_board_word, has_run, is_title};
use super::words::{self, Class, class, fold};
use crate::read::item::Out;
use crate::read::{NoteKind, ReadError, ReadErrorKind as Kind, excerpt};
use crate::{Size, SizeError};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Role {
    #[default]
    Board,
    Start,
    Goal,
}

impl Role {
    /// What the first word of a text says.
    pub fn of(text: &str) -> Role {
        match (is_goal(text), is_start(text)) {
            (true, _) => Role::Goal,
            (_, true) => Role::Start,
            _ => Role::Board,
        }
    }
}

/// What stands above or before a board.
#[derive(Debug, Default)]
pub struct Heading {
    pub id: Option<String>,
    /// The id is a leading word, which could also be a mistyped cell.
    pub bare: bool,
    pub size: Option<Size>,
    pub role: Role,
    pub line: usize,
}

impl Heading {
    /// What the text before a `:` or `=` says.
    pub fn of(label: &str, line: usize) -> Result<Heading, ReadError> {
        // The name in `int[][] goal = ` is the last word.
        let name = words::split(label).filter(|word| !words::is_number(word)).last();
        let role = match (Role::of(label), Role::of(name.unwrap_or(""))) {
            (Role::Goal, _) => Role::Goal,
            (first, Role::Board) => first,
            (_, last) => last,
        };
        let mut heading = Heading { id: trim_label(label), role, line, ..Heading::default() };
        match heading.id.as_deref().map(str::parse) {
            Some(Ok(size)) => (heading.id, heading.size) = (None, Some(size)),
            Some(Err(SizeError::OutOfRange)) => return Err(ReadError::too_large(line)),
            _ => {}
        }
        Ok(heading)
    }

    /// Takes in a later heading of the same board.
    pub fn add(&mut self, new: Heading, out: &mut Out) {
        if let Some((label, given)) = new.size.zip(out.rules.size).filter(|(a, b)| a != b) {
            let message = format!("the label says {label} but the size given is {given}");
            out.stop(Kind::Shape.at(new.line, message));
        }
        if let Some(id) = new.id.as_deref().filter(|id| is_like_a_board(id)) {
            let message = format!("`{}` is read as a label, not a board", excerpt(id));
            out.note(NoteKind::Skipped, new.line, message);
        }
        if new.role == Role::Start {
            self.check_unused(out);
        }
        let role = if new.role == Role::Board { self.role } else { new.role };
        *self =
            Heading { id: new.id.or(self.id.take()), size: new.size.or(self.size), role, ..new };
    }

    /// It has had no board, which a goal's title must.
    pub fn check_unused(&self, out: &mut Out) {
        if self.role == Role::Goal {
            let message = "this looks like the title of a goal, but no board follows it";
            out.stop(Kind::Goal.at(self.line, message));
        }
    }

    /// Whether it starts a board.
    pub fn says_anything(&self) -> bool {
        self.id.is_some() || self.size.is_some() || self.role != Role::Board
    }
}

/// The label and the rest. A label runs to the last `:` or `=` that has no row of cells before it.
pub fn split_label(text: &str) -> (&str, &str) {
    if let Some(numbered) = split_number(text) {
        return numbered;
    }
    let is_mark = |c| matches!(fold(c), ':' | '=');
    let is_row = |part: &str| {
        let words: Vec<&str> = words::split(part).collect();
        let cells = words.iter().filter(|word| words::cell(word).is_some()).count();
        (cells > 1 && cells == words.len()) || (cells > 2 && !is_title(&words))
    };
    let (mut end, mut rest) = (0, 0);
    for (at, mark) in text.match_indices(is_mark) {
        let part = &text[rest..at];
        if is_row(part) || (rest > 0 && has_board_word(part)) {
            break;
        }
        (end, rest) = (at, at + mark.len());
    }
    (&text[..end], &text[rest..])
}

/// In a list, `3.` or `3)` numbers the board after it. In NumPy's `3. 1. 2.` it is a cell.
fn split_number(text: &str) -> Option<(&str, &str)> {
    let (first, rest) = text.trim_start().split_once([' ', '\t'])?;
    let number = first.strip_suffix(['.', ')']).filter(|number| words::is_number(number))?;
    let opens = !rest.trim().is_empty() && rest.trim().chars().all(|c| class(c) == Class::Open);
    let is_board = opens || words::split(rest).count() > BOARD_RUN || has_board_word(rest);
    (is_board && !rest.contains(['.', ':', '='])).then_some((number, rest))
}

/// Whether the first word starts with `goal` or `target`, or the text with `final state` or such.
pub fn is_goal(text: &str) -> bool {
    let names_board = |rest| after(rest, &["state", "board", "config", "position"]).is_some();
    after(text, &["goal", "target"]).is_some()
        || after(text, &["final", "end", "desired"]).is_some_and(names_board)
        || after(text, &["final"]).is_some_and(|rest| !rest.contains(char::is_alphanumeric))
}

/// Whether the first word starts with `start` or `init`.
pub fn is_start(text: &str) -> bool {
    after(text, &["start", "init"]).is_some()
}

/// The rest of a text whose first letters are one of these words, in either case.
fn after<'a>(text: &'a str, words: &[&str]) -> Option<&'a str> {
    let text = text.trim_start_matches(|c: char| !c.is_alphanumeric());
    words.iter().find_map(|word| {
        let (start, rest) = text.split_at_checked(word.len())?;
        start.eq_ignore_ascii_case(word).then_some(rest)
    })
}

/// A label without the spaces, quotes and separators around it. Of `{"id": 7, "board"` it is the 7.
fn trim_label(label: &str) -> Option<String> {
    let field = ["\"id\":", "'id':"].iter().find_map(|key| label.split_once(key));
    let label = field.map_or(label, |(_, rest)| match rest.trim_start().strip_prefix('"') {
        Some(quoted) => quoted.split('"').next().unwrap_or(quoted),
        None => rest.split(',').next().unwrap_or(rest),
    });
    let label = label.trim_matches(|c| matches!(class(c), Class::Space | Class::Field) || c == '{');
    (!label.is_empty()).then(|| label.to_owned())
}

/// Cuts `start = [...], goal = [...]` in two.
pub fn split_at_goal(text: &str) -> Option<(&str, &str)> {
    let names = words::split(text)
        .skip(1)
        .filter(|word| word.len() > 2 && word.starts_with(char::is_alphabetic));
    let at = names.map(|word| words::offset(text, word)).find(|&at| is_goal(&text[at..]))?;
    let (start, goal) = text.split_at(at);
    has_run(words::split(start), 4)
        .then(|| (start.trim_end_matches([' ', ',', ';', '"', '\'']), goal))
}

/// Whether a label is a run of cells with none repeated, as a date or a serial number seldom is.
fn is_like_a_board(id: &str) -> bool {
    has_run([id], BOARD_RUN) && id.char_indices().all(|(at, c)| !id[..at].contains(c))
}
