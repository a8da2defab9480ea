use std::fmt;

/// An opaque colour. It displays as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour([u8; 3]);

impl Colour {
    /// Near black, for lines and text.
    pub const INK: Self = Self::rgb(0x22, 0x26, 0x2b);
    /// Light grey, for rulings and backgrounds.
    pub const FAINT: Self = Self::rgb(0xe4, 0xe7, 0xeb);

    /// White.
    pub const PAPER: Self = Self::rgb(0xff, 0xff, 0xff);

    /// The colour with these sRGB components.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue])
    }

    /// The colour so far of the way, from 0 to 1, to another.
    #[must_use]
    pub fn blend(self, other: Self, share: f64) -> Self {
        Self([0, 1, 2].map(|at| {
            (f64::from(self.0[at]) * (1.0 - share) + f64::from(other.0[at]) * share).round() as u8
        }))
    }

    /// One of a cycle of seven colours, Okabe and Ito's, that colour-blind readers can tell apart.
    pub const fn nth(index: usize) -> Self {
        const CYCLE: [[u8; 3]; 7] = [
            [0x00, 0x72, 0xb2],
            [0xe6, 0x9f, 0x00],
            [0x00, 0x9e, 0x73],
            [0xcc, 0x79, 0xa7],
            [0x56, 0xb4, 0xe9],
            [0xd5, 0x5e, 0x00],
            [0xf0, 0xe4, 0x42],
        ];
        Self(CYCLE[index % CYCLE.len()])
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
