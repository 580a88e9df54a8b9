//! Counts that take long: checkpoints, shards and merging.

use std::path::PathBuf;
use std::time::Duration;

use backtrail::checkpoint::{
    self, Checkpoint, CheckpointError, CheckpointFile, FileError, Resumable, Shard,
};
use backtrail::{Budget, Count, Stats, Stop};
use serde_json::Value;

use crate::progress_bar::with_progress_bar;
use crate::{Report, Result, parse_seconds, read_input};

#[derive(Clone, Debug, clap::Args)]
pub struct LongRun {
    /// Count only part I of K, from 0; `merge` adds the parts up
    #[arg(long, value_name = "I/K")]
    pub shard: Option<Shard>,
    /// Save to this file, and resume from it if it exists
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,
    /// How often to save
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, default_value = "5")]
    pub checkpoint_every: Duration,
    /// Do not count, but estimate the count and how long this command would take
    #[arg(long)]
    pub estimate: bool,
}

/// The result of [`LongRun::count`].
pub struct Counted {
    pub count: Count,
    /// `None` if the count was stopped before a checkpoint could be made.
    checkpoint: Option<Checkpoint>,
    shard: Option<Shard>,
    /// Why the last checkpoint could not be saved.
    unsaved: Option<String>,
}

/// Runs a search with its checkpoint in `file`. A save that fails after work was done ends the
/// search, but its error comes beside the result, so that the work is not lost.
pub fn advance_saving(
    file: &CheckpointFile,
    tag: &str,
    search: &mut dyn Resumable,
    budget: &mut Budget,
) -> std::result::Result<(Count, Option<FileError>), FileError> {
    let (result, has_worked) = budget.lend(u64::MAX, |loan| {
        let before = loan.steps_left();
        (file.run(tag, search, loan), loan.steps_left() != before)
    });
    let error = match result {
        Ok(count) => return Ok((count, None)),
        Err(error @ FileError::Save { .. }) if has_worked => error,
        Err(error) => return Err(error),
    };
    let count = match search.advance(&mut Budget::steps(0)) {
        Count::AtLeast(total, _) => {
            Count::AtLeast(total, budget.check().err().unwrap_or(Stop::Incomplete))
        }
        exact => exact,
    };
    Ok((count, Some(error)))
}

impl LongRun {
    /// Counts as the flags ask. `tag` names the problem and all its parameters.
    pub fn count(&self, tag: &str, run: impl Resumable, budget: &mut Budget) -> Result<Counted> {
        let mut run = self.narrow(run);
        let (count, unsaved) = with_progress_bar(&mut run, |run| match &self.checkpoint {
            Some(path) => {
                let file = CheckpointFile::new(path).with_interval(self.checkpoint_every);
                advance_saving(&file, tag, run, budget)
            }
            None => {
                // The first checkpoint takes time, which there may be none of afterwards.
                let _ = run.checkpoint_within(tag, budget);
                Ok((run.advance(budget), None))
            }
        })?;
        Ok(Counted {
            count,
            checkpoint: run.checkpoint_within(tag, budget).ok(),
            shard: self.shard,
            unsaved: unsaved.map(|error| error.to_string()),
        })
    }

    /// The part of `run` that the flags ask for.
    pub fn narrow<R: Resumable>(&self, run: R) -> R {
        match self.shard {
            Some(shard) => run.with_shard(shard),
            None => run,
        }
    }

    /// Takes `run` to where a count would begin, and returns the work that was done before that.
    /// It only reads the checkpoint file, so another run may be using it.
    pub fn prepare(
        &self,
        tag: &str,
        run: &mut dyn Resumable,
        budget: &mut Budget,
    ) -> Result<std::result::Result<Stats, Stop>> {
        if let Some(path) = &self.checkpoint
            && let Some(saved) = CheckpointFile::new(path).load()?
        {
            return match run.restore(tag, &saved, budget) {
                Ok(()) => Ok(Ok(saved.stats())),
                Err(CheckpointError::Stopped(stop)) => Ok(Err(stop)),
                Err(cause) => Err(format!("{}: {cause}", path.display()).into()),
            };
        }
        let first = run.checkpoint_within(tag, budget);
        Ok(first.map(|first| first.stats()))
    }
}

impl Counted {
    pub fn tag(&self) -> &str {
        self.checkpoint.as_ref().map_or("", Checkpoint::tag)
    }

    pub fn is_shard(&self) -> bool {
        self.shard.is_some()
    }

    /// A shard's JSON carries its checkpoint, which is what [`merge`] trusts.
    pub fn report(&self) -> Report<'static> {
        let checkpoint = self.checkpoint.as_ref();
        let mut report = Report::count(self.count)
            .steps(checkpoint.map_or(0, |saved| saved.stats().steps))
            .then_fail(self.unsaved.clone());
        let Some(shard) = self.shard else {
            return report;
        };
        let stopped = if self.count.stop().is_some() {
            "stopped: "
        } else {
            ""
        };
        report = report
            .headline(format!("{stopped}{} in shard {shard}", self.count))
            .field("shard", shard.to_string());
        match checkpoint {
            Some(checkpoint) => report.field("checkpoint", checkpoint.to_string()),
            None => report,
        }
    }
}

/// Adds up the shards in `files`, each of which is a checkpoint or the output of `--shard --json`.
/// Their tags must begin with `program`.
pub fn merge(program: &str, files: &[PathBuf]) -> Result<Counted> {
    let mut shards = Vec::new();
    for path in files {
        let input = read_input(path)?;
        let named = |cause| format!("{}: {cause}", input.name);
        for shard in read_shards(&input.text).map_err(named)? {
            if !shard.tag().starts_with(program) {
                let cause = format!("this shard is of {:?}, not of {program}", shard.tag());
                return Err(named(cause.into()).into());
            }
            shards.push((input.name.clone(), shard));
        }
    }
    let checkpoint = checkpoint::merge(shards)?;
    Ok(Counted {
        count: Count::Exact(checkpoint.stats().solutions),
        checkpoint: Some(checkpoint),
        shard: None,
        unsaved: None,
    })
}

fn read_shards(text: &str) -> Result<Vec<Checkpoint>> {
    if text.trim().is_empty() {
        return Err("the file is empty, so its shard never finished".into());
    }
    if !text.trim_start().starts_with(['{', '[']) {
        return Ok(vec![text.parse()?]);
    }
    let mut shards = Vec::new();
    for value in serde_json::Deserializer::from_str(text).into_iter() {
        let results = match value? {
            Value::Array(results) => results,
            result => vec![result],
        };
        for result in &results {
            shards.push(shard_in(result)?);
        }
    }
    Ok(shards)
}

fn shard_in(result: &Value) -> Result<Checkpoint> {
    let text = result["checkpoint"].as_str();
    if let (None, Some(shard)) = (text, result["shard"].as_str()) {
        return Err(format!("shard {shard} is unfinished: it stopped before it began").into());
    }
    let shard: Checkpoint = text
        .ok_or("not the output of `count --shard I/K --json`")?
        .parse()?;
    let count: Value = shard.stats().solutions.to_string().parse()?;
    let agrees = result["shard"] == shard.shard().to_string()
        && (!shard.is_finished() || result["count"] == count);
    if !agrees {
        return Err("the result was altered: it disagrees with the checkpoint in it".into());
    }
    Ok(shard)
}
