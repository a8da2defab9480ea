//! A problem with its type erased: values cross this boundary as JSON.

use std::fmt;
use std::sync::Arc;

use alcuin_draw::Picture;
use indexmap::IndexMap;
use serde_json::Value;

use crate::answer::Answer;
use crate::check::Listing;
use crate::describe::{Access, Describe};
use crate::ensure;
use crate::error::{Error, ErrorKind, Result};
use crate::instance::Style;
use crate::job::Stream;
use crate::kind::Kind;
use crate::options::Options;
use crate::problem::Problem;
use crate::record::{Json, Record};
use crate::run::Run;
use crate::setting::Setting;
use crate::source::Source;
use crate::strategy::StrategyCard;
use crate::suggest::unknown;
use crate::terms::{Evidence, Question};
use crate::verify::{recheck, verify};

/// A problem in a [`Catalog`](crate::Catalog), made by [`Describe::finish`].
///
/// It displays as its explanation, and serialises as the same in fields.
#[derive(Clone)]
pub struct Entry {
    pub(crate) card: Arc<Card>,
    pub(crate) defaults: Arc<dyn Erased>,
}

/// All about a problem that does not depend on its type.
pub(crate) struct Card {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) rules: &'static str,
    pub(crate) nouns: [&'static str; 2],
    pub(crate) counted: Option<[&'static str; 2]>,
    pub(crate) questions: Vec<Question>,
    pub(crate) params: Vec<Setting>,
    pub(crate) strategies: Vec<StrategyCard>,
    pub(crate) has_picture: bool,
    pub(crate) equivalences: Vec<(&'static str, &'static str)>,
    pub(crate) exports: Vec<&'static str>,
    pub(crate) known: Vec<(&'static str, &'static str)>,
    pub(crate) samples: Vec<(&'static str, &'static str)>,
}

impl Entry {
    pub(crate) fn new<P: Problem>(describe: Describe<P>) -> Self {
        let card = Card {
            name: describe.name,
            about: describe.about,
            rules: describe.rules,
            nouns: describe.nouns,
            counted: describe.counted,
            questions: describe.questions.clone(),
            params: describe.params.iter().map(|param| param.setting.clone()).collect(),
            strategies: describe.strategies.iter().map(|strategy| strategy.card.clone()).collect(),
            has_picture: describe.picture.is_some(),
            equivalences: describe.equivalences.iter().flat_map(|kin| kin.names.clone()).collect(),
            exports: describe.exports.iter().map(|export| export.format).collect(),
            known: describe.known.clone(),
            samples: describe.samples.clone(),
        };
        let problem = describe.defaults.clone();
        let defaults = Typed { problem, describe: Arc::new(describe), listing: None };
        Self { card: Arc::new(card), defaults: Arc::new(defaults) }
    }

    /// The problem's name.
    pub fn name(&self) -> &str {
        self.card.name
    }

    /// One line about it.
    pub fn about(&self) -> &str {
        self.card.about
    }

    /// What one solution is called, or what several are.
    pub fn noun(&self, plural: bool) -> &str {
        self.card.nouns[usize::from(plural)]
    }

    /// What `count` counts, one or several.
    pub fn counted(&self, plural: bool) -> &str {
        self.card.counted.unwrap_or(self.card.nouns)[usize::from(plural)]
    }

    /// The verbs of the command line that it has: its questions, and perhaps `draw` and `export`.
    pub fn verbs(&self) -> Vec<String> {
        let others = [("draw", self.card.has_picture), ("export", !self.card.exports.is_empty())];
        let others = others.into_iter().filter(|(_, has)| *has).map(|(verb, _)| verb.to_owned());
        self.card.questions.iter().map(Question::to_string).chain(others).collect()
    }

    /// The names of its strategies.
    pub fn strategies(&self) -> impl Iterator<Item = &str> {
        self.card.strategies.iter().map(|card| card.name)
    }

    /// Whether a strategy has the option that `name` or `STRATEGY.name` refers to.
    pub fn has_option(&self, strategy: &str, name: &str) -> bool {
        self.card.strategies.iter().any(|card| card.name == strategy && card.option(name).is_some())
    }

    /// Whether it has a parameter of this name.
    pub fn has_parameter(&self, name: &str) -> bool {
        self.card.params.iter().any(|setting| setting.name == name)
    }

    /// Whether it has a parameter of this name that takes integers.
    pub fn is_integer(&self, parameter: &str) -> bool {
        let is_integer =
            |setting: &Setting| matches!(setting.kind, Kind::Integer { .. } | Kind::Other);
        self.card.params.iter().any(|setting| setting.name == parameter && is_integer(setting))
    }
}

impl fmt::Debug for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Entry").field(&self.name()).finish()
    }
}

