//! Inside a crate, no files import one another in a circle, and core and cli keep a stated order.

use anyhow::{Result, ensure};
use itertools::Itertools;
use petgraph::algo::tarjan_scc;
use petgraph::graphmap::DiGraphMap;

use super::imports::{Crate, Module};

/// Each part uses only those that the root declares before it.
pub(super) fn check_order(sources: &Crate) -> Result<()> {
    let rank = |module: &Module| {
        let place = sources.parts().iter().position(|part| Some(part) == module.first());
        place.unwrap_or(usize::MAX)
    };
    let mut breaches = Vec::new();
    for module in sources.modules() {
        for used in sources.used_by(module).into_iter().filter(|used| rank(used) > rank(module)) {
            let (user, later) = (name(module), name(used));
            breaches.push(format!("{user} may not use {later}, which comes after it"));
        }
    }
    ensure!(breaches.is_empty(), "{}", breaches.join("\n"));
    Ok(())
}

pub(super) fn check_circles(sources: &Crate) -> Result<()> {
    let uses = |module| sources.used_by(module).into_iter().map(move |used| (module, used));
    let graph = DiGraphMap::<_, ()>::from_edges(sources.modules().flat_map(uses));
    let circles = tarjan_scc(&graph).into_iter().filter(|files| files.len() > 1);
    let circles = circles.map(|files| files.into_iter().map(name).sorted().join(", ")).join("; ");
    ensure!(circles.is_empty(), "these import one another in a circle: {circles}");
    Ok(())
}

fn name(module: &Module) -> String {
    if module.is_empty() { "lib".to_owned() } else { module.join("::") }
}

#[cfg(test)]
mod tests {
    use super::super::imports::sample;
    use super::*;

    /// What each check says of a crate whose first part is `low`.
    fn verdicts(low: &str) -> [Option<String>; 2] {
        let sources = sample(&[
            ("", "mod low; mod high; pub use high::High;"),
            ("low", low),
            ("high", "mod inner; pub use self::inner::High;"),
            ("high::inner", "use crate::{low::Low, sure};"),
        ]);
        [check_order(&sources), check_circles(&sources)]
            .map(|verdict| verdict.err().map(|error| error.to_string()))
    }

    #[test]
    fn a_use_of_a_later_part_is_refused_however_it_is_spelt() {
        let with_macro = |code| format!("macro_rules! sure {{ () => {{}} }} {code}");
        for code in
            ["use crate::high::High;", "fn f(_: super::high::High) {}", "use crate::{High};"]
        {
            let [order, circles] = verdicts(&with_macro(code));
            assert!(order.unwrap().starts_with("low may not use"), "{code}");
            assert!(circles.unwrap().contains("high, high::inner"), "{code}");
        }
        for code in [
            "// crate::high",
            "mod inline { use super::*; }",
            "macro_rules! m { () => { $crate::High } }",
            "#[cfg(test)] mod tests { use crate::High; }",
        ] {
            assert_eq!(verdicts(&with_macro(code)), [None, None], "{code}");
        }
    }
}
