//! The developers' chores. Run `cargo xtask --help`.

mod train;

use std::path::{Path, PathBuf};

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    /// Train the beam's score on generated boards, and write its weights into the solvers' source
    Train(train::Flags),
}

fn main() -> anyhow::Result<()> {
    match Chore::parse() {
        Chore::Train(flags) => train::run(&flags),
    }
}

/// The top of the checkout.
fn root() -> PathBuf {
    let own = Path::new(env!("CARGO_MANIFEST_DIR"));
    own.parent().unwrap_or(own).to_owned()
}
