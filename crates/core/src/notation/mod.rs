//! Writing and reading sequences of moves.

mod boards;
mod numbered;
mod written;

use std::fmt::Write;

use written::Written;
pub use written::WrittenMoves;

use crate::{Grid, Move, Puzzle, ReadError};

/// More than the longest answer to any board, and little enough to hold in memory.
const MAX_MOVES: usize = 20_000_000;

/// A convention for writing moves. Games and judges disagree on which to use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// `udlr`: the direction in which the blank goes.
    #[default]
    Blank,
    /// `UDLR`: the direction in which the tile slides.
    Tile,
    /// The numbers of the tiles that slide, with spaces between.
    Numbers,
}

impl Notation {
    /// Writes moves that are played from `start`. [`Notation::Numbers`] can name no tile for an
    /// illegal move, and ends before it.
    ///
    /// ```
    /// use npuzzle_core::{Move, Notation};
    ///
    /// let (start, moves) = ("1 2 3/4 0 6/7 5 8".parse()?, [Move::Down, Move::Right]);
    /// assert_eq!(Notation::Blank.write(&start, &moves), "dr");
    /// assert_eq!(Notation::Tile.write(&start, &moves), "UL");
    /// assert_eq!(Notation::Numbers.write(&start, &moves), "5 8");
    /// # Ok::<(), npuzzle_core::ReadError>(())
    /// ```
    pub fn write(self, start: &Grid, moves: &[Move]) -> String {
        let mut text = String::with_capacity(moves.len());
        match self {
            Notation::Blank => text.extend(moves.iter().map(|m| m.letter())),
            Notation::Tile => {
                text.extend(moves.iter().map(|m| m.opposite().letter().to_ascii_uppercase()));
            }
            Notation::Numbers => {
                let mut grid = start.clone();
                for slide in moves.iter().map_while(|&direction| grid.slide(direction)) {
                    write!(text, "{} ", slide.tile).expect("a string takes any text");
                }
                text.pop();
            }
        }
        text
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

    /// The same for an answer to one puzzle, which may also list the boards passed through.
    ///
    /// ```
    /// # use npuzzle_core::{Goal, Move, Notation, Puzzle};
    /// let puzzle = Puzzle::new("1 2 3/4 0 6/7 5 8".parse()?, &Goal::BlankLast)?;
    /// let written = Notation::Blank.read_for("123406758 -> 123456708 -> 123456780", &puzzle)?;
    /// assert_eq!(written.resolve(puzzle.start()), (vec![Move::Down, Move::Right], None));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read_for(self, text: &str, puzzle: &Puzzle) -> Result<WrittenMoves, MovesError> {
        match boards::moves_through(&numbered::without_step_numbers(text), puzzle.start()) {
            Some(read) => read.map(|(moves, jumps)| WrittenMoves(Written::Boards(moves, jumps))),
            None => self.read(text),
        }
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
                let blank = if self == Notation::Tile { direction.opposite() } else { direction };
                moves.resize(moves.len() + count, blank);
            }
        }
        match total {
            Some(total) if total.parse() != Ok(moves.len()) => Err(unreadable(total)),
            _ => Ok(moves),
        }
    }
}

fn tiles<'a>(words: impl Iterator<Item = &'a str>) -> Result<Vec<u16>, MovesError> {
    words.map(|word| word.parse().map_err(|_| unreadable(word))).collect()
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

fn unreadable(word: &str) -> MovesError {
    MovesError::Unreadable(crate::read::excerpt(word))
}

fn arrow(symbol: char) -> Option<Move> {
    "↓←→↑".chars().position(|arrow| arrow == symbol).map(|index| Move::ALL[index])
}

/// Takes one direction, and the repeat count after it, off the front of lower-case text.
fn take_run(text: &mut &str) -> Option<(Move, usize)> {
    let first = text.chars().next()?;
    let direction = Move::ALL.into_iter().find(|m| m.letter() == first).or_else(|| arrow(first))?;
    let rest = text.strip_prefix(direction.name()).unwrap_or(&text[first.len_utf8()..]);
    *text = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let count = match &rest[..rest.len() - text.len()] {
        "" => 1,
        digits => digits.parse().unwrap_or(usize::MAX),
    };
    Some((direction, count))
}

/// Why text is not a sequence of moves.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MovesError {
    /// This word, shortened and escaped, is no move in the notation.
    #[error("`{0}` is not a move; write u d l r, counts like R2, words like Up, or tile numbers")]
    Unreadable(String),
    /// There are more than 20 million.
    #[error("more than {MAX_MOVES} moves")]
    TooMany,
    /// The text is a list of boards, and one of them cannot be read.
    #[error("in the list of boards, {0}")]
    Board(ReadError),
}
