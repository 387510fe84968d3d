//! `npuzzle read`.

use std::io::Write;

use npuzzle_solvers::report::words::escape;
use npuzzle_solvers::{Found, Reader, Shown};

use crate::args::{Check, Report};
use crate::exit::Exit;
use crate::formats::{self, json, shown};
use crate::input::{self, Wants};
use crate::session::Session;

/// The text reads back: a board a line, with its goal above it wherever that changes.
pub fn run(flags: &Check, session: &Session) -> anyhow::Result<Exit> {
    let mut last_goal = String::new();
    input::each_batch(&flags.boards, Wants::EvenUnsure, session, |batch| {
        let mut out = session.out();
        for (puzzle, origin) in batch.puzzles.iter().zip(&batch.origins) {
            if flags.format == Report::Json {
                match &batch.image {
                    Some(image) => json::write(&mut *out, &image.screenshot)?,
                    None => json::line(&mut *out, puzzle, origin.id.as_deref(), ())?,
                }
                continue;
            }
            let (board, goal) =
                (shown::line(Shown::from(puzzle)), shown::line(Shown::goal(puzzle)));
            if goal != last_goal {
                writeln!(out, "goal: {goal}")?;
                last_goal = goal;
            }
            match origin.id.as_deref().map(escape) {
                Some(id) if is_label(&id) => writeln!(out, "{id}: {board}")?,
                Some(id) => writeln!(out, "{board} # {id}")?,
                None => writeln!(out, "{board}")?,
            }
        }
        Ok(formats::skipped(&mut *out, batch, flags.format == Report::Json)?)
    })
}

/// Whether an id would be read back from before a board. `goal` and `#1` would not.
fn is_label(id: &str) -> bool {
    let (mut reader, mut is_kept) =
        (Reader::with(&Default::default()).expect("no option is wrong"), false);
    let mut see =
        |found| is_kept = matches!(found, Found::Board(it) if it.origin.id.as_deref() == Some(id));
    let read = reader.push(format!("{id}: 1 2/3 0").as_bytes(), &mut see);
    read.and_then(|()| reader.finish(&mut see)).is_ok() && is_kept
}
