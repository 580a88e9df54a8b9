//! A problem from a file.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::Path;

use backtrail::cover::Builder;
use backtrail_cli::{Result, read_input, stable_hash};

use crate::search::Subject;

pub struct File(pub Builder<String, usize, String>);

pub fn read(path: &Path) -> Result<Builder<String, usize, String>> {
    let input = read_input(path)?;
    let problem = Builder::from_text(&input.text);
    Ok(problem.map_err(|error| format!("{}:{}: {}", input.name, error.line(), error.cause()))?)
}

impl File {
    fn items_of(&self, &option: &usize) -> impl Iterator<Item = (&String, Option<&String>)> {
        self.0.items_of(option).into_iter().flatten()
    }
}

impl Subject for File {
    type Option = usize;

    /// Stored checkpoints carry this text, so its form must not change. It hashes the problem as
    /// written anew, so that comments and spacing make no difference.
    fn tag(&self) -> Result<String> {
        let hash = stable_hash(&self.0.to_text()?);
        Ok(format!("cover problem={hash:016x}"))
    }

    fn number(&self, &option: &usize) -> usize {
        option
    }

    fn is_solution(&self, options: &[usize]) -> bool {
        let mut covered = HashMap::<_, Vec<_>>::new();
        for (item, color) in options.iter().flat_map(|option| self.items_of(option)) {
            covered.entry(item).or_default().push(color);
        }
        let is_covered = |item| {
            let times = covered.remove(item).map_or(0, |colors| colors.len() as u32);
            self.0
                .times_of(item)
                .is_some_and(|allowed| allowed.contains(&times))
        };
        let agree = |pair: &[Option<&String>]| pair[0].is_some() && pair[0] == pair[1];
        self.0.primary_items().all(is_covered)
            && covered.values().all(|colors| colors.windows(2).all(agree))
    }

    fn show(&self, options: &[usize], out: &mut dyn Write) -> io::Result<()> {
        for option in options {
            write!(out, "{option}:")?;
            for (item, color) in self.items_of(option) {
                match color {
                    Some(color) => write!(out, " {item}:{color}")?,
                    None => write!(out, " {item}")?,
                }
            }
            writeln!(out)?;
        }
        Ok(())
    }
}
