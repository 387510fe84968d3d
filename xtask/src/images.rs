//! The chores for reading screenshots, which need a release build. `cargo xtask` hands them over.

#[expect(dead_code, reason = "these chores run no cargo")]
mod checkout;
mod digits;
#[path = "../../crates/vision/tests/vision/draw/mod.rs"]
mod draw;
mod screenshots;

use anyhow::Result;
use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    Digits(digits::Flags),
    Screenshots(screenshots::Flags),
}

fn main() -> Result<()> {
    match Chore::parse() {
        Chore::Digits(flags) => digits::run(&flags),
        Chore::Screenshots(flags) => screenshots::run(&flags),
    }
}
