//! Exceptions and warnings.

use npuzzle_solvers::Stop;
use pyo3::exceptions::{PyMemoryError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;

/// The error for bad input.
pub fn invalid(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// Shows a warning that points at the user's own line.
pub fn warn(py: Python<'_>, message: &str) -> PyResult<()> {
    py.import("npuzzle._warn")?.call_method1("warn", (message,)).map(drop)
}

/// The exception for a limit that leaves nothing to return.
pub fn stopped(stop: Stop, message: impl ToString) -> PyErr {
    match stop {
        Stop::Memory => PyMemoryError::new_err(message.to_string()),
        Stop::Time => PyTimeoutError::new_err(message.to_string()),
        _ => invalid(message),
    }
}

/// The start of an object's `repr`.
pub fn shown(object: &Bound<'_, PyAny>) -> String {
    let text = format!("{object:?}");
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}
