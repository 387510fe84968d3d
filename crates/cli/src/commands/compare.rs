//! `npuzzle compare`.

use std::io::{self, Write};

use anyhow::Result;
use npuzzle_solvers::report::words::count;
use npuzzle_solvers::{Lineup, Puzzle, Row, Stop};

use super::refusals;
use crate::args::{Compare, refusal};
use crate::exit::Exit;
use crate::formats::comparison::Report;
use crate::formats::remedy;
use crate::input::{self, Wants};
use crate::session::Session;

const TOO_LARGE: &str = "; no memory holds a table of every board of that size";

pub fn run(flags: &Compare, session: &Session) -> Result<Exit> {
    let mut lineup = Lineup::default();
    (lineup.algorithms, lineup.heuristics) = (flags.solver.clone(), flags.heuristic.clone());
    (lineup.weights, lineup.request) = (flags.weight.clone(), flags.counting.request());
    lineup.request.order = flags.conventions.order;
    lineup.request.depth_limit = flags.conventions.depth_limit;
    lineup.request.goal_test = flags.conventions.goal_test;
    let mut comparison = session.solver(&flags.limits).compare(&lineup).map_err(refusal)?;

    let mut report = Report::new(flags.format);
    let write_rows = |report: &mut Report,
                      (puzzle, id, rows): &(Puzzle, Option<String>, Vec<Row>)|
     -> io::Result<()> {
        report.rows(&mut *session.out(), puzzle, id.as_deref(), rows)?;
        session.out().flush()
    };
    // The last board's rows are the report if no other comes.
    let (mut boards, mut unsolvable, mut last, mut limits) = (0, 0, None, Vec::<Stop>::new());
    let mut is_too_large = false;
    let read = input::each_batch(&flags.boards, Wants::Many, session, |batch| {
        report.has_mark = batch.has_mark;
        let (puzzles, refused) =
            refusals::accepted(batch, |puzzle| comparison.takes(puzzle).map_err(refusal));
        for (puzzle, origin) in puzzles.iter().zip(&batch.origins) {
            let mut rows = Vec::new();
            for row in comparison.run(puzzle) {
                limits.extend(
                    row.answer
                        .as_ref()
                        .and_then(|it| it.stopped)
                        .filter(|stop| !limits.contains(stop)),
                );
                is_too_large |= !row.entrant.algorithm.fits(puzzle.size());
                rows.push(row);
                if session.is_interrupted() {
                    break;
                }
            }
            let board = last.insert((puzzle.clone(), origin.id.clone(), rows));
            if flags.each {
                write_rows(&mut report, board)?;
            }
            unsolvable += usize::from(!puzzle.is_solvable());
            boards += 1;
            session.terminal.count_board();
            if session.is_interrupted() {
                break;
            }
        }
        refused
    });
    // Bad input loses nothing that was already worked out.
    match last.filter(|_| !flags.each) {
        Some(only) if boards == 1 => write_rows(&mut report, &only)?,
        Some(_) => {
            if unsolvable > 0 {
                let left_out = count(unsolvable, "unsolvable board");
                session.terminal.note(&format!("the means leave out {left_out}"));
            }
            report.means(&mut *session.out(), &comparison.means())?;
        }
        None => {}
    }
    session.out().flush()?;
    for &stop in &limits {
        let advice = if stop == Stop::Memory && is_too_large { TOO_LARGE } else { remedy(stop) };
        session.terminal.note(&format!("in some searches {stop}{advice}"));
    }
    Ok(read?.max(if limits.is_empty() { Exit::Answered } else { Exit::Limit }))
}
