//! Writing a problem.

use alloc::collections::BTreeSet;
use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use core::fmt::Display;

use super::words::check_name;
use crate::cover::error::shown;
use crate::cover::{Builder, Error};

impl<I: Display, O, C: Display> Builder<I, O, C> {
    /// Writes the format that [`from_text`](Builder::from_text) reads, with the options in order.
    ///
    /// The format cannot give an option in advance. So each given option gets a primary item of its
    /// own, named `#` and its number, which leaves the same solutions.
    ///
    /// ```
    /// use backtrail::cover::Builder;
    ///
    /// let mut problem = Builder::colored();
    /// problem.primary(['a', 'b'])?.secondary(['s'])?;
    /// problem.option("left", ['a'])?.colored_option("right", ['b'], [('s', 7)])?;
    /// assert_eq!(problem.to_text()?, "a b | s\na\nb s:7\n");
    /// assert_eq!(problem.give(["left"])?.to_text()?, "a b #0 | s\na #0\nb s:7\n");
    /// # Ok::<(), backtrail::cover::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text would not read back: if there is no primary item, an option is empty, two items
    /// or two colors display alike, or a name has a space, a colon or a bar in it.
    pub fn to_text(&self) -> Result<String, Error> {
        self.write().map_err(|cause| Error::Unwritable { cause })
    }

    fn write(&self) -> Result<String, String> {
        let statement = &self.statement;
        let mark = |option: &u32| format!("#{option}");
        let items = self.items.all().iter().map(I::to_string);
        let items = checked(items.chain(statement.given.iter().map(mark)), "items")?;
        let colors = checked(self.colors.all().iter().map(C::to_string), "colors")?;

        let (mut first_line, mut secondary) = (Vec::new(), Vec::new());
        for (number, name) in items.iter().enumerate() {
            match (
                statement.is_primary.get(number),
                statement.times.get(&(number as u32)),
            ) {
                (Some(false), _) => secondary.push(name.clone()),
                (_, None) => first_line.push(name.clone()),
                (_, Some((least, most))) if least == most => {
                    first_line.push(format!("{most}|{name}"))
                }
                (_, Some((least, most))) => first_line.push(format!("{least}:{most}|{name}")),
            }
        }
        if first_line.is_empty() {
            return Err("there is no primary item".into());
        }
        if !secondary.is_empty() {
            first_line.push("|".into());
        }
        let mut text = [first_line, secondary].concat().join(" ") + "\n";

        for option in 0..statement.options.len() {
            for entry in statement.options.get(option) {
                text += &items[entry.item as usize];
                if let Some(color) = entry.color {
                    text.extend([":", &colors[color as usize]]);
                }
                text += " ";
            }
            if let Some(given) = statement.given.get(&(option as u32)) {
                text.extend([&mark(given), " "]);
            }
            if text.pop() != Some(' ') {
                return Err(format!("option {option}, counted from 0, has no items"));
            }
            text += "\n";
        }
        Ok(text)
    }
}

fn checked(names: impl Iterator<Item = String>, kind: &str) -> Result<Vec<String>, String> {
    let (names, mut seen) = (Vec::from_iter(names), BTreeSet::new());
    for name in &names {
        check_name(name)?;
        if !seen.insert(name) {
            return Err(format!("two {kind} are both written {}", shown(name)));
        }
    }
    Ok(names)
}
