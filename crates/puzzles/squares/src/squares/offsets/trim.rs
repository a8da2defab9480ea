//! Shortens whole lines to segments, so that exactly so many of their squares are left.
//!
//! A segment may as well end at crossings. The ends are taken in order, and one is drawn in only
//! as far as a crossing at which it loses a square that was still there. That loses no count:
//! a cut that takes nothing more than a shallower one can be replaced by it.

use alcuin_core::Walk;

use super::flat::Frame;

/// The first and the last of the perpendicular lines that each line reaches.
pub(super) type Reaches = [[usize; 2]];

pub(super) struct Trimmer {
    reaches: Vec<[usize; 2]>,
    /// For each end, the squares that have a side on its line, by the crossing at which that side
    /// stops, outermost first.
    corners: Vec<Vec<(usize, usize)>>,
    is_lost: Vec<bool>,
}

impl Trimmer {
    pub(super) fn new(reaches: Vec<[usize; 2]>, squares: &[Frame]) -> Self {
        let mut corners = vec![Vec::new(); 2 * reaches.len()];
        for (square, &Frame { top, bottom, left, right }) in squares.iter().enumerate() {
            let (across, down) = ([left, right], [top, bottom]);
            for (line, ends) in [(top, across), (bottom, across), (left, down), (right, down)] {
                corners[2 * line].push((ends[0], square));
                corners[2 * line + 1].push((ends[1], square));
            }
        }
        for [first, last] in corners.as_chunks_mut().0 {
            first.sort_unstable();
            last.sort_unstable_by(|one, other| other.cmp(one));
        }
        Self { reaches, corners, is_lost: vec![false; squares.len()] }
    }

    /// Shows `visit` ways to lose `surplus` squares by the ends from `first_end` on.
    pub(super) fn trim<S>(
        &mut self,
        walk: &mut Walk<S>,
        first_end: usize,
        surplus: usize,
        visit: &impl Fn(&mut Walk<S>, &Reaches),
    ) {
        if surplus == 0 {
            return visit(walk, &self.reaches);
        }
        let mut lost = Vec::new();
        for end in first_end..self.corners.len() {
            let (line, side) = (end / 2, end % 2);
            let whole = self.reaches[line];
            let mut is_new = false;
            for place in 0..self.corners[end].len() {
                let (crossing, square) = self.corners[end][place];
                if !std::mem::replace(&mut self.is_lost[square], true) {
                    lost.push(square);
                    is_new = true;
                }
                self.reaches[line][side] = if side == 0 { crossing + 1 } else { crossing - 1 };
                if lost.len() > surplus || self.reaches[line][0] >= self.reaches[line][1] {
                    break;
                }
                let is_last =
                    self.corners[end].get(place + 1).is_none_or(|next| next.0 != crossing);
                if is_last && std::mem::take(&mut is_new) {
                    walk.child(|walk| self.trim(walk, end + 1, surplus - lost.len(), visit));
                }
            }
            self.reaches[line] = whole;
            lost.drain(..).for_each(|square| self.is_lost[square] = false);
        }
    }
}
