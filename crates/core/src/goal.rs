//! The arrangements that a puzzle can aim at.

use std::fmt;
use std::str::FromStr;

use crate::{GoalMismatch, Grid, Move, ReadError, Size};

/// What counts as solved. The named goals exist at every size.
///
/// It parses from `blank-last`, `blank-first`, `spiral` (or `snail`), or a board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// `1 2 3/4 5 6/7 8 0`.
    #[default]
    BlankLast,
    /// `0 1 2/3 4 5/6 7 8`.
    BlankFirst,
    /// Clockwise from the top left, the blank last: `1 2 3/8 0 4/7 6 5`.
    Spiral,
    /// Exactly this board.
    Custom(Grid),
}

impl Goal {
    pub(crate) const NAMED: [Goal; 3] = [Goal::BlankLast, Goal::BlankFirst, Goal::Spiral];

    /// The solved board of a size. Only a custom goal can be of the wrong size.
    #[inline]
    pub fn grid(&self, size: Size) -> Result<Grid, GoalMismatch> {
        let area = size.area() as u16;
        match self {
            Goal::BlankLast => Ok(Grid::from_permutation(size, (1..area).chain([0]))),
            Goal::BlankFirst => Ok(Grid::from_permutation(size, 0..area)),
            Goal::Spiral => Ok(spiral(size)),
            Goal::Custom(grid) if grid.size() == size => Ok(grid.clone()),
            Goal::Custom(grid) => Err(GoalMismatch { board: size, goal: grid.size() }),
        }
    }

    /// Parses a goal whose size is known, so that a rectangle can be written on one line.
    pub fn parse_sized(text: &str, size: Option<Size>) -> Result<Goal, ReadError> {
        Goal::named(text).map_or_else(|| crate::read::one_goal(text, size), Ok)
    }

    /// The named goal whose solved board this is.
    pub fn solved_by(board: &Grid) -> Option<Goal> {
        Goal::NAMED.into_iter().find(|goal| goal.grid(board.size()).as_ref() == Ok(board))
    }

    pub(crate) fn named(name: &str) -> Option<Goal> {
        match name.trim().to_ascii_lowercase().replace(['_', ' '], "-").as_str() {
            "blank-last" => Some(Goal::BlankLast),
            "blank-first" => Some(Goal::BlankFirst),
            "spiral" | "snail" => Some(Goal::Spiral),
            _ => None,
        }
    }
}

fn spiral(size: Size) -> Grid {
    let mut numbers = vec![0; size.area()];
    let mut turns = [Move::Right, Move::Down, Move::Left, Move::Up].into_iter().cycle().peekable();
    let mut cell = crate::Cell::new(0);
    for number in 1..size.area() as u16 {
        numbers[cell.index()] = number;
        while let Some(&heading) = turns.peek() {
            if let Some(next) = size.neighbour(cell, heading).filter(|c| numbers[c.index()] == 0) {
                cell = next;
                break;
            }
            turns.next();
        }
    }
    Grid::from_permutation(size, numbers.into_iter())
}

impl FromStr for Goal {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Goal, ReadError> {
        Goal::parse_sized(text, None)
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Goal::BlankLast => f.write_str("blank-last"),
            Goal::BlankFirst => f.write_str("blank-first"),
            Goal::Spiral => f.write_str("spiral"),
            Goal::Custom(grid) => grid.fmt(f),
        }
    }
}
