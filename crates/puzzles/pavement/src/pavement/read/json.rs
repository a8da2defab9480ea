//! What Alcuin itself writes: solutions as JSON, and records.

use alcuin_core::{Result, Source};
use serde::Deserialize;

use super::builder::Listing;
use crate::pavement::rules::Board;

#[derive(Deserialize)]
struct Item {
    rows: Option<Vec<String>>,
    solutions: Option<Vec<Board>>,
}

/// Mathematica's lists start with a brace too, but have no names.
pub(super) fn is_json(source: &Source) -> bool {
    let inside = source.text().trim_start().strip_prefix('{').map(str::trim_start);
    inside.is_some_and(|text| {
        text.strip_prefix('"').is_some_and(|name| name.starts_with(char::is_alphabetic))
    })
}

pub(super) fn read(source: &Source) -> Result<Listing> {
    let text: String = source.lines().flat_map(|(_, line)| [line, "\n"]).collect();
    let mut items = serde_json::Deserializer::from_str(&text).into_iter();
    let (mut listing, mut line, mut counted, mut follows_list) = (Vec::new(), 1, 0, false);
    loop {
        let start = text.len() - text[items.byte_offset()..].trim_start().len();
        line += text[std::mem::replace(&mut counted, start)..start].matches('\n').count();
        let item = items.next().transpose();
        let item = item.map_err(|cause| source.error(cause.line().max(line), cause))?;
        let Some(Item { rows, solutions }) = item else { return Ok(listing) };
        let is_repeat = std::mem::replace(&mut follows_list, rows.is_some());
        match (rows, solutions) {
            (Some(rows), _) => listing.push((line, Board::new(rows))),
            // The record that ends an enumeration holds the first of its solutions again.
            (_, Some(_)) if is_repeat => {}
            (_, Some(boards)) => listing.extend(boards.into_iter().map(|board| (line, board))),
            _ => return Err(source.error(line, "this has neither \"rows\" nor \"solutions\"")),
        }
    }
}
