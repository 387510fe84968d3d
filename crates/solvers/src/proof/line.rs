//! A piece or a result as one line of JSON. Users store these, so `docs/clusters.md` gives the
//! format, and a change to what it means must raise [`VERSION`] and still read the old one.

use std::fmt;
use std::str::FromStr;

use npuzzle_core::{Grid, Label, Move, Puzzle, Tile};
use serde::{Deserialize, Serialize};

use super::piece::{Piece, PieceResult, ProofError, Whole, check};
use super::prefixes::{Prefix, PrefixRange};
use crate::model::MAX_EXACT_CELLS;

const VERSION: u64 = 1;

#[derive(Deserialize)]
struct Versioned {
    proof: u64,
}

#[derive(Serialize, Deserialize)]
struct Line {
    proof: u64,
    result: bool,
    piece: usize,
    pieces: usize,
    split: u32,
    board: String,
    goal: String,
    /// By tile number, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    labels: Option<Vec<String>>,
    backwards: bool,
    from: String,
    to: Option<String>,
    moves: Option<String>,
    lower_bound: usize,
}

fn moves_of(letters: &str) -> Option<Vec<Move>> {
    letters.chars().map(|letter| Move::ALL.into_iter().find(|m| m.letter() == letter)).collect()
}

fn write(piece: &Piece, result: bool, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let Whole { puzzle, split, pieces, backwards } = &piece.whole;
    let mut tiles = puzzle.start().tiles().to_vec();
    tiles.sort_unstable();
    let line = Line {
        proof: VERSION,
        result,
        piece: piece.number,
        pieces: *pieces,
        split: *split,
        board: puzzle.start().to_string(),
        goal: puzzle.goal().to_string(),
        labels: puzzle.labels().map(|labels| {
            tiles[1..].iter().map(|&tile| labels.of_tile(tile).to_string()).collect()
        }),
        backwards: *backwards,
        from: Move::letters(&piece.range.from.shortest()),
        to: piece.range.to.map(|to| Move::letters(&to.shortest())),
        moves: piece.moves.as_deref().map(Move::letters),
        lower_bound: piece.lower_bound,
    };
    f.write_str(&serde_json::to_string(&line).map_err(|_| fmt::Error)?)
}

/// The piece, and whether the line is a result.
fn read(text: &str) -> Result<(Piece, bool), ProofError> {
    let Versioned { proof } = serde_json::from_str(text).map_err(|_| ProofError::Unreadable)?;
    if proof != VERSION {
        return Err(ProofError::Version(proof));
    }
    let wrong = ProofError::Inconsistent;
    let line: Line = serde_json::from_str(text).map_err(|_| wrong("a field is missing or bad"))?;
    let puzzle = line.puzzle().ok_or(wrong("its board and goal make no puzzle"))?;
    check(&puzzle, line.pieces)?;
    let moves = |letters: &str| moves_of(letters).ok_or(wrong("a move is not d, l, r or u"));
    let prefix = |letters: &str| Prefix::new(&moves(letters)?).ok_or(wrong("a prefix is too long"));
    let piece = Piece {
        number: line.piece,
        range: PrefixRange {
            from: prefix(&line.from)?,
            to: line.to.as_deref().map(prefix).transpose()?,
        },
        moves: line.moves.as_deref().map(moves).transpose()?,
        lower_bound: line.lower_bound,
        whole: Whole { puzzle, split: line.split, pieces: line.pieces, backwards: line.backwards },
    };
    let (puzzle, length) = (&piece.whole.puzzle, piece.length());
    // A split proves a small board by itself.
    let least = if puzzle.size().area() <= MAX_EXACT_CELLS { length } else { 0 };
    if !piece.moves.as_ref().map_or(!puzzle.is_solvable(), |moves| puzzle.is_solved_by(moves)) {
        Err(wrong("its moves do not solve its board"))
    } else if !(least..=length).contains(&piece.lower_bound) {
        Err(wrong("its lower bound does not go with its moves"))
    } else if !piece.is_placed_rightly() {
        Err(wrong("its number does not go with its prefixes"))
    } else {
        Ok((piece, line.result))
    }
}

impl Line {
    fn puzzle(&self) -> Option<Puzzle> {
        let plain = Puzzle::between(self.board.parse().ok()?, self.goal.parse().ok()?).ok()?;
        let Some(texts) = &self.labels else { return Some(plain) };
        let label = |&tile: &Tile| match tile.index().checked_sub(1) {
            None => Some(Label::Blank),
            Some(at) => texts.get(at).map(|text| Label::Tile(text)),
        };
        let labels = |grid: &Grid| grid.tiles().iter().map(label).collect::<Option<Vec<_>>>();
        Puzzle::labelled(plain.size(), &labels(plain.start())?, &labels(plain.goal())?).ok()
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write(self, false, f)
    }
}

impl fmt::Display for PieceResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write(&self.piece, true, f)
    }
}

impl FromStr for Piece {
    type Err = ProofError;

    fn from_str(text: &str) -> Result<Piece, ProofError> {
        let (piece, is_result) = read(text)?;
        if is_result { Err(ProofError::NotAPiece) } else { Ok(piece) }
    }
}

impl FromStr for PieceResult {
    type Err = ProofError;

    fn from_str(text: &str) -> Result<PieceResult, ProofError> {
        let (piece, is_result) = read(text)?;
        if is_result {
            Ok(PieceResult { piece, stopped: None })
        } else {
            Err(ProofError::NotAResult)
        }
    }
}
