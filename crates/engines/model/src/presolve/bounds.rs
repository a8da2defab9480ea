//! Tightens bounds, before there are any views.

use itertools::iproduct;

use super::network::Network;
use super::primitive::{Primitive, apply};
use crate::constraint::{Operation, Var};

const MOST_PASSES: usize = 40;

impl Network {
    pub(super) fn tighten(&mut self) {
        let mut primitives = std::mem::take(&mut self.primitives);
        for pass in 0..MOST_PASSES {
            let mut has_changed = false;
            for at in 0..primitives.len() {
                let at = if pass % 2 == 0 { at } else { primitives.len() - 1 - at };
                has_changed |= self.tighten_by(&mut primitives[at]);
            }
            if !has_changed || self.is_refuted() {
                break;
            }
        }
        self.primitives = primitives;
    }

    pub(super) fn has_small_sums(&self) -> bool {
        self.primitives.iter().all(|primitive| {
            let Primitive::Linear(terms, ..) = primitive else { return true };
            let size = |term: (i64, Var)| {
                self.range(term)
                    .map(i128::abs)
                    .into_iter()
                    .fold(i128::from(term.0).abs(), i128::max)
            };
            terms.iter().copied().map(size).fold(0, i128::saturating_add) < 1 << 61
        })
    }

    /// That of a coefficient times a variable.
    pub(super) fn range(&self, (times, var): (i64, Var)) -> [i128; 2] {
        let [low, high] =
            self.domains[var.0].bounds().map(|bound| i128::from(bound) * i128::from(times));
        [low.min(high), low.max(high)]
    }

    fn tighten_by(&mut self, primitive: &mut Primitive) -> bool {
        let bounds = |var: &Var| self.domains[var.0].bounds();
        let size = |var: &Var| {
            bounds(var).map(|bound| i128::from(bound).abs()).into_iter().fold(0, i128::max)
        };
        let (var, range) = match primitive {
            Primitive::Linear(.., literal @ Some(_)) | Primitive::Member(.., literal @ Some(_)) => {
                return literal
                    .take_if(|(var, wanted)| bounds(var) == [i64::from(*wanted); 2])
                    .is_some();
            }
            Primitive::Linear(terms, limits, None) => return self.tighten_sum(terms, *limits),
            Primitive::Member(var, set, None) => (*var, set.bounds().map(i128::from)),
            Primitive::Clause(literals) => {
                literals.retain(|(var, wanted)| bounds(var) != [i64::from(!*wanted); 2]);
                let [(var, wanted)] = literals[..] else { return false };
                (var, [wanted.into(); 2])
            }
            Primitive::Absolute([var, result]) => {
                let (most, its) = (size(var), size(result));
                return self.domains[var.0].clamp([-its, its])
                    | self.domains[result.0].clamp([0, most]);
            }
            Primitive::Arithmetic(operation, [left, right, result]) => {
                let corners = || {
                    iproduct!(bounds(left), bounds(right))
                        .map(|(one, other)| i128::from(one) * i128::from(other))
                };
                let within = |most: i128| [-most, most];
                let range = match operation {
                    Operation::Times => {
                        [corners().fold(i128::MAX, i128::min), corners().fold(i128::MIN, i128::max)]
                    }
                    Operation::Divide => within(size(left)),
                    Operation::Remainder => within(size(left).min(size(right))),
                    Operation::Power => within(
                        apply(Operation::Power, size(left) as i64, bounds(right)[1].max(0))
                            .map_or(i64::MAX, |most| most.max(1))
                            .into(),
                    ),
                };
                (*result, range)
            }
            _ => return false,
        };
        self.domains[var.0].clamp(range)
    }

    fn tighten_sum(&mut self, terms: &[(i64, Var)], [low, high]: [i64; 2]) -> bool {
        let ranges: Vec<_> = terms.iter().map(|&term| self.range(term)).collect();
        let total = |end: usize| {
            ranges.iter().try_fold(0_i128, |sum, range| {
                sum.checked_add(range[end]).filter(|sum| sum.abs() < 1 << 124)
            })
        };
        let (Some(least), Some(most), mut has_changed) = (total(0), total(1), false) else {
            return false;
        };
        for (&(times, var), range) in terms.iter().zip(&ranges).filter(|(term, _)| term.0 != 0) {
            let floor =
                if low == i64::MIN { range[0] } else { i128::from(low) - (most - range[1]) };
            let ceiling =
                if high == i64::MAX { range[1] } else { i128::from(high) - (least - range[0]) };
            let ([floor, ceiling], times) = (
                if times > 0 { [floor, ceiling] } else { [-ceiling, -floor] },
                i128::from(times).abs(),
            );
            has_changed |=
                self.domains[var.0].clamp([-(-floor).div_euclid(times), ceiling.div_euclid(times)]);
        }
        has_changed
    }
}
