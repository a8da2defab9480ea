//! The subproblems that a certificate speaks of, as its checker holds them. They go by the options' words.

use std::collections::HashMap;

use alcuin_core::{Result, ensure};
use itertools::Itertools;

use crate::matrix::ExactCover;

/// A set of options is kept for each item and colour.
const MOST_BITS: usize = 1 << 32;

/// Refuses an instance that can have no certificate.
pub(crate) fn admit(matrix: &ExactCover) -> Result<()> {
    ensure!(!matrix.has_costs(), "a file with costs has no certificates");
    ensure!(matrix.invariant_under.is_none(), "a count with invariant-under has no certificate");
    let bits = matrix.incidence.words().saturating_mul(matrix.options());
    ensure!(
        bits <= MOST_BITS,
        "for a certificate, the items and colours times the options may be {MOST_BITS}, not {bits}"
    );
    Ok(())
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Set(Vec<u64>);

impl Set {
    fn empty(size: usize) -> Self {
        Self(vec![0; size.div_ceil(64)])
    }

    pub(super) fn has(&self, member: usize) -> bool {
        self.0.get(member / 64).is_some_and(|word| word >> (member % 64) & 1 == 1)
    }

    pub(super) fn put(&mut self, member: usize, is_in: bool) {
        let word = &mut self.0[member / 64];
        *word = *word & !(1 << (member % 64)) | u64::from(is_in) << (member % 64);
    }

    fn subtract(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, its)| *own &= !its);
    }

    /// The least member of both sets, from one on.
    pub(super) fn next_shared(&self, other: &Self, from: usize) -> Option<usize> {
        let mut mask = u64::MAX << (from % 64);
        (from / 64..self.0.len()).find_map(|at| {
            let word = self.0[at] & other.0[at] & std::mem::replace(&mut mask, u64::MAX);
            (word != 0).then(|| 64 * at + word.trailing_zeros() as usize)
        })
    }

    pub(super) fn shared(&self, other: &Self) -> impl Iterator<Item = usize> {
        std::iter::successors(self.next_shared(other, 0), |last| self.next_shared(other, last + 1))
    }

    pub(super) fn members(&self) -> impl Iterator<Item = usize> {
        self.shared(self)
    }
}

/// The options that may still be chosen, and the primary items that need more.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Left {
    pub(super) live: Set,
    pub(super) needy: Set,
}

impl Left {
    pub(super) fn copy(&mut self, other: &Self) {
        self.live.0.clone_from(&other.live.0);
        self.needy.0.clone_from(&other.needy.0);
    }

    pub(super) fn subtract(&mut self, part: &Self) {
        self.live.subtract(&part.live);
        self.needy.subtract(&part.needy);
    }
}

/// A subproblem by itself: with it, how often each item that may be held several times has been.
#[derive(Clone, PartialEq)]
pub(super) struct Snapshot {
    pub(super) left: Left,
    uses: Vec<(usize, u32)>,
}

/// An item's need and room if it is primary, and its live options: those without a colour, then those of each colour.
type Shape = (Option<[u32; 2]>, Vec<u32>, Vec<Vec<u32>>);

pub(super) struct Instance {
    /// By option: its items, each perhaps with a colour.
    options: Vec<Vec<(usize, Option<usize>)>>,
    bounds: Vec<[u32; 2]>,
    /// The primary items that may be held more than once.
    multiple: Vec<usize>,
    pub(super) holders: Vec<Set>,
    /// By colour of an item: the options that have the item, but not in that colour.
    rivals: Vec<Set>,
    /// By primary item: the options that hold it among those taken on the way to the subproblem in hand.
    uses: Vec<u32>,
}

