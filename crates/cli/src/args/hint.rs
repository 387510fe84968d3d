//! The flags of `npuzzle hint`.

use clap::Args;
use npuzzle_solvers::Notation;

use super::values::named;
use super::{Boards, Counting, Limits, Report, Staging};

#[derive(Args)]
pub struct Hint {
    #[command(flatten)]
    pub boards: Boards,
    /// What to print
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: Report,
    /// How moves are written
    #[arg(long, value_parser = named::<Notation>(), default_value_t, ignore_case = true)]
    pub notation: Notation,
    #[command(flatten)]
    pub counting: Counting,
    #[command(flatten)]
    pub staging: Staging,
    /// Prove every length, at any size
    #[arg(long)]
    pub optimal: bool,
    #[command(flatten)]
    pub limits: Limits,
}
