//! Simulated annealing: random repairs, with less and less tolerance for bad ones.

use super::Run;
use super::rule::{Rule, View};
use crate::error::at_least_one;
use crate::strategy::strategy_from_run;
use crate::{ParameterError, Random, Repair};

/// Draws a change to a random conflicted variable, and makes it with a chance of
/// e<sup>−delta / temperature</sup>, or always if it adds no conflicts.
///
/// The temperature falls from hot to cold, its inverse rising evenly. Then the search heats up
/// again where it stands, and cools half as fast, so the schedule needs no fitting to the size of
/// the problem. A step weighs one [proposed](Repair::propose) value, and counts even if it is
/// refused: expect many more steps than with the other strategies, and much cheaper ones.
///
/// ```
/// use backtrail::prelude::*;
/// use backtrail::queens::{Queens, check};
///
/// let solution = Annealing::new().solve(&Queens::new(200)?).found().unwrap();
/// assert_eq!(check(solution.columns()), Ok(()));
///
/// let error = Annealing::new().with_temperatures(f64::NAN, 0.1).unwrap_err();
/// assert_eq!(error.name(), "hot temperature");
/// # Ok::<(), backtrail::queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Annealing {
    seed: u64,
    hot: f64,
    cold: f64,
    cooling_steps: u64,
    patience: u64,
}

impl Annealing {
    /// Seed 0, temperatures from 0.6 to 0.15, a first cooling of 1,000 steps, and no restarts.
    pub fn new() -> Self {
        Self {
            seed: 0,
            hot: 0.6,
            cold: 0.15,
            cooling_steps: 1000,
            patience: u64::MAX,
        }
    }

    /// Sets the seed of every random choice.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Sets where each cooling begins and ends, in conflicts. If a broken constraint counts as 100
    /// conflicts, take 100 times the defaults.
    ///
    /// # Errors
    ///
    /// Unless both are finite and above 0, and `cold` is at most `hot`.
    pub fn with_temperatures(mut self, hot: f64, cold: f64) -> Result<Self, ParameterError> {
        // The inverse of a smaller number is infinite.
        if !(f64::MIN_POSITIVE..f64::INFINITY).contains(&hot) {
            let expected = "finite and above 0";
            return Err(ParameterError::new("hot temperature", hot, expected));
        }
        if !(f64::MIN_POSITIVE..=hot).contains(&cold) {
            let expected = format_args!("above 0 and at most the hot temperature, {hot}");
            return Err(ParameterError::new("cold temperature", cold, expected));
        }
        (self.hot, self.cold) = (hot, cold);
        Ok(self)
    }

    /// Sets the length of the first cooling. Each later one is twice as long as the last.
    ///
    /// # Errors
    ///
    /// If `steps` is 0.
    pub fn with_cooling_steps(mut self, steps: u64) -> Result<Self, ParameterError> {
        self.cooling_steps = at_least_one("cooling steps", steps)?;
        Ok(self)
    }

    /// Restarts as [`MinConflicts::with_patience`](super::MinConflicts::with_patience) describes,
    /// and then with the first cooling.
    ///
    /// # Errors
    ///
    /// If `steps` is 0.
    pub fn with_patience(mut self, steps: u64) -> Result<Self, ParameterError> {
        self.patience = at_least_one("patience", steps)?;
        Ok(self)
    }

    /// A search that owns `problem`, which may be a reference, and has taken no step yet.
    pub fn run<P: Repair>(&self, problem: P) -> Run<P> {
        let rule = Rule::Annealing(Schedule::new(*self, self.cooling_steps));
        Run::new(problem, rule, self.seed, self.patience)
    }
}

impl Default for Annealing {
    fn default() -> Self {
        Self::new()
    }
}

strategy_from_run!([P] Annealing, where [P: Repair] send [P::Assignment: Send]);

/// One cooling. *Coldness* is the inverse of the temperature.
#[derive(Clone, Debug)]
pub(super) struct Schedule {
    settings: Annealing,
    length: u64,
    elapsed: u64,
    first_coldness: f64,
    coldness_per_step: f64,
}

impl Schedule {
    fn new(settings: Annealing, length: u64) -> Self {
        let first_coldness = 1.0 / settings.hot;
        Self {
            settings,
            length,
            elapsed: 0,
            first_coldness,
            coldness_per_step: (1.0 / settings.cold - first_coldness) / length as f64,
        }
    }

    pub(super) fn reset(&mut self) {
        *self = Self::new(self.settings, self.settings.cooling_steps);
    }

    #[inline]
    pub(super) fn choose<P: Repair>(
        &mut self,
        view: &View<'_, P>,
        random: &mut Random,
    ) -> Option<(u32, u32)> {
        if self.elapsed == self.length {
            *self = Self::new(self.settings, self.length.saturating_mul(2));
        }
        let coldness = self.first_coldness + self.coldness_per_step * self.elapsed as f64;
        self.elapsed += 1;

        let (variable, value) = view.random_change(random)?;
        let delta = view.problem.delta(view.assignment, variable, value);
        let accepted = delta <= 0 || random.fraction() < decay(delta as f64 * coldness);
        accepted.then_some((variable, value))
    }
}

/// e<sup>−x</sup> for x ≥ 0, from operations that IEEE 754 rounds alike everywhere. A platform's
/// own `exp` may differ in the last bit, and `core` has none.
#[inline]
fn decay(x: f64) -> f64 {
    // Beyond this the result is below the smallest fraction that can be drawn, other than 0.
    if x > 37.0 {
        return 0.0;
    }
    // A Padé approximant at x / 256, raised to the power of 256.
    let small = x / 256.0;
    let (even, odd) = (12.0 + small * small, 6.0 * small);
    (0..8).fold((even - odd) / (even + odd), |power, _| power * power)
}

#[cfg(test)]
mod tests {
    use super::decay;

    #[test]
    fn decay_is_close_to_the_exponential() {
        for x in (0..=370).map(|tenths| f64::from(tenths) / 10.0) {
            assert!((decay(x) / (-x).exp() - 1.0).abs() < 1e-4, "{x}");
        }
        assert_eq!((decay(0.0), decay(f64::INFINITY)), (1.0, 0.0));
    }
}
