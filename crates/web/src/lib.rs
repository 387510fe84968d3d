//! The library, for JavaScript. Each function takes JSON and gives JSON; `package/index.ts` wraps
//! them in typed calls, and `package/types.ts` describes every field.

#![cfg(target_family = "wasm")]

mod input;
mod output;
mod play;
mod search;

use serde_json::json;
use wasm_bindgen::prelude::*;

use input::Call;

/// JSON, or an exception to throw.
type Reply = Result<String, JsValue>;

/// A JavaScript `Error` with this message.
fn refusal(message: impl ToString) -> JsValue {
    JsError::new(&message.to_string()).into()
}

/// A board and its goal as rows of labels, and what the reader had to say about them.
#[wasm_bindgen]
pub fn read(call: &str) -> Reply {
    let (puzzle, notes) = Call::parse(call)?.puzzle_and_notes()?;
    let mut fields = output::puzzle(&puzzle);
    fields["notes"] = json!(notes);
    Ok(fields.to_string())
}

/// Whether a board can be solved, why, and what would mend it.
#[wasm_bindgen]
pub fn check(call: &str) -> Reply {
    Ok(output::check(&Call::parse(call)?.puzzle()?).to_string())
}
