//! Lines that hold a whole board and something else: its id, or its goal.

use super::line::Line;
use super::{Text, layout, prose, words};
use crate::Size;
use crate::read::item::Tiles;
use crate::read::{NoteKind, Rules, records};

impl Text {
    /// Takes a line that is a board and its goal, and says whether it was one.
    pub(super) fn pair(&mut self, line: &Line, at: usize) -> bool {
        if !self.out.rules.pairs {
            return false;
        }
        let body = line.body.replace("->", " ").replace('→', " ");
        let words: Vec<&str> = words::split(&body).collect();
        let Some(middle) = words.get(words.len() / 2).filter(|_| words.len().is_multiple_of(2))
        else {
            return false;
        };
        let start = body[..words::offset(&body, middle)]
            .trim_end_matches(['[', '(', '{', ' ', '"', '\'', '/']);
        let size = self.boards.size(&self.out.rules);
        let halves = [start, &body[start.len()..]].map(|half| board(half, size, at));
        // One half may be mistyped, if the other is too large to be part of a row.
        let areas = halves.each_ref().map(|half| half.grid().map_or(0, |grid| grid.size().area()));
        let has_twins =
            words.len() == 2 || line.numbers().filter(|&number| number == 1).count() > 1;
        if areas.contains(&0) && !(has_twins && areas[0].max(areas[1]) >= 9) {
            return false;
        }
        self.end_board();
        halves.into_iter().for_each(|half| self.boards.emit(half, at, 1, &mut self.out));
        true
    }

    /// Takes a line that is a number and then a board, and says whether it was one.
    pub(super) fn id_and_board(&mut self, line: &Line, at: usize) -> bool {
        let numbers: Vec<u16> = line.numbers().collect();
        if self.maybe_numbered.is_some() {
            let top: Vec<u16> = layout::numbers(&self.boards.rows).collect();
            match numbers.len() == top.len() && !numbers.iter().any(|number| top.contains(number)) {
                true => self.maybe_numbered = None,
                false => self.end_board(),
            }
        }
        let body = line.body.trim_start_matches([' ', '\t', '"']);
        let (id, rest) = body.split_at(body.bytes().take_while(u8::is_ascii_digit).count());
        let rest = rest.trim_start_matches(['"', ' ']);
        let rest = rest.strip_prefix([',', ';', '\t', '|']).unwrap_or(rest);
        let (has_id, size) =
            (words::split(body).next() == Some(id), self.boards.size(&self.out.rules));
        if self.numbered {
            let tiles = match has_id && words::split(rest).next().is_some() {
                true => board(rest, size, at),
                false => records::unreadable(
                    at,
                    "the lines above are an id and a board, but this one is not",
                ),
            };
            self.boards.heading.id = Some(id.to_owned());
            self.boards.emit(tiles, at, 1, &mut self.out);
            return true;
        }

        // The first such line must be a board in no other way.
        let Rules { notes, interactive, .. } = self.out.rules;
        let may_start =
            has_id && notes && (self.boards.is_fresh() || self.boards.complete.is_some());
        let fills_size = size.is_some_and(|size| numbers.len() == size.area() + 1);
        if !may_start
            || !(fills_size || rest.contains('[') || records::is_whole(rest))
            || is_whole(&numbers)
        {
            return false;
        }
        let Tiles::Ordinary(grid) = board(rest, size, at) else { return false };
        let area = grid.size().area();
        if numbers.get(..area).is_some_and(is_whole) {
            return false;
        }
        self.end_board();
        self.maybe_numbered = Some((id.to_owned(), grid, at));
        let may_be_row = numbers.len() == area + 1
            && area < Size::MAX_SIDE
            && (area + 1..100 * (area + 1)).contains(&numbers[0].into());
        let waits = may_be_row && size.is_none() && !interactive && !rest.contains(['/', '[']);
        if !waits {
            self.end_board();
        }
        !waits
    }

    /// The line in doubt, if there is one, was an id and a board, and so will the rest be.
    pub(super) fn start_numbering(&mut self) {
        let Some((id, grid, at)) = self.maybe_numbered.take() else { return };
        self.out.note(
            NoteKind::Guessed,
            at,
            "the first number of each line is read as its board's id",
        );
        (self.numbered, self.boards.heading.id) = (true, Some(id));
        self.boards.rows.clear();
        self.boards.emit(Tiles::Ordinary(grid), at, 1, &mut self.out);
    }
}

/// The ordinary board in a part of line `at`.
fn board(text: &str, size: Option<Size>, at: usize) -> Tiles {
    records::board(text, at, &Rules { size, ..Rules::default() })
}

pub fn is_board(text: &str) -> bool {
    // A name would be cut off again, and so on without end.
    !words::split(text).any(prose::is_name) && board(text, None, 1).grid().is_some()
}

/// Whether the numbers are all those from 0, or all those of a square from 1.
fn is_whole(numbers: &[u16]) -> bool {
    let mut sorted = numbers.to_vec();
    sorted.sort_unstable();
    let count_from =
        |first: u32| sorted.iter().zip(first..).all(|(&number, due)| u32::from(number) == due);
    count_from(0) || (count_from(1) && layout::square(numbers.len()).is_some())
}
