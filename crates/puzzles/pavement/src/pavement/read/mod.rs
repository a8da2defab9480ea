//! Reads the matrices of a file, without being told its format.
//!
//! The file is cut into [pieces]. Each is a row, or a title, and a row's width says how many rows make
//! its matrix. A piece that is nearly a row is refused, and so are [titles] that could be a matrix.

mod builder;
mod hex;
mod json;
mod pieces;
mod signs;
#[cfg(test)]
mod tests;
mod titles;

use alcuin_core::{Result, Source};

use self::builder::Listing;
use super::rules::Pavement;

pub(super) fn read(_: &Pavement, source: &Source) -> Result<Listing> {
    if json::is_json(source) {
        return json::read(source);
    }
    let pieces = pieces::pieces(source)?;
    match hex::digits(&pieces) {
        Some(digits) => hex::read(source, &pieces, digits),
        None => signs::read(source, pieces),
    }
}
