//! The developers' chores. Run `cargo xtask --help`.

mod checkout;
mod dist;
mod install;
mod package;
mod platforms;
mod python;
mod trial;
mod venv;
mod web;

use std::path::Path;

use anyhow::Result;
use checkout::{cargo, execute, root, target};
use clap::{Args, Parser};

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Chore {
    /// Time the release build on seeded boards, beside other programs if you name any
    Bench(HandedOver),
    /// Train the beam's score on generated boards, and write its weights into the solvers' source
    Train(HandedOver),
    /// Train the networks that read digits on open fonts, and write their weights into the source
    Digits(HandedOver),
    /// Read generated screenshots, or a folder of real ones, and say how many were right
    Screenshots(HandedOver),
    /// Make the crates for a registry, with the release profile
    Package,
    /// Check that `cargo install` works from this repository and from its packages
    Install(install::Flags),
    /// Lint and test the Python package, and check that each way to install it works
    Python(python::Flags),
    /// Build the page into target/web, and the npm package into target/npm
    Web(web::Flags),
    /// Run the tests for Windows and for ARM Linux in emulators, and type-check for macOS
    Platforms(platforms::Flags),
    /// Make the command, the wheel, the npm package and the page for a release, in target/dist
    Dist(dist::Flags),
}

// These flags are parsed by `optimised.rs` or `images.rs`.
#[derive(Args)]
#[command(disable_help_flag = true)]
struct HandedOver {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    _flags: Vec<String>,
}

fn main() -> Result<()> {
    match Chore::parse() {
        Chore::Bench(_) | Chore::Train(_) => hand_over("optimised"),
        Chore::Digits(_) | Chore::Screenshots(_) => hand_over("images"),
        Chore::Package => package::run().map(|to| println!("The crates are in {}", to.display())),
        Chore::Install(flags) => install::run(&flags),
        Chore::Python(flags) => python::run(&flags),
        Chore::Web(flags) => web::run(&flags),
        Chore::Platforms(flags) => platforms::run(&flags),
        Chore::Dist(flags) => dist::run(&flags),
    }
}

/// Runs the example of this name, which needs the feature of that name too.
fn hand_over(name: &str) -> Result<()> {
    let own: Vec<String> = std::env::args().skip(1).collect();
    let mut words = vec!["run", "--release", "--package=xtask", "--features", name];
    words.extend(["--example", name, "--"].into_iter().chain(own.iter().map(String::as_str)));
    cargo(&words, Path::new("."))
}
