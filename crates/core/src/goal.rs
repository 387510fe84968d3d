//! The arrangements that a puzzle can aim at.

use std::fmt;

use crate::{Cell, Grid, Label, Move, Size};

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

/// A board and a goal of different sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the board is {board} but the goal is {goal}")]
#[non_exhaustive]
pub struct GoalMismatch {
    /// The board's size.
    pub board: Size,
    /// The goal's size.
    pub goal: Size,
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

    /// The named goal whose solved board this is.
    pub fn solved_by(board: &Grid) -> Option<Goal> {
        Goal::NAMED.into_iter().find(|goal| goal.grid(board.size()).as_ref() == Ok(board))
    }

    /// A named goal that a board is under half as far from as `blank-last`, by Manhattan distance.
    pub(crate) fn much_nearer(board: &Grid) -> Option<Goal> {
        let (size, places) = (board.size(), board.places());
        let distance = |goal: &Goal| -> usize {
            let homes = goal.grid(size).map_or(Vec::new(), |goal| goal.places());
            places.iter().zip(homes).skip(1).map(|(&place, home)| size.distance(place, home)).sum()
        };
        let nearest = [Goal::BlankFirst, Goal::Spiral].into_iter().min_by_key(distance)?;
        (2 * distance(&nearest) < distance(&Goal::BlankLast)).then_some(nearest)
    }

    /// A named goal's cells, in the order in which it fills them. The blank's is first or last.
    fn cells_in_order(&self, size: Size) -> Vec<Cell> {
        let mut cells = self.grid(size).map_or(Vec::new(), |goal| goal.places());
        if *self != Goal::BlankFirst {
            cells.rotate_left(1);
        }
        cells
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
    let mut cell = Cell::new(0);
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

/// The goal `picture`: each piece on the place of its number, and the gap on the one that is left.
/// An error has the place of the piece at fault, and the cause.
pub(crate) fn picture<'a>(
    start: &[Label<'a>],
    wall: Label,
) -> Result<Vec<Label<'a>>, (usize, String)> {
    let mut goal =
        Vec::from_iter(start.iter().map(|&it| if it == wall { it } else { Label::Blank }));
    for (at, &piece) in start.iter().enumerate().filter(|it| ![Label::Blank, wall].contains(it.1)) {
        let number = piece.to_string().parse::<f64>().ok().filter(|it| it.fract() == 0.0);
        let place = number.and_then(|it| goal.get_mut((it as usize).checked_sub(1)?));
        let cause = match place.map(|place| std::mem::replace(place, piece)) {
            Some(Label::Blank) => continue,
            Some(taken) if taken == wall => "has the number of a wall's place".into(),
            Some(_) => "appears twice; for twins, give the finished picture as the goal".into(),
            None => format!("is no place in the picture; number them from 1 to {}", start.len()),
        };
        return Err((at, format!("piece {} {cause}", piece.to_string().escape_debug())));
    }
    Ok(goal)
}

/// A board's labels in [order](sorted) over its open cells, as a named goal lays out numbers.
pub(crate) fn in_order<'a>(
    named: &Goal,
    size: Size,
    start: &[Label<'a>],
    wall: Label,
) -> Vec<Label<'a>> {
    let mut labels = sorted(start.iter().copied().filter(|&label| label != wall).collect());
    if *named == Goal::BlankFirst {
        labels.rotate_right(1);
    }
    let open = named.cells_in_order(size).into_iter().filter(|cell| start[cell.index()] != wall);
    let mut goal = start.to_vec();
    open.zip(labels).for_each(|(cell, label)| goal[cell.index()] = label);
    goal
}

/// Numbers by value, then words with `a2` before `a10` and `a` before `B`, and then the blank.
fn sorted(mut goal: Vec<Label>) -> Vec<Label> {
    goal.sort_by_cached_key(|&label| {
        let text = label.to_string();
        // Read as an integer, the bits of a positive float are in the order of its value.
        let value = text.parse::<f64>().ok().filter(|value| value.is_finite());
        let rank = value.map_or(i64::MAX, |it| it.abs().to_bits() as i64 * it.signum() as i64);
        let letters: Vec<char> = text.to_lowercase().chars().collect();
        let runs = letters.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|run| {
            let digits = String::from_iter(run.iter().skip_while(|&&c| c == '0'));
            (if run[0].is_ascii_digit() { digits.len() } else { usize::MAX }, digits)
        });
        (label == Label::Blank, rank, runs.collect::<Vec<_>>(), text)
    });
    goal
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
