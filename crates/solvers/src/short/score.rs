//! The learned score, laid out so that a move updates it in constant time. Lower is better.

use npuzzle_core::Move;

use super::board::{self, WorkingBoard};
use super::terms::{self, BLANK, Code, SIGNS, TERMS, Vector, WALL};

/// The largest area for a beam: a tile's number has ten bits in a [`Content`].
pub(super) const MAX_BEAM_CELLS: usize = 1024;
/// The largest area that each class of weights serves.
pub const CLASSES: [usize; 5] = [30, 42, 72, 200, MAX_BEAM_CELLS];
/// What matters changes as a board nears its goal, so there is a set of weights for each phase. A
/// phase ends when the tiles' mean distance from home, in hundredths, falls below its number here.
const PHASE_ENDS: [usize; 9] = [1000, 650, 450, 330, 250, 190, 140, 95, 50];
/// The number of sets of weights in a class.
pub const PHASES: usize = PHASE_ENDS.len() + 1;

/// Little-endian `i16`s, by class, phase and term. `cargo xtask train` writes them.
static WEIGHTS: &[u8; CLASSES.len() * PHASES * TERMS * 2] = include_bytes!("weights.bin");

/// The weights of every phase for boards of an area.
pub fn shipped_weights(area: usize) -> Vec<i16> {
    let class = CLASSES.partition_point(|&most| most < area);
    let (numbers, _) = WEIGHTS.as_chunks();
    numbers[class * PHASES * TERMS..][..PHASES * TERMS]
        .iter()
        .map(|&n| i16::from_le_bytes(n))
        .collect()
}

/// A cell of a beam's board: the tile's number, and below it six bits of its [`Code`].
pub(super) type Content = u16;

#[inline(always)]
fn code_of(content: Content) -> Code {
    (content % 64) as Code
}

/// The two cells of a move and the ten around them, as three lines that run along the move.
type Near = [[Content; 4]; 3];

/// The open part of a field as the beam stores it: row by row, with a wall all around. One wall
/// cell serves as the end of a row and the start of the next.
pub(super) struct Layout {
    size: Vector,
    blank_home: Vector,
    stride: usize,
    /// The length of a board.
    pub cells: usize,
    pub start: Vec<Content>,
    pub start_blank: usize,
    /// By tile and cell: that tile's content there, and its distance from home.
    placed: Vec<(Content, u16)>,
}

impl Layout {
    pub fn new(field: &WorkingBoard) -> Layout {
        let (columns, rows) = (&field.open.columns, &field.open.rows);
        let point = |spot| {
            let (column, row) = board::locate(spot);
            ((column - columns.start) as isize, (row - rows.start) as isize)
        };
        let stride = columns.len() + 1;
        let cells = (rows.len() + 2) * stride + 1;
        let mut layout = Layout {
            size: (columns.len() as isize, rows.len() as isize),
            blank_home: point(field.blank_home),
            stride,
            cells,
            start: vec![WALL.into(); cells],
            start_blank: 0,
            placed: vec![(0, 0); field.open.area() * cells],
        };
        for (tile, home) in layout.points().enumerate() {
            for place in layout.points() {
                let (way, at) = ((home.0 - place.0, home.1 - place.1), layout.cell(place));
                layout.placed[tile * cells + at] = match home == layout.blank_home {
                    true => ((tile * 64) as u16 + u16::from(BLANK), 0),
                    false => {
                        let distance = (way.0.abs() + way.1.abs()) as u16;
                        ((tile * 64) as u16 + u16::from(terms::code(way)), distance)
                    }
                };
            }
        }
        for spot in field.open.spots() {
            let (home, at) = (point(field.home(spot)), layout.cell(point(spot)));
            layout.start[at] = layout.placed[layout.tile(home) * cells + at].0;
        }
        layout.start_blank = layout.cell(point(field.blank));
        layout
    }

    fn points(&self) -> impl Iterator<Item = Vector> + use<> {
        let (width, height) = self.size;
        (0..height).flat_map(move |row| (0..width).map(move |column| (column, row)))
    }

    fn cell(&self, (column, row): Vector) -> usize {
        (row as usize + 1) * self.stride + column as usize + 1
    }

    fn tile(&self, (column, row): Vector) -> usize {
        (row * self.size.0 + column) as usize
    }

    pub fn phase(&self, distance: usize) -> usize {
        let mean = 100 * distance / (self.size.0 * self.size.1) as usize;
        PHASE_ENDS.partition_point(|&end| mean < end)
    }

    /// The blank's cell after a move, which may be a wall.
    #[inline(always)]
    pub fn step(&self, blank: usize, direction: Move) -> usize {
        let stride = self.stride as isize;
        blank.wrapping_add_signed([stride, -1, 1, -stride][direction as usize])
    }

