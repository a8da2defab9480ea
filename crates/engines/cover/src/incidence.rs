//! Which options hold which items, by number. It is all that the engines see of an instance.
//!
//! An option is a list of *marks*: the words `item` and `item:colour`, numbered. The items come
//! first, primary before secondary, so an uncoloured mark has the number of its item.

use std::ops::Range;

/// The fewest and the most chosen options that may hold a primary item.
pub(crate) type Multiplicity = [u32; 2];

pub(crate) const ONCE: Multiplicity = [1, 1];

#[derive(Clone, Debug, Default)]
pub(crate) struct Incidence {
    /// By primary item.
    pub(crate) multiplicities: Vec<Multiplicity>,
    pub(crate) items: usize,
    /// By mark.
    pub(crate) item_of: Vec<u32>,
    /// Every option's marks, end to end, and where each option ends.
    pub(crate) marks: Vec<u32>,
    pub(crate) ends: Vec<u32>,
    /// By option, as far as the last that has one.
    pub(crate) costs: Vec<i64>,
    /// Whether an option may hold a primary item several times, as an orbit of options does.
    pub(crate) has_repeats: bool,
}

impl Incidence {
    #[inline(always)]
    pub(crate) fn primaries(&self) -> usize {
        self.multiplicities.len()
    }

    pub(crate) fn options(&self) -> usize {
        self.ends.len()
    }

    /// How many different marks there are.
    pub(crate) fn words(&self) -> usize {
        self.item_of.len()
    }

    #[inline(always)]
    pub(crate) fn item_of(&self, mark: u32) -> u32 {
        self.item_of[mark as usize]
    }

    /// Where an option lies among all the marks.
    #[inline(always)]
    pub(crate) fn span(&self, option: usize) -> Range<usize> {
        let start = option.checked_sub(1).map_or(0, |before| self.ends[before]);
        start as usize..self.ends[option] as usize
    }

    #[inline(always)]
    pub(crate) fn marks(&self, option: u32) -> &[u32] {
        &self.marks[self.span(option as usize)]
    }

    pub(crate) fn items_of(&self, option: u32) -> impl Iterator<Item = usize> + Clone {
        self.marks(option).iter().map(|&mark| self.item_of(mark) as usize)
    }

    pub(crate) fn primaries_of(&self, option: u32) -> impl Iterator<Item = usize> + Clone {
        self.marks(option).iter().map(|&mark| mark as usize).filter(|&item| item < self.primaries())
    }

    pub(crate) fn cost(&self, option: u32) -> i64 {
        self.costs.get(option as usize).copied().unwrap_or(0)
    }

    /// Whether each primary item is wanted exactly once.
    pub(crate) fn is_plain(&self) -> bool {
        self.multiplicities.iter().all(|&multiplicity| multiplicity == ONCE)
    }

    /// The options that can be chosen: those with a primary item.
    pub(crate) fn usable(&self) -> impl Iterator<Item = u32> {
        (0..self.options() as u32).filter(|&option| self.primaries_of(option).next().is_some())
    }

    /// Each item's usable options, ascending.
    pub(crate) fn holders(&self) -> Vec<Vec<u32>> {
        let mut holders = vec![Vec::new(); self.items];
        for option in self.usable() {
            self.items_of(option).for_each(|item| holders[item].push(option));
        }
        holders
    }

    pub(crate) fn push_option(&mut self, marks: impl IntoIterator<Item = u32>, cost: i64) {
        self.marks.extend(marks);
        if cost != 0 {
            self.costs.resize(self.options(), 0);
            self.costs.push(cost);
        }
        self.ends.push(self.marks.len() as u32);
    }
}

/// What is left of an [`Incidence`] after some choices, in its numbers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Subproblem {
    /// The options that can still be chosen, ascending.
    pub(crate) options: Vec<u32>,
    /// The primary items that have room for more, ascending, with what is left of their multiplicities.
    pub(crate) items: Vec<(u32, Multiplicity)>,
}

impl Subproblem {
    pub(crate) fn whole(incidence: &Incidence) -> Self {
        let items = (0..).zip(incidence.multiplicities.iter().copied()).collect();
        Self { options: incidence.usable().collect(), items }
    }
}
