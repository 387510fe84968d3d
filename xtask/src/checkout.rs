//! Where things are, and running programs.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");
pub const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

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

/// The file in a folder that has this extension.
pub fn find(folder: &Path, extension: &str) -> Result<PathBuf> {
    let mut files = folder.read_dir()?.flatten().map(|entry| entry.path());
    files
        .find(|path| path.extension() == Some(OsStr::new(extension)))
        .with_context(|| format!("no .{extension} file in {}", folder.display()))
}

pub fn cargo_command() -> Command {
    Command::new(env!("CARGO"))
}

pub fn cargo(arguments: &[&str], folder: &Path) -> Result<()> {
    execute(cargo_command().args(arguments).current_dir(folder))
}

/// Installs the standard library for a platform, unless it is there.
pub fn add_target(platform: &str) -> Result<()> {
    execute(Command::new("rustup").args(["--quiet", "target", "add", platform]))
}

/// The command that runs npm, which on Windows is a script.
pub fn npm_command() -> Command {
    Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" })
}

/// Runs a program, which must succeed.
pub fn execute(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("cannot run {program}; install it"))?;
    let words: Vec<_> = command.get_args().map(OsStr::to_string_lossy).collect();
    ensure!(status.success(), "{program} {} failed", words.join(" "));
    Ok(())
}
