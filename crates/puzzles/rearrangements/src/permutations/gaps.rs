//! The gap heuristic (Helmert, 2010), for any moves that part few neighbours.
//!
//! Lay the places in a row or a ring. A gap is a pair of neighbours whose labels are not neighbours at the
//! goal. A move that makes at most k new pairs of neighbours closes at most k gaps.

use foldhash::HashSet;

use super::group::Group;

/// With more new pairs a move, the heuristic is too weak to pay.
const MOST_PARTED: usize = 3;

type Pair = [u16; 2];

/// One more place, with a label of its own, is a plate that never moves.
pub(super) struct Gaps {
    pairs: Vec<Pair>,
    /// For each move, the neighbours that it parts, and the places whose pieces it makes neighbours.
    changes: Vec<[Vec<Pair>; 2]>,
    pub(super) most_closed: u32,
    labels: usize,
    /// By two labels.
    is_gap: Vec<bool>,
}

impl Gaps {
    pub(super) fn new(group: &Group) -> Option<Self> {
        let plate = group.places as u16;
        let row = Vec::from_iter((1..plate).map(|place| [place - 1, place]));
        let ends = [Some([plate - 1, plate]), Some([0, plate]), Some([0, plate - 1]), None];
        let layouts = ends
            .into_iter()
            .filter(|_| plate > 2)
            .filter_map(|end| Self::of_pairs(group, row.iter().copied().chain(end).collect()));
        layouts.min_by_key(|gaps| gaps.most_closed)
    }

    fn of_pairs(group: &Group, pairs: Vec<Pair>) -> Option<Self> {
        let both_ways = HashSet::from_iter(pairs.iter().flat_map(|&[a, b]| [[a, b], [b, a]]));
        let moved = |pair: Pair, by: &[u16]| pair.map(|at| *by.get(usize::from(at)).unwrap_or(&at));
        let mut changes = Vec::new();
        for (images, sources) in group.images.iter().zip(&group.sources) {
            let parted =
                pairs.iter().copied().filter(|&pair| !both_ways.contains(&moved(pair, images)));
            let joined = pairs.iter().map(|&pair| moved(pair, sources));
            let joined = Vec::from_iter(joined.filter(|pair| !both_ways.contains(pair)));
            if joined.len() > MOST_PARTED {
                return None;
            }
            changes.push([parted.collect(), joined]);
        }
        let most_closed = changes.iter().map(|change| change[0].len() as u32).fold(1, u32::max);
        let labels = group.labels() + 1;
        let label = |at: u16| group.goal.get(usize::from(at)).map_or(labels - 1, |&it| it.into());
        let mut is_gap = vec![true; labels * labels];
        both_ways.iter().for_each(|&[a, b]| is_gap[label(a) * labels + label(b)] = false);
        Some(Self { pairs, changes, most_closed, labels, is_gap })
    }

    #[inline]
    fn among(&self, pairs: &[Pair], labels: &[u16]) -> u32 {
        let label = |at: u16| labels.get(usize::from(at)).map_or(self.labels - 1, |&it| it.into());
        pairs.iter().map(|&[a, b]| u32::from(self.is_gap[label(a) * self.labels + label(b)])).sum()
    }

    /// Whether a move can close any one gap, and none more, as with pancakes. No pattern database of a
    /// useful size comes near such a heuristic.
    pub(super) fn is_sharp(&self) -> bool {
        self.most_closed == 1 && self.changes.len() + 1 >= self.pairs.len()
    }

    pub(super) fn count(&self, labels: &[u16]) -> u32 {
        self.among(&self.pairs, labels)
    }

    /// The number after a move, given the number before.
    #[inline]
    pub(super) fn after(&self, step: usize, labels: &[u16], before: u32) -> u32 {
        let [parted, joined] = &self.changes[step];
        before + self.among(joined, labels) - self.among(parted, labels)
    }
}
