//! Records. `json` and `table` each find the fields, and `fields` tells which is which.

mod fields;
mod json;
mod table;

pub use fields::MAX_BYTES;
pub use json::Json;
pub use table::Table;
