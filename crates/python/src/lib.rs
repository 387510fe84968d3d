//! `_npuzzle.core`, the compiled half of the Python package. It turns Python's values into the
//! library's and back, and holds no rule of the puzzle. The half that users see, with the
//! signatures, their documentation and the result classes, is in `python/npuzzle`.
//!
//! | Module | Job |
//! |---|---|
//! | `cells` | Boards from Python's lists, and back |
//! | `puzzle`, `batch`, `read` | One puzzle, many, and those of a file |
//! | `image` | The board in a screenshot |
//! | `options`, `keywords` | The keywords for reading, and those that make a request |
//! | `work` | The calls that search |
//! | `plan` | A hint button's plan |
//! | `run` | Runs them so that Ctrl-C, progress and other threads work |
//! | `kept` | Keeps the solver, and so its tables, between calls |
//! | `deal` | Scrambles as bytes |
//! | `errors` | Exceptions and warnings |
#![cfg(feature = "extension")]

mod batch;
mod cells;
mod deal;
mod errors;
mod image;
mod kept;
mod keywords;
mod options;
mod plan;
mod puzzle;
mod read;
mod run;
mod work;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the `npuzzle` command, and gives its exit code.
#[pyfunction]
fn command(py: Python<'_>, words: Vec<OsString>) -> u8 {
    py.detach(|| npuzzle::run(words))
}

#[pymodule(name = "core", gil_used = false)]
fn core_module(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("MAX_IMAGE_BYTES", npuzzle_vision::MAX_BYTES)?;
    module.add_class::<batch::Batch>()?;
    module.add_class::<plan::PyPlan>()?;
    module.add_class::<puzzle::PyPuzzle>()?;
    module.add_class::<work::Work>()?;
    module.add_function(wrap_pyfunction!(command, module)?)?;
    module.add_function(wrap_pyfunction!(image::is_image, module)?)?;
    module.add_function(wrap_pyfunction!(image::is_image_file, module)?)?;
    module.add_function(wrap_pyfunction!(image::read_image, module)?)?;
    module.add_function(wrap_pyfunction!(read::read, module)?)
}
