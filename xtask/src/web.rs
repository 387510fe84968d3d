//! Builds the page and the npm package, and serves or checks them.

use std::path::Path;
use std::thread;

use anyhow::Result;

use crate::checkout::{add_target, npm_command};
use crate::{cargo, execute, root, target};

const WASM: &str = "wasm32-unknown-unknown";
/// These make the download smaller. The searches' inner loops are all compiled with the solvers.
const SMALL: [&str; 3] = [
    "--config=profile.release.package.npuzzle-solvers.codegen-units=1",
    "--config=profile.release.package.npuzzle-core.opt-level='s'",
    "--config=profile.release.package.npuzzle-web.opt-level='s'",
];
/// Each WebAssembly module's name in `crates/web/generated`, and the file that cargo builds for it.
const MODULES: [(&str, &str); 2] =
    [("npuzzle", "npuzzle_web.wasm"), ("npuzzle_vision", "npuzzle_web_vision.wasm")];

#[derive(clap::Args, Default)]
pub struct Flags {
    /// Then lint them, and test them under Node and in Chromium
    #[arg(long)]
    check: bool,
    /// Then serve the page on localhost
    #[arg(long, value_name = "PORT", num_args = 0..=1, default_missing_value = "8000")]
    serve: Option<u16>,
}

pub fn run(flags: &Flags) -> Result<()> {
    let target = target()?;
    let on_wasm = |verb, rest: &[&str]| {
        let packages = ["--package=npuzzle-web", "--package=npuzzle-web-vision"];
        cargo(&[&[verb, "--target", WASM], &packages[..], rest].concat(), &root())
    };
    let glue = |verb, rest: &[&str]| {
        let words = [verb, "--package=npuzzle-web", "--example=glue", "--features=glue"];
        cargo(&[&words, rest].concat(), &root())
    };

    add_target(WASM)?;
    // The modules' build mostly keeps only one core busy, so all else that can be done goes beside it.
    thread::scope(|scope| {
        let built = scope.spawn(|| on_wasm("build", &[&["--release"][..], &SMALL].concat()));
        npm(&["ci", "--ignore-scripts", "--no-audit", "--no-fund"], &target)?;
        glue("build", &[])?;
        if flags.check {
            on_wasm("clippy", &["--no-deps", "--", "-D", "warnings"])?;
            // The tests compare with the command. These flags share the workspace's test build.
            cargo(&["test", "--workspace", "--test=cli", "--no-run"], &root())?;
        }
        built.join().expect("running cargo does not panic")
    })?;
    for (name, file) in MODULES {
        let module = target.join(WASM).join("release").join(file);
        glue("run", &["--", &module.to_string_lossy(), name, "crates/web/generated"])?;
    }
    npm(&["run", "build"], &target)?;
    println!("The page is in {}", target.join("web").display());
    println!("The npm package is in {}", target.join("npm").display());

    if flags.check {
        npm(&["run", "lint"], &target)?;
        npm(&["test"], &target)?;
    }
    flags.serve.map_or(Ok(()), |port| npm(&["run", "serve", &port.to_string()], &target))
}

/// Runs npm in `crates/web`, whose scripts keep the page and the package in `target`.
pub fn npm(arguments: &[&str], target: &Path) -> Result<()> {
    let web = root().join("crates/web");
    execute(npm_command().args(arguments).current_dir(web).env("NPUZZLE_TARGET", target))
}
