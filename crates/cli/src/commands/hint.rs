//! `npuzzle hint`.

use std::io::{self, Write};
use std::ops::ControlFlow;

use anyhow::Result;
use npuzzle_solvers::report::HintReport;
use npuzzle_solvers::{Algorithm, Hint};

use super::refusals;
use crate::args::{self, Format, Report, refusal};
use crate::exit::Exit;
use crate::formats::{self, Solved, json};
use crate::input::{self, Batch, Wants};
use crate::session::Session;

pub fn run(flags: &args::Hint, session: &Session) -> Result<Exit> {
    let mut request = flags.counting.request();
    (request.optimal, request.stages) = (flags.optimal, flags.staging.stages);
    let solver = session.solver(&flags.limits).with(request.clone()).map_err(refusal)?;
    let (mut exit, mut is_first) = (Exit::Answered, true);
    let for_people = flags.format == Report::Text;
    let mut part = |out: &mut dyn Write| {
        let format = if for_people { Format::Text } else { Format::Json };
        formats::part(&mut &mut *out, format, std::mem::take(&mut is_first))
    };
    let read = input::each_batch(&flags.boards, Wants::Many, session, |batch| {
        let mut written = Ok(());
        let (puzzles, refused) = refusals::accepted(batch, |puzzle| {
            refusals::by_flags(&request, flags.notation, puzzle)
        });
        solver.hint_batch(puzzles, |index, hint| {
            let parted = part(&mut *session.out());
            let step = parted.and_then(|()| deliver(flags, session, batch, index, hint));
            written = step.map(|step| exit = exit.max(step));
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        written?;
        refused?;
        if batch.skipped.is_some() {
            part(&mut *session.out())?;
        }
        Ok(formats::skipped(&mut *session.out(), batch, !for_people)?)
    })?;
    // The process is about to end, which frees the tables faster than dropping them would.
    std::mem::forget(solver);
    Ok(exit.max(read))
}

fn deliver(
    flags: &args::Hint,
    session: &Session,
    batch: &Batch,
    index: usize,
    hint: &Hint,
) -> io::Result<Exit> {
    let (puzzle, origin, mut out) = (&batch.puzzles[index], &batch.origins[index], session.out());
    let solved = Solved { puzzle, id: origin.id.as_deref(), answer: &hint.answer };
    match flags.format {
        Report::Text => formats::hint::write(&mut *out, &solved, hint, flags.notation)?,
        Report::Json => {
            json::line(&mut *out, puzzle, solved.id, HintReport::new(puzzle, hint, flags.notation))?
        }
    }
    session.terminal.count_board();
    // A hint may wait in the buffer only if the next one is sure to follow at once.
    let is_brisk = batch.puzzles.get(index + 1).is_some_and(|p| Algorithm::Table.fits(p.size()));
    if !is_brisk || hint.answer.stopped.is_some() {
        out.flush()?;
    }
    let Some(stop) = hint.answer.stopped else { return Ok(Exit::Answered) };
    session.terminal.note(&format!("{}: {stop}{}", batch.place(index), formats::remedy(stop)));
    Ok(Exit::Limit)
}
