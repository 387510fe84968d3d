//! Why a puzzle is solvable or not, and how to mend it.

use std::fmt;

use crate::rooms::obstacle;
use crate::{Goal, Grid, Puzzle, Tile};

/// The reason that a puzzle is solvable or not. It prints as an explanation for people, whose
/// first word is `solvable` or `unsolvable`, and which may quote the tiles' labels as they are.
///
/// Where several boards meet the goal, the counts are for [`Puzzle::goal`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Check {
    /// Whether the goal can be reached. With no walls or fixed tiles, that is whether `swaps` and
    /// `blank_distance` are both even or both odd.
    pub solvable: bool,
    /// The fewest exchanges of any two cells, blank included, that would sort the board.
    pub swaps: usize,
    /// The blank's steps from its goal cell.
    pub blank_distance: usize,
    /// If unsolvable: two tiles whose exchange makes it solvable, if there are such.
    pub mend: Option<(Tile, Tile)>,
    /// If unsolvable: the named goals that the board does reach.
    pub reaches: Vec<Goal>,
    /// The pairs of tiles that are out of order when the board is read row by row. The blank is no
    /// tile.
    pub inversions: usize,
    /// The blank's row, from 0 at the top.
    pub blank_row: usize,
    /// The same two for the goal.
    in_goal: (usize, usize),
    /// On such a board a move up or down flips the inversions' parity; on others no move does.
    has_even_width: bool,
    /// What the user calls the tiles of `mend`.
    mend_names: Option<[String; 2]>,
    choice: Choice,
    /// With walls or fixed tiles: the reason, in place of the one by parity.
    by_rooms: Option<String>,
}

const EVERY_ROOM_IS_RIGHT: &str = "with the blank home, each room holds its own tiles, in an order \
    that moves can sort: turned, if it is a ring, or else an even number of swaps from the goal";

/// What a goal leaves open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Choice {
    Nothing,
    /// Which of two twins goes where.
    Twins,
    /// Which of two free cells the blank takes, but that changes no parity.
    Idle,
    /// What goes on its free cells, and so the parity.
    FreeCells,
}

/// Each tile is counted against the larger ones before it, which are bits in a set.
fn inversions(board: &Grid) -> usize {
    let mut seen = vec![0u64; board.size().area().div_ceil(64)];
    let larger_before = |tile: &Tile| {
        let (word, bit) = (tile.index() / 64, tile.index() % 64);
        let beyond: u32 = seen[word + 1..].iter().map(|bits| bits.count_ones()).sum();
        let larger = beyond + (seen[word] >> bit).count_ones();
        seen[word] |= 1 << bit;
        larger as usize
    };
    board.tiles().iter().filter(|&&tile| tile != Tile::BLANK).map(larger_before).sum()
}

