//! What a [`Describe`](crate::Describe) has been told, with its types erased.

use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use alcuin_draw::Picture;
use num_bigint::BigUint;

use super::choice::{Chooser, Preference};
use crate::driver::Classifier;
use crate::erased::{AnyProblem, Solution, View};
use crate::error::Result;
use crate::fact::Fact;
use crate::job::{Body, BoundChecker, CertificateChecker, ProofChecker, Views};
use crate::settings::{Access, Kind, Options, Param, Setting, StrategyInfo};
use crate::source::Source;
use crate::terms::Question;

/// Each solution of a user's file, with the line on which it starts.
pub(super) type Submitted<S> = Vec<(usize, S)>;
/// A form that two solutions share exactly when they are equivalent, and the order of the stabiliser.
pub(super) type CanonicalForm = dyn Fn(&Solution) -> (Vec<u64>, BigUint) + Send + Sync;

/// Makes a function of solutions for an instance and the names of some equivalences.
type Prepare<F> = Box<dyn Fn(&dyn AnyProblem, &[&str]) -> Result<Box<F>> + Send + Sync>;
type OfInstance<A, R> = Box<dyn Fn(&dyn AnyProblem, &A) -> Result<R> + Send + Sync>;
type OfSolution<R> = Box<dyn Fn(&Solution) -> R + Send + Sync>;
type Refutation = Box<dyn Fn(&dyn AnyProblem) -> Option<Box<Body>> + Send + Sync>;
type Translation =
    Box<dyn Fn(&dyn AnyProblem, &std::path::Path) -> Result<Option<String>> + Send + Sync>;
pub(super) type Command = fn(&[String], &mut dyn std::io::Write) -> Result<()>;
type ValueUnit = Box<dyn Fn(&dyn AnyProblem) -> &'static str + Send + Sync>;

