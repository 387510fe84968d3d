//! Compares each stage of someone's solution with the best from the same board.

use npuzzle_core::{Move, Puzzle};

use super::Solver;
use crate::model::{StageAnswer, Stop};
use crate::runtime::Limits;

/// One stage of a solution that was marked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Split {
    /// The moves that were spent on it, up to where it was finished for good.
    pub moves: Vec<Move>,
    /// The shortest way known from the same board. It may be those moves.
    pub best: StageAnswer,
}

impl Solver {
    /// The splits of a solution, if the request asks for stages, and any limit that cut them short.
    pub(super) fn splits(
        &self,
        puzzle: &Puzzle,
        moves: Option<&[Move]>,
        limits: Limits,
    ) -> (Vec<Split>, Option<Stop>) {
        let Some((stages, moves)) = self.request.stages_for(puzzle).zip(moves) else {
            return (Vec::new(), None);
        };
        let (list, mut rest, mut stopped) = (stages.of(puzzle), puzzle.clone(), None);
        let split = |(index, part): (usize, &[Move])| {
            let after = rest.after(part).expect("the moves have been replayed");
            let goal = list.goal(index, &rest, after.start());
            let mut distances = self.distances(&goal.puzzle);
            distances.stage_keeps = Some(&goal.kept);
            let best = distances.of(goal.puzzle.start(), Some(part.to_vec()), None, limits);
            (rest, stopped) = (after, stopped.or(best.stopped));
            let moves = best.moves.expect("one was given");
            let best = StageAnswer::new(&list.stages()[index], &moves, best.lower_bound);
            Split { moves: part.to_vec(), best }
        };
        let parts = list.cut(puzzle, moves, self.request.metric);
        (parts.into_iter().enumerate().map(split).collect(), stopped)
    }
}