/// An enumeration's lines: how they are written, and where they go.
pub(crate) type Lines<'a> = (Style, &'a mut dyn FnMut(&str) -> bool);

/// An instance of some problem. Parameters go by their place in [`Card::params`].
pub(crate) trait Erased: Send + Sync {
    fn duplicate(&self) -> Box<dyn Erased>;
    fn set(&mut self, param: usize, value: &Value) -> Result<()>;
    fn read(&mut self, param: usize, source: &Source) -> Result<()>;
    /// Reads solutions to check, and returns the parameters that the first one implies.
    fn read_solutions(&mut self, source: &Source) -> Result<Vec<(&'static str, usize)>>;
    /// Every parameter's value, with null for files.
    fn params(&self) -> IndexMap<String, Value>;
    fn validate(&self) -> Result<()>;
    fn has_objective(&self) -> bool;
    fn value_unit(&self) -> &'static str;
    /// Whether the strategy that would answer suits the instance; `None` if none would.
    fn is_suited(&self, question: Question, run: &Run) -> Option<bool>;
    fn accepts(&self, question: Question, run: &Run) -> Result<()>;
    fn answer(&self, question: Question, run: &Run, lines: Option<Lines>) -> Result<Answer<Json>>;
    fn verify(&self, record: &Record, run: &Run) -> Result<()>;
    /// Whether the solution has the right shape, and yet the checker refuses it.
    fn breaks_a_rule(&self, solution: &Json) -> bool;
    fn text(&self, solution: &Json) -> Result<String>;
    fn picture(&self, solution: &Json) -> Result<Picture>;
    fn export(&self, format: &str, options: &[(String, String)]) -> Result<String>;
}

struct Typed<P: Problem> {
    describe: Arc<Describe<P>>,
    problem: P,
    /// The user's own solutions, if those are to be checked.
    listing: Option<Arc<Listing<Json>>>,
}

impl<P: Problem> Typed<P> {
    /// Renderers may trust their solutions, so those from outside are checked first.
    fn checked(&self, solution: &Json) -> Result<P::Solution> {
        let solution = solution.parse().and_then(|one| self.problem.check(&one).map(|()| one));
        solution.map_err(|error| error.of_kind(ErrorKind::Broken))
    }

    fn render(&self, solution: &P::Solution, style: Style) -> Result<String> {
        match self.describe.text.filter(|_| style == Style::Text) {
            Some(render) => Ok(render(&self.problem, solution)),
            None => Ok(Json::of(solution)?.to_string()),
        }
    }
}

impl<P: Problem> Erased for Typed<P> {
    fn duplicate(&self) -> Box<dyn Erased> {
        let (describe, listing) = (self.describe.clone(), self.listing.clone());
        Box::new(Self { describe, problem: self.problem.clone(), listing })
    }

    fn set(&mut self, param: usize, value: &Value) -> Result<()> {
        match &self.describe.params[param].access {
            Access::Value { set, .. } => set(&mut self.problem, value),
            Access::File(_) => unreachable!("files are read, not set"),
        }
    }

    fn read(&mut self, param: usize, source: &Source) -> Result<()> {
        match &self.describe.params[param].access {
            Access::File(read) => read(&mut self.problem, source),
            Access::Value { .. } => unreachable!("values are set, not read"),
        }
    }

