//! Removes options that are in no cover, and takes those that are in all, after Knuth's DLX-PRE.
//!
//! Some option of an open item will be chosen. So if all of them have another item too, an option that
//! clashes with them all on that item is in no cover. With colours this is arc consistency.

use alcuin_core::Result;

use crate::backtrack::{Residual, Sets};
use crate::incidence::{Incidence, Subproblem};
use crate::reduction::Reduction;

/// A long chain of consequences is left to the search.
const MOST_PASSES: usize = 24;

impl Reduction {
    pub(crate) fn simplified(&self, go_on: &dyn Fn() -> Result<()>) -> Result<Self> {
        let incidence = &self.incidence;
        let (mut sets, mut stamps) = (Sets::new(incidence), Stamps::new(incidence));
        for pass in 1..=MOST_PASSES {
            if !sets.take_forced() {
                let hopeless = Subproblem { options: Vec::new(), items: vec![(0, [1, 1])] };
                return Ok(self.restricted(&hopeless, &[]));
            }
            let live = sets.live();
            for item in (0..incidence.primaries()).take_while(|_| pass < MOST_PASSES) {
                if sets.need(item) > 0 && !incidence.has_repeats {
                    stamps.exclude_blocked(incidence, &mut sets, item);
                }
                if item % 1024 == 0 {
                    go_on()?;
                }
            }
            if sets.live() == live {
                break;
            }
        }
        Ok(self.restricted(&sets.subproblem(), sets.taken()))
    }
}

/// Sets of marks and of options, that are emptied by moving on to another stamp.
struct Stamps {
    stamp: u64,
    marks: Vec<u64>,
    options: Vec<u64>,
}

impl Stamps {
    fn new(incidence: &Incidence) -> Self {
        Self { stamp: 0, marks: vec![0; incidence.words()], options: vec![0; incidence.options()] }
    }

    fn exclude_blocked(&mut self, incidence: &Incidence, sets: &mut Sets, item: usize) {
        let mut options = sets.holders(item).map(|(option, _)| option);
        let Some(first) = options.next() else { return };
        let mut shared: Vec<_> = incidence
            .items_of(first)
            .filter(|&other| other != item && sets.room(other) <= 1)
            .collect();
        for option in options {
            self.stamp += 1;
            incidence.items_of(option).for_each(|other| self.marks[other] = self.stamp);
            shared.retain(|&other| self.marks[other] == self.stamp);
            if shared.is_empty() {
                return;
            }
        }
        self.stamp += 1;
        for (option, _) in sets.holders(item) {
            self.options[option as usize] = self.stamp;
            incidence.marks(option).iter().for_each(|&mark| self.marks[mark as usize] = self.stamp);
        }
        for other in shared {
            let is_blocked = |&(option, mark): &(u32, u32)| {
                let has_like_colour =
                    mark as usize != other && self.marks[mark as usize] == self.stamp;
                self.options[option as usize] != self.stamp && !has_like_colour
            };
            let blocked: Vec<_> = sets.holders(other).filter(is_blocked).collect();
            blocked.into_iter().for_each(|(option, _)| sets.exclude(option));
        }
    }
}
