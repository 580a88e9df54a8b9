//! The hash table of the searches that remember states.
//!
//! Once a table outgrows the cache, a search spends most of its time waiting for it. Neighboring
//! nodes often differ by a little in their last number, as the squares of a row do. So [`InRuns`]
//! keeps runs of such keys side by side, where one cache miss serves them all.

use core::hash::{BuildHasher, Hasher};

use foldhash::fast::{FoldHasher, RandomState};

/// A table by key. No search goes by the order of one, so no result depends on the hash.
pub(crate) type Table<K, V, S = RandomState> = std::collections::HashMap<K, V, S>;

/// The keys in a run. Longer runs would crowd each other out of their places.
const RUN: u64 = 8;

/// The hash for the nodes of a graph. In a small table the runs cost more than they save.
#[derive(Clone, Debug, Default)]
pub struct InRuns(RandomState);

pub struct RunHasher {
    earlier: FoldHasher<'static>,
    /// The last number of the key so far, which is not in `earlier`.
    last: Option<u64>,
}

impl BuildHasher for InRuns {
    type Hasher = RunHasher;

    #[inline(always)]
    fn build_hasher(&self) -> RunHasher {
        RunHasher {
            earlier: self.0.build_hasher(),
            last: None,
        }
    }
}

macro_rules! write_numbers {
    ($($method:ident: $number:ty),*) => {$(
        #[inline(always)]
        fn $method(&mut self, number: $number) {
            if let Some(earlier) = self.last.replace(number as u64) {
                self.earlier.write_u64(earlier);
            }
        }
    )*};
}

impl Hasher for RunHasher {
    write_numbers!(write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64, write_usize: usize);

    forward! { to self.earlier;
        fn write(&mut self, bytes: &[u8]);
        fn write_u128(&mut self, number: u128);
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        let (mut run, last) = (self.earlier.clone(), self.last.unwrap_or(0));
        run.write_u64(last / RUN);
        // The table takes a key's place from the low bits, and tells keys apart by the high ones.
        run.finish().wrapping_add(last % RUN * (1 << 57 | 1))
    }
}

debug_as!([] RunHasher, |self| { last: self.last });