impl Instance {
    /// The instance, and the whole problem.
    pub(super) fn of(matrix: &ExactCover) -> (Self, Left) {
        let items: HashMap<_, _> =
            matrix.primary_items().chain(matrix.secondary_items()).zip(0..).collect();
        let (bounds, nothing) =
            (matrix.incidence.multiplicities.clone(), Set::empty(matrix.options()));
        let mut whole = Left { live: nothing.clone(), needy: Set::empty(bounds.len()) };
        bounds.iter().enumerate().for_each(|(item, [least, _])| whole.needy.put(item, *least > 0));
        let (mut holders, mut colours, mut options) =
            (vec![nothing; items.len()], HashMap::new(), Vec::new());
        for number in 0..matrix.options() {
            let words = matrix.option(number).into_iter().flatten().map(|word| {
                let (name, next) = (word.split(':').next().unwrap_or(word), colours.len());
                holders[items[name]].put(number, true);
                (items[name], (name != word).then(|| *colours.entry(word).or_insert(next)))
            });
            options.push(words.collect_vec());
            whole.live.put(number, options[number].iter().any(|&(item, _)| item < bounds.len()));
        }
        let mut rivals = vec![None; colours.len()];
        for (number, option) in options.iter().enumerate() {
            for (item, colour) in option.iter().filter_map(|&(item, colour)| Some((item, colour?)))
            {
                rivals[colour].get_or_insert_with(|| holders[item].clone()).put(number, false);
            }
        }
        let multiple = (0..bounds.len()).filter(|&item| bounds[item][1] > 1).collect();
        let (rivals, uses) = (rivals.into_iter().flatten().collect(), vec![0; bounds.len()]);
        (Self { options, bounds, multiple, holders, rivals, uses }, whole)
    }

    /// How many more options a needy item must have, and how many more it may.
    pub(super) fn need_and_room(&self, item: usize) -> [u32; 2] {
        self.bounds[item].map(|bound| bound - self.uses[item])
    }

    pub(super) fn take(&mut self, left: &mut Left, option: usize) {
        left.live.put(option, false);
        for &(item, colour) in &self.options[option] {
            if let Some(&[least, most]) = self.bounds.get(item) {
                self.uses[item] += 1;
                left.needy.put(item, self.uses[item] < least);
                if self.uses[item] < most {
                    continue;
                }
            }
            left.live.subtract(colour.map_or(&self.holders[item], |colour| &self.rivals[colour]));
        }
    }

    pub(super) fn take_back(&mut self, option: usize) {
        for &(item, _) in &self.options[option] {
            self.uses.get_mut(item).into_iter().for_each(|uses| *uses -= 1);
        }
    }

    /// The options that shared items link to one, and their needy items.
    pub(super) fn part(&self, left: &Left, option: usize) -> Left {
        let mut part =
            Left { live: Set::empty(self.options.len()), needy: Set::empty(self.bounds.len()) };
        let (mut unreached, mut reached) = (left.live.clone(), vec![option]);
        while let Some(option) = reached.pop() {
            part.live.put(option, true);
            for &(item, _) in &self.options[option] {
                if left.needy.has(item) {
                    part.needy.put(item, true);
                }
                reached.extend(unreached.shared(&self.holders[item]));
                unreached.subtract(&self.holders[item]);
            }
        }
        part
    }

    pub(super) fn snapshot(&self, left: &Left) -> Snapshot {
        let matters = |&&item: &&usize| {
            left.needy.has(item) || left.live.next_shared(&self.holders[item], 0).is_some()
        };
        let uses = self.multiple.iter().filter(matters).map(|&item| (item, self.uses[item]));
        Snapshot { left: left.clone(), uses: uses.collect() }
    }

    /// A subproblem with its live options numbered in this order, and its items and colours without names.
    pub(super) fn shape(&self, of: &Snapshot, options: impl Iterator<Item = usize>) -> Vec<Shape> {
        let (mut plain, mut coloured) = (vec![Vec::new(); self.holders.len()], Vec::new());
        for (place, option) in (0..).zip(options) {
            for &(item, colour) in &self.options[option] {
                match colour {
                    Some(colour) => coloured.push((item, colour, place)),
                    None => plain[item].push(place),
                }
            }
        }
        coloured.sort_unstable();
        let (mut colours, mut uses) =
            (coloured.chunk_by(|one, next| one.1 == next.1).peekable(), of.uses.iter().peekable());
        let shapes = plain.into_iter().enumerate().filter_map(|(item, plain)| {
            let colours = colours.peeking_take_while(|alike| alike[0].0 == item);
            let colours = colours
                .map(|alike| alike.iter().map(|it| it.2).collect_vec())
                .sorted()
                .collect_vec();
            let uses = uses.next_if(|it| it.0 == item).map_or(0, |it| it.1);
            let bounds =
                self.bounds.get(item).map(|bounds| bounds.map(|bound| bound.saturating_sub(uses)));
            (of.left.needy.has(item) || !plain.is_empty() || !colours.is_empty())
                .then_some((bounds, plain, colours))
        });
        shapes.sorted_unstable().collect()
    }
}
