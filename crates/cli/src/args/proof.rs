//! The flags of `npuzzle proof`.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Subcommand};
use npuzzle_solvers::Notation;

use super::limits::duration;
use super::values::named;
use super::{Boards, Counting, Format, Limits};

#[derive(Subcommand)]
#[expect(clippy::large_enum_variant, reason = "a process makes just one")]
pub enum Proof {
    /// Find a short solution, and print the search for a shorter one as lines of JSON
    Split {
        #[command(flatten)]
        boards: Boards,
        #[command(flatten)]
        counting: Counting,
        /// How many lines to print
        #[arg(long, value_name = "N")]
        pieces: usize,
        /// Spend this much longer, like 10s or 2m, on finding a short solution
        #[arg(long, value_name = "TIME", value_parser = duration)]
        improve: Option<Duration>,
        #[command(flatten)]
        limits: Limits,
    },
    /// Read pieces, and print a line of result for each
    Work {
        #[command(flatten)]
        lines: Lines,
        #[command(flatten)]
        limits: Limits,
    },
    /// Read results in any order, and print the answer
    Join {
        #[command(flatten)]
        lines: Lines,
        /// What to print
        #[arg(long, value_enum, default_value_t, ignore_case = true)]
        format: Format,
        /// How moves are written
        #[arg(long, value_parser = named::<Notation>(), default_value_t, ignore_case = true)]
        notation: Notation,
    },
}

#[derive(Args)]
pub struct Lines {
    /// The files to read [default: standard input]
    #[arg(value_name = "FILE")]
    pub paths: Vec<PathBuf>,
    /// Read this file too; can be repeated
    #[arg(short, long)]
    pub file: Vec<PathBuf>,
}
