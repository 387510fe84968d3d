//! The fields of `npuzzle solve`.

use std::io::{self, Write};

use serde::Serialize;

use super::{MetricField, line};
use crate::formats::Printing;
use crate::formats::Solved;

#[derive(Serialize)]
struct AnswerFields {
    status: &'static str,
    length: Option<usize>,
    lower_bound: Option<usize>,
    moves: Option<String>,
    #[serde(flatten)]
    metric: Option<MetricField>,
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
    max_depth: Option<usize>,
    peak_frontier: Option<u64>,
    branching_factor: Option<f64>,
}

pub fn answer(out: &mut impl Write, solved: &Solved, flags: Printing) -> io::Result<()> {
    let (answer, stats) = (solved.answer, &solved.answer.stats);
    let written = |moves: &Vec<_>| flags.notation.write_for(solved.puzzle, moves);
    let all = || answer.stopped.is_none().then(|| answer.solutions.iter().map(written).collect());
    let fields = AnswerFields {
        status: answer.status.name(),
        length: answer.length(),
        lower_bound: answer.lower_bound_if_solvable(),
        moves: answer.moves.as_ref().map(written),
        metric: MetricField::of(answer.metric),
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
            max_depth: stats.max_depth,
            peak_frontier: stats.peak_frontier,
            branching_factor: answer.branching_factor(),
        }),
    };
    line(out, solved.puzzle, solved.id, fields)
}
