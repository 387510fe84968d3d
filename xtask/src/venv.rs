//! Python's virtual environments.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::checkout::{execute, root, target};
use crate::trial::{self, BOARD};

/// What the system's Python is called.
pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// A virtual environment's folder.
pub struct Environment(PathBuf);

impl Environment {
    pub fn create(python: impl AsRef<Path>, folder: PathBuf) -> Result<Environment> {
        execute(Command::new(python.as_ref()).args(["-m", "venv"]).arg(&folder))
            .context("this needs Python 3.10 or later, with its venv module")?;
        Ok(Environment(folder))
    }

    /// The one that is kept in the target folder, for tools.
    pub fn of_tools() -> Result<Environment> {
        Environment::create(PYTHON, target()?.join("python-tools"))
    }

    pub fn program(&self, name: &str) -> PathBuf {
        let programs = if cfg!(windows) { "Scripts" } else { "bin" };
        self.0.join(programs).join(format!("{name}{EXE_SUFFIX}"))
    }

    /// Runs a module at the top of the checkout.
    pub fn module(&self, name: &str) -> Command {
        let mut command = Command::new(self.program("python"));
        command.args(["-m", name]).current_dir(root()).env("PYTHONDONTWRITEBYTECODE", "1");
        command.env("PIP_QUIET", "1").env("PIP_DISABLE_PIP_VERSION_CHECK", "1");
        command
    }

    pub fn install(&self) -> Command {
        let mut pip = self.module("pip");
        pip.arg("install");
        pip
    }

    /// Uses the package and its command. Any warning fails, such as that the GIL was turned on.
    pub fn try_out(&self) -> Result<()> {
        let program = format!("import npuzzle; print(*npuzzle.distances(['{BOARD}']))");
        let mut python = Command::new(self.program("python"));
        trial::solves(python.args(["-W", "error", "-c", &program]).env("PATH", ""), &self.0)?;
        trial::command(&self.program("npuzzle"), &self.0)
    }
}
