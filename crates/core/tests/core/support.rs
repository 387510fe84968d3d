//! Random boards, and a reader that keeps everything.

use std::ops::RangeInclusive;

use npuzzle_core::{Entry, Found, Grid, Move, Note, Partner, ReadError, ReadOptions, Reader, Size};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The same cases on every run, and no files written.
pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(15);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

pub fn size(text: &str) -> Size {
    text.parse().unwrap()
}

pub fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

pub fn numbers(grid: &Grid) -> Vec<u16> {
    grid.tiles().iter().map(|tile| tile.number()).collect()
}

/// Shuffled boards, and nearly sorted ones, whose top rows are often a smaller board.
pub fn grids_of(size: Size) -> impl Strategy<Value = Grid> {
    let sorted: Vec<u16> = (0..size.area() as u16).collect();
    (Just(sorted).prop_shuffle(), 0..2 * size.height()).prop_map(move |(mut numbers, top)| {
        if top < size.height() {
            numbers.sort_by_key(|&number| usize::from(number) >= top * size.width());
        }
        Grid::new(size, &numbers).unwrap()
    })
}

pub fn grids(
    widths: RangeInclusive<usize>,
    heights: RangeInclusive<usize>,
) -> impl Strategy<Value = Grid> {
    (widths, heights).prop_flat_map(|(width, height)| grids_of(Size::new(width, height).unwrap()))
}

pub fn moves() -> impl Strategy<Value = Vec<Move>> {
    prop::collection::vec(prop::sample::select(&Move::ALL[..]), 0..60)
}

/// Every arrangement of a size, in dictionary order.
pub fn arrangements(size: Size) -> Vec<Grid> {
    let mut all = vec![Vec::new()];
    for _ in size.cells() {
        let longer = |start: Vec<u16>| {
            let unused = (0..size.area() as u16).filter(|number| !start.contains(number));
            unused.map(|number| [&start[..], &[number]].concat()).collect::<Vec<_>>()
        };
        all = all.into_iter().flat_map(longer).collect();
    }
    all.iter().map(|numbers| Grid::new(size, numbers).unwrap()).collect()
}

/// All that a reader handed over, and the error that stopped it.
#[derive(Debug, Default, PartialEq)]
pub struct Outcome {
    /// Boards, and the bad boards that it went past.
    pub found: Vec<Found>,
    pub notes: Vec<Note>,
    pub error: Option<ReadError>,
}

impl Outcome {
    pub fn keep(&mut self, found: Found) {
        match found {
            Found::Note(note) => self.notes.push(note),
            other => self.found.push(other),
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.found
            .iter()
            .filter_map(|it| if let Found::Board(entry) = it { Some(entry) } else { None })
    }

    pub fn boards(&self) -> Vec<String> {
        self.entries().map(|entry| entry.puzzle.start().to_string()).collect()
    }
}

/// The options that some flags stand for: `pairs`, `keep`, `WxH`, `goal=NAME` and `blank=SYMBOL`.
pub fn options(flags: &str) -> ReadOptions {
    let mut options = ReadOptions::default();
    for flag in flags.split_whitespace() {
        match flag.split_once('=') {
            Some(("goal", name)) => options.goal = Some(name.into()),
            Some(("wall", symbol)) => options.wall = Some(symbol.to_owned()),
            Some((_, symbol)) => options.blank = Some(symbol.to_owned()),
            None if flag == "pairs" => options.pairs = true,
            None if flag == "keep" => options.keep_going = true,
            None => options.size = Some(size(flag)),
        }
    }
    options
}

/// Reads pieces of text, with a pause after each if there is a partner.
pub fn read_pieces<'a>(
    pieces: impl IntoIterator<Item = &'a [u8]>,
    options: &ReadOptions,
    partner: Option<Partner>,
) -> Outcome {
    let mut outcome = Outcome::default();
    let mut keep = |found| outcome.keep(found);
    let result = Reader::with(options).and_then(|mut reader| {
        for piece in pieces {
            reader.push(piece, &mut keep)?;
            partner.map_or(Ok(()), |partner| reader.pause(partner, &mut keep))?;
        }
        reader.finish(&mut keep)
    });
    // A board that waits for its goal has its notes late.
    outcome.notes.sort_by_key(ToString::to_string);
    outcome.notes.sort_by_key(|note| note.line);
    Outcome { error: result.err(), ..outcome }
}

/// Reads a file.
pub fn read_with(options: &ReadOptions, text: &str) -> Outcome {
    read_pieces([text.as_bytes()], options, None)
}

/// Reads text that may start with `--size WxH` and a space.
pub fn read(text: &str) -> Outcome {
    let sized = text.strip_prefix("--size ").and_then(|rest| rest.split_once(' '));
    let (flags, text) = sized.unwrap_or(("", text));
    read_with(&options(flags), text)
}
