//! One stage as a puzzle of its own: the finished lines are cut off, and the goal names one line.

use super::{Part, StageList};
use crate::{Cell, Grid, Label, Puzzle, Tile};

/// What one stage asks for. Its moves are those of the whole board, but its cells and labels are not.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StageGoal {
    /// The board without its finished lines, and a goal that names the stage's line up to its end.
    pub puzzle: Puzzle,
    /// The cells of that goal which earlier stages have filled.
    pub kept: Vec<Cell>,
}

impl StageList {
    /// The goal of a stage, from the puzzle's board, on which the stages before it are finished.
    ///
    /// In one stage at most, it matters which twin goes where. There each cell takes the twin that is
    /// nearest to it on `towards`: the same board, or the one that a player's moves have led to.
    pub fn goal(&self, index: usize, puzzle: &Puzzle, towards: &Grid) -> StageGoal {
        let (stage, homes) = (&self.stages[index], self.homes(index, puzzle, towards));
        let class = |tile: Tile| if homes.is_some() { tile } else { puzzle.class(tile) };
        let wanted = |cell| class(homes.as_ref().unwrap_or(puzzle.goal()).tile(cell));
        let mut names = vec![None; puzzle.size().area()];
        let mut is_named = vec![matches!(stage.part, Part::Last(_)); names.len()];
        for &cell in stage.kept.iter().chain(&stage.cells) {
            names[wanted(cell).index()] = Some(wanted(cell).to_string());
            is_named[cell.index()] = true;
        }
        let label = |tile: Tile| match tile {
            Tile::BLANK => Label::Blank,
            _ => Label::Tile(names[tile.index()].as_deref().unwrap_or("other")),
        };
        let cells: Vec<Cell> = stage.open.cells(puzzle.size()).collect();
        let on_board = |&cell: &Cell| label(class(puzzle.start().tile(cell)));
        let in_goal =
            |&cell: &Cell| if is_named[cell.index()] { label(wanted(cell)) } else { Label::Any };
        let (board, goal): (Vec<_>, Vec<_>) =
            cells.iter().map(|it| (on_board(it), in_goal(it))).unzip();
        let renumbered = |cell| Cell::new(cells.partition_point(|other| other < cell));
        StageGoal {
            puzzle: Puzzle::labelled(stage.open.size(), &board, &goal)
                .expect("the earlier stages are finished"),
            kept: stage.kept.iter().map(renumbered).collect(),
        }
    }

    /// A solved board that gives each twin its home, if a stage needs one.
    ///
    /// While two twins are still to be placed, any board can be solved, so any twin will do for a
    /// cell. But the stage that places one of the last two decides whether the rest can be solved.
    pub(super) fn homes(&self, index: usize, puzzle: &Puzzle, towards: &Grid) -> Option<Grid> {
        let (stage, size) = (&self.stages[index], puzzle.size());
        let decides = |[cell, _]: &[Cell; 2]| stage.cells.contains(cell);
        let [one, other] =
            self.last_twins.filter(decides).filter(|_| index + 1 < self.stages.len())?;
        let (mut goal, mut is_taken) = (puzzle.goal().clone(), vec![false; size.area()]);
        let mut homes = goal.places();
        for &cell in self.stages[..=index].iter().flat_map(|stage| &stage.cells) {
            let will_do =
                |at: &Cell| !is_taken[at.index()] && puzzle.belongs_on(towards.tile(*at), cell);
            let nearest = || size.cells().filter(will_do).min_by_key(|&at| size.distance(at, cell));
            let from = Some(cell).filter(will_do).or_else(nearest).expect("the tiles are enough");
            let (tile, unwanted) = (towards.tile(from), goal.tile(cell));
            goal.exchange(cell, homes[tile.index()]);
            homes.swap(tile.index(), unwanted.index());
            is_taken[from.index()] = true;
        }
        if !crate::puzzle::reaches(puzzle.start(), &goal) {
            goal.exchange(one, other);
        }
        Some(goal)
    }
}
