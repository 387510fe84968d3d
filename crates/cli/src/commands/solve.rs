//! `npuzzle solve`.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::{Result, bail};
use npuzzle_solvers::{Algorithm, Answer, HeuristicKind, Puzzle, Status, Stop};

use crate::args::{Format, Solve};
use crate::exit::Exit;
use crate::formats::{self, Solved};
use crate::input::{self, Batch, Wants};
use crate::session::Session;

pub fn run(flags: &Solve, session: &Session) -> Result<Exit> {
    let mut options = session.options(&flags.limits);
    options.algorithm = match (flags.solver, flags.heuristic) {
        (None, Some(_)) => Algorithm::IdaStar,
        (Some(named @ (Algorithm::AStar | Algorithm::IdaStar)), _) => named,
        (Some(other), Some(_)) => {
            bail!("--solver {other} takes no --heuristic; use --solver astar or --solver idastar")
        }
        (named, None) => named.unwrap_or_default(),
    };
    options.heuristic = flags.heuristic.unwrap_or_default();
    (options.optimal, options.all, options.improve) = (flags.optimal, flags.all, flags.improve);
    let solver = session.solver(options);

    let (mut exit, mut answered) = (Exit::Answered, 0);
    let just_one = flags.format == Format::Svg;
    let wants =
        Wants { just_one, for_people: matches!(flags.format, Format::Text | Format::Steps) };
    let read = input::each_batch(&flags.boards, wants, session, |batch| {
        let room = if just_one { 1 - answered } else { usize::MAX };
        let mut written = Ok(());
        solver.solve_batch(&batch.puzzles[..batch.puzzles.len().min(room)], |index, answer| {
            let step = deliver(flags, session, batch, index, answer, answered == 0);
            written = step.map(|step| exit = exit.max(step));
            answered += 1;
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        written?;
        if let Some(second) = batch.origins.get(room) {
            bail!("line {}: --format svg draws one board, and this is a second", second.line);
        }
        if batch.skipped.is_some() && !just_one {
            let mut out = session.out();
            formats::part(&mut *out, flags.format, answered == 0)?;
            formats::skipped(&mut *out, batch, flags.format == Format::Json)?;
            if flags.all && flags.format == Format::Moves {
                writeln!(out)?;
            }
            answered += 1;
        }
        Ok(())
    })?;
    // The process is about to end, which frees the tables faster than dropping them would.
    std::mem::forget(solver);
    Ok(exit.max(read))
}

fn deliver(
    flags: &Solve,
    session: &Session,
    batch: &Batch,
    index: usize,
    answer: &Answer,
    is_first: bool,
) -> io::Result<Exit> {
    let (puzzle, origin) = (&batch.puzzles[index], &batch.origins[index]);
    let mut out = session.out();
    formats::write(
        &mut *out,
        &Solved { puzzle, id: origin.id.as_deref(), answer },
        flags,
        is_first,
    )?;
    session.terminal.count_board();

    let shortfall = shortfall(flags, puzzle, answer);
    let shows_stats = flags.stats && flags.format != Format::Json;
    // An answer may wait in the buffer only if the next one is sure to follow at once.
    let next_is_small = batch.puzzles.get(index + 1).is_some_and(|next| next.size().area() <= 10);
    let is_brisk = next_is_small && answer.stats.search < Duration::from_millis(1);
    if !is_brisk || shows_stats || shortfall.is_some() {
        out.flush()?;
    }
    if shows_stats {
        session.terminal.line(&formats::stats_line(&answer.stats));
    }
    let used = answer.stats.heuristic;
    if flags.heuristic == Some(HeuristicKind::Patterns) && used == HeuristicKind::LinearConflict {
        session.terminal.note("there are no patterns above 25 cells; linear-conflict was used");
    }
    let Some(shortfall) = shortfall else { return Ok(Exit::Answered) };
    session.terminal.note(&format!("line {}: {shortfall}", origin.line));
    Ok(Exit::Limit)
}

/// How the answer falls short of what was asked for, and the flag that helps.
fn shortfall(flags: &Solve, puzzle: &Puzzle, answer: &Answer) -> Option<String> {
    let is_settled = matches!(answer.status, Status::Optimal | Status::Unsolvable);
    let Some(stop) = answer.stopped.filter(|_| !is_settled || flags.all) else {
        let advice = "add --optimal to prove the shortest, or use --format moves for this solution";
        let is_unknown = flags.format == Format::Count && !is_settled;
        return is_unknown.then(|| format!("{}; {advice}", formats::bounds(answer)));
    };
    let advice = match (stop, flags.solver) {
        (Stop::Memory, Some(Algorithm::Table)) if puzzle.size().area() > 10 => {
            let size = puzzle.size();
            return Some(format!(
                "a table of every {size} board cannot fit in memory; use --solver auto or idastar"
            ));
        }
        (Stop::Memory, Some(Algorithm::Bfs | Algorithm::Bidirectional | Algorithm::AStar)) => {
            "; this solver keeps every board that it meets, so use --solver auto or idastar, or \
             raise --memory-limit"
        }
        _ => formats::remedy(stop),
    };
    let unlisted = if flags.all { " before every shortest solution was found" } else { "" };
    Some(format!("{stop}{unlisted} ({}){advice}", formats::bounds(answer)))
}
