//! The record: an answer with its question, as one line of JSON.

use std::fmt::{self, Display};
use std::io::Read;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::answer::Answer;
use crate::ensure;
use crate::error::{Error, Result};
use crate::json::{Json, without_place};
use crate::source::{Source, name_of};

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
    /// Where it was read from, for messages.
    #[serde(skip)]
    pub(crate) name: String,
}

impl Record {
    pub(crate) fn new(
        problem: &str,
        params: IndexMap<String, Value>,
        answer: Answer<Json>,
    ) -> Self {
        let (problem, name) = (problem.to_owned(), "a record".to_owned());
        Self { format: FORMAT, problem, params, answer, folder: None, name }
    }

    /// Nothing can check a search that is half done, so an unfinished record holds its own hash.
    pub(crate) fn sealed(mut self) -> Self {
        let sha256 = self.answer.pending.as_ref().map(|_| self.hash()).unwrap_or_default();
        if let Some(pending) = &mut self.answer.pending {
            pending.sha256 = sha256;
        }
        self
    }

    pub(crate) fn check_seal(&self) -> Result<()> {
        ensure!(
            self.answer.pending.as_ref().is_none_or(|pending| pending.sha256 == self.hash()),
            "the record is corrupt: it does not have the hash that was saved with it"
        );
        Ok(())
    }

    /// It is the same however the JSON is spaced or sorted.
    fn hash(&self) -> String {
        let mut fields: Value = self.to_string().parse().unwrap_or_default();
        fields["run"].take();
        fields["pending"]["sha256"] = Value::Null;
        fields.sort_all_objects();
        format!("{:x}", Sha256::digest(fields.to_string()))
    }

    /// The file that it was read from and, if that holds several records, its number.
    pub fn origin(&self) -> &str {
        &self.name
    }

    /// Adds to `run.notes` something that its caller will need in order to resume it.
    pub fn with_note(mut self, name: &str, note: &impl Serialize) -> Result<Self> {
        self.answer.run.notes.insert(name.to_owned(), Json::of(note)?.parse()?);
        Ok(self)
    }

    /// Takes a note away.
    #[must_use]
    pub fn without_note(mut self, name: &str) -> Self {
        self.answer.run.notes.remove(name);
        self
    }

    /// The note of this name, if it has one.
    pub fn note<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let note = self.answer.run.notes.get(name).map(T::deserialize).transpose();
        note.map_err(|cause| Error::new(format!("run.notes.{name}: {cause}")))
    }

    /// The file from which its proof is read. A copy of a folder is checked by its own proof, so beside
    /// the record comes first. Only plain files will do: a record must not make us wait on a pipe.
    pub fn find_proof(&self) -> Option<PathBuf> {
        let recorded = self.answer.run.proof()?;
        let beside = self.folder.as_ref().zip(recorded.file_name());
        let beside = beside.map(|(folder, name)| folder.join(name));
        beside.into_iter().chain([recorded.to_owned()]).find(|path| path.is_file())
    }

    /// The name of the file, beside it, that holds the [table](crate::Work::Table) from which it goes on.
    pub fn table(&self) -> Option<PathBuf> {
        Some(self.answer.pending.as_ref()?.table.as_ref()?.path(Path::new("")))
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
        Self::read_at(path.as_ref(), &Source::open(&path)?)
    }

    /// Like [`open`](Self::open), through a handle that the caller holds on the file. Where locks
    /// are mandatory, no other handle can read a locked file.
    pub fn open_through(path: &Path, handle: &mut dyn Read) -> Result<Vec<Self>> {
        Self::read_at(path, &Source::from_reader(name_of(path), handle)?)
    }

    fn read_at(path: &Path, source: &Source) -> Result<Vec<Self>> {
        let folder = path.parent().map(Path::to_owned);
        let records = Self::read(source)?.into_iter();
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
        let is_alone = records.len() == 1;
        for (number, record) in (1..).zip(&mut records) {
            let name = source.name();
            record.name = if is_alone { name.into() } else { format!("{name}, record {number}") };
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
