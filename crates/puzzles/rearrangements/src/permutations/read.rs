//! The TOML format of a permutation puzzle.

use alcuin_core::{Result, Source};
use indexmap::IndexMap;
use itertools::Itertools;
use serde::Deserialize;
use toml::{Spanned, Value};

use super::plan::{Permutations, Written, cycles, labels};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "title")]
    _title: Option<String>,
    start: Option<Spanned<Value>>,
    goal: Option<Spanned<Value>>,
    moves: Spanned<IndexMap<String, Spanned<String>>>,
}

impl Permutations {
    /// Reads named moves in TOML, and perhaps a start and a goal.
    pub fn read(source: &Source) -> Result<Self> {
        Ok(Self { file: Some(written(source)?), ..Self::blank() })
    }
}

pub(super) fn written(source: &Source) -> Result<Written> {
    let file: File = source.toml()?;
    if file.moves.as_ref().is_empty() {
        return Err(source.error_at(file.moves.span().start, "there are no moves"));
    }
    let moves = file.moves.as_ref().iter().map(|(name, text)| {
        let is_misplaced = ["start", "goal"].contains(&&**name) && !text.as_ref().contains('(');
        match cycles(text.as_ref()) {
            Ok(cycles) => Ok((name.clone(), cycles)),
            Err(_) if is_misplaced => {
                Err(source.error_at(text.span().start, format!("{name} must come before [moves]")))
            }
            Err(cause) => Err(source.error_at(text.span().start, cause)),
        }
    });
    let arrangement = |value: Spanned<Value>| {
        let word = |value: &Value| match value {
            Value::String(text) => Some(text.clone()),
            Value::Integer(number) => Some(number.to_string()),
            _ => None,
        };
        let text = match value.as_ref() {
            Value::Array(items) => items.iter().map(word).collect::<Option<Vec<_>>>(),
            one => word(one).map(|text| vec![text]),
        };
        let at = value.span().start;
        let text =
            text.ok_or_else(|| source.error_at(at, "a label is a word or a whole number"))?;
        labels(&text.join(",")).map_err(|cause| source.error_at(at, cause))
    };
    let last = file.goal.as_ref().or(file.start.as_ref()).map_or(file.moves.span(), Spanned::span);
    let written = Written {
        moves: moves.try_collect()?,
        start: file.start.map(arrangement).transpose()?,
        goal: file.goal.map(arrangement).transpose()?,
    };
    // A goal with no start may go with one that is a parameter.
    let start = written.start.clone().or(written.goal.clone());
    let alone =
        Permutations { file: Some(Written { start, ..written.clone() }), ..Permutations::blank() };
    alone.plan().map_err(|cause| source.error_at(last.start, cause))?;
    Ok(written)
}
