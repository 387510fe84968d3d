//! Solves one stage, which is a puzzle with a partial goal, by the best means that its size allows.
//!
//! | The stage | Method | Proven shortest |
//! |---|---|---|
//! | Starts a line, and has up to 25 cells open, or few boards | IDA*, as for any partial goal | Yes |
//! | Has up to about 125 cells open | Breadth-first search, for two or three tiles at a time | No |
//! | Any other, or any after a limit | Fetching one tile at a time | No |

use npuzzle_core::{Cell, Metric, Puzzle};

use super::attempt::end_at_goal;
use super::auto::auto;
use super::deepening::Deepening;
use super::job::Job;
use crate::engine::{Engine, Iteration};
use crate::general::{self, SparseEngine, SparseGoal};
use crate::model::{Finding, MAX_PATTERN_CELLS, Method, Stop};
use crate::tuning::stages::MAX_BOARDS;

/// It leaves some solution, whatever the limits, and one that enters no `kept` cell.
pub(super) fn solve(job: &mut Job, kept: &[Cell]) -> Result<(), Stop> {
    let (puzzle, limits) = (job.puzzle, job.budget.limits);
    // Only the last stage names the blank's cell. It has six cells at most, so it takes no time.
    if puzzle.wanted(puzzle.goal().blank()).is_some() {
        job.budget.limits = limits.unstoppable();
        return auto(job, false, None);
    }
    let is_wanted = |cell: &Cell| puzzle.wanted(*cell).is_some() && !kept.contains(cell);
    let homes: Vec<Cell> = puzzle.size().cells().filter(is_wanted).collect();
    let steps = homes.iter().map(|&home| puzzle.size().distance(nearest(puzzle, home, &[]), home));
    // A move takes one tile one step, and a push takes no tile more than one.
    job.accept_bound(if job.metric == Metric::Single {
        steps.sum()
    } else {
        steps.fold(0, usize::max)
    })?;
    job.accept(Finding::solution(general::fetch(puzzle, limits.unstoppable())?, Method::Peel))?;
    if job.is_proven() {
        return Ok(());
    }
    limits.check()?;
    let has_few_boards =
        || SparseGoal::of(puzzle, job.metric).is_some_and(|(goal, _)| goal.numbers() <= MAX_BOARDS);
    // These engines know nothing of kept cells.
    if kept.is_empty() && (puzzle.size().area() <= MAX_PATTERN_CELLS || has_few_boards()) {
        return Deepening::new(job)?.finish(job);
    }
    a_few_at_a_time(job, kept.to_vec(), &homes)
}

/// Places as many tiles at once as a search of all their boards allows, and then the next few.
fn a_few_at_a_time(job: &mut Job, mut closed: Vec<Cell>, homes: &[Cell]) -> Result<(), Stop> {
    let (mut rest, mut moves) = (job.puzzle.clone(), Vec::new());
    // Each of those tiles may be on any cell, and so may the blank.
    let at_once = MAX_BOARDS.ilog(rest.size().area()) as usize - 1;
    // The last two tiles of a line must go in together, so the groups are counted from its end.
    if at_once < 2 {
        return Ok(());
    }
    for group in homes.rchunks(at_once).rev() {
        let mut taken = closed.clone();
        group.iter().for_each(|&home| taken.push(nearest(&rest, home, &taken)));
        let (goal, start) =
            SparseGoal::of_tiles(rest.start(), &taken[closed.len()..], group, &closed, job.metric);
        let search = job.tables.sparse.get(goal, job.budget.limits)?;
        let any_length = Iteration::new(usize::MAX, 0);
        let found = SparseEngine { search, start }.iterate(any_length, &mut job.budget)?.moves;
        let found = found.expect("the search goes on until it reaches the board");
        rest = rest.after(&found).expect("the moves are legal");
        moves.extend(found);
        closed.extend(group);
    }
    job.accept(Finding::solution(end_at_goal(job.puzzle, moves), Method::Peel))
}

/// The cell of the nearest tile that will do for a home, apart from those that are `taken`.
fn nearest(puzzle: &Puzzle, home: Cell, taken: &[Cell]) -> Cell {
    let (size, wanted) = (puzzle.size(), puzzle.wanted(home));
    let will_do = |cell: &Cell| {
        Some(puzzle.class(puzzle.start().tile(*cell))) == wanted && !taken.contains(cell)
    };
    let nearest = size.cells().filter(will_do).min_by_key(|&cell| size.distance(cell, home));
    nearest.expect("the board has every tile that its goal names")
}
