/// The positions of a word's set bits, lowest first.
///
/// ```
/// assert!(alcuin_bits::ones(0b10110).eq([1, 2, 4]));
/// ```
#[inline(always)]
pub fn ones(word: u64) -> impl Iterator<Item = usize> + Clone {
    Ones(word)
}

#[derive(Clone)]
struct Ones(u64);

impl Iterator for Ones {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let word = self.0;
        self.0 &= word.wrapping_sub(1);
        (word != 0).then_some(word.trailing_zeros() as usize)
    }
}
