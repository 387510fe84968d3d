//! Figures as Markdown, on the terminal and in the manual.

use std::fmt;

use anyhow::{Context, Result};
use sysinfo::{CpuRefreshKind, MemoryRefreshKind, RefreshKind, System};

pub struct Table(Vec<Vec<String>>);

impl Table {
    pub fn new(headings: &[&str]) -> Table {
        Table(vec![headings.iter().map(|&heading| heading.to_owned()).collect()])
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.0.push(cells.into_iter().collect());
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widest = |column: usize| self.0.iter().map(|row| row[column].chars().count()).max();
        let widths: Vec<usize> = (0..self.0[0].len()).filter_map(widest).collect();
        let rule: Vec<String> = widths.iter().map(|&width| "-".repeat(width)).collect();
        for row in [&self.0[0], &rule].into_iter().chain(&self.0[1..]) {
            row.iter().zip(&widths).try_for_each(|(cell, &width)| write!(f, "| {cell:width$} "))?;
            writeln!(f, "|")?;
        }
        Ok(())
    }
}

/// A time to about three figures.
pub fn time(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (unit, name) = units.into_iter().find(|unit| seconds >= unit.0).unwrap_or((1e-9, "ns"));
    let decimals = 2usize.saturating_sub((seconds / unit).log10() as usize);
    format!("{:.decimals$} {name}", seconds / unit)
}

pub fn bytes(bytes: u64) -> String {
    format!("{:.0} MB", bytes as f64 / 1e6)
}

/// A number with commas between its thousands.
pub fn count(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", count(number / 1000), number % 1000)
    }
}

pub fn machine() -> String {
    let wanted = RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing());
    let system =
        System::new_with_specifics(wanted.with_memory(MemoryRefreshKind::everything())).ok();
    let processor = system.as_ref().and_then(|system| Some(system.cpus().first()?.brand().trim()));
    format!(
        "Machine: {}, {} cores, {:.0} GB, {} on {}.",
        processor.unwrap_or("an unknown processor"),
        std::thread::available_parallelism().map_or(1, usize::from),
        system.as_ref().map_or(0, System::total_memory) as f64 / 1e9,
        std::env::consts::OS,
        std::env::consts::ARCH,
    )
}

/// Replaces what stands between `<!-- bench:NAME -->` and the next `<!-- /bench -->`.
pub fn put_in_docs(name: &str, text: &str) -> Result<()> {
    let path = crate::root().join("docs/benchmarks.md");
    let (page, opening) = (std::fs::read_to_string(&path)?, format!("<!-- bench:{name} -->\n"));
    let (before, rest) = page.split_once(&opening).with_context(|| format!("no {opening}"))?;
    let (_, after) = rest.split_once("<!-- /bench -->").context("no <!-- /bench -->")?;
    Ok(std::fs::write(path, format!("{before}{opening}\n{text}\n<!-- /bench -->{after}"))?)
}
