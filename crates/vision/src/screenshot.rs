use image::RgbImage;
use crate::area::{Area, reduced};
use crate::error::Error;
use crate::guess::Guess;
use crate::hints::Hints;
use crate::reading::{Kind, Reading};
use crate::{numbers, pictures, tune};

pub fn read(image: &RgbImage, hints: &Hints) -> Result<Reading, Error> {
    let whole = Area::of(image);
    let factor = (whole.width() * whole.height() / 3.2e6).sqrt().ceil();
    let small;
    let image = if factor > 1.0 { small = reduced(image, whole, factor); &small } else { image };
    let done = |g: Guess, kind| {
        let a = g.area.scaled(factor);
        Ok(Reading { kind, board: g.tiles.chunks(g.size.width()).map(<[u16]>::to_vec).collect(), area: [a.start[0], a.start[1], a.end[0], a.end[1]].map(|it| it as u32).try_into()?, sure: g.is_sure(), doubtful: g.doubtful, alike: g.alike })
    };
    let best = |gs: &[Guess]| gs.iter().max_by(|a, b| a.evidence.total_cmp(&b.evidence)).cloned();
    let mut guesses = if tune("nonum", 0.0) > 0.0 { vec![] } else { numbers::from_blobs(image, numbers::BRIGHTNESS, hints.size) };
    if let Some(g) = best(&guesses).filter(Guess::is_sure) { return done(g, Kind::Numbers); }
    let grids = match (hints.crop, hints.size) { (Some(c), Some(size)) => { let e = <[u32; 4]>::from(c).map(|it| it as f32 / factor); vec![pictures::grid::Grid { size, area: Area { start: [e[0], e[1]], end: [e[2], e[3]] }, score: 1.0 }] }, _ => pictures::grid::find_grids(image, hints.size) };
    if tune("v", 0.0) > 0.0 { for g in grids.iter().take(3) { eprintln!("  grid {} {:?} {:.1}", g.size, g.area, g.score); } }
    if tune("nonum", 0.0) == 0.0 {
    if let Some(grid) = grids.first() { guesses.extend(numbers::from_grid(image, grid.area, grid.size)); }
    for view in numbers::CLOSER_VIEWS {
        if let Some(g) = best(&guesses).filter(Guess::is_sure) { return done(g, Kind::Numbers); }
        guesses.extend(numbers::from_blobs(image, view, hints.size));
    }
    if let Some(g) = best(&guesses).filter(|g| g.evidence > 12.0) { return done(g, Kind::Numbers); }
    }
    done(pictures::assemble(image, grids.first().ok_or(Error::NoBoard)?, hints.finished.as_ref()).ok_or(Error::NoBoard)?, Kind::Picture)
}

pub fn find_again(image: &RgbImage, earlier: &crate::hints::Earlier) -> Option<Reading> {
    let e = <[u32; 4]>::from(earlier.area).map(|it| it as f32);
    let old = pictures::grid::Grid { size: earlier.size, area: Area { start: [e[0], e[1]], end: [e[2], e[3]] }, score: 1.0 };
    let g = pictures::find_again(image, pictures::grid::find_grids(image, Some(earlier.size)).first()?, &earlier.image, &old, earlier.gap)?;
    let a = g.area;
    Some(Reading { kind: Kind::Picture, board: g.tiles.chunks(g.size.width()).map(<[u16]>::to_vec).collect(), area: [a.start[0], a.start[1], a.end[0], a.end[1]].map(|it| it as u32).try_into().ok()?, sure: g.is_sure(), doubtful: g.doubtful, alike: g.alike })
}
