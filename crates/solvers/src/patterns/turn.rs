//! Lets one table serve every pattern of its shape.
//!
//! A table depends only on its tiles' homes, and on the region between them in which the blank's
//! home lies. So patterns that are mirror images or turns of each other have the same table, even
//! if their goals differ. Of the four patterns of a 24-puzzle, three are the same 2x3 block.

use npuzzle_core::Size;

use super::index::Geometry;
use super::{CanonicalGoal, Pattern, cells_of};

/// One of the eight ways to mirror and transpose a board. Its three bits mirror the columns,
/// mirror the rows, and transpose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn(u8);

impl Turn {
    pub const NONE: Turn = Turn(0);

    /// The turns that make a board of one size into one of another.
    pub fn between(from: Size, to: Size) -> impl Iterator<Item = Turn> {
        let fits = move |turn: &Turn| match turn.transposes() {
            false => from.width() == to.width(),
            true => from.width() == to.height(),
        };
        (0..8).map(Turn).filter(fits)
    }

    /// Whether rows become columns.
    pub fn transposes(self) -> bool {
        self.0 & 4 != 0
    }

    /// Where a cell of a board of this size goes.
    pub fn cell(self, size: Size, cell: usize) -> usize {
        let (x, y) = (cell % size.width(), cell / size.width());
        let x = if self.0 & 1 == 0 { x } else { size.width() - 1 - x };
        let y = if self.0 & 2 == 0 { y } else { size.height() - 1 - y };
        if self.transposes() { x * size.height() + y } else { y * size.width() + x }
    }

    pub fn set(self, size: Size, cells: u32) -> u32 {
        cells_of(cells).map(|cell| 1 << self.cell(size, cell)).sum()
    }
}

impl CanonicalGoal {
    /// One for each home of the blank that is no turn of another.
    pub(super) fn all(size: Size) -> impl Iterator<Item = CanonicalGoal> {
        let is_first = move |&blank: &usize| {
            Turn::between(size, size).all(|turn| turn.cell(size, blank) >= blank)
        };
        (0..size.area()).filter(is_first).map(move |blank| CanonicalGoal { size, blank })
    }
}

impl Pattern {
    /// The turn through which `other`'s table serves this pattern, if there is one.
    pub(super) fn turn_into(self, other: Pattern) -> Option<Turn> {
        let size = self.canonical.size;
        let fits = |turn: &Turn| {
            let blank = 1 << turn.cell(size, self.canonical.blank);
            turn.set(size, self.homes) == other.homes && other.blank_region() & blank != 0
        };
        match self.is_shared() && size == other.canonical.size {
            true => Turn::between(size, size).find(fits),
            false => (self == other).then_some(Turn::NONE),
        }
    }

    /// The patterns under whose names this one's table may have been stored.
    pub(super) fn equals(self) -> impl Iterator<Item = Pattern> {
        let size = self.canonical.size;
        let turns = Turn::between(size, size).filter(move |_| self.is_shared());
        turns.flat_map(move |turn| {
            let (homes, region) = (turn.set(size, self.homes), turn.set(size, self.blank_region()));
            let goals = CanonicalGoal::all(size).filter(move |goal| region >> goal.blank & 1 == 1);
            goals.map(move |goal| goal.pattern(homes))
        })
    }

    /// A turn for each pattern costs the search one more step in every look-up. Smaller boards have
    /// few patterns of one shape, so they do without.
    fn is_shared(self) -> bool {
        self.canonical.size.area() > 16
    }

    fn blank_region(self) -> u32 {
        Geometry::new(self.canonical.size).region(self.homes, 1 << self.canonical.blank)
    }
}
