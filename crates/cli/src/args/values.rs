//! Values that the flags of several commands take.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use npuzzle_solvers::{Metric, Notation};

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
    let named = |(value, help): (Notation, _)| (value, PossibleValue::new(value.name()).help(help));
    one_of(
        [
            (Notation::Blank, "udlr: where the blank goes"),
            (Notation::Tile, "UDLR: where the tile slides"),
            (Notation::Numbers, "The tiles that slide"),
            (Notation::Runs, "R2UL3: where tiles slide, and how many"),
        ]
        .map(named),
    )
}

#[derive(Args)]
pub struct Counting {
    /// What counts as one move
    #[arg(long, value_parser = metric(), default_value = "single", ignore_case = true)]
    pub metric: Metric,
}

fn metric() -> impl TypedValueParser<Value = Metric> {
    let named = |(value, alias, help): (Metric, _, _)| {
        (value, PossibleValue::new(value.name()).alias(alias).help(help))
    };
    one_of(
        [
            (Metric::Single, "stm", "Each tile that slides; also called stm"),
            (Metric::Multi, "mtm", "Each push of one or more tiles in a line; also called mtm"),
        ]
        .map(named),
    )
}
