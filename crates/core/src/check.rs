//! Why a puzzle is solvable or not, and how to mend it.

use std::fmt;

use crate::{Goal, Puzzle, Tile};

/// The reason that a puzzle is solvable or not. It prints as an explanation for people, whose
/// first word is `solvable` or `unsolvable`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Check {
    /// Whether `swaps` and `blank_distance` are both even or both odd.
    pub solvable: bool,
    /// The fewest exchanges of any two cells, blank included, that would sort the board.
    pub swaps: usize,
    /// The blank's steps from its goal cell.
    pub blank_distance: usize,
    /// If unsolvable: two tiles whose exchange makes it solvable.
    pub mend: Option<(Tile, Tile)>,
    /// If unsolvable: the named goals that the board does reach.
    pub reaches: Vec<Goal>,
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
        let solvable = self.is_solvable();
        let reached = |goal: &Goal| {
            !solvable && Puzzle::new(self.start().clone(), goal).is_ok_and(|p| p.is_solvable())
        };
        Check {
            solvable,
            swaps: self.swaps(),
            blank_distance: self.blank_distance(),
            mend: if solvable { None } else { self.mend() },
            reaches: Goal::NAMED.into_iter().filter(reached).collect(),
        }
    }

    /// Any two tiles would do. A player finds it most natural if the exchange puts one home.
    fn mend(&self) -> Option<(Tile, Tile)> {
        let (start, goal) = (self.start().tiles(), self.goal().tiles());
        let homing = start.iter().zip(goal).rev();
        let adjacent = start.iter().zip(&start[1..]).rev();
        homing
            .chain(adjacent)
            .map(|(&a, &b)| (a.min(b), a.max(b)))
            .find(|&(a, b)| a != b && a != Tile::BLANK)
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counted = |n: usize, noun: &str| {
            let plural = if n == 1 { "" } else { "s" };
            format!("{n} {noun}{plural} ({})", ["even", "odd"][n % 2])
        };
        write!(
            f,
            "{} because sorting the board takes {} and the blank is {} from its goal cell; \
             every move flips both, so they {}.",
            if self.solvable { "solvable" } else { "unsolvable" },
            counted(self.swaps, "swap"),
            counted(self.blank_distance, "step"),
            if self.solvable { "can reach 0 together" } else { "can never both be 0" },
        )?;
        if let Some((a, b)) = self.mend {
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
