//! Solving as people do: in stages, whose tiles then stay where they are.
//!
//! `order` says which cells each stage fills, and `goal` turns one stage into a puzzle with a
//! partial goal, which any solver can take.

mod goal;
mod order;

pub use goal::StageGoal;
pub use order::{Part, Stage, Stages};

use crate::{Cell, Grid, Metric, Move, Puzzle};

/// The stages that lead to one goal, in order. They serve any board with that goal.
///
/// ```
/// # use npuzzle_core::{Goal, Puzzle, Stages};
/// let puzzle = Puzzle::new("1 2 3 4/5 6 0 8/9 10 7 11/13 14 15 12".parse()?, &Goal::BlankLast)?;
/// let list = Stages::Rows.of(&puzzle);
/// let names: Vec<_> = list.stages().iter().map(|stage| stage.part.to_string()).collect();
/// assert_eq!(names, ["Row 1", "Row 2", "Column 1", "Last 3x2"]);
/// assert_eq!(list.in_hand(&puzzle), Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct StageList {
    stages: Vec<Stage>,
    /// With twins: the last cell to be filled that wants the same tile as a later one, and that one.
    last_twins: Option<[Cell; 2]>,
}

impl Stages {
    /// The stages of a puzzle. Its goal should have no free cell.
    pub fn of(self, puzzle: &Puzzle) -> StageList {
        let (stages, mut later) = (self.order(puzzle), vec![None; puzzle.size().area()]);
        let cells = stages.iter().flat_map(|stage| &stage.cells);
        let last_twins = cells.rev().find_map(|&cell| {
            let class = puzzle.class(puzzle.goal().tile(cell));
            later[class.index()].replace(cell).map(|other| [cell, other])
        });
        StageList { stages, last_twins }
    }
}

impl StageList {
    /// The stages. The last one solves the board.
    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    /// The index of the first stage that is not finished on the puzzle's board.
    pub fn in_hand(&self, puzzle: &Puzzle) -> Option<usize> {
        (0..self.stages.len()).find(|&index| !self.is_finished(index, puzzle))
    }

    /// Whether a stage's tiles are in place, in a way that leaves the rest solvable. The stages
    /// before it must be finished.
    pub fn is_finished(&self, index: usize, puzzle: &Puzzle) -> bool {
        let (stage, board) = (&self.stages[index], puzzle.start());
        let agrees = |homes: Grid| stage.cells.iter().all(|&it| board.tile(it) == homes.tile(it));
        stage.looks_finished(puzzle) && self.homes(index, puzzle, board).is_none_or(agrees)
    }

    /// Cuts a solution of the puzzle into one part for each stage. A part ends with the move, or the
    /// push, after which the blank never again enters a cell of that stage or an earlier one.
    pub fn cut<'a>(&self, puzzle: &Puzzle, moves: &'a [Move], metric: Metric) -> Vec<&'a [Move]> {
        let (mut board, mut made) = (puzzle.start().clone(), 0);
        let mut last_change = vec![0; puzzle.size().area()];
        for push in metric.split(moves) {
            made += push.len();
            for slide in push.iter().filter_map(|&direction| board.slide(direction)) {
                last_change[slide.to.index()] = made;
            }
        }
        let mut end = 0;
        let part = |stage: &Stage| {
            let start = end;
            end = stage.cells.iter().map(|cell| last_change[cell.index()]).fold(end, usize::max);
            &moves[start..end]
        };
        self.stages.iter().map(part).collect()
    }
}
