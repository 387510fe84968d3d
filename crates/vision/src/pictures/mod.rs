//! Reads a picture puzzle, by doing the jigsaw.
//!
//! ```text
//! edges -> grids -> pieces -> the costs of seams -> a beam search -> a verdict
//! ```
//!
//! Several grids may fit the edges. The one whose pieces make the best picture is chosen. The
//! constants of these modules were tuned on 800 drawn screenshots of photos, paintings and cartoons.

mod beam;
pub mod grid;
mod jigsaw;
mod likeness;
mod pieces;
mod raster;
mod seams;
mod spacing;
mod spans;
mod trim;
mod verdict;

use image::RgbImage;
use npuzzle_core::Size;

use crate::error::Error;
use crate::guess::Guess;
use grid::Grid;
use jigsaw::Jigsaw;
use likeness::{Finished, Likeness};
use pieces::{Pieces, cut};
use verdict::{Verdict, judge};

/// So many grids are put together, of those that score at least this share of the best.
const MAX_GRIDS: usize = 5;
const MIN_SHARE: f32 = 0.6;
/// A grid that scores less is made of chance edges.
const MIN_SCORE: f32 = 8.0;
/// A grid is sure only if it is rated so much higher than any other, and its seams have so much
/// evidence each.
const SURE_RATING: f32 = 2.0;
const SURE_EVIDENCE: f32 = 1.5;
/// A gap that is rougher than this has more than a sign in it.
const SURE_ROUGHNESS: f32 = 20.0;
/// A board has no gap if its seams gain so much without one.
const NO_GAP_GAIN: f32 = 2.0;

/// So many grids are compared with a picture that is known.
const MAX_COMPARED: usize = 10;
/// With a greater [`Likeness::error`] the match is not sure, or the pieces are another picture's.
const SURE_ERROR: f32 = 0.15;
const MAX_ERROR: f32 = 0.35;

/// The grids that may be a screenshot's board, the likeliest first.
pub struct Candidates<'a> {
    pub image: &'a RgbImage,
    pub grids: Vec<Grid>,
    /// The caller has said how many columns and rows there are.
    pub is_size_known: bool,
}

