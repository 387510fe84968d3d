//! Goes back for the patches of misplaced tiles that a beam has left behind.
//!
//! The blank has passed each patch, and has often smeared it since. So a patch is traced back
//! through the moves, to the time when it was tightest and the blank was near. There it is a small
//! puzzle of its own, whose solution brings the blank back and so can be inserted among the moves.

use ahash::AHashSet;

use npuzzle_core::Move;

use super::board::{Spot, WorkingBoard, by_spot, distance, step};
use crate::model::Stop;

/// `cycles` does as well as a beam with fewer tiles, or with tiles that are farther from home.
const MIN_TILES: usize = 6;
const MAX_MEAN_DISTANCE: usize = 2;
/// `cycles` takes about this many moves to bring a tile one step nearer home, so no more are paid.
const MAX_STEP_COST: usize = 10;
/// What a step of a patch's Manhattan distance weighs, against one between it and the blank.
const STEP_WEIGHT: usize = 3;
/// While the blank moves none of a patch's tiles, one time in this many is looked at.
const SAMPLING: usize = 8;

/// Mends each patch that `search` brings nearer home at a fair price. An odd one keeps a swap.
pub(super) fn mend(
    board: &mut WorkingBoard,
    mut search: impl FnMut(&mut WorkingBoard) -> Result<(), Stop>,
) -> Result<(), Stop> {
    board.lead_blank(board.blank_home, 0);
    let (mut is_tried, reach) = (by_spot(false), board.reach());
    for first in Vec::from_iter(board.misplaced()) {
        if is_tried[first] {
            continue;
        }
        let patch = patch_around(board, first);
        patch.iter().for_each(|&spot| is_tried[spot] = true);
        let steps: usize = patch.iter().map(|&spot| distance(spot, board.home(spot))).sum();
        if patch.len() < MIN_TILES || steps > MAX_MEAN_DISTANCE * patch.len() {
            continue;
        }
        let (time, mut small) = at_best_time(board, patch, reach);
        let approach = small.narrow_to_disorder();
        let before = small.distance();
        search(&mut small)?;
        small.lead_blank(small.blank_home, 0);
        let gain = before.saturating_sub(small.distance());
        let moves = [small.moves, Move::undone(&approach)].concat();
        if moves.len() < MAX_STEP_COST * gain {
            board.insert(time, &moves);
        }
    }
    Ok(())
}

/// The misplaced spots that can be reached from one, by going to a neighbour or to a tile's home.
fn patch_around(board: &WorkingBoard, first: Spot) -> Vec<Spot> {
    let (mut patch, mut seen, mut waiting) = (Vec::new(), AHashSet::new(), vec![first]);
    while let Some(spot) = waiting.pop() {
        if board.home(spot) != spot && seen.insert(spot) {
            patch.push(spot);
            waiting.extend(board.whole.around(spot, 3, 3).spots().chain([board.home(spot)]));
        }
    }
    patch
}

/// Which of the last `reach` moments is the best for mending a patch. It also gives the board of
/// that moment, with all the tiles outside the patch put home.
fn at_best_time(board: &WorkingBoard, mut spots: Vec<Spot>, reach: usize) -> (usize, WorkingBoard) {
    let mut tile_on = by_spot(None);
    spots.iter().enumerate().for_each(|(tile, &spot)| tile_on[spot] = Some(tile));
    // By tile: the other tile that ends on its home. Later moves will take whatever stands in that
    // one's place to that home, so at any time the tile belongs where the other is.
    let on_home: Vec<usize> = (spots.iter())
        .map(|&spot| tile_on[board.home(spot)].expect("a patch holds its tiles' homes"))
        .collect();
    let cost = |spots: &[Spot], blank: Spot| {
        let steps: usize = spots.iter().zip(&on_home).map(|(&a, &b)| distance(a, spots[b])).sum();
        STEP_WEIGHT * steps + spots.iter().map(|&spot| distance(spot, blank)).min().unwrap_or(0)
    };
    let mut blank = board.blank;
    let mut best = (cost(&spots, blank), board.moves.len(), spots.clone(), blank);
    for (time, direction) in board.moves.iter().enumerate().rev().take(reach) {
        let earlier = step(blank, direction.opposite());
        let moved = tile_on[earlier].take();
        if let Some(tile) = moved {
            (tile_on[blank], spots[tile]) = (moved, blank);
        }
        blank = earlier;
        if moved.is_some() || time.is_multiple_of(SAMPLING) {
            let cost = cost(&spots, blank);
            if cost < best.0 {
                best = (cost, time, spots.clone(), blank);
            }
        }
    }
    let (_, time, spots, blank) = best;
    let tiles = spots.iter().zip(&on_home).map(|(&place, &other)| (spots[other], place));
    (time, board.with_only(blank, tiles))
}
