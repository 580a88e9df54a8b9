//! Taking the turns of an [`Interleave`] at the same time.

use alloc::vec::Vec;
use core::mem;

use super::rounds::Turn;
use crate::threads::Threaded;
use crate::{Cancel, Interleave, Search, Threads};

impl<S: Search> Interleave<S> {
    /// Takes the turns of each round on `threads`. The result is the same as without them, unless
    /// time runs out: then an answer that is already there wins out of turn.
    ///
    /// ```
    /// use backtrail::prelude::*;
    ///
    /// // Ten bits, each of which costs 1 unless it differs from the one before.
    /// let repeats = |bits: &Vec<u8>| bits.windows(2).filter(|pair| pair[0] == pair[1]).count();
    /// let bits = PathTree::new(|_| 0..2, |bits| bits.len() == 10)
    ///     .filter_moves(|bits, _| bits.len() < 10)
    ///     .minimize(repeats, repeats);
    /// let in_order = |seed| BranchAndBound::new().run((&bits).shuffled(seed));
    /// let mut race = Interleave::new().with(in_order(1)).with(in_order(2)).on(Threads::all());
    /// assert_eq!(race.optimize(&mut Budget::unlimited()).stop(), None);
    /// assert_eq!(race.best_cost(), Some(&0));
    /// ```
    pub fn on(self, threads: Threads) -> Threaded<Self> {
        let strategy = self;
        Threaded { strategy, threads }
    }
}

impl<S: Search> Threaded<Interleave<S>> {
    /// As [`Interleave::winner`].
    pub fn winner(&self) -> Option<usize> {
        self.strategy.winner()
    }

    /// As [`Interleave::searches`].
    pub fn searches(&self) -> impl Iterator<Item = &S> {
        self.strategy.searches()
    }
}

/// Takes all the turns at once. One that ends with an answer cancels those after it.
pub(super) fn at_once<S: Search<Solution: Send> + Send>(
    threads: &Threads,
    turns: &mut [Turn<'_, S>],
) {
    let cancels: Vec<_> = turns.iter().map(|_| Cancel::new()).collect();
    threads.for_each(turns.iter_mut().enumerate(), |(place, turn)| {
        turn.loan = mem::take(&mut turn.loan).with_cancel(&cancels[place]);
        // If this turn panics, the guard cancels all of them.
        let mut needless = CancelOnDrop(&cancels);
        needless.0 = if turn.take() {
            &cancels[place + 1..]
        } else {
            &[]
        };
    });
}

struct CancelOnDrop<'a>(&'a [Cancel]);

impl Drop for CancelOnDrop<'_> {
    fn drop(&mut self) {
        self.0.iter().for_each(Cancel::cancel);
    }
}
