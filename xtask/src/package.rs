//! Makes the four crates that a registry would get.
//!
//! Cargo packs no workspace profile with a member, and warns at every command if a member has one
//! of its own. So the release profile is added to the command's manifest in a copy of the checkout.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::{cargo, execute, root, target};

/// Each comes after those that it depends on.
pub const CRATES: [&str; 4] = ["npuzzle-core", "npuzzle-solvers", "npuzzle-vision", "npuzzle"];

/// Packs what is committed, and gives the folder of the `.crate` files.
pub fn run() -> Result<PathBuf> {
    let (copy, target) = (tempfile::tempdir()?, target()?);
    execute(Command::new("git").args(["clone", "-q"]).arg(root()).arg(copy.path()))?;
    let release = release_profile(copy.path())?.context("the workspace has no release profile")?;
    let profile = toml::toml! { [profile] release = release };
    let manifest = copy.path().join("crates/cli/Cargo.toml");
    fs::write(&manifest, format!("{}\n{profile}", fs::read_to_string(&manifest)?))?;

    let mut words = vec!["package", "--quiet", "--no-verify", "--allow-dirty", "--target-dir"];
    words.push(target.to_str().context("the target folder's name is not UTF-8")?);
    words.extend(CRATES.iter().flat_map(|name| ["--package", name]));
    cargo(&words, copy.path())?;
    Ok(target.join("package"))
}

/// That of the manifest in a folder.
pub fn release_profile(folder: &Path) -> Result<Option<toml::Value>> {
    let manifest: toml::Table = fs::read_to_string(folder.join("Cargo.toml"))?.parse()?;
    Ok(manifest.get("profile").and_then(|profiles| profiles.get("release")).cloned())
}
