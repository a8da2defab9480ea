//! The values of a strategy's options.

use indexmap::IndexMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::{Error, Result};
use crate::json::word;

/// The values of a strategy's options, with the defaults spelled out.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Options(pub(crate) IndexMap<String, Value>);

impl Options {
    /// The value of an option declared with [`Describe::option`](crate::Describe::option).
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Result<T> {
        let value = self.0.get(name).and_then(|value| T::deserialize(value).ok());
        value.ok_or_else(|| Error::fault(format!("it has no option {name:?} of the type read")))
    }

    /// Each option that has a value, as a user would give it.
    pub(crate) fn words(&self) -> Vec<(String, String)> {
        let given = self.0.iter().filter(|(_, value)| !value.is_null());
        given.map(|(name, value)| (name.clone(), word(value))).collect()
    }
}
