//! `npuzzle scramble`.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::ops::ControlFlow;

use anyhow::{Result, bail, ensure};
use npuzzle_solvers::{DistanceError, Scrambler};

use crate::args::Scramble;
use crate::exit::Exit;
use crate::session::Session;

pub fn run(flags: &Scramble, session: &Session) -> Result<Exit> {
    let (goal, size) = flags.goal.with_size(flags.size, 3)?;
    let seed = flags.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
    let (count, mut out) = (flags.count, session.out());
    let Some(distance) = flags.distance else {
        let scrambler = Scrambler::new(size, &goal, seed)?;
        let most = scrambler.remaining();
        ensure!(count as u64 <= most, "--count {count}: only {most} shuffled {size} boards exist");
        for puzzle in scrambler.take(count).take_while(|_| !session.is_interrupted()) {
            writeln!(out, "{}", puzzle.start())?;
        }
        return Ok(Exit::Answered);
    };
    ensure!(distance > 0, "--distance 0 is the goal itself; give 1 or more");

    session.terminal.work();
    let (solver, mut written) = (session.solver(session.options(&flags.limits)), Ok(()));
    let result = solver.scramble_at(distance, size, &goal, seed, count, |puzzle| {
        written = writeln!(out, "{}", puzzle.start()).and_then(|()| out.flush());
        session.terminal.count_board();
        let goes_on = written.is_ok() && !session.is_interrupted();
        if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    written?;
    match result {
        Ok(()) => Ok(Exit::Answered),
        Err(error @ (DistanceError::NotFound(_) | DistanceError::Stopped(_))) => {
            session.terminal.note(&format!("--distance {distance} on {size}: {error}"));
            Ok(Exit::Limit)
        }
        Err(error) => bail!("--distance {distance} on {size}: {error}"),
    }
}
