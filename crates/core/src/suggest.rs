//! Refusals that help: an unknown name comes back with the valid ones, nearest first.

use itertools::Itertools;

use crate::error::Error;

pub(crate) fn unknown<'a>(
    what: &str,
    given: &str,
    valid: impl IntoIterator<Item = &'a str>,
) -> Error {
    let given: String = given.chars().take(80).collect();
    let nearness = |name: &str| strsim::jaro_winkler(&given.to_lowercase(), name);
    let names = valid.into_iter().sorted_by(|a, b| nearness(b).total_cmp(&nearness(a))).join(", ");
    Error::new(if names.is_empty() {
        format!("unknown {what} {given:?}; there are none")
    } else {
        format!("unknown {what} {given:?}; try: {names}")
    })
}
