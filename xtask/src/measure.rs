//! The wall time and peak memory of one process.
//!
//! On Linux a child's peak starts at its parent's. So the benchmark, which holds many boards, has a
//! fresh copy of this small program start the child and report.

use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub seconds: f64,
    pub peak_bytes: u64,
    pub code: i32,
}

#[derive(clap::Args)]
pub struct Flags {
    input: PathBuf,
    output: PathBuf,
    program: OsString,
    #[arg(last = true)]
    arguments: Vec<OsString>,
}

pub fn cost(command: &Command, input: &Path, output: &Path) -> Result<Cost> {
    let settings = command.get_envs().filter_map(|(name, value)| Some((name, value?)));
    let report = Command::new(std::env::current_exe()?)
        .arg("measure")
        .args([input.as_os_str(), output.as_os_str(), command.get_program()])
        .arg("--")
        .args(command.get_args())
        .envs(settings)
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(report.status.success(), "cannot run {}", command.get_program().display());
    let (seconds, peak_bytes, code) = serde_json::from_slice(&report.stdout)?;
    Ok(Cost { seconds, peak_bytes, code })
}

pub fn run(flags: &Flags) -> Result<()> {
    let mut command = Command::new(&flags.program);
    command.args(&flags.arguments).stderr(Stdio::null());
    command.stdin(File::open(&flags.input)?).stdout(File::create(&flags.output)?);
    let started = Instant::now();
    let used = command.spawn().context("cannot start")?.wait4()?;
    let (seconds, code) = (started.elapsed().as_secs_f64(), used.status.code().unwrap_or(-1));
    println!("{}", serde_json::json!([seconds, used.rusage.maxrss, code]));
    Ok(())
}
