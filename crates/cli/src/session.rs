//! What every command shares: signals, standard output, the terminal, and a solver wired to them.

use std::io::{self, BufWriter, Stdout, Write};
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use etcetera::BaseStrategy;
use npuzzle_solvers::{Cache, Options, Solver};

use crate::args::Limits;
use crate::exit::Exit;
use crate::signals::Signals;
use crate::terminal::Terminal;

/// The most bytes in one write. Each write that ends shows that the output is still being read.
const PIECE: usize = 1 << 14;

pub struct Session {
    signals: Arc<Signals>,
    pub terminal: Arc<Terminal>,
    out: Mutex<BufWriter<Screened>>,
}

/// Standard output, which wipes the progress line before it writes.
pub struct Screened {
    stdout: Stdout,
    terminal: Arc<Terminal>,
    signals: Arc<Signals>,
}

impl Write for Screened {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let piece = &bytes[..bytes.len().min(PIECE)];
        // Standard output holds back an unfinished line, and would spend a second write on it.
        let line_end = piece.iter().rposition(|&byte| byte == b'\n');
        self.terminal.aside(|| self.stdout.write(line_end.map_or(piece, |end| &piece[..=end])))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.signals.writing(|| self.stdout.flush())
    }
}

impl Session {
    pub fn start() -> Session {
        let signals = Signals::catch();
        let terminal = Arc::new(Terminal::new(signals.clone()));
        let out =
            Screened { stdout: io::stdout(), terminal: terminal.clone(), signals: signals.clone() };
        Session { signals, terminal, out: Mutex::new(BufWriter::with_capacity(1 << 16, out)) }
    }

    /// Whether Ctrl-C, SIGTERM or SIGHUP has come.
    pub fn is_interrupted(&self) -> bool {
        self.signals.stop.load(Ordering::Relaxed)
    }

    /// Runs work that may block, before anything has been answered.
    pub fn abandonable<T>(&self, work: impl FnOnce() -> T) -> T {
        self.signals.abandonable(work)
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
        (options.cache, options.cancel) = (default_cache(), self.signals.stop.clone());
        options
    }

    pub fn solver(&self, limits: &Limits) -> Solver {
        let terminal = self.terminal.clone();
        Solver::new(self.options(limits)).on_event(move |event| terminal.show(event))
    }

    /// Writes out what is left, reports any error, and settles the exit code. After a signal, it
    /// ends the process instead.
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
        self.signals.obey();
        exit
    }
}

/// The command's cache: `NPUZZLE_CACHE_DIR`, else the platform's cache folder, if there is one.
pub fn default_cache() -> Option<Cache> {
    let chosen = std::env::var_os("NPUZZLE_CACHE_DIR").filter(|folder| !folder.is_empty());
    let usual = || Some(etcetera::base_strategy::choose_native_strategy().ok()?.cache_dir());
    chosen.map(PathBuf::from).or_else(|| Some(usual()?.join("npuzzle"))).map(Cache::new)
}
