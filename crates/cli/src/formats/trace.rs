//! A search's steps, as lines for people or for programs.

use std::io::{self, Write};

use npuzzle_solvers::report::words::{count, escape};
use npuzzle_solvers::{Notation, Puzzle, Shown, Trace, TraceStep};
use serde_json::json;

use super::json::{self, number};
use super::{Solved, shown};

/// Says that a trace ended before its search, if it did.
pub fn truncation(trace: &Trace) -> Option<String> {
    let expansions = trace.steps.iter().filter(|step| matches!(step, TraceStep::Expand { .. }));
    let shown = count(expansions.count(), "expansion");
    trace.truncated.then(|| format!("the trace stops after {shown}; raise --trace-limit for more"))
}

/// The move that led to a node, unless it is the start.
pub fn last_move(
    puzzle: &Puzzle,
    trace: &Trace,
    node: usize,
    notation: Notation,
) -> Option<String> {
    let (parent, direction) = trace.nodes[node].parent?;
    let before = puzzle.with_start(trace.nodes[parent].board.clone()).ok()?;
    Some(notation.write(&before, &[direction]))
}

pub fn text(out: &mut impl Write, solved: &Solved, trace: &Trace) -> io::Result<()> {
    solved.id.map_or(Ok(()), |id| writeln!(out, "{}:", escape(id)))?;
    let scores = |node: usize| {
        let node = &trace.nodes[node];
        let board = shown::line(Shown::board(solved.puzzle, &node.board));
        format!("{board}  g={} h={} f={}", node.g, number(node.h), number(node.f))
    };
    let mut expansions = 0;
    for step in &trace.steps {
        match *step {
            TraceStep::Iteration { bound, .. } => writeln!(out, "bound {}", number(bound))?,
            TraceStep::Expand { node, frontier, .. } => {
                expansions += 1;
                writeln!(out, "{expansions:>4}  {} frontier={frontier}", scores(node))?;
            }
            TraceStep::Goal { node, .. } => writeln!(out, "goal  {}", scores(node))?,
            _ => {}
        }
    }
    truncation(trace).map_or(Ok(()), |message| writeln!(out, "{message}"))
}

pub fn events(
    out: &mut impl Write,
    solved: &Solved,
    trace: &Trace,
    notation: Notation,
) -> io::Result<()> {
    let mut event = |name: &str, fields: Vec<_>| {
        let id = solved.id.map(|id| ("id", json!(id)));
        let all: Vec<_> = id.into_iter().chain([("event", json!(name))]).chain(fields).collect();
        json::object(out, &all)
    };
    let about = |index: usize| {
        let node = &trace.nodes[index];
        vec![
            ("node", json!(index)),
            ("parent", json!(node.parent.map(|(parent, _)| parent))),
            ("move", json!(last_move(solved.puzzle, trace, index, notation))),
            ("board", json!(Shown::board(solved.puzzle, &node.board))),
            ("g", json!(node.g)),
            ("h", number(node.h)),
            ("f", number(node.f)),
        ]
    };
    for step in &trace.steps {
        match *step {
            TraceStep::Iteration { bound, .. } => {
                event("iteration", vec![("bound", number(bound))])?
            }
            TraceStep::Expand { node, frontier, .. } => {
                event("expand", [about(node), vec![("frontier", json!(frontier))]].concat())?;
            }
            TraceStep::Goal { node, .. } => event("goal", about(node))?,
            _ => {}
        }
    }
    truncation(trace)
        .map_or(Ok(()), |message| event("truncated", vec![("message", json!(message))]))
}
