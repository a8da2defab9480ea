//! Reads the matrices of a file, without being told its format.
//!
//! The file is cut into [pieces]. Each is a row, or a title, and a row's width says how many rows make
//! its matrix. A piece that is nearly a row is refused, and so are [titles] that could be a matrix.

mod hex;
mod json;
mod pieces;
mod signs;
#[cfg(test)]
mod tests;
mod titles;

use alcuin_core::{Result, Source};

use super::{Board, Pavement};

/// Each matrix, with the line on which it starts.
type Listing = Vec<(usize, Board)>;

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

/// Gathers rows into square matrices.
struct MatrixBuilder<'a> {
    source: &'a Source,
    listing: Listing,
    /// The rows of the matrix in hand, and its first line.
    rows: Vec<String>,
    line: usize,
    /// The rows since the last title or gap.
    block: Block,
    /// The first block since the last title that ended within a matrix. If rows are lacking in the
    /// end, that is where.
    suspect: Option<Block>,
}

#[derive(Clone, Copy, Default)]
struct Block {
    line: usize,
    rows: usize,
}

impl<'a> MatrixBuilder<'a> {
    fn new(source: &'a Source) -> Self {
        let block = Block::default();
        Self { source, listing: Vec::new(), rows: Vec::new(), line: 0, block, suspect: None }
    }

    fn is_between_matrices(&self) -> bool {
        self.rows.is_empty()
    }

    fn push(&mut self, line: usize, row: String, follows_gap: bool) -> Result<()> {
        let order = self.rows.first().unwrap_or(&row).len();
        if row.len() != order {
            let (found, first) = (row.len(), self.line);
            let cause = format!("this row has width {found}, but that on line {first} has {order}");
            return Err(self.source.error(line, cause));
        }
        if follows_gap || self.block.rows == 0 {
            let ended = std::mem::replace(&mut self.block, Block { line, rows: 0 });
            self.suspect = self.suspect.or((!self.rows.is_empty()).then_some(ended));
        }
        if self.rows.is_empty() {
            self.line = line;
        }
        self.block.rows += 1;
        self.rows.push(row);
        if self.rows.len() == order {
            self.listing.push((self.line, Board::new(self.rows.drain(..))));
        }
        Ok(())
    }

    /// No matrix goes on past a title, or the end of the file.
    fn interrupt(&mut self) -> Result<()> {
        let (last, suspect) = (std::mem::take(&mut self.block), self.suspect.take());
        let Some(order) = self.rows.first().map(String::len) else { return Ok(()) };
        // Where each row is followed by an empty line, gaps say nothing.
        let Block { line, rows } = Some(suspect.unwrap_or(last))
            .filter(|block| block.rows > 1)
            .unwrap_or(Block { line: self.line, rows: self.rows.len() });
        Err(self.source.error(line, format!("the matrix here is {rows} × {order}, and not square")))
    }

    fn finish(mut self) -> Result<Listing> {
        self.interrupt().map(|()| self.listing)
    }
}
