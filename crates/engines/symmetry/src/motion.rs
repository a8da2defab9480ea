//! The symmetries of a rectangular board.

/// A rotation or reflection that takes a board to itself. A cell is `[row, column]`, from the top
/// left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Motion {
    size: [usize; 2],
    /// First this,
    transposes: bool,
    /// and then these: whether the order of the rows is reversed, and that of the columns.
    reverses: [bool; 2],
}

impl Motion {
    /// The four of an oblong board, or the eight of a square one. The identity is first.
    pub fn all(rows: usize, columns: usize) -> impl Iterator<Item = Self> + Clone {
        (0..if rows == columns { 8 } else { 4 }).map(move |bits| Self {
            size: [rows, columns],
            transposes: bits & 4 != 0,
            reverses: [bits & 2 != 0, bits & 1 != 0],
        })
    }

    /// Whether it is a rotation, and not a reflection.
    pub fn is_rotation(self) -> bool {
        self.transposes == (self.reverses[0] != self.reverses[1])
    }

    /// Where it takes a cell.
    pub fn cell(self, [row, column]: [usize; 2]) -> [usize; 2] {
        let cell = if self.transposes { [column, row] } else { [row, column] };
        [0, 1].map(|k| if self.reverses[k] { self.size[k] - 1 - cell[k] } else { cell[k] })
    }

    /// Where it takes a cell's corner: 0 is north-west, and the others follow clockwise.
    pub fn corner(self, corner: usize) -> usize {
        self.side(if self.is_rotation() { corner } else { (corner + 3) % 4 })
    }

    /// Whether it turns rows into columns.
    pub fn transposes(self) -> bool {
        self.transposes
    }

    /// Where it takes a cell's side: 0 is north, and the others follow clockwise.
    pub fn side(self, side: usize) -> usize {
        let side = if self.transposes { 3 - side } else { side };
        if self.reverses[side % 2] { side ^ 2 } else { side }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sides_move_with_the_neighbours_that_they_face() {
        let neighbours = [[0, 1], [1, 2], [2, 1], [1, 0]];
        for motion in Motion::all(3, 3) {
            for side in 0..4 {
                assert_eq!(motion.cell(neighbours[side]), neighbours[motion.side(side)]);
            }
            let corners = [[0, 0], [0, 2], [2, 2], [2, 0]];
            assert!((0..4).all(|k| motion.cell(corners[k]) == corners[motion.corner(k)]));
            assert_eq!(motion.is_rotation(), motion.side(1) == (motion.side(0) + 1) % 4);
        }
    }
}
