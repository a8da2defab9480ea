//! A checker must refuse solutions that have been tampered with.

use itertools::Itertools;
use serde_json::Value;

use crate::catalog::Instance;
use crate::ensure;
use crate::error::{ErrorKind, Result};
use crate::json::Json;
use crate::record::Record;
use crate::run::Run;

/// Not every change makes a solution wrong, but some must, and none may make the checker panic.
pub(super) fn refuses_tampering(instance: &Instance, record: &Record) -> Result<()> {
    let Some(solution) = record.answer.solutions.first() else { return Ok(()) };
    let mut caught = false;
    for changed in tamperings(&solution.parse()?) {
        let changed = Json::of(&changed)?;
        let problem = &instance.problem;
        // One that has lost its shape would not show that the checker looks at it.
        if problem.parse(&changed).is_ok_and(|solution| problem.check(&solution).is_err()) {
            let mut forged = record.clone();
            forged.answer.solutions[0] = changed;
            let refusal = instance.verify(&forged, &Run::new()).err().map(|error| error.kind());
            ensure!(refusal == Some(ErrorKind::Broken), "verify accepts a wrong solution");
            caught = true;
        }
    }
    ensure!(caught, "the checker accepts every tampered solution");
    Ok(())
}

/// Values that differ from this one in one place.
fn tamperings(value: &Value) -> Vec<Value> {
    match value {
        Value::Null => Vec::new(),
        Value::Bool(flag) => vec![(!flag).into()],
        Value::Number(number) => {
            let near =
                number.as_i64().into_iter().flat_map(|n| [n.wrapping_add(1), n.wrapping_sub(1)]);
            near.chain([i32::MIN.into(), i32::MAX.into(), i64::MIN, i64::MAX])
                .map(Value::from)
                .collect()
        }
        Value::String(text) => {
            let rest: String = text.chars().skip(1).collect();
            let firsts = text.chars().unique().take(4).chain(['1']);
            firsts
                .map(|first| format!("{first}{rest}"))
                .chain([rest.clone()])
                .map(Value::from)
                .collect()
        }
        Value::Array(items) => {
            let mut changed = vec![Value::Array(Vec::new())];
            for place in [0, items.len() / 2, items.len().wrapping_sub(1)].into_iter().unique() {
                let Some(item) = items.get(place) else { continue };
                let swaps = tamperings(item).into_iter().map(|other| vec![other]);
                for with in swaps.chain([vec![], vec![item.clone(); 2]]) {
                    changed.push([&items[..place], &with, &items[place + 1..]].concat().into());
                }
            }
            changed
        }
        Value::Object(fields) => {
            let swaps = fields.iter().flat_map(|(key, field)| {
                tamperings(field).into_iter().map(move |other| {
                    let mut changed = value.clone();
                    changed[key] = other;
                    changed
                })
            });
            swaps.collect()
        }
    }
}
