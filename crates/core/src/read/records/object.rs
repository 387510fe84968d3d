//! The fields of one JSON object.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::read::Rules;
use crate::read::item::{Tiles, Written};
use crate::read::records::{self, Field};
use crate::read::text::words::is_number;

/// The values that matter, still as JSON.
#[derive(Default)]
pub struct Fields<'a> {
    id: Option<&'a RawValue>,
    pub board: Option<&'a RawValue>,
    /// Further fields that are named like a board, as `"tiles": 8` is.
    other_boards: Vec<&'a RawValue>,
    /// The fields `"0"`, `"1"` and on, which pandas writes for a cell in each column.
    cells: Vec<&'a str>,
    goals: Vec<(Field, &'a RawValue)>,
    moves: Option<&'a RawValue>,
}

impl Fields<'_> {
    pub fn read(&self, rules: &Rules, line: usize) -> Written {
        let read = |value: &RawValue| {
            let value = text(value).unwrap_or_default();
            match records::board(&value, line, rules) {
                // On a line of its own, the blank `""` would be an empty line.
                Tiles::Unreadable(_) | Tiles::Labelled(_)
                    if value.starts_with('[') && value.contains(['\r', '\n']) =>
                {
                    records::board(&value.replace(['\r', '\n'], " "), line, rules)
                }
                tiles => tiles,
            }
        };
        let is_ordinary = |tiles: &Tiles| matches!(tiles, Tiles::Ordinary(_));
        let mut tiles = match self.board {
            Some(value) => read(value),
            None if !self.cells.is_empty() => records::board(&self.cells.join(","), line, rules),
            None => records::unreadable(line, "this record has no `board` field"),
        };
        if !is_ordinary(&tiles) {
            tiles = self
                .other_boards
                .iter()
                .map(|value| read(value))
                .find(is_ordinary)
                .unwrap_or(tiles);
        }
        let goal = self
            .goals
            .iter()
            .find_map(|&(field, value)| field.goal(&text(value)?, &tiles, line, rules));
        let id = self.id.and_then(text).filter(|id| !id.is_empty()).map(Cow::into_owned);
        let moves = self.moves.and_then(moves);
        Written { goal: goal.map(Box::new), moves, ..Written::new(tiles, id, line) }
    }
}

/// A string's contents, nothing for null, and any other value as it is written.
fn text(value: &RawValue) -> Option<Cow<'_, str>> {
    let json = value.get();
    match json.strip_prefix('"').and_then(|inner| inner.strip_suffix('"')) {
        Some(inner) if !inner.contains('\\') => Some(inner.into()),
        Some(inner) => Some(serde_json::from_str::<String>(json).map_or(inner.into(), Cow::Owned)),
        None => (json != "null").then_some(json.into()),
    }
}

fn moves(value: &RawValue) -> Option<String> {
    let list = value.get().starts_with('[').then(|| serde_json::from_str(value.get()).ok());
    let Some::<Vec<&RawValue>>(items) = list.flatten() else {
        return text(value).map(Cow::into_owned);
    };
    let one_line = |item: &&RawValue| match text(item).unwrap_or("null".into()) {
        list if list.starts_with('[') => list.replace(['\r', '\n'], ""),
        rows => rows.trim().lines().collect::<Vec<_>>().join("/"),
    };
    Some(items.iter().map(one_line).collect::<Vec<_>>().join("\n"))
}

impl<'a> serde::Deserialize<'a> for Fields<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Fields::default())
    }
}

impl<'a> Visitor<'a> for Fields<'a> {
    type Value = Fields<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Fields<'a>, A::Error> {
        while let Some(key) = map.next_key::<&RawValue>()? {
            let key = text(key).unwrap_or_default();
            match Field::named(&key) {
                Field::Id => self.id = Some(map.next_value()?),
                Field::OtherId => self.id = self.id.or(Some(map.next_value()?)),
                Field::Board if self.board.is_none() || key == "board" => {
                    self.other_boards.extend(self.board.replace(map.next_value()?));
                }
                Field::Board => self.other_boards.push(map.next_value()?),
                goal @ (Field::Goal | Field::OtherGoal) => {
                    self.goals.push((goal, map.next_value()?))
                }
                Field::Moves => self.moves = Some(map.next_value()?),
                Field::Ignored if is_number(&key) && key.parse() == Ok(self.cells.len()) => {
                    self.cells.push(map.next_value::<&RawValue>()?.get());
                }
                Field::Ignored => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        Ok(self)
    }
}
