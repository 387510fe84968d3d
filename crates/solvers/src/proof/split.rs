//! Cuts the last iteration of a proof into pieces, and searches one of them.

use npuzzle_core::{Metric, Move, Puzzle};

use super::beam::beam_within;
use super::piece::{Piece, PieceResult, Whole};
use super::plan::{Plan, Scope};
use super::prefixes::{Prefix, PrefixRange};
use super::tables::ProofTables;
use crate::model::{Answer, Stop};
use crate::patterns::CanonicalGoal;
use crate::planner::{Planner, Supply, Workload};
use crate::runtime::Budget;
use crate::short::Attempt;
use crate::tuning::large::QUICK;
use crate::tuning::proof::WIDENING_FOR_A_SPLIT;

/// A piece's solution that is this much longer than a quick beam's gives way to the beam's. No
/// split makes such a piece, but one written by hand would be searched for ever.
const FAR_OFF: usize = 8;

/// Cuts the search for a shorter solution than an answer's into pieces of about equal cost.
pub(crate) fn split(
    puzzle: &Puzzle,
    Answer { mut moves, mut lower_bound, .. }: Answer,
    pieces: usize,
    planner: &Planner<CanonicalGoal>,
    budget: &mut Budget,
) -> Result<Vec<Piece>, Stop> {
    let (mut backwards, mut cuts) = (false, vec![Prefix::default(); pieces - 1]);
    let mut preparation = Preparation::new(puzzle, planner);
    while let Some(best) = moves.as_mut().filter(|best| best.len() > lower_bound) {
        let scope = Scope { pieces, ..Scope::whole(best.len() - 2) };
        let (tables, plan) = preparation.plan(scope, budget)?;
        let (tree, nodes) = (tables.views().one_way(), WIDENING_FOR_A_SPLIT * plan.cost as u64);
        if tree.estimate() > scope.bound {
            lower_bound = tree.estimate();
        } else if let Some(shorter) = beam_within(puzzle, &tree, (scope.bound, nodes), budget)? {
            *best = replayed(puzzle, shorter);
        } else {
            (backwards, cuts) = (plan.backwards, scope.cuts(plan, &tables.views(), budget.limits)?);
            break;
        }
    }
    let cuts_as_text: String = cuts.iter().map(|cut| Move::letters(&cut.shortest())).collect();
    let split = crc32fast::hash(cuts_as_text.as_bytes());
    let whole = Whole { puzzle: puzzle.clone(), split, pieces, backwards };
    let piece = |number: usize| {
        let from = number.checked_sub(2).map_or(Prefix::default(), |before| cuts[before]);
        let range = PrefixRange { from, to: cuts.get(number - 1).copied() };
        Piece { whole: whole.clone(), number, range, moves: moves.clone(), lower_bound }
    };
    Ok((1..=pieces).map(piece).collect())
}

pub(crate) fn work_on(
    piece: &Piece,
    planner: &Planner<CanonicalGoal>,
    budget: &mut Budget,
) -> PieceResult {
    let (Whole { puzzle, backwards, .. }, mut piece) = (&piece.whole, piece.clone());
    let Some(moves) = piece.moves.as_mut().filter(|moves| moves.len() > piece.lower_bound) else {
        return PieceResult { piece, stopped: None };
    };
    let turned = |moves: &[Move]| if *backwards { Move::undone(moves) } else { moves.to_vec() };
    let (oriented, mut best) =
        (if *backwards { &puzzle.reversed() } else { puzzle }, turned(moves));
    let stopped = search(oriented, piece.range, &mut best, planner, budget).err();
    *moves = replayed(puzzle, turned(&best));
    if stopped.is_none() {
        piece.lower_bound = best.len();
    }
    PieceResult { piece, stopped }
}

/// Searches a range for solutions shorter than `best`, and puts each one found in `best`.
///
/// Ending without a stop proves this: if the alphabetically first shortest solution is in the
/// range, then `best` is as short. Move pruning may hide the other shortest ones.
fn search(
    puzzle: &Puzzle,
    range: PrefixRange,
    best: &mut Vec<Move>,
    planner: &Planner<CanonicalGoal>,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let quick = Attempt { effort: QUICK, backwards: false, metric: Metric::Single, to_beat: None };
    let quick = quick.run(puzzle, budget);
    quick.stopped.map_or(Ok(()), Err)?;
    if let Some(moves) = quick.moves.filter(|moves| moves.len() + FAR_OFF < best.len()) {
        *best = moves;
    }
    let mut preparation = Preparation::new(puzzle, planner);
    while let Some(bound) = best.len().checked_sub(2) {
        let scope = Scope { range: Some(range), ..Scope::whole(bound) };
        let (tables, plan) = preparation.plan(scope, budget)?;
        let Some(shorter) = scope.run(plan, &tables.views(), budget)? else { break };
        *best = shorter;
    }
    Ok(())
}

fn replayed(puzzle: &Puzzle, moves: Vec<Move>) -> Vec<Move> {
    assert!(puzzle.is_solved_by(&moves), "a bug: the moves do not solve {}", puzzle.start());
    moves
}

/// Gets the tables for an iteration with no earlier ones to judge its size by.
struct Preparation<'a> {
    puzzle: &'a Puzzle,
    supply: Supply<'a, CanonicalGoal>,
    tables: Option<ProofTables<'a>>,
}

impl<'a> Preparation<'a> {
    fn new(puzzle: &'a Puzzle, planner: &'a Planner<CanonicalGoal>) -> Self {
        Preparation { puzzle, supply: Supply::for_goal(planner, puzzle.goal()), tables: None }
    }

    /// Starts with the weakest tables. Each set gives a forecast, which says whether the next pays.
    fn plan(
        &mut self,
        scope: Scope,
        budget: &mut Budget,
    ) -> Result<(&ProofTables<'a>, Plan), Stop> {
        let foreseen = self.supply.least_work(budget.limits);
        let (mut workload, mut cost) = (Workload { foreseen, ..Workload::default() }, 0.0);
        while let Some(usual) = self.supply.upgrade(workload, budget)? {
            let tables =
                self.tables.insert(ProofTables::new(self.puzzle, &usual, self.supply.planner));
            cost = scope.plans(&tables.views(), cost, budget.limits)?[0].cost;
            workload.foreseen = cost * usual.strength * scope.pieces as f64;
        }
        let tables = self.tables.as_mut().ok_or_else(|| self.supply.obstacle(budget.limits))?;
        let plans = tables.plans(scope, cost, budget)?;
        let plan = tables.refine(scope, &plans, budget)?;
        Ok((tables, plan))
    }
}