impl Puzzle {
    /// Explains, without searching, whether the goal can be reached.
    ///
    /// ```
    /// # use npuzzle_core::{Goal, Puzzle};
    /// let check = Puzzle::new("1 2 3/4 5 6/8 7 0".parse()?, &Goal::BlankLast)?.check();
    /// assert_eq!(check.mend.map(|(a, b)| (a.number(), b.number())), Some((7, 8)));
    /// assert_eq!(check.reaches, [Goal::Spiral]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check(&self) -> Check {
        let (solvable, outline) = (self.is_solvable(), self.broken_outline());
        let is_numbered = self.labels().is_none() && outline.is_none();
        let reached = |goal: &Goal| {
            let reaches = |other: Puzzle| other.is_solvable();
            !solvable && is_numbered && Puzzle::new(self.start().clone(), goal).is_ok_and(reaches)
        };
        let mend = if solvable { None } else { self.mend() };
        let name = |tile| self.label(tile);
        let blank_row = |board: &Grid| self.size().locate(board.blank()).1;
        Check {
            solvable,
            inversions: inversions(self.start()),
            blank_row: blank_row(self.start()),
            in_goal: (inversions(self.goal()), blank_row(self.goal())),
            has_even_width: self.size().width().is_multiple_of(2),
            swaps: self.swaps(),
            blank_distance: self.blank_distance(),
            mend,
            mend_names: mend.map(|(a, b)| [a, b].map(name)),
            choice: self.choice(),
            by_rooms: outline.map(|outline| match obstacle(self.start(), self.goal(), outline) {
                Some(obstacle) => obstacle.explain(self.size(), name),
                None => EVERY_ROOM_IS_RIGHT.to_owned(),
            }),
            reaches: Goal::NAMED.into_iter().filter(reached).collect(),
        }
    }

    fn choice(&self) -> Choice {
        if self.has_one_goal() {
            return Choice::Nothing;
        }
        let free: Vec<_> = self.free_cells().collect();
        match free[..] {
            _ if self.twin().is_some() => Choice::Twins,
            // Going from one to the other is one more swap, and an odd number of steps.
            [a, b]
                if free.contains(&self.goal().blank()) && self.size().distance(a, b) % 2 == 1 =>
            {
                Choice::Idle
            }
            _ => Choice::FreeCells,
        }
    }

    /// With no walls, any two tiles would do. A player finds it most natural if the exchange puts
    /// one home.
    fn mend(&self) -> Option<(Tile, Tile)> {
        let (start, goal) = (self.start().tiles(), self.goal().tiles());
        let homing = start.iter().zip(goal).rev();
        let adjacent = start.iter().zip(&start[1..]).rev();
        let any = start.iter().flat_map(|a| start.iter().map(move |b| (a, b)));
        let works = |a: Tile, b: Tile| {
            let (mut board, places) = (self.start().clone(), self.start().places());
            board.exchange(places[a.index()], places[b.index()]);
            self.with_start(board).is_ok_and(|mended| mended.is_solvable())
        };
        (homing.chain(adjacent).chain(any))
            .map(|(&a, &b)| (a.min(b), a.max(b)))
            .filter(|&(a, b)| a != b && a != Tile::BLANK && !self.is_wall(a) && !self.is_wall(b))
            .find(|&(a, b)| !self.is_variant() || works(a, b))
    }
}

impl Check {
    /// The same verdict in a sentence, by the rule that courses teach. It counts rows from 1.
    pub fn inversion_rule(&self) -> String {
        if self.by_rooms.is_some() {
            return "With walls or fixed tiles, counting inversions cannot decide it.".to_owned();
        } else if matches!(self.choice, Choice::Twins | Choice::FreeCells) {
            return "So the inversions do not matter.".to_owned();
        }
        let (own, row) = (self.inversions, self.blank_row + 1);
        let (goals, goal_row) = (self.in_goal.0, self.in_goal.1 + 1);
        let parity = |n: usize| format!("{n} ({})", ["even", "odd"][n % 2]);
        let (compared, own_sum, goal_sum) = match self.has_even_width {
            true => ("even, so their sum", own + row, goals + goal_row),
            false => ("odd, so the inversions alone", own, goals),
        };
        format!(
            "Inversions: {own}; the blank's row from the top: {row}. The width is {compared} must \
             match the goal's in parity: {} against {}.",
            parity(own_sum),
            parity(goal_sum),
        )
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let exchange = match self.choice {
            Choice::Twins => Some("some of its tiles are alike, and exchanging two of them"),
            Choice::FreeCells => Some("the goal has free cells, and exchanging what ends on two"),
            Choice::Nothing | Choice::Idle => None,
        };
        if let Some(exchange) = exchange {
            return write!(f, "solvable because {exchange} flips the parity at no cost.");
        }
        let counted = |n: usize, noun: &str| {
            let plural = if n == 1 { "" } else { "s" };
            format!("{n} {noun}{plural} ({})", ["even", "odd"][n % 2])
        };
        let by_parity = || {
            format!(
                "sorting the board takes {} and the blank is {} from its goal cell; every move \
                 flips both, so they {}",
                counted(self.swaps, "swap"),
                counted(self.blank_distance, "step"),
                if self.solvable { "can reach 0 together" } else { "can never both be 0" },
            )
        };
        let verdict = if self.solvable { "solvable" } else { "unsolvable" };
        write!(f, "{verdict} because {}.", self.by_rooms.clone().unwrap_or_else(by_parity))?;
        if self.choice == Choice::Idle {
            write!(f, " The same holds if the blank ends on the other free cell.")?;
        }
        if let Some([a, b]) = &self.mend_names {
            write!(
                f,
                " First check what you typed. If it is right, swapping tiles {a} and {b} makes it solvable."
            )?;
        }
        let names: Vec<String> = self.reaches.iter().map(Goal::to_string).collect();
        if !names.is_empty() {
            write!(f, " Or does your course use the {} goal?", names.join(" or the "))?;
        }
        Ok(())
    }
}
