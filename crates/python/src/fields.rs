//! Results as dictionaries, from which the package makes its dataclasses.

use npuzzle_solvers::{Answer, Choice, Hint, Mark, Notation, Puzzle, Replay, Stop, TraceStep};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::cells::Palette;

/// A dictionary of `name: value` pairs. It returns early on an error.
macro_rules! dict {
    ($py:expr, $($name:ident: $value:expr),* $(,)?) => {{
        let dict = PyDict::new($py);
        $(dict.set_item(pyo3::intern!($py, stringify!($name)), $value)?;)*
        dict
    }};
}
pub(crate) use dict;

type Fields<'py> = PyResult<Bound<'py, PyDict>>;

fn limit(stopped: Option<Stop>) -> Option<&'static str> {
    stopped.map(|stop| if stop == Stop::Memory { "memory" } else { "time" })
}

pub fn answer<'py>(
    py: Python<'py>,
    puzzle: &Puzzle,
    answer: &Answer,
    notation: Notation,
    lists_all: bool,
) -> Fields<'py> {
    let written =
        |notation: Notation| answer.moves.as_ref().map(|moves| notation.write_for(puzzle, moves));
    let solutions = answer.solutions.iter().map(|moves| notation.write_for(puzzle, moves));
    Ok(dict!(py,
        status: answer.status.name(),
        length: answer.length(),
        moves: written(notation),
        lower_bound: answer.lower_bound_if_solvable(),
        stopped: limit(answer.stopped),
        metric: answer.metric.name(),
        solutions: (lists_all && answer.stopped.is_none()).then(|| solutions.collect::<Vec<_>>()),
        _letters: written(Notation::Blank),
    ))
}

pub fn stats<'py>(py: Python<'py>, answer: &Answer) -> Fields<'py> {
    let stats = &answer.stats;
    Ok(dict!(py,
        solver: stats.solver.name(),
        heuristic: stats.heuristic.name(),
        estimate: stats.estimate,
        generated: stats.generated,
        expanded: stats.expanded,
        peak_stored: stats.peak_stored,
        max_depth: stats.max_depth,
        peak_frontier: stats.peak_frontier,
        branching_factor: answer.branching_factor(),
        setup_seconds: stats.setup.as_secs_f64(),
        search_seconds: stats.search.as_secs_f64(),
    ))
}

/// The fields of each `Step`, in order.
pub fn trace<'py>(
    py: Python<'py>,
    puzzle: &Puzzle,
    answer: &Answer,
) -> PyResult<Option<Vec<Bound<'py, PyTuple>>>> {
    let Some(trace) = &answer.trace else { return Ok(None) };
    let (palette, mut steps, mut limit) = (Palette::of(py, puzzle)?, Vec::new(), None);
    for step in &trace.steps {
        py.check_signals()?;
        match *step {
            TraceStep::Iteration { bound, .. } => limit = Some(bound),
            TraceStep::Expand { node, frontier, .. } => {
                let node = &trace.nodes[node];
                let board = palette.rows(py, &node.board)?;
                steps.push((board, node.g, node.h, node.f, frontier, limit).into_pyobject(py)?);
            }
            _ => {}
        }
    }
    Ok(Some(steps))
}

pub fn check<'py>(py: Python<'py>, puzzle: &Puzzle) -> Fields<'py> {
    let (check, palette) = (puzzle.check(), Palette::of(py, puzzle)?);
    Ok(dict!(py,
        solvable: check.solvable,
        reason: check.to_string(),
        swap: check.mend.map(|(a, b)| (palette.tile(a), palette.tile(b))),
        reaches: check.reaches.iter().map(ToString::to_string).collect::<Vec<_>>(),
        inversions: check.inversions,
    ))
}

pub fn mark<'py>(py: Python<'py>, puzzle: &Puzzle, mark: &Mark, notation: Notation) -> Fields<'py> {
    let Some(verdict) = &mark.verdict else {
        return Ok(dict!(py, correct: mark.correct, grade: mark.grade.name()));
    };
    let best = verdict.best.as_ref();
    Ok(dict!(py,
        correct: mark.correct,
        grade: mark.grade.name(),
        length: verdict.length(),
        shortest: verdict.is_shortest(),
        illegal_move: matches!(verdict.replay, Replay::Illegal(_)).then_some(verdict.moves.len()),
        wasted_moves: &mark.wasted_moves,
        end: Palette::of(py, puzzle)?.rows(py, &verdict.end)?,
        solves_in_other_notation: verdict.solves_in_other_notation,
        best_length: best.and_then(Answer::length),
        best_moves: best.and_then(|best| Some(notation.write_for(puzzle, best.moves.as_ref()?))),
        lower_bound: best.map(|best| best.lower_bound),
        stopped: limit(mark.stopped()),
    ))
}

pub fn hint<'py>(py: Python<'py>, puzzle: &Puzzle, hint: &Hint, notation: Notation) -> Fields<'py> {
    let name = |choice: &Choice| notation.write_for(puzzle, &choice.moves());
    let after = PyDict::new(py);
    hint.choices.iter().try_for_each(|choice| after.set_item(name(choice), choice.length))?;
    Ok(dict!(py,
        status: hint.answer.status.name(),
        length: hint.answer.length(),
        best: hint.best().map(name).collect::<Vec<_>>(),
        after: after,
        unproven: hint.choices.iter().filter(|c| !c.is_proven()).map(name).collect::<Vec<_>>(),
        stopped: limit(hint.answer.stopped),
    ))
}
