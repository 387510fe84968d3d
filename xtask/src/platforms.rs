//! Tries the code for other platforms, on x86-64 Linux.

use std::fs;
use std::process::Command;

use anyhow::Result;
use clap::{Args, ValueEnum};

use crate::checkout::{add_target, cargo, cargo_command, execute, root, target};

/// What rustup installs on a Mac and on Windows. Neither can be linked here.
const CHECKED: [&str; 2] = ["aarch64-apple-darwin", "x86_64-pc-windows-msvc"];
const WINDOWS: &str = "x86_64-pc-windows-gnu";
const ARM: &str = "aarch64-unknown-linux-gnu";

/// Rust's standard library gets its random numbers from a function that Wine 8 lacks.
const PROCESS_PRNG: &str = r#"
#![no_std]
#[link(name = "advapi32")]
unsafe extern "system" {
    #[link_name = "SystemFunction036"]
    fn RtlGenRandom(bytes: *mut u8, length: u32) -> u8;
}
#[unsafe(no_mangle)]
unsafe extern "system" fn ProcessPrng(bytes: *mut u8, length: usize) -> i32 {
    unsafe { RtlGenRandom(bytes, length as u32).into() }
}
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! { loop {} }
"#;

#[derive(Args)]
pub struct Flags {
    /// Which to run
    #[arg(default_values = ["types", "windows", "arm"])]
    checks: Vec<Check>,
    /// More words for `cargo test`, such as a test's name
    #[arg(last = true)]
    words: Vec<String>,
}

#[derive(Clone, ValueEnum)]
enum Check {
    /// Type-check and lint for macOS on ARM, and for Windows with Microsoft's tools
    Types,
    /// Run the tests under Wine. On Debian: apt install wine gcc-mingw-w64-x86-64
    Windows,
    /// Run the tests under QEMU. On Debian: apt install qemu-user gcc-aarch64-linux-gnu
    Arm,
}

pub fn run(flags: &Flags) -> Result<()> {
    flags.checks.iter().try_for_each(|check| match check {
        Check::Types => types(),
        Check::Windows => execute(under_wine()?.args(&flags.words)),
        Check::Arm => execute(under_qemu()?.args(&flags.words)),
    })
}

fn types() -> Result<()> {
    let mut words = vec!["clippy", "--locked", "--workspace", "--all-targets"];
    // Criterion would need each platform's C compiler.
    words.push("--exclude=npuzzle-bench");
    // The chores that a release runs, and the Python package.
    words.push("--features=xtask/chores,npuzzle-python/extension");
    for platform in CHECKED {
        add_target(platform)?;
        words.extend(["--target", platform]);
    }
    cargo(&[&words[..], &["--", "-D", "warnings"]].concat(), &root())
}

/// The README's test command for a platform, with settings for that platform in Cargo's words.
fn test_command(platform: &str, settings: &[(&str, &str)]) -> Result<Command> {
    add_target(platform)?;
    let mut test = cargo_command();
    test.args(["test", "--workspace", "--no-fail-fast", "--target", platform, "--"]);
    for (name, value) in settings {
        test.env(format!("CARGO_TARGET_{platform}_{name}").to_uppercase().replace('-', "_"), value);
    }
    test.current_dir(root());
    Ok(test)
}

fn under_wine() -> Result<Command> {
    // The stack that Microsoft's linker gives a program, which is half of MinGW's.
    let stack = "-Clink-arg=-Wl,--stack,1048576";
    let mut test = test_command(WINDOWS, &[("runner", "wine"), ("rustflags", stack)])?;
    let folder = target()?.join(WINDOWS).join("wine");
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("bcryptprimitives.rs"), PROCESS_PRNG)?;
    let library = ["bcryptprimitives.rs", "--crate-type=cdylib", "-O", "-Cpanic=abort"];
    let mut rustc = Command::new("rustc");
    execute(
        rustc.args(library).args(["--edition=2024", "--target", WINDOWS]).current_dir(&folder),
    )?;
    test.env("WINEPATH", &folder).env("WINEPREFIX", folder.join("prefix")).env("WINEDEBUG", "-all");
    Ok(test)
}

fn under_qemu() -> Result<Command> {
    let qemu = "qemu-aarch64 -L /usr/aarch64-linux-gnu";
    let mut test = test_command(ARM, &[("runner", qemu), ("linker", "aarch64-linux-gnu-gcc")])?;
    // QEMU does not follow a test into the programs that it starts, so the tests get a script.
    let folder = target()?.join(ARM).join("qemu");
    let script = folder.join("npuzzle");
    fs::create_dir_all(folder)?;
    fs::write(
        &script,
        format!("#!/bin/sh\nexec {qemu} \"$(dirname \"$0\")/../debug/npuzzle\" \"$@\"\n"),
    )?;
    execute(Command::new("chmod").arg("+x").arg(&script))?;
    // These look at a process in `/proc`, and would see the emulator's memory and signals there.
    test.env("NPUZZLE_TESTED", script).args(["--skip=peak_memory::", "--skip=an_ignored_signal"]);
    Ok(test)
}
