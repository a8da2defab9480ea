//! Between an encoding and the strategy [`components`].

use std::sync::Arc;

use alcuin_core::{Error, Options, Question, Result, Trials};

use crate::answer::Encode;
use crate::builder::{Encoding, Purpose};
use crate::components::{self, Branching, Components, Tuning, beats_listing};
use crate::erased::AnyJob;

pub(crate) const NAME: &str = "components";
pub(crate) const ABOUT: &str =
    "Splits the clauses into independent parts, and remembers their counts";
pub(crate) const BRANCHING: &str = "branching";
pub(crate) const ABOUT_BRANCHING: &str = "How a count picks the next variable";

fn purpose(question: Question) -> Purpose {
    if question == Question::Solve { Purpose::Solve } else { Purpose::Count }
}

/// `ready` is what the trials made of the same encoding.
pub(crate) fn answer(
    job: &mut dyn AnyJob,
    options: &Options,
    encode: Encode,
    ready: Option<&Components>,
    tuning: Tuning,
) -> Result<()> {
    let question = job.request().question;
    let (encoding, decoder) = encode(purpose(question))?;
    let decoder = decoder.ok_or_else(|| Error::fault("a relaxation cannot be counted"))?;
    encoding.allows(question)?;
    let [shared, per_thread] = Components::bytes(&encoding);
    let components = match ready {
        Some(ready) => ready,
        None => {
            job.reserve(shared, per_thread)?;
            &Components::new(&encoding, tuning, job.spare_bytes(), &|| job.go_on())?
        }
    };
    components::answer(job, components, options.get(BRANCHING)?, &*decoder)
}

/// How `components` should go on, if it is the better of the two strategies.
pub(crate) fn choose(
    trials: &Trials,
    encode: &dyn Fn(Purpose) -> Result<Encoding>,
    has_parities: bool,
    tuning: Tuning,
) -> Result<Option<(Branching, Arc<Components>)>> {
    let (question, go_on) = (trials.question(), &|| trials.go_on());
    if trials.wants_proof() || question == Question::Solve && !has_parities {
        return Ok(None);
    }
    let encoding = encode(purpose(question))?;
    encoding.allows(question)?;
    if Components::bytes(&encoding).iter().sum::<u64>() > trials.spare_bytes() {
        return Ok(None);
    }
    let components = Components::new(&encoding, tuning, trials.spare_bytes(), go_on)?;
    let counts_models = question != Question::Enumerate && trials.up_to().is_empty();
    let branching = match question {
        Question::Solve => Some(Branching::Occurrences),
        _ => beats_listing(&components, &encoding, counts_models, question, go_on)?,
    };
    Ok(branching.map(|branching| (branching, Arc::new(components))))
}
