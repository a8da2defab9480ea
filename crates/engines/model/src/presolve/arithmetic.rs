//! The operations, on values and on ranges.

use crate::constraint::{Operation, Var};

type Range = [i64; 2];

const ANY: Range = [i64::MIN, i64::MAX];
const NONE: Range = [1, 0];

pub(crate) fn apply(operation: Operation, left: i64, right: i64) -> Option<i64> {
    let power = |exponent: u64| {
        left.checked_pow(if left.abs() > 1 {
            exponent.min(64)
        } else {
            exponent.min(2 + exponent % 2)
        } as u32)
    };
    match operation {
        Operation::Times => left.checked_mul(right),
        Operation::Divide => (right != 0).then(|| left / right),
        Operation::Remainder => (right != 0).then(|| left % right),
        Operation::Power if right >= 0 => power(right as u64),
        Operation::Power => {
            power(right.unsigned_abs()).map_or(Some(0), |power| 1_i64.checked_div(power))
        }
    }
}

fn size([low, high]: Range) -> i64 {
    low.abs().max(high.abs())
}

fn within(most: i64) -> Range {
    [-most, most]
}

fn has_zero([low, high]: Range) -> bool {
    low <= 0 && high >= 0
}

/// The hull of a function that is monotone in each argument.
fn corners(one: Range, other: Range, of: impl Fn(i64, i64) -> Range) -> Range {
    let all =
        [of(one[0], other[0]), of(one[0], other[1]), of(one[1], other[0]), of(one[1], other[1])];
    all.into_iter().fold([i64::MAX, i64::MIN], |hull, it| [hull[0].min(it[0]), hull[1].max(it[1])])
}

/// What times the other factor can give the product.
fn factor(product: Range, other: Range) -> Range {
    match (has_zero(other), has_zero(product)) {
        (true, true) => ANY,
        (true, false) => within(size(product)),
        (false, _) => corners(product, other, |product, other| {
            let (product, other) = (product * other.signum(), other.abs());
            [-(-product).div_euclid(other), product.div_euclid(other)]
        }),
    }
}

fn ranges(operation: Operation, [left, right, result]: [Range; 3]) -> [Range; 3] {
    let is_fixed = left[0] == left[1] && right[0] == right[1];
    let (is_natural, sign) = (left[0] >= 0 && right[0] > 0, [left[0].min(0), left[1].max(0)]);
    match operation {
        Operation::Times => [
            factor(result, right),
            factor(result, left),
            corners(left, right, |one, other| [one.saturating_mul(other); 2]),
        ],
        Operation::Power if right[0] >= 0 && is_fixed => {
            [ANY, ANY, [apply(operation, left[0], right[0]).unwrap_or(i64::MAX); 2]]
        }
        _ if is_fixed => [ANY, ANY, apply(operation, left[0], right[0]).map_or(NONE, |it| [it; 2])],
        Operation::Divide if is_natural => [
            [
                result[0].max(0).saturating_mul(right[0]),
                (result[1] + 1).max(0).saturating_mul(right[1]) - 1,
            ],
            ANY,
            [left[0] / right[1], left[1] / right[0]],
        ],
        Operation::Divide => [ANY, ANY, within(size(left))],
        Operation::Remainder => {
            [ANY, ANY, [sign[0].max(1 - size(right)), sign[1].min(size(right) - 1)]]
        }
        Operation::Power => {
            let most = apply(operation, size(left), right[1].max(0));
            [ANY, ANY, within(most.map_or(i64::MAX, |most| most.max(1)))]
        }
    }
}

/// A function of two integers. The last two take just one, twice over.
#[derive(Clone, Copy)]
pub(crate) enum Function {
    Of(Operation),
    Square,
    Absolute,
}

impl Function {
    pub(crate) fn of(operation: Operation, [left, right, _]: &[Var; 3]) -> Self {
        if operation == Operation::Times && left == right {
            Self::Square
        } else {
            Self::Of(operation)
        }
    }

    /// Bounds on the operands and the result, given others. They decide the result once the operands are fixed.
    pub(crate) fn ranges(self, all @ [own @ [low, high], _, result]: [Range; 3]) -> [Range; 3] {
        let sizes = [low.max(-high).max(0), size(own)];
        // The bounds that the result puts on the operand's size, and those that that puts on the result.
        let ([least, most], result) = match self {
            _ if all.iter().any(|range| range[0] > range[1]) => return [ANY; 3],
            Self::Of(operation) => return ranges(operation, all),
            Self::Absolute => (result, sizes),
            Self::Square => {
                let squares = sizes.map(|size| size.saturating_mul(size));
                let least = if result[0] > squares[0] { (result[0] - 1).isqrt() + 1 } else { 0 };
                (
                    [
                        least,
                        if result[1] < squares[1] { result[1].max(0).isqrt() } else { sizes[1] },
                    ],
                    squares,
                )
            }
        };
        [
            [if low > -least { least } else { -most }, if high < least { -least } else { most }],
            ANY,
            result,
        ]
    }
}