    #[inline(always)]
    fn key(&self, content: Content, cell: usize) -> usize {
        usize::from(content / 64) * self.cells + cell
    }

    /// Slides the tile on `from` into the blank.
    #[inline(always)]
    pub fn slide(&self, board: &mut [Content], from: usize, blank: usize) {
        (board[blank], board[from]) = (self.placed[self.key(board[from], blank)].0, board[blank]);
    }

    /// The surroundings of a move between `first` and the cell right of it, or below it.
    #[inline(always)]
    fn near(&self, board: &[Content], first: usize, vertical: bool) -> Near {
        let row = |number: usize| {
            &board[first + number * self.stride - self.stride - 1..][..4 - usize::from(vertical)]
        };
        let (a, b, c) = (row(0), row(1), row(2));
        if vertical {
            let d = row(3);
            [[a[0], b[0], c[0], d[0]], [a[1], b[1], c[1], d[1]], [a[2], b[2], c[2], d[2]]]
        } else {
            [[a[0], a[1], a[2], a[3]], [b[0], b[1], b[2], b[3]], [c[0], c[1], c[2], c[3]]]
        }
    }

    /// Every 2x2 window, in reading order.
    #[inline(always)]
    fn squares<'a>(&self, board: &'a [Content]) -> impl Iterator<Item = [Content; 4]> + use<'a> {
        let (upper, lower) = (board.windows(2), board[self.stride..].windows(2));
        upper.zip(lower).map(|(upper, lower)| [upper[0], upper[1], lower[0], lower[1]])
    }

    /// Every term that a board shows: the definition of the score.
    #[cfg(any(test, feature = "unstable-training"))]
    pub fn terms(&self, board: &[Content], mut visit: impl FnMut(usize)) {
        for place in self.points() {
            let tile = (board[self.cell(place)] / 64) as isize;
            let home = (tile % self.size.0, tile / self.size.0);
            terms::of_tile(self.size, self.blank_home, home, place, &mut visit);
        }
        for [a, b, c, d] in self.squares(board) {
            let sign = |content| usize::from(terms::sign(code_of(content)));
            visit(terms::of_window(terms::window([sign(a), sign(b), sign(c), sign(d)])));
            let (corner, right, below) = (code_of(a), code_of(b), code_of(c));
            let pairs = [terms::of_pair(corner, right, false), terms::of_pair(corner, below, true)];
            pairs.into_iter().flatten().for_each(&mut visit);
        }
    }
}

/// One set of weights, looked up beforehand for every case.
pub(super) struct Scorer<'a> {
    layout: &'a Layout,
    /// By a content's low byte.
    signs: [u8; 256],
    /// By tile and cell.
    tiles: Vec<i32>,
    /// Side by side, and one above the other.
    pairs: Box<[[[i16; 64]; 64]; 2]>,
    windows: Box<[i16; 1 << 14]>,
}

/// What one move changes.
pub(super) struct Change {
    pub score: i32,
    pub distance: i32,
    pub tile: usize,
}

