//! Writes a certificate, by a depth-first search that branches and remembers as the count did.

use std::hash::{BuildHasher, Hash};
use std::io::Write;

use alcuin_bits::{Vectors, ones};
use alcuin_core::{BigUint, Error, Result};
use alcuin_symmetry::GoOn;
use foldhash::quality::FixedState;
use itertools::Itertools;

use crate::backtrack::Sets;
use crate::incidence::Incidence;
use crate::memo::{Decision, Forest};
use crate::orbits::{Likeness, Seeds};

const BUFFER_BYTES: usize = 1 << 16;

/// The method to retrace. Backtracking has the inverses of the items' weights, if there are any.
pub(crate) enum Guide<'a> {
    Fewest(Option<&'a [u32]>),
    Forest(&'a Forest),
    Orbits(&'a Seeds, Option<&'a [u32]>),
}

/// What a subproblem's ancestors tell of it.
#[derive(Clone, Copy, Default)]
struct Lineage {
    /// In a forest: the first decision that may still be open, and whether the last one may have split it.
    place: usize,
    may_split: bool,
    /// Among seeds: the way by which it came, if no choice has been made since.
    origin: Option<Origin>,
}

/// The place of a subproblem among the likenesses, and the option that was taken there.
type Origin = (usize, Option<u32>);

/// What is left to do. A subproblem is a *state* on a stack: a bit for each live option, then one for
/// each item that needs more.
enum Pending {
    /// The subproblem on top.
    Visit(Lineage),
    /// The subproblem on top, with an option taken.
    Take(u32, Lineage),
    TakeBack(u32),
    Exclude(u32),
    Pop,
}

struct Writer<'a> {
    incidence: &'a Incidence,
    guide: &'a Guide<'a>,
    /// The words of a set of options, and of a state.
    words: usize,
    size: usize,
    /// By mark: its options.
    columns: Vec<u64>,
    /// The primary items that may be held more than once.
    multiple: Vec<usize>,
    forks: Vec<bool>,
    uses: Vec<u32>,
    states: Vec<u64>,
    agenda: Vec<Pending>,
    /// By its hash, or by its node of the seeds: the number of a defined subproblem, and its options in that
    /// node's order. A collision would only spoil the certificate.
    defined: foldhash::HashMap<u128, (usize, Box<[u32]>)>,
    /// Those of the subproblems above that are like nodes of the seeds.
    likenesses: Vec<Likeness>,
    sets: Option<Sets>,
    text: Vec<u8>,
}

pub(crate) fn write(
    incidence: &Incidence,
    guide: &Guide,
    count: &BigUint,
    out: &mut dyn Write,
    go_on: GoOn,
) -> Result<()> {
    let (mut writer, vectors) = (Writer::new(incidence, guide), Vectors::allowed()?);
    writer.text.extend(format!("alcuin certificate 1\ncount {count}\n").bytes());
    while !writer.agenda.is_empty() {
        vectors.run(
            #[inline(always)]
            |_| writer.fill(go_on),
        )?;
        out.write_all(&writer.text)
            .map_err(|cause| Error::new(format!("cannot write the certificate: {cause}")))?;
        writer.text.clear();
    }
    Ok(())
}

#[inline(always)]
fn members(set: &[u64]) -> impl Iterator<Item = usize> {
    (0..).step_by(64).zip(set).flat_map(|(first, &word)| ones(word).map(move |bit| first + bit))
}

#[inline(always)]
fn assign(set: &mut [u64], member: usize, is_in: bool) {
    set[member / 64] = set[member / 64] & !(1 << (member % 64)) | u64::from(is_in) << (member % 64);
}

#[inline(always)]
fn has(set: &[u64], member: u32) -> bool {
    set[member as usize / 64] >> (member % 64) & 1 == 1
}

fn hash(key: &impl Hash) -> u128 {
    u128::from(FixedState::with_seed(1).hash_one(key)) << 64
        | u128::from(FixedState::with_seed(2).hash_one(key))
}

