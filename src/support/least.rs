//! Choosing the item with the least key from a stream, with ties broken evenly at random.
//!
//! Among ties this is reservoir sampling of one item: tie number k replaces the item with a chance
//! of 1/k. Long runs of ties are skipped with one draw, as in Vitter (1985).

use crate::Random;

/// Each of the first this many ties costs a random draw. After them, one draw says how many ties to
/// skip before the next one that wins.
const DRAWN_TIES: u64 = 16;

/// The item with the least key among those offered so far.
#[derive(Clone, Debug)]
pub(crate) struct Least<T> {
    item: Option<T>,
    key: i64,
    /// How many items have been offered with that key.
    ties: u64,
    /// The number of the next tie that may replace the item.
    next: u64,
}

impl<T> Least<T> {
    #[inline]
    pub(crate) fn new() -> Self {
        Self {
            item: None,
            key: i64::MAX,
            ties: 0,
            next: 1,
        }
    }

    /// The least key so far. Offering a higher one does nothing.
    #[inline]
    pub(crate) fn key(&self) -> i64 {
        self.key
    }

    #[inline(always)]
    pub(crate) fn offer(&mut self, key: i64, item: T, random: &mut Random) {
        // Ties are counted without a branch, because they are common and hard to predict.
        self.ties += u64::from(key == self.key);
        if key < self.key {
            (self.item, self.key, self.ties, self.next) = (Some(item), key, 1, 2);
        } else if self.ties == self.next {
            let replace;
            (replace, self.next) = break_tie(self.ties, random);
            if replace {
                self.item = Some(item);
            }
        }
    }

    #[inline]
    pub(crate) fn into_item(self) -> Option<T> {
        self.item
    }
}

/// Returns whether tie number `tie` replaces the item, and the number of the next tie that might.
#[inline]
fn break_tie(tie: u64, random: &mut Random) -> (bool, u64) {
    let wins = tie > DRAWN_TIES || random.below(tie as u32) == 0;
    if tie < DRAWN_TIES {
        return (wins, tie + 1);
    }
    // The chance that no further tie wins up to number n is `tie / n`. This solves that for n.
    let last_loser = (tie as f64 / (1.0 - random.fraction())) as u64;
    (wins, last_loser.saturating_add(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_tie_is_as_likely_to_win() {
        let mut random = Random::new(1);
        for ties in [1, 2, 15, 16, 17, 60] {
            let mut wins = alloc::vec![0; ties];
            for _ in 0..ties * 2000 {
                let mut least = Least::new();
                for item in 0..ties {
                    least.offer(4, usize::MAX, &mut random);
                    least.offer(3, item, &mut random);
                }
                wins[least.into_item().unwrap()] += 1;
            }
            assert!(wins.iter().all(|n| (1800..2200).contains(n)), "{wins:?}");
        }
    }

    #[test]
    fn the_highest_key_can_win() {
        let mut least = Least::new();
        least.offer(i64::MAX, 'a', &mut Random::new(0));
        assert_eq!(least.into_item(), Some('a'));
    }
}
