//! `npuzzle scramble`.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};

use anyhow::{Result, bail, ensure};
use npuzzle_solvers::{DistanceError, Goal, Puzzle, Scrambler, Size, Solver};

use crate::args::{Report, Scramble};
use crate::exit::Exit;
use crate::formats::json;
use crate::session::Session;

pub fn run(flags: &Scramble, session: &Session) -> Result<Exit> {
    let (goal, size) = flags.goal.with_size(flags.size, 3)?;
    let seed = flags.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let (solver, count) = (session.solver(session.options(&flags.limits)), flags.count);
    if let Some(distance) = flags.distance {
        ensure!(distance > 0, "--distance 0 is the goal itself; give 1 or more");
        session.terminal.work();
        let Err(error) = at_distance(flags, session, &solver, distance, (size, &goal, seed)) else {
            return Ok(Exit::Answered);
        };
        let error: DistanceError = error.downcast()?;
        let message = format!("--distance {distance} on {size}: {error}");
        ensure!(matches!(error, DistanceError::NotFound(_) | DistanceError::Stopped(_)), message);
        session.terminal.note(&message);
        return Ok(Exit::Limit);
    }
    let scrambler = Scrambler::new(size, &goal, seed)?;
    let most = scrambler.remaining();
    ensure!(count as u64 <= most, "--count {count}: only {most} shuffled {size} boards exist");
    // A few boards fit in what the program needs whatever the limit.
    if count > 1000 && !solver.has_room(scrambler.bytes_for(count as u64)) {
        let cause = "that many boards cannot be kept apart within the memory limit";
        session.terminal.note(&format!("--count {count}: {cause}; raise --memory-limit"));
        return Ok(Exit::Limit);
    }
    let mut out = session.out();
    for puzzle in scrambler.take(count).take_while(|_| !session.is_interrupted()) {
        write(&mut *out, &puzzle, flags)?;
    }
    Ok(Exit::Answered)
}

fn at_distance(
    flags: &Scramble,
    session: &Session,
    solver: &Solver,
    distance: usize,
    (size, goal, seed): (Size, &Goal, u64),
) -> Result<()> {
    let (dealer, mut out) = (solver.scramble_at(distance, size, goal, seed)?, session.out());
    if let Some(most) = dealer.remaining().filter(|&most| most < flags.count) {
        bail!(
            "--count {}: the number of {size} boards at distance {distance} is only {most}",
            flags.count
        );
    }
    for puzzle in dealer.take(flags.count).take_while(|_| !session.is_interrupted()) {
        write(&mut *out, &puzzle?, flags)?;
        out.flush()?;
        session.terminal.count_board();
    }
    Ok(())
}

fn write(out: &mut impl Write, puzzle: &Puzzle, flags: &Scramble) -> io::Result<()> {
    match flags.format {
        Report::Text => writeln!(out, "{}", puzzle.start()),
        Report::Json => json::shuffle(out, puzzle, flags.distance),
    }
}
