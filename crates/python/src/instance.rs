//! Instances and records, as Python objects.

use std::path::PathBuf;
use std::sync::Arc;

use alcuin::draw::Picture;
use alcuin::{Claim, Error, Question, Reason, Style, catalog, ensure};
use pyo3::prelude::*;

use crate::errors::{detached, exception};
use crate::search::Search;
use crate::settings::Settings;

#[pyclass(frozen, module = "alcuin._native")]
pub(crate) struct Record(Arc<alcuin::Record>);

impl From<alcuin::Record> for Record {
    fn from(record: alcuin::Record) -> Self {
        Self(Arc::new(record))
    }
}

#[pymethods]
impl Record {
    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf) -> PyResult<Vec<Self>> {
        detached(py, || Ok(alcuin::Record::open(path)?.into_iter().map(Self::from).collect()))
    }

    fn json(&self) -> String {
        self.0.to_string()
    }

    /// The name of the file, beside it, from which it goes on.
    fn table(&self) -> Option<PathBuf> {
        self.0.table()
    }

    fn instance(&self, py: Python<'_>) -> PyResult<Instance> {
        let restore = || catalog().find(self.0.problem())?.restore(&self.0);
        let instance = detached(py, || restore().map_err(|error| error.at(self.0.origin())))?;
        Ok(Instance(Arc::new(instance)))
    }
}

#[pyclass(frozen, module = "alcuin._native")]
pub(crate) struct Instance(Arc<alcuin::Instance>);

#[pymethods]
impl Instance {
    /// `keep` gets the bytes of a large input that has no file, and says where it put them.
    #[new]
    fn new(
        py: Python<'_>,
        problem: &str,
        words: Vec<String>,
        solutions: Option<PathBuf>,
        keep: &Bound<'_, PyAny>,
    ) -> PyResult<Self> {
        let mut instance = detached(py, || {
            let catalog = catalog();
            let entry = catalog.find(problem)?;
            match solutions {
                Some(path) => entry.to_check(words, &path),
                None => entry.instance(words),
            }
        })?;
        let saved = instance.save_piped_inputs(|_, bytes| {
            let path = keep.call1((bytes,)).and_then(|path| path.extract::<PathBuf>());
            path.map_err(|cause| Error::new(cause.to_string()))
        });
        saved.map_err(exception)?;
        Ok(Self(Arc::new(instance)))
    }

    fn warnings(&self) -> Vec<String> {
        self.0.warnings().to_vec()
    }

    fn export(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        detached(py, || self.0.export(format))
    }

    fn can_draw(&self) -> bool {
        self.0.entry().verbs().iter().any(|verb| verb == "draw")
    }

    /// A picture of the first so many of a record's solutions.
    fn svg(&self, py: Python<'_>, record: &Record, most: usize) -> PyResult<String> {
        detached(py, || {
            let mut panels = Vec::new();
            for (number, solution) in (1..).zip(record.0.answer().solutions()).take(most) {
                panels.push((format!("#{number}"), self.0.picture(solution)?));
            }
            ensure!(!panels.is_empty(), "there is no solution to draw");
            let picture =
                if panels.len() == 1 { panels.remove(0).1 } else { Picture::sheet(panels) };
            Ok(picture.to_svg())
        })
    }

    fn ask(&self, question: &str, settings: Settings, from: Option<&Record>) -> PyResult<Search> {
        let question: Question = question.parse().map_err(exception)?;
        let (instance, from) = (self.0.clone(), from.map(|record| record.0.clone()));
        Search::start(&settings, move |run, sink| {
            let (name, verbs) = (instance.entry().name(), instance.entry().verbs());
            let verb = if question == Question::Estimate { Question::Count } else { question };
            let has = verbs.contains(&verb.to_string());
            ensure!(has, "{name} has no {verb}; it has: {}", verbs.join(", "));
            let run = from.iter().fold(run, |run, record| run.resume(record));
            match question {
                Question::Enumerate => instance.enumerate(&run, Style::Json, sink),
                Question::Sample => instance.sample_solutions(&run, Style::Json, sink),
                _ => instance.answer(question, &run),
            }
        })
    }

    fn merge(&self, records: Vec<PyRef<'_, Record>>, settings: Settings) -> PyResult<Search> {
        let records: Vec<_> = records.iter().map(|record| record.0.clone()).collect();
        let instance = self.0.clone();
        Search::start(&settings, move |run, _| {
            instance.merge(records.iter().map(|record| Ok((**record).clone())), &run)
        })
    }

    /// It ends with the record itself, unless a check fails or is cut short.
    fn verify(
        &self,
        record: &Record,
        deep: bool,
        sample: Option<u32>,
        settings: Settings,
    ) -> PyResult<Search> {
        let (instance, record) = (self.0.clone(), record.0.clone());
        Search::start(&settings, move |run, _| {
            instance.verify(&record, &run)?;
            let answer = record.answer();
            if sample.is_some() || (deep && answer.reason() == Some(Reason::Shard)) {
                instance.redo_shards(&record, sample.unwrap_or(u32::MAX), &run)?;
            } else if deep && answer.question() != Question::Check {
                ensure!(
                    answer.reason().is_none() || answer.evidence(Claim::Optimal).is_some(),
                    "it is incomplete, so no search can vouch for its count or its bounds"
                );
                if let Some(reason) = instance.redo(&record, &run)?.answer().reason() {
                    return Err(Error::new(format!("it was not redone to the end: {reason}")));
                }
            }
            Ok((*record).clone())
        })
    }
}
