//! Reads one input after another, and collects what the reader finds into batches.

use anyhow::anyhow;
use npuzzle_solvers::{
    Found, Origin, Puzzle, ReadError, ReadOptions, Reader, SAMPLE_BYTES, Setting, advice_phrase,
    advise,
};

use super::feed::{BYTE_ORDER_MARK, Feed, Then};
use crate::screenshot::Screenshot;

/// The text of one batch: a few thousand small boards.
const BATCH_BYTES: usize = 1 << 16;

/// Boards that were read together.
#[derive(Default)]
pub struct Batch {
    pub puzzles: Vec<Puzzle>,
    pub origins: Vec<Origin>,
    /// A bad board after these, which `--keep-going` went past.
    pub skipped: Option<Skipped>,
    /// Their input starts with a byte-order mark.
    pub has_mark: bool,
    /// The image that was their input. It has a batch to itself.
    pub image: Option<Image>,
    pub(super) notes: Vec<String>,
    /// What ended the input, after these boards.
    pub(super) error: Option<anyhow::Error>,
}

impl Batch {
    /// Where a board is, for a message: its line, or the name of its image.
    pub fn place(&self, index: usize) -> String {
        match &self.image {
            Some(image) => image.name.strip_suffix(": ").unwrap_or("the image").to_owned(),
            None => format!("line {}", self.origins[index].line),
        }
    }
}

pub struct Image {
    pub screenshot: Screenshot,
    /// What messages about it start with.
    pub(super) name: String,
}

pub struct Skipped {
    pub origin: Origin,
    pub message: String,
    /// The message with its file and line.
    pub complaint: String,
}

/// The reading of one input.
pub struct Collector<'a> {
    options: &'a ReadOptions,
    /// What messages start with.
    name: &'a str,
    /// The start of the input, on which advice is tried, and whether that is all of it so far.
    sample: Vec<u8>,
    is_whole: bool,
    has_advised: bool,
    batch: Batch,
    /// The batches before it, each ended by a bad board.
    ended: Vec<Batch>,
}

impl<'a> Collector<'a> {
    pub fn new(options: &'a ReadOptions, name: &'a str) -> Collector<'a> {
        let (sample, batch, ended) = Default::default();
        Collector { options, name, sample, is_whole: false, has_advised: false, batch, ended }
    }

    /// Says whether the input was read to its end, and `send` wants more.
    pub fn read(mut self, mut feed: Feed, send: &mut dyn FnMut(Batch) -> bool) -> bool {
        let mut reader = Reader::with(self.options).expect("the options have been checked");
        let mut text = Vec::new();
        let result = 'input: loop {
            let then = feed.gather(&mut text);
            let has_room = self.sample.len() < SAMPLE_BYTES;
            self.is_whole = has_room && !matches!(then, Then::More);
            self.sample.extend(if has_room { &text[..] } else { &[] });
            for (index, piece) in text.chunks(BATCH_BYTES).enumerate() {
                if index > 0 && !self.send(None, send) {
                    return false;
                } else if let Err(error) = reader.push(piece, |found| self.add(found)) {
                    break 'input Err(error);
                }
            }
            let paused = match then {
                Then::More => Ok(()),
                Then::Silence(partner) => reader.pause(partner, |found| self.add(found)),
                Then::End => break reader.finish(|found| self.add(found)),
                Then::Failure(error) => {
                    self.send(Some(anyhow!("cannot read {}{error}", self.name)), send);
                    return false;
                }
            };
            if paused.is_err() {
                break paused;
            } else if !self.send(None, send) {
                return false;
            }
        };
        let name = self.name;
        let error = result.err().map(|it| anyhow!("{name}{it}{}", self.advice(&it)));
        error.is_none() & self.send(error, send)
    }

    #[inline]
    fn add(&mut self, found: Found) {
        let name = self.name;
        match found {
            Found::Board(entry) => {
                self.batch.origins.push(entry.origin);
                self.batch.puzzles.push(entry.puzzle);
            }
            Found::Note(note) => {
                self.batch.notes.push(format!("{name}{note}{}", note.advice_phrase(flag)))
            }
            Found::Error(error, origin) => {
                let advice = self.advice(&error);
                let message = format!("{}{advice}", error.message());
                let complaint = format!("{name}{error}{advice}");
                self.batch.skipped = Some(Skipped { origin, message, complaint });
                self.ended.push(std::mem::take(&mut self.batch));
            }
            _ => {}
        }
    }

    /// The flags with which the input reads. They would mend every error, so only the first has them.
    fn advice(&mut self, error: &ReadError) -> String {
        if std::mem::replace(&mut self.has_advised, true) {
            return String::new();
        }
        advice_phrase(&advise(&self.sample, self.is_whole, self.options, error), flag, " ")
    }

    /// Sends the batches so far, and after them any error that ends the input.
    fn send(&mut self, error: Option<anyhow::Error>, send: &mut dyn FnMut(Batch) -> bool) -> bool {
        // The next batch is likely to have about as many boards, and growing would copy them.
        let room = self.batch.puzzles.len() * 9 / 8;
        let (puzzles, origins) = (Vec::with_capacity(room), Vec::with_capacity(room));
        let next = Batch { puzzles, origins, ..Batch::default() };
        let last = Batch { error, ..std::mem::replace(&mut self.batch, next) };
        let has_news = last.error.is_some() || !last.puzzles.is_empty() || !last.notes.is_empty();
        let has_mark = self.sample.starts_with(BYTE_ORDER_MARK.as_bytes());
        let mut batches = self.ended.drain(..).chain(has_news.then_some(last));
        batches.all(|batch| send(Batch { has_mark, ..batch }))
    }
}

/// A setting as a flag that can be pasted into a shell.
pub fn flag(Setting { name, value, .. }: &Setting) -> String {
    let is_plain = |value: &str| value.chars().all(|c| c.is_alphanumeric() || c == '-');
    match value {
        Some(value) if is_plain(value) => format!("--{name} {value}"),
        Some(value) => format!("--{name} '{value}'"),
        None => format!("--{name}"),
    }
}
