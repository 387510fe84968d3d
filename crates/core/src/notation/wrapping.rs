//! An answer to one puzzle, with what people and programs write around it.

use super::{MovesError, Notation, WrittenMoves, boards, labelled, numbered};
use crate::Puzzle;

const DENIALS: [&str; 4] = ["unsolvable", "not solvable", "no solution", "impossible"];

impl Notation {
    /// As [`Notation::read`], for an answer to one puzzle, which may also use its labels, list the boards
    /// passed through, or have a label before it and comments in it.
    ///
    /// ```
    /// # use npuzzle_core::{Goal, Move, Notation, Puzzle};
    /// let puzzle = Puzzle::new("1 2 3/4 0 6/7 5 8".parse()?, &Goal::BlankLast)?;
    /// let written = Notation::Blank.read_for("123406758 -> 123456708 -> 123456780", &puzzle)?;
    /// assert_eq!(written.resolve(puzzle.start()), (vec![Move::Down, Move::Right], None));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read_for(self, text: &str, puzzle: &Puzzle) -> Result<WrittenMoves, MovesError> {
        self.suits(puzzle)?;
        let text = &bare(text, puzzle);
        let written = match puzzle.labels().filter(|labels| !labels.are_numbers()) {
            Some(labels) => Some(labelled::read(self, text, puzzle, labels)),
            None => boards::read(&numbered::without_step_numbers(text), puzzle),
        };
        written.map_or_else(|| self.read(text), |written| written.map(WrittenMoves))
    }

    /// The puzzle that an answer solves, found by taking its moves back from a solved one. Speed
    /// solvers often give their moves and no board.
    ///
    /// ```
    /// # use npuzzle_core::{Aim, Goal, Notation};
    /// let puzzle = Notation::Runs.read_scramble("U L // done", &Goal::BlankLast.solved("3x3".parse()?)?)?;
    /// assert_eq!(puzzle.start().to_string(), "1 2 3/4 0 6/7 5 8");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read_scramble(self, text: &str, solved: &Puzzle) -> Result<Puzzle, MovesError> {
        let (written, goal) = (self.read_for(text, solved)?, solved.goal());
        if bare(text, solved).is_empty() {
            return Err(MovesError::Empty);
        }
        let start = written.start_for(solved).map_err(|illegal| {
            let other = if self.follows_tiles() { Notation::Blank } else { Notation::Tile };
            let fits = written.in_other_notation().is_some_and(|it| it.start_for(solved).is_ok());
            let (size, from_end) = (goal.size(), illegal.index + 1);
            MovesError::NoStart { size, from_end, instead: fits.then_some(other.name()) }
        })?;
        Ok(solved.with_start(start).expect("the sizes are the same"))
    }
}

impl Puzzle {
    /// Whether an answer says that there is no solution: by `-1`, or with words like `unsolvable`.
    pub fn is_denied_by(&self, answer: &str) -> bool {
        let words = without_comments(answer, self).to_lowercase().replace(['_', '-'], " ");
        let is_minus_one = bare(answer, self) == "-1" && !has_label(self, |label| label == "-1");
        is_minus_one || DENIALS.iter().any(|denial| words.contains(denial))
    }
}

fn has_label(puzzle: &Puzzle, test: impl Fn(&str) -> bool) -> bool {
    let mut tiles = puzzle.start().tiles().iter().filter(|&&tile| !puzzle.is_wall(tile));
    puzzle.labels().is_some_and(|all| tiles.any(|&it| test(&all.of_tile(it).to_string())))
}

/// A `#` starts a comment only before a space and a word, since it may also number a case. It
/// starts none where a label has one, as in `C# D`.
fn without_comments(text: &str, puzzle: &Puzzle) -> String {
    let is_in_label = has_label(puzzle, |label| label.contains('#'));
    let code = |line: &str| {
        let is_remark = |&(at, _): &(usize, &str)| {
            !is_in_label && line[at + 2..].starts_with(char::is_alphabetic)
        };
        let starts = line.match_indices("# ").filter(is_remark).chain(line.match_indices("//"));
        starts.map(|(at, _)| at).min().unwrap_or(line.len())
    };
    Vec::from_iter(text.lines().map(|line| &line[..code(line)])).join("\n")
}

/// An answer without its comments, a label such as `Case 3:` before it, and a count such as
/// `(2 moves)` after it.
pub(super) fn bare(text: &str, puzzle: &Puzzle) -> String {
    if has_label(puzzle, |label| label.contains([':', '=', '(']) || label.contains("//")) {
        return text.trim().to_owned();
    }
    let code = without_comments(text, puzzle);
    let mut answer = code.trim();
    while let Some((_, rest)) = answer
        .split_once([':', '='])
        .filter(|(label, rest)| is_label(label) && !rest.starts_with('>'))
    {
        answer = rest.trim_start();
    }
    let counted = answer.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    counted
        .filter(|(_, count)| is_count(count))
        .map_or(answer, |(moves, _)| moves.trim_end())
        .to_owned()
}

/// `Step 1` numbers a move, and `Down` is one. Any other word before a colon starts a label.
fn is_label(text: &str) -> bool {
    let first =
        text.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty()).unwrap_or("");
    let is_name = first.starts_with(char::is_alphabetic) && !numbered::is_filler(first);
    is_name && text.len() <= 60 && !text.contains('\n') && Notation::Blank.read(first).is_err()
}

fn is_count(text: &str) -> bool {
    let units = ["move", "moves", "step", "steps", "push", "pushes"];
    text.trim().split_once(' ').is_some_and(|(number, unit)| {
        number.parse::<usize>().is_ok() && units.contains(&unit.to_lowercase().as_str())
    })
}
