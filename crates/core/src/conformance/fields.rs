//! Records as the conformance test compares them.

use serde_json::Value;

use crate::error::Result;
use crate::record::Record;
use crate::source::Source;

/// The record's fields, less those that may vary.
pub(super) fn essence(record: &Record) -> Value {
    let mut fields: Value = serde_json::from_str(&record.to_string()).unwrap_or_default();
    fields["run"].take();
    fields
}

pub(super) fn reread(record: &Record) -> Result<Record> {
    Ok(Record::read(&Source::new("the saved record", record.to_string()))?.remove(0))
}
