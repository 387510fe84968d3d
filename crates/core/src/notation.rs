//! Writing and reading sequences of moves.

use std::fmt::Write;

use crate::{Grid, IllegalMove, Move};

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
    /// arrows, which may follow their own count. Text that holds only numbers is read as
    /// [`Notation::Numbers`].
    pub fn read(self, text: &str) -> Result<WrittenMoves, MovesError> {
        // In `Down → Right` the arrow only leads on.
        let has_letters = text.contains(char::is_alphabetic);
        let is_separator = |c: char| !c.is_alphanumeric() && (has_letters || arrow(c).is_none());
        let words = || text.split(is_separator).filter(|word| !word.is_empty());
        let unreadable = |word: &str| MovesError::Unreadable(crate::read::excerpt(word));
        let numeric = |word: &str| word.bytes().all(|b| b.is_ascii_digit());
        if self == Notation::Numbers || (words().next().is_some() && words().all(numeric)) {
            let tiles = words().map(|word| word.parse().map_err(|_| unreadable(word)));
            return Ok(WrittenMoves(Written::Tiles(tiles.collect::<Result<_, _>>()?)));
        }
        let (mut moves, total) = (Vec::new(), words().next().filter(|word| numeric(word)));
        for word in words().skip(total.iter().len()) {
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
            _ => Ok(WrittenMoves(Written::Directions(moves))),
        }
    }
}

fn arrow(symbol: char) -> Option<Move> {
    "↓←→↑".chars().position(|arrow| arrow == symbol).map(|index| Move::ALL[index])
}

/// Takes one direction, and the repeat count after it, off the front of lower-case text.
fn take_run(text: &mut &str) -> Option<(Move, usize)> {
    let (direction, rest) = Move::ALL.into_iter().find_map(|direction| {
        let symbol = |c: char| c == direction.letter() || arrow(c) == Some(direction);
        let rest = text.strip_prefix(direction.name()).or_else(|| text.strip_prefix(symbol))?;
        Some((direction, rest))
    })?;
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
}

/// Moves as someone wrote them, not yet tried on a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrittenMoves(Written);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Written {
    Directions(Vec<Move>),
    Tiles(Vec<u16>),
}

impl WrittenMoves {
    /// The moves from `start`, as far as they are legal, and the first illegal one if there is one.
    pub fn resolve(&self, start: &Grid) -> (Vec<Move>, Option<IllegalMove>) {
        let mut grid = start.clone();
        match &self.0 {
            Written::Directions(moves) => {
                let illegal = grid.play(moves).err();
                (moves[..illegal.map_or(moves.len(), |illegal| illegal.index)].to_vec(), illegal)
            }
            Written::Tiles(tiles) => {
                let slide = |&number: &u16| {
                    let beside =
                        |&m: &Move| grid.preview(m).is_some_and(|s| s.tile.number() == number);
                    let direction = Move::ALL.into_iter().find(beside)?;
                    grid.slide(direction).map(|_| direction)
                };
                let moves: Vec<Move> = tiles.iter().map_while(slide).collect();
                let index = moves.len();
                (moves, (index < tiles.len()).then_some(IllegalMove { index }))
            }
        }
    }

    /// The same text as the other convention would read it: tile for blank, or blank for tile.
    /// Tile numbers have only one reading.
    pub fn in_other_notation(&self) -> Option<WrittenMoves> {
        match &self.0 {
            Written::Directions(moves) => {
                Some(moves.iter().map(|direction| direction.opposite()).collect::<Vec<_>>().into())
            }
            Written::Tiles(_) => None,
        }
    }
}

impl From<Vec<Move>> for WrittenMoves {
    fn from(moves: Vec<Move>) -> WrittenMoves {
        WrittenMoves(Written::Directions(moves))
    }
}