impl<'a> Writer<'a> {
    fn new(incidence: &'a Incidence, guide: &'a Guide<'a>) -> Self {
        let (words, primaries) = (incidence.options().div_ceil(64), incidence.primaries());
        let (mut columns, mut root) =
            (vec![0; words * incidence.words()], vec![0; words + primaries.div_ceil(64)]);
        for option in incidence.usable() {
            assign(&mut root, option as usize, true);
            for mark in
                incidence.marks(option).iter().flat_map(|&mark| [mark, incidence.item_of(mark)])
            {
                assign(&mut columns[mark as usize * words..], option as usize, true);
            }
        }
        (0..primaries).for_each(|item| {
            assign(&mut root[words..], item, incidence.multiplicities[item][0] > 0)
        });
        let (whole, sets) =
            if let Guide::Orbits(seeds, _) = guide { Some(seeds.whole()) } else { None }.unzip();
        Self {
            incidence,
            guide,
            words,
            size: root.len(),
            columns,
            multiple: (0..primaries)
                .filter(|&item| incidence.multiplicities[item][1] > 1)
                .collect(),
            forks: if let Guide::Forest(forest) = guide { forest.forks() } else { Vec::new() },
            uses: vec![0; primaries],
            states: root,
            agenda: vec![Pending::Visit(Lineage {
                place: 0,
                may_split: true,
                origin: Some((0, None)),
            })],
            defined: Default::default(),
            likenesses: whole.into_iter().collect(),
            sets,
            text: Vec::new(),
        }
    }

    #[inline(always)]
    fn fill(&mut self, go_on: GoOn) -> Result<()> {
        while self.text.len() < BUFFER_BYTES
            && let Some(pending) = self.agenda.pop()
        {
            let top = self.states.len() - self.size;
            let lineage = match pending {
                Pending::Visit(lineage) => lineage,
                Pending::Take(option, lineage) => {
                    self.states.extend_from_within(top..);
                    self.take(option);
                    self.agenda.push(Pending::TakeBack(option));
                    lineage
                }
                Pending::Exclude(option) => {
                    assign(&mut self.states[top..], option as usize, false);
                    continue;
                }
                Pending::TakeBack(_) | Pending::Pop => {
                    if let Pending::TakeBack(option) = pending {
                        self.incidence.primaries_of(option).for_each(|item| self.uses[item] -= 1);
                    }
                    self.states.truncate(top);
                    continue;
                }
            };
            match self.guide {
                Guide::Forest(forest) => self.visit_in_order(forest, lineage),
                Guide::Fewest(scales) | Guide::Orbits(_, scales) => {
                    self.visit(*scales, lineage, go_on)?
                }
            }
        }
        go_on()
    }

    #[inline(always)]
    fn take(&mut self, option: u32) {
        let (top, words) = (self.states.len() - self.size, self.words);
        let (live, needy) = self.states[top..].split_at_mut(words);
        assign(live, option as usize, false);
        for &mark in self.incidence.marks(option) {
            let item = self.incidence.item_of(mark) as usize;
            if let Some(&[least, most]) = self.incidence.multiplicities.get(item) {
                self.uses[item] += 1;
                assign(needy, item, self.uses[item] < least);
                if self.uses[item] < most {
                    continue;
                }
            }
            let [holders, alike] =
                [item, mark as usize].map(|column| &self.columns[column * words..][..words]);
            let spared = if mark as usize == item { 0 } else { u64::MAX };
            live.iter_mut()
                .zip(holders.iter().zip(alike))
                .for_each(|(live, (holders, alike))| *live &= !holders | alike & spared);
        }
    }

    #[inline(always)]
    fn state(&self) -> (&[u64], &[u64]) {
        self.states[self.states.len() - self.size..].split_at(self.words)
    }

    #[inline(always)]
    fn live_holders(&self, item: usize) -> impl Iterator<Item = u64> {
        self.state()
            .0
            .iter()
            .zip(&self.columns[item * self.words..][..self.words])
            .map(|(live, column)| live & column)
    }

    /// An item's need, room and live options.
    #[inline(always)]
    fn left(&self, item: usize) -> [u32; 3] {
        let [need, room] =
            self.incidence.multiplicities[item].map(|bound| bound.saturating_sub(self.uses[item]));
        [need, room, self.live_holders(item).map(u64::count_ones).sum()]
    }

