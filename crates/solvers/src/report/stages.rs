//! The reports of stages.

use std::borrow::Cow;

use npuzzle_core::{Cell, Grid, Metric, Move, Notation, Puzzle, Shown, Stage, Stages};
use serde::Serialize;

use super::words;
use crate::api::{Mark, Split};
use crate::model::{Answer, StageAnswer};

/// A stage, and the moves that are spent on it.
#[derive(Debug, Serialize)]
#[expect(missing_docs, reason = "the manual of the command describes each field")]
pub struct StageReport {
    pub name: String,
    pub title: String,
    pub cells: Vec<usize>,
    pub moves: String,
    pub length: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_moves: Option<String>,
}

impl StageReport {
    /// The stages of a solver's answer.
    pub fn of(puzzle: &Puzzle, answer: &Answer, notation: Notation) -> Vec<StageReport> {
        let mut board = Cow::Borrowed(puzzle.start());
        let report = |StageAnswer { stage, moves, lower_bound }: &StageAnswer| StageReport {
            lower_bound: Some(*lower_bound),
            ..StageReport::new(puzzle, stage, board.to_mut(), moves, answer.metric, notation)
        };
        answer.stages.iter().map(report).collect()
    }

    /// The stages of a solution that was marked.
    pub fn of_mark(puzzle: &Puzzle, mark: &Mark, notation: Notation) -> Vec<StageReport> {
        let mut board = Cow::Borrowed(puzzle.start());
        let report = |Split { moves, best }: &Split| StageReport {
            lower_bound: Some(best.lower_bound),
            best_length: Some(mark.metric.length(&best.moves)),
            best_moves: Some(notation.write(Shown::board(puzzle, &board), &best.moves)),
            ..StageReport::new(puzzle, &best.stage, board.to_mut(), moves, mark.metric, notation)
        };
        mark.splits.iter().map(report).collect()
    }

    /// A stage of which only some legal moves are known. They are made on the `board`.
    pub fn new(
        puzzle: &Puzzle,
        stage: &Stage,
        board: &mut Grid,
        moves: &[Move],
        metric: Metric,
        notation: Notation,
    ) -> StageReport {
        let written = notation.write(Shown::board(puzzle, board), moves);
        board.play(moves).expect("the moves are legal");
        StageReport {
            name: stage.part.to_string(),
            title: words::stage(puzzle, stage),
            cells: indices(stage.cells.iter().copied()),
            moves: written,
            length: metric.length(moves),
            lower_bound: None,
            best_length: None,
            best_moves: None,
        }
    }
}

/// The first stage that is not finished on a board, for a game to show.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StageInHand {
    name: String,
    title: String,
    cells: Vec<usize>,
    /// The cells on which its tiles stand now, and any twins that would do as well.
    sources: Vec<usize>,
    looks_finished: bool,
    /// The cells of the stages before it.
    finished: Vec<usize>,
}

impl StageInHand {
    /// A solved board has none. It takes no search.
    pub fn of(puzzle: &Puzzle, stages: Stages) -> Option<StageInHand> {
        let list = stages.of(puzzle);
        let index = list.in_hand(puzzle)?;
        let (done, stage) = (&list.stages()[..index], &list.stages()[index]);
        let finished = indices(done.iter().flat_map(|stage| &stage.cells).copied());
        let is_source = |cell: &Cell| {
            let tile = puzzle.start().tile(*cell);
            stage.cells.iter().any(|&home| puzzle.belongs_on(tile, home))
                && !finished.contains(&cell.index())
        };
        Some(StageInHand {
            name: stage.part.to_string(),
            title: words::stage(puzzle, stage),
            cells: indices(stage.cells.iter().copied()),
            sources: indices(puzzle.size().cells().filter(is_source)),
            looks_finished: stage.looks_finished(puzzle),
            finished,
        })
    }
}

fn indices(cells: impl Iterator<Item = Cell>) -> Vec<usize> {
    cells.map(Cell::index).collect()
}
