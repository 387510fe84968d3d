//! Checks both libraries' public interfaces against the last release's.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::{cargo, execute, root, target};

/// The last release's commit.
const RELEASE: &str = "5422df6";
const TOOL: &str = "cargo-semver-checks";

pub fn run() -> Result<()> {
    let mut tool = PathBuf::from(TOOL);
    if Command::new(&tool).arg("--version").output().is_err() {
        let folder = target()?.join("tools");
        tool = folder.join("bin").join(TOOL);
        // This does nothing if the latest version is there. Only a recent one reads a recent
        // compiler's documentation format. A debug build is quicker to make, and fast enough.
        let into = format!("--root={}", folder.display());
        cargo(&["install", "--debug", "--locked", TOOL, &into], &root())?;
    }
    execute(
        Command::new(tool)
            .args(["semver-checks", "--package=npuzzle-core", "--package=npuzzle-solvers"])
            // Naming the kind of release keeps a raised version number from excusing a break.
            .args(["--baseline-rev", RELEASE, "--release-type=minor", "--default-features"])
            .current_dir(root()),
    )
}
