//! What every command shares: Ctrl-C, standard output, the terminal, and a solver wired to them.

use std::io::{self, BufWriter, Stdout, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use etcetera::BaseStrategy;
use npuzzle_solvers::{Cache, Options, Solver};
use signal_hook::consts::SIGINT;
use signal_hook::flag;

use crate::args::Limits;
use crate::exit::Exit;
use crate::terminal::Terminal;

pub struct Session {
    /// Set by Ctrl-C.
    pub interrupted: Arc<AtomicBool>,
    /// While this is set, Ctrl-C ends the process at once.
    nothing_to_lose: Arc<AtomicBool>,
    pub terminal: Arc<Terminal>,
    out: Mutex<BufWriter<Screened>>,
}

/// Standard output, which wipes the progress line before it writes.
pub struct Screened(Stdout, Arc<Terminal>);

impl Write for Screened {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.aside(|| self.0.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl Session {
    pub fn start() -> Session {
        let (interrupted, terminal) = (Arc::default(), Arc::new(Terminal::new()));
        // If this fails, Ctrl-C just ends the process, which loses only the best answer so far.
        let _ = flag::register(SIGINT, Arc::clone(&interrupted));
        let (nothing_to_lose, code) = (Arc::default(), Exit::Interrupted.code().into());
        let _ = flag::register_conditional_shutdown(SIGINT, code, Arc::clone(&nothing_to_lose));
        // A cache file over the size limit of `ulimit -f` is then an error, and not the end.
        #[cfg(unix)]
        let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
        let out = BufWriter::with_capacity(1 << 16, Screened(io::stdout(), terminal.clone()));
        Session { interrupted, nothing_to_lose, terminal, out: Mutex::new(out) }
    }

    pub fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    /// Runs work that may block, before anything has been answered.
    pub fn abandonable<T>(&self, work: impl FnOnce() -> T) -> T {
        self.nothing_to_lose.store(true, Ordering::Relaxed);
        let result = work();
        self.nothing_to_lose.store(false, Ordering::Relaxed);
        result
    }

    /// Buffered standard output.
    pub fn out(&self) -> MutexGuard<'_, BufWriter<Screened>> {
        self.out.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn options(&self, limits: &Limits) -> Options {
        let mut options = Options::default();
        options.time_limit = limits.time_limit;
        options.memory_limit = limits.memory_limit.map(|bytes| bytes.as_u64());
        options.threads = limits.threads.map_or(0, usize::from);
        (options.cache, options.cancel) = (cache(), self.interrupted.clone());
        options
    }

    pub fn solver(&self, options: Options) -> Solver {
        let terminal = self.terminal.clone();
        Solver::new(options).on_event(move |event| terminal.show(event))
    }

    /// Writes out what is left, reports any error, and settles the exit code.
    pub fn finish(self, outcome: anyhow::Result<Exit>) -> Exit {
        self.terminal.rest();
        let flushed = self.out().flush();
        let exit = match outcome.and_then(|exit| Ok(flushed.map(|()| exit)?)) {
            Ok(exit) => exit,
            Err(error) => match error.downcast_ref::<io::Error>() {
                Some(error) if error.kind() == io::ErrorKind::BrokenPipe => Exit::Answered,
                // Every other file's errors come with its name.
                Some(_) if error.chain().count() == 1 => {
                    self.terminal.note(&format!("cannot write the output: {error}"));
                    Exit::BadInput
                }
                _ => {
                    self.terminal.note(&format!("{error:#}"));
                    Exit::BadInput
                }
            },
        };
        if self.is_interrupted() { Exit::Interrupted } else { exit }
    }
}

/// `NPUZZLE_CACHE_DIR`, else the platform's cache folder, if there is one.
pub fn cache() -> Option<Cache> {
    let chosen = std::env::var_os("NPUZZLE_CACHE_DIR").filter(|folder| !folder.is_empty());
    let usual = || Some(etcetera::base_strategy::choose_native_strategy().ok()?.cache_dir());
    chosen.map(PathBuf::from).or_else(|| Some(usual()?.join("npuzzle"))).map(Cache::new)
}
