//! Writes the JavaScript and the types that go with a compiled module: `glue MODULE NAME FOLDER`.
//!
//! This is the part of the `wasm-bindgen` command that we need. It builds much sooner, and
//! `Cargo.lock` keeps it at the version of the `wasm-bindgen` library, as it must be.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [module, name, folder] = &arguments[..] else {
        return Err("usage: glue MODULE NAME FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).out_name(name).web(true)?.typescript(true);
    Ok(bindgen.omit_default_module_path(true).remove_name_section(true).generate(folder)?)
}
