//! Values that the flags of several commands take.

use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use npuzzle_solvers::Notation;

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Report {
    #[default]
    Text,
    Json,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Tabular {
    #[default]
    Text,
    Csv,
    Json,
}

/// A parser for a library enum, from each value with its name and help.
pub fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(T, PossibleValue); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.clone().map(|(_, name)| name)).try_map(move |word| {
        let chosen = choices.iter().find(|(_, name)| name.matches(&word, true));
        chosen.map(|&(value, _)| value).ok_or("no such value")
    })
}

pub fn notation() -> impl TypedValueParser<Value = Notation> {
    one_of([
        (Notation::Blank, PossibleValue::new("blank").help("udlr: where the blank goes")),
        (Notation::Tile, PossibleValue::new("tile").help("UDLR: where the tile slides")),
        (Notation::Numbers, PossibleValue::new("numbers").help("The tiles that slide")),
    ])
}