impl<'a> Scorer<'a> {
    pub fn new(layout: &'a Layout, weights: &[i16]) -> Scorer<'a> {
        let mut scorer = Scorer {
            layout,
            signs: std::array::from_fn(|byte| terms::sign(code_of(byte as Content))),
            tiles: vec![0; layout.placed.len()],
            pairs: Box::new([[[0; 64]; 64]; 2]),
            windows: Box::new([0; 1 << 14]),
        };
        for (tile, home) in layout.points().enumerate() {
            for place in layout.points() {
                let sum = &mut scorer.tiles[tile * layout.cells + layout.cell(place)];
                let add = |term: usize| *sum += i32::from(weights[term]);
                terms::of_tile(layout.size, layout.blank_home, home, place, add);
            }
        }
        for (first, second) in (0..=WALL).flat_map(|first| (0..=WALL).map(move |s| (first, s))) {
            for (pairs, below) in scorer.pairs.iter_mut().zip([false, true]) {
                let term = terms::of_pair(first, second, below);
                pairs[usize::from(first)][usize::from(second)] = term.map_or(0, |t| weights[t]);
            }
        }
        for number in 0..SIGNS.pow(4) {
            scorer.windows[number] = weights[terms::of_window(number)];
        }
        scorer
    }

    #[inline(always)]
    fn pair(&self, below: bool, first: Content, second: Content) -> i32 {
        self.pairs[usize::from(below)][usize::from(first % 64)][usize::from(second % 64)].into()
    }

    #[inline(always)]
    fn sign(&self, content: Content) -> usize {
        self.signs[usize::from(content as u8)].into()
    }

    /// Two signs of one line, and the two beside them in the next.
    #[inline(always)]
    fn window(&self, vertical: bool, [a, b]: [usize; 2], [c, d]: [usize; 2]) -> i32 {
        let signs = if vertical { [a, c, b, d] } else { [a, b, c, d] };
        self.windows[terms::window(signs) % self.windows.len()].into()
    }

    /// The score, worked out from nothing.
    pub fn score(&self, board: &[Content]) -> i32 {
        let layout = self.layout;
        let cells = layout.points().map(|place| layout.cell(place));
        let tiles: i32 = cells.map(|cell| self.tiles[layout.key(board[cell], cell)]).sum();
        let square = |[a, b, c, d]: [Content; 4]| {
            let window =
                self.window(false, [self.sign(a), self.sign(b)], [self.sign(c), self.sign(d)]);
            window + self.pair(false, a, b) + self.pair(true, a, c)
        };
        tiles + layout.squares(board).map(square).sum::<i32>()
    }

    /// The terms that touch the two cells of a move, with the tile on the first or the `second`.
    #[inline(always)]
    fn around(&self, near: &Near, vertical: bool, tile: Content, second: bool) -> i32 {
        let [upper, middle, lower] = near;
        let (hole, own) = (terms::sign(BLANK).into(), self.sign(tile));
        let (first_sign, second_sign) = if second { (hole, own) } else { (own, hole) };
        let signs = [self.sign(middle[0]), first_sign, second_sign, self.sign(middle[3])];
        let mut sum = 0;
        for i in 0..3 {
            let centre = [signs[i], signs[i + 1]];
            sum += self.window(vertical, [self.sign(upper[i]), self.sign(upper[i + 1])], centre);
            sum += self.window(vertical, centre, [self.sign(lower[i]), self.sign(lower[i + 1])]);
        }
        let at = 1 + usize::from(second);
        sum += self.pair(!vertical, upper[at], tile) + self.pair(!vertical, tile, lower[at]);
        sum + if second {
            self.pair(vertical, tile, middle[3])
        } else {
            self.pair(vertical, middle[0], tile)
        }
    }

    /// What a move would change, or `None` if it runs into the wall.
    #[inline(always)]
    pub fn change(&self, board: &[Content], blank: usize, direction: Move) -> Option<Change> {
        let layout = self.layout;
        let from = layout.step(blank, direction);
        let (tile, hole) = (board[from], board[blank]);
        if code_of(tile) == WALL {
            return None;
        }
        let (was, is) = (layout.key(tile, from), layout.key(tile, blank));
        let (moved, distance) = layout.placed[is];
        let alone = self.tiles[is] - self.tiles[was] + self.tiles[layout.key(hole, from)]
            - self.tiles[layout.key(hole, blank)];
        let vertical = matches!(direction, Move::Down | Move::Up);
        let forward = matches!(direction, Move::Down | Move::Right);
        let near = layout.near(board, if forward { blank } else { from }, vertical);
        let (before, after) = (
            self.around(&near, vertical, tile, forward),
            self.around(&near, vertical, moved, !forward),
        );
        Some(Change {
            score: alone + after - before,
            distance: i32::from(distance) - i32::from(layout.placed[was].1),
            tile: usize::from(tile / 64),
        })
    }
}

#[cfg(test)]
mod tests {
    use npuzzle_core::{Goal, Scrambler};

    use super::*;

    #[test]
    fn a_moves_change_agrees_with_the_sum_of_the_terms() {
        let weights: Vec<i16> = (0..TERMS).map(|term| (term * 7919 % 2003) as i16 - 1000).collect();
        for (size, goal) in [("5x5", Goal::BlankLast), ("2x9", Goal::Spiral), ("9x6", Goal::Spiral)]
        {
            let puzzle = Scrambler::new(size.parse().unwrap(), &goal, 1).unwrap().next().unwrap();
            let layout = Layout::new(&WorkingBoard::new(&puzzle));
            let scorer = Scorer::new(&layout, &weights);
            let (mut board, mut blank) = (layout.start.clone(), layout.start_blank);
            let mut score = scorer.score(&board);
            for count in 0..2000usize {
                let direction = Move::ALL[count * count * 31 / 97 % 4];
                let Some(change) = scorer.change(&board, blank, direction) else { continue };
                layout.slide(&mut board, layout.step(blank, direction), blank);
                (blank, score) = (layout.step(blank, direction), score + change.score);
                let mut defined = 0;
                layout.terms(&board, |term| defined += i32::from(weights[term]));
                assert_eq!((score, scorer.score(&board)), (defined, defined));
            }
        }
    }
}
