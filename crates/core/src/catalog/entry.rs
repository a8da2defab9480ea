//! One problem of a catalogue.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use crate::describe::{Describe, Description};
use crate::error::{Error, Result};
use crate::problem::Problem;
use crate::settings::{Kind, Param, Setting};
use crate::terms::Question;

/// A problem in a [`Catalog`](crate::Catalog), made by [`Describe::finish`].
///
/// It displays as its explanation, and serialises as the same in fields.
#[derive(Clone)]
pub struct Entry {
    pub(crate) description: Arc<Description>,
    heading: Option<&'static str>,
    pub(super) extensions: &'static [&'static str],
}

impl<P: Problem> Describe<P> {
    /// Forgets the problem's type, so that it can stand in a [`Catalog`](crate::Catalog).
    pub fn finish(self) -> Entry {
        Entry::new(self.description)
    }
}

impl Entry {
    fn new(description: Box<Description>) -> Self {
        Self { description: description.into(), heading: None, extensions: &[] }
    }

    /// Puts it under a heading in the list of problems.
    #[must_use]
    pub fn listed_under(self, heading: &'static str) -> Self {
        Self { heading: Some(heading), ..self }
    }

    /// Says how the names of its files usually end, such as `dlx`. These are the files of its first
    /// [file parameter](Describe::file). A user who gives one in place of a problem is told what to type.
    #[must_use]
    pub fn with_extensions(self, extensions: &'static [&'static str]) -> Self {
        Self { extensions, ..self }
    }

    /// The heading that it is [listed under](Self::listed_under).
    pub fn heading(&self) -> Option<&str> {
        self.heading
    }

    /// The problem's name.
    pub fn name(&self) -> &str {
        self.description.name
    }

    /// One line about it.
    pub fn about(&self) -> &str {
        self.description.about
    }

    /// What one solution is called, or what several are.
    pub fn noun(&self, plural: bool) -> &str {
        self.description.nouns[usize::from(plural)]
    }

    /// What `count` counts, one or several.
    pub fn counted(&self, plural: bool) -> &str {
        self.description.counted.unwrap_or(self.description.nouns)[usize::from(plural)]
    }

    /// The verbs of the command line that it has: its questions, and perhaps `draw` and `export`.
    pub fn verbs(&self) -> Vec<String> {
        let others = [
            ("draw", self.description.picture.is_some()),
            ("export", !self.description.exports.is_empty()),
        ];
        let others = others.into_iter().filter(|(_, has)| *has).map(|(verb, _)| verb.to_owned());
        self.description.questions.iter().map(Question::to_string).chain(others).collect()
    }

    /// Its own [commands](Describe::command): each one's verb, and a line about it.
    pub fn commands(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.description.commands.iter().map(|&(verb, about, _)| (verb, about))
    }

    /// Runs one of those, if it has this verb.
    pub fn run_command(
        &self,
        verb: &str,
        words: &[String],
        out: &mut dyn std::io::Write,
    ) -> Option<Result<()>> {
        self.description
            .commands
            .iter()
            .find(|command| command.0 == verb)
            .map(|command| command.2(words, out))
    }

    /// The names of its strategies.
    pub fn strategies(&self) -> impl Iterator<Item = &str> {
        self.description.strategies().map(|info| info.name)
    }

    /// Whether a strategy has the option that `name` or `STRATEGY.name` refers to.
    pub fn has_option(&self, strategy: &str, name: &str) -> bool {
        self.description
            .strategies()
            .any(|info| info.name == strategy && info.option(name).is_some())
    }

    /// Whether it has a parameter of this name.
    pub fn has_parameter(&self, name: &str) -> bool {
        self.description.params().any(|setting| setting.name == name)
    }

    /// Whether it has a parameter of this name that names a file.
    pub fn is_file(&self, parameter: &str) -> bool {
        self.description.params().any(|setting| setting.name == parameter && setting.is_file)
    }

    /// Whether it has a parameter of this name that takes integers.
    pub fn is_integer(&self, parameter: &str) -> bool {
        let is_integer =
            |setting: &Setting| matches!(setting.kind, Kind::Integer { .. } | Kind::Other);
        self.description.params().any(|setting| setting.name == parameter && is_integer(setting))
    }

    pub(super) fn first_file(&self) -> Option<&Param> {
        self.description.views.params.iter().find(|param| param.setting.is_file)
    }

    pub(super) fn param(&self, name: &str) -> Result<&Param> {
        let params = &self.description.views.params;
        params.iter().find(|param| param.setting.name == name).ok_or_else(|| {
            let options = self.description.strategies().flat_map(|info| &info.options);
            let names = self.description.params().chain(options).map(|setting| setting.name);
            Error::unknown("parameter", name, names.unique())
        })
    }
}

impl fmt::Debug for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Entry").field(&self.name()).finish()
    }
}