pub(crate) struct Description {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    pub(crate) rules: &'static str,
    pub(crate) nouns: [&'static str; 2],
    pub(crate) counted: Option<[&'static str; 2]>,
    pub(crate) value_unit: Option<ValueUnit>,
    pub(crate) defaults: Box<dyn AnyProblem>,
    pub(crate) questions: Vec<Question>,
    pub(crate) views: Views,
    pub(crate) strategies: Vec<Strategy>,
    pub(super) chooser: Option<Box<Chooser>>,
    pub(super) refutation: Option<Refutation>,
    /// By the name of a file parameter.
    pub(crate) translations: Vec<(&'static str, Translation)>,
    pub(crate) commands: Vec<(&'static str, &'static str, Command)>,
    pub(crate) text: Option<View<String>>,
    pub(crate) picture: Option<View<Picture>>,
    pub(crate) equivalences: Vec<Equivalences>,
    pub(crate) checking: Checking,
    pub(crate) exports: Vec<Export>,
    pub(crate) known: Vec<(&'static str, &'static str)>,
    pub(crate) samples: Vec<(&'static str, &'static str)>,
    option_came_last: bool,
}

pub(crate) struct Strategy {
    pub(crate) info: StrategyInfo,
    pub(super) body: Box<Body>,
    pub(super) proof_checker: Option<Box<ProofChecker>>,
    pub(super) bound_checker: Option<Box<BoundChecker>>,
    pub(super) certificate_checker: Option<Box<CertificateChecker>>,
    /// If it is a variant of the strategy before it: says when it should take that one's place.
    pub(crate) as_variant: Option<Box<Preference>>,
}

/// Equivalences that can be summed with each other.
pub(crate) struct Equivalences {
    /// Each one's name, and a line about it.
    pub(crate) names: Vec<(&'static str, &'static str)>,
    pub(super) prepare: Prepare<Classifier>,
}

/// What a problem needs to check files of solutions.
#[derive(Default)]
pub(crate) struct Checking {
    pub(super) reader: Option<OfInstance<Source, Submitted<Solution>>>,
    /// Parameters that a solution implies.
    pub(super) inferences: Vec<(&'static str, OfSolution<usize>)>,
    pub(super) remarks: Vec<(&'static str, View<Fact>)>,
    pub(super) canonical: Option<Prepare<CanonicalForm>>,
    /// The number of automorphisms that a solution states.
    pub(super) automorphisms: Option<OfSolution<Option<String>>>,
}

pub(crate) struct Export {
    pub(crate) format: &'static str,
    /// The place of the strategy whose options it takes.
    pub(crate) strategy: Option<usize>,
    pub(crate) write: OfInstance<Options, String>,
}

impl Strategy {
    pub(super) fn proves(&self) -> bool {
        self.proof_checker.is_some() || self.certificate_checker.is_some()
    }
}

impl Description {
    pub(super) fn new(name: &'static str, defaults: Box<dyn AnyProblem>) -> Box<Self> {
        Box::new(Self {
            name,
            about: "",
            rules: "",
            nouns: ["solution", "solutions"],
            counted: None,
            value_unit: None,
            defaults,
            questions: Question::USUAL.to_vec(),
            views: Views::default(),
            strategies: Vec::new(),
            chooser: None,
            refutation: None,
            translations: Vec::new(),
            commands: Vec::new(),
            text: None,
            picture: None,
            equivalences: Vec::new(),
            checking: Checking::default(),
            exports: Vec::new(),
            known: Vec::new(),
            samples: Vec::new(),
            option_came_last: false,
        })
    }

    pub(crate) fn params(&self) -> impl Iterator<Item = &Setting> + Clone {
        self.views.params.iter().map(|param| &param.setting)
    }

    pub(crate) fn strategies(&self) -> impl Iterator<Item = &StrategyInfo> + Clone {
        self.strategies.iter().map(|strategy| &strategy.info)
    }

    pub(super) fn add_question(&mut self, question: Question) {
        self.questions.retain(|&other| other != question);
        self.questions.push(question);
    }

    pub(super) fn add_param(&mut self, setting: Setting, access: Access) {
        self.views.params.push(Param { setting, access });
        self.option_came_last = false;
    }

    pub(super) fn add_file(&mut self, name: &'static str, about: &'static str, access: Access) {
        let mut setting = Setting::new(name, about, &None::<String>);
        setting.is_file = true;
        self.add_param(setting, access);
    }

    pub(super) fn add_strategy(&mut self, name: &str, about: &str, body: Box<Body>) {
        let info = StrategyInfo::new(interned(name), interned(about));
        self.strategies.push(Strategy {
            info,
            body,
            proof_checker: None,
            bound_checker: None,
            certificate_checker: None,
            as_variant: None,
        });
        self.name_variants_apart();
    }

    pub(super) fn make_variant(&mut self, preference: Box<Preference>) {
        let [.., principal, variant] = &mut self.strategies[..] else {
            panic!("`variant` must follow two strategies");
        };
        assert!(principal.as_variant.is_none(), "a variant has no variant");
        variant.info.suits = Box::new(|_, _| false);
        variant.as_variant = Some(preference);
        self.name_variants_apart();
    }

    /// A variant whose name another strategy has is called after its principal too.
    fn name_variants_apart(&mut self) {
        for place in (1..self.strategies.len()).rev() {
            let [principal, name] = [place - 1, place].map(|at| self.strategies[at].info.name);
            let is_shared = self.strategies().filter(|info| info.name == name).count() > 1;
            if is_shared && self.strategies[place].as_variant.is_some() {
                self.strategies[place].info.name = interned(&format!("{principal}-{name}"));
            }
        }
    }

    /// The place of the last strategy that is no variant.
    pub(super) fn last_principal(&self) -> Option<usize> {
        self.strategies.iter().rposition(|strategy| strategy.as_variant.is_none())
    }

    /// That strategy, and its variant if it has one.
    pub(super) fn last_strategies(&mut self) -> &mut [Strategy] {
        let place = self.last_principal().expect("this method must follow a strategy");
        &mut self.strategies[place..]
    }

    pub(super) fn add_option(&mut self, option: Setting) {
        self.last_strategies().iter_mut().for_each(|one| one.info.options.push(option.clone()));
        self.option_came_last = true;
    }

    pub(super) fn last_param(&mut self) -> &mut Setting {
        &mut self.views.params.last_mut().expect("this method must follow a parameter").setting
    }

    pub(super) fn last_strategy(&mut self) -> &mut Strategy {
        &mut self.last_strategies()[0]
    }

    pub(super) fn edit_last_option(&mut self, edit: &dyn Fn(&mut Setting)) {
        let place = self.strategies.iter().rposition(|one| !one.info.options.is_empty());
        let place = place.expect("this method must follow an option");
        let first = place - usize::from(self.strategies[place].as_variant.is_some());
        let strategies = self.strategies[first..=place].iter_mut();
        strategies.filter_map(|one| one.info.options.last_mut()).for_each(edit);
    }

    pub(super) fn edit_last_setting(&mut self, edit: &dyn Fn(&mut Setting)) {
        if self.option_came_last { self.edit_last_option(edit) } else { edit(self.last_param()) }
    }

    pub(super) fn limit_last_setting(&mut self, least: i64, most: i64) {
        self.edit_last_setting(&|setting| {
            assert!(
                matches!(setting.kind, Kind::Integer { .. }),
                "`within` must follow an integer parameter or option"
            );
            setting.kind = Kind::Integer { least: least.into(), most: most.into() };
        });
    }
}

/// A copy that lasts, of which there is one however often a description is made.
fn interned(text: &str) -> &'static str {
    static TEXTS: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut texts = TEXTS.lock().unwrap_or_else(PoisonError::into_inner);
    let copy = texts.get(text).copied().unwrap_or_else(|| text.to_owned().leak());
    texts.insert(copy);
    copy
}
