//! Going through the set bits of a word.

/// The places of the set bits of `word`, lowest first. For `0b1010` they are 1 and 3.
#[inline(always)]
pub(crate) fn set_bits<W>(word: W) -> SetBits<W> {
    SetBits(word)
}

/// The iterator of [`set_bits`]. It holds the bits that are still to come.
#[derive(Clone, Debug)]
pub(crate) struct SetBits<W>(W);

macro_rules! iterate_over {
    ($($word:ty),*) => {$(
        impl Iterator for SetBits<$word> {
            type Item = u32;

            #[inline(always)]
            fn next(&mut self) -> Option<u32> {
                let place = (self.0 != 0).then(|| self.0.trailing_zeros())?;
                self.0 &= self.0 - 1;
                Some(place)
            }
        }
    )*};
}

iterate_over!(u8, u16, u64, u128);

#[cfg(test)]
mod tests {
    use super::set_bits;

    #[test]
    fn the_places_come_lowest_first_up_to_the_top_bit() {
        assert_eq!(set_bits(0_u64).next(), None);
        assert!(set_bits(u8::MAX).eq(0..8));
        assert!(set_bits(0b1010_u128 | 1 << 127).eq([1, 3, 127]));
    }
}
