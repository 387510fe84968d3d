//! Goals of any kind, and the last stage, in which a board's labels become tiles.

use super::cells::Cells;
use crate::read::text::words::{self, is_number};
use crate::read::{ReadError, ReadErrorKind as Kind, Rules, excerpt};
use crate::{Goal, Grid, Label, LabelError, Puzzle, Size};

/// A goal as it was written.
#[derive(Clone, Debug)]
pub enum Target {
    /// It takes only ordinary boards.
    Ordinary(Goal),
    Sorted,
    Picture,
    Labelled(Cells),
}

impl Target {
    pub fn named(name: &str, rules: &Rules) -> Option<Target> {
        let is = |wanted: &str| rules.labels && name.trim().eq_ignore_ascii_case(wanted);
        let other =
            || is("sorted").then_some(Target::Sorted).or(is("picture").then_some(Target::Picture));
        Goal::named(name).map(Target::Ordinary).or_else(other)
    }

    /// The size of its boards, if it has just one.
    pub fn size(&self) -> Option<Size> {
        match self {
            Target::Ordinary(Goal::Custom(grid)) => Some(grid.size()),
            Target::Labelled(cells) => cells.size(None).ok(),
            _ => None,
        }
    }

    /// Whether its tiles are distinct numbers, so that a line of words above a board is a title.
    pub fn is_numbered(&self, rules: &Rules) -> bool {
        let Target::Labelled(cells) = self else { return !matches!(self, Target::Sorted) };
        let labels = cells.labels(rules, None);
        let tiles = labels.iter().filter(|label| matches!(label, Label::Tile(_))).count();
        missing(&labels, labels.len()).len() + tiles + 1 == labels.len()
    }

    /// The puzzle of an ordinary board.
    pub fn for_grid(&self, board: Grid, line: usize, rules: &Rules) -> Result<Puzzle, ReadError> {
        let size = board.size();
        let cells = match self {
            Target::Labelled(cells) => cells,
            Target::Ordinary(goal) => {
                return Puzzle::new(board, goal)
                    .map_err(|error| Kind::Goal.at(line, error.to_string()));
            }
            _ => return Target::Ordinary(Goal::BlankLast).for_grid(board, line, rules),
        };
        // The goal may spell its tiles in any way that the board could have.
        let numbers: Vec<String> = (0..=size.area()).map(|number| number.to_string()).collect();
        let tile = |number: u16| match usize::from(number) {
            0 => Some(Label::Blank),
            number if number == size.area() && size.width() == size.height() => Some(Label::Blank),
            number => numbers.get(number).map(|text| Label::Tile(text)),
        };
        let respelt = |label| {
            let Label::Tile(text) = label else { return label };
            let digit = || {
                u16::from_str_radix(text, 16).ok().filter(|_| text.len() == 1 && size.area() == 16)
            };
            words::cell(text)
                .or_else(digit)
                .filter(|&number| number > 0)
                .and_then(tile)
                .unwrap_or(label)
        };
        let start: Vec<Label> = board.tiles().iter().filter_map(|t| tile(t.number())).collect();
        let goal: Vec<Label> = cells.labels(rules, Some(&start)).into_iter().map(respelt).collect();
        puzzle(same_size(size, cells, line)?, &start, &goal, line)
    }

    /// The puzzle of any other board, and a doubt about it.
    pub fn for_cells(
        &self,
        board: &Cells,
        rules: &Rules,
    ) -> Result<(Puzzle, Option<String>), ReadError> {
        let line = board.line;
        board.check(rules)?;
        // A rectangle on one line has the shape of its goal.
        let size = match board.size(rules.size.or(self.size())) {
            Ok(size) => size,
            Err(error) => {
                board.size(rules.size).ok().filter(|_| board.rows.len() > 1).ok_or(error)?
            }
        };
        let start = board.labels(rules, None);
        check_blanks(&start, "board", line, rules)?;
        let numbers: Vec<u16> =
            start.iter().map(|label| number(label).unwrap_or(0) as u16).collect();
        if let Ok(grid) = Grid::new(size, &numbers) {
            return Ok((self.for_grid(grid, line, rules)?, None));
        }
        let goal = match self {
            Target::Labelled(cells) => {
                same_size(size, cells, line)?;
                cells.labels(rules, Some(&start))
            }
            Target::Picture => picture(&start, line)?,
            _ => {
                let mut goal = start.clone();
                goal.sort_by_cached_key(|label| {
                    (*label == Label::Blank, natural(&label.to_string()))
                });
                goal
            }
        };
        let takes_anything = matches!(self, Target::Sorted) || goal.contains(&Label::Any);
        let doubt = match missing(&start, size.area())[..] {
            [lost] if takes_anything => Some(format!(
                "this is one tile from an ordinary board, which has a {lost}; check what you typed"
            )),
            _ => None,
        };
        Ok((puzzle(size, &start, &goal, line)?, doubt))
    }
}

