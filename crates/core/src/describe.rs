//! The builder that ties a problem's rules to its parameters, strategies and pictures.

use std::ops::{ControlFlow, RangeInclusive};

use alcuin_draw::Picture;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::answer::{Answer, Worth};
use crate::check::Checking;
use crate::entry::Entry;
use crate::equivalence::Equivalences;
use crate::error::{Error, Result};
use crate::fact::Fact;
use crate::job::{Job, Stream};
use crate::kind::Kind;
use crate::options::Options;
use crate::problem::Problem;
use crate::run::Run;
use crate::setting::Setting;
use crate::source::Source;
use crate::strategy::{Strategy, StrategyCard};
use crate::terms::Question;

/// A problem with all that goes with it. Ask it questions from Rust with [`solve`](Self::solve),
/// [`count`](Self::count) and [`enumerate`](Self::enumerate), or [`finish`](Self::finish) it for
/// a catalogue.
///
/// Some methods qualify what was added last: `within` a parameter or an option, `required` a
/// parameter, `never_restored` an option, and `serves`, `suits`, `revision`, `option` and `proves`
/// a strategy. They panic if there is no such thing yet.
#[must_use]
pub struct Describe<P: Problem> {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) rules: &'static str,
    pub(crate) nouns: [&'static str; 2],
    pub(crate) counted: Option<[&'static str; 2]>,
    pub(crate) value_unit: fn(&P) -> &'static str,
    pub(crate) defaults: P,
    pub(crate) questions: Vec<Question>,
    pub(crate) params: Vec<Param<P>>,
    pub(crate) strategies: Vec<Strategy<P>>,
    pub(crate) facts: Vec<(&'static str, View<P, Fact>)>,
    pub(crate) outcome: Option<View<P, &'static str>>,
    pub(crate) text: Option<View<P, String>>,
    pub(crate) picture: Option<View<P, Picture>>,
    pub(crate) equivalences: Vec<Equivalences<P>>,
    pub(crate) checking: Checking<P>,
    pub(crate) exports: Vec<Export<P>>,
    pub(crate) known: Vec<(&'static str, &'static str)>,
    pub(crate) samples: Vec<(&'static str, &'static str)>,
    option_came_last: bool,
}

type View<P, T> = fn(&P, &<P as Problem>::Solution) -> T;
type Exporter<P> = dyn Fn(&P, &Options) -> Result<String> + Send + Sync;
type Getter<P> = dyn Fn(&mut P) -> Value + Send + Sync;
type Setter<P> = dyn Fn(&mut P, &Value) -> Result<()> + Send + Sync;

pub(crate) struct Param<P> {
    pub(crate) setting: Setting,
    pub(crate) access: Access<P>,
}

pub(crate) struct Export<P> {
    pub(crate) format: &'static str,
    /// The place of the strategy whose options it takes.
    pub(crate) strategy: Option<usize>,
    pub(crate) write: Box<Exporter<P>>,
}

pub(crate) enum Access<P> {
    Value { get: Box<Getter<P>>, set: Box<Setter<P>> },
    File(fn(&mut P, &Source) -> Result<()>),
}

impl<P: Problem> Describe<P> {
    /// Starts on the problem `name`. The instance `defaults` gives each parameter's default.
    pub fn new(name: &'static str, defaults: P) -> Self {
        Self {
            name,
            about: "",
            rules: "",
            nouns: ["solution", "solutions"],
            counted: None,
            value_unit: |_| "",
            defaults,
            questions: Question::USUAL.to_vec(),
            params: Vec::new(),
            strategies: Vec::new(),
            facts: Vec::new(),
            outcome: None,
            text: None,
            picture: None,
            equivalences: Vec::new(),
            checking: Checking::default(),
            exports: Vec::new(),
            known: Vec::new(),
            samples: Vec::new(),
            option_came_last: false,
        }
    }

    /// One line for the catalogue.
    pub fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    /// The rules in prose, for `explain`. Each line is a paragraph, and is wrapped.
    pub fn rules(self, rules: &'static str) -> Self {
        Self { rules, ..self }
    }

    /// What one solution, and what several, are called in text.
    pub fn nouns(self, one: &'static str, many: &'static str) -> Self {
        Self { nouns: [one, many], ..self }
    }

    /// What `count` counts, one and several, if that is not solutions.
    pub fn counts(self, one: &'static str, many: &'static str) -> Self {
        Self { counted: Some([one, many]), ..self }
    }

    /// What a solution's [value](Problem::value) counts in an instance, in the plural.
    pub fn value_unit(self, value_unit: fn(&P) -> &'static str) -> Self {
        Self { value_unit, ..self }
    }

    /// The questions that make sense. By default: solve, count and enumerate.
    pub fn questions(self, questions: impl IntoIterator<Item = Question>) -> Self {
        Self { questions: questions.into_iter().collect(), ..self }
    }

    /// Adds a question to those that make sense.
    pub fn question(mut self, question: Question) -> Self {
        self.questions.retain(|&other| other != question);
        self.questions.push(question);
        self
    }

    /// Makes a field a parameter. It may be an integer, a `bool`, an enum of plain variants, a
    /// string or a type that deserialises from one; or an `Option` of those, if it can be left out.
    pub fn param<T>(
        mut self,
        name: &'static str,
        about: &'static str,
        field: fn(&mut P) -> &mut T,
    ) -> Self
    where
        T: Serialize + DeserializeOwned + 'static,
    {
        let setting = Setting::new(name, about, field(&mut self.defaults));
        let get = move |problem: &mut P| serde_json::to_value(field(problem)).unwrap_or_default();
        let set = move |problem: &mut P, value: &Value| {
            *field(problem) =
                T::deserialize(value).map_err(|cause| Error::new(cause.to_string()).at(name))?;
            Ok(())
        };
        self.add(setting, Access::Value { get: Box::new(get), set: Box::new(set) })
    }

    /// Adds a parameter that names a file. `read` takes the file's text into the instance.
    /// Records embed that text, or its hash if it is large.
    pub fn file(
        self,
        name: &'static str,
        about: &'static str,
        read: fn(&mut P, &Source) -> Result<()>,
    ) -> Self {
        let mut setting = Setting::new(name, about, &None::<String>);
        setting.is_file = true;
        self.add(setting, Access::File(read))
    }

    fn add(mut self, setting: Setting, access: Access<P>) -> Self {
        self.params.push(Param { setting, access });
        Self { option_came_last: false, ..self }
    }

    /// States the limits of the last parameter or option, which must be an integer.
    pub fn within(mut self, range: RangeInclusive<i64>) -> Self {
        let setting = if self.option_came_last {
            self.strategies.iter_mut().flat_map(|strategy| &mut strategy.card.options).last()
        } else {
            self.params.last_mut().map(|param| &mut param.setting)
        };
        let Some(Setting { kind: Kind::Integer { least, most }, .. }) = setting else {
            panic!("`within` must follow an integer parameter or option");
        };
        (*least, *most) = ((*range.start()).into(), (*range.end()).into());
        self
    }

    /// Takes the last parameter's default away: users must give it.
    pub fn required(mut self) -> Self {
        self.params.last_mut().expect("`required` must follow a parameter").setting.required = true;
        self
    }

    /// Adds a way to answer. Unless the user names one, the first that suits is taken.
    pub fn strategy(
        mut self,
        name: &'static str,
        about: &'static str,
        body: impl Fn(&P, &mut Job<P>) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        self.strategies.push(Strategy {
            card: StrategyCard { name, about, revision: 1, scope: None, options: Vec::new() },
            body: Box::new(body),
            serves: Box::new(|_, _| true),
            suits: Box::new(|_, _| true),
            proof_checker: None,
        });
        self
    }

    /// Confines the last strategy to some instances and questions, which `scope` puts in words.
    pub fn serves(mut self, scope: &'static str, serves: fn(&P, Question) -> bool) -> Self {
        let strategy = self.last_strategy();
        (strategy.card.scope, strategy.serves) = (Some(scope), Box::new(serves));
        self
    }

    /// Says when the last strategy is a good default. It can still be asked for at other times.
    pub fn suits(mut self, suits: fn(&P, Question) -> bool) -> Self {
        self.last_strategy().suits = Box::new(suits);
        self
    }

    /// Numbers the last strategy's search tree, from 1. Raise it when the tree changes shape,
    /// since a path in one revision means nothing in another.
    pub fn revision(mut self, revision: u32) -> Self {
        self.last_strategy().card.revision = revision;
        self
    }

    /// Gives the last strategy an option, which it reads with [`Job::options`].
    pub fn option<T>(mut self, name: &'static str, about: &'static str, default: T) -> Self
    where
        T: Serialize + DeserializeOwned,
    {
        self.last_strategy().card.options.push(Setting::new(name, about, &default));
        Self { option_came_last: true, ..self }
    }

    /// Says that the last option is never taken from a record. A record is data, so this is a must
    /// for an option that can name a command.
    pub fn never_restored(mut self) -> Self {
        let option = self.last_strategy().card.options.last_mut();
        option.expect("`never_restored` must follow an option").restored = false;
        self
    }

    pub(crate) fn last_strategy(&mut self) -> &mut Strategy<P> {
        self.strategies.last_mut().expect("this method must follow a strategy")
    }

    /// Adds a fact that is read off the first solution, and that `verify` works out again.
    pub fn fact(mut self, name: &'static str, read: fn(&P, &P::Solution) -> Fact) -> Self {
        self.facts.push((name, read));
        self
    }

    pub(crate) fn facts_of(&self, problem: &P, first: Option<&P::Solution>) -> Vec<(String, Fact)> {
        let facts = self.facts.iter();
        facts.filter_map(|(name, read)| Some((name.to_string(), read(problem, first?)))).collect()
    }

    /// Makes the value of a game a word, such as `win`, which is read off its
    /// [line of best play](Job::best_play).
    pub fn outcome(self, read: fn(&P, &P::Solution) -> &'static str) -> Self {
        Self { outcome: Some(read), ..self }
    }

    pub(crate) fn outcome_of(&self, problem: &P, line: Option<&P::Solution>) -> Option<Worth> {
        Some(Worth::Word(self.outcome?(problem, line?).to_owned()))
    }

    /// How a checked solution reads as text. Without this, it is shown as JSON.
    pub fn text(self, render: fn(&P, &P::Solution) -> String) -> Self {
        Self { text: Some(render), ..self }
    }

    /// How a checked solution is drawn.
    pub fn picture(self, draw: fn(&P, &P::Solution) -> Picture) -> Self {
        Self { picture: Some(draw), ..self }
    }

    /// Adds a format in which an instance can be written for other solvers. `write` gets the
    /// options of the last strategy.
    pub fn export(
        mut self,
        format: &'static str,
        write: impl Fn(&P, &Options) -> Result<String> + Send + Sync + 'static,
    ) -> Self {
        let strategy = self.strategies.len().checked_sub(1);
        self.exports.push(Export { format, strategy, write: Box::new(write) });
        self
    }

    /// Adds a known answer for the [conformance test](crate::conformance()): a question with its
    /// parameters, such as `"count size=8"`, and fields of its record, such as `"count=92"`.
    /// The question may end in `--up-to NAME`, and in `--strategy NAME` if the others are slow.
    /// A `check` has `--from SAMPLE`.
    /// Keep it small, since it is run many times. `explain` shows the first as its example.
    pub fn known(mut self, question: &'static str, fields: &'static str) -> Self {
        self.known.push((question, fields));
        self
    }

    /// Supplies the text of a file that known answers name.
    pub fn sample(mut self, name: &'static str, text: &'static str) -> Self {
        self.samples.push((name, text));
        self
    }

    /// Forgets the problem's type, so that it can stand in a [`Catalog`](crate::Catalog).
    pub fn finish(self) -> Entry {
        Entry::new(self)
    }

    /// Finds one solution; the best, where there is an objective.
    pub fn solve(&self, problem: &P, run: &Run) -> Result<Answer<P::Solution>> {
        self.answer(problem, Question::Solve, run, None)
    }

    /// Counts the solutions; with an objective, the optimal ones.
    pub fn count(&self, problem: &P, run: &Run) -> Result<Answer<P::Solution>> {
        self.answer(problem, Question::Count, run, None)
    }

    /// Estimates a count from random probes, for three seconds or else until the time limit. The
    /// facts are `steps`, `solutions` and `seconds` on one thread, each with twice its standard
    /// error, as in `steps_error`.
    pub fn estimate(&self, problem: &P, run: &Run) -> Result<Answer<P::Solution>> {
        self.answer(problem, Question::Estimate, run, None)
    }

    /// Counts the states that can be reached. The value is the greatest distance, and the fact
    /// `levels` has the number at each distance.
    pub fn explore(&self, problem: &P, run: &Run) -> Result<Answer<P::Solution>> {
        self.answer(problem, Question::Explore, run, None)
    }

    /// Gives `each` those solutions on the calling thread, in the same order for any number of
    /// threads, until it breaks.
    pub fn enumerate(
        &self,
        problem: &P,
        run: &Run,
        mut each: impl FnMut(&P::Solution) -> ControlFlow<()>,
    ) -> Result<Answer<P::Solution>> {
        let stream = Stream {
            line: &|_| Ok(String::new()),
            sink: &mut |found| each(&found.solution).is_continue(),
        };
        self.answer(problem, Question::Enumerate, run, Some(stream))
    }
}
