//! The seven pieces, in units of the small triangle's leg.

pub(crate) struct Piece {
    pub(crate) name: &'static str,
    pub(crate) copies: usize,
    /// Anticlockwise.
    pub(crate) corners: &'static [[i128; 2]],
}

pub(crate) const PIECES: [Piece; 5] = [
    Piece { name: "large", copies: 2, corners: &[[0, 0], [2, 0], [0, 2]] },
    Piece { name: "medium", copies: 1, corners: &[[0, 0], [2, 0], [1, 1]] },
    Piece { name: "parallelogram", copies: 1, corners: &[[0, 0], [1, 0], [2, 1], [1, 1]] },
    Piece { name: "square", copies: 1, corners: &[[0, 0], [1, 0], [1, 1], [0, 1]] },
    Piece { name: "small", copies: 2, corners: &[[0, 0], [1, 0], [0, 1]] },
];
