//! Making an [`Instance`], from a user's words or from a record.

use std::collections::BTreeMap;
use std::path::Path;

use itertools::Itertools;
use serde_json::Value;

use super::entry::Entry;
use super::instance::Instance;
use crate::describe::{FROM, MIXED};
use crate::ensure;
use crate::error::{Error, Result};
use crate::record::{Input, Record};
use crate::settings::Param;
use crate::source::Source;

type Open<'a> = &'a dyn Fn(&Path) -> Result<(Source, Input)>;

impl Entry {
    /// The instance that `name=value` words describe. A word sets a parameter or, failing that,
    /// a strategy's option; `STRATEGY.name` always means the option. Files are read now.
    pub fn instance(&self, words: impl IntoIterator<Item: AsRef<str>>) -> Result<Instance> {
        self.instance_with(&owned(words), None, &Input::open)
    }

    /// Like [`instance`](Self::instance), with a file of the user's own solutions, for
    /// [`Question::Check`](crate::Question::Check). Parameters that the solutions imply may be left out.
    pub fn to_check(
        &self,
        words: impl IntoIterator<Item: AsRef<str>>,
        from: &Path,
    ) -> Result<Instance> {
        self.instance_with(&owned(words), Some(from), &Input::open)
    }

    pub(crate) fn instance_with(
        &self,
        words: &[String],
        from: Option<&Path>,
        open: Open,
    ) -> Result<Instance> {
        let mut instance = Instance::blank(self);
        let (mut given, mut files) = (Vec::new(), Vec::new());
        for word in words {
            let (name, value) = word.split_once('=').ok_or_else(|| self.lacks_a_name(word))?;
            ensure!(!given.contains(&name), "{name} is given twice");
            given.push(name);
            let is_option = self.description.strategies().any(|info| info.option(name).is_some());
            match self.param(name) {
                Ok(param) if param.setting.is_file => files.push((param, value)),
                Ok(param) => param.set(&mut *instance.problem, &param.setting.parse(value)?)?,
                Err(_) if is_option => instance.options.push((name.to_owned(), value.to_owned())),
                Err(error) => return Err(error),
            }
        }
        for (param, path) in files {
            let (path, mut translations) = (Path::new(path), self.description.translations.iter());
            let translation = translations.find(|(name, _)| *name == param.setting.name);
            let opened = match translation
                .map(|(_, translate)| translate(&*instance.problem, path))
                .transpose()?
                .flatten()
            {
                Some(text) => Input::translated(path, text),
                None => open(path)?,
            };
            instance.read(param, opened)?;
        }
        if let Some(path) = from {
            let implied = instance.read_solutions(open(path)?, &|name| !given.contains(&name))?;
            given.extend(implied);
        }
        for param in self.description.params().filter(|param| param.required) {
            let (name, about) = (param.name, param.about);
            ensure!(given.contains(&name), "{} needs {name}= ({about})", self.name());
        }
        self.description.validate(&*instance.problem).map(|()| instance)
    }

    fn lacks_a_name(&self, word: &str) -> Error {
        let names = self.description.params().map(|param| format!("{}=", param.name)).join(" ");
        let file = self.first_file().filter(|_| Path::new(word).is_file());
        let advice = match file {
            Some(param) => format!("for a file, write {}={word}", param.setting.name),
            None => format!("{} takes: {names}", self.name()),
        };
        Error::new(format!("{word:?} is not name=value; {advice}"))
    }

    /// The instance that a record answers. An input that was too large to embed is read from
    /// where it was, or from beside the record, and must have the recorded hash.
    pub fn restore(&self, record: &Record) -> Result<Instance> {
        ensure!(record.problem() == self.name(), "this is a record of {}", record.problem());
        let mut instance = Instance::blank(self);
        let mut files = Vec::new();
        // An optional parameter that the record lacks was left out, whatever its default is now.
        for param in self.description.params().filter(|param| param.check(&Value::Null).is_ok()) {
            self.param(param.name)?.set(&mut *instance.problem, &Value::Null)?;
        }
        for (name, value) in
            record.params.iter().filter(|(name, _)| ![FROM, MIXED].contains(&name.as_str()))
        {
            let param = self.param(name)?;
            if !param.setting.is_file {
                param.setting.check(value)?;
                param.set(&mut *instance.problem, value)?;
            } else if !value.is_null() {
                files.push((param, name));
            }
        }
        for param in self.description.params().filter(|param| param.required) {
            let given = record.params.get(param.name).is_some_and(|value| !value.is_null());
            ensure!(given, "the record lacks the parameter {}", param.name);
        }
        for (param, name) in files {
            instance.read(param, Input::restore(record, name)?)?;
        }
        if record.params.contains_key(FROM) {
            let mixed = record.params.get(MIXED).and_then(|names| names.as_array());
            let is_mixed = |name: &str| mixed.into_iter().flatten().any(|mixed| mixed == name);
            instance.read_solutions(Input::restore(record, FROM)?, &is_mixed)?;
        }
        self.description.validate(&*instance.problem).map(|()| instance)
    }
}

impl Instance {
    fn blank(entry: &Entry) -> Self {
        Self {
            entry: entry.clone(),
            problem: entry.description.defaults.duplicate(),
            inputs: BTreeMap::new(),
            options: Vec::new(),
            warnings: Vec::new(),
            submitted: None,
        }
    }

    fn read(&mut self, param: &Param, (source, input): (Source, Input)) -> Result<()> {
        param.read(&mut *self.problem, &source)?;
        self.warnings.extend(source.warnings());
        self.inputs.insert(param.setting.name, input);
        Ok(())
    }

    fn read_solutions(
        &mut self,
        (source, input): (Source, Input),
        is_free: &dyn Fn(&str) -> bool,
    ) -> Result<Vec<&'static str>> {
        let (submitted, implied) =
            self.entry.description.read_solutions(&mut *self.problem, &source, is_free)?;
        self.submitted = Some(submitted);
        self.warnings.extend(source.warnings());
        self.inputs.insert(FROM, input);
        Ok(implied)
    }
}

fn owned(words: impl IntoIterator<Item: AsRef<str>>) -> Vec<String> {
    words.into_iter().map(|word| word.as_ref().to_owned()).collect()
}
