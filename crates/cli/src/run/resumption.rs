//! Goes on with one saved record, and with its file of solutions.

use std::path::Path;

use alcuin_core::{Error, Instance, Question, Record, Result, Run, ensure};

use super::inquiry::Inquiry;
use super::record_file::TO;
use super::solution_writer::{Mark, SolutionWriter};
use crate::outcome::{Outcome, is_finished};

/// Goes on with a record that was read from `path`. A finished one is returned as it is.
pub(crate) fn go_on(
    inquiry: &Inquiry,
    record: Record,
    path: &Path,
    to: Option<&Path>,
    settings: &dyn Fn(Run) -> Run,
    json: bool,
) -> Outcome<Record> {
    let (answer, blame) = (record.answer(), |error: Error| error.at(record.origin()));
    if is_finished(&record) {
        inquiry.instance.verify(&record, &Run::new()).map_err(blame)?;
        return Ok(record);
    }
    inquiry.instance.vet(&record).map_err(blame)?;
    let mark = record.note::<Mark>(TO).map_err(blame)?;
    inquiry.records().solutions = solutions(&inquiry.instance, &record, mark, path, to)?;
    let listed = answer.count().and_then(|count| count.try_into().ok()).unwrap_or(0);
    inquiry.ask(answer.question(), &settings(inquiry.run()).resume(&record), json, listed)
}

/// The file of an enumeration's solutions.
fn solutions(
    instance: &Instance,
    record: &Record,
    mark: Option<Mark>,
    path: &Path,
    to: Option<&Path>,
) -> Result<Option<SolutionWriter>> {
    let (Some(mark), Question::Enumerate) = (mark, record.answer().question()) else {
        ensure!(to.is_none(), "the run was started without --to, so it has no file to go on with");
        return Ok(None);
    };
    SolutionWriter::resume(to.unwrap_or(&mark.find(path)), &mark, instance).map(Some)
}
