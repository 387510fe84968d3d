//! Builds the page and the npm package, and serves or checks them.

use std::path::Path;
use std::process::Command;
use std::thread;

use anyhow::Result;

use crate::{cargo, execute, root, target};

const WASM: &str = "wasm32-unknown-unknown";

#[derive(clap::Args)]
pub struct Flags {
    /// Then lint them, and test them under Node and in Chromium
    #[arg(long)]
    check: bool,
    /// Then serve the page on localhost
    #[arg(long, value_name = "PORT", num_args = 0..=1, default_missing_value = "8000")]
    serve: Option<u16>,
}

pub fn run(flags: &Flags) -> Result<()> {
    let (web, target) = (root().join("crates/web"), target()?);
    let module = target.join(WASM).join("release/npuzzle_web.wasm");
    let on_wasm = |verb, rest: &[&str]| {
        cargo(&[&[verb, "--package=npuzzle-web", "--target", WASM], rest].concat(), &root())
    };
    let glue = |verb, rest: &[&str]| {
        let words = [verb, "--package=npuzzle-web", "--example=glue", "--features=glue"];
        cargo(&[&words, rest].concat(), &root())
    };

    execute(Command::new("rustup").args(["target", "add", WASM]))?;
    // The module's build keeps only one core busy, so all else that can be done goes beside it.
    thread::scope(|scope| {
        let built = scope.spawn(|| on_wasm("build", &["--release"]));
        npm(&["ci", "--ignore-scripts", "--no-audit", "--no-fund"], &web)?;
        glue("build", &[])?;
        if flags.check {
            on_wasm("clippy", &["--no-deps", "--", "-D", "warnings"])?;
            // The tests compare with the command. These flags share the workspace's test build.
            cargo(&["test", "--workspace", "--test=cli", "--no-run"], &root())?;
        }
        built.join().expect("running cargo does not panic")
    })?;
    glue("run", &["--", &module.to_string_lossy(), "crates/web/generated"])?;
    npm(&["run", "build"], &web)?;
    println!("The page is in {}", target.join("web").display());
    println!("The npm package is in {}", target.join("npm").display());

    if flags.check {
        npm(&["run", "lint"], &web)?;
        npm(&["test"], &web)?;
    }
    flags.serve.map_or(Ok(()), |port| npm(&["run", "serve", &port.to_string()], &web))
}

fn npm(arguments: &[&str], folder: &Path) -> Result<()> {
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    execute(npm.args(arguments).current_dir(folder).env("NPUZZLE_TARGET", target()?))
}
