//! No source file is in a cycle, the solvers' modules form layers, and only `runtime` touches the
//! machine. This reads `use` statements and paths, so it does not see calls of methods.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A module's path within its crate.
type Module = Vec<String>;

/// A crate's modules, each without its comments and its tests.
struct Sources(BTreeMap<Module, String>);

impl Sources {
    fn of(name: &str) -> Sources {
        let mut sources = Sources(BTreeMap::new());
        sources.read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(name).join("src"), &[]);
        sources
    }

    fn read(&mut self, folder: &Path, parent: &[String]) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let module = match path.file_stem().unwrap().to_str().unwrap() {
                "tests" | "main" => continue,
                "mod" | "lib" => parent.to_vec(),
                name => [parent, &[name.to_owned()]].concat(),
            };
            if path.is_dir() {
                self.read(&path, &module);
            } else if path.extension().is_some_and(|kind| kind == "rs") {
                let text = fs::read_to_string(&path).unwrap();
                let lines = text.split("mod tests {").next().unwrap().lines().map(str::trim);
                let code = lines.filter(|line| !line.starts_with("//"));
                self.0.insert(module, Vec::from_iter(code).join("\n"));
            }
        }
    }

    /// The paths that a module imports, and the rest of its code.
    fn parts(&self, module: &[String]) -> (Vec<String>, String) {
        let (mut imports, mut rest) = (Vec::new(), String::new());
        for statement in self.0[module].split(';') {
            let starts = ["\nuse ", "\npub use ", ") use "];
            match starts.iter().find_map(|start| {
                format!("\n{statement}").split_once(start).map(|it| it.1.to_owned())
            }) {
                Some(import) => imports.extend(expand(&import.replace(char::is_whitespace, ""))),
                None if statement.contains("mod ") => {}
                None => rest += &format!("{statement};"),
            }
        }
        (imports, rest)
    }

    /// The module that defines what a path names, unless that is in another crate.
    fn resolve(&self, from: &[String], path: &str) -> Option<Module> {
        let mut at = from.to_vec();
        for (place, name) in path.split("::").enumerate() {
            let child = [&at[..], &[name.to_owned()]].concat();
            match name {
                "crate" => at.clear(),
                "super" => _ = at.pop(),
                "self" => {}
                _ if self.0.contains_key(&child) => at = child,
                _ => {
                    let imports = self.parts(&at).0;
                    return match imports.iter().find(|it| it.ends_with(&format!("::{name}"))) {
                        Some(import) if import != path => self.resolve(&at, import),
                        _ => (place > 0).then_some(at),
                    };
                }
            }
        }
        Some(at)
    }

    /// The modules whose items this one's own code uses. Passing an item on is no use of it.
    fn used_by(&self, module: &[String]) -> BTreeSet<Module> {
        let (imports, code) = self.parts(module);
        let is_gap = |c: char| !c.is_alphanumeric() && c != '_' && c != ':';
        let words = BTreeSet::from_iter(code.split(is_gap));
        let names = BTreeSet::from_iter(words.iter().flat_map(|word| word.split(':')));
        let is_used = |path: &&str| {
            path.ends_with("self") || names.contains(path.rsplit(':').next().unwrap())
        };
        let paths = words.iter().copied().filter(|word| word.contains("::"));
        let paths = paths.chain(imports.iter().map(String::as_str).filter(is_used));
        paths.filter_map(|path| self.resolve(module, path)).filter(|used| used != module).collect()
    }
}

/// `a::{b,c::{d,e}}` as three paths.
fn expand(import: &str) -> Vec<String> {
    let Some(open) = import.rfind('{') else {
        return import.split(',').filter(|path| !path.is_empty()).map(String::from).collect();
    };
    let (start, close) = (
        import[..open].rfind([',', '{']).map_or(0, |at| at + 1),
        open + import[open..].find('}').unwrap(),
    );
    let names = import[open + 1..close].split(',').filter(|name| !name.is_empty());
    let paths = Vec::from_iter(names.map(|name| format!("{}{name}", &import[start..open])));
    expand(&format!("{}{}{}", &import[..start], paths.join(","), &import[close + 1..]))
}

#[test]
fn no_file_is_in_a_cycle() {
    for name in ["core", "solvers", "vision", "cli", "python", "web"] {
        let sources = Sources::of(name);
        let mut left =
            BTreeMap::from_iter(sources.0.keys().map(|it| (it.clone(), sources.used_by(it))));
        assert!(left.values().any(|used| !used.is_empty()));
        // Take away the modules that use none that is left, or that none uses. Only cycles resist.
        for _ in 0..left.len() {
            let before = left.clone();
            left.retain(|module, used| {
                used.retain(|other| before.contains_key(other));
                !used.is_empty() && before.values().any(|by_other| by_other.contains(module))
            });
        }
        assert!(left.is_empty(), "{name}: {left:?}");
    }
}

#[test]
fn a_module_of_the_solvers_uses_only_those_below_it() {
    let sources = Sources::of("solvers");
    let declared = sources.0[&vec![]].lines().filter_map(|line| line.split_once("; //"));
    let layers = Vec::from_iter(declared.map(|(line, _)| line.rsplit(' ').next().unwrap()));
    let depth = |module: &[String]| layers.iter().position(|&layer| layer == module[0]).unwrap();
    for (module, code) in sources.0.iter().filter(|(module, _)| !module.is_empty()) {
        for used in sources.used_by(module) {
            assert!(depth(&used) >= depth(module), "{module:?} uses {used:?}");
        }
        let machine = [
            "::time::Instant",
            "Duration, Instant",
            "std::thread",
            "std::fs",
            "memmap2",
            "sysinfo",
        ];
        assert!(
            module[0] == "runtime" || !machine.iter().any(|it| code.contains(it)),
            "{module:?}"
        );
    }
}
