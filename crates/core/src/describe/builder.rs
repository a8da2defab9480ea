//! The builder that ties a problem's rules to its parameters, strategies and pictures. It is a typed
//! shell: each method wraps what it is given, and puts that in the [`Description`].

use std::io::BufRead;
use std::marker::PhantomData;
use std::ops::{ControlFlow, RangeInclusive};

use alcuin_draw::Picture;
use num_bigint::BigUint;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::ask::History;
use super::choice::{Choice, Trials};
use super::description::{Command, Description, Equivalences, Export, Strategy};
use crate::erased::{Solution, view};
use crate::error::{Error, Result};
use crate::fact::Fact;
use crate::job::{Job, SolutionSink};
use crate::problem::Problem;
use crate::record::Answer;
use crate::run::Run;
use crate::settings::{Access, ByQuestion, Options, Setting, Work};
use crate::source::Source;
use crate::terms::Question;

/// A problem with all that goes with it. Ask it questions from Rust with [`solve`](Self::solve),
/// [`count`](Self::count) and [`enumerate`](Self::enumerate), or [`finish`](Self::finish) it for
/// a catalogue.
///
/// Some methods qualify what was added last: `within` a parameter or an option, `required` a
/// parameter, `never_restored` an option, and `serves`, `suits`, `work`, `revision`, `option`, `proves`
/// and `certifies` a strategy. They panic if there is no such thing yet.
#[must_use]
pub struct Describe<P: Problem> {
    pub(crate) description: Box<Description>,
    problem: PhantomData<P>,
}

type Reader<P> = fn(&P, &Source) -> Result<Vec<(usize, <P as Problem>::Solution)>>;

impl<P: Problem> Describe<P> {
    /// Starts on the problem `name`. The instance `defaults` gives each parameter's default.
    pub fn new(name: &'static str, defaults: P) -> Self {
        Self { description: Description::new(name, Box::new(defaults)), problem: PhantomData }
    }

    /// One line for the catalogue.
    pub fn about(mut self, about: &'static str) -> Self {
        self.description.about = about;
        self
    }

    /// The rules in prose, for `explain`. Each line is a paragraph, and is wrapped.
    pub fn rules(mut self, rules: &'static str) -> Self {
        self.description.rules = rules;
        self
    }

    /// What one solution, and what several, are called in text.
    pub fn nouns(mut self, one: &'static str, many: &'static str) -> Self {
        self.description.nouns = [one, many];
        self
    }

    /// What `count` counts, one and several, if that is not solutions.
    pub fn counts(mut self, one: &'static str, many: &'static str) -> Self {
        self.description.counted = Some([one, many]);
        self
    }

    /// What a solution's [value](Problem::value) counts in an instance, in the plural.
    pub fn value_unit(mut self, value_unit: fn(&P) -> &'static str) -> Self {
        self.description.value_unit = Some(Box::new(move |problem| value_unit(problem.get())));
        self
    }

    /// The questions that make sense. By default: solve, count and enumerate.
    pub fn questions(mut self, questions: impl IntoIterator<Item = Question>) -> Self {
        self.description.questions = questions.into_iter().collect();
        self
    }

    /// Adds a question to those that make sense.
    pub fn question(mut self, question: Question) -> Self {
        self.description.add_question(question);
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
        let setting = Setting::new(name, about, field(self.description.defaults.get_mut()));
        let access = Access::Value {
            get: Box::new(move |problem| {
                serde_json::to_value(&*field(problem.get_mut())).unwrap_or_default()
            }),
            set: Box::new(move |problem, value| {
                let value = T::deserialize(value)
                    .map_err(|cause| Error::new(cause.to_string()).at(name))?;
                *field(problem.get_mut()) = value;
                Ok(())
            }),
        };
        self.description.add_param(setting, access);
        self
    }

    /// Adds a parameter that names a file. `read` takes the file's text into the instance.
    /// Records embed that text, or its hash if it is large.
    pub fn file(
        mut self,
        name: &'static str,
        about: &'static str,
        read: fn(&mut P, &Source) -> Result<()>,
    ) -> Self {
        let access = Access::File(Box::new(move |problem, source| read(problem.get_mut(), source)));
        self.description.add_file(name, about, access);
        self
    }

    /// Lets the last file be in another language. Given the other parameters and the file's path, `translate` may
    /// give text to be read in its place. Records hold that text, so opening one translates nothing.
    pub fn translated(
        mut self,
        translate: fn(&P, &std::path::Path) -> Result<Option<String>>,
    ) -> Self {
        let name = self.description.last_param().name;
        self.description
            .translations
            .push((name, Box::new(move |problem, path| translate(problem.get(), path))));
        self
    }

