//! Finds the moves of a solution that bring the goal no nearer.

use npuzzle_core::{Move, Puzzle};

use crate::model::Stop;
use crate::runtime::Limits;
use crate::strategy::{DistanceQueries, lengths_go_in_twos};

/// The index of the first move after which no shortest solution is left, unless that takes long to
/// tell. Ground once lost is never regained, so it can be found by halving.
pub(super) fn first_wasted(
    puzzle: &Puzzle,
    moves: &[&[Move]],
    shortest: usize,
    distances: &mut DistanceQueries,
    limits: Limits,
) -> Result<Option<usize>, Stop> {
    let (mut on_course, mut astray) = (0, shortest + 1);
    while astray - on_course > 1 {
        let made = (on_course + astray) / 2;
        let mut board = puzzle.start().clone();
        board.play(&moves[..made].concat()).expect("the moves have been replayed");
        match distances.is_within(&board, shortest - made, limits)? {
            Some(true) => on_course = made,
            Some(false) => astray = made,
            None => return Ok(None),
        }
    }
    Ok(Some(on_course))
}

/// Follows a solution from its first wasted move. A move changes the distance by one at most, so
/// a question or two for each move keep track of it.
pub(super) fn all_wasted(
    puzzle: &Puzzle,
    moves: &[&[Move]],
    (first, shortest): (usize, usize),
    nodes: u64,
    distances: &mut DistanceQueries,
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
