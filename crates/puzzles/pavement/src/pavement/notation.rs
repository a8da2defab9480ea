//! Writing a board for other programs. The reader takes each notation back.

use itertools::Itertools;

use super::rules::Board;
use super::rules::Notation;

impl Notation {
    pub(super) fn write(self, Board { rows, .. }: &Board) -> String {
        match self {
            Self::Csv => {
                let number = |tile| if tile == b'+' { "1" } else { "-1" };
                rows.iter().map(|row| row.bytes().map(number).join(",")).join("\n")
            }
            Self::Hex if rows.len().is_multiple_of(4) => {
                let digit = |tiles: &[u8]| {
                    let bits =
                        tiles.iter().fold(0, |bits, &tile| 2 * bits + usize::from(tile == b'+'));
                    char::from(b"0123456789ABCDEF"[bits])
                };
                rows.iter()
                    .map(|row| String::from_iter(row.as_bytes().chunks(4).map(digit)))
                    .join(" ")
            }
            // Orders 1 and 2 fill no hex digit.
            Self::Signs | Self::Hex => rows.join("\n"),
        }
    }
}
