//! Where things are, and running cargo there.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// The top of the checkout.
pub fn root() -> PathBuf {
    let own = Path::new(env!("CARGO_MANIFEST_DIR"));
    own.parent().unwrap_or(own).to_owned()
}

/// Cargo's target folder, in which this program is `PROFILE/examples/NAME`.
pub fn target() -> Result<PathBuf> {
    let own = std::env::current_exe()?;
    Ok(own.ancestors().nth(3).context("run this as `cargo xtask`")?.to_owned())
}

pub fn cargo(arguments: &[&str], folder: &Path) -> Result<()> {
    let status = Command::new(env!("CARGO")).args(arguments).current_dir(folder).status()?;
    ensure!(status.success(), "cargo {} failed", arguments.join(" "));
    Ok(())
}
