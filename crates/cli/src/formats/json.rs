//! JSON Lines, for programs. Fields may be added, but none is renamed or taken away.

use std::io::{self, Write};

use npuzzle_solvers::{Check, Grid, Notation, Puzzle, Replay, Status, Verdict};
use serde::{Serialize, Serializer};

use super::Solved;
use crate::args::Solve;
use crate::terminal::is_hazard;

/// A board as an array of rows.
struct Rows<'a>(&'a Grid);

impl Serialize for Rows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let numbers = self.0.rows().map(|row| row.iter().map(|t| t.number()).collect::<Vec<_>>());
        serializer.collect_seq(numbers)
    }
}

#[derive(Serialize)]
struct Line<'a, T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    board: Rows<'a>,
    goal: Rows<'a>,
    #[serde(flatten)]
    rest: T,
}

fn line(
    out: &mut impl Write,
    puzzle: &Puzzle,
    id: Option<&str>,
    rest: impl Serialize,
) -> io::Result<()> {
    let line = Line { id, board: Rows(puzzle.start()), goal: Rows(puzzle.goal()), rest };
    let mut text = serde_json::to_string(&line)?;
    // JSON allows some control characters as they are, but the line may end up on a terminal.
    if id.is_some_and(|id| id.contains(is_hazard)) {
        let safe = |c: char| if is_hazard(c) { format!("\\u{:04x}", c as u32) } else { c.into() };
        text = text.chars().map(safe).collect();
    }
    writeln!(out, "{text}")
}

#[derive(Serialize)]
struct AnswerFields {
    status: &'static str,
    length: Option<usize>,
    lower_bound: Option<usize>,
    moves: Option<String>,
    /// Absent unless asked for, and null if a limit came first.
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Option<Vec<String>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<StatsFields>,
}

#[derive(Serialize)]
struct StatsFields {
    solver: &'static str,
    heuristic: &'static str,
    estimate: usize,
    generated: u64,
    expanded: u64,
    peak_stored: u64,
    setup_seconds: f64,
    search_seconds: f64,
}

pub fn answer(out: &mut impl Write, solved: &Solved, flags: &Solve) -> io::Result<()> {
    let (answer, stats) = (solved.answer, &solved.answer.stats);
    let written = |moves: &Vec<_>| flags.notation.write(solved.puzzle.start(), moves);
    let all = || answer.stopped.is_none().then(|| answer.solutions.iter().map(written).collect());
    let fields = AnswerFields {
        status: answer.status.name(),
        length: answer.length(),
        lower_bound: (answer.status != Status::Unsolvable).then_some(answer.lower_bound),
        moves: answer.moves.as_ref().map(written),
        solutions: flags.all.then(all),
        stats: flags.stats.then(|| StatsFields {
            solver: stats.solver.name(),
            heuristic: stats.heuristic.name(),
            estimate: stats.estimate,
            generated: stats.generated,
            expanded: stats.expanded,
            peak_stored: stats.peak_stored,
            setup_seconds: stats.setup.as_secs_f64(),
            search_seconds: stats.search.as_secs_f64(),
        }),
    };
    line(out, solved.puzzle, solved.id, fields)
}

#[derive(Serialize)]
struct ShuffleFields {
    length: Option<usize>,
}

pub fn shuffle(out: &mut impl Write, puzzle: &Puzzle, length: Option<usize>) -> io::Result<()> {
    line(out, puzzle, None, ShuffleFields { length })
}

#[derive(Serialize)]
struct CheckFields {
    solvable: bool,
    reason: String,
    swap: Option<[u16; 2]>,
    reaches: Vec<String>,
}

pub fn check(
    out: &mut impl Write,
    puzzle: &Puzzle,
    id: Option<&str>,
    check: &Check,
) -> io::Result<()> {
    let fields = CheckFields {
        solvable: check.solvable,
        reason: check.to_string(),
        swap: check.mend.map(|(a, b)| [a.number(), b.number()]),
        reaches: check.reaches.iter().map(ToString::to_string).collect(),
    };
    line(out, puzzle, id, fields)
}

#[derive(Serialize)]
struct VerdictFields<'a> {
    solves: bool,
    length: usize,
    illegal_move: Option<usize>,
    end: Rows<'a>,
    solves_in_other_notation: bool,
    shortest: Option<bool>,
    first_wasted_move: Option<usize>,
    lower_bound: Option<usize>,
    best_length: Option<usize>,
    best_moves: Option<String>,
}

pub fn verdict(
    out: &mut impl Write,
    puzzle: &Puzzle,
    id: Option<&str>,
    verdict: &Verdict,
    notation: Notation,
) -> io::Result<()> {
    let best = verdict.best.as_ref();
    let best_moves = best.and_then(|best| best.moves.as_deref());
    let fields = VerdictFields {
        solves: verdict.replay == Replay::Solves,
        length: verdict.moves.len(),
        illegal_move: matches!(verdict.replay, Replay::Illegal(_)).then(|| verdict.moves.len() + 1),
        end: Rows(&verdict.end),
        solves_in_other_notation: verdict.solves_in_other_notation,
        shortest: verdict.is_shortest(),
        first_wasted_move: verdict.first_wasted.map(|index| index + 1),
        lower_bound: best.map(|best| best.lower_bound),
        best_length: best_moves.map(<[_]>::len),
        best_moves: best_moves.map(|moves| notation.write(puzzle.start(), moves)),
    };
    line(out, puzzle, id, fields)
}
