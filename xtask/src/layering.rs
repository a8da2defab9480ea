//! Dependencies point one way, and no problem's rules lean on an engine or a strategy.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::Deserialize;

/// The modules beside a `rules.rs` that it may use: they hold the instance or help the checker.
const PARTS_OF_THE_RULES: [&str; 8] =
    ["census", "clauses", "matrix", "number", "outline", "party", "pieces", "plan"];

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Layer {
    Draw,
    Core,
    Engine,
    Puzzle,
    Cli,
    Facade,
    Tool,
}

impl Layer {
    fn of(folder: &Path) -> Self {
        let is = |name| folder.ends_with(Path::new("crates").join(name));
        let is_in = |name| folder.parent().is_some_and(|parent| parent.ends_with(name));
        let layers = [
            (is("draw"), Self::Draw),
            (is("core"), Self::Core),
            (is_in("crates/engines"), Self::Engine),
            (is_in("crates/puzzles"), Self::Puzzle),
            (is("cli"), Self::Cli),
            (is("alcuin"), Self::Facade),
        ];
        layers.into_iter().find(|(matches, _)| *matches).map_or(Self::Tool, |(_, layer)| layer)
    }

    fn may_use(self, other: Self) -> bool {
        match self {
            Self::Cli => other <= Self::Core,
            Self::Engine | Self::Tool => other <= self,
            _ => other < self,
        }
    }
}

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    manifest_path: PathBuf,
    dependencies: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
    path: Option<PathBuf>,
}

pub(crate) fn check() -> Result<()> {
    let metadata = crate::output(&mut crate::cargo("metadata --no-deps --format-version 1"))?;
    let Metadata { packages } = serde_json::from_str(&metadata)?;
    for Package { name, manifest_path, dependencies } in packages {
        let folder = manifest_path.with_file_name("");
        let layer = Layer::of(&folder);
        for Dependency { name: used, path } in dependencies {
            let other = path.as_deref().map(Layer::of);
            ensure!(other.is_none_or(|other| layer.may_use(other)), "{name} may not use {used}");
        }
        if matches!(layer, Layer::Engine | Layer::Puzzle) {
            check_rules(&folder.join("src"))?;
        }
    }
    Ok(())
}

fn check_rules(folder: &Path) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let stem = path.file_stem().and_then(|stem| stem.to_str()).unwrap_or("");
        if path.is_dir() {
            check_rules(&path)?;
        } else if stem == "rules" || PARTS_OF_THE_RULES.contains(&stem) {
            let text = fs::read_to_string(&path)?;
            let used = forbidden_use(&text);
            ensure!(used.is_none(), "{} may not use {}", path.display(), used.unwrap_or(""));
        }
    }
    Ok(())
}

/// The first path, outside comments and tests, into another of our crates or modules.
fn forbidden_use(text: &str) -> Option<&str> {
    let code = text.lines().take_while(|line| *line != "#[cfg(test)]");
    let code = code.filter_map(|line| line.split("//").next());
    let mut paths =
        code.flat_map(|line| line.split(|c: char| !(c.is_alphanumeric() || "_:".contains(c))));
    paths.find(|path| match path.split("::").collect::<Vec<_>>()[..] {
        ["crate" | "super", module, ..] => !PARTS_OF_THE_RULES.contains(&module),
        [first, ..] => first.starts_with("alcuin_") && first != "alcuin_core",
        [] => false,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dependencies_point_one_way() {
        let may_use = |one: &str, other: &str| {
            let layer = |name| Layer::of(&Path::new("alcuin/crates").join(name));
            layer(one).may_use(layer(other))
        };
        assert!(may_use("puzzles/a", "engines/b") && may_use("engines/a", "engines/b"));
        assert!(may_use("alcuin", "cli") && may_use("cli", "core") && may_use("core", "draw"));
        assert!(!may_use("puzzles/a", "puzzles/b") && !may_use("engines/a", "puzzles/b"));
        assert!(!may_use("cli", "engines/a") && !may_use("puzzles/a", "cli"));
        assert!(!may_use("core", "engines/a") && !may_use("draw", "core"));
    }

    #[test]
    fn rules_use_no_engine_and_no_strategy() {
        let allowed =
            "use alcuin_core::Problem;\npub(super) use super::census::census; // alcuin_sat";
        assert_eq!(forbidden_use(allowed), None);
        assert_eq!(forbidden_use("let x = alcuin_bits::ones(1);"), Some("alcuin_bits::ones"));
        assert_eq!(forbidden_use("use crate::{search, matrix};"), Some("crate::"));
    }
}
