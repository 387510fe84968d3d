//! The chores that call the solvers, and so need a release build. `cargo xtask` hands them over.

mod bench;
#[expect(dead_code, reason = "these chores run no npm")]
mod checkout;
mod measure;
mod train;

use anyhow::Result;
use checkout::{cargo, root, target};
use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    Bench(Box<bench::Flags>),
    Train(train::Flags),
    Measure(measure::Flags),
}

fn main() -> Result<()> {
    match Chore::parse() {
        Chore::Bench(flags) => bench::run(&flags),
        Chore::Train(flags) => train::run(&flags),
        Chore::Measure(flags) => measure::run(&flags),
    }
}
