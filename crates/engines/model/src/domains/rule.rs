//! What each rule infers. It gives nothing at a dead end, and otherwise whether it will never say more.

use alcuin_bits::ones;

use super::program::{Condition, Mask, Part, Rule, Sum};
use super::store::Store;
use crate::presolve::{Primitive, View, apply};

/// A ternary rule waits until two of its variables have no more pairs than this, or one is fixed.
const MOST_PAIRS: u32 = 12;

impl Store<'_> {
    #[inline(always)]
    pub(super) fn apply(&mut self, rule: &Rule) -> Option<bool> {
        self.agenda.work += 8;
        match rule {
            Rule::Sum(sum) => self.sum(sum),
            Rule::Supports(vars, supports) => self.supports(*vars, supports),
            Rule::Ternary(vars, tables) => self.ternary(*vars, tables),
            Rule::Permutation(terms) => self.permutation(terms),
            Rule::Different(views) => self.different(views),
            Rule::Circuit(views, first) => self.circuit(views, *first),
            Rule::Test(primitive, vars) => self.test(primitive, vars),
        }
    }

    #[inline(always)]
    fn range(&self, (var, part): &(usize, Part)) -> [i64; 2] {
        match part {
            Part::Times(times) => {
                let [low, high] = self.bounds(*var);
                let (low, high) = (low.wrapping_mul(*times), high.wrapping_mul(*times));
                [low.min(high), low.max(high)]
            }
            Part::Listed(parts) => ones(self.word(*var))
                .fold([i64::MAX, i64::MIN], |[low, high], bit| {
                    [low.min(parts[bit]), high.max(parts[bit])]
                }),
        }
    }

    /// On bounds.
    #[inline(always)]
    fn sum(&mut self, Sum { parts, bounds, condition }: &Sum) -> Option<bool> {
        self.agenda.work += 3 * parts.len() as u64;
        let (mut least, mut most, mut widest, [mut low, mut high]) = (0, 0, 0, *bounds);
        for part in parts {
            let [its_least, its_most] = self.range(part);
            (least, most, widest) =
                (least + its_least, most + its_most, widest.max(its_most - its_least));
        }
        let (is_outside, is_within) = (least > high || most < low, least >= low && most <= high);
        let must_hold = match *condition {
            Condition::When(mask) if is_outside || is_within => {
                return self
                    .keep(Mask { bits: if is_within { mask.bits } else { !mask.bits }, ..mask })
                    .then_some(true);
            }
            Condition::When(Mask { bits, word, .. }) => {
                match [bits, !bits].map(|bits| self.state[word as usize] & bits != 0) {
                    [true, true] => return Some(false),
                    [may_hold, _] => may_hold,
                }
            }
            condition => matches!(condition, Condition::Always),
        };
        match must_hold {
            _ if is_outside || is_within => return (is_within == must_hold).then_some(true),
            true => {}
            false if least >= low => (low, high) = (high + 1, most),
            false if most <= high => (low, high) = (least, low - 1),
            false => return Some(false),
        }
        let (up, down) = (high.min(most) - least, most - low.max(least));
        if widest <= up.min(down) {
            return Some(false);
        }
        for part in parts {
            let [its_least, its_most] = self.range(part);
            if its_most - its_least <= up.min(down) {
                continue;
            }
            let (floor, ceiling, first) =
                (its_most - down, its_least + up, self.program.slots[part.0].first);
            match &part.1 {
                Part::Times(1) => self.confine(part.0, [floor, ceiling]),
                Part::Times(-1) => self.confine(part.0, [-ceiling, -floor]),
                &Part::Times(times) if times > 0 => {
                    self.confine(part.0, [-(-floor).div_euclid(times), ceiling.div_euclid(times)])
                }
                &Part::Times(times) => {
                    self.confine(part.0, [-ceiling.div_euclid(-times), (-floor).div_euclid(-times)])
                }
                Part::Listed(parts) => self.sift(part.0, |value| {
                    (floor..=ceiling).contains(&parts[(value - first) as usize])
                }),
            }
            .then_some(())?;
        }
        Some(false)
    }

    /// Arc consistency, for a second variable of one word.
    #[inline(always)]
    fn supports(&mut self, [one, other]: [usize; 2], supports: &[u64]) -> Option<bool> {
        let (slot, its, mut supported) = (self.program.slots[one], self.word(other), 0);
        for word in 0..slot.words {
            let (own, mut kept) = (self.state[(slot.start + word) as usize], 0);
            self.agenda.work += u64::from(own.count_ones());
            for bit in ones(own) {
                let allowed = supports[64 * word as usize + bit] & its;
                (supported, kept) = (supported | allowed, kept | u64::from(allowed != 0) << bit);
            }
            self.keep_in_word(one, word, kept).then_some(())?;
        }
        self.keep_in_word(other, 0, supported).then(|| supported.is_power_of_two())
    }

    #[inline(always)]
    fn ternary(&mut self, vars: [usize; 3], tables: &[Vec<u64>; 3]) -> Option<bool> {
        let words = [self.word(vars[0]), self.word(vars[1]), self.word(vars[2])];
        let sizes = [words[0].count_ones(), words[1].count_ones(), words[2].count_ones()];
        // The largest is looked up, and the others are run through.
        let [first, second, third] = match sizes[2] >= sizes[0].max(sizes[1]) {
            true => [0, 1, 2],
            false if sizes[0] >= sizes[1] => [1, 2, 0],
            false => [2, 0, 1],
        };
        let ([a, b, c], pairs) =
            ([vars[first], vars[second], vars[third]], sizes[first] * sizes[second]);
        if pairs > MOST_PAIRS && sizes[first].min(sizes[second]) > 1 {
            return Some(false);
        }
        self.agenda.work += u64::from(pairs);
        let (words, mut kept) = ([words[first], words[second], words[third]], [0_u64; 3]);
        let mut allowed_in_all = 0;
        for one in ones(words[0]) {
            let row = &tables[first][64 * one..][..64];
            for other in ones(words[1]) {
                let allowed = row[other] & words[2];
                allowed_in_all += allowed.count_ones();
                kept = [
                    kept[0] | u64::from(allowed != 0) << one,
                    kept[1] | u64::from(allowed != 0) << other,
                    kept[2] | allowed,
                ];
            }
        }
        (self.keep_in_word(a, 0, kept[0])
            && self.keep_in_word(b, 0, kept[1])
            && self.keep_in_word(c, 0, kept[2]))
        .then(|| {
            kept[0].count_ones() * kept[1].count_ones() * kept[2].count_ones() == allowed_in_all
        })
    }

    /// A value that has one place left goes there. Rows keep the values different.
    #[inline(always)]
    fn permutation(&mut self, terms: &[(usize, u32)]) -> Option<bool> {
        self.agenda.work += terms.len() as u64;
        let (mut once, mut twice, mut placed) = (0, 0, 0);
        for values in terms.iter().map(|&(var, shift)| self.word(var) << shift) {
            (twice, once, placed) = (
                twice | once & values,
                once | values,
                placed | if values.is_power_of_two() { values } else { 0 },
            );
        }
        let lone = once & !twice & !placed;
        for &(var, shift) in terms.iter().take_while(|_| lone != 0) {
            let own = lone >> shift & self.word(var);
            (own == 0 || own.is_power_of_two() && self.keep_in_word(var, 0, own)).then_some(())?;
        }
        (once.count_ones() as usize >= terms.len()).then_some(placed == once)
    }

    fn different(&mut self, views: &[View]) -> Option<bool> {
        for (place, view) in views.iter().enumerate() {
            let Some(value) = self.value(view) else { continue };
            self.agenda.work += 4 * views.len() as u64;
            views
                .iter()
                .enumerate()
                .all(|(other, view)| other == place || self.forbid(view, value))
                .then_some(())?;
        }
        Some(false)
    }

    /// No path may close early (Caseau and Laburthe, 1997).
    #[inline(always)]
    fn circuit(&mut self, views: &[View], first: i64) -> Option<bool> {
        self.agenda.work += 6 * views.len() as u64;
        let mut nodes = std::mem::take(&mut self.agenda.nodes);
        nodes.clear();
        nodes.extend(
            views.iter().map(|view| (self.value(view).map(|value| (value - first) as usize), true)),
        );
        (0..nodes.len())
            .for_each(|node| nodes[node].0.into_iter().for_each(|next| nodes[next].1 = false));
        let (is_closed, mut seen, mut is_viable) = (nodes.iter().all(|node| !node.1), 0, true);
        for start in (0..nodes.len()).filter(|&node| nodes[node].1 || is_closed && node == 0) {
            let (mut end, mut length) = (start, 1);
            while let Some(next) =
                nodes[end].0.filter(|&next| next != start && length <= nodes.len())
            {
                (end, length) = (next, length + 1);
            }
            seen += length;
            is_viable = is_viable
                && (length == 1
                    || length == nodes.len()
                    || self.forbid(&views[end], first + start as i64));
        }
        self.agenda.nodes = nodes;
        (is_viable && seen >= views.len()).then_some(false)
    }

    fn test(&mut self, primitive: &Primitive, vars: &[usize]) -> Option<bool> {
        let (program, views) = (self.program, &self.program.network.views);
        let values: Vec<_> = vars.iter().map(|&var| self.bounds(var)).collect();
        let mut open =
            vars.iter().zip(&values).filter(|(_, [low, high])| low < high).map(|(&var, _)| var);
        let (last, None) = (open.next(), open.next()) else { return Some(false) };
        let given = |view: &View, own: i64| {
            view.of(|base| {
                vars.iter()
                    .zip(&values)
                    .find(|it| *it.0 == program.var_of[base] && Some(*it.0) != last)
                    .map_or(own, |it| it.1[0])
            })
        };
        let holds = |own: i64| primitive.is_satisfied(&|var| given(&views[var.0], own));
        let Some(var) = last else { return holds(0).then_some(true) };
        if program.slots[var].words > 0 {
            self.agenda.work += 10 * program.slots[var].size(self.state);
            return self.sift(var, holds).then_some(true);
        }
        // Of a variable that is only its bounds, a result can be worked out.
        let (result, value) = match primitive {
            Primitive::Arithmetic(operation, [left, right, result]) => {
                match (self.value(&views[left.0]), self.value(&views[right.0])) {
                    (Some(left), Some(right)) => (result, apply(*operation, left, right)?),
                    _ => return Some(false),
                }
            }
            Primitive::Absolute([of, result]) if self.value(&views[of.0]).is_some() => {
                (result, self.value(&views[of.0])?.abs())
            }
            _ => return Some(false),
        };
        let View::Affine(_, times, plus) = views[result.0] else { return Some(false) };
        self.confine(var, [value.checked_sub(plus)?.checked_div(times)?; 2]).then_some(false)
    }
}
