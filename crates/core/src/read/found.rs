//! What a reader hands over.

use std::fmt;

use super::ReadError;
use crate::{Goal, Grid, Puzzle};

/// A board that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The board. If it has other labels, only [`Entry::into_puzzle`] keeps them.
    pub grid: Grid,
    /// Its goal, which is of its size: the reader's, or else the input's, or else `blank-last`.
    pub goal: Grid,
    /// Its label, as written. It may hold control characters.
    pub id: Option<String>,
    /// The `moves` field of its record, unread. A list has one item a line, so that a list of
    /// boards has one board a line.
    pub moves: Option<String>,
    /// The line on which it starts, counted from 1.
    pub line: usize,
    pub(super) labelled: Option<Box<Puzzle>>,
}

impl Entry {
    /// The board and its goal, with their labels.
    ///
    /// # Panics
    /// If `grid` or `goal` has been changed to another size.
    #[inline]
    pub fn into_puzzle(self) -> Puzzle {
        match self.labelled {
            Some(puzzle) => *puzzle,
            None => Puzzle::between(self.grid, self.goal).expect("a goal has its board's size"),
        }
    }
}

/// Something that a [`Reader`](crate::Reader) came across.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Found {
    /// A board.
    Board(Entry),
    /// A title, which was skipped.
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
    /// Something that the user should know, if [notes](crate::Reader::notes) were asked for.
    Note(Note),
    /// A bad board, if the reader was told to [keep going](crate::Reader::keep_going).
    #[non_exhaustive]
    Error {
        /// What is wrong with it.
        error: ReadError,
        /// Its label.
        id: Option<String>,
    },
}

/// A guess or a doubt. It prints like a [`ReadError`], and names no flag either.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// The line that it is about, counted from 1.
    pub line: usize,
    /// What it is about.
    pub kind: NoteKind,
    /// Its text, without the line.
    pub message: String,
}

/// The kinds of [`Note`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoteKind {
    /// Something that may be a board, or part of one, was skipped.
    Skipped,
    /// A number was taken as an id, or a short row as holding the blank.
    Guessed,
    /// No goal was given, and a board is much nearer this one than `blank-last`.
    NearGoal(Goal),
    /// The input is two boards of one size, so the second may be the first's goal.
    TwoBoards,
    /// A goal that takes any tiles took a board that is one tile from an ordinary one.
    Mistyped,
    /// A goal in the input gave way to the reader's.
    Overridden,
}

impl NoteKind {
    pub(super) fn at(self, line: usize, message: impl Into<String>) -> Found {
        Found::Note(Note { line, kind: self, message: message.into() })
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}
