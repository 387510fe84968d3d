//! Reads a goal that has no board beside it.

use super::labelled::target::Target;
use super::{ReadError, ReadErrorKind as Kind, Reader};
use crate::{Goal, Label, Puzzle, Size};

impl Puzzle {
    /// The puzzle that starts on a goal, for dealing boards or building tables. The goal is written
    /// as for [`Puzzle::read`]. It has the `usual` size unless it, or `size`, gives another.
    ///
    /// A goal with free cells does not say which tiles there are, so they are the ordinary ones.
    ///
    /// ```
    /// # use npuzzle_core::Puzzle;
    /// let puzzle = Puzzle::read_solved("red red/blue _", None, "3x3".parse()?)?;
    /// assert!(puzzle.is_solved_by(&[]) && puzzle.size().area() == 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read_solved(goal: &str, size: Option<Size>, usual: Size) -> Result<Puzzle, ReadError> {
        let source = Reader::new(size).labels(Some(goal), None)?.source;
        let (rules, target) = (&source.goals.rules, source.goals.chosen.expect("a goal was given"));
        let puzzle = match &target {
            Target::Picture => {
                let message = "a picture's goal depends on its board; give the finished picture";
                return Err(Kind::Goal.at(1, message));
            }
            Target::Labelled(cells) if !cells.labels(rules, None).contains(&Label::Any) => {
                target.for_cells(cells, rules)?.0
            }
            _ => {
                let tiles = Goal::BlankLast.grid(size.or(target.size()).unwrap_or(usual));
                target.for_grid(tiles.expect("a named goal has every size"), 1, rules)?
            }
        };
        Ok(puzzle.with_start(puzzle.goal().clone()).expect("the sizes are the same"))
    }
}
