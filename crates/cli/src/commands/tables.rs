//! `npuzzle tables`.

use std::io::Write;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, bail, ensure};
use bytesize::ByteSize;
use npuzzle_solvers::report::words::{count, escape};
use npuzzle_solvers::{Cache, Event, HeuristicKind, Puzzle, Solver};

use crate::args::{Counting, Limits, Tables};
use crate::exit::Exit;
use crate::session::{self, Session};

pub fn run(action: &Tables, session: &Session) -> Result<Exit> {
    let cache =
        session::default_cache().context("there is no cache folder; set NPUZZLE_CACHE_DIR")?;
    let folder = escape(&cache.folder().to_string_lossy());
    let mut exit = Exit::Answered;
    match action {
        Tables::List => {}
        Tables::Build { size, goal, counting, limits } => {
            exit = build(
                &goal.solved(*size, 4, &Default::default(), &session.terminal)?,
                counting,
                limits,
                &cache,
                session,
            )?;
        }
        Tables::Clear => {
            let freed = cache.clear().with_context(|| format!("cannot empty {folder}"))?;
            writeln!(session.out(), "Freed {} in {folder}", shown(freed))?;
            return Ok(exit);
        }
    }
    let tables = cache.list().with_context(|| format!("cannot read {folder}"))?;
    let mut out = session.out();
    for table in &tables {
        let name = escape(&table.path.file_name().unwrap_or_default().to_string_lossy());
        writeln!(out, "{}  {} tiles  {:>9}  {name}", table.size, table.tiles, shown(table.bytes))?;
    }
    let total = shown(tables.iter().map(|table| table.bytes).sum());
    writeln!(out, "{}, {total}, in {folder}", count(tables.len(), "table"))?;
    Ok(exit)
}

fn shown(bytes: u64) -> String {
    ByteSize(bytes).display().si().to_string()
}

fn build(
    model: &Puzzle,
    counting: &Counting,
    limits: &Limits,
    cache: &Cache,
    session: &Session,
) -> Result<Exit> {
    let size = model.size();
    ensure!(HeuristicKind::Patterns.fits(size), "{size} has too many cells for tables");
    if !Solver::caches_tables_for(size) {
        session.terminal.note(&format!("{size} boards need no cached tables"));
    }
    // A solve goes on without the cache, but here it is the whole point.
    let failure = Arc::new(OnceLock::new());
    let (terminal, seen) = (session.terminal.clone(), failure.clone());
    let solver = Solver::new(session.options(limits)).on_event(move |event| {
        if let Event::CacheUnwritable { error, .. } = event {
            seen.get_or_init(|| error.to_string());
        }
        terminal.show(event);
    });
    session.terminal.work();
    let result = solver.with(counting.request())?.build_tables(model.clone());
    if let Some(error) = failure.get() {
        bail!("cannot write to {}: {error}; set NPUZZLE_CACHE_DIR", cache.folder().display());
    }
    let Err(stop) = result else { return Ok(Exit::Answered) };
    session.terminal.note(&format!("{stop}; the finished tables are kept"));
    Ok(Exit::Limit)
}
