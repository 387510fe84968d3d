//! Sees that something which has just been installed works, away from the checkout.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// The README's first example, which takes 19 moves.
pub const BOARD: &str = "2 3 4 1 5 x 7 6 8";

/// Runs a program in a folder. It must print the length of [`BOARD`], and nothing else.
pub fn solves(program: &mut Command, folder: &Path) -> Result<()> {
    let output = program.current_dir(folder).output();
    let output = output.with_context(|| format!("cannot run {program:?}"))?;
    let is_right = output.stdout.trim_ascii() == b"19" && output.stderr.is_empty();
    ensure!(is_right && output.status.success(), "{program:?} gave {output:?}");
    println!("{} works in {}", program.get_program().display(), folder.display());
    Ok(())
}

/// The `npuzzle` command, with nothing on the path.
pub fn command(binary: &Path, folder: &Path) -> Result<()> {
    solves(Command::new(binary).args(["--format=count", BOARD]).env("PATH", ""), folder)
}
