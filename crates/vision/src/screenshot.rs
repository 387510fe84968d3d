//! Which reader is tried when. The quick ways come first, and a sure board ends the search.

use image::RgbImage;

use crate::area::Area;
use crate::error::Error;
use crate::guess::{Guess, choose};
use crate::hints::{Earlier, Hints, MAX_SIDE};
use crate::numbers;
use crate::pictures::Candidates;
use crate::pictures::grid::{Grid, find_grids};
use crate::reading::{Kind, Reading};
use crate::scene::Scene;

/// A board that spans less of the image's shorter side may be an icon, or a small copy of the goal.
const MAIN_SHARE: f32 = 0.4;

/// Finds the board in a screenshot, and reads it.
pub fn read(screenshot: &RgbImage, hints: &Hints) -> Result<Reading, Error> {
    if hints.size.is_some_and(|size| size.width().max(size.height()) > MAX_SIDE) {
        return Err(Error::SizeTooLarge);
    }
    let scene = Scene::new(screenshot, hints.crop)?;
    let mut guess = match &hints.finished {
        Some(finished) => candidates(&scene, hints).assemble_as(finished)?,
        None => unaided(&scene, hints)?,
    };
    guess.is_grid_sure &= hints.size.is_some() || !guess.may_be_cut_off(Area::of(&scene.image));
    scene.reading(guess)
}

/// Finds the pieces of an earlier screenshot in a later one of the same game. The reading numbers
/// each piece by the cell on which it stood then, from 1. Another game gives `None`.
pub fn find_again(screenshot: &RgbImage, earlier: &Earlier) -> Option<Reading> {
    let Earlier { size, gap, .. } = *earlier;
    if gap >= size.area() || size.width().max(size.height()) > MAX_SIDE {
        return None;
    }
    let (scene, old) =
        (Scene::new(screenshot, None).ok()?, Scene::new(&earlier.image, Some(earlier.area)).ok()?);
    let found = candidates(&scene, &Hints { size: Some(size), ..Hints::default() });
    scene.reading(found.rearrange(&old.image, &Grid::filling(old.crop, size)?, gap)?).ok()
}

/// With a size and a crop, the grid that fills the crop is tried even if no edge shows it.
fn candidates<'a>(scene: &'a Scene, hints: &Hints) -> Candidates<'a> {
    let mut grids = find_grids(&scene.image, hints.size);
    if let Some(size) = hints.size {
        let parts = find_grids(&scene.image, None);
        grids.extend(parts.iter().take(2).flat_map(|part| part.grown(&scene.image, size)));
        grids.sort_by(|a, b| b.score.total_cmp(&a.score));
    }
    let given = hints.crop.and(hints.size).and_then(|size| Grid::filling(scene.crop, size));
    if let Some(given) = given {
        let score = grids.first().map_or(0.0, |best| best.score).max(given.score);
        grids.insert(0, Grid { score, ..given });
    }
    Candidates { image: &scene.image, grids, is_size_known: hints.size.is_some() }
}

fn unaided(scene: &Scene, hints: &Hints) -> Result<Guess, Error> {
    let (image, size) = (&*scene.image, hints.size);
    let main_board = |guesses: &[Guess]| {
        let least = MAIN_SHARE * image.width().min(image.height()) as f32;
        choose(guesses).filter(|guess| guess.area.width() > least && !guess.is_in_order())
    };
    let is_settled = |guesses: &[Guess]| main_board(guesses).is_some_and(|it| it.is_sure());
    let mut guesses = numbers::from_blobs(image, numbers::BRIGHTNESS, size);
    let mut refusal = Error::NoBoard;
    if !is_settled(&guesses) {
        let found = candidates(scene, hints);
        for grid in found.grids.iter().take(2) {
            if !is_settled(&guesses) {
                guesses.extend(numbers::from_grid(image, grid.area, grid.size, size));
            }
        }
        if !main_board(&guesses).is_some_and(|it| it.has_clear_numbers()) {
            match found.assemble() {
                Ok(guess) => guesses.push(guess),
                Err(error) => refusal = error,
            }
        }
    }
    for view in numbers::CLOSER_VIEWS {
        if !is_settled(&guesses) {
            guesses.extend(numbers::from_blobs(image, view, size));
        }
    }
    let mut guess = choose(&guesses).ok_or(refusal)?;
    if guess.kind == Kind::Numbers {
        // Numbers need not be in the middle of their tiles, so the tiles' edges have the last word.
        let edges = find_grids(image, Some(guess.size));
        guess.area = edges
            .iter()
            .take(3)
            .find(|it| it.is_shifted(guess.area))
            .map_or(guess.area, |it| it.area);
    }
    Ok(guess)
}
