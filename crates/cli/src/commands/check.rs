//! `npuzzle check`.

use std::io::Write;

use crate::args::{Check, Report};
use crate::exit::Exit;
use crate::formats::{self, json};
use crate::input::{self, Wants};
use crate::session::Session;
use crate::terminal::escape;

pub fn run(flags: &Check, session: &Session) -> anyhow::Result<Exit> {
    let mut exit = Exit::Answered;
    let read = input::each_batch(&flags.boards, Wants::Many, session, |batch| {
        let mut out = session.out();
        for (puzzle, origin) in batch.puzzles.iter().zip(&batch.origins) {
            let check = puzzle.check();
            let reasons = || escape(&format!("{check} {}", check.inversion_rule()));
            match (flags.format, origin.id.as_deref()) {
                (Report::Json, id) => json::check(&mut *out, puzzle, id, &check)?,
                (Report::Text, None) => writeln!(out, "{}", reasons())?,
                (Report::Text, Some(id)) => writeln!(out, "{} ({})", reasons(), escape(id))?,
            }
            if !check.solvable {
                exit = Exit::No;
            }
        }
        Ok(formats::skipped(&mut *out, batch, flags.format == Report::Json)?)
    })?;
    Ok(exit.max(read))
}
