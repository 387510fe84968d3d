//! The modules form layers, so none is in a cycle, and only `runtime` touches the machine.

use std::fs;
use std::path::{Path, PathBuf};

/// Every source file below a folder, without its comments and its tests.
fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let read = |path: PathBuf| match path.extension() {
        None => sources(&path),
        Some(kind) if kind == "rs" && !path.ends_with("tests.rs") => {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.split("mod tests {").next().unwrap().lines();
            vec![(path, code.filter(|line| !line.trim_start().starts_with("//")).collect())]
        }
        Some(_) => Vec::new(),
    };
    fs::read_dir(folder).unwrap().flat_map(|entry| read(entry.unwrap().path())).collect()
}

#[test]
fn a_module_uses_only_those_below_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let top = fs::read_to_string(root.join("lib.rs")).unwrap();
    let declared = top.lines().filter_map(|line| line.strip_prefix("mod ")?.split_once("; //"));
    let layers: Vec<&str> = declared.map(|(name, _)| name).collect();
    assert_eq!((layers.first(), layers.last()), (Some(&"api"), Some(&"model")));
    for (depth, &layer) in layers.iter().enumerate() {
        for (path, code) in sources(&root.join(layer)) {
            for used in code.split("crate::").skip(1) {
                let is_below = layers[depth..].iter().any(|below| used.starts_with(below));
                assert!(is_below, "{} uses crate::{used:.20}", path.display());
            }
            for machine in [
                "::time::Instant",
                "Duration, Instant",
                "std::thread",
                "std::fs",
                "memmap2",
                "sysinfo",
            ] {
                assert!(layer == "runtime" || !code.contains(machine), "{}", path.display());
            }
        }
    }
}
