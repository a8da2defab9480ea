//! Where the searches send the boat. The checker has its own account of this.

use crate::party::{Island, Place};

/// Where the boat may go from a place.
pub(crate) fn landings(from: Place, island: Island) -> &'static [Place] {
    match (from, island) {
        (Place::Island, _) => &[Place::Far, Place::Near],
        (_, Island::Always) => &[Place::Island],
        (Place::Near, Island::None) => &[Place::Far],
        (Place::Near, Island::Optional) => &[Place::Far, Place::Island],
        (Place::Far, Island::None) => &[Place::Near],
        (Place::Far, Island::Optional) => &[Place::Near, Place::Island],
    }
}

#[cfg(test)]
mod tests {
    use alcuin_core::Problem;

    use super::*;
    use crate::{Crossing, JealousCouples, Passage};

    #[test]
    fn they_are_the_landings_that_the_checker_allows() {
        let places = [Place::Near, Place::Far, Place::Island];
        for island in [Island::None, Island::Optional, Island::Always] {
            for (first, second) in itertools::iproduct!(places, places) {
                let mut route = vec![Place::Near, first, second, Place::Far];
                route.truncate(if second == Place::Far { 3 } else { 4 });
                let crossings = route[1..].iter().map(|&to| Crossing::new(["husband", "wife"], to));
                let verdict =
                    JealousCouples::new(1, 2).island(island).check(&Passage::new(crossings));
                let is_offered =
                    route.windows(2).all(|trip| landings(trip[0], island).contains(&trip[1]));
                assert_eq!(verdict.is_ok(), is_offered, "{island:?}: {route:?}");
            }
        }
    }
}
