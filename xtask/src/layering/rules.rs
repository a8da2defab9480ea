//! No problem's rules lean on an engine or a strategy.

use anyhow::{Result, bail};

use super::imports::{Crate, Module};

/// The modules that a `rules.rs` may use: they hold the instance or help the checker.
const PARTS_OF_THE_RULES: [&str; 8] =
    ["census", "clauses", "matrix", "number", "outline", "party", "pieces", "plan"];

/// The crates that have a list of their own instead.
const OWN_PARTS: [(&str, &[&str]); 3] = [
    ("alcuin-cover", &["cycles", "incidence", "matrix", "permutations"]),
    ("alcuin-model", &["assignment", "constraint", "domain", "meaning", "model", "permutation"]),
    ("alcuin-polyforms", &["grid", "instance", "puzzle", "read", "sets", "shape"]),
];

pub(super) fn check(package: &str, sources: &Crate) -> Result<()> {
    let own = OWN_PARTS.iter().find(|parts| parts.0 == package);
    let parts = own.map_or(&PARTS_OF_THE_RULES[..], |parts| parts.1);
    let is_part = |module: &Module| {
        module.last().is_some_and(|name| name == "rules" || parts.contains(&&**name))
    };
    for module in sources.modules().filter(|module| is_part(module)) {
        let is_engine = |root: &&String| root.starts_with("alcuin_") && *root != "alcuin_core";
        let engine = sources.roots_named_by(module).find(is_engine).cloned();
        let other = sources.used_by(module).into_iter().find(|used| !is_part(used));
        if let Some(used) = engine.or(other.map(|used| format!("crate::{}", used.join("::")))) {
            bail!("{} may not use {used}", module.join("::"));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::super::imports::sample;
    use super::*;

    #[test]
    fn rules_use_no_engine_and_no_strategy() {
        let verdict = |rules| {
            let root = "mod census; mod rules; mod search;";
            let sources = sample(&[("", root), ("census", ""), ("rules", rules), ("search", "")]);
            check("", &sources).map_err(|error| error.to_string())
        };
        assert_eq!(verdict("use alcuin_core::Problem; use super::census::census;"), Ok(()));
        let refused = |used| Err(format!("rules may not use {used}"));
        assert_eq!(verdict("fn f() { alcuin_bits::ones(1); }"), refused("alcuin_bits"));
        assert_eq!(verdict("use crate::{census, search};"), refused("crate::search"));
    }
}
