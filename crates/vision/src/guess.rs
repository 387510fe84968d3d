//! A board as one of the readers sees it, and the choice among several.

use npuzzle_core::Size;

use crate::area::Area;
use crate::reading::Kind;

/// Numbers with so much evidence for each cell are surely a board, though some may be misread.
const CLEAR_EVIDENCE: f32 = 2.0;

/// A reading, before the best one is chosen.
#[derive(Clone, Debug)]
pub struct Guess {
    pub kind: Kind,
    pub size: Size,
    /// Row by row, with 0 for the gap.
    pub tiles: Vec<u16>,
    pub area: Area,
    pub doubtful: Vec<usize>,
    pub alike: Vec<Vec<u16>>,
    /// Nothing suggests that the board is larger, or somewhere else.
    pub is_grid_sure: bool,
    /// How much speaks for it, in nats: in all for numbers, and for each seam of a picture.
    pub evidence: f32,
}

impl Guess {
    pub fn is_sure(&self) -> bool {
        self.is_grid_sure && self.doubtful.is_empty()
    }

    fn is_solved(&self) -> bool {
        let ends = [self.tiles[0], self.tiles[self.tiles.len() - 1]];
        ends.contains(&0) && self.tiles.iter().filter(|&&tile| tile > 0).is_sorted()
    }
}

/// The board that the screenshot is of.
pub fn choose(guesses: &[Guess]) -> Option<Guess> {
    // Of the guesses at one board, clear numbers beat a picture, and a sure picture beats the rest.
    let rank = |guess: &Guess| match guess.kind {
        Kind::Numbers if guess.evidence > CLEAR_EVIDENCE * guess.size.area() as f32 => 3,
        Kind::Picture if guess.is_sure() => 2,
        Kind::Numbers => 1,
        Kind::Picture => 0,
    };
    let mut ranked = Vec::from_iter(guesses);
    ranked.sort_by(|a, b| rank(b).cmp(&rank(a)).then(b.evidence.total_cmp(&a.evidence)));
    let mut boards: Vec<&Guess> = Vec::new();
    for guess in ranked {
        let is_apart = !boards.iter().any(|it| it.area.overlaps(guess.area.inset(0.1)));
        boards.extend((is_apart && (boards.is_empty() || rank(guess) >= 2)).then_some(guess));
    }

    // A board that is much smaller than another is an icon, and a solved one beside another is its
    // goal. If several are left, the first on the page is likeliest to be the start.
    let widest = boards.iter().map(|it| it.area.width()).fold(0.0, f32::max);
    boards.retain(|it| it.area.width() > 0.6 * widest);
    if boards.iter().any(|it| !it.is_solved()) {
        boards.retain(|it| !it.is_solved());
    }
    let distance = |guess: &Guess| guess.area.start[0] + guess.area.start[1];
    let mut first = (*boards.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))?).clone();
    first.is_grid_sure &= boards.iter().all(|it| it.tiles == first.tiles);
    Some(first)
}
