//! Lints and tests the Python package, and installs it as a stranger would, in all three ways.
//!
//! Optimising the solvers takes minutes, so it is done once: pip makes the wheel from the sdist,
//! which is all that installing an sdist does, and the tests run on that wheel.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::{execute, root, target};

/// The install from Git leaves these unoptimised, and shares the rest with the wheel.
const OWN_CRATES: [&str; 5] =
    ["npuzzle-core", "npuzzle-solvers", "npuzzle-vision", "npuzzle", "npuzzle-python"];

#[derive(Args)]
pub struct Flags {
    /// Only lint and test, on a debug build
    #[arg(long)]
    quick: bool,
}

pub fn run(flags: &Flags) -> Result<()> {
    let (scratch, root) = (tempfile::tempdir()?, root());
    let outside = scratch.path();
    let tools = Environment::create(Path::new("python3"), target()?.join("python-tools"), true)?;
    execute(tools.pip("install").arg("-r").arg(root.join("crates/python/requirements.txt")))?;
    execute(tools.module("ruff").args(["format", "--check"]))?;
    execute(tools.module("ruff").arg("check"))?;
    execute(&mut tools.module("mypy"))?;

    let dist = outside.join("dist");
    if flags.quick {
        execute(tools.module("maturin").args(["build", "--profile=dev", "--out"]).arg(&dist))?;
        return test(&tools, &find(&dist, "whl")?);
    }
    execute(tools.module("maturin").args(["sdist", "--out"]).arg(&dist))?;
    // A new folder: an sdist's files have an old date, so cargo would take a past build as fresh.
    let compiled = outside.join("target");
    let builder = Environment::create(&tools.python(), outside.join("from-git"), false)?;
    let build = |verb| {
        let mut pip = tools.pip_for(&builder, verb);
        pip.arg("--no-cache-dir").env("CARGO_TARGET_DIR", &compiled).current_dir(outside);
        pip
    };
    execute(build("wheel").arg("--wheel-dir").arg(&dist).arg(find(&dist, "gz")?))?;
    let wheel = find(&dist, "whl")?;
    ensure!(wheel.to_string_lossy().contains("-abi3-"), "{} is not abi3", wheel.display());

    let bare = Environment::create(&tools.python(), outside.join("from-wheel"), false)?;
    execute(tools.pip_for(&bare, "install").arg("--no-index").arg(&wheel).env("PATH", ""))?;
    try_out(&bare)?;
    test(&tools, &wheel)?;

    // This installs what is committed.
    let light =
        OWN_CRATES.map(|name| format!("--config=profile.python.package.{name}.opt-level=0"));
    let url = format!("git+file://{}", root.display());
    execute(build("install").arg(url).env("MATURIN_PEP517_ARGS", light.join(" ")))?;
    try_out(&builder)
}

fn test(tools: &Environment, wheel: &Path) -> Result<()> {
    execute(tools.pip("install").args(["--force-reinstall", "--no-deps"]).arg(wheel))?;
    let stubtest = ["--mypy-config-file=pyproject.toml", "_npuzzle.core"];
    execute(tools.module("mypy.stubtest").args(stubtest))?;
    execute(tools.module("pytest").arg("--quiet"))
}

/// Uses the module and the command with no NumPy, no checkout, and nothing on the path.
fn try_out(installed: &Environment) -> Result<()> {
    let board = "2 3 4 1 5 x 7 6 8";
    let program = format!("import npuzzle; print(*npuzzle.distances(['{board}']))");
    let runs = [("python", ["-c", &program]), ("npuzzle", ["--format=count", board])];
    for (name, arguments) in runs {
        let mut command = Command::new(installed.program(name));
        let output = command.args(arguments).env("PATH", "").current_dir(&installed.0).output()?;
        ensure!(output.stdout.trim_ascii() == b"19", "{command:?} gave {output:?}");
    }
    println!("{} works", installed.0.display());
    Ok(())
}

/// A virtual environment's folder.
struct Environment(PathBuf);

impl Environment {
    fn create(python: &Path, folder: PathBuf, with_pip: bool) -> Result<Environment> {
        let bare = (!with_pip).then_some("--without-pip");
        execute(Command::new(python).args(["-m", "venv"]).args(bare).arg(&folder))
            .context("this needs Python 3.10 or later, with its venv module")?;
        Ok(Environment(folder))
    }

    fn program(&self, name: &str) -> PathBuf {
        let programs = if cfg!(windows) { "Scripts" } else { "bin" };
        self.0.join(programs).join(format!("{name}{EXE_SUFFIX}"))
    }

    fn python(&self) -> PathBuf {
        self.program("python")
    }

    fn module(&self, name: &str) -> Command {
        let mut command = Command::new(self.python());
        command.args(["-m", name]).current_dir(root()).env("PYTHONDONTWRITEBYTECODE", "1");
        command
    }

    fn pip(&self, verb: &str) -> Command {
        self.pip_for(self, verb)
    }

    /// This environment's pip, at work in another.
    fn pip_for(&self, other: &Environment, verb: &str) -> Command {
        let mut pip = self.module("pip");
        pip.arg("--python").arg(other.python());
        pip.args([verb, "--quiet", "--disable-pip-version-check"]);
        pip
    }
}

/// The file in a folder that has this extension.
fn find(folder: &Path, extension: &str) -> Result<PathBuf> {
    let mut files = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    files
        .find(|path| path.extension() == Some(OsStr::new(extension)))
        .with_context(|| format!("no .{extension} file in {}", folder.display()))
}
