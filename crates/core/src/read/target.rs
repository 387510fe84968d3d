//! Goals of any kind, and the last step, in which a board and its goal become a puzzle.

use super::cells::{Cells, Tiles};
use super::error::{Read, ReadError, ReadErrorKind as Kind, excerpt};
use super::found::ReadOptions;
use super::words::{self, BLANK, WALL};
use crate::{Goal, Label, LabelError, Outline, Puzzle, Size, VariantError, goal};

const MAX_LABEL_CHARS: usize = 100;
const FREE_CELLS: &str = "; write ? for a cell that does not matter";

/// A goal as it was written.
#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    /// It takes only ordinary boards.
    Ordinary(Goal),
    Sorted,
    Picture,
    Labels(Box<Cells>),
}

impl Target {
    pub fn named(name: &str) -> Option<Target> {
        match name.trim().to_ascii_lowercase().as_str() {
            "sorted" => Some(Target::Sorted),
            "picture" => Some(Target::Picture),
            name => Goal::named(name).map(Target::Ordinary),
        }
    }

    /// Whether a text is the name of a goal, perhaps with a slip, as `spiral.` is.
    pub fn is_like_name(text: &str) -> bool {
        let text = String::from_iter(text.chars().map(words::fold)).to_lowercase();
        ["blank", "spiral", "snail", "sorted", "picture"]
            .iter()
            .any(|name| text.trim().starts_with(name))
    }

    pub fn unknown(text: &str, line: usize) -> ReadError {
        let names = "blank-last, blank-first, spiral, sorted or picture";
        Kind::Goal.at(line, format!("the goal `{}` is neither a board nor {names}", excerpt(text)))
    }

    /// The goal that some tiles are, if any board could have it.
    pub fn of(tiles: Tiles) -> Read<Target> {
        match tiles {
            Tiles::Ordinary(grid) => Ok(Target::Ordinary(Goal::Custom(grid))),
            // One row may yet take its shape from the board.
            Tiles::Other(cells)
                if cells.size(None).is_none()
                    && (cells.rows.len() > 1 || cells.given.is_some()) =>
            {
                Err(cells.shape_error().in_goal())
            }
            Tiles::Other(cells) if cells.all().any(|text| text == "?") => Ok(Target::Labels(cells)),
            Tiles::Other(cells) => check(&cells, FREE_CELLS)
                .map(|()| Target::Labels(cells.respelt(None).map_or(cells, Box::new)))
                .map_err(ReadError::in_goal),
        }
    }

    pub fn labels(&self) -> Option<&Cells> {
        if let Target::Labels(cells) = self { Some(cells) } else { None }
    }

    /// Whether a board for it may have words that it does not name itself.
    pub fn takes_any_word(&self) -> bool {
        let has_more =
            |it: &Cells| it.all().any(|text| text == "?") && it.all().any(words::is_prose);
        *self == Target::Sorted || self.labels().is_some_and(has_more)
    }

    /// The board that it is, unless it is a name.
    pub fn tiles(&self) -> Option<Tiles> {
        let Target::Ordinary(Goal::Custom(grid)) = self else {
            return self.labels().map(|cells| Tiles::Other(Box::new(cells.clone())));
        };
        Some(Tiles::Ordinary(grid.clone()))
    }

    /// The size of its boards, if it has just one.
    pub fn size(&self) -> Option<Size> {
        let Target::Ordinary(Goal::Custom(grid)) = self else { return self.labels()?.size(None) };
        Some(grid.size())
    }

    /// The puzzle of a board that starts on a line, with the options' walls, fixed tiles and costs.
    pub fn puzzle(&self, board: &Tiles, options: &ReadOptions, line: usize) -> Read<Puzzle> {
        let refuse = |error: VariantError| Kind::Variant.at(line, error.to_string());
        let wall = options.wall.as_deref().filter(|_| self.has_walls(board));
        if wall.is_some() {
            if matches!(board, Tiles::Other(cells) if cells.count() > Outline::MAX_CELLS) {
                return Err(refuse(VariantError::TooLarge));
            } else if self.tiles().is_some_and(|goal| goal.walls() != board.walls()) {
                return Err(refuse(VariantError::WallsDiffer));
            }
        }
        options.apply(self.plain_puzzle(board, wall.unwrap_or(WALL), line)?).map_err(refuse)
    }

    fn has_walls(&self, board: &Tiles) -> bool {
        !board.walls().is_empty() || self.labels().is_some_and(|goal| !goal.walls().is_empty())
    }

