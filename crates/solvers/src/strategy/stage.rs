//! Solves one stage, which is a puzzle with a partial goal, by the best means that its size allows.
//!
//! | The stage | Method |
//! |---|---|
//! | Starts a line, and has up to 25 cells open or few boards | IDA*, as for any partial goal |
//! | Has up to 125 cells open | Breadth-first search, for two or three tiles at a time |
//! | Any other, or any after a limit | Fetching one tile at a time |

use npuzzle_core::{Cell, Label, Metric, Move, Puzzle};

use super::attempt::end_at_goal;
use super::auto::auto;
use super::deepening::Deepening;
use super::job::Job;
use super::rules::{is_always_proven, is_sparse_within};
use crate::engine::{Engine, Iteration};
use crate::general::{self, SparseEngine, SparseGoal};
use crate::model::{Finding, MAX_PATTERN_CELLS, Method, Stop};
use crate::tuning::stages::{EXPANSIONS_WITH_TWINS, MAX_BOARDS};

/// It leaves some solution, whatever the limits, and one that enters no `kept` cell.
pub(super) fn solve(job: &mut Job, kept: &[Cell]) -> Result<(), Stop> {
    let (puzzle, size, limits) = (job.puzzle, job.puzzle.size(), job.budget.limits);
    // Only the last stage has a whole goal. It has six cells at most, so it takes no time.
    if !puzzle.has_free_cells() {
        job.budget.limits = limits.unstoppable();
        return auto(job, false, None);
    }
    let is_home = |cell: &Cell| puzzle.wanted(*cell).is_some() && !kept.contains(cell);
    let homes: Vec<Cell> = size.cells().filter(is_home).collect();
    // A move takes one tile one step, and a push takes no tile more than one.
    let steps = homes.iter().map(|&home| size.distance(nearest(puzzle, home, &[]), home));
    let least = if job.metric == Metric::Single { steps.sum() } else { steps.fold(0, usize::max) };
    job.accept_bound(least)?;
    job.accept(Finding::solution(general::fetch(puzzle, limits.unstoppable())?, Method::Peel))?;
    if job.is_proven() {
        return Ok(());
    }
    limits.check()?;
    // IDA* knows nothing of kept cells.
    let is_small = size.area() <= MAX_PATTERN_CELLS || is_sparse_within(puzzle, MAX_BOARDS);
    match (kept.is_empty() && is_small, is_always_proven(puzzle)) {
        (true, true) => Deepening::new(job)?.finish(job),
        (true, false) => with_nearest_twins(job, &homes),
        _ => a_few_at_a_time(job, kept.to_vec(), &homes),
    }
}

/// To prove the best choice among many twins can take many seconds, so unless a brief search does it,
/// each home takes the twin that is nearest.
fn with_nearest_twins(job: &mut Job, homes: &[Cell]) -> Result<(), Stop> {
    Deepening::probe(job, EXPANSIONS_WITH_TWINS)?;
    if job.is_proven() {
        return Ok(());
    }
    let answer = job.aside(&only(job.puzzle, homes, &[]), |job| Deepening::new(job)?.finish(job));
    answer.moves.map_or(Ok(()), |moves| accept(job, moves))?;
    answer.stopped.map_or(Ok(()), Err)
}

/// Places as many tiles at once as a search of all their boards allows, and then the next few.
fn a_few_at_a_time(job: &mut Job, mut closed: Vec<Cell>, homes: &[Cell]) -> Result<(), Stop> {
    let (mut rest, mut moves) = (job.puzzle.clone(), Vec::new());
    // Each of those tiles may be on any cell, and so may the blank.
    let at_once = MAX_BOARDS.ilog(rest.size().area()) as usize - 1;
    if at_once < 2 {
        return Ok(());
    }
    // The last two tiles of a line must go in together, so the groups are counted from its end.
    for group in homes.rchunks(at_once).rev() {
        let (goal, start) =
            SparseGoal::of(&only(&rest, group, &closed), job.metric).expect("the tiles are few");
        let search = job.tables.sparse.get(goal.closing(&closed), job.budget.limits)?;
        let any_length = Iteration::new(usize::MAX, 0);
        let found = SparseEngine { search, start }.iterate(any_length, &mut job.budget)?.moves;
        let found = found.expect("the search goes on until it reaches the board");
        rest = rest.after(&found).expect("the moves are legal");
        moves.extend(found);
        closed.extend(group);
    }
    accept(job, moves)
}

/// Other twins than the chosen ones may have met the goal before the moves end.
fn accept(job: &mut Job, moves: Vec<Move>) -> Result<(), Stop> {
    job.accept(Finding::solution(end_at_goal(job.puzzle, moves), Method::Peel))
}

/// The puzzle of filling only these homes, each with the nearest tile that is on no `closed` cell.
fn only(puzzle: &Puzzle, homes: &[Cell], closed: &[Cell]) -> Puzzle {
    let (size, mut taken) = (puzzle.size(), closed.to_vec());
    let names: Vec<String> = homes.iter().map(|home| home.index().to_string()).collect();
    let mut board = vec![Label::Tile("other"); size.area()];
    let mut goal = vec![Label::Any; size.area()];
    board[puzzle.start().blank().index()] = Label::Blank;
    for (&home, name) in homes.iter().zip(&names) {
        let cell = nearest(puzzle, home, &taken);
        (board[cell.index()], goal[home.index()]) = (Label::Tile(name), Label::Tile(name));
        taken.push(cell);
    }
    Puzzle::labelled(size, &board, &goal).expect("each home has its tile")
}

/// The cell of the nearest tile that will do for a home, apart from those that are `taken`.
fn nearest(puzzle: &Puzzle, home: Cell, taken: &[Cell]) -> Cell {
    let (size, board) = (puzzle.size(), puzzle.start());
    let will_do = |cell: &Cell| puzzle.belongs_on(board.tile(*cell), home) && !taken.contains(cell);
    let nearest = size.cells().filter(will_do).min_by_key(|&cell| size.distance(cell, home));
    nearest.expect("the board has every tile that its goal names")
}
