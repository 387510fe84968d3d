//! Says where each legal move leads.

use std::ops::ControlFlow;

use npuzzle_core::{Cell, Metric, Move, Puzzle};

use super::Solver;
use super::queue::Queue;
use crate::general::moves_from;
use crate::model::{Answer, Finding, MAX_EXACT_CELLS, StageAnswer, Status, Stop};
use crate::runtime::Limits;
use crate::strategy::{DistanceQueries, Job, lengths_go_in_twos};
use crate::tuning::questions::SEARCHES_PER_HINT;

/// What each legal move does for a board.
///
/// Under [`Request::stages`](crate::Request::stages) the goal is the end of the stage in hand, which
/// is the only one in [`Answer::stages`]. Moves that would undo an earlier stage are left out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hint {
    /// What is known of the board itself, and the limit that ended the work if one did.
    pub answer: Answer,
    /// The legal moves in the request's metric: the best first, and equals in alphabetical order.
    /// An unsolvable board has none.
    pub choices: Vec<Choice>,
}

/// One legal move, and how far the goal is after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The way that the blank goes.
    pub direction: Move,
    /// How many tiles slide. It is 1 unless pushes are counted.
    pub tiles: usize,
    /// What it counts for itself: 1, unless the puzzle has costs.
    pub cost: usize,
    /// The length of the shortest solution known after it.
    pub length: usize,
    /// No solution after it is shorter than this, by proof.
    pub lower_bound: usize,
}

impl Choice {
    /// The move, one tile at a time: a push of three tiles is written `rrr`.
    pub fn moves(&self) -> Vec<Move> {
        vec![self.direction; self.tiles]
    }

    /// Whether `length` is proven shortest.
    pub fn is_proven(&self) -> bool {
        self.length == self.lower_bound
    }
}

impl Hint {
    /// The moves that start a solution as short as any known. A solved board has none.
    pub fn best(&self) -> impl Iterator<Item = &Choice> {
        self.choices.iter().filter(|it| Some(it.cost + it.length) <= self.answer.length())
    }

    /// For each of [`Move::ALL`], whether some shortest solution starts with it. It is `None`
    /// unless all four are proven. A solved or unsolvable board has no such move.
    pub fn mask(&self) -> Option<[bool; 4]> {
        if self.answer.status == Status::Unsolvable {
            return Some([false; 4]);
        }
        let distance = self.answer.distance()?;
        let is_settled =
            |c: &Choice| c.cost + c.length <= distance || c.cost + c.lower_bound > distance;
        let is_whole = !self.choices.is_empty() && self.choices.iter().all(is_settled);
        is_whole.then(|| Move::ALL.map(|direction| self.best().any(|c| c.direction == direction)))
    }
}

impl Solver {
    /// The shortest length after each legal move. As with solving, the lengths are proven up to 16
    /// cells or under [`Request::optimal`](crate::Request::optimal).
    ///
    /// ```
    /// # use npuzzle_solvers::*;
    /// let puzzle = Puzzle::new("1 2 3/4 0 6/7 5 8".parse()?, &Goal::BlankLast)?;
    /// let hint = Solver::default().hint(&puzzle);
    /// let lengths: Vec<_> = hint.choices.iter().map(|c| (c.direction.letter(), c.length)).collect();
    /// assert_eq!(lengths, [('d', 1), ('l', 3), ('r', 3), ('u', 3)]);
    /// assert_eq!(hint.mask(), Some([true, false, false, false]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hint(&self, puzzle: &Puzzle) -> Hint {
        self.hint_in_batch(puzzle, 0, 0)
    }

    /// Hints for many puzzles, as [`Solver::solve_batch`] gives answers.
    pub fn hint_batch(
        &self,
        puzzles: &[Puzzle],
        deliver: impl FnMut(usize, &Hint) -> ControlFlow<()> + Send,
    ) {
        let queue = Queue::new(deliver, self.limits());
        let puzzles: Vec<&Puzzle> = puzzles.iter().collect();
        // The queue has delivered all that it will, whatever ended the work.
        let _ = self.each_puzzle(&puzzles, &|index, to_come| {
            queue.hand_in(index, vec![self.hint_in_batch(puzzles[index], index, to_come)])
        });
    }

    fn hint_in_batch(&self, puzzle: &Puzzle, index: usize, to_come: usize) -> Hint {
        let stages = self.request.stages_for(puzzle).filter(|_| puzzle.is_solvable());
        let list = stages.map(|stages| stages.of(puzzle));
        let Some((at, list)) = list.and_then(|list| Some((list.in_hand(puzzle)?, list))) else {
            return self.hint_towards(puzzle, None, index, to_come);
        };
        let goal = list.goal(at, puzzle, puzzle.start());
        let mut hint = self.hint_towards(&goal.puzzle, Some(&goal.kept), index, to_come);
        let Answer { moves, lower_bound, stages, .. } = &mut hint.answer;
        stages
            .extend(moves.iter().map(|it| StageAnswer::new(&list.stages()[at], it, *lower_bound)));
        hint
    }

    fn hint_towards(
        &self,
        puzzle: &Puzzle,
        stage_keeps: Option<&[Cell]>,
        index: usize,
        to_come: usize,
    ) -> Hint {
        let mut limits = self.limits();
        limits.board = index;
        let mut distances = self.distances(puzzle);
        distances.boards_to_come = SEARCHES_PER_HINT * to_come;
        (distances.any_solution, distances.stage_keeps) = (true, stage_keeps);
        let mut choices = Vec::new();
        let answer = Job::new(puzzle, self.request.metric, &self.tables, limits).run(|job| {
            job.boards_to_come = distances.boards_to_come;
            let stopped = distances.solve(job, self.request.improve).err();
            let result = weigh_moves(job, stopped, &distances, limits, &mut choices);
            // A move takes the goal nearer or farther by its own cost at most.
            let (lower, upper) = (job.bounds().lower(), job.bounds().upper());
            // The best solution may have been found since its first push was weighed.
            let first = job.bounds().best().and_then(|moves| job.metric.split(moves).next());
            for choice in &mut choices {
                let is_first = first.is_some_and(|push| push == choice.moves());
                let cost = choice.cost;
                let most = upper.map(|upper| if is_first { upper - cost } else { upper + cost });
                choice.lower_bound = choice.lower_bound.max(lower.saturating_sub(cost));
                choice.length = most.map_or(choice.length, |most| choice.length.min(most));
            }
            result
        });
        choices.sort_by_key(|choice| choice.cost + choice.length);
        Hint { answer, choices }
    }
}