    #[inline(always)]
    fn say(&mut self, rule: u8, numbers: &[usize]) {
        self.text.push(rule);
        for &number in numbers {
            self.text.push(b' ');
            self.text.extend(itoa::Buffer::new().format(number).bytes());
        }
        self.text.push(b'\n');
    }

    #[inline(always)]
    fn branch_on_item(&mut self, item: usize, lineage: Lineage) {
        self.say(b'i', &[item]);
        let (start, mut agenda) = (self.agenda.len(), std::mem::take(&mut self.agenda));
        for (first, word) in (0..).step_by(64).zip(self.live_holders(item)) {
            agenda.extend(ones(word).map(|bit| Pending::Take(first + bit as u32, lineage)));
        }
        agenda[start..].reverse();
        self.agenda = agenda;
    }

    fn branch_on_option(&mut self, option: u32, lineage: Lineage) {
        self.say(b'o', &[option as usize]);
        self.agenda.extend([
            Pending::Visit(lineage),
            Pending::Exclude(option),
            Pending::Take(option, lineage),
        ]);
    }

    #[inline(always)]
    fn visit(&mut self, scales: Option<&[u32]>, mut lineage: Lineage, go_on: GoOn) -> Result<()> {
        let (mut best, mut least) = (None, u32::MAX);
        for item in members(self.state().1) {
            let [need, _, live] = self.left(item);
            let children = (live + 1).saturating_sub(need);
            let score = if children > 1 {
                children.saturating_mul(scales.map_or(1, |it| it[item]))
            } else {
                children
            };
            if score < least || best.is_none() {
                (best, least) = (Some(item), score);
            }
            if score == 0 {
                break;
            }
        }
        if let (Guide::Orbits(seeds, _), Some(origin), Some(_)) = (self.guide, lineage.origin, best)
            && (least > 1 || origin.1.is_none() && least > 0)
        {
            lineage.origin = None;
            if self.visit_likeness(seeds, origin, go_on)? {
                return Ok(());
            }
        }
        let first = |words: &mut dyn Iterator<Item = u64>| {
            (0..)
                .step_by(64)
                .zip(words)
                .find(|(_, word)| *word != 0)
                .map(|(first, word)| first + word.trailing_zeros())
        };
        let option = match best {
            Some(item) if least == 0 => {
                self.say(b'x', &[item]);
                return Ok(());
            }
            Some(item) if self.incidence.multiplicities[item][1] - self.uses[item] == 1 => {
                self.branch_on_item(item, lineage);
                return Ok(());
            }
            Some(item) => first(&mut self.live_holders(item)),
            None => first(&mut self.state().0.iter().copied()),
        };
        match option {
            Some(option) => self.branch_on_option(option, lineage),
            None => self.say(b'.', &[]),
        }
        Ok(())
    }

    /// Does as the node of the seeds did that this subproblem is like. Returns false at a seed's first visit.
    #[inline(never)]
    fn visit_likeness(
        &mut self,
        seeds: &Seeds,
        (parent, taken): Origin,
        go_on: GoOn,
    ) -> Result<bool> {
        self.likenesses.truncate(parent + 1);
        if let Some(taken) = taken
            && let Some(mut sets) = self.sets.take()
        {
            let is_live = &|option| has(self.state().0, option);
            let own = seeds.below(&self.likenesses[parent], taken, is_live, &mut sets, go_on)?;
            self.sets = Some(sets);
            self.likenesses.push(own);
        }
        let (depth, next) = (self.likenesses.len() - 1, self.defined.len());
        let (own, options) =
            (&self.likenesses[depth], || self.likenesses[depth].options.iter().map(|pair| pair.1));
        let (number, earlier) =
            self.defined.entry(own.node as u128).or_insert_with(|| (next, options().collect()));
        if *number != next {
            let images =
                earlier.iter().zip(options()).sorted_unstable().map(|pair| pair.1 as usize);
            let numbers: Vec<_> = [*number].into_iter().chain(images).collect();
            self.say(b'r', &numbers);
            return Ok(true);
        }
        let branches = seeds.branches(own);
        self.say(b'd', &[]);
        let Some((times, options)) = branches else { return Ok(false) };
        let is_it = |&item: &usize| {
            has(self.state().1, item as u32)
                && self.left(item) == [times, times, options.len() as u32]
                && options.iter().all(|&option| has(&self.columns[item * self.words..], option))
        };
        let item = options
            .iter()
            .take(1)
            .flat_map(|&option| self.incidence.primaries_of(option))
            .find(is_it);
        self.say(b'i', &[item.ok_or_else(|| Error::fault("a subproblem is unlike its node"))?]);
        let child = |&option: &u32| {
            Pending::Take(
                option,
                Lineage { origin: Some((depth, Some(option))), ..Lineage::default() },
            )
        };
        self.agenda.extend(options.iter().rev().map(child));
        Ok(true)
    }

