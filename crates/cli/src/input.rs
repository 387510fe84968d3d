//! Turns arguments, files or standard input into batches of puzzles.
//!
//! A batch is whatever one read completes, so a line from another program is answered at once, and
//! a file is solved thousands of boards at a time in flat memory.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use npuzzle_solvers::{Found, Goal, GoalMismatch, Grid, Puzzle, Reader, Size};

use crate::args::{Boards, GoalFlag};
use crate::session::Session;

const HINT: &str = "\
Type or paste a board, with 0 or x for the blank: one row to a line, or all on
one line like 2 3 4 1 5 x 7 6 8. If it is not square, use one line with /
between the rows. Ctrl-C quits; npuzzle --help says more.";
/// The lines of one paste arrive within this time.
const PASTE_TIME: Duration = Duration::from_millis(100);

/// Boards that were read together.
#[derive(Default)]
pub struct Batch {
    pub puzzles: Vec<Puzzle>,
    pub origins: Vec<Origin>,
    notes: Vec<String>,
    /// What ended the input, after these boards.
    error: Option<anyhow::Error>,
}

/// Where a board came from.
pub struct Origin {
    pub id: Option<String>,
    pub line: usize,
}

impl GoalFlag {
    pub fn parse(&self, size: Option<Size>) -> Result<Goal> {
        let rule = "--goal must be blank-last, blank-first, spiral or a board";
        ensure!(self.text.contains(char::is_numeric) || self.text.parse::<Goal>().is_ok(), rule);
        Goal::parse_sized(&self.text, size).context(rule)
    }

    /// The goal, and the size that `size` or else the goal gives.
    pub fn with_size(&self, size: Option<Size>, default_side: usize) -> Result<(Goal, Size)> {
        let goal = self.parse(size)?;
        let own = if let Goal::Custom(grid) = &goal { Some(grid.size()) } else { None };
        Ok((goal, size.or(own).unwrap_or(Size::new(default_side, default_side)?)))
    }
}

/// UTF-8 from text that is UTF-8, or UTF-16 with a byte-order mark.
pub fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// Shows `handle` each batch, until the input ends, an error comes or Ctrl-C is pressed. With
/// `just_one`, a person at a terminal need not end the input.
pub fn each_batch(
    boards: &Boards,
    just_one: bool,
    session: &Session,
    mut handle: impl FnMut(&Batch) -> Result<()>,
) -> Result<()> {
    let source = Source { goal: boards.goal.parse(boards.size)?, size: boards.size };
    let mut take = |batch: Batch| {
        batch.notes.iter().for_each(|note| session.terminal.note(note));
        session.terminal.work();
        handle(&batch)?;
        session.out().flush()?;
        batch.error.map_or(Ok(()), Err)
    };
    if !boards.words.is_empty() {
        let words: Vec<_> = boards.words.iter().map(|word| word.to_string_lossy()).collect();
        let mut batches = Vec::new();
        source.read(words.join(" ").as_bytes(), "", false, |batch| {
            batches.push(batch);
            true
        });
        return batches.into_iter().try_for_each(take).map_err(|error| match &words[..] {
            [word] if Path::new(&**word).is_file() => anyhow!("to read the file, give -f {word}"),
            [word] if is_file_name(word) => anyhow!("{word} is no board, and no such file exists"),
            _ => error,
        });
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
            Ok(batch) if typed && just_one && !batch.puzzles.is_empty() => return take(batch),
            Ok(batch) => take(batch).inspect_err(|_| {
                std::thread::sleep(if typed { PASTE_TIME } else { Duration::ZERO });
            })?,
            Err(RecvTimeoutError::Timeout) => session.terminal.rest(),
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    Ok(())
}

fn is_file_name(word: &str) -> bool {
    let extension = Path::new(word).extension().and_then(|extension| extension.to_str());
    extension.is_some_and(|text| text.len() > 1 && text.chars().all(char::is_alphabetic))
}

struct Source {
    goal: Goal,
    size: Option<Size>,
}

impl Source {
    fn read_files(&self, files: &[PathBuf], typed: bool, mut send: impl FnMut(Batch) -> bool) {
        for path in files {
            let name = format!("{}: ", path.display());
            let goes_on = match (path != "-").then(|| File::open(path)) {
                None => self.read(decoded(io::stdin()), "", typed, &mut send),
                Some(Ok(file)) => self.read(decoded(file), &name, false, &mut send),
                Some(Err(error)) => {
                    let error = Some(anyhow!("cannot read {name}{error}"));
                    send(Batch { error, ..Batch::default() });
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
        &self,
        mut text: impl Read,
        name: &str,
        typed: bool,
        mut send: impl FnMut(Batch) -> bool,
    ) -> bool {
        let mut reader = Some(Reader::new(self.size).interactive(typed));
        let mut buffer = vec![0; 1 << 16];
        while let Some(mut open) = reader.take() {
            let mut batch = Batch::default();
            let keep = |found| batch.add(found, &self.goal, name);
            let result = match text.read(&mut buffer) {
                Ok(0) => open.finish(keep).map_err(|error| anyhow!("{name}{error}")),
                Ok(length) => {
                    let result = open.push(&buffer[..length], keep);
                    reader = Some(open);
                    result.map_err(|error| anyhow!("{name}{error}"))
                }
                Err(error) => Err(anyhow!("cannot read {name}{error}")),
            };
            batch.error = batch.error.or(result.err());
            let failed = batch.error.is_some();
            let has_news = failed || !batch.puzzles.is_empty() || !batch.notes.is_empty();
            if (has_news && !send(batch)) || failed {
                return false;
            }
        }
        true
    }
}

impl Batch {
    /// Copying the last board's goal is quicker than making it again.
    fn puzzle(&self, start: Grid, goal: &Goal) -> Result<Puzzle, GoalMismatch> {
        match self.puzzles.last().filter(|last| last.size() == start.size()) {
            Some(last) => Puzzle::between(start, last.goal().clone()),
            None => Puzzle::new(start, goal),
        }
    }

    fn add(&mut self, found: Found, goal: &Goal, name: &str) {
        match found {
            _ if self.error.is_some() => {}
            Found::Board(entry) => match self.puzzle(entry.grid, goal) {
                Ok(puzzle) => {
                    self.puzzles.push(puzzle);
                    self.origins.push(Origin { id: entry.id, line: entry.line });
                }
                Err(mismatch) => {
                    self.error = Some(anyhow!("{name}line {}: {mismatch}", entry.line))
                }
            },
            Found::Title { line, excerpt, .. } => {
                let note = format!("{name}line {line}: skipped `{excerpt}` as a title or header");
                self.notes.push(note);
            }
            Found::Doubtful { line, .. } => {
                let advice = "if it only numbers the columns, put a # before it";
                self.notes.push(format!("{name}line {line}: read as a board; {advice}"));
            }
            _ => {}
        }
    }
}
