//! A board as one of the readers sees it, and the choice among several.

use npuzzle_core::Size;

use crate::area::Area;
use crate::reading::Kind;

/// Numbers are clear if they have so much evidence for each cell.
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

    /// An oblong board that meets the image's edge on just one long side may be part of a square.
    pub fn may_be_cut_off(&self, image: Area) -> bool {
        let counts = [self.size.width(), self.size.height()];
        let axis = usize::from(counts[1] < counts[0]);
        let pitch = self.area.sides()[axis] / counts[axis] as f32;
        let is_at_edge =
            |edge: [f32; 2], own: [f32; 2]| (edge[axis] - own[axis]).abs() < 0.7 * pitch;
        counts[0] != counts[1]
            && is_at_edge(image.start, self.area.start) != is_at_edge(image.end, self.area.end)
    }

    /// It is surely a board of numbers, though some may be misread.
    pub fn has_clear_numbers(&self) -> bool {
        self.kind == Kind::Numbers && self.evidence > CLEAR_EVIDENCE * self.size.area() as f32
    }

    /// It needs no solving, as far as it can be read. It may be a goal, or a numbered list.
    pub fn is_in_order(&self) -> bool {
        let known = (0..).zip(&self.tiles).filter(|it| *it.1 > 0 && !self.doubtful.contains(&it.0));
        let is_gap_home = [self.tiles[0], self.tiles[self.tiles.len() - 1]].contains(&0);
        self.doubtful.len() < self.tiles.len() / 2
            && known.map(|it| it.1).is_sorted()
            && (is_gap_home || self.has_clear_numbers() && !self.is_sure())
    }
}

/// The board that the screenshot is of.
pub fn choose(guesses: &[Guess]) -> Option<Guess> {
    // Of the guesses at one board, clear numbers beat a picture, and a clear picture beats the rest.
    let rank = |guess: &Guess| match guess.kind {
        Kind::Numbers if guess.has_clear_numbers() => 3,
        Kind::Picture if guess.is_grid_sure => 2,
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
    if boards.iter().any(|it| !it.is_in_order()) {
        boards.retain(|it| !it.is_in_order());
    }
    let distance = |guess: &Guess| guess.area.start[0] + guess.area.start[1];
    let mut first = (*boards.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))?).clone();
    first.is_grid_sure &= boards.iter().all(|it| it.tiles == first.tiles);
    Some(first)
}
