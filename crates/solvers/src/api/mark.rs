//! Marks many people's answers.

use std::sync::OnceLock;

use ahash::AHashMap;
use npuzzle_core::{Move, MovesError, Notation, Puzzle, WrittenMoves};

use super::{Replay, Solver, Verdict};
use crate::model::{Status, Stop};
use crate::runtime::Limits;
use crate::strategy::{Distances, lengths_go_in_twos};

/// Unless a proof was asked for, listing one answer's wasted moves gets this many nodes, which is
/// a few seconds. An answer of a million moves would otherwise take a million proofs.
const NODES_FOR_A_LIST: u64 = 300_000_000;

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

/// Which of an answer's wasted moves to find. A move is wasted if it brings the goal no nearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wasted {
    /// Only [`Verdict::first_wasted`], which takes a few searches.
    First,
    /// Also [`Mark::wasted_moves`], which can take a search for each move.
    All,
}

/// How an answer did, in a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grade {
    /// The moves are a shortest solution.
    Shortest,
    /// They are a solution, and it is not known whether there is a shorter one.
    Solves,
    /// They are a solution, and there is a shorter one.
    Longer,
    /// The board is unsolvable, as the answer says.
    Unsolvable,
    /// The answer says that the board is unsolvable, and it is not.
    Solvable,
    /// One of the moves cannot be made.
    Illegal,
    /// The moves end on another board than the goal.
    Misses,
    /// The answer could not be read.
    Unreadable,
    /// There is no answer. That is correct only if the board is solved already.
    Missing,
}

impl Grade {
    /// The name that the command uses.
    pub const fn name(self) -> &'static str {
        match self {
            Grade::Shortest => "shortest",
            Grade::Solves => "solves",
            Grade::Longer => "longer",
            Grade::Unsolvable => "unsolvable",
            Grade::Solvable => "solvable",
            Grade::Illegal => "illegal",
            Grade::Misses => "misses",
            Grade::Unreadable => "unreadable",
            Grade::Missing => "missing",
        }
    }
}

/// The judgement on one answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mark {
    /// It solves the board, or rightly says that nothing does. Under
    /// [`Request::optimal`](crate::Request::optimal), a [longer](Grade::Longer) one is not correct.
    pub correct: bool,
    /// How it did.
    pub grade: Grade,
    /// The details, if it is a list of moves.
    pub verdict: Option<Verdict>,
    /// Under [`Wasted::All`], if the moves solve the board: the index of each wasted one, counted
    /// in the request's metric. It is `None` if a limit came first, or if it takes long and no
    /// proof was asked for.
    pub wasted_moves: Option<Vec<usize>>,
}

impl Mark {
    /// The limit that ended the work early, if one did.
    pub fn stopped(&self) -> Option<Stop> {
        self.verdict.as_ref()?.best.as_ref()?.stopped
    }
}

impl Solver {
    /// Marks each answer to its puzzle. The answers to one puzzle share its proof, wherever they
    /// stand in the list.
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
        let replay = |claim: &&Claim| match claim {
            Claim::Moves(written) => Some(Verdict::replayed(puzzle, written, self.request.metric)),
            _ => None,
        };
        let verdicts: Vec<Option<Verdict>> = claims.iter().map(replay).collect();
        let solves = |verdict: &Verdict| verdict.replay == Replay::Solves;
        let mut distances = self.distances(puzzle);
        distances.boards_to_come = to_come;
        let shortest = verdicts.iter().flatten().filter(|v| solves(v)).min_by_key(|v| v.length());
        let best = shortest.map(|given| self.best(puzzle, &given.moves, &distances, limits()));

