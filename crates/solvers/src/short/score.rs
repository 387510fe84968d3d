//! The learned score, laid out so that a move updates it in constant time. Lower is better.

use npuzzle_core::Move;

use super::frame::{Content, Frame, code_of, tile_of};
use super::terms::{self, BLANK, SIGNS, WALL};

/// A cell lies in four windows. Mirroring changes no weight, so each is looked up as if that cell
/// were its top left, and all four numbers are added up at once, in the four 16-bit fields of one
/// word. This has what each code adds to them, from each of the nine places around the cell.
static DIGITS: [[u64; 64]; 9] = {
    let (mut digits, mut at) = ([[0; 64]; 9], 0);
    while at < 9 * 64 * 4 {
        let (place, code, field) = (at / 256, at / 4 % 64, at % 4);
        let (x, y) = (place as isize % 3 - 1, place as isize / 3 - 1);
        let (flip_x, flip_y) = (1 - 2 * (field as isize % 2), 1 - 2 * (field as isize / 2));
        if x * flip_x >= 0 && y * flip_y >= 0 {
            let mut signs = [0; 4];
            signs[(x.abs() + 2 * y.abs()) as usize] =
                terms::flipped_sign(code as u8, (flip_x, flip_y)) as usize;
            digits[place][code] |= (terms::window(signs) as u64) << (16 * field);
        }
        at += 1;
    }
    digits
};

/// One tile on one cell.
#[derive(Clone, Copy, Default)]
struct Placed {
    /// The sum of its own terms, less those that the blank would have there. So a move needs no
    /// look-up for the blank, and the total is the score less a constant.
    score: i32,
    content: Content,
    /// Its steps from home.
    distance: u16,
}

/// One set of weights, looked up beforehand for every case in one frame.
pub(super) struct Scorer<'a> {
    frame: &'a Frame,
    /// By tile and cell.
    placed: Vec<Placed>,
    /// By a cell's code, a side, and the code of its neighbour there.
    pairs: Box<[[[i16; 64]; 4]; 64]>,
    /// By a window's number; any `u16` is in range, which saves a check.
    windows: Box<[i16; 1 << 16]>,
    /// The same, less the weight that the window would have with a blank in its first cell.
    window_gains: Box<[i16; 1 << 16]>,
}

/// What one move changes.
pub(super) struct Change {
    pub score: i32,
    pub distance: i32,
    pub tile: usize,
}

impl<'a> Scorer<'a> {
    /// The memory that a scorer takes.
    pub fn bytes(frame: &Frame) -> usize {
        frame.homes.len() * frame.cells() * size_of::<Placed>() + (300 << 10)
    }

