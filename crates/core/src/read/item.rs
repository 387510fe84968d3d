//! What records and free text give to the last stage.

use super::labelled::cells::Cells;
use super::labelled::target::{Target, check_blanks};
use super::text::words;
use super::{Found, NoteKind, ReadError, Rules};
use crate::{Goal, Grid};

/// The rules that the stages follow, and what they have found and not yet passed on.
#[derive(Debug, Default)]
pub struct Out {
    pub rules: Rules,
    pub items: Vec<Item>,
}

impl Out {
    /// Nothing counts after an error, so a stage need not return at once when it meets one.
    #[inline]
    pub fn push(&mut self, item: Item) {
        if !self.is_stopped() {
            self.items.push(item);
        }
    }

    pub fn note(&mut self, kind: NoteKind, line: usize, message: impl Into<String>) {
        self.push(Item::Found(kind.at(line, message)));
    }

    pub fn stop(&mut self, error: ReadError) {
        self.push(Item::Stop(error));
    }

    #[inline]
    pub fn is_stopped(&self) -> bool {
        matches!(self.items.last(), Some(Item::Stop(_)))
    }
}

#[derive(Debug)]
pub enum Item {
    Board(Written),
    /// A goal, and its line.
    Goal(Result<Target, ReadError>, usize),
    Found(Found),
    /// An error after which nothing can be read.
    Stop(ReadError),
}

/// The cells of a board.
#[derive(Debug)]
pub enum Tiles {
    /// The numbers from 1, each once, and a blank.
    Ordinary(Grid),
    /// Other labels, and why an ordinary goal must refuse them.
    Labelled(Box<(Cells, ReadError)>),
    Unreadable(ReadError),
}

impl Tiles {
    /// The usual rules may have found no `fault`, if they saw only a title.
    pub fn labelled(cells: Cells, fault: Option<ReadError>) -> Tiles {
        let word = || {
            let mut all = cells.rows.iter().flatten();
            let word = all.find(|label| !label.is_empty() && words::cell(label).is_none());
            word.map_or(ReadError::no_board(cells.line), |word| ReadError::word(cells.line, word))
        };
        let fault = fault.unwrap_or_else(word);
        Tiles::Labelled(Box::new((cells, fault)))
    }

    /// Whether they are surely meant as a board.
    pub fn is_whole(&self, rules: &Rules) -> bool {
        match self {
            Tiles::Labelled(board) => board.0.count() >= 4 && board.0.has_blank(rules),
            other => matches!(other, Tiles::Ordinary(_)),
        }
    }

    #[inline]
    pub fn grid(&self) -> Option<&Grid> {
        if let Tiles::Ordinary(grid) = self { Some(grid) } else { None }
    }

    #[inline]
    pub fn into_grid(self) -> Result<Grid, ReadError> {
        match self {
            Tiles::Ordinary(grid) => Ok(grid),
            Tiles::Labelled(board) => Err(board.1),
            Tiles::Unreadable(error) => Err(error),
        }
    }

    pub fn into_goal(self, rules: &Rules) -> Result<Target, ReadError> {
        let Tiles::Labelled(board) = self else {
            return self.into_grid().map(|grid| Target::Ordinary(Goal::Custom(grid)));
        };
        let (mut cells, fault) = *board;
        cells.check(rules)?;
        let checked = cells.size(rules.size).and_then(|size| {
            check_blanks(&cells.labels(rules, None), "goal", cells.line, rules).map(|()| size)
        });
        // The usual rules know more about what goes wrong with numbers.
        let is_numbers = cells.rows.iter().flatten().all(|label| words::cell(label).is_some());
        cells.reshape(checked.map_err(|error| if is_numbers { fault } else { error })?);
        Ok(Target::Labelled(cells))
    }
}

#[derive(Debug)]
pub struct Written {
    pub tiles: Tiles,
    pub id: Option<String>,
    pub line: usize,
    pub goal: Option<Box<Result<Target, ReadError>>>,
    pub moves: Option<String>,
    /// Its goal is likely to follow.
    pub waits: bool,
    /// It is a record or one line, so the next board can be found even if this one is bad.
    pub bounded: bool,
}

impl Written {
    #[inline]
    pub fn new(tiles: Tiles, id: Option<String>, line: usize) -> Written {
        Written { tiles, id, line, goal: None, moves: None, waits: false, bounded: true }
    }
}
