//! Imports point one way: among crates, among the parts of a crate, and from searches to rules.

mod crates;
mod imports;
mod modules;
mod rules;

use anyhow::{Result, ensure};

use self::crates::Layer;
use self::imports::Crate;

pub(crate) fn check() -> Result<()> {
    let mut breaches = Vec::new();
    for package in crate::metadata()?.packages {
        let folder = package.manifest_path.as_std_path().with_file_name("");
        let layer = Layer::of(&folder);
        crates::check(layer, &package)?;
        if layer == Layer::Tool {
            continue;
        }
        let sources = Crate::read(&folder.join("src"))?;
        let checked = match layer {
            Layer::Core | Layer::Cli => modules::check_order(&sources),
            _ => rules::check(&package.name, &sources),
        };
        let errors =
            [checked, modules::check_circles(&sources)].into_iter().filter_map(Result::err);
        breaches.extend(errors.map(|error| format!("{}: {error}", package.name)));
    }
    ensure!(breaches.is_empty(), "{}", breaches.join("\n"));
    Ok(())
}
