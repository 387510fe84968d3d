//! Hands an image to the library's reader of screenshots.

use std::path::PathBuf;

use npuzzle::screenshot::{self, Screenshot};
use npuzzle_vision::{Hints, Rect, RgbImage};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pythonize::pythonize;

use crate::errors::{invalid, shown};
use crate::keywords::Keywords;
use crate::options::{Given, options};
use crate::puzzle::PyPuzzle;

/// An image as `npuzzle._image` hands it over.
#[derive(FromPyObject)]
pub enum Source {
    File(PyBackedBytes),
    /// A width, a height, and the rows of pixels.
    Pixels(u32, u32, PyBackedBytes),
}

impl Source {
    fn load(&self) -> Result<RgbImage, String> {
        match self {
            Source::File(bytes) => screenshot::load(&bytes[..]).map_err(|it| it.to_string()),
            Source::Pixels(width, height, bytes) => {
                npuzzle_vision::from_pixels(*width, *height, bytes.to_vec())
                    .map_err(|it| it.to_string())
            }
        }
    }
}

/// The fields of a `npuzzle.Reading`.
#[pyfunction]
pub fn read_image<'py>(
    py: Python<'py>,
    image: Source,
    goal: Given,
    size: Given,
    crop: Given,
    finished: Option<Source>,
) -> PyResult<Bound<'py, PyAny>> {
    let (options, mut hints) = (options(goal, &Keywords::of([("size", size)]))?, Hints::default());
    (hints.size, hints.crop) = (options.size, crop.map(read_crop).transpose()?);
    let read = || {
        let finished = finished.as_ref().map(Source::load).transpose();
        hints.finished = finished.map_err(|error| format!("finished: {error}"))?;
        Screenshot::read(&image.load()?, &hints, &options, |name| format!("read_image({name}=...)"))
    };
    let screenshot = py.detach(read).map_err(invalid)?;
    let fields = pythonize(py, &screenshot)?;
    fields.set_item("text", screenshot.reading.to_string())?;
    fields.set_item("doubt", screenshot.doubt)?;
    fields.set_item("puzzle", PyPuzzle::from(screenshot.puzzle))?;
    Ok(fields)
}

fn read_crop(crop: &Bound<'_, PyAny>) -> PyResult<Rect> {
    let rect = crop.extract::<[u32; 4]>().ok().and_then(|edges| edges.try_into().ok());
    rect.ok_or_else(|| {
        invalid(format!("crop must be (left, top, right, bottom) in pixels, not {}", shown(crop)))
    })
}

/// Whether a file that starts with these bytes is an image.
#[pyfunction]
pub fn is_image(start: &[u8]) -> bool {
    screenshot::is_image(start)
}

/// Whether a path names an image.
#[pyfunction]
pub fn is_image_file(path: &Bound<'_, PyAny>) -> bool {
    path.extract::<PathBuf>().is_ok_and(|path| screenshot::is_image_file(&path))
}
