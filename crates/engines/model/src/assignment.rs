//! A model's solution.

use alcuin_core::{Error, Result, ensure, quote};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::constraint::Var;
use crate::model::Model;

/// The values of a [`Model`]'s outputs, by their names. An array is one list, whatever its dimensions.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Assignment {
    pub(crate) outputs: IndexMap<String, Value>,
    /// The values of all the variables, if a search knew them. They spare the checker a search of its own.
    #[serde(skip)]
    pub(crate) completion: Vec<i64>,
}

impl PartialEq for Assignment {
    fn eq(&self, other: &Self) -> bool {
        self.outputs == other.outputs
    }
}

impl Assignment {
    /// The values of an output, if there is one of this name. False and true are 0 and 1.
    pub fn values(&self, name: &str) -> Option<Vec<i64>> {
        let value = self.outputs.get(name)?;
        let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        values.iter().map(|value| value.as_i64().or(value.as_bool().map(i64::from))).collect()
    }

    /// From the values of the [shown variables](Model::shown_variables), in order.
    pub(crate) fn of_shown(model: &Model, mut values: impl Iterator<Item = i64>) -> Self {
        let outputs = model.shown().iter().map(|output| {
            let own = values.by_ref().take(output.vars.len());
            let mut own =
                own.map(
                    |value| if output.is_boolean { Value::from(value != 0) } else { value.into() },
                );
            (
                output.name.clone(),
                if output.dimensions.is_empty() {
                    own.next().unwrap_or_default()
                } else {
                    own.collect()
                },
            )
        });
        Self { outputs: outputs.collect(), completion: Vec::new() }
    }

    /// From the values of all the variables.
    pub(crate) fn of_all(model: &Model, completion: Vec<i64>) -> Self {
        let shown = Self::of_shown(model, model.shown_variables().map(|var| completion[var.0]));
        Self { completion, ..shown }
    }

    /// Each shown variable, with its value.
    pub(crate) fn pairs(&self, model: &Model) -> Result<Vec<(Var, i64)>> {
        if let Some(stranger) = self
            .outputs
            .keys()
            .find(|&name| model.shown().iter().all(|output| output.name != *name))
        {
            return Err(Error::new(format!("{} is no output", quote(stranger))));
        }
        let mut pairs = Vec::new();
        for output in model.shown() {
            let values = self.values(&output.name).unwrap_or_default();
            ensure!(
                values.len() == output.vars.len(),
                "{} must have {} integers",
                quote(&output.name),
                output.vars.len()
            );
            pairs.extend(output.vars.iter().copied().zip(values));
        }
        Ok(pairs)
    }
}
