//! `npuzzle solve`.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::{Result, ensure};
use npuzzle_solvers::report::words::bounds;
use npuzzle_solvers::{Algorithm, Answer, Metric, Notation, Puzzle, Request, Status, Stop};

use super::refusals;
use crate::args::{Format, Solve, TraceFormat, refusal};
use crate::exit::Exit;
use crate::formats::answer::Printing;
use crate::formats::{self, Solved};
use crate::input::{self, Batch, Wants};
use crate::outputs::OutputFile;
use crate::session::Session;

pub fn run(flags: &Solve, session: &Session) -> Result<Exit> {
    let request = request(flags);
    let solver = session.solver(&flags.limits).with(request.clone()).map_err(refusal)?;
    let solver = if flags.format == Format::Count { solver.any_solution() } else { solver };
    let mut trace_file = flags.trace_file.as_ref().map(OutputFile::open).transpose()?;

    let (mut exit, mut answered) = (Exit::Answered, 0);
    let just_one = flags.format == Format::Svg;
    let wants = if just_one { Wants::One } else { Wants::Many };
    let read = input::each_batch(&flags.boards, wants, session, |batch| {
        if is_bare(flags) && batch.skipped.is_none() {
            let mut lines = Vec::new();
            if solver.look_up_batch(&batch.puzzles, |moves| {
                formats::answer::bare_line(&mut lines, moves, flags.format)
            }) {
                batch.puzzles.iter().for_each(|_| session.terminal.count_board());
                return Ok(session.out().write_all(&lines)?);
            }
        }
        let mut earlier = answered;
        let (puzzles, refused) = refusals::accepted(batch, |puzzle| {
            ensure!(
                !just_one || earlier == 0,
                "--format svg draws one board, and this is a second"
            );
            earlier += 1;
            refusals::by_flags(&request, flags.notation, puzzle)
        });
        let mut written = Ok(());
        solver.solve_batch(puzzles, |index, answer| {
            let step =
                trace(flags, session, batch, index, answer, trace_file.as_mut()).and_then(|()| {
                    Ok(deliver(flags, &request, session, batch, index, answer, answered == 0)?)
                });
            written = step.map(|step| exit = exit.max(step));
            answered += 1;
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        written.and(refused)?;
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

/// Whether all that is printed of an answer is its length, or its moves as they are.
fn is_bare(flags: &Solve) -> bool {
    matches!(flags.format, Format::Count | Format::Moves)
        && flags.notation == Notation::Blank
        && !flags.stats
}

fn request(flags: &Solve) -> Request {
    let mut request = flags.counting.request();
    (request.algorithm, request.heuristic) = (flags.solver, flags.heuristic);
    (request.optimal, request.all, request.improve) = (flags.optimal, flags.all, flags.improve);
    (request.order, request.goal_test) = (flags.conventions.order, flags.conventions.goal_test);
    (request.weight, request.trace) = (flags.weight, flags.trace.map(|_| flags.trace_limit));
    (request.stages, request.depth_limit) = (flags.staging.stages, flags.conventions.depth_limit);
    request
}

/// Writes an answer's trace, if it has one, to `--trace-file` or else to standard error.
fn trace(
    flags: &Solve,
    session: &Session,
    batch: &Batch,
    index: usize,
    answer: &Answer,
    file: Option<&mut OutputFile>,
) -> Result<()> {
    let Some((trace, format)) = answer.trace.as_deref().zip(flags.trace) else { return Ok(()) };
    let (origin, mut text) = (&batch.origins[index], Vec::new());
    let solved = Solved { puzzle: &batch.puzzles[index], id: origin.id.as_deref(), answer };
    match format {
        TraceFormat::Text => formats::trace::text(&mut text, &solved, trace)?,
        TraceFormat::Json => formats::trace::events(&mut text, &solved, trace, flags.notation)?,
        TraceFormat::Dot => formats::dot::write(&mut text, &solved, trace, flags.notation)?,
    }
    session.out().flush()?;
    let Some(file) = file else {
        session.terminal.line(String::from_utf8_lossy(&text).trim_end());
        return Ok(());
    };
    if let Some(message) = formats::trace::truncation(trace) {
        session.terminal.note(&format!("{}: {message}", batch.place(index)));
    }
    file.write(&text)
}

fn deliver(
    flags: &Solve,
    request: &Request,
    session: &Session,
    batch: &Batch,
    index: usize,
    answer: &Answer,
    is_first: bool,
) -> io::Result<Exit> {
    let (puzzle, origin) = (&batch.puzzles[index], &batch.origins[index]);
    let mut out = session.out();
    formats::answer::write(
        &mut *out,
        &Solved { puzzle, id: origin.id.as_deref(), answer },
        Printing {
            format: flags.format,
            notation: flags.notation,
            all: flags.all,
            stats: flags.stats,
        },
        is_first,
    )?;
    session.terminal.count_board();

    let shortfall = shortfall(flags, request, puzzle, answer);
    let shows_stats = flags.stats && flags.format != Format::Json;
    // An answer may wait in the buffer only if the next one is sure to follow at once.
    let next_is_small =
        batch.puzzles.get(index + 1).is_some_and(|next| Algorithm::Table.fits(next.size()));
    let is_brisk = next_is_small && answer.stats.search < Duration::from_millis(1);
    if !is_brisk || shows_stats || shortfall.is_some() {
        out.flush()?;
    }
    if shows_stats {
        session.terminal.line(&formats::answer::stats_line(answer));
    }
    let (used, size) = (answer.stats.heuristic, puzzle.size());
    let was_searched = answer.status != Status::Unsolvable;
    if let Some(kind) = request.heuristic.filter(|&kind| kind != used && was_searched) {
        if puzzle.is_variant() {
            session.terminal.note(&format!("{kind} knows no walls or costs; {used} was used"));
        } else if !kind.fits(size) {
            session
                .terminal
                .note(&format!("there are no {kind} for {size} boards; {used} was used"));
        }
    }
    let Some(shortfall) = shortfall else { return Ok(Exit::Answered) };
    session.terminal.note(&format!("{}: {shortfall}", batch.place(index)));
    Ok(Exit::Limit)
}

/// How the answer falls short of what was asked for, and the flag that helps.
fn shortfall(flags: &Solve, request: &Request, puzzle: &Puzzle, answer: &Answer) -> Option<String> {
    let is_settled = matches!(answer.status, Status::Optimal | Status::Unsolvable);
    let Some(stop) = answer.stopped.filter(|_| !is_settled || flags.all) else {
        if is_settled || flags.format != Format::Count {
            return None;
        }
        let ignores_costs = answer.metric == Metric::Cost && request.search().ignores_costs();
        let advice = if request.proves_shortest() && !ignores_costs {
            "add --optimal"
        } else if request.stages.is_some() {
            "give --optimal in place of --stages"
        } else {
            "use --solver auto, with no --weight,"
        };
        return Some(format!(
            "{}; {advice} to prove the shortest, or use --format moves for this solution",
            bounds(answer)
        ));
    };
    let advice = match (stop, request.search()) {
        (Stop::Memory, search) if !search.fits(puzzle.size()) => {
            let size = puzzle.size();
            return Some(format!(
                "a table of every {size} board cannot fit in memory; use --solver auto or idastar"
            ));
        }
        (Stop::Memory, search) if search.stores_boards() => {
            "; this solver keeps every board that it meets, so use --solver auto or idastar, or \
             raise --memory-limit"
        }
        _ => formats::remedy(stop),
    };
    let unlisted = if flags.all { " before every shortest solution was found" } else { "" };
    Some(format!("{stop}{unlisted} ({}){advice}", bounds(answer)))
}
