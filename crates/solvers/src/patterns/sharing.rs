//! Lets one table serve every pattern of its shape.
//!
//! A table depends only on its tiles' homes, and on the region between them in which the blank's
//! home lies. So patterns that are mirror images or turns of each other have the same table, even
//! if their goals differ. Of the four patterns of a 24-puzzle, three are the same 2x3 block.

use npuzzle_core::Size;

use super::index::Geometry;
use super::turn::Turn;
use super::{CanonicalGoal, Pattern};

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
