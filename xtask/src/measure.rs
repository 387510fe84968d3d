//! The wall time and peak memory of one process.
//!
//! On Linux a child's peak starts at its parent's. So the benchmark, which holds many boards, has a
//! fresh copy of this small program start the child and report.

use std::ffi::OsString;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use signal_hook::consts::TERM_SIGNALS;
use wait4::Wait4;

#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub seconds: f64,
    pub peak_bytes: u64,
    pub code: i32,
}

#[derive(clap::Args)]
pub struct Flags {
    /// In seconds
    #[arg(long)]
    timeout: Option<u64>,
    folder: PathBuf,
    program: OsString,
    #[arg(last = true)]
    arguments: Vec<OsString>,
}

/// Runs the command with the files `in`, `out` and `err` of a folder as its standard streams.
pub fn cost(command: &Command, folder: &Path, timeout: Option<u64>) -> Result<Cost> {
    let settings = command.get_envs().filter_map(|(name, value)| Some((name, value?)));
    let report = Command::new(std::env::current_exe()?)
        .arg("measure")
        .args(timeout.map(|seconds| format!("--timeout={seconds}")))
        .args([folder.as_os_str(), command.get_program()])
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
    command.args(&flags.arguments).stdin(File::open(flags.folder.join("in"))?);
    command.stdout(File::create(flags.folder.join("out"))?);
    command.stderr(File::create(flags.folder.join("err"))?);
    #[cfg(unix)]
    if flags.timeout.is_some() {
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
    }
    let started = Instant::now();
    let child = command.spawn().context("cannot start")?;
    if let Some(seconds) = flags.timeout {
        kill_later(child.id(), Duration::from_secs(seconds))?;
    }
    let used = child.wait4()?;
    let (seconds, code) = (started.elapsed().as_secs_f64(), used.status.code().unwrap_or(-1));
    println!("{}", serde_json::json!([seconds, used.rusage.maxrss, code]));
    Ok(())
}

/// Kills a process group, so a shell's children too, when its time is up. Ctrl-C does not reach a
/// group of its own, so that is a reason as well.
fn kill_later(group: u32, timeout: Duration) -> Result<()> {
    let (started, interrupted) = (Instant::now(), Arc::new(AtomicBool::new(false)));
    for &signal in TERM_SIGNALS {
        signal_hook::flag::register(signal, interrupted.clone())?;
    }
    std::thread::spawn(move || {
        while started.elapsed() < timeout && !interrupted.load(Ordering::Relaxed) {
            std::thread::sleep(Duration::from_millis(50));
        }
        Command::new("sh").args(["-c", &format!("kill -s KILL -- -{group}")]).status()
    });
    Ok(())
}
