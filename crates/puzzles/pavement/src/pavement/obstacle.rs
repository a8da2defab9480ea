//! The orders that theorems rule out.

use super::rules::Pavement;

/// The theorem that forbids a pavement, if one does.
pub(super) fn obstacle(pavement: &Pavement) -> Option<&'static str> {
    let order = pavement.order;
    if order > 2 && !order.is_multiple_of(4) {
        Some(
            "An order above 2 is a multiple of 4: of any three rows, all three agree in exactly a \
             quarter of the places.",
        )
    } else if pavement.is_isochromatic() && order.isqrt().pow(2) != order {
        Some(
            "The order of an isochromatic pavement is a square, since its root is a difference of \
             two numbers of tiles. So it is 1, or of the form 4u².",
        )
    } else if pavement.balanced && order == 1 {
        Some("A balanced pavement has an even order, since half of its rows have more white.")
    } else if pavement.skew && pavement.diagonals && order > 1 {
        Some("Two tiles that mirror each other in the main diagonal cannot both agree and differ.")
    } else if pavement.skew && pavement.balanced {
        Some("The signs of a skew pavement add up to its order, and those of a balanced one to 0.")
    } else {
        None
    }
}
