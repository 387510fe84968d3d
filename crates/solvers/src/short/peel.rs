//! The method that people use, and that cannot fail: finish an outer row or column, and go on with
//! the smaller board (Parberry, 1995).
//!
//! It always works because the unlocked cells stay connected even with any one of them taken out,
//! so the blank can get to any side of the tile that it is moving. The last two tiles of a line
//! would break that, so they are placed together, by exhaustive search in a window of six cells.

use std::collections::VecDeque;

use ahash::AHashMap;
use npuzzle_core::Move;
use smallvec::SmallVec;

use super::board::{Spot, WorkingBoard, distance, step};

/// Solves whatever is still open.
pub(super) fn finish(board: &mut WorkingBoard) {
    while line(board) {}
    let last: SmallVec<[Spot; 4]> = board.open.spots().collect();
    let blank_home = board.blank_home;
    let tiles: SmallVec<[Spot; 3]> = last.iter().copied().filter(|&s| s != blank_home).collect();
    arrange(board, &tiles, &last);
}

/// Finishes one outer line, the shorter kind if it can. There is none to finish on a 2x2.
fn line(board: &mut WorkingBoard) -> bool {
    let closable = Move::ALL.into_iter().filter(|&side| board.can_close(side));
    let order = |&side: &Move| {
        let (line, _) = board.open.split(side);
        let remoteness = line.spots().map(|spot| distance(spot, board.blank_home)).min();
        (line.area(), std::cmp::Reverse(remoteness))
    };
    let Some(side) = closable.min_by_key(order) else { return false };
    let mut homes: Vec<Spot> = board.open.split(side).0.spots().collect();
    if distance(board.blank, homes[0]) > distance(board.blank, homes[homes.len() - 1]) {
        homes.reverse();
    }
    let mut carrier = Carrier { came_by: vec![None; board.locked.len()], queue: Vec::new(), board };
    let [single @ .., second_last, last] = &homes[..] else { return false };
    for &home in single {
        carrier.carry(home, &[home]);
        carrier.board.locked[home] = true;
    }
    carrier.place_pair([*second_last, *last], side.opposite());
    board.close(side);
    true
}

/// Moves single tiles about.
struct Carrier<'a> {
    board: &'a mut WorkingBoard,
    /// Working space for finding the blank's way.
    came_by: Vec<Option<Move>>,
    queue: Vec<Spot>,
}

impl Carrier<'_> {
    fn place_pair(&mut self, homes: [Spot; 2], inward: Move) {
        if homes.iter().all(|&home| self.board.home(home) == home) {
            return;
        }
        let below = homes.map(|home| step(home, inward));
        let window = [homes, below, below.map(|spot| step(spot, inward))].concat();
        // The first tile waits in the corner, the one cell where it cannot help to shut the blank
        // out of the window.
        let needed = [homes[0], homes[1], self.board.blank_home];
        if !needed.iter().all(|&home| window.contains(&self.board.place(home))) {
            self.carry(homes[0], &[homes[1]]);
            self.board.locked[homes[1]] = true;
            self.carry(homes[1], &window);
            self.board.locked[homes[1]] = false;
        }
        let places = homes.map(|home| self.board.place(home));
        places.iter().for_each(|&place| self.board.locked[place] = true);
        self.route(&window);
        places.iter().for_each(|&place| self.board.locked[place] = false);
        arrange(self.board, &homes, &window);
    }

    /// Moves the tile with this home to the nearest of `targets`.
    fn carry(&mut self, home: Spot, targets: &[Spot]) {
        let away = |spot| targets.iter().map(|&target| distance(spot, target)).min();
        loop {
            let place = self.board.place(home);
            if targets.contains(&place) {
                return;
            }
            let nearer = |&next: &Spot| !self.board.locked[next] && away(next) < away(place);
            let ahead: SmallVec<[Spot; 4]> =
                Move::ALL.iter().map(|&direction| step(place, direction)).filter(nearer).collect();
            // Going to whichever is nearer makes the tile zigzag, at three moves a step, not five.
            self.board.locked[place] = true;
            self.route(&ahead);
            self.board.locked[place] = false;
            let onto_tile = Move::ALL.into_iter().find(|&m| step(self.board.blank, m) == place);
            self.board.slide(onto_tile.expect("the blank is beside the tile"));
        }
    }

    /// Takes the blank to the nearest unlocked one of `targets`.
    fn route(&mut self, targets: &[Spot]) {
        self.board.lead_blank(targets[0], 3);
        self.search_route(targets);
    }

    /// Breadth-first search over the blank's cell alone.
    fn search_route(&mut self, targets: &[Spot]) {
        let start = self.board.blank;
        self.queue.clear();
        self.queue.push(start);
        let mut next = 0;
        while !targets.contains(&self.queue[next]) {
            for direction in Move::ALL {
                let spot = step(self.queue[next], direction);
                if !self.board.locked[spot] && spot != start && self.came_by[spot].is_none() {
                    self.came_by[spot] = Some(direction);
                    self.queue.push(spot);
                }
            }
            next += 1;
        }
        let (mut spot, mut way) = (self.queue[next], SmallVec::<[Move; 16]>::new());
        while let Some(direction) = self.came_by[spot] {
            way.push(direction);
            spot = step(spot, direction.opposite());
        }
        self.queue.iter().for_each(|&spot| self.came_by[spot] = None);
        way.into_iter().rev().for_each(|direction| self.board.slide(direction));
    }
}

/// Brings some tiles home by the fewest moves within a window that holds them and the blank.
fn arrange(board: &mut WorkingBoard, homes: &[Spot], window: &[Spot]) {
    type State = (Spot, SmallVec<[Spot; 3]>);
    let start: State = (board.blank, homes.iter().map(|&home| board.place(home)).collect());
    let mut ways = AHashMap::from([(start.clone(), SmallVec::<[Move; 24]>::new())]);
    let mut queue = VecDeque::from([start]);
    while let Some(state @ (blank, _)) = queue.pop_front().as_ref() {
        let way = ways[state].clone();
        if state.1[..] == *homes {
            return way.into_iter().for_each(|direction| board.slide(direction));
        }
        for direction in Move::ALL {
            let to = step(*blank, direction);
            let after = (to, state.1.iter().map(|&s| if s == to { *blank } else { s }).collect());
            if window.contains(&to) && !ways.contains_key(&after) {
                ways.insert(after.clone(), way.iter().copied().chain([direction]).collect());
                queue.push_back(after);
            }
        }
    }
}
