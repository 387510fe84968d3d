//! Installs the command as a stranger would, in both ways, and sees that it works.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::checkout::{LICENCES, VERSION};
use crate::package::{self, release_profile};
use crate::{cargo, execute, root, trial};

#[derive(Args)]
pub struct Flags {
    /// Only install from Git, as a debug build
    #[arg(long)]
    quick: bool,
}

/// Both ways install what is committed.
pub fn run(flags: &Flags) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let (outside, shown) = (scratch.path(), scratch.path().display());
    let target = format!("--target-dir={shown}/target");

    let url = format!("file://{}", root().display());
    let mut words = vec!["install", "--locked", "--git", &url, "--root=from-git", &target];
    // The debug profile optimises these for the tests' sake, and one 8-puzzle does not need that.
    let light = ["npuzzle-core", "npuzzle-solvers", "npuzzle-vision", "zune-jpeg"]
        .map(|name| format!("--config=profile.dev.package.{name}.opt-level=0"));
    if flags.quick {
        words.extend(light.iter().map(String::as_str).chain(["--profile=dev"]));
    }
    cargo(&words, outside)?;
    trial::command(&outside.join("from-git/bin/npuzzle"), outside)?;
    if flags.quick {
        return Ok(());
    }

    let (packages, mut patches) = (package::run()?, String::from("[patch.crates-io]\n"));
    for name in package::CRATES {
        let archive = packages.join(format!("{name}-{VERSION}.crate"));
        execute(Command::new("tar").arg("xzf").arg(&archive).current_dir(outside))?;
        check_licences(&outside.join(format!("{name}-{VERSION}")))?;
        if name != "npuzzle" {
            patches += &format!("{name} = {{ path = '{shown}/{name}-{VERSION}' }}\n");
        }
    }
    let packed = release_profile(&outside.join(format!("npuzzle-{VERSION}")))?;
    ensure!(packed == release_profile(&root())?, "the package lacks the release profile");
    // The libraries come from their packages too, as they would from a registry.
    fs::write(outside.join("patches.toml"), patches)?;
    let path = format!("--path=npuzzle-{VERSION}");
    cargo(&["--config=patches.toml", "install", &path, "--root=from-package", &target], outside)?;
    trial::command(&outside.join("from-package/bin/npuzzle"), outside)
}

fn check_licences(package: &Path) -> Result<()> {
    for name in LICENCES {
        let path = package.join(name);
        let packed = fs::read(&path).with_context(|| format!("no {}", path.display()))?;
        // The packages' copies are symbolic links, which some checkouts turn into one-line files.
        ensure!(packed == fs::read(root().join(name))?, "{} is not the licence", path.display());
    }
    Ok(())
}
