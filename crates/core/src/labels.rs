//! Tiles of any kind: letters, words, twins, and goals that leave some cells free.
//!
//! A [`Grid`] always holds distinct numbered tiles, so that moves and parity work one way for
//! every puzzle. [`Labels`] lie on top, and say which of those tiles are alike.

use std::fmt;

use crate::{Cell, Grid, Size, Tile};

/// What is written on one cell of a board or a goal. It prints as `_`, `?` or the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Label<'a> {
    /// The blank.
    Blank,
    /// A tile. Tiles with the same text, letter case included, are interchangeable *twins*.
    Tile(&'a str),
    /// In a goal, a *free* cell: any tile may end here, or the blank if the goal has none.
    Any,
}

impl fmt::Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Label::Blank => "_",
            Label::Tile(text) => text,
            Label::Any => "?",
        })
    }
}

/// Why the labels of a board and of a goal make no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LabelError {
    /// The board or the goal does not fill the size.
    #[error("a {size} puzzle has {} cells, but the board has {board} and the goal {goal}", size.area())]
    WrongCount {
        /// The size asked for.
        size: Size,
        /// The number of the board's labels.
        board: usize,
        /// The number of the goal's labels.
        goal: usize,
    },
    /// The board has this many blanks, which is not one.
    #[error("a board needs exactly one blank, and this one has {0}")]
    BoardBlanks(usize),
    /// The goal has this many blanks: several, or none and no free cell for the blank either.
    #[error("a goal needs exactly one blank, or a ? in its place, and this one has {0} blanks")]
    GoalBlanks(usize),
    /// The board has a [`Label::Any`].
    #[error("? may stand in a goal, but not on a board")]
    FreeCellOnBoard,
    /// The goal wants more tiles of one label than the board has.
    #[error("the goal has {wanted} of tile {}, but the board has {found}", label.escape_debug())]
    Missing {
        /// The label.
        label: String,
        /// How often the goal has it.
        wanted: usize,
        /// How often the board has it.
        found: usize,
    },
}

/// The user's names for the tiles of a [`Puzzle`](crate::Puzzle) and for the cells of its goal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Labels {
    /// By tile number; the blank's is empty.
    texts: Vec<Box<str>>,
    /// By tile number: the lowest-numbered of its twins, which stands for them all.
    classes: Vec<Tile>,
    /// By cell: the class that must end there, or `None` if the cell is free.
    wanted: Vec<Option<Tile>>,
    /// Whether just one arrangement of the numbered tiles meets the goal.
    ordinary: bool,
    are_numbers: bool,
}

