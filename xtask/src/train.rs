//! Trains the beam's score by imitating the beam's own successes.
//!
//! A narrow beam solves a generated board. In each of its layers, one board led to that solution;
//! a softmax step (Adagrad) makes it score better than a sample of the others. Better scores give
//! shorter solutions, which are better lessons. Each class of sizes starts from the one before.

use std::thread;

use anyhow::{Context, Result};
use clap::builder::ArgPredicate;
use npuzzle_solvers::training::{self, CLASSES, Lesson, PHASES, TERMS};
use npuzzle_solvers::{Goal, Grid, Move, Puzzle, Scrambler, Size};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

/// The integer weight that stands for 1 in the softmax.
const SCALE: f32 = 256.0;
/// Boards solved between two steps. It is fixed, so the result does not depend on the cores.
const BATCH: usize = 4;
/// The cells in all the boards of a check set.
const CHECK_CELLS: usize = 3200;
const CHECK_WIDTH: usize = 500;
/// Adagrad's sums of squares start here for weights that are good already, to keep its steps small.
const REFINING_CAUTION: f32 = 100.0;
const CHECKS: usize = 6;

/// The shapes that each class practises on; the first is the one that it is checked on.
const SHAPES: [&[(usize, usize)]; CLASSES.len()] = [
    &[(5, 5), (5, 5), (5, 5), (5, 5), (4, 5), (4, 6), (5, 6), (3, 7), (3, 9), (2, 10), (2, 14)],
    &[(6, 6), (6, 6), (6, 6), (6, 6), (6, 7), (5, 8), (4, 9), (3, 12)],
    &[(7, 7), (7, 7), (7, 7), (7, 7), (8, 8), (8, 8), (6, 9), (5, 11), (4, 13)],
    &[(10, 10), (10, 10), (10, 10), (9, 9), (12, 12), (14, 14), (8, 12), (6, 15), (4, 20)],
    &[(18, 18), (15, 15), (16, 16), (16, 16), (20, 20), (20, 20), (12, 24), (7, 36)],
];