fn same_size(board: Size, goal: &Cells, line: usize) -> Result<Size, ReadError> {
    goal.size(Some(board)).map_err(|error| match goal.size(None) {
        Ok(goal) => Kind::Goal.at(line, format!("the board is {board} but the goal is {goal}")),
        Err(_) => error.in_goal(),
    })
}

fn puzzle(size: Size, start: &[Label], goal: &[Label], line: usize) -> Result<Puzzle, ReadError> {
    Puzzle::labelled(size, start, goal).map_err(|error| match error {
        LabelError::Missing { .. } | LabelError::FreeCellOnBoard => {
            Kind::Label.at(line, error.to_string())
        }
        _ => Kind::Blanks.at(line, error.to_string()),
    })
}

/// A board has one blank, and so has a goal, unless a free cell is to take it.
pub fn check_blanks(
    labels: &[Label],
    what: &str,
    line: usize,
    rules: &Rules,
) -> Result<(), ReadError> {
    let message = match labels.iter().filter(|&&label| label == Label::Blank).count() {
        1 => return Ok(()),
        0 if what == "goal" && labels.contains(&Label::Any) => return Ok(()),
        0 => format!("this {what} has no blank; write it as {}", rules.blank_marks()),
        many => {
            format!("this {what} has {many} blanks; several blanks and walls are not supported")
        }
    };
    Err(Kind::Blanks.at(line, message))
}

/// The numbers from 1 that are below `end` and on no tile.
fn missing(labels: &[Label], end: usize) -> Vec<usize> {
    let mut present = vec![false; end];
    for label in labels {
        if let Some(seen) = number(label).and_then(|number| present.get_mut(number)) {
            *seen = true;
        }
    }
    (1..end).filter(|&number| !present[number]).collect()
}

fn number(label: &Label) -> Option<usize> {
    let Label::Tile(text) = label else { return None };
    words::cell(text).map(usize::from)
}

/// Each piece on the place of its number, and the gap on the one that is left.
fn picture<'a>(start: &[Label<'a>], line: usize) -> Result<Vec<Label<'a>>, ReadError> {
    let mut goal = vec![Label::Blank; start.len()];
    for &piece in start.iter().filter(|&&label| label != Label::Blank) {
        let place = number(&piece).and_then(|number| goal.get_mut(number.checked_sub(1)?));
        let cause = match place {
            Some(place @ Label::Blank) => {
                *place = piece;
                continue;
            }
            Some(_) => {
                "appears twice; for identical pieces, give the finished picture as the goal".into()
            }
            None => format!("is no place in the picture; number them from 1 to {}", start.len()),
        };
        return Err(Kind::Label.at(line, format!("piece {} {cause}", excerpt(&piece.to_string()))));
    }
    Ok(goal)
}

/// Orders numbers by value before all words, `a2` before `a10`, and `a` before `B`.
fn natural(label: &str) -> (bool, i64, Vec<(usize, String)>, String) {
    // Read as a signed integer, a float's bits are in order if it is positive and reversed if not.
    let value = label.parse::<f64>().ok().filter(|value| value.is_finite());
    let rank = value.map_or(0, |value| value.abs().to_bits() as i64 * value.signum() as i64);
    let characters: Vec<char> = label.to_lowercase().chars().collect();
    let runs = characters.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|run| {
        let run: String = run.iter().collect();
        let digits = run.trim_start_matches('0');
        if is_number(&run) { (digits.len(), digits.to_owned()) } else { (usize::MAX, run) }
    });
    (value.is_none(), rank, runs.collect(), label.to_owned())
}