    fn read_solutions(&mut self, source: &Source) -> Result<Vec<(&'static str, usize)>> {
        let (checking, name) = (&self.describe.checking, self.describe.name);
        let read = checking.reader.ok_or_else(|| Error::new(format!("{name} has no check")))?;
        let listing = read(&self.problem, source)?;
        let (_, first) =
            listing.first().ok_or_else(|| source.error(1, "there is no solution here"))?;
        let implied = checking.inferences.iter().map(|(name, read)| (*name, read(first))).collect();
        let listing = listing.iter().map(|(line, solution)| Ok((*line, Json::of(solution)?)));
        self.listing = Some(Arc::new(listing.collect::<Result<_>>()?));
        Ok(implied)
    }

    fn params(&self) -> IndexMap<String, Value> {
        let mut copy = None;
        let values = self.describe.params.iter().map(|param| {
            let value = match &param.access {
                Access::Value { get, .. } => get(copy.get_or_insert_with(|| self.problem.clone())),
                Access::File(_) => Value::Null,
            };
            (param.setting.name.to_owned(), value)
        });
        values.collect()
    }

    fn validate(&self) -> Result<()> {
        self.describe.validate(&self.problem)
    }

    fn value_unit(&self) -> &'static str {
        (self.describe.value_unit)(&self.problem)
    }

    fn has_objective(&self) -> bool {
        self.problem.objective().is_some()
    }

    fn is_suited(&self, question: Question, run: &Run) -> Option<bool> {
        let strategy = self.describe.choose(&self.problem, question, run).ok()?;
        strategy.card.takes(&run.options).then(|| (strategy.suits)(&self.problem, question))
    }

    fn accepts(&self, question: Question, run: &Run) -> Result<()> {
        run.up_to
            .iter()
            .try_for_each(|sum| self.describe.equivalence(&self.problem, sum).map(drop))?;
        self.describe.choose(&self.problem, question, run)?.card.settle_for(run).map(drop)
    }

    fn answer(&self, question: Question, run: &Run, lines: Option<Lines>) -> Result<Answer<Json>> {
        if let (Question::Check, Some(listing)) = (question, &self.listing) {
            return self.describe.check(&self.problem, listing, run);
        }
        let answer = match lines {
            Some((style, each)) => {
                let line = &|solution: &P::Solution| self.render(solution, style);
                let stream = Stream { line, sink: &mut |found| each(&found.line) };
                self.describe.answer(&self.problem, question, run, Some(stream))
            }
            None => self.describe.answer(&self.problem, question, run, None),
        };
        answer?.convert(|_, solution| Json::of(solution))
    }

    fn verify(&self, record: &Record, run: &Run) -> Result<()> {
        let answer = record.answer().convert(|index, solution| {
            self.checked(solution).map_err(|error| error.at(format_args!("solution {}", index + 1)))
        })?;
        if answer.question == Question::Check {
            let run = Run { up_to: answer.up_to.clone(), ..run.clone() };
            return recheck(record.answer(), &self.answer(Question::Check, &run, None)?)
                .map_err(Error::broken);
        }
        verify(&self.describe, &self.problem, &answer).map_err(Error::broken)?;
        if answer.claims().any(|(_, evidence)| evidence == Evidence::Proof) {
            return self.describe.verify_proof(&self.problem, record, run).map_err(Error::broken);
        }
        ensure!(run.proof.is_none(), "a proof is given, but the record rests on none");
        Ok(())
    }

    fn breaks_a_rule(&self, solution: &Json) -> bool {
        solution.parse().is_ok_and(|solution| self.problem.check(&solution).is_err())
    }

    fn text(&self, solution: &Json) -> Result<String> {
        self.render(&self.checked(solution)?, Style::Text)
    }

    fn picture(&self, solution: &Json) -> Result<Picture> {
        let none = || Error::new(format!("{} has no picture", self.describe.name));
        Ok(self.describe.picture.ok_or_else(none)?(&self.problem, &self.checked(solution)?))
    }

    fn export(&self, format: &str, options: &[(String, String)]) -> Result<String> {
        let exports = self.describe.exports.iter();
        let export = exports.clone().find(|export| export.format == format);
        let export = export.ok_or_else(|| unknown("format", format, exports.map(|e| e.format)))?;
        let options = match export.strategy {
            Some(place) => self.describe.strategies[place].card.settle(options)?,
            None => Options::default(),
        };
        (export.write)(&self.problem, &options)
    }
}
