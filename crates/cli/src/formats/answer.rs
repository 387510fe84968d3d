//! An answer in each of the formats of `solve`.

use std::io::{self, Write};

use npuzzle_solvers::report::{Animation, AnswerReport, words};
use npuzzle_solvers::{Answer, Move, Notation, Stats, Status};

use super::{Solved, json, part, shown, steps, text};
use crate::args::Format;

/// How to print an answer.
#[derive(Clone, Copy)]
pub struct Printing {
    pub format: Format,
    pub notation: Notation,
    /// Every shortest solution was asked for.
    pub all: bool,
    pub stats: bool,
}

pub fn write(
    out: &mut impl Write,
    solved: &Solved,
    flags: Printing,
    is_first: bool,
) -> io::Result<()> {
    let Solved { puzzle, id, answer } = *solved;
    part(out, flags.format, is_first)?;
    match (flags.format, answer.status) {
        (Format::Text, _) => text::write(out, solved, flags.notation),
        (Format::Steps, _) => steps::write(out, solved),
        (Format::Json, _) => {
            let mut report = AnswerReport::new(puzzle, answer, flags.notation, flags.all);
            report.stats = flags.stats.then(|| answer.into());
            json::line(out, puzzle, id, report)
        }
        (Format::Svg, _) => {
            let (moves, caption) =
                (answer.moves.as_deref().unwrap_or_default(), &words::bounds(answer));
            write!(out, "{}", Animation { puzzle, moves, metric: answer.metric, caption, id })
        }
        (Format::Count, Status::Optimal) => writeln!(out, "{}", answer.lower_bound),
        (Format::Count, Status::Unsolvable) => writeln!(out, "-1"),
        (Format::Count, _) => writeln!(out, "unknown"),
        (Format::Moves, status) => {
            for moves in solved.solutions() {
                out.write_all(shown::moves(puzzle, moves, flags.notation).as_bytes())?;
                out.write_all(b"\n")?;
            }
            if answer.moves.is_none() {
                out.write_all(status.name().as_bytes())?;
                out.write_all(b"\n")?;
            }
            if flags.all { writeln!(out) } else { Ok(()) }
        }
    }
}

/// Adds the line of `count` or `moves` for a shortest solution, or for an unsolvable board.
#[inline]
pub fn bare_line(lines: &mut Vec<u8>, shortest: Option<&[Move]>, format: Format) {
    match (shortest, format) {
        (Some(moves), Format::Count) => {
            write!(lines, "{}", moves.len()).expect("a vector takes any bytes")
        }
        (Some(moves), _) => lines.extend(moves.iter().map(|direction| direction.letter() as u8)),
        (None, Format::Count) => lines.extend(b"-1"),
        (None, _) => lines.extend(Status::Unsolvable.name().as_bytes()),
    }
    lines.push(b'\n');
}

pub fn stats_line(answer: &Answer) -> String {
    let stats = &answer.stats;
    let Stats { heuristic, estimate, generated, expanded, peak_stored, .. } = stats;
    let mut line = format!(
        "solver={} heuristic={heuristic} estimate={estimate} generated={generated} \
         expanded={expanded} peak_stored={peak_stored} setup_seconds={:.6} search_seconds={:.6}",
        stats.solver.name(),
        stats.setup.as_secs_f64(),
        stats.search.as_secs_f64(),
    );
    line.extend(stats.max_depth.map(|depth| format!(" max_depth={depth}")));
    line.extend(stats.peak_frontier.map(|boards| format!(" peak_frontier={boards}")));
    line.extend(answer.branching_factor().map(|factor| format!(" branching_factor={factor:.3}")));
    line
}