impl Candidates<'_> {
    /// Puts the pieces together unaided.
    pub fn assemble(&self) -> Result<Guess, Error> {
        let is_likely =
            |grid: &&Grid| grid.score >= (MIN_SHARE * self.grids[0].score).max(MIN_SCORE);
        let rate = |&grid: &Grid| {
            let verdict = self.put_together(&grid);
            // The log of the grid's odds, with weights from logistic regression.
            let of_picture = 0.8 * verdict.guess.evidence + 0.9 * verdict.weakest_line.min(2.0);
            (11.4 * grid.score.ln() + of_picture - 1.9 * verdict.roughness.ln(), grid, verdict)
        };
        let mut rated: Vec<_> =
            self.grids.iter().take(MAX_GRIDS).filter(is_likely).map(rate).collect();
        rated.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (rating, grid, mut verdict) = rated.pop().ok_or(Error::NoBoard)?;
        let is_rival = |it: &(f32, Grid, Verdict)| {
            it.0 > rating - SURE_RATING && it.2.guess.tiles != verdict.guess.tiles
        };
        let mut has_rival = rated.iter().any(is_rival);
        // If the picture goes on beyond the grid, so does the board. If it goes on in two ways,
        // those are rivals.
        for larger in self.larger(&grid).iter().map(|grid| self.put_together(grid)) {
            if larger.weakest_line > 1.0 && larger.guess.evidence > SURE_EVIDENCE {
                (verdict, has_rival) = (larger, verdict.guess.size != grid.size);
            }
        }
        let Guess { tiles, alike, evidence, .. } = &verdict.guess;
        // The cells of an empty table are all alike, and a heap of pictures has no gap and no seam.
        let is_blank = alike.iter().any(|group| 4 * group.len() >= 3 * (tiles.len() - 1));
        if is_blank || (*evidence < SURE_EVIDENCE && !verdict.has_plain_gap()) {
            return Err(Error::NoBoard);
        }
        // A drawing on a plain ground may sit a line higher or lower, and no seam would tell.
        has_rival |= verdict.has_plain_line;
        let is_sure = *evidence > SURE_EVIDENCE && verdict.weakest_line > -0.5 && !has_rival;
        self.accept(verdict, is_sure)
    }

    fn put_together(&self, grid: &Grid) -> Verdict {
        let pieces = cut(self.image, grid);
        judge(&Jigsaw::new(self.image, grid.size, &pieces), &pieces)
    }

    /// The square boards of which a grid may be the unsolved part.
    fn larger(&self, grid: &Grid) -> Vec<Grid> {
        let side = grid.size.width().max(grid.size.height());
        let squares = (side..=(side + 2).min(6)).filter_map(|side| Size::new(side, side).ok());
        let sizes = squares.filter(|_| !self.is_size_known);
        sizes.flat_map(|size| grid.grown(self.image, size)).collect()
    }

    /// Puts the pieces together as they are in the finished picture.
    pub fn assemble_as(&self, finished: &RgbImage) -> Result<Guess, Error> {
        let (image, finished) = (self.image, Finished::new(finished).ok_or(Error::OtherPicture)?);
        let likeliest = self.most_alike(|grid, pieces| finished.compare(image, grid, pieces, 0));
        let (grid, pieces, _) = likeliest.ok_or(Error::NoBoard)?;
        let Likeness { costs, error } = finished.compare(image, &grid, &pieces, 6);
        if error > MAX_ERROR {
            return Err(Error::OtherPicture);
        }
        let jigsaw = Jigsaw { places: costs, ..Jigsaw::new(image, grid.size, &pieces) };
        let verdict = judge(&jigsaw, &pieces);
        // Part of a board may match a crop of the picture. It is seldom square with its gap last.
        let is_usual = grid.size.width() == grid.size.height()
            && !verdict.guess.tiles.contains(&(grid.size.area() as u16));
        let is_whole = self.is_size_known || is_usual || finished.has_shape_of(grid.area);
        self.accept(verdict, error < SURE_ERROR && is_whole)
    }

    /// Puts the pieces back as they stood in an earlier screenshot, whose gap was on a given cell.
    pub fn rearrange(&self, earlier: &RgbImage, their_grid: &Grid, gap: usize) -> Option<Guess> {
        let theirs = cut(earlier, their_grid);
        let (grid, pieces, Likeness { costs, error }) = self
            .most_alike(|_, pieces| likeness::to_earlier(self.image, pieces, earlier, &theirs))?;
        let count = grid.size.area();
        let no_seams = vec![vec![0.0; count]; count];
        let jigsaw = Jigsaw {
            size: grid.size,
            seams: [no_seams.clone(), no_seams],
            gaps: costs.iter().map(|row| row[gap]).collect(),
            homes: (0..count).map(|place| if place == gap { 0.0 } else { 1e4 }).collect(),
            places: costs,
            twins: (0..count).collect(),
        };
        (error < SURE_ERROR).then(|| judge(&jigsaw, &pieces).guess)
    }

    /// The grid whose pieces are most like those that are known.
    fn most_alike(
        &self,
        compare: impl Fn(&Grid, &Pieces) -> Likeness,
    ) -> Option<(Grid, Pieces, Likeness)> {
        let larger = self.grids.iter().take(2).flat_map(|grid| self.larger(grid));
        let compared = self.grids.iter().take(MAX_COMPARED).copied().chain(larger).map(|grid| {
            let pieces = cut(self.image, &grid);
            let likeness = compare(&grid, &pieces);
            (grid, pieces, likeness)
        });
        let rating =
            |(grid, _, likeness): &(Grid, _, Likeness)| grid.score.powf(2.5) / likeness.error;
        compared.max_by(|a, b| rating(a).total_cmp(&rating(b)))
    }

    fn accept(&self, verdict: Verdict, is_sure: bool) -> Result<Guess, Error> {
        if verdict.gain_with_no_gap > NO_GAP_GAIN {
            return Err(Error::NoGap);
        }
        // Part of a larger board can pass for a whole one, but then its gap is a piece.
        let is_whole = self.is_size_known || verdict.roughness < SURE_ROUGHNESS;
        Ok(Guess { is_grid_sure: is_sure && is_whole, ..verdict.guess })
    }
}
