//! The equivalence of pavements, in the two shapes that core asks for.

use alcuin_bits::Vectors;
use alcuin_core::{BigUint, Result, ensure};

use super::canonical::{Class, within_reach};
use super::rules::{Board, Pavement};

pub(super) const NAMES: &[(&str, &str)] =
    &[("equivalence", "Permuting and negating rows and columns")];

/// A canonical form stands for its class.
pub(super) fn class_size(
    pavement: &Pavement,
    _: &[&str],
) -> Result<impl Fn(&Board) -> Option<BigUint> + use<>> {
    let class_of = classifier(pavement)?;
    Ok(move |board: &Board| {
        let is_normal = board.rows.iter().all(|row| row.starts_with('+'));
        let class = is_normal.then(|| class_of(board))?;
        (class.board().rows == board.rows).then(|| class.members())
    })
}

pub(super) fn form(
    pavement: &Pavement,
    _: &[&str],
) -> Result<impl Fn(&Board) -> (Vec<u64>, BigUint) + use<>> {
    classifier(pavement).map(|class_of| move |board: &Board| class_of(board).into_parts())
}

fn classifier(pavement: &Pavement) -> Result<impl Fn(&Board) -> Class + use<>> {
    ensure!(
        pavement.is_plain(),
        "equivalence does not keep isochromatic, balanced, diagonals or skew, so it goes with none of them"
    );
    within_reach(pavement.order)?;
    let vectors = Vectors::allowed()?;
    Ok(move |board: &Board| Class::of_checked(board, vectors))
}
