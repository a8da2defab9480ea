//! A problem's parameter, and how it gets into an instance.

use serde_json::Value;

use super::setting::Setting;
use crate::erased::AnyProblem;
use crate::error::Result;
use crate::source::Source;

type Getter = dyn Fn(&mut dyn AnyProblem) -> Value + Send + Sync;
type Setter<V> = dyn Fn(&mut dyn AnyProblem, &V) -> Result<()> + Send + Sync;

pub(crate) struct Param {
    pub(crate) setting: Setting,
    pub(crate) access: Access,
}

pub(crate) enum Access {
    Value { get: Box<Getter>, set: Box<Setter<Value>> },
    File(Box<Setter<Source>>),
}

impl Param {
    /// Its value, unless it is a file. An author gives one accessor for reading and writing, so this
    /// takes a copy of the instance.
    pub(crate) fn value(&self, copy: &mut dyn AnyProblem) -> Option<Value> {
        match &self.access {
            Access::Value { get, .. } => Some(get(copy)),
            Access::File(_) => None,
        }
    }

    pub(crate) fn set(&self, problem: &mut dyn AnyProblem, value: &Value) -> Result<()> {
        match &self.access {
            Access::Value { set, .. } => set(problem, value),
            Access::File(_) => self.setting.check(value),
        }
    }

    pub(crate) fn read(&self, problem: &mut dyn AnyProblem, source: &Source) -> Result<()> {
        match &self.access {
            Access::File(read) => read(problem, source),
            Access::Value { .. } => unreachable!("values are set, not read"),
        }
    }
}
