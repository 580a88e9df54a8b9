//! What can be settled before the search.
//!
//! Presolve looks at the linear rules that the compiler has recorded, and tries the values of Booleans.
//! If that shows enough, it compiles the model again with what it has learned. The result has the same
//! solutions, and the user's variables keep their numbers, so a search need not know of it.
//!
//! Only the solver uses it. The tree of a model is stored in checkpoints, and must not change.

mod aliases;
mod cycles;
mod overlaps;
mod probing;
mod rebuild;
mod remainders;
mod row;
mod survey;
#[cfg(test)]
mod tests;

pub(super) use aliases::{Alias, Aliases};

use alloc::vec::Vec;

use super::compile::Comparison;
use super::engine::{Conflict, Domains};
use super::pace::{Pace, Paced};
use super::{BuiltModel, Var};
use remainders::Class;
use row::Row;

/// Each round can show more, as when two variables that were merged decide a rule.
const MOST_ROUNDS: usize = 3;

/// Starts to simplify `model`. That takes about linear time, and may give the model back as it is.
pub(super) fn start(model: &BuiltModel) -> Paced<BuiltModel> {
    let mut model = model.clone();
    Paced::new(async move {
        let mut pace = Pace::default();
        for round in 0..MOST_ROUNDS {
            let Some(findings) = survey::survey(&model.0, round == 0, &mut pace)
                .await
                .transpose()
            else {
                break;
            };
            // Merging variables can take a sum past the limits, and then the model stays as it is.
            match rebuild::rebuild(&model.0, findings, &mut pace).await {
                Some(simpler) => model = simpler,
                None => break,
            }
        }
        model
    })
}

async fn rows_of(
    comparisons: impl Iterator<Item = Comparison>,
    domains: &Domains,
    pace: &mut Pace,
) -> Result<Vec<Row>, Conflict> {
    let mut rows = Vec::new();
    for comparison in comparisons {
        pace.spend(24 + 4 * comparison.sum.terms.len()).await;
        rows.extend(Row::of(comparison, domains)?);
    }
    Ok(rows)
}

#[derive(Default)]
struct Simplified {
    rows: Vec<Row>,
    /// The variables whose remainders several equations decide together.
    classes: Vec<(Var, Class)>,
}

/// Fewer or shorter rows that have the same solutions, once `domains` have been narrowed here.
async fn simplify(
    rows: Vec<Row>,
    domains: &mut Domains,
    pace: &mut Pace,
) -> Result<Simplified, Conflict> {
    let rows = overlaps::merge_repeats(rows, pace).await?;
    let rows = overlaps::use_parts(rows, domains, pace).await?;
    let classes = remainders::narrow_by_remainders(&rows, domains, pace).await?;
    Ok(Simplified { rows, classes })
}