    /// The puzzle in which walls are just tiles with the label `wall`.
    fn plain_puzzle(&self, board: &Tiles, wall: &str, line: usize) -> Read<Puzzle> {
        let cells = match (board, self) {
            (Tiles::Other(cells), _) => cells,
            (Tiles::Ordinary(grid), Target::Labels(goal)) => {
                // The goal may spell its tiles in any way that the board could have.
                let names = Vec::from_iter((0..grid.tiles().len()).map(|it| it.to_string()));
                let label = |n: u16| {
                    Some(if n == 0 {
                        Label::Blank
                    } else {
                        Label::Tile(names.get(usize::from(n))?)
                    })
                };
                let start = Vec::from_iter(grid.tiles().iter().filter_map(|it| label(it.number())));
                let written = labels(goal, &start).into_iter().zip(goal.numbers(Some(grid.size())));
                let end = Vec::from_iter(written.map(|(own, n)| n.and_then(label).unwrap_or(own)));
                return self.between(grid.size(), [start, end], wall, line);
            }
            (Tiles::Ordinary(grid), _) => {
                let goal = if let Target::Ordinary(goal) = self { goal } else { &Goal::BlankLast };
                return Puzzle::new(grid.clone(), goal)
                    .map_err(|it| Kind::Goal.at(line, it.to_string()));
            }
        };
        let size = cells.size(self.size());
        let respelt = cells.respelt(size);
        let cells = respelt.as_ref().unwrap_or(cells);
        if let Some(grid) = cells.grid(size) {
            return self.plain_puzzle(&Tiles::Ordinary(grid), wall, line);
        } else if cells.all().any(words::has_lost_letters) {
            return Err(ReadError::not_utf8(line));
        } else if matches!(self, Target::Ordinary(_)) && respelt.is_none() {
            return Err(cells.tile_error(size));
        }
        let size = size.ok_or_else(|| cells.shape_error())?;
        check(cells, "; several blanks are not supported")?;
        let start = labels(cells, &[]);
        let end = match self {
            Target::Labels(goal) => labels(goal, &start),
            Target::Picture => goal::picture(&start, Label::Tile(WALL))
                .map_err(|(place, why)| cells.error(Kind::Label, place, &why))?,
            Target::Ordinary(named) => goal::in_order(named, size, &start, Label::Tile(WALL)),
            Target::Sorted => goal::in_order(&Goal::BlankLast, size, &start, Label::Tile(WALL)),
        };
        self.between(size, [start, end], wall, line)
    }

    fn between<'a>(
        &self,
        size: Size,
        mut both: [Vec<Label<'a>>; 2],
        wall: &'a str,
        line: usize,
    ) -> Read<Puzzle> {
        let walls = both.iter_mut().flatten().filter(|label| **label == Label::Tile(WALL));
        walls.for_each(|label| *label = Label::Tile(wall));
        if let Some(goal) = self.labels().filter(|goal| goal.size(Some(size)) != Some(size)) {
            return Err(goal.error(
                Kind::Goal,
                0,
                &format!("the board is {size} but the goal is not"),
            ));
        }
        Puzzle::labelled(size, &both[0], &both[1]).map_err(|error| {
            let may_mean_any = match &error {
                LabelError::Missing { label, .. } => words::is_mark(label),
                other => matches!(other, LabelError::GoalBlanks(2..)),
            };
            Kind::Label.at(line, format!("{error}{}", if may_mean_any { FREE_CELLS } else { "" }))
        })
    }
}

/// What each cell is. A goal is read beside its `board`, whose tiles are never the goal's blank.
pub fn labels<'a>(cells: &'a Cells, board: &[Label]) -> Vec<Label<'a>> {
    let label = |text| if text == "?" { Label::Any } else { Label::Tile(text) };
    let mut labels: Vec<Label> = cells.all().map(label).collect();
    for place in cells.blanks() {
        labels[place] = if board.contains(&labels[place]) { labels[place] } else { Label::Blank };
    }
    labels
}

/// Refuses labels that could not be shown, and any number of blanks but one.
fn check(cells: &Cells, remark: &str) -> Read {
    let is_bad = |it: &str| {
        it != BLANK && it != WALL && it.contains(char::is_control)
            || it.chars().count() > MAX_LABEL_CHARS
    };
    let (kind, place, cause) = match (cells.all().position(is_bad), &cells.blanks()[..]) {
        (Some(place), _) => (
            Kind::Label,
            place,
            format!("a label has at most {MAX_LABEL_CHARS} characters, and no control characters"),
        ),
        (_, [_]) => return Ok(()),
        (_, []) => (Kind::Blanks, 0, "there is no blank".into()),
        (_, all) => (Kind::Blanks, all[1], format!("there are {} blanks{remark}", all.len())),
    };
    Err(cells.error(kind, place, &cause))
}
