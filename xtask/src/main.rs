//! The developers' chores. Run `cargo xtask --help`.

mod bench;
mod install;
mod measure;
mod python;
mod semver;
mod train;
mod web;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    /// Time the release build on seeded boards, beside other programs if you name any
    Bench(Box<bench::Flags>),
    /// Train the beam's score on generated boards, and write its weights into the solvers' source
    Train(train::Flags),
    /// Check that `cargo install` works from this repository and from its packages
    Install,
    /// Lint and test the Python package, and check that each way to install it works
    Python(python::Flags),
    /// Check that programs written against the last release's libraries still compile
    Semver,
    /// Build the page into target/web, and the npm package into target/npm
    Web(web::Flags),
    #[command(hide = true)]
    Measure(measure::Flags),
}

fn main() -> Result<()> {
    match Chore::parse() {
        Chore::Bench(flags) => bench::run(&flags),
        Chore::Train(flags) => train::run(&flags),
        Chore::Install => install::run(),
        Chore::Python(flags) => python::run(&flags),
        Chore::Semver => semver::run(),
        Chore::Web(flags) => web::run(&flags),
        Chore::Measure(flags) => measure::run(&flags),
    }
}

/// The top of the checkout.
fn root() -> PathBuf {
    let own = Path::new(env!("CARGO_MANIFEST_DIR"));
    own.parent().unwrap_or(own).to_owned()
}

/// Cargo's target folder, in which this program is `PROFILE/examples/xtask`.
fn target() -> Result<PathBuf> {
    let own = std::env::current_exe()?;
    Ok(own.ancestors().nth(3).context("run this as `cargo xtask`")?.to_owned())
}

fn cargo(arguments: &[&str], folder: &Path) -> Result<()> {
    let status = Command::new(env!("CARGO")).args(arguments).current_dir(folder).status()?;
    ensure!(status.success(), "cargo {} failed", arguments.join(" "));
    Ok(())
}
