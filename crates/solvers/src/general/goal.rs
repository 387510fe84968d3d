//! Reduces a goal to its shape, so that goals which differ only by their labels, or by turning
//! and mirroring, share tables.

use npuzzle_core::{Cell, Metric, Puzzle, Size, Tile};

use crate::model::MAX_PATTERN_CELLS;
use crate::patterns::Turn;

/// What a cell wants, besides a class: a tile of no class, the blank, or anything.
pub(super) const OTHER: u8 = 29;
pub(super) const BLANK: u8 = 30;
pub(super) const FREE: u8 = 31;

/// One byte for each cell, tile or class.
pub(super) type Bytes = [u8; MAX_PATTERN_CELLS];

/// A goal of up to 25 cells, with its classes numbered from 0 in the order in which it wants them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct GoalShape {
    pub(super) size: Size,
    pub(super) metric: Metric,
    /// By cell.
    pub(super) wanted: Bytes,
    /// By class: how many tiles the board has. It may be more than are wanted.
    pub(super) counts: Bytes,
}

/// One way to turn and mirror a goal so that it becomes the canonical one.
pub(super) struct Symmetry {
    /// What each cell becomes.
    pub cells: Vec<Cell>,
    /// Whether rows become columns.
    pub transposes: bool,
    /// What each class becomes.
    pub classes: Bytes,
}

impl GoalShape {
    /// The canonical shape of a puzzle's goal, and the number of symmetries that give it.
    pub fn of(puzzle: &Puzzle, metric: Metric) -> (GoalShape, usize) {
        let (canonical, symmetries) = GoalShape::as_given(puzzle, metric).canonical();
        (canonical, symmetries.len())
    }

    /// The goal as it stands, with each class under the number of the tile that stands for it.
    pub(super) fn as_given(puzzle: &Puzzle, metric: Metric) -> GoalShape {
        let (size, mut wanted, mut counts) = (puzzle.size(), [FREE; _], [0; _]);
        for cell in size.cells() {
            counts[puzzle.class(puzzle.start().tile(cell)).index()] += 1;
            wanted[cell.index()] = match puzzle.wanted(cell) {
                Some(Tile::BLANK) => BLANK,
                Some(class) => class.number() as u8,
                None => FREE,
            };
        }
        GoalShape { size, metric, wanted, counts }
    }

    /// The least of the goal's images that are no wider than they are high. So the cells that
    /// want tiles come early, and the blank and the free cells late.
    pub(super) fn canonical(&self) -> (GoalShape, Vec<Symmetry>) {
        let (width, height) = (self.size.width(), self.size.height());
        let size = Size::new(width.min(height), width.max(height)).expect("the sides are the same");
        let images: Vec<_> = Turn::between(self.size, size).map(|t| self.image(t, size)).collect();
        let shapes = images.iter().map(|&(shape, _)| shape);
        let least =
            shapes.min_by_key(|shape| (shape.wanted, shape.counts)).expect("some image fits");
        (least, images.into_iter().filter(|image| image.0 == least).map(|image| image.1).collect())
    }

    /// The goal after a turn that gives it this size.
    fn image(&self, turn: Turn, size: Size) -> (GoalShape, Symmetry) {
        let all: Vec<Cell> = size.cells().collect();
        let cells: Vec<Cell> =
            (0..size.area()).map(|cell| all[turn.cell(self.size, cell)]).collect();
        let mut image = GoalShape { size, metric: self.metric, wanted: [FREE; _], counts: [0; _] };
        for (cell, &wanted) in cells.iter().zip(&self.wanted) {
            image.wanted[cell.index()] = wanted;
        }
        let (mut classes, mut next) = ([OTHER; _], 0);
        for wanted in image.wanted.iter_mut().filter(|wanted| **wanted < OTHER) {
            let old = usize::from(*wanted);
            if classes[old] == OTHER {
                (classes[old], image.counts[next]) = (next as u8, self.counts[old]);
                next += 1;
            }
            *wanted = classes[old];
        }
        (image, Symmetry { cells, transposes: turn.transposes(), classes })
    }

    /// The number of tiles in each class.
    pub(super) fn class_sizes(&self) -> impl Iterator<Item = usize> {
        self.counts.into_iter().take_while(|&count| count > 0).map(usize::from)
    }
}
