//! JSON as records hold it.

use std::fmt::{self, Display};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::error::{Error, Result};

/// A solution as a record holds it. It displays as JSON.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Json(Box<RawValue>);

impl Json {
    pub(crate) fn of(value: &impl Serialize) -> Result<Self> {
        serde_json::value::to_raw_value(value).map(Self).map_err(unwritable)
    }

    /// The solution as the type that its problem uses.
    pub fn parse<S: DeserializeOwned>(&self) -> Result<S> {
        parse(self.as_str())
    }

    pub(crate) fn into_string(self) -> String {
        Box::<str>::from(self.0).into()
    }

    pub(crate) fn as_str(&self) -> &str {
        self.0.get()
    }
}

impl Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

pub(crate) fn parse<S: DeserializeOwned>(text: &str) -> Result<S> {
    serde_json::from_str(text).map_err(unreadable)
}

fn unwritable(cause: serde_json::Error) -> Error {
    Error::fault(format!("what it found has no JSON: {cause}"))
}

fn unreadable(cause: serde_json::Error) -> Error {
    Error::new(without_place(&cause))
}

/// The fault of a value that does not survive being saved.
pub(crate) fn not_read_back(cause: Error) -> Error {
    Error::fault(format!("what it saves cannot be read back: {cause}"))
}

/// The parser counts lines from the start of a fragment, which would mislead.
pub(crate) fn without_place(cause: &serde_json::Error) -> String {
    let place = format!(" at line {} column {}", cause.line(), cause.column());
    cause.to_string().trim_end_matches(&place).chars().take(200).collect()
}

/// A value as a user would type it.
pub(crate) fn word(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// Numbers as JSON strings, for `#[serde(with)]`: readers of JSON round large numbers.
pub(crate) mod quoted {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    pub(crate) fn serialize<S: Serializer>(
        number: &Option<impl Display>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        number.as_ref().map(ToString::to_string).serialize(to)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
        from: D,
    ) -> Result<Option<T>, D::Error> {
        let text = Option::<String>::deserialize(from)?;
        text.map(|text| text.parse().map_err(de::Error::custom)).transpose()
    }

    /// The same, for a number that is never absent.
    pub(crate) mod always {
        use super::*;

        pub(crate) fn serialize<S: Serializer>(
            number: &impl Display,
            to: S,
        ) -> Result<S::Ok, S::Error> {
            to.collect_str(number)
        }

        pub(crate) fn deserialize<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
            from: D,
        ) -> Result<T, D::Error> {
            String::deserialize(from)?.parse().map_err(de::Error::custom)
        }
    }
}
