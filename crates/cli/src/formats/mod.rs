//! The ways to print an answer. None of them changes the search.

pub mod comparison;
mod csv;
mod dot;
pub mod hint;
pub mod json;
mod steps;
pub mod svg;
pub mod text;
pub mod trace;
pub mod verdict;

use std::io::{self, Write};

use npuzzle_solvers::{Answer, Move, Puzzle, Stats, Status, Stop};

use crate::args::{Format, Solve};
use crate::input::Batch;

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
    flags: &Solve,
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
                out.write_all(flags.notation.write(solved.puzzle.start(), moves).as_bytes())?;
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

/// What is known of the shortest length, as a phrase.
pub fn bounds(answer: &Answer) -> String {
    let least = answer.lower_bound;
    match (answer.status, answer.length()) {
        (Status::Unsolvable, _) => "unsolvable".to_owned(),
        (Status::Optimal, _) => format!("{}, proven shortest", count(least, "move")),
        (_, Some(length)) => format!("{length} moves; at least {least} are needed"),
        (_, None) => format!("no solution found; at least {least} moves are needed"),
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
