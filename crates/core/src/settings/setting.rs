//! A named value that users set with `name=value`: a problem's parameter or a strategy's option.

use itertools::Itertools;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::kind::Kind;
use crate::error::{Error, Result};

#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) kind: Kind,
    /// Null if the setting may be left out and then has no value.
    pub(crate) default: Value,
    pub(crate) required: bool,
    pub(crate) is_file: bool,
    /// Whether a record's value for it may be used again.
    pub(crate) restored: bool,
    /// Whether records leave it out while it has its default.
    pub(crate) is_omitted: bool,
    /// Whether the type takes a value, or why not.
    accepts: fn(&Value) -> serde_json::Result<()>,
}

impl Setting {
    pub(crate) fn new<T>(name: &'static str, about: &'static str, default: &T) -> Self
    where
        T: Serialize + DeserializeOwned,
    {
        Self {
            name,
            about,
            kind: Kind::of::<T>(),
            default: serde_json::to_value(default).unwrap_or_default(),
            required: false,
            is_file: false,
            restored: true,
            is_omitted: false,
            accepts: |value| T::deserialize(value).map(drop),
        }
    }

    /// The value that a word stands for.
    pub(crate) fn parse(&self, word: &str) -> Result<Value> {
        let number =
            || word.parse::<i64>().map(Value::from).or(word.parse::<u64>().map(Value::from));
        let value = match self.kind {
            Kind::Integer { .. } | Kind::Other => number().ok(),
            Kind::Switch => word.parse::<bool>().ok().map(Value::from),
            Kind::Choice(_) | Kind::Text => None,
        };
        let value = value.unwrap_or_else(|| word.into());
        self.check(&value).map(|()| value)
    }

    pub(crate) fn check(&self, value: &Value) -> Result<()> {
        let accepted = (self.accepts)(value);
        let sound = match (&self.kind, value) {
            (Kind::Integer { least, most }, Value::Number(number)) => {
                number.as_i128().is_some_and(|number| (*least..=*most).contains(&number))
            }
            (Kind::Choice(choices), Value::String(word)) if accepted.is_err() => {
                return Err(Error::unknown(self.name, word, choices.iter().copied()));
            }
            _ => true,
        };
        match (accepted, &self.kind) {
            (Ok(()), _) if sound => Ok(()),
            (Err(cause), Kind::Text | Kind::Other) => {
                Err(Error::new(cause.to_string()).at(self.name))
            }
            _ => Err(Error::new(format!("{} must be {}, not {value}", self.name, self.values()))),
        }
    }

    /// The values that it takes, in words.
    pub(crate) fn values(&self) -> String {
        match &self.kind {
            _ if self.is_file => "a file, or - for standard input".to_owned(),
            Kind::Integer { least, most } => format!("a whole number from {least} to {most}"),
            Kind::Switch => "true or false".to_owned(),
            Kind::Choice(choices) => format!("one of {}", choices.iter().join(", ")),
            Kind::Text | Kind::Other => "text".to_owned(),
        }
    }
}
