//! `npuzzle proof`.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use npuzzle_solvers::report::words::{bounds, count};
use npuzzle_solvers::{Notation, Piece, PieceResult, Proof, ProofError, Solver};

use crate::args::{self, Boards, Format, Limits, Lines};
use crate::exit::Exit;
use crate::formats::answer::Printing;
use crate::formats::{self, Solved};
use crate::input::{self, Wants};
use crate::session::Session;

const MAX_LINE_BYTES: u64 = 1 << 20;

pub fn run(action: &args::Proof, session: &Session) -> Result<Exit> {
    match action {
        args::Proof::Split { boards, counting, pieces, improve, limits } => {
            let mut request = counting.request();
            request.improve = *improve;
            split(boards, *pieces, &session.solver(limits).with(request)?, session)
        }
        args::Proof::Work { lines, limits } => work(lines, limits, session),
        args::Proof::Join { lines, format, notation } => join(lines, *format, *notation, session),
    }
}

fn split(boards: &Boards, pieces: usize, solver: &Solver, session: &Session) -> Result<Exit> {
    let mut only = None;
    let read = input::each_batch(boards, Wants::One, session, |batch| {
        for (index, puzzle) in batch.puzzles.iter().enumerate() {
            if only.replace(puzzle.clone()).is_some() {
                bail!("{}: a proof is of one board, and this is a second", batch.place(index));
            }
        }
        Ok(())
    })?;
    let Some(puzzle) = only.filter(|_| read == Exit::Answered) else { bail!("give one board") };
    match solver.split_proof(&puzzle, pieces) {
        Err(ProofError::Stopped(stop)) => {
            session.terminal.note(&format!("{stop} before the split{}", formats::remedy(stop)));
            return Ok(Exit::Limit);
        }
        pieces => pieces?.iter().try_for_each(|piece| writeln!(session.out(), "{piece}"))?,
    }
    Ok(Exit::Answered)
}

fn work(lines: &Lines, limits: &Limits, session: &Session) -> Result<Exit> {
    let (solver, mut exit) = (session.solver(limits), Exit::Answered);
    each_line(lines, session, |line, place| {
        let piece: Piece = line.parse().context(place.to_owned())?;
        session.terminal.work();
        let result = solver.work_on(&piece);
        writeln!(session.out(), "{result}")?;
        session.out().flush()?;
        session.terminal.rest();
        if let Some(stop) = result.stopped() {
            let (number, remedy) = (piece.number(), formats::remedy(stop));
            session.terminal.note(&format!("piece {number} is not finished: {stop}{remedy}"));
            exit = Exit::Limit;
        }
        Ok(())
    })?;
    Ok(exit)
}

fn join(lines: &Lines, format: Format, notation: Notation, session: &Session) -> Result<Exit> {
    let mut proof: Option<Proof> = None;
    each_line(lines, session, |line, place| {
        match (line.parse::<PieceResult>(), &mut proof) {
            // A worker that is killed may leave a part of a line.
            (Err(error @ ProofError::Unreadable), _) => {
                session.terminal.note(&format!("{place}: {error}, so it is left out"));
            }
            (Err(error @ ProofError::NotAResult), _) => {
                bail!("{place}: {error}; give it to `npuzzle proof work` first")
            }
            (result, Some(proof)) => {
                result.and_then(|it| proof.add(it)).context(place.to_owned())?
            }
            (result, None) => proof = Some(Proof::new(result.context(place.to_owned())?)),
        }
        Ok(())
    })?;
    let Some(proof) = proof else {
        session.terminal.note("there is no result to join, so every piece is missing");
        return Ok(Exit::Limit);
    };
    let (answer, missing) = (proof.answer(), proof.missing());
    let solved = Solved { puzzle: proof.puzzle(), id: None, answer: &answer };
    let printing = Printing { format, notation, all: false, stats: false };
    formats::answer::write(&mut *session.out(), &solved, printing, true)?;
    session.out().flush()?;
    if missing.is_empty() {
        return Ok(Exit::Answered);
    }
    let numbers: Vec<String> = missing.iter().map(usize::to_string).collect();
    let (pieces, bounds) = (count(missing.len(), "piece"), bounds(&answer));
    session
        .terminal
        .note(&format!("{pieces} missing or unfinished: {} ({bounds})", numbers.join(", ")));
    Ok(Exit::Limit)
}

/// Shows `handle` each line that is not empty, and where it is, until a signal comes.
fn each_line(
    lines: &Lines,
    session: &Session,
    mut handle: impl FnMut(&str, &str) -> Result<()>,
) -> Result<()> {
    let mut paths = [&lines.paths[..], &lines.file].concat();
    paths.extend(paths.is_empty().then(|| PathBuf::from("-")));
    for path in paths {
        let name = if path == *"-" { String::new() } else { format!("{}: ", path.display()) };
        let unreadable = || format!("cannot read {}", path.display());
        let text = session.abandonable(|| input::open_text(&path)).with_context(unreadable)?;
        let mut text = BufReader::new(text);
        for number in (1..).take_while(|_| !session.is_interrupted()) {
            let (mut line, place) = (Vec::new(), format!("{name}line {number}"));
            let read = || text.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line);
            match session.abandonable(read).with_context(unreadable)? as u64 {
                0 => break,
                MAX_LINE_BYTES => bail!("{place}: a line of a proof is under 1 MiB"),
                _ if line.trim_ascii().is_empty() => {}
                _ => handle(&String::from_utf8_lossy(&line), &place)?,
            }
        }
    }
    Ok(())
}
