//! Tightens bounds, before there are any views.

use super::arithmetic::Function;
use super::network::Network;
use super::primitive::Primitive;
use crate::constraint::Var;
use crate::domain::UNBOUNDED;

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
                return self.tighten_function(Function::Absolute, [*var, *var, *result]);
            }
            Primitive::Arithmetic(operation, vars) => {
                return self.tighten_function(Function::of(*operation, vars), *vars);
            }
            Primitive::Element(_, vars, result) => (*result, self.hull(vars)),
            Primitive::Extreme(result, vars, sign) => {
                let (result, sign) = (*result, *sign);
                let signed = vars.iter().map(|&var| self.range((sign, var)));
                let [least, most] =
                    signed.fold([-(1 << 62); 2], |all, it| [all[0].max(it[0]), all[1].max(it[1])]);
                let unsigned =
                    |[low, high]: [i128; 2]| if sign > 0 { [low, high] } else { [-high, -low] };
                let ceiling = unsigned([-(1 << 62), self.range((sign, result))[1]]);
                let has_changed = self.clamp(result, unsigned([least, most]));
                return vars.iter().fold(has_changed, |any, &var| self.clamp(var, ceiling) | any);
            }
            _ => return false,
        };
        self.clamp(var, range)
    }

    /// The bounds of some variables together.
    pub(super) fn hull(&self, vars: &[Var]) -> [i128; 2] {
        let bounds = || vars.iter().flat_map(|var| self.domains[var.0].bounds()).map(i128::from);
        [bounds().min().unwrap_or(1), bounds().max().unwrap_or(0)]
    }

    /// Returns whether the domain has changed.
    fn clamp(&mut self, var: Var, [low, high]: [i128; 2]) -> bool {
        let ([least, most], far) = (self.domains[var.0].bounds(), i128::from(UNBOUNDED));
        if most == UNBOUNDED && low > far || least == -UNBOUNDED && high < -far {
            self.overflowing.get_or_insert(var);
        }
        self.domains[var.0].clamp([low, high])
    }

    fn tighten_function(&mut self, function: Function, vars: [Var; 3]) -> bool {
        let ranges = function.ranges(vars.map(|var| self.domains[var.0].bounds()));
        // The result goes first, so that its overflow is seen before that empties an operand.
        let pairs = vars.into_iter().zip(ranges).rev();
        pairs.fold(false, |any, (var, range)| self.clamp(var, range.map(i128::from)) | any)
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
                self.clamp(var, [-(-floor).div_euclid(times), ceiling.div_euclid(times)]);
        }
        has_changed
    }
}