    /// Adds a verb of its own to the command line, such as one that speaks another program's protocol. `run` gets
    /// the words that follow the verb, and standard output.
    pub fn command(mut self, verb: &'static str, about: &'static str, run: Command) -> Self {
        self.description.commands.push((verb, about, run));
        self
    }

    /// States the limits of the last parameter or option, which must be an integer.
    pub fn within(mut self, range: RangeInclusive<i64>) -> Self {
        self.description.limit_last_setting(*range.start(), *range.end());
        self
    }

    /// Leaves the last parameter or option out of records while it has its default. One that is added
    /// in a later release then changes no record that does not use it.
    pub fn omitted_by_default(mut self) -> Self {
        self.description.edit_last_setting(&|setting| setting.is_omitted = true);
        self
    }

    /// Takes the last parameter's default away: users must give it.
    pub fn required(mut self) -> Self {
        self.description.last_param().required = true;
        self
    }

    /// Adds a way to answer. Unless the user names one, the first that suits is taken.
    pub fn strategy(
        mut self,
        name: impl AsRef<str>,
        about: impl AsRef<str>,
        body: impl Fn(&P, &mut Job<P>) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        self.description.add_strategy(
            name.as_ref(),
            about.as_ref(),
            Box::new(move |job| Job::lend(job, &body)),
        );
        self
    }

    /// Has `choose` pick the strategy when the user names neither one nor an option. Every shard must
    /// pick the same, so its trials are measured in steps, never in seconds.
    pub fn chooser(mut self, choose: fn(&P, &Trials) -> Result<Choice<P>>) -> Self {
        self.description.chooser =
            Some(Box::new(move |problem, trials| Ok(choose(problem.get(), trials)?.raw)));
        self
    }

    /// Has `refute` look at each instance before any strategy does. If it states why there can be no
    /// solution, such as by a count of cells, the answer rests on that theorem.
    pub fn refutation(mut self, refute: fn(&P) -> Option<String>) -> Self {
        self.description.refutation = Some(Box::new(move |problem| {
            let theorem = refute(problem.get())?;
            Some(Box::new(move |job| {
                Job::lend(job, |_: &P, job| {
                    let evidence = job.theorem(&theorem);
                    job.impossible(evidence);
                    Ok(())
                })
            }))
        }));
        self
    }

    /// Makes the last strategy a variant of the one before it: another way to use the same model of the
    /// problem. From here on, that one is "the last strategy" again, and the variant shares what `option`
    /// and `serves` give it.
    ///
    /// Where that one is the default, and there is no [chooser](Self::chooser), `prefer` may pick the variant
    /// by trials in the same way.
    pub fn variant(
        mut self,
        prefer: impl Fn(&P, &Trials) -> Result<Option<Choice<P>>> + Send + Sync + 'static,
    ) -> Self {
        self.description.make_variant(Box::new(move |problem, trials| {
            Ok(prefer(problem.get(), trials)?.map(|choice| choice.raw))
        }));
        self
    }

    /// Confines the last strategy to some instances and questions, which `scope` puts in words.
    pub fn serves(mut self, scope: &'static str, serves: fn(&P, Question) -> bool) -> Self {
        for Strategy { info, .. } in self.description.last_strategies() {
            (info.scope, info.serves) = (Some(scope), by_question(serves));
        }
        self
    }

    /// Says when the last strategy is a good default. It can still be asked for at other times.
    pub fn suits(mut self, suits: fn(&P, Question) -> bool) -> Self {
        self.description.last_strategy().info.suits = by_question(suits);
        self
    }

    /// Declares how the last strategy answers, and so whether it can be shared out, estimated and
    /// resumed. Without this, it is taken to be a [tree search](Work::TreeSearch).
    pub fn work(mut self, work: fn(&P, Question) -> Work) -> Self {
        self.description.last_strategy().info.work = by_question(work);
        self
    }

    /// Numbers the last strategy's search tree, from 1. Raise it when the tree changes shape,
    /// since a path in one revision means nothing in another.
    pub fn revision(mut self, revision: u32) -> Self {
        self.description.last_strategy().info.revision = revision;
        self
    }

    /// Gives the last strategy an option, which it reads with [`Job::options`].
    pub fn option<T>(mut self, name: &'static str, about: &'static str, default: T) -> Self
    where
        T: Serialize + DeserializeOwned,
    {
        self.description.add_option(Setting::new(name, about, &default));
        self
    }

    /// Says that the last option is never taken from a record. A record is data, so this is a must
    /// for an option that can name a command.
    pub fn never_restored(mut self) -> Self {
        self.description.edit_last_option(&|option| option.restored = false);
        self
    }

