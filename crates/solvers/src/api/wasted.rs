//! Finds the moves of a solution that start no shortest solution from where they are made.

use npuzzle_core::{Move, Puzzle};

use crate::model::Stop;
use crate::runtime::Limits;
use crate::strategy::{DistanceQueries, lengths_go_in_twos};

/// What the first so many moves cost, from none to all. Each costs 1 unless the puzzle has costs.
fn costs_so_far(puzzle: &Puzzle, moves: &[&[Move]]) -> Vec<usize> {
    let (mut board, mut sums) = (puzzle.start().clone(), vec![0]);
    for played in moves {
        let slides = played.iter().filter_map(|&direction| board.slide(direction));
        let cost = slides.map(|slide| puzzle.cost(slide.tile)).max().unwrap_or(0);
        sums.push(sums[sums.len() - 1] + cost as usize);
    }
    sums
}

/// The index of the first move after which no shortest solution is left, unless that takes long to
/// tell. Ground once lost is never regained, so it can be found by halving.
pub(super) fn first_wasted(
    puzzle: &Puzzle,
    moves: &[&[Move]],
    shortest: usize,
    distances: &mut DistanceQueries,
    limits: Limits,
) -> Result<Option<usize>, Stop> {
    let spent = costs_so_far(puzzle, moves);
    let (mut on_course, mut astray) = (0, spent.partition_point(|&cost| cost <= shortest));
    while astray - on_course > 1 {
        let made = (on_course + astray) / 2;
        let mut board = puzzle.start().clone();
        board.play(&moves[..made].concat()).expect("the moves have been replayed");
        match distances.is_within(&board, shortest - spent[made], limits)? {
            Some(true) => on_course = made,
            Some(false) => astray = made,
            None => return Ok(None),
        }
    }
    Ok(Some(on_course))
}

/// Follows a solution from its first wasted move. A move changes the distance by its cost at most,
/// so a few questions for each move keep track of it.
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
    let (mut board, spent) = (puzzle.start().clone(), costs_so_far(puzzle, moves));
    board.play(&moves[..first].concat()).expect("the moves have been replayed");
    let (mut wasted, mut distance) = (Vec::new(), shortest - spent[first]);
    for (index, played) in moves.iter().enumerate().skip(first) {
        let (left, cost) = (spent[moves.len()] - spent[index], spent[index + 1] - spent[index]);
        if left == distance {
            break;
        }
        board.play(played).expect("the moves have been replayed");
        let mut is_within = |most: usize| match most >= left - cost {
            true => Ok(Some(true)),
            false if distances.nodes() > last_node => Ok(None),
            false => distances.is_within(&board, most, limits),
        };
        let may_gain = index > first && distance >= cost;
        let is_nearer = if may_gain { is_within(distance - cost)? } else { Some(false) };
        let Some(is_nearer) = is_nearer else { return Ok(None) };
        if is_nearer {
            distance -= cost;
            continue;
        }
        wasted.push(index);
        let mut most = distance + cost;
        distance = if can_stay_level { (distance + 1).saturating_sub(cost) } else { most };
        while distance < most {
            let middle = distance.midpoint(most);
            match is_within(middle)? {
                Some(true) => most = middle,
                Some(false) => distance = middle + 1,
                None => return Ok(None),
            }
        }
    }
    Ok(Some(wasted))
}
