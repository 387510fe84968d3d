//! Keyword arguments, and the request that they make. A bad value is a `ValueError` that names its
//! keyword.

use std::time::Duration;

use npuzzle_solvers::{Metric, Named, Request};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::{invalid, shown};

/// The value that a keyword's word names.
pub fn named<T: Named>(keyword: &str, word: &str) -> PyResult<T> {
    word.parse().map_err(|error| invalid(format!("{keyword} {error}")))
}

/// How the moves of an answer with this metric are grouped. Under `cost` each stands alone.
pub fn moves_counted(metric: &str) -> Metric {
    metric.parse().unwrap_or_default()
}

/// The keywords of one call that are not `None`.
pub struct Keywords<'py>(Vec<(String, Bound<'py, PyAny>)>);

impl<'py> Keywords<'py> {
    pub fn new(all: Option<&Bound<'py, PyDict>>) -> PyResult<Keywords<'py>> {
        let given = all.into_iter().flatten().filter(|(_, value)| !value.is_none());
        given
            .map(|(name, value)| Ok((name.extract()?, value)))
            .collect::<PyResult<_>>()
            .map(Keywords)
    }

    pub fn of<const N: usize>(all: [(&str, Option<&Bound<'py, PyAny>>); N]) -> Keywords<'py> {
        Keywords(
            all.into_iter().filter_map(|(name, it)| Some((name.into(), it?.clone()))).collect(),
        )
    }

    pub fn get(&self, keyword: &str) -> Option<&Bound<'py, PyAny>> {
        self.0.iter().find(|(name, _)| name == keyword).map(|(_, value)| value)
    }

    /// The value that `read` makes of a keyword, if it was given.
    fn read<T>(
        &self,
        keyword: &str,
        wanted: &str,
        read: impl Fn(&Bound<'py, PyAny>) -> Option<T>,
    ) -> PyResult<Option<T>> {
        let refuse = |value| invalid(format!("{keyword} must be {wanted}, not {}", shown(value)));
        self.get(keyword).map(|value| read(value).ok_or_else(|| refuse(value))).transpose()
    }

    pub fn flag(&self, keyword: &str) -> PyResult<bool> {
        let read = |value: &Bound<PyAny>| value.extract::<bool>().ok();
        Ok(self.read(keyword, "True or False", read)?.unwrap_or(false))
    }

    pub fn whole<T: TryFrom<u64>>(&self, keyword: &str, least: u64) -> PyResult<Option<T>> {
        if self.get(keyword).is_none() {
            return Ok(None);
        }
        self.read(keyword, &format!("a whole number from {least} to 2**64 - 1"), |value| {
            value.extract::<u64>().ok().filter(|&number| number >= least)?.try_into().ok()
        })
    }

    pub fn bytes(&self, keyword: &str) -> PyResult<Option<u64>> {
        self.read(keyword, "a number of bytes", |value| {
            value.extract::<f64>().ok().filter(|&bytes| bytes >= 1.0).map(|bytes| bytes as u64)
        })
    }

    fn time(&self, keyword: &str) -> PyResult<Option<Duration>> {
        self.read(keyword, "a number of seconds or a timedelta", |value| {
            match value.extract::<f64>() {
                Ok(f64::INFINITY) => Some(Duration::MAX),
                Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
                Err(_) => value.extract().ok(),
            }
        })
    }

    fn text(&self, keyword: &str) -> PyResult<Option<String>> {
        self.read(keyword, "a string", |value| value.extract().ok())
    }

    pub fn choice<T: Named>(&self, keyword: &str) -> PyResult<Option<T>> {
        self.text(keyword)?.map(|word| named(keyword, &word)).transpose()
    }

    /// A heuristic that is a function is left out.
    pub fn request(&self) -> PyResult<Request> {
        let mut request = Request::default();
        request.algorithm = self.choice("solver")?;
        if self.function().is_none() {
            request.heuristic = self.choice("heuristic")?;
        }
        request.weight = self.read("weight", "a number", |value| value.extract().ok())?;
        request.order =
            self.text("order")?.map(|text| text.parse()).transpose().map_err(invalid)?;
        request.goal_test = self.choice("goal_test")?;
        let limit: Option<u64> = self.whole("depth_limit", 0)?;
        request.depth_limit = limit.map(|moves| moves.try_into().unwrap_or(u32::MAX));
        request.trace = self.whole("trace", 1)?;
        request.metric = self.choice("metric")?.unwrap_or_default();
        request.stages = self.choice("stages")?;
        (request.optimal, request.all) = (self.flag("optimal")?, self.flag("all")?);
        (request.improve, request.time_limit) = (self.time("improve")?, self.time("time_limit")?);
        Ok(request)
    }

    /// The heuristic, if it is written in Python.
    pub fn function(&self) -> Option<&Bound<'py, PyAny>> {
        self.get("heuristic").filter(|heuristic| heuristic.is_callable())
    }
}
