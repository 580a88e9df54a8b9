//! Adding up the shards of one search.

use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};

use super::contents::same;
use super::{Checkpoint, CheckpointError, Identity, Ledger, Shard};

/// Why shards do not add up to a whole search.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MergeError {
    /// There are none at all.
    #[error("there are no shards to merge")]
    Empty,
    /// Some are missing.
    #[error("shard {shard} is missing ({missing} missing in all)")]
    #[non_exhaustive]
    Missing {
        /// The first that is.
        shard: Shard,
        /// How many are.
        missing: u32,
    },
    /// One is there twice.
    #[error("{name}: shard {shard} is repeated: {earlier} has it too")]
    #[non_exhaustive]
    Repeated {
        /// Which.
        shard: Shard,
        /// The name of the second copy.
        name: String,
        /// The name of the first.
        earlier: String,
    },
    /// One has work left.
    #[error("{name}: shard {shard} is unfinished")]
    #[non_exhaustive]
    Unfinished {
        /// Which.
        shard: Shard,
        /// Its name.
        name: String,
    },
    /// Two belong to different searches.
    #[error("{name}: shard {shard} does not belong with {first}: {cause}")]
    #[non_exhaustive]
    Foreign {
        /// The one that differs from the first.
        shard: Shard,
        /// Its name.
        name: String,
        /// The name of the first.
        first: String,
        /// How they differ.
        cause: CheckpointError,
    },
}

/// Joins every shard of a search into a finished checkpoint of the whole. Each comes with a name
/// for error messages, such as that of its file.
///
/// Read a count from the result's [`stats`](Checkpoint::stats). For an optimum, restore it into a
/// branch and bound run, which keeps the cheapest of the shards' solutions.
///
/// # Errors
///
/// If a shard is missing, repeated, unfinished or from another search.
///
/// ```
/// use backtrail::checkpoint::{Shard, merge};
/// use backtrail::{prelude::*, queens::Queens};
///
/// let mut parts = Vec::new();
/// for index in 0..3 {
///     let mut run = DepthFirst::new().run(Queens::new(10)?).with_shard(Shard::new(index, 3)?);
///     let _ = run.count(&mut Budget::unlimited());
///     parts.push((index, run.checkpoint("10 queens")));
/// }
/// assert_eq!(merge(parts)?.stats().solutions, 724);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn merge<N: ToString>(
    shards: impl IntoIterator<Item = (N, Checkpoint)>,
) -> Result<Checkpoint, MergeError> {
    let mut shards = shards.into_iter().peekable();
    let (first, model) = shards.peek().ok_or(MergeError::Empty)?;
    let (first, mut identity) = (first.to_string(), model.identity.clone());
    let count = identity.shard.count();
    let (mut names, mut total) = (BTreeMap::new(), Ledger::default());
    for (name, part) in shards {
        let (name, shard) = (name.to_string(), part.shard());
        let belongs = (part.identity.same_search(&identity))
            .and_then(|()| same("number of shards", shard.count(), count));
        if let Err(cause) = belongs {
            return Err(MergeError::Foreign {
                shard,
                name,
                first,
                cause,
            });
        }
        if !part.is_finished() {
            return Err(MergeError::Unfinished { shard, name });
        }
        if let Some(earlier) = names.insert(shard.index(), name.clone()) {
            return Err(MergeError::Repeated {
                shard,
                name,
                earlier,
            });
        }
        identity.digest = identity.digest.or(part.identity.digest);
        identity.bound = identity.bound.or(part.identity.bound);
        total.solutions = total.solutions.saturating_add(part.ledger.solutions);
        total.steps = total.steps.saturating_add(part.ledger.steps);
        total.best.extend(part.ledger.best);
    }
    if let Some(index) = (0..count).find(|index| !names.contains_key(index)) {
        return Err(MergeError::Missing {
            shard: identity.shard.with_index(index),
            missing: count - names.len() as u32,
        });
    }
    total.best.sort();
    let shard = Shard::WHOLE;
    Ok(Checkpoint {
        identity: Identity { shard, ..identity },
        ledger: total,
    })
}