#[derive(clap::Args)]
pub struct Flags {
    /// Moves of solutions to learn from, for each class of sizes, in thousands
    #[arg(long, default_value_t = 1500)]
    moves: usize,
    /// The width of the practice beam
    #[arg(long, default_value_t = 300)]
    width: usize,
    /// Boards that each layer's best is compared with
    #[arg(long, default_value_t = 6)]
    rivals: usize,
    /// Adagrad's rate; 0.03 with --refine, as larger steps wreck a good score
    #[arg(
        long,
        default_value_t = 0.1,
        default_value_if("refine", ArgPredicate::IsPresent, "0.03")
    )]
    rate: f32,
    /// Train only these classes, counted from 0, and go on from the weights that they have now
    #[arg(long, value_name = "CLASS", value_delimiter = ',')]
    refine: Vec<usize>,
    /// The seed of the boards
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(flags: &Flags) -> Result<()> {
    let mut random = ChaCha8Rng::seed_from_u64(flags.seed);
    let (mut weights, mut all) = (vec![0.0; PHASES * TERMS], Vec::new());
    weights.extend(training::plain_weights(0.3));
    let mut squares = vec![0.1; weights.len()];
    for (class, shapes) in SHAPES.into_iter().enumerate() {
        if !flags.refine.is_empty() {
            let shipped = training::shipped_weights(CLASSES[class]);
            if !flags.refine.contains(&class) {
                all.extend(shipped);
                continue;
            }
            weights = shipped.into_iter().map(|weight| f32::from(weight) / SCALE).collect();
            weights.extend([0.0; TERMS]);
            squares.fill(REFINING_CAUTION);
        }
        weights = train(weights, &mut squares, shapes, flags, &mut random)?;
        // Adagrad's first steps are large enough to wreck a good score, so a class inherits
        // some of the last one's caution.
        squares.iter_mut().for_each(|square| *square = *square / 4.0 + 4.0);
        all.extend(rounded(&weights));
    }
    let path = crate::root().join("crates/solvers/src/short/weights.bin");
    std::fs::write(&path, training::file(&all))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// The trainer holds a set of weights for each phase, and then one that is added to them all. So a
/// phase that is seldom seen still learns from the others.
fn combined(weights: &[f32]) -> Vec<f32> {
    let (own, shared) = weights.split_at(PHASES * TERMS);
    own.iter().zip(shared.iter().cycle()).map(|(own, shared)| own + shared).collect()
}

fn rounded(weights: &[f32]) -> Vec<i16> {
    combined(weights).iter().map(|weight| (weight * SCALE).round() as i16).collect()
}

/// The best weights met, by the mean length on a set of boards that is never learned from.
fn train(
    mut weights: Vec<f32>,
    squares: &mut [f32],
    shapes: &[(usize, usize)],
    flags: &Flags,
    random: &mut ChaCha8Rng,
) -> Result<Vec<f32>> {
    let size = Size::new(shapes[0].0, shapes[0].1)?;
    let checks = Scrambler::new(size, &Goal::BlankLast, random.next_u64())?;
    let checks: Vec<Puzzle> = checks.take(CHECK_CELLS / size.area()).collect();
    // What a stall counts as: about twice the moves of a solution.
    let hopeless = size.area() * (size.width() + size.height());
    let mut best = (usize::MAX, weights.clone());
    for round in 1..=CHECKS {
        let (mut learned, mut boards, mut stalls) = (0, 0, 0);
        let mut sum = vec![0.0; weights.len()];
        while learned + stalls * hopeless / 2 < flags.moves * 1000 / CHECKS {
            let batch = (0..BATCH).map(|_| practice_board(shapes, random));
            let (batch, integers) = (batch.collect::<Result<Vec<_>>>()?, rounded(&weights));
            let gradients = in_parallel(&batch, |puzzle| {
                let (moves, lessons) =
                    training::lessons(puzzle, &integers, flags.width, flags.rivals)?;
                Some((moves, gradient(&lessons, &weights)))
            });
            stalls += gradients.iter().filter(|gradient| gradient.is_none()).count();
            for (moves, gradient) in gradients.into_iter().flatten() {
                learned += moves;
                for ((weight, square), slope) in weights.iter_mut().zip(&mut *squares).zip(gradient)
                {
                    *square += slope * slope;
                    *weight -= flags.rate * slope / square.sqrt();
                }
            }
            sum.iter_mut().zip(&weights).for_each(|(sum, weight)| *sum += weight);
            boards += BATCH;
        }
        // The mean of a round's weights is rid of the noise of its last steps.
        let mean: Vec<f32> = sum.iter().map(|sum| sum / (boards / BATCH) as f32).collect();
        let integers = rounded(&mean);
        let lengths = in_parallel(&checks, |puzzle| {
            training::lessons(puzzle, &integers, CHECK_WIDTH, 0).map(|(moves, _)| moves)
        });
        let failed = lengths.iter().filter(|length| length.is_none()).count();
        let total: usize = lengths.iter().map(|length| length.unwrap_or(hopeless)).sum();
        let length = total as f64 / checks.len() as f64;
        println!(
            "{size} round {round}: {boards} boards, {stalls} stalled; check {length:.1} moves, {failed} stalled"
        );
        if total <= best.0 {
            best = (total, mean);
        } else if 2 * stalls > boards {
            weights.clone_from(&best.1);
        }
    }
    Ok(best.1)
}

/// Mostly uniform boards with the blank's home in a corner, but also other goals, and random walks
/// of all lengths.
fn practice_board(shapes: &[(usize, usize)], random: &mut ChaCha8Rng) -> Result<Puzzle> {
    let (width, height) = shapes[random.next_u32() as usize % shapes.len()];
    let size = Size::new(width, height)?;
    let mut shuffled = |goal: &Goal| -> Result<Grid> {
        let puzzle = Scrambler::new(size, goal, random.next_u64())?.next();
        Ok(puzzle.context("every size has boards")?.start().clone())
    };
    let any = Goal::Custom(shuffled(&Goal::BlankLast)?);
    let (cornered, elsewhere) = (shuffled(&Goal::BlankLast)?, shuffled(&any)?);
    let (goal, mut start) = match random.next_u32() % 4 {
        0 => (any, elsewhere),
        _ => (Goal::BlankLast, cornered),
    };
    if random.next_u32().is_multiple_of(4) {
        start = goal.grid(size)?;
        for _ in 0..size.area() << (2 + random.next_u32() % 7) {
            start.slide(Move::ALL[random.next_u32() as usize % 4]);
        }
    }
    Ok(Puzzle::new(start, &goal)?)
}

/// The slope of the loss, −log of the chance that a softmax gives to each lesson's first board.
fn gradient(lessons: &[Lesson], weights: &[f32]) -> Vec<f32> {
    let (mut gradient, weights) = (vec![0.0; weights.len()], combined(weights));
    for lesson in lessons {
        let (weights, gradient) =
            (&weights[lesson.phase * TERMS..], &mut gradient[lesson.phase * TERMS..]);
        let score = |terms: &Vec<u16>| terms.iter().map(|&term| weights[usize::from(term)]).sum();
        let scores: Vec<f32> = lesson.boards.iter().map(score).collect();
        let least = scores.iter().copied().fold(f32::INFINITY, f32::min);
        let total: f32 = scores.iter().map(|score| (least - score).exp()).sum();
        for (place, (terms, score)) in lesson.boards.iter().zip(scores).enumerate() {
            let slope = f32::from(place == 0) - (least - score).exp() / total;
            terms.iter().for_each(|&term| gradient[usize::from(term)] += slope);
        }
    }
    for term in 0..PHASES * TERMS {
        gradient[PHASES * TERMS + term % TERMS] += gradient[term];
    }
    gradient
}

fn in_parallel<T: Send>(puzzles: &[Puzzle], work: impl Fn(&Puzzle) -> T + Sync) -> Vec<T> {
    thread::scope(|scope| {
        let threads: Vec<_> = puzzles.iter().map(|puzzle| scope.spawn(|| work(puzzle))).collect();
        threads.into_iter().map(|thread| thread.join().expect("the beam does not panic")).collect()
    })
}