    /// Says that the last strategy can [prove](Job::prove) an instance impossible. `check` accepts
    /// such a proof, given the strategy's options, or says what is wrong with it. Proofs come from
    /// files, so it must not panic on any.
    pub fn proves(
        mut self,
        check: impl Fn(&P, &Options, &mut dyn BufRead) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        self.description.last_strategy().proof_checker =
            Some(Box::new(move |problem, options, proof| check(problem.get(), options, proof)));
        self
    }

    /// Says that the last strategy, which [`proves`](Self::proves), can also prove the decision by which it
    /// [finds](Job::optimise) a value optimal. `check` accepts a proof that no solution is as good as a bound.
    pub fn proves_bounds(
        mut self,
        check: impl Fn(&P, &Options, i64, &mut dyn BufRead) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        self.description.last_strategy().bound_checker =
            Some(Box::new(move |it, options, bound, proof| check(it.get(), options, bound, proof)));
        self
    }

    /// Says that the last strategy can [certify](Job::certify) its counts. `check` gives the count that a
    /// certificate derives, or says what is wrong with it. It must not panic on any file.
    pub fn certifies(mut self, check: fn(&P, &mut dyn BufRead) -> Result<BigUint>) -> Self {
        self.description.last_strategy().certificate_checker =
            Some(Box::new(move |problem, certificate| check(problem.get(), certificate)));
        self
    }

    /// Adds equivalences, each with a line about it, for [`Run::up_to`](crate::Run::up_to).
    /// Those of one call can be summed, as in `rotation+swap`.
    ///
    /// `classify` gets an instance and the names that were asked for. It refuses them, or returns
    /// a function of checked solutions. That function picks one solution of each class: for that
    /// one it gives the size of the class, and for the others `None`.
    ///
    /// Every [search](crate::Job::search) then counts and lists classes with no more ado. It may
    /// skip any solution that would not be picked.
    pub fn up_to<C, N>(
        mut self,
        equivalences: &[(&'static str, &'static str)],
        classify: impl Fn(&P, &[&str]) -> Result<C> + Send + Sync + 'static,
    ) -> Self
    where
        C: Fn(&P::Solution) -> Option<N> + Send + Sync + 'static,
        N: Into<BigUint>,
    {
        self.description.equivalences.push(Equivalences {
            names: equivalences.to_vec(),
            prepare: Box::new(move |problem, names| {
                let class_size = classify(problem.get(), names)?;
                Ok(Box::new(move |solution| class_size(solution.get()).map(Into::into)))
            }),
        });
        self
    }

    /// Adds the question `check`. `read` gives the solutions in a user's file, as a `Vec` of pairs of
    /// a line and a solution.
    /// It refuses what it cannot read, but leaves broken rules to the checker.
    pub fn reader(mut self, read: Reader<P>) -> Self {
        self.description.checking.reader = Some(Box::new(move |problem, source| {
            let solutions = read(problem.get(), source)?.into_iter();
            Ok(solutions.map(|(line, solution)| (line, Solution::new(solution))).collect())
        }));
        self.description.add_question(Question::Check);
        self
    }

    /// Lets `check` take the last parameter from each solution of the file, if it is not given.
    /// The reader must not depend on it.
    pub fn inferred(mut self, read: fn(&P::Solution) -> usize) -> Self {
        let name = self.description.last_param().name;
        self.description
            .checking
            .inferences
            .push((name, Box::new(move |solution| read(solution.get()))));
        self
    }

    /// Adds a fact that `check` gives for each solution that passes. Unlike a [fact](Self::fact),
    /// it is in no other answer, so saved records verify without it.
    pub fn remark(mut self, name: &'static str, read: fn(&P, &P::Solution) -> Fact) -> Self {
        self.description.checking.remarks.push((name, view(read)));
        self
    }

    /// Lets `check` sort solutions into the classes of an [equivalence](Self::up_to).
    ///
    /// `prepare` gets an instance and the names that were asked for, and returns a function of checked
    /// solutions. That gives a form which two solutions share exactly when they are equivalent, and
    /// the number of symmetries that keep the solution.
    ///
    /// `verify` then demands that a record's solutions lie in different classes.
    pub fn canonical<C, N>(
        mut self,
        prepare: impl Fn(&P, &[&str]) -> Result<C> + Send + Sync + 'static,
    ) -> Self
    where
        C: Fn(&P::Solution) -> (Vec<u64>, N) + Send + Sync + 'static,
        N: Into<BigUint>,
    {
        self.description.checking.canonical = Some(Box::new(move |problem, names| {
            let canonical = prepare(problem.get(), names)?;
            Ok(Box::new(move |solution| {
                let (form, automorphisms) = canonical(solution.get());
                (form, automorphisms.into())
            }))
        }));
        self
    }