impl Labels {
    /// What is written on a tile.
    ///
    /// # Panics
    /// If the tile is of a larger board.
    pub fn of_tile(&self, tile: Tile) -> Label<'_> {
        if tile == Tile::BLANK { Label::Blank } else { Label::Tile(&self.texts[tile.index()]) }
    }

    /// Whether each tile is labelled with its own number, as on an ordinary board.
    pub fn are_numbers(&self) -> bool {
        self.are_numbers
    }

    /// Numbers the board's tiles in the order of their labels, and matches the goal's to them.
    pub(crate) fn new(
        size: Size,
        board: &[Label<'_>],
        goal: &[Label<'_>],
    ) -> Result<(Labels, Grid), LabelError> {
        check_shape(size, board, goal)?;
        let mut cells: Vec<usize> = (0..size.area()).collect();
        cells.sort_by_key(|&cell| order(board[cell]));
        let sorted: Vec<_> = cells.iter().map(|&cell| order(board[cell])).collect();
        let twins = |label| {
            let key = order(label);
            sorted.partition_point(|&k| k < key)..sorted.partition_point(|&k| k <= key)
        };
        let class = |label| Tile::new(twins(label).start as u16);

        let mut taken = vec![0; size.area() + 1];
        for &label in goal.iter().filter(|&&label| label != Label::Any) {
            let (found, taken) = (twins(label).len(), &mut taken[class(label).index()]);
            *taken += 1;
            if *taken > found {
                let wanted = goal.iter().filter(|&&other| other == label).count();
                return Err(LabelError::Missing { label: label.to_string(), wanted, found });
            }
        }

        let mut numbers = vec![0; size.area()];
        for (number, &cell) in cells.iter().enumerate() {
            numbers[cell] = number as u16;
        }
        let labels = Labels::from_parts(
            sorted.iter().map(|key| key.map_or("", |(_, text)| text).into()).collect(),
            cells.iter().map(|&cell| class(board[cell])).collect(),
            goal.iter().map(|&label| (label != Label::Any).then(|| class(label))).collect(),
        );
        Ok((labels, Grid::from_permutation(size, numbers.into_iter())))
    }

    fn from_parts(texts: Vec<Box<str>>, classes: Vec<Tile>, wanted: Vec<Option<Tile>>) -> Labels {
        // A lone free cell takes whatever is left over.
        let ordinary = classes.is_sorted_by(|a, b| a < b)
            && wanted.iter().filter(|class| class.is_none()).count() <= 1;
        let are_numbers = (1..texts.len()).all(|number| *texts[number] == number.to_string());
        Labels { texts, classes, wanted, ordinary, are_numbers }
    }

    /// The same tiles, with a goal that looks like this board.
    pub(crate) fn aiming_at(&self, goal: &Grid) -> Labels {
        let wanted = goal.tiles().iter().map(|&tile| Some(self.class(tile))).collect();
        Labels::from_parts(self.texts.clone(), self.classes.clone(), wanted)
    }

    /// The same, but each tile that a board has on some cells has no twin, and must end there.
    /// Any twins of those tiles must be among them.
    pub(crate) fn pinned(&self, board: &Grid, cells: &[Cell]) -> Labels {
        let (mut classes, mut wanted) = (self.classes.clone(), self.wanted.clone());
        for &cell in cells {
            let tile = board.tile(cell);
            (classes[tile.index()], wanted[cell.index()]) = (tile, Some(tile));
        }
        Labels::from_parts(self.texts.clone(), classes, wanted)
    }

    pub(crate) fn class(&self, tile: Tile) -> Tile {
        self.classes[tile.index()]
    }

    pub(crate) fn wanted(&self, cell: Cell) -> Option<Tile> {
        self.wanted[cell.index()]
    }

    pub(crate) fn is_ordinary(&self) -> bool {
        self.ordinary
    }

    /// Whether they say no more than the tiles' numbers and a goal board do.
    pub(crate) fn add_nothing(&self) -> bool {
        self.wanted.iter().all(Option::is_some) && self.are_numbers()
    }

    /// A board that meets the goal: one that `is_reachable`, if there is any.
    pub(crate) fn arrangement(&self, size: Size, is_reachable: impl Fn(&Grid) -> bool) -> Grid {
        // Twins have consecutive numbers. The cells that want them take them in order, and the
        // free cells take the rest, the blank last.
        let mut next: Vec<u16> = (0..size.area() as u16).collect();
        let mut used = vec![false; size.area()];
        let mut numbers = vec![0; size.area()];
        let mut free = Vec::new();
        for (cell, wanted) in self.wanted.iter().enumerate() {
            if let Some(class) = wanted {
                numbers[cell] = next[class.index()];
                next[class.index()] += 1;
                used[usize::from(numbers[cell])] = true;
            } else {
                free.push(cell);
            }
        }
        let spare = (1..size.area()).chain([0]).filter(|&number| !used[number]);
        for (&cell, number) in free.iter().zip(spare) {
            numbers[cell] = number as u16;
        }

        let grid = |numbers: &[u16]| Grid::from_permutation(size, numbers.iter().copied());
        let first = grid(&numbers);
        if is_reachable(&first) {
            return first;
        }
        // Exchanging two tiles turns an unreachable board into a reachable one, and the goal does
        // not mind if they are twins or both on free cells. If it leaves no such pair, it may still
        // leave the blank a choice of two cells, and the other one is the last hope.
        let places = first.places();
        let twin = (1..size.area()).find(|&tile| self.classes[tile].index() != tile);
        match (twin, &free[..]) {
            (Some(tile), _) => numbers.swap(places[tile - 1].index(), places[tile].index()),
            (None, &[a, b, ..]) => numbers.swap(a, b),
            (None, _) => {}
        }
        grid(&numbers)
    }
}

/// The blank first, then shorter texts before longer ones, so that tiles labelled 1, 2, 3 and so
/// on keep those numbers.
fn order(label: Label<'_>) -> Option<(usize, &str)> {
    match label {
        Label::Tile(text) => Some((text.len(), text)),
        Label::Blank | Label::Any => None,
    }
}

fn check_shape(size: Size, board: &[Label<'_>], goal: &[Label<'_>]) -> Result<(), LabelError> {
    let blanks = |labels: &[Label<'_>]| labels.iter().filter(|&&l| l == Label::Blank).count();
    if board.len() != size.area() || goal.len() != size.area() {
        Err(LabelError::WrongCount { size, board: board.len(), goal: goal.len() })
    } else if board.contains(&Label::Any) {
        Err(LabelError::FreeCellOnBoard)
    } else if blanks(board) != 1 {
        Err(LabelError::BoardBlanks(blanks(board)))
    } else if blanks(goal) > 1 || (blanks(goal) == 0 && !goal.contains(&Label::Any)) {
        Err(LabelError::GoalBlanks(blanks(goal)))
    } else {
        Ok(())
    }
}
