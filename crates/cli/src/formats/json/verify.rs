//! The fields of `npuzzle verify`.

use std::io::{self, Write};

use npuzzle_solvers::{Replay, Verdict};
use serde::Serialize;

use super::{MetricField, line};
use crate::formats::Shown;
use crate::formats::verdict::Marked;

#[derive(Serialize)]
struct MarkFields<'a> {
    solves: bool,
    length: Option<usize>,
    illegal_move: Option<usize>,
    end: Option<Shown<'a>>,
    solves_in_other_notation: bool,
    shortest: Option<bool>,
    first_wasted_move: Option<usize>,
    lower_bound: Option<usize>,
    best_length: Option<usize>,
    best_moves: Option<String>,
    correct: bool,
    verdict: &'static str,
    wasted_moves: Option<Vec<usize>>,
    reason: String,
    #[serde(flatten)]
    metric: Option<MetricField>,
}

pub fn mark(out: &mut impl Write, marked: &Marked) -> io::Result<()> {
    let Marked { puzzle, id, mark, notation, metric, .. } = *marked;
    let verdict = mark.verdict.as_ref();
    let best = verdict.and_then(|verdict| verdict.best.as_ref());
    let best_moves = best.and_then(|best| best.moves.as_deref());
    let illegal = verdict.filter(|verdict| matches!(verdict.replay, Replay::Illegal(_)));
    let fields = MarkFields {
        solves: verdict.is_some_and(|verdict| verdict.replay == Replay::Solves),
        length: verdict.map(Verdict::length),
        illegal_move: illegal.map(|verdict| verdict.moves.len() + 1),
        end: verdict.map(|verdict| Shown::board(puzzle, &verdict.end)),
        solves_in_other_notation: verdict.is_some_and(|verdict| verdict.solves_in_other_notation),
        shortest: verdict.map_or(Some(false), Verdict::is_shortest),
        first_wasted_move: verdict.and_then(|verdict| Some(verdict.first_wasted? + 1)),
        lower_bound: best.map(|best| best.lower_bound),
        best_length: best.and_then(|best| best.length()),
        best_moves: best_moves.map(|moves| notation.write_for(puzzle, moves)),
        correct: mark.correct,
        verdict: mark.grade.name(),
        wasted_moves: marked.wasted_moves(),
        reason: marked.reason(),
        metric: MetricField::of(metric),
    };
    line(out, puzzle, id, fields)
}
