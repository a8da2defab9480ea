//! An instance in numbers, with what its group says of it.

use alcuin_core::{BigUint, Question, Result};
use alcuin_symmetry::{GoOn, Orbits, StabiliserChain};
use itertools::Itertools;

use super::membership::{Matches, matches};
use super::plan::Plan;
use super::ranks::Ranks;
use super::rules::Word;

pub(super) struct Group {
    pub(super) plan: Plan,
    pub(super) places: usize,
    /// For each move, the place to which it takes each place, and the place from which it fills each.
    pub(super) images: Vec<Vec<u16>>,
    pub(super) sources: Vec<Vec<u16>>,
    pub(super) order: BigUint,
    /// Those of more than one place.
    pub(super) orbits: Vec<Vec<u16>>,
    pub(super) ranks: Ranks,
    /// Whether no two elements give one arrangement, so that the space is the Cayley graph. The label of
    /// a piece is then the place where it starts.
    pub(super) is_free: bool,
    pub(super) start: Vec<u16>,
    pub(super) goal: Vec<u16>,
    /// The name of each label.
    names: Vec<String>,
    /// Whether the goal can be reached, if that is known.
    pub(super) has_route: Option<bool>,
}

pub(super) fn inverse(images: &[u16]) -> Vec<u16> {
    let mut inverse = vec![0; images.len()];
    (0..).zip(images).for_each(|(place, &image)| inverse[usize::from(image)] = place);
    inverse
}

impl Plan {
    pub(super) fn is_reversible(&self) -> bool {
        let known = foldhash::HashSet::from_iter(self.moves.iter().map(|one| narrow(&one.1)));
        known.iter().all(|images| known.contains(&inverse(images)))
    }

    fn generators(&self) -> Vec<Vec<u32>> {
        self.moves.iter().map(|one| one.1.clone()).collect()
    }
}

fn narrow(images: &[u32]) -> Vec<u16> {
    images.iter().map(|&image| image as u16).collect()
}

fn is_even(images: &[u32]) -> bool {
    let mut cycles = Orbits::new(images.len());
    cycles.join_by(images);
    (0..images.len() as u32).filter(|&place| cycles.least(place) != place).count() % 2 == 0
}

impl Group {
    pub(super) fn new(plan: Plan, question: Question, go_on: GoOn) -> Result<Self> {
        let (places, generators) = (plan.start.len(), plan.generators());
        let mut joined = Orbits::new(places);
        generators.iter().for_each(|generator| joined.join_by(generator));
        let mut orbits = vec![Vec::new(); places];
        (0..places as u16)
            .for_each(|place| orbits[joined.least(place.into()) as usize].push(place));
        orbits.retain(|orbit| orbit.len() > 1);

        let bound: BigUint = orbits.iter().flat_map(|orbit| 1..=orbit.len()).product();
        let is_halved = !orbits.is_empty() && generators.iter().all(|images| is_even(images));
        let bound = bound >> u8::from(is_halved);
        let chain = StabiliserChain::with_base(places, &generators, &[], &bound, go_on)?;
        let ranks = Ranks::new(&chain, places, go_on)?;

        let mut names = plan.start.iter().unique().cloned().collect_vec();
        let numbered = |labels: &[String]| {
            let number = |label| names.iter().position(|name| name == label);
            labels.iter().filter_map(number).map(|number| number as u16).collect_vec()
        };
        let mut start = numbered(&plan.start);
        let mut goal =
            if question == Question::Explore { start.clone() } else { numbered(&plan.goal) };
        let matches = matches(&ranks, &start, &goal, go_on)?;
        if let Matches::One(images) = &matches {
            (start, goal) = ((0..places as u16).collect(), ranks.sources(images));
            names.clone_from(&plan.start);
        }
        let images = generators.iter().map(|images| narrow(images)).collect_vec();
        Ok(Self {
            sources: images.iter().map(|images| inverse(images)).collect(),
            order: chain.order(),
            is_free: matches!(matches, Matches::One(_)),
            has_route: match matches {
                Matches::Unknown => None,
                matches => Some(!matches!(matches, Matches::None)),
            },
            plan,
            places,
            images,
            orbits,
            ranks,
            start,
            goal,
            names,
        })
    }

    /// The ranks under a base that takes the places in this order.
    pub(super) fn ranks_from(&self, base: &[u32], go_on: GoOn) -> Result<Ranks> {
        let generators = self.plan.generators();
        let chain = StabiliserChain::with_base(self.places, &generators, base, &self.order, go_on)?;
        Ranks::new(&chain, self.places, go_on)
    }

    pub(super) fn labels(&self) -> usize {
        self.names.len()
    }

    pub(super) fn spelling(&self, labels: &[u16]) -> String {
        labels.iter().map(|&label| &self.names[usize::from(label)]).join(",")
    }

    pub(super) fn word(&self, route: &[u32]) -> Word {
        Word { moves: route.iter().map(|&step| self.plan.moves[step as usize].0.clone()).collect() }
    }
}
