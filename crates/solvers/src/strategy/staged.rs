//! Solves a board one stage after another, and joins their moves.

use npuzzle_core::{Metric, Stages};

use super::job::Job;
use super::{large, stage};
use crate::model::{Finding, Method, StageAnswer, Stop};

pub(super) fn solve(job: &mut Job, stages: Stages) -> Result<(), Stop> {
    let (puzzle, metric, list) = (job.puzzle, job.metric, stages.of(job.puzzle));
    let (mut rest, mut moves, mut bounds, mut stopped) = (puzzle.clone(), vec![], vec![], None);
    for index in 0..list.stages().len() {
        if list.is_finished(index, &rest) {
            bounds.push(0);
            continue;
        }
        let goal = list.goal(index, &rest, rest.start());
        let answer = job.aside(&goal.puzzle, |job| stage::solve(job, &goal.kept));
        let found = answer.moves.expect("a stage always gets a solution");
        // A push that goes on from the last stage's last push is part of that one.
        let is_joined = metric == Metric::Multi && moves.last() == found.first();
        bounds.push(answer.lower_bound.saturating_sub(is_joined.into()));
        stopped = stopped.or(answer.stopped);
        rest = rest.after(&found).expect("the moves have been replayed");
        moves.extend(found);
    }
    let parts = list.stages().iter().zip(list.cut(puzzle, &moves, metric)).zip(bounds);
    job.stages = parts.map(|((stage, part), least)| StageAnswer::new(stage, part, least)).collect();
    job.accept(Finding::solution(moves, Method::Stages))?;

    // The search for a bound may find a shorter solution, which must not take this one's place.
    let bounded = job.aside(puzzle, |job| large::first_bound(job).map(drop));
    job.accept_estimate((bounded.stats.heuristic, bounded.stats.estimate))?;
    job.accept_bound(bounded.lower_bound)?;
    stopped.or(bounded.stopped).map_or(Ok(()), Err)
}
