//! Values that the flags of several commands take.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use npuzzle_solvers::{Metric, Named, Request, Stages};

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

/// A parser for one of the library's enums, which lists its names in the help.
pub fn named<T: Named + Send + Sync>() -> impl TypedValueParser<Value = T> {
    let values = T::CHOICES.iter().map(|(_, names, help)| {
        PossibleValue::new(names[0]).aliases(&names[1..]).help(help.trim().trim_end_matches('.'))
    });
    PossibleValuesParser::new(values).try_map(|word| word.parse::<T>())
}

#[derive(Args)]
pub struct Staging {
    /// Go stage by stage, as people do, and keep what is finished
    #[arg(long, value_name = "ORDER", value_parser = named::<Stages>(), ignore_case = true)]
    pub stages: Option<Stages>,
}

#[derive(Args)]
pub struct Counting {
    /// What counts as one move
    #[arg(long, value_parser = named::<Metric>(), default_value_t, ignore_case = true)]
    pub metric: Metric,
}

impl Counting {
    /// The request with this metric, and nothing else set.
    pub fn request(&self) -> Request {
        let mut request = Request::default();
        request.metric = self.metric;
        request
    }
}
