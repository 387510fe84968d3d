//! The report of marking an answer.

use npuzzle_core::{Metric, Notation, Puzzle, Shown};
use serde::Serialize;

use super::answer::is_usual;
use super::stages::StageReport;
use super::words::{at_least, best_possible, length};
use crate::api::{Claim, Grade, Mark};
use crate::model::Stop;

/// A [`Mark`]. Its moves are counted from 1.
#[derive(Debug, Serialize)]
#[expect(missing_docs, reason = "the manual of the command describes each field")]
pub struct MarkReport<'a> {
    pub solves: bool,
    pub length: Option<usize>,
    pub illegal_move: Option<usize>,
    pub end: Option<Shown<'a>>,
    pub solves_in_other_notation: bool,
    pub shortest: Option<bool>,
    pub first_wasted_move: Option<usize>,
    pub lower_bound: Option<usize>,
    pub best_length: Option<usize>,
    pub best_moves: Option<String>,
    pub correct: bool,
    pub verdict: Grade,
    pub wasted_moves: Option<Vec<usize>>,
    pub reason: String,
    #[serde(skip_serializing_if = "is_usual")]
    pub metric: Metric,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Stop>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stages: Vec<StageReport>,
}

impl<'a> MarkReport<'a> {
    /// The `claim` is the answer that was marked, and was read in this `notation`.
    pub fn new(puzzle: &'a Puzzle, claim: &Claim, mark: &'a Mark, notation: Notation) -> Self {
        let (best, is_illegal) = (mark.best.as_ref(), mark.grade == Grade::Illegal);
        let wasted = mark.wasted_moves.as_ref();
        MarkReport {
            solves: best.is_some(),
            length: mark.length(),
            illegal_move: mark.moves.as_ref().filter(|_| is_illegal).map(|legal| legal.len() + 1),
            end: mark.end.as_ref().map(|end| Shown::board(puzzle, end)),
            solves_in_other_notation: mark.solves_in_other_notation,
            shortest: mark.is_shortest(),
            first_wasted_move: mark.first_wasted.map(|index| index + 1),
            lower_bound: best.map(|best| best.lower_bound),
            best_length: best.and_then(|best| best.length()),
            best_moves: best.and_then(|best| Some(notation.write(puzzle, best.moves.as_ref()?))),
            correct: mark.correct,
            verdict: mark.grade,
            wasted_moves: wasted.map(|all| all.iter().map(|index| index + 1).collect()),
            reason: reason(puzzle, claim, mark, notation),
            metric: mark.metric,
            stopped: mark.stopped(),
            stages: StageReport::of_mark(puzzle, mark, notation),
        }
    }
}

fn reason(puzzle: &Puzzle, claim: &Claim, mark: &Mark, notation: Notation) -> String {
    let made = length(mark.length().unwrap_or(0), mark.metric);
    let (best, least) = mark.best.as_ref().map_or((None, 0), |it| (it.length(), it.lower_bound));
    match (claim, mark.grade) {
        (Claim::Unreadable(error), _) => error.to_string(),
        (Claim::Moves(written), Grade::Illegal) => {
            let legal = mark.moves.as_ref().map_or(0, Vec::len);
            // A move that a bare grid allows, but the puzzle does not.
            let barred = written.resolve(puzzle.start()).0.get(legal).copied();
            let barred = barred.and_then(|direction| mark.end.as_ref()?.preview(direction));
            let cause = match written.in_other_notation() {
                _ if barred.is_some_and(|slide| puzzle.is_wall(slide.tile)) => {
                    "a wall is in the way"
                }
                _ if barred.is_some() => "the tile that it would slide is fixed",
                _ if written.lists_boards() => "no one slide leads to the next board",
                None => "it names no tile that is beside the blank",
                _ if notation.follows_tiles() => "no tile can slide that way into the blank",
                _ => "it would take the blank off the board",
            };
            format!("move {} is illegal: {cause}", legal + 1)
        }
        (_, Grade::Shortest) => format!("{made}, {}", best_possible(mark.metric)),
        (_, Grade::Longer) => format!("{made}, but {} will do", best.unwrap_or(0)),
        (_, Grade::Solves) => format!("{made}; {}", at_least(least, mark.metric)),
        (_, Grade::Unsolvable) => "the board is unsolvable".into(),
        (_, Grade::Solvable) => "the board can be solved".into(),
        (_, Grade::Missing) if mark.correct => "the board is solved already".into(),
        (_, Grade::Missing) => "there is no answer".into(),
        _ => format!("no goal after {made}"),
    }
}
