//! Lets twins trade homes, so that the beam gets an easier ordinary puzzle.
//!
//! The homes that are nearest are seldom the easiest to reach. A line of tiles that each want the
//! next one's cell takes a move a tile, but two tiles that want each other's take dozens. The
//! learned score knows this. It is lowered by simulated annealing: a trade that raises it is made
//! now and then, and ever more seldom. A tile whose home is a free cell can trade too.

use npuzzle_core::{Grid, Puzzle, Tile};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::board::{BySpot, Spot, WorkingBoard, by_spot, locate, spot, spot_of};
use super::terms::{self, BLANK, Code, TERMS, Vector, WALL};
use super::weights::{phase, shipped_weights};
use crate::model::Stop;
use crate::runtime::Limits;

// These were tuned on walks from goals of stripes, squares and random colours, from 20x20 to 50x50.
/// Two tiles may trade if they are at most this far apart along each axis.
const REACH: usize = 4;
/// Weighing a trade takes about as long as this many expansions of the beam.
const TRADE_COST: u64 = 5;
/// More passes over all the trades gain nothing.
const MAX_PASSES: usize = 100;
/// The *temperature* is the rise in score that halves the chance of a trade. It falls from the
/// first to one of the last, by turns. The score is only a guess, so a run that ends warm may find
/// an easier puzzle that the cold ones all miss.
const FIRST_TEMPERATURE: usize = 450;
const LAST_TEMPERATURES: [usize; 6] = [0, 50, 100, 150, 200, 250];

/// Like `aimed`, the result is a solvable ordinary puzzle whose goal meets the goal of `puzzle`.
/// Each `round` gives another. The effort is counted in expansions of the beam.
pub(crate) fn rematch(
    puzzle: &Puzzle,
    aimed: &Puzzle,
    (effort, round): (u64, usize),
    limits: Limits,
) -> Result<Puzzle, Stop> {
    let mut matching = Matching::new(puzzle, aimed);
    let (mut random, mut is_odd) = (ChaCha8Rng::seed_from_u64(round as u64), false);
    let last = LAST_TEMPERATURES[round % LAST_TEMPERATURES.len()];
    let (all, mut done) = ((effort / TRADE_COST) as usize, 0);
    while done < all {
        limits.check()?;
        let temperature = (FIRST_TEMPERATURE - (FIRST_TEMPERATURE - last) * done / all) as i32;
        let trades = matching.trades();
        done += trades.len().max(all.div_ceil(MAX_PASSES));
        for trade in trades {
            let most = temperature * random.next_u32().trailing_zeros() as i32;
            if matching.allows(trade) && matching.cost(trade) < most {
                matching.make(trade);
                is_odd = !is_odd;
            }
        }
    }
    // An odd number of trades leaves a puzzle that cannot be solved.
    if is_odd {
        match matching.trades().into_iter().min_by_key(|&trade| matching.cost(trade)) {
            Some(trade) => matching.make(trade),
            None => return Ok(aimed.clone()),
        }
    }
    let (size, start) = (puzzle.size(), puzzle.start());
    let tile_for = |home| matching.tiles[matching.board.place(spot_of(size, home))].number();
    let goal = Grid::new(size, &Vec::from_iter(size.cells().map(tile_for)));
    let goal = goal.expect("every tile has one home");
    Ok(Puzzle::between(start.clone(), goal).expect("the sizes are the same"))
}

/// The start, with the homes that its tiles have for now.
struct Matching<'a> {
    puzzle: &'a Puzzle,
    board: WorkingBoard,
    weights: Vec<i16>,
    /// By spot: its tile, the class that the goal wants there, and its tile's way home.
    tiles: BySpot<Tile>,
    wanted: BySpot<Option<Tile>>,
    codes: BySpot<Code>,
}

