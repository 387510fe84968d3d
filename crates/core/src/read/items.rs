//! What the parsers of text and of records find, for the stage that gives boards their goals.

use super::cells::Tiles;
use super::error::{Read, excerpt};
use super::found::{Loss, Note, Origin, ReadOptions};
use super::target::Target;
use crate::Size;

#[derive(Debug)]
pub enum Item {
    Board(Written),
    /// A goal that stands by itself, with its line.
    Goal(Read<Target>, usize),
    Header(Header),
    Note(Note),
}

/// A board, before it has met its goal.
#[derive(Debug)]
pub struct Written {
    pub tiles: Read<Tiles>,
    pub origin: Origin,
    /// The goal in its own record.
    pub goal: Option<Box<Read<Target>>>,
    /// The options for it alone, if its record has rules of its own.
    pub options: Option<Box<ReadOptions>>,
    /// It is named as a start, so a goal is likely to follow.
    pub is_start: bool,
    /// Its end is certain even if it is bad, so reading can go on after it.
    pub is_bounded: bool,
}

impl Written {
    #[inline]
    pub fn new(tiles: Read<Tiles>, origin: Origin) -> Written {
        Written { tiles, origin, goal: None, options: None, is_start: false, is_bounded: true }
    }
}

/// The numbers that stood above a board, as judges and courses write them.
#[derive(Debug)]
pub struct Header {
    pub line: usize,
    pub numbers: Vec<i64>,
    pub board: Size,
}

/// What a parser knows, and where it leaves what it finds.
pub struct Context<'a> {
    pub options: &'a ReadOptions,
    /// The goal of the next board, if that is known already.
    pub goal: Option<&'a Target>,
    pub items: &'a mut Vec<Item>,
}

impl Context<'_> {
    pub fn note(&mut self, line: usize, message: impl Into<String>) {
        self.items.push(Item::Note(Note::new(line, message)));
    }

    /// Says that some text is skipped, and as what.
    pub fn skip(&mut self, line: usize, text: &str, what: &str) {
        let note = Note::new(line, format!("skipped `{}` as {what}", excerpt(text)));
        self.items.push(Item::Note(Note { loss: Some(Loss::Line), ..note }));
    }
}
