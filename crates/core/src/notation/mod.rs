//! Writing and reading sequences of moves.

mod boards;
mod labelled;
mod numbered;
mod words;
mod wrapping;
mod written;

use std::fmt::Write;

pub use words::MovesError;
use words::{MAX_MOVES, arrow, is_number, take_run, tiles, unreadable};
use written::Written;
pub use written::WrittenMoves;

use crate::{Metric, Move, Puzzle, Shown, ShownTile, named_enum};

named_enum! {
    /// A convention for writing moves. Games and judges disagree on which to use.
    #[derive(Default)]
    pub enum Notation {
        /// udlr: where the blank goes.
        #[default]
        Blank = "blank",
        /// UDLR: where the tile slides.
        Tile = "tile",
        /// The tiles that slide.
        Numbers = "numbers",
        /// R2UL3: where tiles slide, and how many.
        Runs = "runs",
    }
}

impl Notation {
    /// Writes moves that are played from `start`, which is a [`Grid`](crate::Grid) or a [`Puzzle`].
    ///
    /// [`Notation::Numbers`] writes a puzzle's labels, so ask first whether it
    /// [suits](Notation::suits) them. It can name no tile for an illegal move, and ends before it.
    ///
    /// ```
    /// use npuzzle_core::{Grid, Move, Notation};
    ///
    /// let (start, moves): (Grid, _) = ("1 2 3/4 0 6/7 5 8".parse()?, [Move::Down, Move::Right]);
    /// assert_eq!(Notation::Blank.write(&start, &moves), "dr");
    /// assert_eq!(Notation::Tile.write(&start, &moves), "UL");
    /// assert_eq!(Notation::Numbers.write(&start, &moves), "5 8");
    /// assert_eq!(Notation::Runs.write(&start, &[Move::Left, Move::Right, Move::Right]), "RL2");
    /// # Ok::<(), npuzzle_core::ReadError>(())
    /// ```
    pub fn write<'a>(self, start: impl Into<Shown<'a>>, moves: &[Move]) -> String {
        // Collecting bytes needs no check of the length at each letter.
        let ascii = |letters| String::from_utf8(letters).expect("the letters are ASCII");
        let mut text = String::new();
        match self {
            Notation::Blank => text = ascii(moves.iter().map(|m| m.letter() as u8).collect()),
            Notation::Tile => text = ascii(moves.iter().map(|m| tile_letter(m) as u8).collect()),
            Notation::Numbers => {
                let start: Shown = start.into();
                let has_space = |tile: &ShownTile| tile.to_string().contains(char::is_whitespace);
                let has_spaces = start.labels.is_some() && start.cells().iter().any(has_space);
                let (separator, mut board) =
                    (if has_spaces { ", " } else { " " }, start.board.clone());
                for slide in moves.iter().map_while(|&direction| board.slide(direction)) {
                    write!(text, "{}", start.tile(slide.tile)).expect("a string takes any text");
                    text.push_str(separator);
                }
                text.truncate(text.len().saturating_sub(separator.len()));
            }
            Notation::Runs => {
                for run in Metric::Multi.split(moves) {
                    text.push(tile_letter(&run[0]));
                    if run.len() > 1 {
                        write!(text, "{}", run.len()).expect("a string takes any text");
                    }
                }
            }
        }
        text
    }

    /// Refuses [`Notation::Numbers`] for a puzzle with twins, where a label names no one tile.
    #[inline]
    pub fn suits(self, puzzle: &Puzzle) -> Result<(), MovesError> {
        let Some(labels) = puzzle.labels().filter(|_| self == Notation::Numbers) else {
            return Ok(());
        };
        let label = puzzle.twin().map(|twin| labels.of_tile(twin).to_string());
        label.map_or(Ok(()), |label| Err(MovesError::Twins(crate::read::excerpt(&label))))
    }

    /// Whether a letter is where a tile slides, which is the opposite of where the blank goes.
    pub fn follows_tiles(self) -> bool {
        matches!(self, Notation::Tile | Notation::Runs)
    }

    /// Reads moves: letters in either case, repeat counts (`R2U2L`), words (`['Up', 'Left']`) or
    /// arrows, which may follow their own count. Steps may be numbered (`1. Down`). Text that holds
    /// only numbers is read as [`Notation::Numbers`], and so is text that names tile and direction
    /// (`4L-5U`).
    pub fn read(self, text: &str) -> Result<WrittenMoves, MovesError> {
        let text = numbered::without_step_numbers(text);
        // In `Down → Right` the arrow only leads on.
        let has_letters = text.contains(char::is_alphabetic);
        let is_separator = |c: char| !c.is_alphanumeric() && (has_letters || arrow(c).is_none());
        let words = text.split(is_separator).filter(|w| !w.is_empty() && !numbered::is_filler(w));
        let is_numbers = words.clone().next().is_some() && words.clone().all(is_number);
        let written = match self == Notation::Numbers || is_numbers {
            true => tiles(words.clone()).map(Written::Tiles),
            false => self.directions(words.clone()).map(Written::Directions),
        };
        let with_tiles = |error| numbered::tiles_with_directions(words).ok_or(error);
        written.or_else(|error| with_tiles(error).map(Written::Tiles)).map(WrittenMoves)
    }

    fn directions<'a>(self, words: impl Iterator<Item = &'a str>) -> Result<Vec<Move>, MovesError> {
        let mut words = words.peekable();
        let (mut moves, total) = (Vec::new(), words.next_if(|word| is_number(word)));
        for word in words {
            let lower = word.to_lowercase();
            let mut rest = lower.as_str();
            while !rest.is_empty() {
                let (direction, count) = take_run(&mut rest).ok_or_else(|| unreadable(word))?;
                if count > MAX_MOVES - moves.len() {
                    return Err(MovesError::TooMany);
                }
                let blank = if self.follows_tiles() { direction.opposite() } else { direction };
                moves.resize(moves.len() + count, blank);
            }
        }
        match total {
            Some(total) if total.parse() != Ok(moves.len()) => Err(unreadable(total)),
            _ => Ok(moves),
        }
    }
}

fn tile_letter(direction: &Move) -> char {
    direction.opposite().letter().to_ascii_uppercase()
}
