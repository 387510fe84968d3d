//! The keywords that say how boards are read, and the reader's complaints in their terms.

use npuzzle_solvers::{
    Costs, Puzzle, ReadOptions, Reader, Setting, Size, advice_phrase, advise, advise_on_goal,
};
use pyo3::prelude::*;
use pyo3::types::{PyMapping, PyString};
use serde_json::Value;

use crate::cells;
use crate::errors::{invalid, shown, warn};
use crate::keywords::Keywords;

/// An argument that may be left out.
pub type Given<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// The keywords that it reads are `size`, `blank`, `wall`, `fixed` and `cost`.
pub fn options(goal: Given, keywords: &Keywords) -> PyResult<ReadOptions> {
    let mut options = ReadOptions::default();
    options.goal = goal.map(cells::board).transpose()?;
    options.size = keywords.get("size").map(read_size).transpose()?;
    options.blank = keywords.get("blank").map(cells::label).transpose()?;
    options.wall = keywords.get("wall").map(cells::label).transpose()?;
    options.fixed = keywords.get("fixed").map(read_tiles).transpose()?.unwrap_or_default();
    options.cost = keywords.get("cost").map(read_costs).transpose()?;
    Ok(options)
}

/// Several tiles, or just one.
fn read_tiles(tiles: &Bound<'_, PyAny>) -> PyResult<Vec<String>> {
    match tiles.try_iter().ok().filter(|_| !tiles.is_instance_of::<PyString>()) {
        Some(items) => items.map(|item| cells::label(&item?)).collect(),
        None => Ok(cells::label(tiles)?.split(',').map(str::to_owned).collect()),
    }
}

fn read_costs(costs: &Bound<'_, PyAny>) -> PyResult<Costs> {
    let refuse = || {
        let wanted = format!("\"tile\", or a dict of whole numbers from 1 to {}", Costs::MAX);
        invalid(format!("cost must be {wanted}, not {}", shown(costs)))
    };
    let Ok(listed) = costs.cast::<PyMapping>() else {
        return costs
            .extract::<String>()
            .ok()
            .and_then(|text| text.parse().ok())
            .ok_or_else(refuse);
    };
    let item = |item: Bound<'_, PyAny>| {
        let cost = Costs::amount(&cells::label(&item.get_item(1)?).map_err(|_| refuse())?);
        Ok((cells::label(&item.get_item(0)?)?, cost.map_err(|_| refuse())?))
    };
    listed.items()?.into_iter().map(item).collect::<PyResult<_>>().map(Costs::Listed)
}

/// The puzzle of one board. Any guess that the reader made is a warning.
pub fn read_one(board: &Bound<'_, PyAny>, options: &ReadOptions) -> PyResult<Puzzle> {
    let value = cells::board(board)?;
    let (puzzle, notes) = Puzzle::from_value(&value, options).map_err(|error| {
        // Advice is found by reading text again, with other options.
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let mut ways = advise(text.as_bytes(), true, options, &error);
        ways.retain(|way| way[0].name != "pairs");
        if Reader::with(options).is_err() {
            ways = advise_on_goal(options);
        }
        let cause = if text.trim().contains('\n') { &error.to_string() } else { error.message() };
        invalid(format!("{cause}{}", advice_phrase(&ways, keyword, ", ")))
    })?;
    for note in notes {
        warn(board.py(), &format!("{}{}", note.message, note.advice_phrase(keyword)))?;
    }
    Ok(puzzle)
}

/// A pair is refused, since NumPy puts the rows first and the command the columns.
fn read_size(size: &Bound<'_, PyAny>) -> PyResult<Size> {
    match (size.cast::<PyString>(), size.extract::<usize>()) {
        (Ok(text), _) => text.to_string_lossy().parse().map_err(invalid),
        (_, Ok(side)) => Size::new(side, side).map_err(invalid),
        _ => Err(invalid(format!(
            "size must be a side, or columns x rows like \"4x3\", not {}",
            shown(size)
        ))),
    }
}

/// A setting as it is written in a call.
pub fn keyword(setting: &Setting) -> String {
    let value =
        setting.value.as_ref().map_or("True".to_owned(), |it| Value::from(&**it).to_string());
    format!("{}={value}", setting.name)
}
