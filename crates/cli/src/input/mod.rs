//! Turns arguments, files or standard input into batches of puzzles.
//!
//! A batch is whatever is waiting, so a line from another program is answered at once, and a file is
//! solved thousands of boards at a time in flat memory.

mod batch;
mod feed;
mod goal;

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use npuzzle_solvers::{Partner, Puzzle, ReadOptions};

use crate::args::{Boards, flag_for_word};
use crate::exit::Exit;
use crate::session::Session;
use batch::Collector;
pub use batch::{Batch, Skipped};
use feed::Feed;
pub use feed::{BYTE_ORDER_MARK, decoded};

const HINT: &str = "\
Type or paste a board, with 0 or x for the blank: one row to a line, or all on
one line like 2 3 4 1 5 x 7 6 8. If it is not square, use one line with /
between the rows. Ctrl-C quits; npuzzle --help says more.";

/// How many boards a command takes. A person at a terminal need not end the input after the only one.
#[derive(Clone, Copy, PartialEq)]
pub enum Wants {
    One,
    Many,
}

/// Shows `handle` each batch, until the input ends, an error comes or Ctrl-C is pressed. The exit
/// code says whether bad boards were skipped.
pub fn each_batch(
    boards: &Boards,
    wants: Wants,
    session: &Session,
    mut handle: impl FnMut(&Batch) -> Result<()>,
) -> Result<Exit> {
    let mut options =
        session.abandonable(|| boards.goal.options(boards.size, boards.blank.clone()))?;
    (options.pairs, options.keep_going) = (boards.pairs, boards.keep_going);
    let words: Vec<String> = boards.words.iter().map(|it| it.to_string_lossy().into()).collect();
    let text = (!words.is_empty()).then(|| text_of(&words, &options)).transpose()?;
    let files = if boards.file.is_empty() { vec!["-".into()] } else { boards.file.clone() };
    let typed = text.is_none() && files.iter().any(|it| it == "-") && io::stdin().is_terminal();
    if typed {
        session.terminal.line(HINT);
    }

    // Reading has a thread of its own, which is left behind if it still waits at the end.
    let (sender, batches) = mpsc::sync_channel(1);
    let read = move || {
        let send = &mut |batch| sender.send(batch).is_ok();
        match text {
            Some(text) => read_one(Feed::new(io::Cursor::new(text), None), "", &options, send),
            None => files.iter().all(|path| {
                let name =
                    if path == "-" { String::new() } else { format!("{}: ", path.display()) };
                read_one(open(path), &name, &options, send)
            }),
        }
    };
    std::thread::Builder::new().spawn(read).context("cannot start a thread")?;

    let mut exit = Exit::Answered;
    while !session.is_interrupted() {
        let batch = match batches.recv_timeout(Duration::from_millis(50)) {
            Ok(batch) => batch,
            Err(RecvTimeoutError::Disconnected) => break,
            Err(RecvTimeoutError::Timeout) => {
                session.terminal.rest();
                continue;
            }
        };
        batch.notes.iter().for_each(|note| session.terminal.note(note));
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
    let is_board =
        || Puzzle::read(&words[0], Some("sorted"), options.blank.as_deref(), None).is_ok();
    let are_boards = options.pairs && words.len().is_multiple_of(2) && is_board();
    Ok(words.join(if are_boards { "\n" } else { " " }))
}

fn is_file_name(word: &str) -> bool {
    let extension = Path::new(word).extension().and_then(|extension| extension.to_str());
    extension.is_some_and(|text| text.len() > 1 && text.chars().all(char::is_alphabetic))
}

/// Opens a file, or standard input for `-`. Anything but a regular file may have a partner behind it.
fn open(path: &PathBuf) -> io::Result<Feed> {
    let is_file = |file: &File| file.metadata().is_ok_and(|about| about.is_file());
    if path != "-" {
        let file = File::open(path)?;
        let partner = (!is_file(&file)).then_some(Partner::Program);
        return Feed::new(file, partner);
    }
    let partner = match same_file::Handle::stdin() {
        _ if io::stdin().is_terminal() => Some(Partner::Person),
        Ok(handle) if is_file(handle.as_file()) => None,
        _ => Some(Partner::Program),
    };
    Feed::new(io::stdin(), partner)
}

/// Says whether the next input is wanted. Messages start with `name`.
fn read_one(
    feed: io::Result<Feed>,
    name: &str,
    options: &ReadOptions,
    send: &mut dyn FnMut(Batch) -> bool,
) -> bool {
    match feed {
        Ok(feed) => Collector::new(options, name).read(feed, send),
        Err(error) => {
            send(Batch { error: Some(anyhow!("cannot read {name}{error}")), ..Batch::default() });
            false
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn batch_sizes(text: String) -> Vec<usize> {
        let (feed, mut sizes) = (Feed::new(io::Cursor::new(text), None), Vec::new());
        assert!(read_one(feed, "", &ReadOptions::default(), &mut |batch| {
            sizes.push(batch.puzzles.len());
            true
        }));
        sizes
    }

    #[test]
    fn a_small_file_is_one_batch_and_a_large_one_many() {
        let board = "1 2 3 4 5 6 7 0 8\n";
        assert_eq!(batch_sizes(board.repeat(100)), [100]);
        let sizes = batch_sizes(board.repeat(20_000));
        assert!(sizes.len() > 2 && sizes.iter().sum::<usize>() == 20_000, "{sizes:?}");
    }
}
