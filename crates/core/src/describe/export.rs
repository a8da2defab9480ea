//! Which of a problem's exports is meant.

use itertools::Itertools;

use super::description::{Description, Export};
use crate::ensure;
use crate::erased::AnyProblem;
use crate::error::{Error, Result};
use crate::settings::Options;

impl Description {
    pub(crate) fn export(
        &self,
        problem: &dyn AnyProblem,
        format: &str,
        strategy: Option<&str>,
        words: &[(String, String)],
    ) -> Result<String> {
        let exports = self.exports.iter().filter(|export| export.format == format).collect_vec();
        let Some(&first) = exports.first() else {
            let formats = self.exports.iter().map(|export| export.format).unique();
            return Err(Error::unknown("format", format, formats));
        };
        let owner = |export: &Export| export.strategy.map(|place| &self.strategies[place].info);
        let Some(name) = strategy else {
            let takes = |export: &&Export| owner(export).is_none_or(|info| info.takes(words));
            let export = exports.into_iter().find(takes).unwrap_or(first);
            let options =
                owner(export).map_or(Ok(Options::default()), |info| info.settle(words))?;
            return (export.write)(problem, &options);
        };
        let named = self.strategy(name)?;
        named.info.settle(words)?;
        let place = self.strategies().position(|info| info.name == name);
        let principal = place.map(|place| place - usize::from(named.as_variant.is_some()));
        let own = exports.iter().find(|export| export.strategy == principal);
        // With one export of a format, all that search its model have it in common.
        ensure!(
            own.is_some() || exports.len() == 1,
            "the strategy {name} has no {format}; these have: {}",
            exports.iter().filter_map(|export| Some(owner(export)?.name)).join(", ")
        );
        let export = own.unwrap_or(&first);
        let Some(info) = owner(export) else { return (export.write)(problem, &Options::default()) };
        let words = words.iter().filter(|(name, _)| info.option(name).is_some()).cloned();
        (export.write)(problem, &info.settle(&words.collect_vec())?)
    }
}
