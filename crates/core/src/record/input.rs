//! How a record holds an input file: whole if it is small, and otherwise by its hash and place.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::file::Record;
use crate::ensure;
use crate::error::{Error, Result};
use crate::source::{Source, is_standard_input, name_of, read_bytes};

const MOST_EMBEDDED_BYTES: usize = 1_000_000;

pub(crate) enum Input {
    Embedded(String),
    Stored {
        sha256: String,
        path: PathBuf,
    },
    /// It cannot be read a second time, so its bytes are held until they are given a home.
    Piped {
        sha256: String,
        bytes: Vec<u8>,
    },
}

impl Input {
    pub(crate) fn open(path: &Path) -> Result<(Source, Self)> {
        let bytes = read_bytes(path)?;
        let source = Source::decode(name_of(path), &bytes)?;
        if bytes.len() <= MOST_EMBEDDED_BYTES {
            return Ok(Self::embed(source));
        }
        let sha256 = format!("{:x}", Sha256::digest(&bytes));
        let input = match path.canonicalize() {
            Ok(real) if !is_standard_input(path) && real.is_file() => {
                Self::Stored { sha256, path: real }
            }
            _ => Self::Piped { sha256, bytes },
        };
        Ok((source, input))
    }

    /// Text that stands for a file.
    pub(crate) fn translated(path: &Path, text: String) -> (Source, Self) {
        let source = Source::new(format!("{}, translated", path.display()), &text);
        if text.len() <= MOST_EMBEDDED_BYTES {
            return Self::embed(source);
        }
        (
            source,
            Self::Piped {
                sha256: format!("{:x}", Sha256::digest(&text)),
                bytes: text.into_bytes(),
            },
        )
    }

    pub(crate) fn embed(source: Source) -> (Source, Self) {
        let input = Self::Embedded(source.text().to_owned());
        (source, input)
    }

    pub(crate) fn restore(record: &Record, name: &str) -> Result<(Source, Self)> {
        let value = &record.params[name];
        if let Some(text) = value.as_str() {
            return Ok(Self::embed(Source::new(format!("params.{name}"), text)));
        }
        ensure!(value["sha256"].is_string(), "params.{name} is neither a file's text nor its hash");
        let Some(recorded) = record.answer.run.files.get(name) else {
            return Err(Error::new(format!(
                "the input {name} came from a pipe, and was not saved"
            )));
        };
        let beside = record.folder.as_ref().zip(recorded.file_name());
        let places = [Some(recorded.clone()), beside.map(|(folder, file)| folder.join(file))];
        let mut trouble =
            format!("the input {} is not there, nor beside the record", recorded.display());
        // Only plain files: a record must not make us wait on a pipe or a device.
        for path in
            places.into_iter().flatten().filter(|path| path.is_file() && !is_standard_input(path))
        {
            match Self::open(&path) {
                Ok((source, input)) if input.param() == *value => return Ok((source, input)),
                Ok(_) => {
                    trouble = format!("{} has changed since the record was made", path.display())
                }
                Err(error) => trouble = error.to_string(),
            }
        }
        Err(Error::new(trouble))
    }

    pub(crate) fn settle(&mut self, save: impl FnOnce(&[u8]) -> Result<PathBuf>) -> Result<()> {
        if let Self::Piped { sha256, bytes } = self {
            let path = save(bytes)?;
            *self =
                Self::Stored { sha256: sha256.clone(), path: path.canonicalize().unwrap_or(path) };
        }
        Ok(())
    }

    /// The value of its parameter in a record.
    pub(crate) fn param(&self) -> Value {
        match self {
            Self::Embedded(text) => json!(text),
            Self::Stored { sha256, .. } | Self::Piped { sha256, .. } => json!({ "sha256": sha256 }),
        }
    }

    /// Its place, as far as JSON can spell it.
    pub(crate) fn path(&self) -> Option<PathBuf> {
        match self {
            Self::Stored { path, .. } => Some(path.to_string_lossy().into_owned().into()),
            _ => None,
        }
    }
}
