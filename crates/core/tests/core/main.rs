//! The crate's tests, as one binary.

mod board;
mod labels;
mod notation;
mod read_errors;
mod read_examples;
mod read_files;
mod read_labels;
mod read_promises;
mod read_properties;
mod scramble;
mod solvability;
mod support;
