//! Makes the files of a release for this platform, and tries each outside the checkout.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum};

use crate::checkout::{
    LICENCES, VERSION, add_target, cargo_command, execute, find, npm_command, root, target,
};
use crate::venv::{Environment, PYTHON};
use crate::{trial, web};

#[derive(Args)]
pub struct Flags {
    /// Which to make
    #[arg(default_values = ["command", "wheel", "web"])]
    parts: Vec<Part>,
    /// Make a wheel for this Python too: a free-threaded one needs its own
    #[arg(long, value_name = "PYTHON")]
    also: Vec<PathBuf>,
}

#[derive(Clone, ValueEnum)]
enum Part {
    /// The command, as one file that needs nothing installed
    Command,
    /// The Python package
    Wheel,
    /// The npm package and the page, which suit every platform
    Web,
}

pub fn run(flags: &Flags) -> Result<()> {
    let dist = target()?.join("dist");
    if dist.exists() {
        fs::remove_dir_all(&dist)?;
    }
    fs::create_dir(&dist)?;
    // Each step works in a new folder, and its file is kept only once it has been tried.
    let keep = |make: &dyn Fn(&Path) -> Result<PathBuf>| -> Result<()> {
        let outside = tempfile::tempdir()?;
        let file = make(outside.path())?;
        fs::copy(&file, dist.join(file.file_name().unwrap_or_default()))?;
        Ok(())
    };
    for part in &flags.parts {
        match part {
            Part::Command => keep(&command)?,
            Part::Wheel => {
                let tools = wheel_tools()?;
                for python in [&PYTHON.into()].into_iter().chain(&flags.also) {
                    keep(&|outside| wheel(&tools, python, outside))?;
                }
            }
            Part::Web => {
                web::run(&web::Flags::default())?;
                keep(&npm_package)?;
                keep(&page)?;
            }
        }
    }
    println!("The files are in {}", dist.display());
    Ok(())
}

fn command(outside: &Path) -> Result<PathBuf> {
    let system = match OS {
        // With musl's C library, the searches take up to 1.4 times as long, and reading 2.6 times.
        "linux" => "unknown-linux-gnu",
        "windows" => "pc-windows-msvc",
        "macos" => "apple-darwin",
        _ => bail!("no release is made for {OS}"),
    };
    let (platform, program) = (format!("{ARCH}-{system}"), format!("npuzzle{EXE_SUFFIX}"));
    add_target(&platform)?;
    let mut build = cargo_command();
    build.args(["build", "--release", "--locked", "--package=npuzzle", "--target", &platform]);
    build.env("CARGO_PROFILE_RELEASE_STRIP", "true");
    // The C library is linked in, except on macOS, which forbids that and always has its own.
    build.env("RUSTFLAGS", if OS == "macos" { "" } else { "-Ctarget-feature=+crt-static" });
    execute(build.current_dir(root()))?;

    let binary = target()?.join(platform).join("release").join(&program);
    if OS == "linux" {
        let libraries = Command::new("ldd").arg(&binary).output()?.stdout;
        ensure!(!String::from_utf8_lossy(&libraries).contains(".so"), "it is not static");
    }
    let name = format!("npuzzle-{VERSION}-{OS}-{ARCH}");
    let archive = pack(vec![binary], &name, outside)?;
    trial::command(&outside.join(name).join(program), outside)?;
    Ok(archive)
}

/// Maturin, and on Linux the linker that it uses.
fn wheel_tools() -> Result<Environment> {
    let tools = Environment::of_tools()?;
    let zig = (OS == "linux").then_some("ziglang~=0.17.1");
    execute(
        tools.install().args(["maturin", "--constraint=crates/python/requirements.txt"]).args(zig),
    )?;
    Ok(tools)
}

fn wheel(tools: &Environment, python: &Path, outside: &Path) -> Result<PathBuf> {
    let bare = Environment::create(python, outside.join("env"))?;
    let mut build = tools.module("maturin");
    build.args(["build", "--locked", "--out"]).arg(outside);
    build.arg("--interpreter").arg(bare.program("python"));
    if OS == "linux" {
        // Zig links to an old C library, so that the wheel installs on systems older than this one.
        build.args(["--zig", "--compatibility=manylinux2014"]);
        build.env("CARGO_ZIGBUILD_PYTHON_PATH", tools.program("python"));
    }
    execute(&mut build)?;

    let wheel = find(outside, "whl")?;
    execute(bare.install().arg("--no-index").arg(&wheel).env("PATH", ""))?;
    bare.try_out()?;
    Ok(wheel)
}

fn npm_package(outside: &Path) -> Result<PathBuf> {
    fs::write(outside.join("package.json"), "{}")?;
    execute(
        npm_command().args(["--silent", "pack"]).arg(target()?.join("npm")).current_dir(outside),
    )?;
    let package = find(outside, "tgz")?;
    let install = ["--silent", "install", "--offline", "--no-audit"];
    execute(npm_command().args(install).arg(&package).current_dir(outside))?;
    let solve = format!("process.stdout.write(String(solve('{}').length))", trial::BOARD);
    fs::write(outside.join("game.mjs"), format!("import {{ solve }} from 'npuzzle'; {solve}"))?;
    trial::solves(Command::new("node").arg("game.mjs"), outside)?;
    Ok(package)
}

fn page(outside: &Path) -> Result<PathBuf> {
    let files = fs::read_dir(target()?.join("web"))?.map(|file| Ok(file?.path()));
    let name = format!("npuzzle-{VERSION}-page");
    let archive = pack(files.collect::<Result<_>>()?, &name, outside)?;
    // The page's tests serve the folder `web` of the target folder that they are given.
    fs::rename(outside.join(name), outside.join("web"))?;
    web::npm(&["test", "--", "--grep=@dist"], outside)?;
    Ok(archive)
}

/// Makes `NAME.tar.gz` of some files and the licences, and unpacks it into the folder `NAME`.
fn pack(files: Vec<PathBuf>, name: &str, outside: &Path) -> Result<PathBuf> {
    let (folder, archive) = (outside.join(name), format!("{name}.tar.gz"));
    fs::create_dir(&folder)?;
    for file in files.into_iter().chain(LICENCES.map(|it| root().join(it))) {
        fs::copy(&file, folder.join(file.file_name().unwrap_or_default()))?;
    }
    execute(Command::new("tar").args(["czf", &archive, name]).current_dir(outside))?;
    fs::remove_dir_all(folder)?;
    execute(Command::new("tar").args(["xzf", &archive]).current_dir(outside))?;
    Ok(outside.join(archive))
}
