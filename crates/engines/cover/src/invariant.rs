//! The covers that a group keeps are the covers by its orbits of options (Kramer and Mesner, 1976).

use alcuin_symmetry::Orbits;
use itertools::Itertools;

use crate::incidence::Incidence;
use crate::reduction::Reduction;

impl Reduction {
    /// An orbit holds a primary item as often as its options do. One that clashes with itself is left out.
    pub(crate) fn to_orbits(incidence: &Incidence, generators: &[Vec<u32>]) -> Self {
        let mut orbits = Orbits::new(incidence.options());
        generators.iter().for_each(|images| orbits.join_by(images));
        let members = incidence.usable().into_group_map_by(|&option| orbits.least(option));
        let (marks, ends, costs) = Default::default();
        let (mut by_orbits, mut origins) =
            (Incidence { marks, ends, costs, ..incidence.clone() }, Vec::new());
        for options in members.into_values().sorted_unstable() {
            let marks = options.iter().flat_map(|&option| incidence.marks(option)).copied();
            let mut marks =
                marks.sorted_unstable_by_key(|&mark| (incidence.item_of(mark), mark)).collect_vec();
            marks.dedup_by(|mark, before| mark == before && *mark as usize >= incidence.items);
            let most = |mark: u32| {
                incidence.multiplicities.get(mark as usize).map_or(1, |[_, most]| *most)
            };
            let uses =
                || marks.chunk_by(|&one, &next| incidence.item_of(one) == incidence.item_of(next));
            if uses().all(|alike| alike.len() <= most(alike[0]) as usize) {
                by_orbits.has_repeats |= uses().any(|alike| alike.len() > 1);
                by_orbits
                    .push_option(marks, options.iter().map(|&option| incidence.cost(option)).sum());
                origins.push(options.into());
            }
        }
        Self::standing_for(by_orbits, origins)
    }
}
