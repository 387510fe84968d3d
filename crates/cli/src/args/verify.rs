//! The flags of `npuzzle verify`.

use std::path::PathBuf;

use clap::Args;
use npuzzle_solvers::Notation;

use super::values::named;
use super::{Boards, Counting, Limits, Staging, Tabular};

#[derive(Args)]
pub struct Verify {
    /// The answer: letters (dlur), with counts (R2U2L), words (Up, Left), tile numbers or boards
    /// [default: each record's `moves` field]
    #[arg(long)]
    pub moves: Option<String>,
    /// Read the answer from a file; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    pub moves_file: Option<PathBuf>,
    #[command(flatten)]
    pub boards: Boards,
    /// What the letters mean; their case does not matter
    #[arg(long, value_parser = named::<Notation>(), default_value_t, ignore_case = true)]
    pub notation: Notation,
    #[command(flatten)]
    pub counting: Counting,
    #[command(flatten)]
    pub staging: Staging,
    /// Say no to an answer that is not shortest, and prove it at any size
    #[arg(long)]
    pub optimal: bool,
    /// What to print
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: Tabular,
    #[command(flatten)]
    pub limits: Limits,
}
