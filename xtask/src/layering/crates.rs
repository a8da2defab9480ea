//! Which crates may use which.

use std::path::Path;

use anyhow::{Result, ensure};
use cargo_metadata::Package;

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Layer {
    Draw,
    Core,
    Engine,
    Puzzle,
    Cli,
    Facade,
    Tool,
}

impl Layer {
    pub(super) fn of(folder: &Path) -> Self {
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

pub(super) fn check(layer: Layer, package: &Package) -> Result<()> {
    for used in &package.dependencies {
        let other = used.path.as_ref().map(|path| Layer::of(path.as_std_path()));
        let is_allowed = other.is_none_or(|other| layer.may_use(other));
        ensure!(is_allowed, "{} may not use {}", package.name, used.name);
    }
    Ok(())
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
}
