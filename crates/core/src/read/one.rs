//! The calls that read one board or one goal.

use std::str::FromStr;

use serde_json::Value;

use super::cells::Tiles;
use super::error::{Read, ReadError, ReadErrorKind as Kind};
use super::found::{Found, Note, ReadOptions};
use super::goals::Goals;
use super::items::Item;
use super::reader::Reader;
use super::rows::{self, Content};
use super::target::Target;
use super::value;
use crate::{Goal, Grid, Puzzle, Size};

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
        let (goal, blank) = (goal.map(Value::from), blank.map(str::to_owned));
        Puzzle::from_value(&board.into(), &ReadOptions { goal, blank, size, ..Default::default() })
    }

    /// The same for a board that a program holds as text, as a list of cells, or as a list of rows.
    /// A cell is a number or a label, or null for the blank.
    ///
    /// ```
    /// # use npuzzle_core::{Move, Puzzle, ReadOptions};
    /// let rows = serde_json::json!([[1, 2], [null, 3]]);
    /// assert!(Puzzle::from_value(&rows, &ReadOptions::default())?.0.is_solved_by(&[Move::Right]));
    /// # Ok::<(), npuzzle_core::ReadError>(())
    /// ```
    pub fn from_value(
        board: &Value,
        options: &ReadOptions,
    ) -> Result<(Puzzle, Vec<Note>), ReadError> {
        let (mut entries, mut notes) = (Vec::new(), Vec::new());
        let mut keep = |found| match found {
            Found::Board(entry) if entries.len() < 2 => entries.push(entry),
            Found::Note(note) => notes.push(note),
            _ => {}
        };
        let text = match rows::content(board, options)? {
            Content::Text(text) => text,
            Content::Tiles(tiles) => {
                return Ok((
                    Goals::new(options)?.puzzle(&tiles, (None, None), 1, &mut keep)?,
                    notes,
                ));
            }
        };
        let mut reader = Reader::with(options)?;
        reader.push(text.as_bytes(), &mut keep)?;
        reader.finish(&mut keep)?;
        match entries.pop() {
            None => Err(ReadError::no_board(1)),
            Some(only) if entries.is_empty() => Ok((only.puzzle, notes)),
            Some(second) => Err(Kind::Count
                .at(second.origin.line, "a second board starts here, but only one is wanted")),
        }
    }

    /// The puzzle that starts on the options' goal, for dealing boards or building tables. It is a
    /// square of the `usual_side` unless the goal, or the options, give another size.
    ///
    /// A goal with free cells does not say which tiles there are, so they are the ordinary ones.
    ///
    /// ```
    /// # use npuzzle_core::{Puzzle, ReadOptions};
    /// let mut options = ReadOptions::default();
    /// options.goal = Some("red red/blue _".into());
    /// let puzzle = Puzzle::read_solved(&options, 3)?;
    /// assert!(puzzle.is_solved_by(&[]) && puzzle.size().area() == 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read_solved(options: &ReadOptions, usual_side: usize) -> Result<Puzzle, ReadError> {
        let goal = Goals::new(options)?.chosen.unwrap_or(Target::Ordinary(Goal::BlankLast));
        let usual = Size::new(usual_side, usual_side).map_err(|_| ReadError::too_large(1))?;
        let ordinary = Goal::BlankLast.grid(options.size.or(goal.size()).unwrap_or(usual));
        let tiles = match &goal {
            Target::Picture => {
                let message = "a picture's goal depends on its board; give the finished picture";
                return Err(Kind::Goal.at(1, message));
            }
            Target::Labels(cells) if cells.all().all(|text| text != "?") => {
                Tiles::Other(cells.clone())
            }
            _ => Tiles::Ordinary(ordinary.expect("a named goal has every size")),
        };
        let puzzle = goal.puzzle(&tiles, options, 1)?;
        if options.wall.is_some() && tiles.walls().is_empty() {
            return Err(Kind::Variant.at(1, "the goal has no wall; give a goal that shows them"));
        }
        Ok(puzzle.with_start(puzzle.goal().clone()).expect("the sizes are the same"))
    }
}

/// Shows `take` each ordinary board of a size in free text, whether or not it is named as a goal.
pub fn each_grid(text: &str, size: Size, mut take: impl FnMut(&Grid)) -> Read {
    let (options, usual) =
        (ReadOptions { size: Some(size), ..Default::default() }, Target::Ordinary(Goal::BlankLast));
    value::each_item(text, 1, &options, &usual, |item| {
        let (tiles, line) = match item {
            Item::Board(board) => (Some(board.tiles?), board.origin.line),
            Item::Goal(goal, line) => (goal?.tiles(), line),
            _ => return Ok(()),
        };
        tiles.map_or(Ok(()), |it| {
            usual.puzzle(&it, &options, line).map(|puzzle| take(puzzle.start()))
        })
    })
}

impl FromStr for Grid {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Grid, ReadError> {
        Ok(Puzzle::read(text, Some("blank-last"), None, None)?.0.start().clone())
    }
}

impl FromStr for Goal {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Goal, ReadError> {
        match value::goal(text, 1, &ReadOptions::default())? {
            Target::Ordinary(goal) => Ok(goal),
            _ => text.parse().map(Goal::Custom),
        }
    }
}
