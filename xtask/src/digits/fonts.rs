//! Fetches the fonts that `fonts.tsv` lists.

use std::fs;

use ab_glyph::FontArc;
use anyhow::{Context, Result, anyhow};

use crate::checkout::{execute, npm_command, target};

/// The upright and italic faces of one font, in all its weights.
pub type Family = Vec<FontArc>;

/// The families whose use is `train`, or those whose use is `measure`.
pub fn families(purpose: &str) -> Result<Vec<Family>> {
    let rows = include_str!("fonts.tsv").lines().filter(|line| !line.starts_with('#'));
    let wanted = rows.filter(|row| row.split('\t').nth(1) == Some(purpose));
    let packages: Vec<&str> = wanted.filter_map(|row| row.split('\t').next()).collect();
    let folder = target()?.join("fonts");
    fs::create_dir_all(&folder)?;
    let mut npm = npm_command();
    npm.args([
        "install",
        "--silent",
        "--ignore-scripts",
        "--no-audit",
        "--prefer-offline",
        "--prefix",
    ])
    .arg(&folder);
    execute(npm.args(packages.iter().map(|package| format!("@fontsource/{package}"))))?;

    let family = |package: &str| -> Result<Family> {
        let (name, _version) = package.split_once('@').context("a font has no version")?;
        let files = folder.join("node_modules/@fontsource").join(name).join("files");
        let faces = (1..=9).flat_map(|weight| ["normal", "italic"].map(|style| (weight, style)));
        let paths =
            faces.map(|(it, style)| files.join(format!("{name}-latin-{it}00-{style}.woff")));
        let load = |path| {
            let font = wuff::decompress_woff1(&fs::read(path)?).map_err(|it| anyhow!("{it:?}"))?;
            Ok(FontArc::try_from_vec(font)?)
        };
        paths.filter(|path| path.exists()).map(load).collect()
    };
    packages.into_iter().map(|package| family(package).context(package)).collect()
}
