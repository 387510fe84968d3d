//! The ways to print an answer. None of them changes the search.

pub mod comparison;
mod csv;
mod dot;
pub mod grades;
pub mod hint;
pub mod json;
mod shown;
mod steps;
pub mod svg;
pub mod text;
pub mod trace;
pub mod verdict;

use std::io::{self, Write};

use npuzzle_solvers::{Answer, Metric, Move, Notation, Puzzle, Stats, Status, Stop};

use crate::args::Format;
use crate::input::Batch;
use crate::terminal::escape;
pub use shown::Shown;

/// How to print an answer.
#[derive(Clone, Copy)]
pub struct Printing {
    pub format: Format,
    pub notation: Notation,
    /// Every shortest solution was asked for.
    pub all: bool,
    pub stats: bool,
}

/// A board with its answer.
pub struct Solved<'a> {
    pub puzzle: &'a Puzzle,
    pub id: Option<&'a str>,
    pub answer: &'a Answer,
}

impl Solved<'_> {
    /// Every shortest solution if they were listed, or else the one that there is.
    fn solutions(&self) -> &[Vec<Move>] {
        let Answer { solutions, moves, .. } = self.answer;
        if solutions.is_empty() { moves.as_slice() } else { solutions }
    }
}

pub fn write(
    out: &mut impl Write,
    solved: &Solved,
    flags: Printing,
    is_first: bool,
) -> io::Result<()> {
    part(out, flags.format, is_first)?;
    match (flags.format, solved.answer.status) {
        (Format::Text, _) => text::write(out, solved, flags.notation),
        (Format::Steps, _) => steps::write(out, solved),
        (Format::Json, _) => json::answer(out, solved, flags),
        (Format::Svg, _) => svg::write(out, solved),
        (Format::Count, Status::Optimal) => writeln!(out, "{}", solved.answer.lower_bound),
        (Format::Count, Status::Unsolvable) => writeln!(out, "-1"),
        (Format::Count, _) => writeln!(out, "unknown"),
        (Format::Moves, status) => {
            for moves in solved.solutions() {
                out.write_all(shown::moves(solved.puzzle, moves, flags.notation).as_bytes())?;
                out.write_all(b"\n")?;
            }
            if solved.answer.moves.is_none() {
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

/// The empty line between two answers for people.
pub fn part(out: &mut impl Write, format: Format, is_first: bool) -> io::Result<()> {
    if !is_first && matches!(format, Format::Text | Format::Steps) { writeln!(out) } else { Ok(()) }
}

/// The line that stands for the bad board at the end of a batch, if there is one.
pub fn skipped(out: &mut impl Write, batch: &Batch, as_json: bool) -> io::Result<()> {
    match &batch.skipped {
        Some(skipped) if as_json => json::error(out, skipped),
        Some(_) => writeln!(out, "error"),
        None => Ok(()),
    }
}

/// `1 move`, `2 moves`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `1 move`, or `2 pushes`.
pub fn length(number: usize, metric: Metric) -> String {
    match (metric, number) {
        (Metric::Multi, 1) => "1 push".to_owned(),
        (Metric::Multi, _) => format!("{number} pushes"),
        _ => count(number, "move"),
    }
}

/// Why a puzzle is solvable or not, safe for a terminal.
fn solvability(puzzle: &Puzzle) -> String {
    escape(&puzzle.check().to_string())
}

/// What is known of the shortest length, as a phrase.
pub fn bounds(answer: &Answer) -> String {
    let (least, moves) = (answer.lower_bound, |number| length(number, answer.metric));
    match (answer.status, answer.length()) {
        (Status::Unsolvable, _) => "unsolvable".to_owned(),
        (Status::Optimal, _) => format!("{}, proven shortest", moves(least)),
        (_, Some(best)) => format!("{}; at least {least} are needed", moves(best)),
        (_, None) => format!("no solution found; at least {} are needed", moves(least)),
    }
}

/// The end of a sentence about a limit.
pub fn remedy(stop: Stop) -> &'static str {
    match stop {
        Stop::Memory => "; raise --memory-limit to go further",
        Stop::Time => "; raise --time-limit to go further",
        _ => "",
    }
}

pub fn stats_line(answer: &Answer) -> String {
    let stats = &answer.stats;
    let Stats { solver, heuristic, estimate, generated, expanded, peak_stored, .. } = stats;
    let mut line = format!(
        "solver={solver} heuristic={heuristic} estimate={estimate} generated={generated} \
         expanded={expanded} peak_stored={peak_stored} setup_seconds={:.6} search_seconds={:.6}",
        stats.setup.as_secs_f64(),
        stats.search.as_secs_f64(),
    );
    line.extend(stats.max_depth.map(|depth| format!(" max_depth={depth}")));
    line.extend(stats.peak_frontier.map(|boards| format!(" peak_frontier={boards}")));
    line.extend(answer.branching_factor().map(|factor| format!(" branching_factor={factor:.3}")));
    line
}
