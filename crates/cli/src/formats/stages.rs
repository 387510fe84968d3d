//! Stages, for people.

use std::io::{self, Write};

use npuzzle_solvers::Metric;
use npuzzle_solvers::report::StageReport;
use npuzzle_solvers::report::words::{escape, length};

/// Like `Row 1: place 1, 2 and 3 (14 moves)`.
pub fn heading(stage: &StageReport, metric: Metric) -> String {
    let cost = if stage.length == 0 { "done already".into() } else { length(stage.length, metric) };
    format!("{} ({cost})", escape(&stage.title))
}

/// Each stage's heading, and its moves.
pub fn moves(out: &mut impl Write, stages: &[StageReport], metric: Metric) -> io::Result<()> {
    for stage in stages {
        writeln!(out, "{}", heading(stage, metric))?;
        if stage.length > 0 {
            writeln!(out, "  {}", escape(&stage.moves))?;
        }
    }
    Ok(())
}

/// Each stage of a marked answer, and a shorter way through it if there is one.
pub fn splits(out: &mut impl Write, stages: &[StageReport], metric: Metric) -> io::Result<()> {
    writeln!(out, "Each stage, beside the best way from where it began:")?;
    for stage in stages {
        let best = stage.best_length.unwrap_or(stage.length);
        let claim = if stage.lower_bound == Some(best) { "fewest possible" } else { "best known" };
        write!(out, "{}", heading(stage, metric))?;
        match stage.length - best {
            _ if stage.length == 0 => writeln!(out)?,
            0 => writeln!(out, ", the {claim}")?,
            _ if best == 0 => writeln!(out, ", though it was done already")?,
            lost => {
                let moves = escape(stage.best_moves.as_deref().unwrap_or_default());
                writeln!(out, ", {lost} more than the {claim}:\n  {moves}")?
            }
        }
    }
    Ok(())
}
