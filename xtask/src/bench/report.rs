//! Figures as Markdown, on the terminal and in the manual.

use std::fmt;

use anyhow::{Context, Result};

use super::progress;

/// A table that prints each row as it is added.
pub struct Table(Vec<Vec<String>>);

impl Table {
    pub fn new(headings: &[&str]) -> Table {
        let mut table = Table(Vec::new());
        table.row(headings.iter().map(|&heading| heading.to_owned()));
        table.print(&vec!["---".to_owned(); headings.len()]);
        table
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        let cells: Vec<String> = cells.into_iter().collect();
        self.print(&cells);
        self.0.push(cells);
    }

    /// The rows to come are unknown, so columns start at a guess and widen when they must.
    fn print(&self, cells: &[String]) {
        progress::wipe();
        for (column, cell) in cells.iter().enumerate() {
            let width = self.width(column).max(if column == 0 { 24 } else { 18 });
            print!("| {cell:width$} ");
        }
        println!("|");
    }

    fn width(&self, column: usize) -> usize {
        self.0.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)
    }

    pub fn first_columns(&self, count: usize) -> Table {
        Table(self.0.iter().map(|row| row[..count].to_vec()).collect())
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widths: Vec<usize> = (0..self.0[0].len()).map(|column| self.width(column)).collect();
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

/// The processor and the memory are known only on Linux.
pub fn machine() -> String {
    let fact = |file: &str, name: &str| {
        let text = std::fs::read_to_string(file).ok()?;
        let (_, value) = text.lines().find(|line| line.starts_with(name))?.split_once(':')?;
        Some(value.trim().trim_end_matches(" kB").to_owned())
    };
    let kibibytes = fact("/proc/meminfo", "MemTotal").and_then(|text| text.parse::<f64>().ok());
    format!(
        "Machine: {}, {} cores{}, {} on {}.",
        fact("/proc/cpuinfo", "model name").as_deref().unwrap_or("an unknown processor"),
        std::thread::available_parallelism().map_or(1, usize::from),
        kibibytes.map_or(String::new(), |total| format!(", {:.0} GB", total * 1024.0 / 1e9)),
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

/// Replaces the README's table of times.
pub fn put_in_readme(table: &Table) -> Result<()> {
    let path = crate::root().join("README.md");
    let page = std::fs::read_to_string(&path)?;
    let start = page.find("\n| Work ").context("the README has no table of times")? + 1;
    let end = page[start..].find("\n\n").map_or(page.len(), |length| start + length + 1);
    Ok(std::fs::write(path, format!("{}{table}{}", &page[..start], &page[end..]))?)
}
