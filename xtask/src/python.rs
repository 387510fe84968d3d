//! Lints and tests the Python package, and installs it as a stranger would, in each way.
//!
//! Optimising the solvers takes minutes, so it is done once. The unpacked sdist stands in for a
//! clone, the manual's commands make a wheel of it and install that, and the tests run on the wheel.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Args;

use crate::checkout::{VERSION, execute, find, root};
use crate::venv::{Environment, PYTHON};

/// The install from Git leaves these unoptimised, and shares the rest with the wheel.
const OWN_CRATES: [&str; 5] =
    ["npuzzle-core", "npuzzle-solvers", "npuzzle-vision", "npuzzle", "npuzzle-python"];

#[derive(Args)]
pub struct Flags {
    /// Only lint and test, on a debug build
    #[arg(long)]
    quick: bool,
    /// Build and test for this Python too, such as a free-threaded one
    #[arg(long, value_name = "PYTHON", conflicts_with = "quick")]
    also: Vec<PathBuf>,
}

pub fn run(flags: &Flags) -> Result<()> {
    let (scratch, tools) = (tempfile::tempdir()?, Environment::of_tools()?);
    let outside = scratch.path();
    execute(tools.install().args(["-r", "crates/python/requirements.txt"]))?;
    execute(tools.module("ruff").args(["format", "--check"]))?;
    execute(tools.module("ruff").arg("check"))?;
    execute(&mut tools.module("mypy"))?;
    if flags.quick {
        execute(tools.module("maturin").args(["build", "--profile=dev", "--out"]).arg(outside))?;
        check_stubs(&tools, &find(outside, "whl")?)?;
        return test(&tools);
    }

    execute(tools.module("maturin").args(["sdist", "--out"]).arg(outside))?;
    execute(tools.module("tarfile").arg("--extract").arg(find(outside, "gz")?).arg(outside))?;
    let clone = outside.join(format!("npuzzle-{VERSION}"));
    let usual = Environment::create(PYTHON, outside.join("usual"))?;
    follow_the_manual(&usual, &clone)?;
    let wheel = find(&clone.join("wheels"), "whl")?;
    ensure!(wheel.to_string_lossy().contains("-abi3-"), "{} is not abi3", wheel.display());
    check_stubs(&tools, &wheel)?;
    test(&usual)?;

    // This installs what is committed.
    let from_git = Environment::create(PYTHON, outside.join("from-git"))?;
    let light =
        OWN_CRATES.map(|name| format!("--config=profile.python.package.{name}.opt-level=0"));
    let mut install = from_git.install();
    install.args(["--no-cache-dir", &format!("git+file://{}", root().display())]);
    install.env("CARGO_TARGET_DIR", clone.join("target")).current_dir(outside);
    execute(install.env("MATURIN_PEP517_ARGS", light.join(" ")))?;
    from_git.try_out()?;

    for (number, python) in flags.also.iter().enumerate() {
        let other = Environment::create(python, outside.join(format!("other-{number}")))?;
        follow_the_manual(&other, &clone)?;
        test(&other)?;
    }
    Ok(())
}

/// Runs the manual's two commands, which make a wheel and install it. The second gets no Rust.
fn follow_the_manual(environment: &Environment, clone: &Path) -> Result<()> {
    let manual = fs::read_to_string(root().join("docs/python.md"))?;
    let mut lines = manual.lines().skip_while(|&line| line != "```sh").skip(1);
    for path in [std::env::var_os("PATH").unwrap_or_default(), "".into()] {
        let mut words = lines.next().unwrap_or_default().split_whitespace();
        let program = words.next().context("the manual has no commands for a wheel")?;
        let mut command = Command::new(environment.program(program));
        // A new folder: an sdist's files have an old date, so cargo would take a past build as fresh.
        command.env("CARGO_TARGET_DIR", clone.join("target"));
        execute(command.args(words).env("PATH", path).env("PIP_QUIET", "1").current_dir(clone))?;
    }
    environment.try_out()
}

fn check_stubs(tools: &Environment, wheel: &Path) -> Result<()> {
    execute(tools.install().args(["--force-reinstall", "--no-deps"]).arg(wheel))?;
    let stubtest = ["--mypy-config-file=pyproject.toml", "_npuzzle.core"];
    execute(tools.module("mypy.stubtest").args(stubtest))
}

fn test(installed: &Environment) -> Result<()> {
    execute(installed.install().args(["--no-compile", "numpy", "pillow", "pytest>=8"]))?;
    execute(installed.module("pytest").arg("--quiet"))
}
