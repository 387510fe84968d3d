//! The reader of screenshots, for JavaScript. It is a module of its own, so that only those who
//! read an image download it. `package/images.ts` wraps it in typed calls.

#![cfg(target_family = "wasm")]

use npuzzle_vision::{Earlier, Hints, Reading, Rect, RgbImage, from_pixels};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

/// An image in the module's memory. A function that takes one frees it.
#[wasm_bindgen]
pub struct Image(RgbImage);

#[wasm_bindgen]
impl Image {
    /// Takes rows of pixels, of one to four bytes each.
    #[wasm_bindgen(constructor)]
    pub fn new(width: u32, height: u32, bytes: Vec<u8>) -> Result<Image, JsError> {
        Ok(Image(from_pixels(width, height, bytes)?))
    }

    /// Replaces a slanted photo with its straightened board. Gives its size and its box, as JSON.
    pub fn straighten(&mut self, corners: &str) -> Result<String, JsError> {
        let (straight, area) = npuzzle_vision::straighten(&self.0, parse(corners)?)?;
        self.0 = straight;
        Ok(json!({ "width": self.0.width(), "height": self.0.height(), "box": area }).to_string())
    }

    /// The pixels as a canvas takes them.
    pub fn into_rgba(self) -> Vec<u8> {
        self.0.as_chunks().0.iter().flat_map(|&[r, g, b]| [r, g, b, 255]).collect()
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    size: Option<String>,
    crop: Option<Rect>,
}

/// The board in a screenshot, as JSON.
#[wasm_bindgen]
pub fn read(image: Image, options: &str, finished: Option<Image>) -> Result<String, JsError> {
    let Options { size, crop } = parse(options)?;
    let mut hints = Hints::default();
    hints.size = size.as_deref().map(str::parse).transpose()?;
    (hints.crop, hints.finished) = (crop, finished.map(|image| image.0));
    Ok(report(&npuzzle_vision::read(&image.0, &hints)?).to_string())
}

#[derive(Deserialize)]
struct Grid {
    #[serde(rename = "box")]
    area: Rect,
    size: String,
    gap: usize,
}

/// Where the pieces of an earlier screenshot are now, as JSON. It is null for another game.
#[wasm_bindgen]
pub fn find_again(image: Image, earlier: Image, grid: &str) -> Result<String, JsError> {
    let Grid { area, size, gap } = parse(grid)?;
    let earlier = Earlier { image: earlier.0, area, size: size.parse()?, gap };
    let found = npuzzle_vision::find_again(&image.0, &earlier);
    Ok(found.as_ref().map_or(Value::Null, report).to_string())
}

fn parse<T: DeserializeOwned>(json: &str) -> serde_json::Result<T> {
    // By way of a value, so that a message gives no column in text that the caller never saw.
    serde_json::from_str(json).and_then(serde_json::from_value)
}

fn report(reading: &Reading) -> Value {
    let mut report = json!(reading);
    report["goal"] = json!(reading.goal());
    report["puzzle"] = json!(reading.to_string());
    report
}
