//! The least cost, by one decision search after another.
//!
//! Branch and bound would let one subtree prune another, and a node must depend on its path alone. So
//! the ceiling rises from the lower bound in growing steps, as in IDA* (Korf, 1985), and the failed
//! searches together cost a few times the last of them.

use alcuin_core::Result;

/// The first ceiling is this part of the way from the lower bound to the first cover's cost.
const FIRST_STEPS: i64 = 64;
/// Each later one adds this part of the way so far.
const GROWTH: i64 = 5;

/// `search` gives the cost of some cover within a ceiling, if there is one. It also hears the lower
/// bound so far. Returns the least cost.
pub(crate) fn minimise(
    floor: i64,
    search: &mut dyn FnMut(i64, Option<i64>) -> Result<Option<i64>>,
) -> Result<Option<i64>> {
    let Some(mut upper) = search(floor, None)? else { return Ok(None) };
    let (mut lower, first_step) = (floor, (upper - floor) / FIRST_STEPS);
    // After a success, the next ceiling is so far below it.
    let mut drop = 1;
    while lower < upper {
        let step = if lower == floor { 0 } else { first_step + (lower - floor) / GROWTH };
        let ceiling = (lower + step).min(upper - drop).max(lower);
        match search(lower, Some(ceiling))? {
            Some(cost) => {
                (upper, drop) = (cost, if upper - ceiling <= drop { 2 * drop } else { 1 })
            }
            None => (lower, drop) = (ceiling + 1, 1),
        }
    }
    Ok(Some(upper))
}
