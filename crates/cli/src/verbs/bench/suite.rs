//! What is to be compared, as the command line or a TOML file says it.

use std::path::Path;
use std::time::Duration;

use alcuin_core::{Error, Question, Result, Source, ensure};
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;
use toml::Spanned;

use super::flags::Bench;
use crate::flags::{bytes, duration};

#[derive(Default)]
pub(super) struct Suite {
    pub(super) parts: Vec<Part>,
    pub(super) seeds: Option<u32>,
    pub(super) threads: Option<usize>,
    pub(super) time_limit: Option<Duration>,
    pub(super) memory_limit: Option<u64>,
}

/// One problem's instances and contenders.
pub(super) struct Part {
    pub(super) question: Question,
    pub(super) problem: String,
    pub(super) up_to: Option<String>,
    /// Each name with its values. A parameter's value may be a range.
    pub(super) settings: Vec<(String, Vec<String>)>,
    /// Its file and line, if it has those.
    pub(super) place: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct File {
    seeds: Option<Spanned<u32>>,
    threads: Option<usize>,
    time_limit: Option<Spanned<Value>>,
    memory_limit: Option<Spanned<Value>>,
    bench: Vec<Table>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Table {
    verb: Spanned<String>,
    problem: Spanned<String>,
    up_to: Option<String>,
    /// A list is varied.
    #[serde(default)]
    with: IndexMap<String, Value>,
}

impl Suite {
    pub(super) fn of_flags(asked: &Bench, problem: &str) -> Result<Self> {
        let fixed = asked
            .words
            .iter()
            .map(|word| split(word).map(|(name, value)| (name, vec![value.to_owned()])));
        let varied = asked.vary.iter().map(|word| {
            let (name, values) = split(word)?;
            let mut reader =
                csv::ReaderBuilder::new().has_headers(false).from_reader(values.as_bytes());
            let values = reader.records().next().and_then(|values| values.ok()).unwrap_or_default();
            Ok((name, values.iter().map(str::to_owned).collect()))
        });
        let strategy =
            asked.strategy.iter().map(|name| Ok(("strategy".to_owned(), vec![name.clone()])));
        let part = Part {
            question: question(&asked.verb)?,
            problem: problem.to_owned(),
            up_to: asked.up_to.clone(),
            settings: fixed.chain(varied).chain(strategy).collect::<Result<_>>()?,
            place: None,
        };
        Ok(Self { parts: vec![part], ..Self::default() })
    }

    pub(super) fn open(path: &Path) -> Result<Self> {
        let is_verb = !path.exists() && path.to_str().is_some_and(|word| question(word).is_ok());
        ensure!(!is_verb, "bench {} needs a problem", path.display());
        let suite = Self::read(&Source::open(path)?)?;
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let moved = folder.map_or(Ok(()), std::env::set_current_dir);
        moved.map(|()| suite).map_err(|cause| Error::new(format!("{}: {cause}", path.display())))
    }

    fn read(source: &Source) -> Result<Self> {
        fn limit<T>(
            source: &Source,
            value: Option<Spanned<Value>>,
            parse: fn(&str) -> Result<T, String>,
        ) -> Result<Option<T>> {
            let parsed = |value: Spanned<Value>| {
                parse(&word(value.get_ref()))
                    .map_err(|cause| source.error_at(value.span().start, cause))
            };
            value.map(parsed).transpose()
        }
        let file: File = source.toml()?;
        if let Some(seeds) = file.seeds.as_ref().filter(|seeds| *seeds.get_ref() == 0) {
            return Err(source.error_at(seeds.span().start, "seeds must be at least 1"));
        } else if file.bench.is_empty() {
            return Err(source.error(1, "there is no [[bench]]"));
        }
        let part = |Table { verb, problem, up_to, with }| {
            let values = |value: Value| {
                value
                    .as_array()
                    .map_or_else(|| vec![word(&value)], |all| all.iter().map(word).collect())
            };
            Ok(Part {
                question: question(verb.get_ref())
                    .map_err(|cause| source.error_at(verb.span().start, cause))?,
                place: Some(format!(
                    "{}, line {}",
                    source.name(),
                    source.line_of(problem.span().start)
                )),
                problem: problem.into_inner(),
                up_to,
                settings: with.into_iter().map(|(name, value)| (name, values(value))).collect(),
            })
        };
        Ok(Self {
            parts: file.bench.into_iter().map(part).collect::<Result<_>>()?,
            seeds: file.seeds.map(Spanned::into_inner),
            threads: file.threads,
            time_limit: limit(source, file.time_limit, duration)?,
            memory_limit: limit(source, file.memory_limit, bytes)?,
        })
    }
}

fn question(verb: &str) -> Result<Question> {
    const VERBS: [&str; 4] = ["solve", "count", "enumerate", "explore"];
    if VERBS.contains(&verb) { verb.parse() } else { Err(Error::unknown("verb", verb, VERBS)) }
}

fn split(word: &str) -> Result<(String, &str)> {
    let (name, value) =
        word.split_once('=').ok_or_else(|| Error::new(format!("{word:?} is not name=value")))?;
    Ok((name.to_owned(), value))
}

fn word(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_suite_is_read_or_refused_at_a_line() {
        let suite = "seeds = 2\ntime-limit = '1s'\n[[bench]]\nverb = 'count'\nproblem = 'p'\n\
                     with = { size = [3, '4..5'], 'é' = true }\n";
        assert!(Suite::read(&Source::new("f", suite)).is_ok());
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let mut letters: Vec<_> = suite.chars().collect();
            let pool: Vec<_> = "[]{}=,.'\"#\n\r 09-é".chars().collect();
            for _ in 0..2 {
                let place = random.usize(..letters.len());
                letters[place] = pool[random.usize(..pool.len())];
            }
            if let Err(error) = Suite::read(&Source::new("f", String::from_iter(letters))) {
                assert!(error.to_string().starts_with("f, line "), "{error}");
            }
        }
    }
}
