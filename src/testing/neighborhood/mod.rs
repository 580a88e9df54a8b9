//! The laws of [`Neighborhood`].

mod trial;

use alloc::{boxed::Box, vec::Vec};
use core::fmt::Debug;

use super::referee::{Referee, Settings, settings};
use super::shortest::{Subject, shorten};
use super::{Coverage, Law, Violation};
use crate::{Neighborhood, Random, Score};
use trial::{CALLS_A_STEP, Step, Trial};

/// Checks that a [`Neighborhood`] keeps [`Law::Score`], [`Law::ScoreDelta`], [`Law::Pricing`] and
/// [`Law::Repeatable`].
///
/// It makes seeded runs of changes, of which some apply every change and some only go downhill. A
/// twin of the candidate gets the same changes, but is never used for pricing, and the two must
/// stay alike. Floats may differ by a billionth of the scores. The check is never complete.
///
/// ```
/// use backtrail::model::CopyNeighborhood;
/// use backtrail::testing::{Law, NeighborhoodLaws};
/// use core::cell::Cell;
///
/// let lawful = CopyNeighborhood::new(0, |x, random| *x = random.below(9), |&x| x);
/// NeighborhoodLaws::new(&lawful).check()?;
///
/// // This change depends on more than the random numbers, so no seed repeats a search.
/// let calls = Cell::new(0);
/// let restless = CopyNeighborhood::new(0, |x, _| *x = calls.replace(calls.get() + 1), |&x| x);
/// assert_eq!(NeighborhoodLaws::new(&restless).check().unwrap_err().law(), Law::Repeatable);
/// # Ok::<(), backtrail::testing::Violation>(())
/// ```
#[must_use = "nothing is checked until `check` is called"]
pub struct NeighborhoodLaws<'p, P: Neighborhood, K = ()> {
    problem: &'p P,
    key: View<'p, P::Candidate, K>,
    judge: Option<View<'p, P::Candidate, Score<P::Soft>>>,
    settings: Settings,
}

type View<'p, C, T> = Box<dyn Fn(&C) -> T + 'p>;

impl<'p, P: Neighborhood> NeighborhoodLaws<'p, P> {
    /// A check of `problem` with the default limit and seed 0.
    pub fn new(problem: &'p P) -> Self {
        let (key, settings) = (Box::new(|_: &P::Candidate| ()), Settings::default());
        Self {
            problem,
            key,
            judge: None,
            settings,
        }
    }

    /// Requires pricing to leave `key(candidate)` as it was, which catches a table that is not put
    /// back before that has any effect. Leave out scratch space.
    pub fn comparing<K>(self, key: impl Fn(&P::Candidate) -> K + 'p) -> NeighborhoodLaws<'p, P, K> {
        NeighborhoodLaws {
            problem: self.problem,
            key: Box::new(key),
            judge: self.judge,
            settings: self.settings,
        }
    }
}

impl<'p, P: Neighborhood, K> NeighborhoodLaws<'p, P, K> {
    /// Requires each score to be `judge(candidate)`. Nothing else can show a rule that the whole
    /// model forgets, or a wrong delta in a model whose score is only the sum of its deltas.
    pub fn with_judge(mut self, judge: impl Fn(&P::Candidate) -> Score<P::Soft> + 'p) -> Self {
        self.judge = Some(Box::new(judge));
        self
    }

    settings!();

    /// Checks the laws, and returns how many candidates it saw.
    ///
    /// # Errors
    ///
    /// If a law is broken, or the model panics.
    pub fn check(&self) -> Result<Coverage, Violation>
    where
        K: PartialEq + Debug,
        P::Change: PartialEq + Debug,
        P::Solution: PartialEq + Debug,
    {
        let referee = &Referee::new(&self.settings);
        let (trial, end) = (
            Trial {
                laws: self,
                referee,
            },
            referee.allot(100),
        );
        let mut random = Random::new(self.settings.seed);
        // Short runs try many starts, and long ones get far from them.
        let runs = (0..13).flat_map(|power| [false, true].map(|downhill| (1 << power, downhill)));
        for (changes, is_downhill) in runs.cycle() {
            let affordable = end.saturating_sub(referee.calls()) / CALLS_A_STEP as u64;
            let step = |_| Step {
                seed: random.bits(),
                is_downhill,
            };
            let steps: Vec<_> = (0..=affordable.clamp(1, changes)).map(step).collect();
            (trial.replay(&steps)).map_err(|failure| shorten(&trial, referee, failure))?;
            if referee.calls() >= end {
                break;
            }
        }
        Ok(referee.coverage(false))
    }
}

debug_as!([P: Neighborhood, K] NeighborhoodLaws<'_, P, K>, |self| { settings: self.settings });
