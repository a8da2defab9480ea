//! The strategy `construct`: find a recipe whose result is known to meet the conditions, then follow
//! it.

mod field;
mod recipe;

use alcuin_core::{Job, Question, Result, Work};
use serde::{Deserialize, Serialize};

use self::field::prime_of;
use self::recipe::Recipe;
use super::obstacle::obstacle;
use super::rules::Pavement;
use crate::williamson::LONGEST;

/// Unless it is asked for, a search for longer Williamson sequences is not begun. There are none of
/// length 47, 53 or 59, and Paley reaches the orders of the others up to the longest.
const LONGEST_UNASKED: usize = 43;
/// In the board, its record and its text.
const BYTES_PER_TILE: u64 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Method {
    /// The first of the others that reaches the pavement.
    Auto,
    Sylvester,
    Tiles,
    #[serde(rename = "paley-1")]
    PaleyOne,
    #[serde(rename = "paley-2")]
    PaleyTwo,
    Bush,
    Kronecker,
    Latin,
    Williamson,
}

pub(super) fn solve(pavement: &Pavement, job: &mut Job<Pavement>) -> Result<()> {
    if let Some(statement) = obstacle(pavement) {
        let theorem = job.theorem(statement);
        job.impossible(theorem);
    } else if let Some(recipe) = plan(pavement, job.options().get("method")?) {
        job.reserve(BYTES_PER_TILE * pavement.order.pow(2) as u64, 0)?;
        let Some(board) = recipe.follow(&mut fastrand::Rng::with_seed(job.seed()), job)? else {
            return Ok(());
        };
        job.fact("construction", recipe.to_string());
        job.go_on()?;
        job.witness(board)?;
    }
    Ok(())
}

pub(super) fn reaches(pavement: &Pavement) -> bool {
    plan(pavement, Method::Auto).is_some()
}

/// That of the recipe which `method=auto` follows.
pub(super) fn work(pavement: &Pavement, _: Question) -> Work {
    match plan(pavement, Method::Auto) {
        Some(recipe) if recipe.searches() => Work::TreeSearch,
        _ => Work::Direct,
    }
}

fn plan(pavement: &Pavement, method: Method) -> Option<Recipe> {
    use Method::*;
    let order = pavement.order;
    obstacle(pavement).is_none().then_some(())?;
    let is_plain = order == 1 || pavement.is_plain();
    let is_field =
        |size: usize, residue| is_plain && size % 4 == residue && prime_of(size).is_some();
    match method {
        Auto => [Sylvester, PaleyOne, PaleyTwo, Bush, Kronecker, Latin]
            .into_iter()
            .chain((order <= 4 * LONGEST_UNASKED).then_some(Williamson))
            .find_map(|method| plan(pavement, method)),
        Sylvester => (is_plain && order.is_power_of_two()).then_some(Recipe::Sylvester(order)),
        Tiles => (is_plain && order.is_power_of_two()).then_some(Recipe::Tiles(order)),
        PaleyOne => is_field(order - 1, 3).then_some(Recipe::PaleyOne(order - 1)),
        PaleyTwo => {
            (order > 2 && is_field(order / 2 - 1, 1)).then(|| Recipe::PaleyTwo(order / 2 - 1))
        }
        Bush => {
            let root = Some(order.isqrt()).filter(|&root| root > 1 && root * root == order)?;
            let can_mirror = root.is_power_of_two() && (root > 2 || !pavement.balanced);
            if pavement.diagonals && !can_mirror {
                return None;
            }
            let seed = plan(&Pavement::new(root), Auto)?;
            Some(Recipe::Bush { seed: seed.into(), balanced: pavement.balanced })
        }
        Latin => (order == 36 && !(pavement.balanced && pavement.diagonals))
            .then_some(Recipe::Latin { balanced: pavement.balanced }),
        Williamson => (is_plain && order % 8 == 4 && order <= 4 * LONGEST)
            .then_some(Recipe::Williamson(order / 4)),
        // Line sums multiply, so one balanced factor is enough.
        Kronecker => (2..order).filter(|&factor| order.is_multiple_of(factor)).find_map(|factor| {
            let unbalanced = pavement.isochromatic(pavement.is_isochromatic()).balanced(false);
            let outer = plan(&Pavement { order: factor, ..unbalanced }, Auto)?;
            let inner = plan(&Pavement { order: order / factor, ..*pavement }, Auto)?;
            Some(Recipe::Kronecker([outer, inner].into()))
        }),
    }
}
