//! The library, for JavaScript. Each function takes JSON and gives JSON; `package/calls.ts` wraps
//! them in typed calls, and `package/types.ts` describes every field.

#![cfg(target_family = "wasm")]

mod call;
mod play;
mod search;
