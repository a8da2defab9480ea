//! From rows to square matrices.

use alcuin_core::{Result, Source};

use crate::pavement::rules::Board;

/// Each matrix, with the line on which it starts.
pub(super) type Listing = Vec<(usize, Board)>;

/// Gathers rows into square matrices.
pub(super) struct MatrixBuilder<'a> {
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
    pub(super) fn new(source: &'a Source) -> Self {
        let block = Block::default();
        Self { source, listing: Vec::new(), rows: Vec::new(), line: 0, block, suspect: None }
    }

    pub(super) fn is_between_matrices(&self) -> bool {
        self.rows.is_empty()
    }

    pub(super) fn push(&mut self, line: usize, row: String, follows_gap: bool) -> Result<()> {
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
    pub(super) fn interrupt(&mut self) -> Result<()> {
        let (last, suspect) = (std::mem::take(&mut self.block), self.suspect.take());
        let Some(order) = self.rows.first().map(String::len) else { return Ok(()) };
        // Where each row is followed by an empty line, gaps say nothing.
        let Block { line, rows } = Some(suspect.unwrap_or(last))
            .filter(|block| block.rows > 1)
            .unwrap_or(Block { line: self.line, rows: self.rows.len() });
        Err(self.source.error(line, format!("the matrix here is {rows} × {order}, and not square")))
    }

    pub(super) fn finish(mut self) -> Result<Listing> {
        self.interrupt().map(|()| self.listing)
    }
}
