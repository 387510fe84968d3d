//! Answers that name tiles by the user's own labels.

use std::collections::{BTreeSet, HashMap};

use super::boards::Trail;
use super::words::{MovesError, unreadable};
use super::written::Written;
use super::{Notation, numbered};
use crate::{Label, Labels, Move, Puzzle, Tile};

/// What may stand for the blank in a list of boards, unless a tile has that label.
const BLANKS: [&str; 5] = ["_", "0", "x", "X", "null"];

/// Labels that are also directions, as `D` and `L` are, count as tiles only if the notation says
/// so, or if they stand among others that are not.
pub(super) fn read(
    notation: Notation,
    text: &str,
    puzzle: &Puzzle,
    labels: &Labels,
) -> Result<Written, MovesError> {
    let dictionary = Dictionary::new(puzzle, labels);
    let found = dictionary.scan(&numbered::without_step_numbers(text));
    let is_direction = |&tile: &Tile| {
        let read = text_of(labels, tile).and_then(|text| Notation::Blank.read(text).ok());
        read.is_some_and(|read| matches!(read.0, Written::Directions(moves) if !moves.is_empty()))
    };
    let numbers = match found {
        Ok(tiles) if tiles.contains(&Tile::BLANK) => return boards(text, &tiles, puzzle),
        Ok(tiles) if notation == Notation::Numbers || !tiles.iter().all(is_direction) => {
            tiles.into_iter().map(Tile::number).collect()
        }
        // Labels that are numbers may come with directions, as in `4L-5U`.
        _ => match notation.read(text).map_err(|error| found.err().unwrap_or(error))?.0 {
            Written::Tiles(written) => written.into_iter().map(|n| dictionary.number(n)).collect(),
            directions => return Ok(directions),
        },
    };
    Notation::Numbers.suits(puzzle)?;
    Ok(Written::Tiles(numbers))
}

fn boards(text: &str, cells: &[Tile], puzzle: &Puzzle) -> Result<Written, MovesError> {
    if !cells.len().is_multiple_of(puzzle.size().area()) {
        return Err(unreadable(text));
    }
    let mut trail = Trail::new(puzzle);
    cells.chunks(puzzle.size().area()).for_each(|board| trail.follow(board));
    trail.finish()
}

fn text_of(labels: &Labels, tile: Tile) -> Option<&str> {
    if let Label::Tile(text) = labels.of_tile(tile) { Some(text) } else { None }
}

fn texts<'a>(puzzle: &'a Puzzle, labels: &'a Labels) -> impl Iterator<Item = (&'a str, Tile)> {
    puzzle.start().tiles().iter().filter_map(|&tile| Some((text_of(labels, tile)?, tile)))
}

/// Finds labels in text. They may hold spaces and punctuation, so the text cannot just be split.
struct Dictionary<'a> {
    tiles: HashMap<&'a str, Tile>,
    lengths: BTreeSet<usize>,
}

impl<'a> Dictionary<'a> {
    fn new(puzzle: &'a Puzzle, labels: &'a Labels) -> Dictionary<'a> {
        let blanks = BLANKS.into_iter().map(|mark| (mark, Tile::BLANK));
        let tiles: HashMap<_, _> = blanks.chain(texts(puzzle, labels)).collect();
        let lengths = tiles.keys().map(|text| text.len()).filter(|&length| length > 0).collect();
        Dictionary { tiles, lengths }
    }

    /// The number of the tile that has this number as its label; one that no tile has, if none does.
    fn number(&self, label: u16) -> u16 {
        self.tiles.get(&*label.to_string()).map_or(u16::MAX, |tile| tile.number())
    }

    /// The tiles that the text names. Besides punctuation, only words as in `slide E up` may stand
    /// between them.
    fn scan(&self, mut text: &str) -> Result<Vec<Tile>, MovesError> {
        let (mut tiles, mut follows_tile) = (Vec::new(), false);
        while let Some(first) = text.chars().next() {
            let word = &text[..text.find(|c: char| !c.is_alphanumeric()).unwrap_or(text.len())];
            let is_direction = || Move::ALL.iter().any(|m| word.eq_ignore_ascii_case(m.name()));
            let length = if let Some((length, tile)) = self.longest_at(text) {
                tiles.push(tile);
                follows_tile = true;
                length
            } else if word.is_empty() {
                first.len_utf8()
            } else if numbered::is_filler(word) || (is_direction() && follows_tile) {
                follows_tile = false;
                word.len()
            } else {
                return Err(unreadable(word));
            };
            text = &text[length..];
        }
        Ok(tiles)
    }

    /// The longest label that starts the text and does not end inside a word, with its length.
    fn longest_at(&self, text: &str) -> Option<(usize, Tile)> {
        self.lengths.iter().rev().find_map(|&length| {
            let (label, rest) = text.split_at_checked(length)?;
            let cuts_word =
                label.ends_with(char::is_alphanumeric) && rest.starts_with(char::is_alphanumeric);
            Some((length, *self.tiles.get(label).filter(|_| !cuts_word)?))
        })
    }
}