    pub fn new(frame: &'a Frame, weights: &[i16]) -> Scorer<'a> {
        let mut scorer = Scorer {
            frame,
            placed: placed_tiles(frame, weights),
            pairs: bytemuck::zeroed_box(),
            windows: bytemuck::zeroed_box(),
            window_gains: bytemuck::zeroed_box(),
        };
        for (first, second) in (0..=WALL).flat_map(|first| (0..=WALL).map(move |s| (first, s))) {
            for side in [Move::Right, Move::Down] {
                let weight = terms::of_pair(first, second, side == Move::Down)
                    .map_or(0, |term| weights[term]);
                let (first, second) = (usize::from(first), usize::from(second));
                scorer.pairs[first][side as usize][second] = weight;
                scorer.pairs[second][side.opposite() as usize][first] = weight;
            }
        }
        for number in 0..SIGNS.pow(4) {
            scorer.windows[number] = weights[terms::of_window(number)];
        }
        for number in 0..SIGNS.pow(4) {
            let with_blank =
                terms::window([terms::sign(BLANK).into(), 0, 0, 0]) + number % SIGNS.pow(3);
            scorer.window_gains[number] = scorer.windows[number] - scorer.windows[with_blank];
        }
        scorer
    }

    #[inline(always)]
    fn placed(&self, content: Content, cell: usize) -> Placed {
        self.placed[tile_of(content) * self.frame.cells() + cell]
    }

    /// Slides the tile on `from` into the blank.
    #[inline(always)]
    pub fn slide(&self, board: &mut [Content], from: usize, blank: usize) {
        (board[blank], board[from]) = (self.placed(board[from], blank).content, board[blank]);
    }

    /// The score, worked out from nothing.
    pub fn score(&self, board: &[Content]) -> i32 {
        let cells = self.frame.places.iter();
        let tiles: i32 = cells.map(|&(cell, _)| self.placed(board[cell], cell).score).sum();
        let window = |contents: [Content; 4]| {
            let [a, b, c, d] = contents.map(|content| usize::from(code_of(content)));
            // The lowest field is for the window whose top left cell is the middle one.
            let number = DIGITS[4][a] + DIGITS[5][b] + DIGITS[7][c] + DIGITS[8][d];
            let pair =
                |side: Move, neighbour: usize| i32::from(self.pairs[a][side as usize][neighbour]);
            i32::from(self.windows[usize::from(number as u16)])
                + pair(Move::Right, b)
                + pair(Move::Down, c)
        };
        tiles + self.frame.windows(board).map(window).sum::<i32>()
    }

    /// What a tile adds to the pairs and windows around a cell, over a blank in its place. The
    /// neighbour in the direction `other` is taken to be blank too.
    #[inline(always)]
    fn presence(&self, board: &[Content], cell: usize, tile: Content, other: Move) -> i32 {
        let stride = usize::from(self.frame.stride);
        let near = &board[cell - stride - 1..][..2 * stride + 3];
        let code = |at: usize| usize::from(code_of(near[at]));
        let beside = |side: Move, at: usize| if side == other { BLANK.into() } else { code(at) };
        let (up, down) = (beside(Move::Up, 1), beside(Move::Down, 2 * stride + 1));
        let (left, right) = (beside(Move::Left, stride), beside(Move::Right, stride + 2));
        let own = usize::from(code_of(tile));
        let numbers = (DIGITS[0][code(0)] + DIGITS[1][up] + DIGITS[2][code(2)])
            + (DIGITS[3][left] + DIGITS[4][own] + DIGITS[5][right])
            + (DIGITS[6][code(2 * stride)] + DIGITS[7][down] + DIGITS[8][code(2 * stride + 2)]);
        let window = |field: u32| {
            i32::from(self.window_gains[usize::from((numbers >> (16 * field)) as u16)])
        };
        let pair = |side: Move, neighbour: usize| {
            if side == other { 0 } else { self.pairs[own][side as usize][neighbour].into() }
        };
        (window(0) + window(1) + window(2) + window(3))
            + (pair(Move::Up, up)
                + pair(Move::Down, down)
                + pair(Move::Left, left)
                + pair(Move::Right, right))
    }

    /// What a legal move would change on the board that starts at `first`. The tile is lifted from
    /// one cell, and set down on the next.
    #[inline(always)]
    pub fn change(
        &self,
        boards: &[Content],
        first: usize,
        blank: usize,
        direction: Move,
    ) -> Change {
        let from = self.frame.step(blank, direction);
        let tile = boards[first + from];
        let (was, is) = (self.placed(tile, from), self.placed(tile, blank));
        let before = was.score + self.presence(boards, first + from, tile, direction.opposite());
        let after = is.score + self.presence(boards, first + blank, is.content, direction);
        let distance = i32::from(is.distance) - i32::from(was.distance);
        Change { score: after - before, distance, tile: tile_of(tile) }
    }
}

/// Every tile on every cell. A large board needs this for each of hundreds of frames, so whatever a
/// row or a column shares is worked out once.
fn placed_tiles(frame: &Frame, weights: &[i16]) -> Vec<Placed> {
    let (size, blank_home, weight) =
        (frame.size, frame.blank_home, |term: usize| i32::from(weights[term]));
    // By a number of steps along one axis: the sum of their weights.
    let mut of_steps = [0; 128];
    for step in 1..of_steps.len() {
        of_steps[step] = of_steps[step - 1] + weight(terms::of_step(step - 1));
    }
    let mut blanks = vec![0; frame.cells()];
    for &(cell, place) in &frame.places {
        terms::of_place(size, blank_home, blank_home, place, |term| blanks[cell] += weight(term));
    }
    let rows = || frame.places.chunks(usize::from(frame.stride) - 2);
    let mut all = vec![Placed::default(); frame.homes.len() * frame.cells()];
    let mut columns = Vec::new();
    for ((&home, placed), tile) in frame.homes.iter().zip(all.chunks_mut(frame.cells())).zip(0..) {
        if home == blank_home {
            placed.fill(Placed { content: 64 * tile + Content::from(BLANK), ..Placed::default() });
            continue;
        }
        let remoteness = terms::remoteness(size, blank_home, home);
        let top = rows().take(1).flatten();
        columns.clear();
        columns.extend(top.map(|(_, place)| terms::offset(size.0, blank_home.0, home.0, place.0)));
        for row in rows() {
            let y = terms::offset(size.1, blank_home.1, home.1, row[0].1.1);
            for (&(cell, place), &x) in row.iter().zip(&columns) {
                let [first, second] = terms::of_tile(remoteness, x, y);
                let own = of_steps[x.steps] + of_steps[y.steps] + weight(first) + weight(second);
                placed[cell] = Placed {
                    score: own - blanks[cell],
                    content: 64 * tile + Content::from(frame.code(home, place)),
                    distance: (x.steps + y.steps) as u16,
                };
            }
        }
    }
    all
}

#[cfg(test)]
mod tests {
    use npuzzle_core::Goal;

    use super::*;
    use crate::boards::shuffles;
    use crate::short::board::WorkingBoard;
    use crate::short::terms::TERMS;

    #[test]
    fn a_moves_change_agrees_with_the_sum_of_the_terms() {
        let weights: Vec<i16> = (0..TERMS).map(|term| (term * 7919 % 2003) as i16 - 1000).collect();
        for (size, goal) in
            [("5x5", Goal::BlankLast), ("2x9", Goal::Spiral), ("40x30", Goal::Spiral)]
        {
            let frame =
                Frame::around_blank(&WorkingBoard::new(&shuffles(size, &goal, 1).next().unwrap()));
            let scorer = Scorer::new(&frame, &weights);
            let (mut board, mut blank) = (frame.start.clone(), frame.start_blank);
            let (mut score, mut offset) = (scorer.score(&board), None);
            for direction in (0..2000usize).map(|count| Move::ALL[count * count * 31 / 97 % 4]) {
                if frame.legal[blank] >> direction as u8 & 1 == 0 {
                    continue;
                }
                score += scorer.change(&board, 0, blank, direction).score;
                scorer.slide(&mut board, frame.step(blank, direction), blank);
                blank = frame.step(blank, direction);
                let mut defined = 0;
                frame.terms(&board, |term| defined += i32::from(weights[term]));
                let offset = *offset.get_or_insert(defined - score);
                assert_eq!((score + offset, scorer.score(&board)), (defined, score));
            }
        }
    }
}
