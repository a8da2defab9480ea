//! What makes a set of options a cover. It goes by the options' words, not by their numbering.

use std::collections::HashMap;

use alcuin_core::{Error, Problem, Result, ensure, quote};
use serde::{Deserialize, Serialize};

use crate::matrix::ExactCover;

/// A solution of an [`ExactCover`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cover {
    /// The options chosen, by their numbers from 0. Searches list them in ascending order.
    pub options: Vec<usize>,
}

impl Cover {
    /// The cover that consists of these options.
    pub fn new(options: impl IntoIterator<Item = usize>) -> Self {
        Self { options: options.into_iter().collect() }
    }

    pub(crate) fn of(chosen: &[u32]) -> Self {
        let mut cover = Self::new(chosen.iter().map(|&option| option as usize));
        cover.options.sort_unstable();
        cover
    }
}

impl Problem for ExactCover {
    type Solution = Cover;

    fn check(&self, cover: &Cover) -> Result<()> {
        let mut uses = HashMap::with_hasher(foldhash::fast::RandomState::default());
        uses.reserve(self.primaries());
        for &option in &cover.options {
            let words = self.option(option);
            let words = words.ok_or_else(|| Error::new(format!("there is no option {option}")))?;
            ensure!(self.has_primary(option), "option {option} has no primary item");
            for word in words {
                let (item, colour) = word.split_once(':').unwrap_or((word, ""));
                if let Some((other, its_colour)) = uses.insert(item, (option, colour)) {
                    ensure!(
                        !colour.is_empty() && colour == its_colour,
                        "options {other} and {option} clash on the item {}",
                        quote(item)
                    );
                }
            }
        }
        for item in (0..self.primaries()).map(|item| self.word(item as u32)) {
            ensure!(uses.contains_key(item), "the item {} is not covered", quote(item));
        }
        Ok(())
    }
}
