//! An entry's explanation, for people and for programs.

use std::fmt::{self, Display, Formatter};

use itertools::Itertools;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::entry::Entry;
use crate::json::word;
use crate::program::program_name;
use crate::settings::Setting;

const WIDTH: usize = 88;

impl Display for Entry {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let description = &self.description;
        writeln!(f, "{}: {}", description.name, description.about)?;
        for paragraph in description.rules.lines() {
            writeln!(f, "\n{}", textwrap::fill(paragraph, WIDTH))?;
        }
        section(f, "Parameters", description.params().map(setting_row))?;
        let strategies = description.strategies().map(|strategy| {
            let scope = strategy.scope.map(|scope| format!(" Serves {scope}."));
            (strategy.name.to_owned(), format!("{}.{}", strategy.about, scope.unwrap_or_default()))
        });
        section(f, "Strategies", strategies)?;
        for strategy in description.strategies() {
            let title = format!("Options of {}", strategy.name);
            section(f, &title, strategy.options.iter().map(setting_row))?;
        }
        let equivalences = self.equivalences();
        let rows = equivalences.map(|(name, about)| (name.to_string(), format!("{about}.")));
        section(f, "Equivalences, for --up-to", rows)?;
        let verbs = self.verbs().into_iter().map(|verb| match verb.as_str() {
            "export" => format!("export (as {})", self.export_formats().join(", ")),
            _ => verb,
        });
        writeln!(f, "\nVerbs\n  {}", verbs.collect::<Vec<_>>().join(", "))?;
        if let Some(example) = self.example() {
            writeln!(f, "\nExample\n  {example}")?;
            for (name, text) in
                description.samples.iter().filter(|(name, _)| example.contains(name))
            {
                write!(f, "\n  where {name} is:\n{}", textwrap::indent(text, "    "))?;
            }
        }
        Ok(())
    }
}

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let description = &self.description;
        let strategies = description.strategies().map(|strategy| {
            json!({
                "name": strategy.name,
                "about": strategy.about,
                "revision": strategy.revision,
                "serves": strategy.scope,
                "options": strategy.options.iter().map(setting_fields).collect::<Value>(),
            })
        });
        let equivalences =
            self.equivalences().map(|(name, about)| json!({ "name": name, "about": about }));
        let fields = json!({
            "problem": description.name,
            "about": description.about,
            "heading": self.heading(),
            "rules": description.rules,
            "verbs": self.verbs(),
            "params": description.params().map(setting_fields).collect::<Value>(),
            "strategies": strategies.collect::<Value>(),
            "equivalences": equivalences.collect::<Value>(),
            "exports": self.export_formats(),
            "example": self.example(),
        });
        fields.serialize(to)
    }
}

impl Entry {
    fn equivalences(&self) -> impl Iterator<Item = &(&'static str, &'static str)> {
        self.description.equivalences.iter().flat_map(|kin| &kin.names)
    }

    fn export_formats(&self) -> Vec<&str> {
        self.description.exports.iter().map(|export| export.format).unique().collect()
    }

    fn example(&self) -> Option<String> {
        let mut words: Vec<_> = self.description.known.first()?.0.split(' ').collect();
        words.insert(1, self.description.name);
        Some(format!("{} {}", program_name(), words.join(" ")))
    }
}

fn section(
    f: &mut Formatter,
    title: &str,
    rows: impl Iterator<Item = (String, String)>,
) -> fmt::Result {
    let rows: Vec<_> = rows.collect();
    let Some(widest) = rows.iter().map(|(name, _)| name.len()).max() else { return Ok(()) };
    writeln!(f, "\n{title}")?;
    let hanging = " ".repeat(widest + 4);
    rows.iter().try_for_each(|(name, text)| {
        let lead = format!("  {name:widest$}  ");
        let layout =
            textwrap::Options::new(WIDTH).initial_indent(&lead).subsequent_indent(&hanging);
        writeln!(f, "{}", textwrap::fill(text, layout))
    })
}

fn setting_row(setting: &Setting) -> (String, String) {
    let default = match &setting.default {
        _ if setting.required => "Required".to_owned(),
        Value::Null => "Optional".to_owned(),
        value => format!("Default: {}", word(value)),
    };
    (format!("{}=", setting.name), format!("{}: {}. {default}.", setting.about, setting.values()))
}

fn setting_fields(setting: &Setting) -> Value {
    json!({
        "name": setting.name,
        "about": setting.about,
        "values": setting.values(),
        "required": setting.required,
        "default": (!setting.required).then_some(&setting.default),
    })
}
