//! Rules on a few integers: additions by shifts, and the rest on bounds.

use crate::domain::Domain;
use crate::domains::layout::Slot;
use crate::domains::operand::{Condition, Operand, shifted};
use crate::domains::store::{Store, Verdict};
use crate::presolve::Function;

/// Of three fields, the third's bit is the sum of the others' and an offset. Once one is fixed, it is domain consistent.
pub(crate) struct Addition {
    slots: [Slot; 3],
    offset: i64,
}

impl Addition {
    /// From three operands that add up to a total, if they are fields with the coefficients 1 and -1.
    pub(crate) fn new(operands: &[Operand], total: i64) -> Option<Self> {
        if operands.iter().any(|it| it.times.abs() != 1 || !it.slot.is_field()) {
            return None;
        }
        let (plus, minus): (Vec<_>, Vec<_>) = operands.iter().partition(|it| it.times == 1);
        let (([one, other], [sum]) | ([sum], [one, other])) = (&plus[..], &minus[..]) else {
            return None;
        };
        let at_origins: i64 = operands.iter().map(|it| it.at(it.slot.origin)).sum();
        let offset = one.times * (at_origins - total);
        Some(Self { slots: [one.slot, other.slot, sum.slot], offset })
    }

    #[inline(always)]
    pub(super) fn apply(&self, store: &mut Store) -> Option<Verdict> {
        let [mut fixed, mut other, sum] = self.slots;
        if other.field(store.state).is_power_of_two() {
            (fixed, other) = (other, fixed);
        }
        let (own, others, sums) =
            (fixed.field(store.state), other.field(store.state), sum.field(store.state));
        let (target, kept, others) = if own.is_power_of_two() {
            let distance = i64::from(own.trailing_zeros()) + self.offset;
            (sum, sums & shifted(others, distance), shifted(sums, -distance))
        } else if sums.is_power_of_two() {
            let distance = i64::from(sums.trailing_zeros()) - self.offset - 63;
            let mirrored = |bits: u64| shifted(bits.reverse_bits(), distance);
            (fixed, own & mirrored(others), mirrored(own))
        } else {
            return Some(Verdict::Asleep);
        };
        store.narrow(target, kept)?;
        store.narrow(other, others)?;
        Some(Verdict::Asleep.unless_entailed(kept.is_power_of_two()))
    }
}

/// The last operand is a function of the others.
pub(crate) struct Arithmetic(pub(crate) Function, pub(crate) [Operand; 3]);

impl Arithmetic {
    pub(super) fn apply(&self, store: &mut Store) -> Option<Verdict> {
        store.agenda.work += 30;
        let Self(function, operands) = self;
        let narrowed = function.ranges(operands.each_ref().map(|it| it.range(store.state)));
        for (operand, range) in operands.iter().zip(narrowed) {
            operand.confine(store, range)?;
        }
        Some(Verdict::Awake)
    }
}

/// The first is the greatest of the others. For the least, all are negated.
pub(crate) struct Extreme(pub(crate) Operand, pub(crate) Vec<Operand>);

impl Extreme {
    pub(super) fn apply(&self, store: &mut Store) -> Option<Verdict> {
        let Self(result, operands) = self;
        store.agenda.work += 6 * operands.len() as u64;
        let [floor, ceiling] = result.range(store.state);
        let (mut least, mut most, mut reaching, mut last) = (i64::MIN, i64::MIN, 0, result);
        for operand in operands {
            let [its_least, its_most] = operand.range(store.state);
            if its_most > ceiling {
                operand.confine(store, [i64::MIN, ceiling])?;
            }
            (least, most) = (least.max(its_least), most.max(its_most));
            if its_most >= floor {
                (reaching, last) = (reaching + 1, operand);
            }
        }
        result.confine(store, [least, most])?;
        if reaching == 1 {
            last.confine(store, [floor, i64::MAX])?;
        }
        Some(Verdict::Awake.unless_entailed(least == ceiling))
    }
}

/// A variable that is only its bounds is in the second set if a condition is true, and otherwise in the first, which is the rest.
pub(crate) struct Member(pub(crate) Operand, pub(crate) [Domain; 2], pub(crate) Condition);

impl Member {
    pub(super) fn apply(&self, store: &mut Store) -> Option<Verdict> {
        let Self(operand, sets, condition) = self;
        let hulls = sets.each_ref().map(|set| set.hull_within(operand.range(store.state)));
        let [Some(outside), Some(inside)] = hulls else {
            return condition.set(store, hulls[1].is_some()).map(|()| Verdict::Entailed);
        };
        if let Some(truth) = condition.truth(store.state) {
            operand.confine(store, if truth { inside } else { outside })?;
        }
        Some(Verdict::Awake)
    }
}
