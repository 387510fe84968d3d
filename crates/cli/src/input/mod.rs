//! Turns arguments, files, images or standard input into batches of puzzles.
//!
//! A batch is whatever is waiting, so a line from another program is answered at once, and a file is
//! solved thousands of boards at a time in flat memory.

mod batch;
mod feed;
mod goal;
mod image;
mod sources;

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use npuzzle_solvers::{Puzzle, ReadOptions};

use crate::args::{Boards, flag_for_word};
use crate::exit::Exit;
use crate::session::Session;
pub use batch::{Batch, Skipped};
pub use feed::{BYTE_ORDER_MARK, decoded};
use sources::Sources;
pub use sources::open_text;

const HINT: &str = "\
Type or paste a board, with 0 or x for the blank: one row to a line, or all on
one line like 2 3 4 1 5 x 7 6 8. If it is not square, use one line with /
between the rows. Ctrl-C quits; npuzzle --help says more.";

/// How many boards a command takes. A person at a terminal need not end the input after the only one.
#[derive(Clone, Copy, PartialEq)]
pub enum Wants {
    One,
    Many,
    /// Many, and the reading of an image even if it is not sure.
    EvenUnsure,
}

/// Shows `handle` each batch, until the input ends, an error comes or Ctrl-C is pressed. The exit
/// code says whether bad boards were skipped.
pub fn each_batch(
    boards: &Boards,
    wants: Wants,
    session: &Session,
    mut handle: impl FnMut(&Batch) -> Result<()>,
) -> Result<Exit> {
    let mut options = session.abandonable(|| {
        boards.goal.options(boards.size, boards.blank.clone(), &boards.variant, &session.terminal)
    })?;
    (options.pairs, options.keep_going) = (boards.pairs, boards.keep_going);
    let hints = session.abandonable(|| boards.hints())?;
    let (words, files) = match boards.named_files() {
        Some(files) => (&[][..], files),
        None => (&boards.words[..], &boards.file[..]),
    };
    let words: Vec<String> = words.iter().map(|it| it.to_string_lossy().into()).collect();
    let text = (!words.is_empty()).then(|| text_of(&words, &options)).transpose()?;
    let files = if files.is_empty() { vec!["-".into()] } else { files.to_vec() };
    let typed = text.is_none() && files.iter().any(|it| it == "-") && io::stdin().is_terminal();
    if typed {
        session.terminal.line(HINT);
    }

    // Reading has a thread of its own, which is left behind if it still waits at the end.
    let (sender, batches) = mpsc::sync_channel(1);
    let takes_unsure = wants == Wants::EvenUnsure;
    let sources = Sources { options, hints, takes_unsure, are_several: files.len() > 1 };
    let read = move || {
        let send = &mut |batch| sender.send(batch).is_ok();
        match text {
            Some(text) => sources.read_text(io::Cursor::new(text), None, "", send),
            None => files.iter().all(|path| sources.read_file(path, send)),
        }
    };
    let reading = std::thread::Builder::new().spawn(read).context("cannot start a thread")?;

    let mut exit = Exit::Answered;
    while !session.is_interrupted() {
        let batch = match batches.recv_timeout(Duration::from_millis(50)) {
            Ok(batch) => batch,
            Err(RecvTimeoutError::Disconnected) => {
                // A panic there must not pass for the end of the input.
                reading.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                break;
            }
            Err(RecvTimeoutError::Timeout) => {
                session.terminal.rest();
                continue;
            }
        };
        batch.notes.iter().for_each(|note| session.terminal.note(note));
        if let Some(image) = &batch.image {
            image::tell(image, takes_unsure, &session.terminal);
        }
        session.terminal.work();
        handle(&batch)?;
        session.out().flush()?;
        if let Some(skipped) = &batch.skipped {
            session.terminal.note(&skipped.complaint);
            exit = Exit::BadInput;
        }
        match (batch.error, &words[..]) {
            (Some(_), [word]) if Path::new(word).is_file() => {
                bail!("to read the file, give -f {word}")
            }
            (Some(_), [word]) if is_file_name(word) => {
                bail!("{word} is no board, and no such file exists")
            }
            (Some(error), _) => return Err(error),
            _ if typed && wants == Wants::One && !batch.puzzles.is_empty() => break,
            _ => {}
        }
    }
    Ok(exit)
}

/// The text that the arguments make. They are one line, unless each is a board of a pair.
fn text_of(words: &[String], options: &ReadOptions) -> Result<String> {
    let first = words[0].split_whitespace().next().unwrap_or_default();
    let may_be_tile = options
        .goal
        .as_ref()
        .and_then(|it| it.as_str())
        .is_some_and(|it| it == "sorted" || it.contains(first));
    if let Some(flag) = flag_for_word(first).filter(|_| !may_be_tile) {
        bail!("`{first}` is not part of a board; leave it out, or give solve {flag}");
    }
    let is_board = || {
        let mut any_tiles = options.clone();
        (any_tiles.goal, any_tiles.size, any_tiles.pairs) = (Some("sorted".into()), None, false);
        Puzzle::from_value(&words[0].as_str().into(), &any_tiles).is_ok()
    };
    let are_boards = options.pairs && words.len().is_multiple_of(2) && is_board();
    Ok(words.join(if are_boards { "\n" } else { " " }))
}

fn is_file_name(word: &str) -> bool {
    let extension = Path::new(word).extension().and_then(|extension| extension.to_str());
    extension.is_some_and(|text| text.len() > 1 && text.chars().all(char::is_alphabetic))
}
