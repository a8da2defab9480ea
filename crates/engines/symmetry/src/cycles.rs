use std::collections::BTreeMap;

/// How many cycles of each length a permutation of `0..size` has. By [Burnside's lemma](crate::burnside()),
/// the classes of colourings are the average number that a symmetry keeps, and its cycles tell that
/// number (Pólya, 1937).
///
/// ```
/// let turn = alcuin_symmetry::cycles(6, |bead| (bead + 4) % 6);
/// assert_eq!(turn, [(3, 2)].into());
/// ```
pub fn cycles(size: usize, image: impl Fn(usize) -> usize) -> BTreeMap<usize, usize> {
    let (mut is_seen, mut cycles) = (vec![false; size], BTreeMap::new());
    for first in 0..size {
        let cycle = std::iter::successors(Some(first), |&point| Some(image(point)));
        let length =
            cycle.take_while(|&point| !std::mem::replace(&mut is_seen[point], true)).count();
        if length > 0 {
            *cycles.entry(length).or_default() += 1;
        }
    }
    cycles
}
