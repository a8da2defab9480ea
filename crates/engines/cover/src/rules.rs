//! What makes a set of options a cover. It goes by the options' words, not by their numbering.

use std::collections::HashMap;

use alcuin_core::{Error, Objective, Problem, Result, ensure, quote};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::matrix::ExactCover;

/// A solution of an [`ExactCover`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cover {
    /// The options chosen, by their numbers from 0. Searches list them in ascending order.
    pub options: Vec<usize>,
    /// With `notation=items`, the words of each of them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<Vec<String>>,
    /// If it stands for a class, the number of symmetries that keep it, in digits.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub automorphisms: Option<String>,
}

impl Cover {
    /// The cover that consists of these options.
    pub fn new(options: impl IntoIterator<Item = usize>) -> Self {
        Self { options: options.into_iter().collect(), ..Self::default() }
    }
}

impl ExactCover {
    fn cost(&self, cover: &Cover) -> i64 {
        cover.options.iter().map(|&option| self.incidence.cost(option as u32)).sum()
    }

    fn check_spelling(&self, cover: &Cover) -> Result<()> {
        for (place, words) in cover.items.iter().enumerate() {
            let own = cover.options.get(place).and_then(|&option| self.option(option));
            let is_same = own.is_some_and(|own| own.sorted().eq(words.iter().sorted()));
            ensure!(is_same, "{} is no option, or not the one numbered", quote(&words.join(" ")));
        }
        let is_whole = [0, cover.options.len()].contains(&cover.items.len());
        ensure!(is_whole, "only some of its options are spelt out");
        Ok(())
    }

    /// Repeated options are paired in the file's order, so each is known by its words and its turn.
    fn check_invariance(&self, cover: &Cover) -> Result<()> {
        let Some(group) = &self.invariant_under else { return Ok(()) };
        let spelt = |option: usize, images: &HashMap<&str, &str>| {
            let words = self.option(option).into_iter().flatten().map(|word| {
                let (item, colour) = word.split_once(':').unwrap_or((word, ""));
                format!("{}:{colour}", images.get(item).unwrap_or(&item))
            });
            (words.sorted().collect_vec(), self.incidence.cost(option as u32))
        };
        let turn = |option: usize| {
            let marks = self.incidence.marks(option as u32);
            let is_like = |&other: &u32| {
                let its = self.incidence.marks(other);
                its.len() == marks.len()
                    && its.iter().all(|mark| marks.contains(mark))
                    && self.incidence.cost(other) == self.incidence.cost(option as u32)
            };
            (0..option as u32).filter(is_like).count()
        };
        let turns = cover.options.iter().map(|&option| turn(option)).collect_vec();
        let image = |images: &HashMap<&str, &str>| {
            cover
                .options
                .iter()
                .map(|&option| spelt(option, images))
                .zip(&turns)
                .sorted()
                .collect_vec()
        };
        let own = image(&HashMap::new());
        for (images, (line, _)) in group.by_name(self).zip(&group.lines) {
            ensure!(image(&images) == own, "line {line} of {} does not keep it", group.file);
        }
        Ok(())
    }
}

impl Problem for ExactCover {
    type Solution = Cover;

    fn validate(&self) -> Result<()> {
        ensure!(
            self.at_most.is_none() || self.has_costs(),
            "at-most is for a file with costs, such as |17"
        );
        let groups = self.symmetries.iter().chain(&self.invariant_under);
        groups.into_iter().try_for_each(|group| group.on_options(self).map(drop))
    }

    fn objective(&self) -> Option<Objective> {
        (self.has_costs() && self.at_most.is_none()).then_some(Objective::Least)
    }

    fn value(&self, cover: &Cover) -> Option<i64> {
        self.objective().map(|_| self.cost(cover))
    }

    fn check(&self, cover: &Cover) -> Result<()> {
        self.check_spelling(cover)?;
        let (bounds, mut times) = (&self.incidence.multiplicities, vec![0; self.primaries()]);
        let mut uses = HashMap::with_hasher(foldhash::fast::RandomState::default());
        uses.reserve(self.primaries());
        for &option in &cover.options {
            let words = self.option(option);
            let words = words.ok_or_else(|| Error::new(format!("there is no option {option}")))?;
            let mut has_primary = false;
            for word in words {
                let (item, colour) = word.split_once(':').unwrap_or((word, ""));
                let primary =
                    self.mark_of(item).map(|mark| mark as usize).filter(|&it| it < times.len());
                primary.into_iter().for_each(|primary| times[primary] += 1);
                has_primary |= primary.is_some();
                if primary.is_none_or(|primary| bounds[primary][1] == 1)
                    && let Some((other, its_colour)) = uses.insert(item, (option, colour))
                {
                    let is_shared = !colour.is_empty() && colour == its_colour;
                    ensure!(
                        is_shared,
                        "options {other} and {option} clash on the item {}",
                        quote(item)
                    );
                }
            }
            ensure!(has_primary, "option {option} has no primary item");
        }
        if !cover.options.is_sorted_by(|one, next| one < next) {
            ensure!(cover.options.iter().all_unique(), "an option is chosen twice");
        }
        for ((item, &times), &[least, most]) in self.primary_items().zip(&times).zip(bounds) {
            ensure!(times > 0 || least == 0, "the item {} is not covered", quote(item));
            ensure!(
                (least..=most).contains(&times),
                "the item {} is in {times} options, not {least} to {most}",
                quote(item)
            );
        }
        if let Some(most) = self.at_most {
            ensure!(
                self.cost(cover) <= most,
                "it costs {}, which is more than {most}",
                self.cost(cover)
            );
        }
        self.check_invariance(cover)
    }
}
