//! `npuzzle check`.

use std::io::Write;

use npuzzle_solvers::report::CheckReport;
use npuzzle_solvers::report::words::escape;

use crate::args::{Check, Report};
use crate::exit::Exit;
use crate::formats::{self, json};
use crate::input::{self, Wants};
use crate::session::Session;

pub fn run(flags: &Check, session: &Session) -> anyhow::Result<Exit> {
    let mut exit = Exit::Answered;
    let read = input::each_batch(&flags.boards, Wants::Many, session, |batch| {
        let mut out = session.out();
        for (puzzle, origin) in batch.puzzles.iter().zip(&batch.origins) {
            let reasons = || {
                let check = puzzle.check();
                escape(&format!("{check} {}", check.inversion_rule()))
            };
            match (flags.format, origin.id.as_deref()) {
                (Report::Json, id) => json::line(&mut *out, puzzle, id, CheckReport::from(puzzle))?,
                (Report::Text, None) => writeln!(out, "{}", reasons())?,
                (Report::Text, Some(id)) => writeln!(out, "{} ({})", reasons(), escape(id))?,
            }
            if !puzzle.is_solvable() {
                exit = Exit::No;
            }
        }
        Ok(formats::skipped(&mut *out, batch, flags.format == Report::Json)?)
    })?;
    Ok(exit.max(read))
}
