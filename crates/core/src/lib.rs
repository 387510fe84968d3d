//! The rules of sliding-tile puzzles: boards, moves, goals, solvability, shuffling and reading.
//!
//! This crate does no search and touches no file, so it also builds for WebAssembly. The
//! `npuzzle-solvers` crate finds solutions.
//!
//! ```
//! use npuzzle_core::{Goal, Move, Puzzle};
//!
//! let puzzle = Puzzle::new("1 2 3/4 0 6/7 5 8".parse()?, &Goal::BlankLast)?;
//! assert!(puzzle.is_solvable());
//! assert!(puzzle.is_solved_by(&[Move::Down, Move::Right]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
mod board;
mod check;
mod costs;
mod goal;
mod grid;
mod labels;
mod metric;
mod moves;
mod named;
mod notation;
mod outline;
mod puzzle;
mod read;
mod rooms;
mod rules;
mod scramble;
mod shown;
mod size;
mod stages;
mod variant;

pub use advice::{SAMPLE_BYTES, advice_phrase, advise, advise_on_goal};
pub use board::{Board, Packable, Shape};
pub use check::Check;
pub use costs::{Costs, CostsError};
pub use goal::{Goal, GoalMismatch};
pub use grid::{Grid, GridError, IllegalMove, Slide, Tile};
pub use labels::{Label, LabelError, Labels};
pub use metric::Metric;
pub use moves::Move;
pub use named::{Named, UnknownName, parse_name};
pub use notation::{MovesError, Notation, WrittenMoves};
pub use outline::{Outline, Room};
pub use puzzle::{Aim, Puzzle};
pub use read::{
    Entry, Found, Note, Origin, Partner, ReadError, ReadErrorKind, ReadOptions, Reader, Record,
    Setting,
};
pub use scramble::Scrambler;
pub use shown::{Shown, ShownTile};
pub use size::{Cell, Size, SizeError};
pub use stages::{Part, Stage, StageGoal, StageList, Stages};
pub use variant::VariantError;
