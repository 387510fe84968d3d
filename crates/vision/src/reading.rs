//! What was read from a screenshot, and the puzzle that it makes.

use std::fmt;
use std::str::FromStr;

use npuzzle_core::{Puzzle, ReadError, ReadOptions};
use serde::{Deserialize, Serialize};

use crate::error::Error;

/// What is on a board's tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Numbers, perhaps over a picture.
    Numbers,
    /// Pieces of a picture.
    Picture,
}

/// A part of an image, in pixels from its top left. It is written `left,top,right,bottom`, and
/// serialises as those four numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "[u32; 4]", try_from = "[u32; 4]")]
pub struct Rect([u32; 4]);

impl From<Rect> for [u32; 4] {
    fn from(rect: Rect) -> [u32; 4] {
        rect.0
    }
}

impl TryFrom<[u32; 4]> for Rect {
    type Error = Error;

    fn try_from(edges @ [left, top, right, bottom]: [u32; 4]) -> Result<Rect, Error> {
        (left < right && top < bottom).then_some(Rect(edges)).ok_or(Error::BadCrop)
    }
}

impl FromStr for Rect {
    type Err = Error;

    fn from_str(text: &str) -> Result<Rect, Error> {
        let edges: Option<Vec<u32>> = text.split(',').map(|it| it.trim().parse().ok()).collect();
        edges.and_then(|it| <[u32; 4]>::try_from(it).ok()).ok_or(Error::BadCrop)?.try_into()
    }
}

/// A board as a screenshot shows it. It displays as text that reads back as its puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Reading {
    /// Whether the tiles were read as numbers, or put together as a picture.
    pub kind: Kind,
    /// The rows, with 0 for the gap. A piece has the number of the place where it belongs, from 1.
    /// One place's number is always left out: that is where the gap ends.
    pub board: Vec<Vec<u16>>,
    /// Where the grid is.
    #[serde(rename = "box")]
    pub area: Rect,
    /// No cell is in doubt, and nor is the grid. Otherwise a person should check the reading.
    pub sure: bool,
    /// The cells to check, counted row by row from 0.
    pub doubtful: Vec<usize>,
    /// Groups of pieces that look the same, by their numbers.
    pub alike: Vec<Vec<u16>>,
}

impl Reading {
    /// The rows of the solved board: each number on its own place, and 0 on the one left.
    pub fn goal(&self) -> Vec<Vec<u16>> {
        let tiles = self.board.concat();
        let on = |place: u16| if tiles.contains(&place) { place } else { 0 };
        let places: Vec<u16> = (1..=tiles.len() as u16).map(on).collect();
        places.chunks(self.board[0].len()).map(<[u16]>::to_vec).collect()
    }

    /// The puzzle that ends on [`Reading::goal`], in which pieces that look alike are twins. If
    /// the options give a goal other than `picture`, it is the plain numbers' way to that one. It
    /// has their fixed tiles and costs.
    pub fn puzzle(&self, options: &ReadOptions) -> Result<Puzzle, ReadError> {
        let mut own = ReadOptions::default();
        let is_picture = |name: &str| name.trim().eq_ignore_ascii_case("picture");
        own.goal = options.goal.clone().filter(|goal| !goal.as_str().is_some_and(is_picture));
        (own.fixed, own.cost) = (options.fixed.clone(), options.cost.clone());
        let board = if own.goal.is_some() { line(&self.board, &[]) } else { self.to_string() };
        Ok(Puzzle::from_value(&board.into(), &own)?.0)
    }
}

/// Rows on one line. Each piece of a group takes the number of the group's first.
fn line(rows: &[Vec<u16>], alike: &[Vec<u16>]) -> String {
    let label = |tile: &u16| match alike.iter().find(|group| group.contains(tile)) {
        Some(group) => group[0].to_string(),
        None if *tile == 0 => "_".to_owned(),
        None => tile.to_string(),
    };
    let row = |row: &Vec<u16>| Vec::from_iter(row.iter().map(label)).join(" ");
    Vec::from_iter(rows.iter().map(row)).join("/")
}

impl fmt::Display for Reading {
    /// The board on one line, under a line for its goal unless that is the default.
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let goal = self.goal();
        if goal.concat().last() != Some(&0) || !self.alike.is_empty() {
            writeln!(out, "goal: {}", line(&goal, &self.alike))?;
        }
        out.write_str(&line(&self.board, &self.alike))
    }
}
