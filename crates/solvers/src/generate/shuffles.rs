//! Deals fair shuffles of any puzzle's tiles.

use ahash::AHashSet;
use npuzzle_core::{Puzzle, Scrambler, Tile};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::error::DistanceError;
use crate::api::Solver;
use crate::model::Stop;
use crate::tuning::dealing::REPEATED_SHUFFLES;

/// So few boards fit in what the program needs, whatever the memory limit.
const FEW: usize = 1000;

impl Solver {
    /// `count` random solvable boards with a puzzle's tiles and goal. None is solved and, unless
    /// `repeats`, no two look alike. On an ordinary puzzle they are then a [`Scrambler`]'s.
    ///
    /// ```
    /// # use npuzzle_solvers::*;
    /// let (solver, seed) = (Solver::default(), 7);
    /// let (flag, _) = Puzzle::read("a a a/b b b/c c _", Some("sorted"), None, None)?;
    /// for puzzle in solver.shuffles_like(&flag, 5, false, seed)? {
    ///     assert!(solver.solve(&puzzle?).length() > Some(0));
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shuffles_like(
        &self,
        puzzle: &Puzzle,
        count: usize,
        repeats: bool,
        seed: u64,
    ) -> Result<impl Iterator<Item = Result<Puzzle, DistanceError>> + use<>, DistanceError> {
        let (model, size) = (puzzle.clone(), puzzle.size());
        let (solved, mut scrambler) = (puzzle.clone(), Scrambler::like(puzzle, seed));
        let (is_plain, keeps_seen) =
            (!repeats && model.has_one_goal(), !repeats && !model.has_one_goal());
        if is_plain && scrambler.remaining() < count as u64 {
            return Err(DistanceError::TooFew(scrambler.remaining() as usize));
        }
        let seen_bytes = size.area() * size_of::<Tile>() + 3 * size_of::<Vec<Tile>>();
        let bytes = match repeats {
            true => 0,
            false if is_plain => scrambler.bytes_for(count as u64),
            false => (count as u64).saturating_mul(seen_bytes as u64),
        };
        if count > FEW && !self.has_room(bytes) {
            return Err(Stop::Memory.into());
        }

        // A new scrambler for each draw remembers nothing.
        let mut seeds = ChaCha8Rng::seed_from_u64(seed);
        let mut draw = move || match is_plain {
            true => scrambler.next(),
            false => Scrambler::like(&solved, seeds.next_u64()).next(),
        };
        let (mut seen, mut has_failed) = (AHashSet::<Vec<Tile>>::new(), false);
        Ok((0..count).map_while(move |dealt| {
            let is_new = |drawn: &Puzzle| {
                let classes =
                    || drawn.start().tiles().iter().map(|&tile| model.class(tile)).collect();
                !model.is_goal(drawn.start()) && (!keeps_seen || seen.insert(classes()))
            };
            let mut draws = std::iter::from_fn(&mut draw).take(REPEATED_SHUFFLES);
            let found = (!has_failed).then(|| draws.find(is_new))?;
            has_failed = found.is_none();
            let drawn = found.ok_or(DistanceError::NotFound(dealt));
            Some(drawn.and_then(|drawn| Ok(model.with_start(drawn.start().clone())?)))
        }))
    }
}
