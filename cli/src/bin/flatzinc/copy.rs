//! The copy of the FlatZinc that is kept beside a checkpoint.
//!
//! A checkpoint fits only the text that it was begun on. MiniZinc before 2.10 may write a model's
//! items in another order on each run, and another version may write other items altogether.

use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::mem;
use std::path::{Path, PathBuf};

use backtrail::checkpoint::CheckpointFile;
use backtrail_cli::problems::flatzinc::tokens::{Token, Tokens};
use backtrail_cli::{Input, Result, read_input, stable_hash};

/// Names a model for its checkpoint. Stored checkpoints carry this text, so it must not change.
pub fn tag(text: &str, seed: u64) -> String {
    format!("flatzinc {:016x} seed {seed}", stable_hash(text))
}

/// The text to search with this checkpoint: `input`, or the copy if that has the same items.
pub fn text_to_search(checkpoint: &Path, input: Input, seed: u64) -> Result<Input> {
    let Some(saved) = CheckpointFile::new(checkpoint).load()? else {
        return Ok(input);
    };
    let Some(saved_seed) = seed_in(saved.tag()) else {
        // It is another tool's, and is refused as that when the search starts.
        return Ok(input);
    };
    let fits = |input: &Input| tag(&input.text, saved_seed) == saved.tag();
    let (place, path) = (checkpoint.display(), path_of_copy(checkpoint));
    if fits(&input) {
        return match seed == saved_seed {
            true => Ok(input),
            false => Err(format!("{place}: this search was begun with -r {saved_seed}").into()),
        };
    }
    let refusal = format!(
        "{place}: the checkpoint is for other FlatZinc than {}",
        input.name
    );
    let Some(copy) = read_input(&path).ok().filter(fits) else {
        let cure = "no copy of that lies beside it, so flatten the model as when it was begun";
        return Err(format!("{refusal}; {cure}").into());
    };
    if seed == saved_seed && sorted_items(&input.text) == sorted_items(&copy.text) {
        return Ok(copy);
    }
    let [program, checkpoint, copy] = [&std::env::current_exe()?, checkpoint, &path].map(quoted);
    let command = format!("{program} -r {saved_seed} --checkpoint {checkpoint} {copy}");
    Err(format!("{refusal}. To go on with the model that it was begun on, run\n{command}").into())
}

/// Writes the copy, unless it is there already or the checkpoint needs none.
pub fn keep(checkpoint: &Path, text: &str, seed: u64) -> Result<()> {
    let (path, saved) = (
        path_of_copy(checkpoint),
        CheckpointFile::new(checkpoint).load()?,
    );
    if saved.is_some_and(|saved| saved.is_finished() || saved.tag() != tag(text, seed))
        || read_input(&path).is_ok_and(|copy| copy.text == text)
    {
        return Ok(());
    }
    let written = File::create(&path).and_then(|mut file| {
        file.write_all(text.as_bytes())?;
        file.sync_all()
    });
    Ok(written.map_err(|cause| format!("{}: cannot save the model: {cause}", path.display()))?)
}

fn path_of_copy(checkpoint: &Path) -> PathBuf {
    let mut path = checkpoint.as_os_str().to_owned();
    path.push(".copy.fzn");
    path.into()
}

fn seed_in(tag: &str) -> Option<u64> {
    tag.strip_prefix("flatzinc ")?
        .split_once(" seed ")?
        .1
        .parse()
        .ok()
}

/// A hash of each item, or `None` if the text is not FlatZinc.
fn sorted_items(text: &str) -> Option<Vec<u64>> {
    let (mut tokens, mut items, mut item) =
        (Tokens::new(text).ok()?, Vec::new(), DefaultHasher::new());
    loop {
        match tokens.take().ok()? {
            Token::Symbol(';') if tokens.next == Token::End => {}
            Token::Symbol(';') => items.push(mem::take(&mut item).finish()),
            Token::End => break items.push(item.finish()),
            token => token.hash(&mut item),
        }
    }
    items.sort_unstable();
    Some(items)
}

/// A path as one word of a POSIX shell, which no program takes for a flag.
fn quoted(path: &Path) -> String {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let text = path.to_string_lossy();
    match text
        .chars()
        .all(|it| it.is_alphanumeric() || "/._-".contains(it))
    {
        true => text.into(),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
