//! Ctrl-C, SIGTERM and SIGHUP. Each asks the work to stop, so that the best answer is printed.
//!
//! Printing can block for ever, on a full pipe that nobody reads. So after a signal a thread
//! watches the output, and ends the process if it stands still.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::thread;
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use crate::exit::Exit;

/// After a signal, a write that takes this long is given up.
const PATIENCE: Duration = Duration::from_secs(2);
/// How often the watching thread wakes.
const TICK: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Signals {
    /// Set by any of the signals.
    pub stop: Arc<AtomicBool>,
    /// The last signal's number, or 0.
    caught: Arc<AtomicUsize>,
    /// While this is set, a signal ends the process with no wait.
    nothing_to_lose: AtomicBool,
    writes_begun: AtomicUsize,
    writes_ended: AtomicUsize,
}

impl Signals {
    /// If any step fails, a signal only loses the best answer so far, so errors are dropped.
    pub fn catch() -> Arc<Signals> {
        let signals = Arc::new(Signals::default());
        for signal in catchable() {
            let _ = flag::register_usize(signal, signals.caught.clone(), signal as usize);
            let _ = flag::register(signal, signals.stop.clone());
        }
        // A cache file over the size limit of `ulimit -f` is then an error, and not the end.
        #[cfg(unix)]
        let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
        let watched = signals.clone();
        let _ = thread::Builder::new().spawn(move || watched.watch());
        signals
    }

    /// Runs work that may block, before anything has been answered.
    pub fn abandonable<T>(&self, work: impl FnOnce() -> T) -> T {
        self.nothing_to_lose.store(true, SeqCst);
        let result = work();
        self.nothing_to_lose.store(false, SeqCst);
        result
    }

    /// Runs a write that may block. It must be short, or a slow reader would look like none.
    pub fn writing<T>(&self, write: impl FnOnce() -> T) -> T {
        self.writes_begun.fetch_add(1, SeqCst);
        let result = write();
        self.writes_ended.fetch_add(1, SeqCst);
        result
    }

    /// Ends the process if a signal has come: with a code for Ctrl-C, and else by that signal.
    pub fn obey(&self) {
        match self.caught.load(SeqCst) as c_int {
            0 => {}
            SIGINT => low_level::exit(Exit::Interrupted.code().into()),
            signal => drop(low_level::emulate_default_handler(signal)),
        }
    }

    fn watch(&self) {
        let (mut ended_before, mut last_moved) = (0, Instant::now());
        loop {
            thread::sleep(TICK);
            let ended = self.writes_ended.load(SeqCst);
            let is_blocked = ended == ended_before && self.writes_begun.load(SeqCst) > ended;
            if !is_blocked || !self.stop.load(SeqCst) {
                (ended_before, last_moved) = (ended, Instant::now());
            }
            if last_moved.elapsed() >= PATIENCE || self.nothing_to_lose.load(SeqCst) {
                self.obey();
            }
        }
    }
}

/// The signals to catch. One that the parent set to be ignored, as `nohup` does, stays ignored.
fn catchable() -> Vec<c_int> {
    #[cfg(target_os = "linux")]
    if let Some(ignored) = ignored() {
        let all = [SIGINT, SIGTERM, signal_hook::consts::SIGHUP];
        return all.into_iter().filter(|signal| ignored >> (signal - 1) & 1 == 0).collect();
    }
    // Only Linux tells safe code what is ignored. Leaving SIGHUP alone keeps `nohup` working.
    vec![SIGINT, SIGTERM]
}

/// The ignored signals, with signal 1 as the lowest bit. See proc_pid_status(5).
#[cfg(target_os = "linux")]
fn ignored() -> Option<u128> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}