    /// Says where a solution states the number of symmetries that keep it. `verify` holds that
    /// against the [canonical form](Self::canonical).
    pub fn automorphisms<N: ToString + 'static>(
        mut self,
        read: fn(&P::Solution) -> Option<N>,
    ) -> Self {
        self.description.checking.automorphisms =
            Some(Box::new(move |solution| Some(read(solution.get())?.to_string())));
        self
    }

    /// Adds a fact that is read off the first solution, and that `verify` works out again.
    pub fn fact(mut self, name: &'static str, read: fn(&P, &P::Solution) -> Fact) -> Self {
        let read = view(read);
        self.description.views.facts.push((name, Box::new(move |it, one| Some(read(it, one)))));
        self
    }

    /// Like [`fact`](Self::fact), for one that only some solutions have.
    pub fn optional_fact(
        mut self,
        name: &'static str,
        read: fn(&P, &P::Solution) -> Option<Fact>,
    ) -> Self {
        self.description.views.facts.push((name, view(read)));
        self
    }

    /// Makes the value of a game a word, such as `win`, which is read off its
    /// [line of best play](Job::best_play).
    pub fn outcome(mut self, read: fn(&P, &P::Solution) -> &'static str) -> Self {
        self.description.views.outcome = Some(view(read));
        self
    }

    /// How a checked solution reads as text. Without this, it is shown as JSON.
    pub fn text(mut self, render: fn(&P, &P::Solution) -> String) -> Self {
        self.description.text = Some(view(render));
        self
    }

    /// How a checked solution is drawn.
    pub fn picture(mut self, draw: fn(&P, &P::Solution) -> Picture) -> Self {
        self.description.picture = Some(view(draw));
        self
    }

    /// Adds a format in which an instance can be written for other solvers. `write` gets the
    /// options of the last strategy.
    pub fn export(
        mut self,
        format: &'static str,
        write: impl Fn(&P, &Options) -> Result<String> + Send + Sync + 'static,
    ) -> Self {
        let strategy = self.description.last_principal();
        self.description.exports.push(Export {
            format,
            strategy,
            write: Box::new(move |problem, options| write(problem.get(), options)),
        });
        self
    }

    /// Adds a known answer for the [conformance test](crate::conformance()): a question with its
    /// parameters, such as `"count size=8"`, and fields of its record, such as `"count=92"`.
    /// The question may end in `--up-to NAME`, and in `--strategy NAME` if the others are slow.
    /// A `check` has `--from SAMPLE`.
    /// Keep it small, since it is run many times. `explain` shows the first as its example.
    pub fn known(mut self, question: &'static str, fields: &'static str) -> Self {
        self.description.known.push((question, fields));
        self
    }

    /// Supplies the text of a file that known answers name.
    pub fn sample(mut self, name: &'static str, text: &'static str) -> Self {
        self.description.samples.push((name, text));
        self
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
        self.list(problem, Question::Enumerate, run, &mut each)
    }

    /// Gives `each` so many of those solutions as the run's [limit](Run::limit), or else one. Each is
    /// drawn independently and uniformly, by the run's seed. The fact `population` is the number of all.
    /// The problem must have the [question](Self::question) [`Sample`](Question::Sample).
    pub fn sample_solutions(
        &self,
        problem: &P,
        run: &Run,
        mut each: impl FnMut(&P::Solution) -> ControlFlow<()>,
    ) -> Result<Answer<P::Solution>> {
        self.list(problem, Question::Sample, run, &mut each)
    }

    fn list(
        &self,
        problem: &P,
        question: Question,
        run: &Run,
        each: &mut dyn FnMut(&P::Solution) -> ControlFlow<()>,
    ) -> Result<Answer<P::Solution>> {
        let sink = SolutionSink {
            line: &|_| Ok(String::new()),
            take: &mut |found| each(found.solution.get()).is_continue(),
        };
        self.answer(problem, question, run, Some(sink))
    }

    fn answer(
        &self,
        problem: &P,
        question: Question,
        run: &Run,
        sink: Option<SolutionSink>,
    ) -> Result<Answer<P::Solution>> {
        let answer = self.description.answer(problem, question, run, History::fresh(run), sink)?;
        Ok(answer.map_solutions(|all| all.into_iter().map(Solution::take).collect()))
    }
}

fn by_question<P: Problem, T: 'static>(tell: fn(&P, Question) -> T) -> ByQuestion<T> {
    Box::new(move |problem, question| tell(problem.get(), question))
}
