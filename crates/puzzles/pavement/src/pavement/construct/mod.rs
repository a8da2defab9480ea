//! The strategy `construct`: find a recipe whose result is known to meet the conditions, then follow
//! it.

mod arrays;
mod complementary;
mod family;
mod field;
mod recipe;
mod t_sequences;

use alcuin_core::{Job, Question, Result, Work};
use serde::{Deserialize, Serialize};

use self::family::DifferenceFamily;
use self::field::prime_of;
use self::recipe::{Recipe, is_searched};
use self::t_sequences::TSequences;
use super::obstacle::obstacle;
use super::rules::Pavement;
use crate::williamson::LONGEST;

/// Unless it is asked for, a search for longer Williamson sequences is not begun. There are none of
/// length 47, 53 or 59, and Paley reaches the orders of the others up to the longest.
const LONGEST_UNASKED: usize = 43;
/// The one shorter length that has none.
const NO_WILLIAMSON: usize = 35;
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
    Doubling,
    Miyamoto,
    #[serde(rename = "goethals-seidel")]
    GoethalsSeidel,
    #[serde(rename = "cooper-wallis")]
    CooperWallis,
    Family,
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
    // What the other methods reach is built by them alone, as saved records say that it is.
    plan_with(pavement, method, false).or_else(|| plan_with(pavement, method, true))
}

/// `is_modern` lets `Auto` stand for Miyamoto's method and those of the Goethals–Seidel array, as well.
fn plan_with(pavement: &Pavement, method: Method, is_modern: bool) -> Option<Recipe> {
    use Method::*;
    let order = pavement.order;
    obstacle(pavement).is_none().then_some(())?;
    let is_plain = order == 1 || pavement.is_plain();
    let may_be_skew = pavement.skew(false).is_plain();
    let is_field = |size: usize, residue| size % 4 == residue && prime_of(size).is_some();
    let part = |pavement: Pavement| plan_with(&pavement, Auto, is_modern);
    let length = (order % 8 == 4).then_some(order / 4);
    match method {
        Auto => [Sylvester, PaleyOne, PaleyTwo, Bush, Kronecker, Latin, Doubling]
            .into_iter()
            .chain((order <= 4 * LONGEST_UNASKED).then_some(Williamson))
            .chain(
                [Miyamoto, CooperWallis, GoethalsSeidel, Family].into_iter().filter(|_| is_modern),
            )
            .filter(|&method| method != Doubling || pavement.skew)
            .find_map(|method| plan_with(pavement, method, is_modern)),
        Sylvester => (is_plain && order.is_power_of_two()).then_some(Recipe::Sylvester(order)),
        Tiles => (is_plain && order.is_power_of_two()).then_some(Recipe::Tiles(order)),
        PaleyOne => (may_be_skew && is_field(order - 1, 3)).then_some(Recipe::PaleyOne(order - 1)),
        PaleyTwo => (is_plain && order > 2 && is_field(order / 2 - 1, 1))
            .then(|| Recipe::PaleyTwo(order / 2 - 1)),
        Doubling if may_be_skew && order > 1 => {
            Some(Recipe::Doubling(part(Pavement::new(order / 2).skew(true))?.into()))
        }
        Family if may_be_skew => DifferenceFamily::of(length?, pavement.skew).map(Recipe::Family),
        _ if pavement.skew => None,
        Bush => {
            let root = Some(order.isqrt()).filter(|&root| root > 1 && root * root == order)?;
            let can_mirror = root.is_power_of_two() && (root > 2 || !pavement.balanced);
            if pavement.diagonals && !can_mirror {
                return None;
            }
            let seed = part(Pavement::new(root))?;
            Some(Recipe::Bush { seed: seed.into(), balanced: pavement.balanced })
        }
        Latin => (order == 36 && !(pavement.balanced && pavement.diagonals))
            .then_some(Recipe::Latin { balanced: pavement.balanced }),
        // Line sums multiply, so one balanced factor is enough.
        Kronecker => (2..order).filter(|&factor| order.is_multiple_of(factor)).find_map(|factor| {
            let unbalanced = pavement.isochromatic(pavement.is_isochromatic()).balanced(false);
            let outer = part(Pavement { order: factor, ..unbalanced })?;
            let inner = part(Pavement { order: order / factor, ..*pavement })?;
            Some(Recipe::Kronecker([outer, inner].into()))
        }),
        Williamson if is_plain => length.filter(|&it| it <= LONGEST).map(Recipe::Williamson),
        Miyamoto if is_plain => {
            let q = length.filter(|&q| is_field(q, 1))?;
            Some(Recipe::Miyamoto(q, plan(&Pavement::new(q - 1), Auto)?.into()))
        }
        GoethalsSeidel if is_plain => Some(Recipe::CooperWallis(TSequences::of(length?)?, 1)),
        CooperWallis if is_plain => {
            let length = length?;
            let is_known = |w| !is_searched(w) || w <= LONGEST_UNASKED && w != NO_WILLIAMSON;
            let factors = (3..=length / 3).filter(|&w| length % w == 0 && is_known(w));
            let products = factors.filter_map(|w| Some((TSequences::of(length / w)?, w)));
            let effort =
                |&(it, w): &(TSequences, _)| it.effort().max(if is_searched(w) { w } else { 0 });
            let (sequences, w) = products.min_by_key(effort)?;
            Some(Recipe::CooperWallis(sequences, w))
        }
        Doubling | Family | Williamson | Miyamoto | GoethalsSeidel | CooperWallis => None,
    }
}
