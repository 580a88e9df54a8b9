//! Choosing the column to branch on, by what branching on it has gained before (Bénichou et al. 1971).

use alloc::{vec, vec::Vec};

use super::linear::Linear;

/// A value this near to an integer counts as one.
const NEARLY_WHOLE: f64 = 1e-4;

/// The greatest integer that is at most `value`.
pub(super) fn floor(value: f64) -> i64 {
    let truncated = value as i64;
    truncated.saturating_sub((truncated as f64 > value).into())
}

/// A column whose value lies between two integers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Split {
    pub(super) column: usize,
    pub(super) floor: i64,
    /// How far the value is above `floor`.
    fraction: f64,
    /// The cost of the relaxation before the split.
    cost: f64,
}

impl Split {
    fn distance(&self, up: bool) -> f64 {
        if up {
            1.0 - self.fraction
        } else {
            self.fraction
        }
    }
}

/// How a search chooses among the splits, and which side it takes first.
#[derive(Clone, Copy, Debug)]
pub(super) enum Style {
    /// The split that promises most, upwards first if its fraction is more than this.
    Gainful(f64),
    /// The value that is nearest to the next integer up, which leads to a solution soonest.
    Rounding,
}

impl Style {
    /// For a search that is to run to its end.
    pub(super) const PROOF: Self = Self::Gainful(0.5);

    pub(super) fn goes_up(self, split: &Split) -> bool {
        match self {
            Self::Gainful(threshold) => split.fraction > threshold,
            Self::Rounding => true,
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Mean {
    total: f64,
    count: f64,
}

/// How much the cost has risen for each unit that a column was pushed down, and up.
pub(super) struct PseudoCosts {
    columns: Vec<[Mean; 2]>,
    overall: [Mean; 2],
}

impl PseudoCosts {
    pub(super) fn new(columns: usize) -> Self {
        let overall = [Mean {
            total: 1e-3,
            count: 1.0,
        }; 2];
        Self {
            columns: vec![Default::default(); columns],
            overall,
        }
    }

    /// Notes the `cost` of the relaxation on one side of a split.
    pub(super) fn note(&mut self, split: Split, up: bool, cost: f64) {
        let gain = (cost - split.cost).max(0.0) / split.distance(up).max(0.05);
        for means in [&mut self.columns[split.column], &mut self.overall] {
            means[usize::from(up)].total += gain;
            means[usize::from(up)].count += 1.0;
        }
    }

    fn expected_gain(&self, split: &Split, up: bool) -> f64 {
        let (own, overall) = (
            self.columns[split.column][usize::from(up)],
            self.overall[usize::from(up)],
        );
        let Mean { total, count } = if own.count > 0.0 { own } else { overall };
        (total / count + 1e-3 * overall.total / overall.count) * split.distance(up)
    }

    /// The best split, unless every value is an integer.
    pub(super) fn choose(&self, linear: &Linear, style: Style) -> Option<Split> {
        let (mut best, cost) = ((None, f64::NEG_INFINITY), linear.cost());
        for &column in &linear.used {
            let (value, (min, max)) = (
                linear.values[column as usize],
                linear.bounds[column as usize],
            );
            let floor = floor(value);
            let split = Split {
                column: column as usize,
                floor,
                fraction: value - floor as f64,
                cost,
            };
            if (NEARLY_WHOLE..1.0 - NEARLY_WHOLE).contains(&split.fraction)
                && (min..max).contains(&floor)
                && !linear.program.is_cost(column)
            {
                let score = match style {
                    Style::Gainful(_) => {
                        self.expected_gain(&split, false) * self.expected_gain(&split, true)
                    }
                    Style::Rounding => split.fraction,
                };
                if score > best.1 {
                    best = (Some(split), score);
                }
            }
        }
        best.0
    }
}
