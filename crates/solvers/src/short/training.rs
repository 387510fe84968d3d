//! What the trainer in `xtask` needs of the beam. None of it is stable.

use npuzzle_core::Puzzle;

use super::beam::{Beam, Ending};
use super::board::WorkingBoard;
use super::frame::{Content, Frame};
use super::score::Scorer;
use super::terms;
pub use super::terms::TERMS;
pub use super::weights::{CLASSES, PHASES, file, shipped_weights};
use crate::runtime::Budget;
use crate::runtime::Runtime;

/// One layer of a beam that went on to solve its board.
pub struct Lesson {
    /// The set of weights that ranked the layer.
    pub phase: usize,
    /// The terms of some of its boards. The first is the one that led to the solution.
    pub boards: Vec<Vec<u16>>,
}

/// One set of weights to start from: each step of a tile costs more than the last, and so do
/// each two neighbours that must pass each other in their line. `unit` is the worth of one step.
pub fn plain_weights(unit: f32) -> Vec<f32> {
    let mut weights = vec![0.0; TERMS];
    for (step, weight) in weights[terms::OF_STEPS..][..terms::STEPS].iter_mut().enumerate() {
        *weight = unit * (1.0 + 0.5 * step as f32);
    }
    for (first, second) in (-3..=3).flat_map(|first| (-3..first - 1).map(move |s| (first, s))) {
        if let Some(term) = terms::of_pair(terms::code((first, 0)), terms::code((second, 0)), false)
        {
            weights[term] = 3.0 * unit;
        }
    }
    weights
}

/// Runs one beam on one thread, on a board that fits one frame. If it solves the puzzle, this gives
/// the length, and lessons with `rivals` other boards in each. Layers in a row are much alike, so
/// larger boards give fewer.
pub fn lessons(
    puzzle: &Puzzle,
    weights: &[i16],
    width: usize,
    rivals: usize,
) -> Option<(usize, Vec<Lesson>)> {
    let (runtime, mut board, mut lessons) =
        (Runtime::new(None, 1), WorkingBoard::new(puzzle), Vec::new());
    let (frame, every, mut depth) = (Frame::around_blank(&board), 1 + puzzle.size().area() / 50, 0);
    let terms = |board: &[Content]| {
        let mut terms = Vec::with_capacity(6 * board.len());
        frame.terms(board, |term| terms.push(term as u16));
        terms
    };
    let mut watch = |phase, boards: &[Content]| {
        if rivals > 0 && depth % every == 0 {
            let (cells, count) = (frame.cells(), boards.len() / frame.cells());
            let sample = (0..rivals).map(|i| (i * count / rivals + depth * 7919) % count);
            let sample = sample.map(|place| terms(&boards[place * cells..][..cells]));
            lessons
                .push(Lesson { phase, boards: [Vec::new()].into_iter().chain(sample).collect() });
        }
        depth += 1;
    };
    let mut beam = Beam::new(weights, width);
    beam.watcher = Some(&mut watch);
    beam.run(&mut board, &mut Budget::new(runtime.unlimited()))
        .ok()
        .filter(|&ending| ending == Ending::Solved)?;
    let (scorer, mut contents, mut blank) =
        (Scorer::new(&frame, weights), frame.start.clone(), frame.start_blank);
    for (depth, &direction) in board.moves.iter().enumerate() {
        if let Some(lesson) = lessons.get_mut(depth / every).filter(|_| depth % every == 0) {
            lesson.boards[0] = terms(&contents);
        }
        scorer.slide(&mut contents, frame.step(blank, direction), blank);
        blank = frame.step(blank, direction);
    }
    Some((board.moves.len(), lessons))
}
