//! Marks many people's answers.

use std::sync::OnceLock;

use ahash::AHashMap;
use npuzzle_core::{Grid, Metric, Move, MovesError, Notation, Puzzle, WrittenMoves, named_enum};

use super::Solver;
use super::splits::Split;
use super::wasted::{all_wasted, first_wasted};
use crate::model::{Answer, Stop};
use crate::runtime::Limits;
use crate::strategy::DistanceQueries;
use crate::tuning::questions::NODES_FOR_WASTED_MOVES;

/// What someone answered.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// That these moves solve the board.
    Moves(WrittenMoves),
    /// That no moves do.
    Unsolvable,
    /// Something that is neither.
    Unreadable(MovesError),
    /// Nothing.
    Missing,
}

impl Claim {
    /// Reads an answer to a puzzle: moves, `-1`, or text with words like `unsolvable` in it.
    pub fn read(text: &str, notation: Notation, puzzle: &Puzzle) -> Claim {
        if puzzle.is_denied_by(text) {
            return Claim::Unsolvable;
        } else if text.trim().is_empty() && !puzzle.is_goal(puzzle.start()) {
            return Claim::Missing;
        }
        notation.read_for(text, puzzle).map_or_else(Claim::Unreadable, Claim::Moves)
    }
}

/// Which of an answer's wasted moves to find. A move is wasted if it starts no shortest solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wasted {
    /// Only [`Mark::first_wasted`], which takes a few searches.
    First,
    /// Also [`Mark::wasted_moves`], which can take a search for each move.
    All,
}

named_enum! {
    /// How an answer did, in a word.
    pub enum Grade {
        /// The moves are a shortest solution.
        Shortest = "shortest",
        /// They are a solution, and it is not known whether there is a shorter one.
        Solves = "solves",
        /// They are a solution, and there is a shorter one.
        Longer = "longer",
        /// The board is unsolvable, as the answer says.
        Unsolvable = "unsolvable",
        /// The answer says that the board is unsolvable, and it is not.
        Solvable = "solvable",
        /// The move after [`Mark::moves`] cannot be made.
        Illegal = "illegal",
        /// The moves end on another board than the goal.
        Misses = "misses",
        /// The answer could not be read.
        Unreadable = "unreadable",
        /// There is no answer. That is correct only if the board is solved already.
        Missing = "missing",
    }
}

/// The judgement on one answer. Its indices count from 0, in the request's metric.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mark {
    /// It solves the board, or rightly says that nothing does. Under
    /// [`Request::optimal`](crate::Request::optimal), a [longer](Grade::Longer) one is not correct.
    pub correct: bool,
    /// How it did.
    pub grade: Grade,
    /// What counts as one move.
    pub metric: Metric,
    /// If it is a list of moves: those before the first illegal one.
    pub moves: Option<Vec<Move>>,
    /// The board after those.
    pub end: Option<Grid>,
    /// They fail, but would solve the board if their letters named the tile's direction and not
    /// the blank's, or the other way round.
    pub solves_in_other_notation: bool,
    /// If they solve the board: the shortest solution known, theirs included, and the lower bound.
    pub best: Option<Answer>,
    /// The first move after which no shortest solution was left. It is also `None` if a limit came
    /// first, or if finding it takes long and no proof was asked for.
    pub first_wasted: Option<usize>,
    /// Under [`Wasted::All`], every wasted move. It may be `None` for the same reasons.
    pub wasted_moves: Option<Vec<usize>>,
    /// Under [`Request::stages`](crate::Request::stages), if the moves solve the board: each stage.
    pub splits: Vec<Split>,
    length: Option<usize>,
}

impl Mark {
    /// The number of legal moves, or their cost. Under pushes, a run of one direction is one move.
    pub fn length(&self) -> Option<usize> {
        self.length
    }

    /// Whether the answer is a shortest solution, if that is known.
    pub fn is_shortest(&self) -> Option<bool> {
        (self.grade != Grade::Solves).then_some(self.grade == Grade::Shortest)
    }

    /// The limit that ended the work early, if one did.
    pub fn stopped(&self) -> Option<Stop> {
        self.best.as_ref()?.stopped
    }

    /// All that takes no search.
    fn replayed(puzzle: &Puzzle, claim: &Claim, metric: Metric) -> Mark {
        let replay = |written: &WrittenMoves| {
            let mut end = puzzle.start().clone();
            let (moves, illegal) = written.play(puzzle, &mut end);
            let grade = match illegal {
                Some(_) => Grade::Illegal,
                None if puzzle.is_goal(&end) => Grade::Solves,
                None => Grade::Misses,
            };
            (grade, Some(moves), Some(end))
        };
        let (grade, moves, end) = match claim {
            Claim::Moves(written) => replay(written),
            Claim::Unsolvable if puzzle.is_solvable() => (Grade::Solvable, None, None),
            Claim::Unsolvable => (Grade::Unsolvable, None, None),
            Claim::Unreadable(_) => (Grade::Unreadable, None, None),
            Claim::Missing => (Grade::Missing, None, None),
        };
        let solves_in_other_notation = grade != Grade::Solves
            && matches!(claim, Claim::Moves(written)
                if written.in_other_notation().is_some_and(|it| replay(&it).0 == Grade::Solves));
        let correct = matches!(grade, Grade::Solves | Grade::Unsolvable)
            || (grade == Grade::Missing && puzzle.is_goal(puzzle.start()));
        let (best, first_wasted, wasted_moves) = (None, None, None);
        Mark {
            correct,
            grade,
            metric: puzzle.metric(metric),
            length: moves.as_ref().map(|moves| puzzle.length(moves, metric)),
            moves,
            end,
            solves_in_other_notation,
            best,
            first_wasted,
            wasted_moves,
            splits: Vec::new(),
        }
    }
}