impl<'a> Matching<'a> {
    fn new(puzzle: &'a Puzzle, aimed: &Puzzle) -> Matching<'a> {
        let (board, mut disorder) = (WorkingBoard::new(aimed), WorkingBoard::new(aimed));
        disorder.narrow_to_disorder();
        let area = disorder.open.area();
        let weights = shipped_weights(area).split_off(phase(board.distance(), area) * TERMS);
        let (tiles, wanted, codes) = (by_spot(Tile::BLANK), by_spot(None), by_spot(WALL));
        let mut matching = Matching { puzzle, board, weights, tiles, wanted, codes };
        for cell in puzzle.size().cells() {
            let at = spot_of(puzzle.size(), cell);
            matching.tiles[at] = puzzle.start().tile(cell);
            matching.wanted[at] = puzzle.wanted(cell);
            matching.aim(at, matching.board.home(at));
        }
        matching
    }

    /// Each misplaced tile, with each tile near it that it can trade with. No pair comes twice.
    fn trades(&self) -> Vec<[Spot; 2]> {
        let (board, side) = (&self.board, 2 * REACH + 1);
        let near = |a| board.whole.around(a, side, side).spots().map(move |b| [a, b]);
        let is_new = |&[a, b]: &[Spot; 2]| a < b || board.home(b) == b;
        board.misplaced().flat_map(near).filter(is_new).filter(|&it| self.allows(it)).collect()
    }

    fn allows(&self, [a, b]: [Spot; 2]) -> bool {
        let suits = |at: Spot, home: Spot| {
            self.wanted[home].is_none_or(|class| class == self.puzzle.class(self.tiles[at]))
        };
        suits(a, self.board.home(b)) && suits(b, self.board.home(a)) && b != self.board.blank
    }

    /// What a trade would add to the score.
    fn cost(&mut self, [a, b]: [Spot; 2]) -> i32 {
        let mut change = 0;
        for (at, home) in [(a, self.board.home(b)), (b, self.board.home(a))] {
            change -= self.score(at);
            self.aim(at, home);
            change += self.score(at);
        }
        self.make([a, b]);
        change
    }

    fn make(&mut self, [a, b]: [Spot; 2]) {
        for (at, home) in [(a, self.board.home(b)), (b, self.board.home(a))] {
            self.aim(at, home);
        }
    }

    /// Gives the tile on a spot another home.
    fn aim(&mut self, at: Spot, home: Spot) {
        self.board.put(home, at);
        let (from, to) = (vector(at), vector(home));
        let code = terms::code((to.0 - from.0, to.1 - from.1));
        self.codes[at] = if at == self.board.blank { BLANK } else { code };
    }

    /// The part of the score that depends on one tile's home.
    fn score(&self, at: Spot) -> i32 {
        let Matching { board, weights, codes, .. } = self;
        let size = (board.whole.columns.len() as isize, board.whole.rows.len() as isize);
        let (home, place, mut sum) = (vector(board.home(at)), vector(at), 0);
        let mut add = |term: usize| sum += i32::from(weights[term]);
        terms::of_place(size, vector(board.blank_home), home, place, &mut add);
        let steps = (0..home.0.abs_diff(place.0)).chain(0..home.1.abs_diff(place.1));
        steps.map(terms::of_step).for_each(&mut add);
        let square = [spot(0, 0), spot(1, 0), spot(0, 1), spot(1, 1)];
        for corner in square.map(|offset| at - offset) {
            let signs = square.map(|offset| terms::sign(codes[corner + offset]).into());
            add(terms::of_window(terms::window(signs)));
        }
        for (next, below) in [(spot(1, 0), false), (spot(0, 1), true)] {
            let pairs = [at - next, at].map(|a| terms::of_pair(codes[a], codes[a + next], below));
            pairs.into_iter().flatten().for_each(&mut add);
        }
        sum
    }
}

/// A spot as the score's terms take it.
fn vector(spot: Spot) -> Vector {
    (locate(spot).0 as isize - 1, locate(spot).1 as isize - 1)
}
