//! How many pieces each pattern database of a tray is for.

/// An entry is the pieces' cells, as the digits of a number, which must fit in 32 bits.
pub(super) const MOST_PIECES: usize = 7;

/// The most pieces, above `present`, whose databases have at most so many placings of their pieces, and so many
/// entries. There are databases for all of `pieces`, each of which is on one of `cells`.
pub(super) fn pattern_size(
    (pieces, cells): (usize, usize),
    present: usize,
    most_placings: u64,
    most_entries: u64,
) -> Option<usize> {
    let pays = |&size: &usize| {
        let (mut entries, mut placings) = (0, 0);
        for first in (0..pieces).step_by(size) {
            let size = size.min(pieces - first);
            entries += (cells as u128).pow(size as u32);
            placings += (0..size).map(|placed| (cells - placed) as u128).product::<u128>();
        }
        let fits = entries <= most_entries.into() && (cells as u128).pow(size as u32) <= 1 << 32;
        fits && placings <= most_placings.into()
    };
    (present + 1..=MOST_PIECES.min(pieces)).rfind(pays)
}