/// Each neighbour has a solution already: the way back, and then the board's own. So the only
/// search is for a shorter one. After a limit there is no search.
fn weigh_moves(
    job: &mut Job,
    mut stopped: Option<Stop>,
    distances: &DistanceQueries,
    limits: Limits,
    choices: &mut Vec<Choice>,
) -> Result<(), Stop> {
    let (puzzle, start, metric) = (job.puzzle, job.puzzle.start(), job.metric);
    let solution = job.bounds().best().expect("auto always leaves a solution").to_vec();
    let whole_length = puzzle.length(&solution, metric);
    let (is_proven, least) = (job.is_proven(), job.bounds().lower());
    // Up to 16 cells no shortest solution comes before this one in the alphabet. So an earlier
    // move brings the goal no nearer, and where lengths go in twos it takes it farther.
    let is_first = is_proven && stopped.is_none() && start.size().area() <= MAX_EXACT_CELLS;
    let leads_away = |direction| {
        lengths_go_in_twos(puzzle, metric)
            && solution.first().is_none_or(|&first| is_first && direction < first)
    };
    let legal: Vec<_> = moves_from(start.size(), start.blank(), metric)
        .filter(|(_, _, end)| distances.stage_keeps.is_none_or(|kept| !kept.contains(end)))
        .filter(|&(_, _, end)| !puzzle.is_fixed(start.tile(end)))
        .map(|(direction, tiles, end)| (direction, tiles, puzzle.cost(start.tile(end)) as usize))
        .collect();
    for &(direction, tiles, cost) in &legal {
        let undone = solution.iter().take(tiles).take_while(|&&m| m == direction).count();
        let way_back = vec![direction.opposite(); tiles - undone];
        let after_way_back = |moves: &[Move]| [&way_back, &moves[undone..]].concat();
        // A solution may have millions of moves, so only the part that changes is counted again.
        let head = &solution[..solution.len().min(tiles + 1)];
        let there = puzzle.after(&vec![direction; tiles]).expect("the move is legal");
        let length = whole_length - puzzle.length(head, metric)
            + there.length(&after_way_back(head), metric);
        let mut choice = Choice { direction, tiles, cost, length, lower_bound: 0 };
        if leads_away(direction) || (is_proven && cost + length <= least) {
            choice.lower_bound = choice.length;
        } else if stopped.is_none() {
            let (board, known) = (there.start(), after_way_back(&solution));
            // A large board has too many pushes to give each a beam of its own.
            let is_cheap = distances.is_exact() || distances.stage_keeps.is_some();
            let after = match metric != Metric::Multi || is_cheap {
                true => distances.of(board, Some(known), None, limits),
                false => distances.probe(board, known, legal.len(), limits),
            };
            let rest = after.moves.expect("one was given");
            (choice.length, choice.lower_bound) = (there.length(&rest, metric), after.lower_bound);
            job.accept(Finding::solution([choice.moves(), rest].concat(), after.stats.solver))?;
            stopped = after.stopped;
        }
        choices.push(choice);
    }
    // Every solution of an unsolved board starts with one of these moves, unless some were left out.
    let nearest = choices.iter().map(|choice| choice.cost + choice.lower_bound).min();
    let are_all = distances.stage_keeps.is_none_or(<[Cell]>::is_empty);
    if let Some(nearest) = nearest.filter(|_| are_all && !job.is_proven()) {
        job.accept(Finding::bound(nearest))?;
    }
    stopped.map_or(Ok(()), Err)
}