    #[inline(always)]
    fn visit_in_order(&mut self, forest: &Forest, lineage: Lineage) {
        let (live, needy) = self.state();
        let is_open = |decision: &Decision| match *decision {
            Decision::Root => false,
            Decision::Item(item) => has(needy, item),
            Decision::Option(option) => has(live, option),
        };
        let place = forest.decisions[lineage.place..]
            .iter()
            .position(is_open)
            .map(|ahead| lineage.place + ahead);
        let next = place.map(|place| forest.decisions[place]);
        let own = if let Some(Decision::Item(item)) = next { Some(item as usize) } else { None };
        let mut suspects = self
            .multiple
            .iter()
            .copied()
            .chain(own)
            .chain(members(needy).take(usize::from(next.is_none())));
        if let Some(short) = suspects
            .find(|&item| has(needy, item as u32) && self.left(item)[2] < self.left(item)[0])
        {
            drop(suspects);
            return self.say(b'x', &[short]);
        }
        drop(suspects);
        let Some(place) = place else { return self.say(b'.', &[]) };
        let may_split = lineage.may_split || self.forks[lineage.place..place].contains(&true);
        let lineage = Lineage { place, may_split: false, ..lineage };
        let is_forced = own.is_some_and(|item| self.left(item)[2] == 1);
        if may_split && self.split(lineage) || !is_forced && self.recall() {
            return;
        }
        match forest.decisions[place] {
            Decision::Option(option) => self.branch_on_option(option, lineage),
            _ => own.into_iter().for_each(|item| self.branch_on_item(item, lineage)),
        }
    }

    /// Refers to an earlier subproblem that is the same as this one, or else defines it.
    #[inline(always)]
    fn recall(&mut self) -> bool {
        let matters = |&&item: &&usize| self.left(item)[2] > 0;
        let uses: Vec<_> =
            self.multiple.iter().filter(matters).map(|&item| self.uses[item]).collect();
        let (key, next) = (hash(&(self.state(), uses)), self.defined.len());
        let number = self.defined.entry(key).or_insert((next, Box::default())).0;
        if number == next {
            self.say(b'd', &[])
        } else {
            self.say(b'r', &[number])
        }
        number != next
    }

    /// Splits off the part that has the first live option, unless that is all of them.
    #[inline(never)]
    fn split(&mut self, lineage: Lineage) -> bool {
        let (top, words) = (self.states.len() - self.size, self.words);
        let Some(first) = members(self.state().0).next() else { return false };
        let (mut rest, mut reached) = (self.states[top..].to_vec(), vec![first]);
        while let Some(option) = reached.pop() {
            for item in self.incidence.items_of(option as u32) {
                if item < self.uses.len() {
                    assign(&mut rest[words..], item, false);
                }
                for (at, (rest, column)) in
                    rest.iter_mut().zip(&self.columns[item * words..][..words]).enumerate()
                {
                    reached.extend(ones(*rest & column).map(|bit| 64 * at + bit));
                    *rest &= !column;
                }
            }
        }
        if members(&rest[..words]).next().is_none() {
            return false;
        }
        self.say(b'p', &[first]);
        let part: Vec<_> =
            self.states[top..].iter().zip(&rest).map(|(all, rest)| all & !rest).collect();
        self.states.extend(rest.into_iter().chain(part));
        self.agenda.extend([
            Pending::Pop,
            Pending::Visit(Lineage { may_split: true, ..lineage }),
            Pending::Pop,
            Pending::Visit(lineage),
        ]);
        true
    }
}