impl Solver {
    /// Marks each answer to its puzzle. The answers to one puzzle share its proof, wherever they
    /// stand in the list. As with solving, a length is proven up to 16 cells or under
    /// [`Request::optimal`](crate::Request::optimal).
    ///
    /// ```
    /// # use npuzzle_solvers::*;
    /// let puzzle = Puzzle::new("1 2 3/4 0 6/7 5 8".parse()?, &Goal::BlankLast)?;
    /// let answers = ["dr", "dlrr", "unsolvable"]
    ///     .map(|text| (&puzzle, Claim::read(text, Notation::Blank, &puzzle)));
    /// let marks = Solver::default().mark(&answers, Wasted::All);
    /// assert_eq!(marks.iter().map(|mark| mark.correct).collect::<Vec<_>>(), [true, true, false]);
    /// assert_eq!((marks[1].grade, &marks[1].wasted_moves), (Grade::Longer, &Some(vec![1])));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn mark(&self, answers: &[(&Puzzle, Claim)], wasted: Wasted) -> Vec<Mark> {
        let (mut places, mut puzzles, mut groups) = (AHashMap::new(), Vec::new(), Vec::new());
        for (index, &(puzzle, _)) in answers.iter().enumerate() {
            let place = *places.entry(puzzle).or_insert_with(|| {
                puzzles.push(puzzle);
                groups.push(Vec::new());
                groups.len() - 1
            });
            groups[place].push(index);
        }
        let marks: Vec<OnceLock<Mark>> = answers.iter().map(|_| OnceLock::new()).collect();
        let result = self.each_puzzle(&puzzles, &|place, to_come| {
            let group = &groups[place];
            let claims: Vec<&Claim> = group.iter().map(|&index| &answers[index].1).collect();
            let marked = self.mark_one_puzzle(puzzles[place], &claims, wasted, group[0], to_come);
            group.iter().zip(marked).for_each(|(&index, mark)| _ = marks[index].set(mark));
            Ok(())
        });
        result.expect("a limit is noted in a mark, and the work goes on");
        marks.into_iter().map(|mark| mark.into_inner().expect("each is in a group")).collect()
    }

    fn mark_one_puzzle(
        &self,
        puzzle: &Puzzle,
        claims: &[&Claim],
        wasted: Wasted,
        index: usize,
        to_come: usize,
    ) -> Vec<Mark> {
        let limits = || {
            let mut limits = self.limits();
            limits.board = index;
            limits
        };
        let replay = |claim: &&Claim| Mark::replayed(puzzle, claim, self.request.metric);
        let mut marks: Vec<Mark> = claims.iter().map(replay).collect();
        let solves = |mark: &Mark| mark.grade == Grade::Solves;
        let shortest = marks.iter().filter(|it| solves(it)).min_by_key(|mark| mark.length());
        let Some(given) = shortest.map(|mark| mark.moves.clone()) else { return marks };
        let mut distances = self.distances(puzzle);
        distances.boards_to_come = to_come;
        let best = distances.of(puzzle.start(), given, self.request.improve, limits());
        for mark in marks.iter_mut().filter(|it| solves(it)) {
            if best.length() < mark.length() {
                (mark.grade, mark.correct) = (Grade::Longer, !self.request.optimal);
            } else if best.distance().is_some() {
                mark.grade = Grade::Shortest;
            }
            let stopped = best.distance().and_then(|shortest| {
                self.find_wasted(puzzle, mark, (shortest, wasted), &mut distances, limits()).err()
            });
            let (splits, unfinished) = self.splits(puzzle, mark.moves.as_deref(), limits());
            let stopped = stopped.or(best.stopped).or(unfinished);
            mark.splits = splits;
            mark.best = Some(Answer { stopped, ..best.clone() });
        }
        marks
    }

    /// Fills in the wasted moves of a solution, given the shortest length.
    fn find_wasted(
        &self,
        puzzle: &Puzzle,
        mark: &mut Mark,
        (shortest, wasted): (usize, Wasted),
        distances: &mut DistanceQueries,
        limits: Limits,
    ) -> Result<(), Stop> {
        let moves = Vec::from_iter(mark.metric.split(mark.moves.as_deref().unwrap_or_default()));
        if mark.length == Some(shortest) {
            mark.wasted_moves = (wasted == Wasted::All).then(Vec::new);
            return Ok(());
        }
        mark.first_wasted = first_wasted(puzzle, &moves, shortest, distances, limits)?;
        if let Some(first) = mark.first_wasted.filter(|_| wasted == Wasted::All) {
            let nodes = if self.request.optimal { u64::MAX } else { NODES_FOR_WASTED_MOVES };
            mark.wasted_moves =
                all_wasted(puzzle, &moves, (first, shortest), nodes, distances, limits)?;
        }
        Ok(())
    }
}
