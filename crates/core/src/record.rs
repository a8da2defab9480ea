//! The record: an answer with its question, as one line of JSON. `docs/records.md` has the format.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::answer::Answer;
use crate::error::{Error, Result};
use crate::source::Source;

const FORMAT: u64 = 1;

/// An answer, with the problem and the parameters that it answers. It displays as its JSON.
///
/// A record is data: nothing in it is ever run.
#[derive(Clone, Debug, Serialize)]
pub struct Record {
    format: u64,
    problem: String,
    pub(crate) params: IndexMap<String, Value>,
    #[serde(flatten)]
    pub(crate) answer: Answer<Json>,
    /// The folder that it was read from, where a large input may lie beside it.
    #[serde(skip)]
    pub(crate) folder: Option<PathBuf>,
}

/// A solution as a record holds it. It displays as JSON.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Json(Box<RawValue>);

impl Json {
    pub(crate) fn of(value: &impl Serialize) -> Result<Self> {
        let json = serde_json::value::to_raw_value(value);
        json.map(Self).map_err(|cause| Error::fault(format!("a solution has no JSON: {cause}")))
    }

    /// The solution as the type that its problem uses.
    pub fn parse<S: DeserializeOwned>(&self) -> Result<S> {
        serde_json::from_str(self.0.get()).map_err(|cause| Error::new(without_place(&cause)))
    }
}

impl Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.get())
    }
}

impl Record {
    pub(crate) fn new(
        problem: &str,
        params: IndexMap<String, Value>,
        answer: Answer<Json>,
    ) -> Self {
        Self { format: FORMAT, problem: problem.to_owned(), params, answer, folder: None }
    }

    /// The name of the problem.
    pub fn problem(&self) -> &str {
        &self.problem
    }

    /// The answer.
    pub fn answer(&self) -> &Answer<Json> {
        &self.answer
    }

    /// Reads the records in a file, or on standard input for `-`. See [`read`](Self::read).
    pub fn open(path: impl AsRef<Path>) -> Result<Vec<Self>> {
        let folder = path.as_ref().parent().map(Path::to_owned);
        let records = Self::read(&Source::open(path)?)?.into_iter();
        Ok(records.map(|record| Self { folder: folder.clone(), ..record }).collect())
    }

    /// Reads one record or, as a sweep writes them, several. There is at least one.
    pub fn read(source: &Source) -> Result<Vec<Self>> {
        let text = source.text();
        let (mut records, mut start) = (Vec::new(), 0);
        let mut values = serde_json::Deserializer::from_str(text).into_iter::<IgnoredAny>();
        while let Some(value) = values.next() {
            value.map_err(|cause| {
                let what = if cause.is_eof() { "the record is cut short" } else { "not a record" };
                source.error(cause.line(), format_args!("{what}: {}", without_place(&cause)))
            })?;
            let json = text[start..values.byte_offset()].trim_start();
            start = values.byte_offset();
            records.push(Self::parse(json).map_err(|(line, cause)| {
                source.error(text[..start - json.len()].matches('\n').count() + line, cause)
            })?);
        }
        if records.is_empty() {
            return Err(source.error(1, "there is no record here"));
        }
        Ok(records)
    }

    /// On failure, gives the line within `json` and the cause.
    fn parse(json: &str) -> Result<Self, (usize, String)> {
        #[derive(Deserialize)]
        #[serde(expecting = "a JSON object")]
        struct Version {
            format: u64,
        }
        #[derive(Deserialize)]
        struct Asked {
            problem: String,
            params: IndexMap<String, Value>,
        }
        fn part<T: DeserializeOwned>(json: &str) -> Result<T, (usize, String)> {
            serde_json::from_str(json).map_err(|cause| {
                (cause.line().max(1), format!("not a record: {}", without_place(&cause)))
            })
        }

        let Version { format } = part(json)?;
        if format != FORMAT {
            return Err((
                1,
                format!("this record has format {format}, and this version reads {FORMAT}"),
            ));
        }
        let Asked { problem, params } = part(json)?;
        Ok(Self::new(&problem, params, part(json)?))
    }
}

impl Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

/// The parser counts lines from the start of a fragment, which would mislead.
fn without_place(cause: &serde_json::Error) -> String {
    let place = format!(" at line {} column {}", cause.line(), cause.column());
    cause.to_string().trim_end_matches(&place).chars().take(200).collect()
}