        let mark = |(claim, mut verdict): (&&Claim, Option<Verdict>)| {
            let mut wasted_moves = None;
            if let Some((verdict, best)) = verdict.as_mut().filter(|v| solves(v)).zip(best.clone())
            {
                let limits = limits();
                verdict.compare(puzzle, best, &mut distances, limits);
                if wasted == Wasted::All {
                    wasted_moves = self.wasted_moves(puzzle, verdict, &mut distances, limits);
                }
            }
            let grade = grade(puzzle, claim, verdict.as_ref());
            let correct = matches!(grade, Grade::Shortest | Grade::Solves | Grade::Unsolvable)
                || (grade == Grade::Longer && !self.request.optimal)
                || (grade == Grade::Missing && puzzle.is_goal(puzzle.start()));
            Mark { correct, grade, verdict, wasted_moves }
        };
        claims.iter().zip(verdicts).map(mark).collect()
    }

    /// Lists a solution's wasted moves, and notes in the verdict any limit that prevents it.
    fn wasted_moves(
        &self,
        puzzle: &Puzzle,
        verdict: &mut Verdict,
        distances: &mut Distances,
        limits: Limits,
    ) -> Option<Vec<usize>> {
        let best = verdict.best.as_mut().filter(|best| best.status == Status::Optimal)?;
        let moves: Vec<&[Move]> = verdict.metric.split(&verdict.moves).collect();
        let shortest = best.lower_bound;
        if moves.len() == shortest {
            return Some(Vec::new());
        }
        let nodes = if self.request.optimal { u64::MAX } else { NODES_FOR_A_LIST };
        let known = (verdict.first_wasted?, shortest);
        let listed = follow(puzzle, &moves, known, nodes, distances, limits);
        listed.inspect_err(|&stop| best.stopped = Some(stop)).ok()?
    }
}

/// Follows a solution from its first wasted move. A move changes the distance by one at most, so
/// a question or two for each move keep track of it.
fn follow(
    puzzle: &Puzzle,
    moves: &[&[Move]],
    (first, shortest): (usize, usize),
    nodes: u64,
    distances: &mut Distances,
    limits: Limits,
) -> Result<Option<Vec<usize>>, Stop> {
    let last_node = distances.nodes().saturating_add(nodes);
    let can_stay_level = !lengths_go_in_twos(puzzle, distances.metric);
    let mut board = puzzle.start().clone();
    board.play(&moves[..first].concat()).expect("the moves have been replayed");
    let (mut wasted, mut distance) = (Vec::new(), shortest - first);
    for (index, played) in moves.iter().enumerate().skip(first) {
        if moves.len() - index == distance {
            break;
        }
        board.play(played).expect("the moves have been replayed");
        let mut is_within = |most: usize| match most >= moves.len() - index - 1 {
            true => Ok(Some(true)),
            false if distances.nodes() > last_node => Ok(None),
            false => distances.is_within(&board, most, limits),
        };
        let may_gain = index > first && distance > 0;
        let is_nearer = if may_gain { is_within(distance - 1)? } else { Some(false) };
        let Some(is_nearer) = is_nearer else { return Ok(None) };
        if is_nearer {
            distance -= 1;
            continue;
        }
        wasted.push(index);
        let is_level = if can_stay_level { is_within(distance)? } else { Some(false) };
        let Some(is_level) = is_level else { return Ok(None) };
        distance += usize::from(!is_level);
    }
    Ok(Some(wasted))
}

fn grade(puzzle: &Puzzle, claim: &Claim, verdict: Option<&Verdict>) -> Grade {
    match (claim, verdict) {
        (_, Some(verdict)) => match (&verdict.replay, verdict.is_shortest()) {
            (Replay::Solves, Some(true)) => Grade::Shortest,
            (Replay::Solves, Some(false)) => Grade::Longer,
            (Replay::Solves, None) => Grade::Solves,
            (Replay::Illegal(_), _) => Grade::Illegal,
            (Replay::Misses, _) => Grade::Misses,
        },
        (Claim::Unsolvable, _) if puzzle.is_solvable() => Grade::Solvable,
        (Claim::Unsolvable, _) => Grade::Unsolvable,
        (Claim::Missing, _) => Grade::Missing,
        _ => Grade::Unreadable,
    }
}
