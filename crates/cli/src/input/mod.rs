//! Turns arguments, files or standard input into batches of puzzles.
//!
//! A batch is whatever one read completes, so a line from another program is answered at once, and
//! a file is solved thousands of boards at a time in flat memory.

mod advice;
mod batch;
mod goal;

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use encoding_rs_io::DecodeReaderBytesBuilder;
use npuzzle_solvers::{Puzzle, Reader, Size};

use crate::args::{Boards, names_solver};
use crate::exit::Exit;
use crate::session::Session;
use batch::Collector;
pub use batch::{Batch, Skipped};

const HINT: &str = "\
Type or paste a board, with 0 or x for the blank: one row to a line, or all on
one line like 2 3 4 1 5 x 7 6 8. If it is not square, use one line with /
between the rows. Ctrl-C quits; npuzzle --help says more.";
/// The lines of one paste arrive within this time.
const PASTE_TIME: Duration = Duration::from_millis(100);

/// What a command wants of its input.
#[derive(Clone, Copy)]
pub struct Wants {
    /// A person at a terminal need not end the input after one board.
    pub just_one: bool,
    /// The output is for people, who may have meant a second board as the goal.
    pub for_people: bool,
}

/// UTF-8 from text that is UTF-8, or UTF-16 with a byte-order mark.
pub fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// Shows `handle` each batch, until the input ends, an error comes or Ctrl-C is pressed. The exit
/// code says whether bad boards were skipped.
pub fn each_batch(
    boards: &Boards,
    wants: Wants,
    session: &Session,
    mut handle: impl FnMut(&Batch) -> Result<()>,
) -> Result<Exit> {
    let mut source = Source {
        goal: session.abandonable(|| boards.goal.checked(boards.size, boards.blank.as_deref()))?,
        blank: boards.blank.clone(),
        size: boards.size,
        pairs: boards.pairs,
        keep_going: boards.keep_going,
        collector: Collector::new(wants.for_people),
    };
    let mut exit = Exit::Answered;
    let mut take = |batch: Batch| {
        batch.notes.iter().for_each(|note| session.terminal.note(note));
        session.terminal.work();
        handle(&batch)?;
        session.out().flush()?;
        if let Some(skipped) = &batch.skipped {
            session.terminal.note(&skipped.complaint);
            exit = Exit::BadInput;
        }
        batch.error.map_or(Ok(()), Err)
    };
    if !boards.words.is_empty() {
        let words: Vec<_> = boards.words.iter().map(|word| word.to_string_lossy()).collect();
        if let Some(name) = words[0].split_whitespace().next().filter(|name| names_solver(name)) {
            let advice = format!("to run that solver, give --solver {}", name.to_lowercase());
            session.terminal.note(&format!("`{name}` is read as the board's id; {advice}"));
        }
        let is_board =
            |word| Puzzle::read(word, Some("sorted"), boards.blank.as_deref(), None).is_ok();
        let are_boards = boards.pairs
            && words.first().is_some_and(|word| is_board(word))
            && words.len() % 2 == 0;
        let (text, mut batches) = (words.join(if are_boards { "\n" } else { " " }), Vec::new());
        source.read(text.as_bytes(), "", Stream::File, |batch| {
            batches.push(batch);
            true
        });
        batches.into_iter().try_for_each(take).map_err(|error| match &words[..] {
            [word] if Path::new(&**word).is_file() => anyhow!("to read the file, give -f {word}"),
            [word] if is_file_name(word) => anyhow!("{word} is no board, and no such file exists"),
            _ => error,
        })?;
        return Ok(exit);
    }

    let files = if boards.file.is_empty() { vec!["-".into()] } else { boards.file.clone() };
    let typed = files.iter().any(|file| file == "-") && io::stdin().is_terminal();
    if typed {
        session.terminal.line(HINT);
    }
    // A read cannot be interrupted, so it has a thread of its own, which is left behind at the end.
    let (sender, batches) = mpsc::sync_channel(1);
    let read = move || {
        source.read_files(&files, typed, |batch| sender.send(batch).is_ok());
        drop(sender);
        // After a bad line, the rest of a paste would be left for the shell to run.
        if typed {
            let _ = io::copy(&mut io::stdin(), &mut io::sink());
        }
    };
    std::thread::Builder::new().spawn(read).context("cannot start a thread")?;
    while !session.is_interrupted() {
        match batches.recv_timeout(Duration::from_millis(50)) {
            Ok(batch) if typed && wants.just_one && !batch.puzzles.is_empty() => {
                take(batch)?;
                break;
            }
            Ok(batch) => take(batch).inspect_err(|_| {
                std::thread::sleep(if typed { PASTE_TIME } else { Duration::ZERO });
            })?,
            Err(RecvTimeoutError::Timeout) => session.terminal.rest(),
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    Ok(exit)
}

fn is_file_name(word: &str) -> bool {
    let extension = Path::new(word).extension().and_then(|extension| extension.to_str());
    extension.is_some_and(|text| text.len() > 1 && text.chars().all(char::is_alphabetic))
}

/// Who is at the other end of the input.
#[derive(Clone, Copy, PartialEq)]
enum Stream {
    /// Nobody: it is all there.
    File,
    /// Perhaps a program that waits for each answer.
    Pipe,
    Terminal,
}

impl Stream {
    fn of(file: &File) -> Stream {
        if file.metadata().is_ok_and(|about| about.is_file()) { Stream::File } else { Stream::Pipe }
    }

    fn of_standard_input() -> Stream {
        #[cfg(unix)]
        let own = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
        #[cfg(windows)]
        let own = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
        own.map_or(Stream::Pipe, |own| Stream::of(&own.into()))
    }
}

struct Source {
    goal: Option<String>,
    blank: Option<String>,
    size: Option<Size>,
    pairs: bool,
    keep_going: bool,
    collector: Collector,
}

impl Source {
    fn read_files(&mut self, files: &[PathBuf], typed: bool, mut send: impl FnMut(Batch) -> bool) {
        for path in files {
            let name = format!("{}: ", path.display());
            let goes_on = match (path != "-").then(|| File::open(path)) {
                None => {
                    let stream = if typed { Stream::Terminal } else { Stream::of_standard_input() };
                    self.read(decoded(io::stdin()), "", stream, &mut send)
                }
                Some(Ok(file)) => self.read(decoded(&file), &name, Stream::of(&file), &mut send),
                Some(Err(error)) => {
                    self.collector.end(Some(anyhow!("cannot read {name}{error}"))).all(&mut send);
                    false
                }
            };
            if !goes_on {
                return;
            }
        }
    }

    /// Whether the text was read to its end, and more is wanted. Messages start with `name`.
    fn read(
        &mut self,
        mut text: impl Read,
        name: &str,
        stream: Stream,
        mut send: impl FnMut(Batch) -> bool,
    ) -> bool {
        let reader = Reader::new(self.size)
            .notes(true)
            .pairs(self.pairs)
            .keep_going(self.keep_going)
            .look_ahead(stream == Stream::File)
            .interactive(stream == Stream::Terminal);
        let reader = reader.labels(self.goal.as_deref(), self.blank.as_deref());
        let mut reader = Some(reader.expect("the goal and the blank have been checked"));
        let (mut buffer, mut unsent) = (vec![0; 1 << 16], 0);
        let explain = |error| anyhow!("{name}{error}{}", advice::for_error(&error));
        while let Some(mut open) = reader.take() {
            let keep = |found| self.collector.add(found, name);
            let result = match text.read(&mut buffer) {
                Ok(0) => open.finish(keep).map_err(explain),
                Ok(length) => {
                    let result = open.push(&buffer[..length], keep);
                    (reader, unsent) = (Some(open), unsent + length);
                    // A file's last board is held until the end, in case a goal follows. Reading on
                    // costs no wait, and lets it be planned and solved with the others.
                    if stream == Stream::File && unsent < buffer.len() && result.is_ok() {
                        continue;
                    }
                    unsent = 0;
                    result.map_err(explain)
                }
                Err(error) => Err(anyhow!("cannot read {name}{error}")),
            };
            let failed = result.is_err();
            if !self.collector.end(result.err()).all(&mut send) || failed {
                return false;
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn batch_sizes(text: impl Read, stream: Stream) -> Vec<usize> {
        let collector = Collector::new(false);
        let mut source = Source {
            goal: None,
            blank: None,
            size: None,
            pairs: false,
            keep_going: false,
            collector,
        };
        let mut sizes = Vec::new();
        assert!(source.read(text, "", stream, |batch| {
            sizes.push(batch.puzzles.len());
            true
        }));
        sizes
    }

    #[test]
    fn a_small_file_is_one_batch_and_a_pipe_never_waits() {
        let board = "1 2 3 4 5 6 7 0 8\n";
        let three_reads = || board.as_bytes().chain(board.as_bytes()).chain(board.as_bytes());
        assert_eq!(batch_sizes(three_reads(), Stream::File), [3]);
        assert_eq!(batch_sizes(three_reads(), Stream::Pipe), [1, 1, 1]);
        let sizes = batch_sizes(board.repeat(20_000).as_bytes(), Stream::File);
        assert!(sizes.len() > 2 && sizes.iter().sum::<usize>() == 20_000, "{sizes:?}");
    }
}
