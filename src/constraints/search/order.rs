//! The orders of variables and values that a user can ask for.

use alloc::vec::Vec;

use crate::constraints::Var;
use crate::constraints::engine::{Branch, Domains, Test};

/// Which unfixed variable of a [phase](crate::constraints::Model::branch) to decide next. A tie
/// goes to the first that was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VarOrder {
    /// The first.
    Input,
    /// The one with the fewest values: "first fail".
    FewestValues,
    /// The one with the most values.
    MostValues,
    /// The one that has the least value.
    SmallestMin,
    /// The one that has the greatest value.
    LargestMax,
    /// The one that the most propagators watch.
    MostRules,
    /// The one with the fewest values, and of those the one that the most propagators watch.
    MostConstrained,
    /// The one with the widest gap between its two least values.
    MaxRegret,
    /// The one with the fewest values for its weight (Boussemart et al. 2004). The weight is the
    /// number of propagators that watch it. [`Solver`](crate::constraints::Solver) adds their
    /// failures to it; other strategies do not, as their tree must not change.
    Weighted,
}

/// How to split the values of the chosen variable. The other values are tried second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ValueOrder {
    /// The least value.
    Min,
    /// The greatest value.
    Max,
    /// The value nearest to the mean of the bounds, or the lower of two.
    Middle,
    /// The value in the middle of the list of values, or the lower of two.
    Median,
    /// A value that depends on this seed and on the domain, drawn by its
    /// [weight](crate::constraints::Model::weigh).
    Random(u64),
    /// The values up to the mean of the bounds.
    LowerHalf,
    /// The values above the mean of the bounds.
    UpperHalf,
    /// One of those halves, which depends on this seed, and on the domain.
    RandomHalf(u64),
    /// The values below the first hole, or the lower half if there is no hole.
    LowestRun,
    /// All values but the one that `Min` tries first.
    NotMin,
    /// All values but the one that `Max` tries first.
    NotMax,
    /// All values but the one that `Median` tries first.
    NotMedian,
    /// All values but the one that `Random` tries first.
    NotRandom(u64),
}

#[derive(Clone, Debug)]
pub(crate) struct Phase {
    pub(crate) vars: Vec<Var>,
    pub(crate) order: VarOrder,
    pub(crate) values: ValueOrder,
}

/// The first unfixed variable with the least key. The first of `vars` is unfixed. The scan ends
/// early at `floor`, which no key is below.
#[inline(always)]
fn least<K: PartialOrd>(domains: &Domains, vars: &[Var], floor: K, key: impl Fn(Var) -> K) -> Var {
    let mut best = (key(vars[0]), vars[0]);
    for &var in &vars[1..] {
        if best.0 <= floor {
            break;
        }
        if !domains.is_fixed(var) {
            let key = key(var);
            if key < best.0 {
                best = (key, var);
            }
        }
    }
    best.1
}

impl VarOrder {
    /// The first of `vars` is unfixed.
    #[inline]
    pub(super) fn choose(
        self,
        domains: &Domains,
        vars: &[Var],
        degrees: &[f32],
        weights: &[f32],
    ) -> Var {
        let size = |var| domains.size(var) as i64;
        let by = |key: &dyn Fn(Var) -> (i64, f32)| least(domains, vars, (i64::MIN, 0.0), key);
        match self {
            Self::Input => vars[0],
            Self::FewestValues => least(domains, vars, 2, size),
            Self::MostValues => by(&|var| (-size(var), 0.0)),
            Self::SmallestMin => least(domains, vars, i64::MIN, |var| domains.min(var)),
            Self::LargestMax => by(&|var| (-domains.max(var), 0.0)),
            Self::MostRules => by(&|var| (0, -degrees[var.index()])),
            Self::MostConstrained => by(&|var| (size(var), -degrees[var.index()])),
            Self::MaxRegret => by(&|var| (domains.min(var) - domains.nth_value(var, 1), 0.0)),
            Self::Weighted => least(domains, vars, 0.0, |var| {
                size(var) as f32 / weights[var.index()]
            }),
        }
    }
}

impl ValueOrder {
    /// The same order, with other random choices for each `seed`, and its own for 0.
    #[inline]
    pub(super) fn reseeded(self, seed: u64) -> Self {
        let mix = |own: u64| own ^ seed.wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(32);
        match self {
            Self::Random(own) => Self::Random(mix(own)),
            Self::RandomHalf(own) => Self::RandomHalf(mix(own)),
            Self::NotRandom(own) => Self::NotRandom(mix(own)),
            fixed => fixed,
        }
    }

    /// `var` is unfixed.
    #[inline]
    pub(super) fn choose(self, domains: &Domains, var: Var) -> Branch {
        let (min, max) = domains.bounds(var);
        let middle = min + (max - min) / 2;
        let median = || domains.nth_value(var, (domains.size(var) - 1) / 2);
        let random = |seed| domains.nth_value(var, hash(domains, var, seed) % domains.size(var));
        let (test, value) = match self {
            Self::Min => (Test::Equal, min),
            Self::Max => (Test::Equal, max),
            Self::Middle => {
                let below = domains.previous_value(var, middle);
                let above = domains.next_value(var, middle + 1).unwrap_or(max);
                (
                    Test::Equal,
                    if below - min >= max - above {
                        below
                    } else {
                        above
                    },
                )
            }
            Self::Median => (Test::Equal, median()),
            Self::Random(seed) => (Test::Equal, random(seed)),
            Self::RandomHalf(seed) if hash(domains, var, seed) & 1 == 1 => {
                (Test::AtLeast, middle + 1)
            }
            Self::LowerHalf | Self::RandomHalf(_) => (Test::AtMost, middle),
            Self::UpperHalf => (Test::AtLeast, middle + 1),
            Self::LowestRun => (
                Test::AtMost,
                domains
                    .next_hole(var, min, max)
                    .map_or(middle, |hole| hole - 1),
            ),
            Self::NotMin => (Test::Differs, min),
            Self::NotMax => (Test::Differs, max),
            Self::NotMedian => (Test::Differs, median()),
            Self::NotRandom(seed) => (Test::Differs, random(seed)),
        };
        Branch { var, test, value }
    }
}

/// A hash stands in for a generator, so that a node always has the same moves.
pub(super) fn hash(domains: &Domains, var: Var, seed: u64) -> u64 {
    let (min, max) = domains.bounds(var);
    let parts = [var.number.into(), min as u64, max as u64, domains.size(var)];
    parts.iter().fold(seed, |hash, part| {
        let mixed = (hash ^ part)
            .wrapping_add(1)
            .wrapping_mul(0x9e37_79b9_7f4a_7c15);
        mixed ^ mixed >> 32
    })
}
