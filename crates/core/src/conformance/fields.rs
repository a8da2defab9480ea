//! Records as the conformance test compares them.

use serde_json::Value;

use crate::error::{Error, Result};
use crate::fact::names::{LABELLED, LEVELS};
use crate::json::word;
use crate::record::Record;
use crate::source::Source;

/// The record's fields, less those that may vary.
pub(super) fn essence(record: &Record) -> Value {
    let mut fields: Value = serde_json::from_str(&record.to_string()).unwrap_or_default();
    fields["run"].take();
    fields
}

/// Fails at the first field in which two records differ, of those that may not vary.
pub(super) fn are_alike(record: &Record, model: &Record) -> Result<()> {
    agree("", &essence(record), &essence(model))
}

/// Likewise for the fields that all strategies must have in common.
pub(super) fn have_one_gist(record: &Record, model: &Record) -> Result<()> {
    let [record, model] = [record, model].map(essence);
    let paths = [&["status"][..], &["value"], &["count"], &["facts", LABELLED], &["facts", LEVELS]];
    paths.into_iter().try_for_each(|path| {
        let [found, expected] =
            [&record, &model].map(|all| path.iter().fold(all, |it, key| &it[key]));
        agree(&path.join("."), found, expected)
    })
}

fn agree(path: &str, found: &Value, expected: &Value) -> Result<()> {
    match (found, expected) {
        _ if found == expected => Ok(()),
        (Value::Object(one), Value::Object(other)) => {
            one.keys().chain(other.keys()).try_for_each(|key| {
                agree(format!("{path}.{key}").trim_start_matches('.'), &found[key], &expected[key])
            })
        }
        _ => {
            Err(Error::new(format!("{path} is {:.200}, not {:.200}", word(found), word(expected))))
        }
    }
}

pub(super) fn reread(record: &Record) -> Result<Record> {
    Ok(Record::read(&Source::new("the saved record", record.to_string()))?.remove(0))
}
