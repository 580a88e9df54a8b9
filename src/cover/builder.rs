//! Stating a problem in the user's own names.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::convert::Infallible;
use core::fmt::Debug;
use core::ops::RangeInclusive;

use super::error::shown;
use super::kernel::Engine;
use super::matrix::Matrix;
use super::names::Names;
use super::statement::{Entry, Statement};
use super::step::Tables;
use super::{Cover, Error, memory};
use crate::support::cpu::Kernel;

/// This keeps every number and offset within 32 bits.
const MAX_SIZE: usize = 1_000_000_000;

/// The items and options of an exact-cover problem, from which a [`Cover`] is built.
///
/// Items are named by values of `I`, options by values of `O`, and colors by values of `C`. Add an
/// item before the options that have it. The search tries options in the order that they were
/// added, and prefers earlier items to branch on. The items, the options and the items in the
/// options may be at most 10⁹ together, and a call that would pass that is refused.
///
/// ```
/// use backtrail::cover::Builder;
/// use backtrail::prelude::*;
///
/// #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
/// enum Item {
///     Square(u8, u8),
///     InRow(u8, char),
///     InColumn(u8, char),
/// }
/// use Item::*;
///
/// // Latin squares of three letters.
/// let mut latin = Builder::new();
/// for line in 0..3 {
///     latin.primary((0..3).map(|column| Square(line, column)))?;
///     latin.primary(('a'..='c').flat_map(|it| [InRow(line, it), InColumn(line, it)]))?;
/// }
/// for (row, column) in (0..9).map(|square| (square / 3, square % 3)) {
///     for letter in 'a'..='c' {
///         let items = [Square(row, column), InRow(row, letter), InColumn(column, letter)];
///         latin.option((row, column, letter), items)?;
///     }
/// }
/// assert_eq!(DepthFirst::new().count(&latin.build()?), Count::Exact(12));
///
/// let puzzle = latin.give([(0, 0, 'c'), (1, 1, 'a')])?.build()?;
/// let solution = DepthFirst::new().solve(&puzzle).found().unwrap();
/// assert_eq!(String::from_iter(solution.iter().map(|option| option.2)), "cbabacacb");
/// # Ok::<(), backtrail::cover::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Builder<I, O, C = Infallible> {
    pub(super) statement: Statement,
    pub(super) items: Names<I>,
    pub(super) colors: Names<C>,
    options: Vec<O>,
    kernel: Kernel,
    memory_limit: Option<u64>,
}

impl<I, O> Builder<I, O> {
    /// An empty problem without colors.
    pub fn new() -> Self {
        Self::colored()
    }
}

impl<I, O> Default for Builder<I, O> {
    fn default() -> Self {
        Self::new()
    }
}

impl<I, O, C> Builder<I, O, C> {
    /// An empty problem that can take a [`colored_option`](Self::colored_option).
    pub fn colored() -> Self {
        Self {
            statement: Statement::new(),
            items: Names::new(),
            colors: Names::new(),
            options: Vec::new(),
            kernel: Kernel::best(),
            memory_limit: None,
        }
    }

    /// Searches with this kernel, instead of the fastest that the CPU has. The tree is the same.
    #[must_use]
    pub fn with_kernel(mut self, kernel: Kernel) -> Self {
        self.kernel = kernel;
        self
    }

    /// Keeps the tables within so many bytes, with those of one thread's search.
    ///
    /// The default is what Linux reports as available, within the limit of a container or a Slurm
    /// job. Elsewhere it is what the allocator grants.
    #[must_use]
    pub fn with_memory_limit(mut self, bytes: u64) -> Self {
        self.memory_limit = Some(bytes);
        self
    }

    /// The primary items, in the order that they were added.
    pub fn primary_items(&self) -> impl Iterator<Item = &I> {
        let items = self.items.all().iter().zip(&self.statement.is_primary);
        items.filter_map(|(item, is_primary)| is_primary.then_some(item))
    }

    /// How often a solution covers `item`, or `None` if it is not a primary item.
    pub fn times_of(&self, item: &I) -> Option<RangeInclusive<u32>>
    where
        I: Clone + Ord,
    {
        let number = self.items.number(item)?;
        let &(least, most) = self.statement.times.get(&number).unwrap_or(&(1, 1));
        self.statement.is_primary[number as usize].then_some(least..=most)
    }

    /// The items of an option, each with its color, or `None` if there is no such option. Options
    /// are numbered from 0, in the order that they were added.
    ///
    /// ```
    /// use backtrail::cover::Builder;
    ///
    /// let problem = Builder::from_text("a b | s \n a \n b s:red")?;
    /// let items: Vec<_> = problem.items_of(1).unwrap().collect();
    /// assert_eq!(items, [(&"b".into(), None), (&"s".into(), Some(&"red".into()))]);
    /// # Ok::<(), backtrail::cover::ParseError>(())
    /// ```
    pub fn items_of(&self, number: usize) -> Option<impl Iterator<Item = (&I, Option<&C>)>> {
        let entries = (number < self.options.len()).then(|| self.statement.options.get(number))?;
        Some(entries.iter().map(|entry| {
            let color = entry.color.map(|color| self.colors.name(color));
            (self.items.name(entry.item), color)
        }))
    }

    /// Makes the tables, in time about proportional to the size of the problem.
    ///
    /// With no primary items there is one solution, which has only the given options.
    ///
    /// # Errors
    ///
    /// Before any work, if the CPU lacks the kernel, or the tables would not fit in memory.
    pub fn build(&self) -> Result<Cover<O>, Error>
    where
        O: Clone,
    {
        let engine = Engine::new(self.kernel)?;
        let spare = memory::spare(&self.statement, size_of::<O>(), self.memory_limit)?;
        Ok(Cover {
            tables: Tables::new(Matrix::new(&self.statement), spare),
            engine,
            digest: self.statement.digest(),
            names: self.options.clone(),
            given: self.statement.given.iter().copied().collect(),
        })
    }

    fn make_room(&self, more: usize) -> Result<(), Error> {
        if more > MAX_SIZE - self.statement.size() {
            return Err(Error::TooLarge { limit: MAX_SIZE });
        }
        Ok(())
    }
}

impl<I: Clone + Ord + Debug, O: Debug, C: Clone + Ord> Builder<I, O, C> {
    /// Adds items that a solution covers exactly once.
    ///
    /// # Errors
    ///
    /// At the first name that an item has already. The items before it are added.
    pub fn primary(&mut self, items: impl IntoIterator<Item = I>) -> Result<&mut Self, Error> {
        self.add_items(items.into_iter(), true)
    }

    /// Adds primary items with a *multiplicity*: a solution covers each a number of `times` in this
    /// range. It is still a set of options, so it has none twice, and comes in only one order.
    ///
    /// ```
    /// use backtrail::cover::Builder;
    /// use backtrail::prelude::*;
    ///
    /// // Matrices of 4×4 zeros and ones, with two ones in each row and column.
    /// let mut matrix = Builder::new();
    /// matrix.primary_times((0..4).flat_map(|line| [('r', line), ('c', line)]), 2..=2)?;
    /// for (row, column) in (0..16).map(|cell| (cell / 4, cell % 4)) {
    ///     matrix.option((row, column), [('r', row), ('c', column)])?;
    /// }
    /// assert_eq!(DepthFirst::new().count(&matrix.build()?), Count::Exact(90));
    /// # Ok::<(), backtrail::cover::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the range is empty, or at the first name that an item has already.
    pub fn primary_times(
        &mut self,
        items: impl IntoIterator<Item = I>,
        times: RangeInclusive<u32>,
    ) -> Result<&mut Self, Error> {
        let (least, most) = times.into_inner();
        if least > most {
            return Err(Error::NoTimes { least, most });
        }
        let first = self.statement.is_primary.len() as u32;
        let added = self.primary(items).map(drop);
        let numbers =
            (first..self.statement.is_primary.len() as u32).filter(|_| (least, most) != (1, 1));
        self.statement
            .times
            .extend(numbers.map(|item| (item, (least, most))));
        added.map(|()| self)
    }

    /// Adds items that a solution covers at most once, or any number of times in one color.
    ///
    /// # Errors
    ///
    /// At the first name that an item has already. The items before it are added.
    pub fn secondary(&mut self, items: impl IntoIterator<Item = I>) -> Result<&mut Self, Error> {
        self.add_items(items.into_iter(), false)
    }

    /// Adds an option that covers `items`. Solutions call it `name`, which need not be unique.
    ///
    /// An option with no primary item is never chosen, though it can be [given](Self::give).
    ///
    /// # Errors
    ///
    /// If an item is unknown, or comes twice. The option is then left out.
    pub fn option(
        &mut self,
        name: O,
        items: impl IntoIterator<Item = I>,
    ) -> Result<&mut Self, Error> {
        self.colored_option(name, items, [])
    }

    /// Adds an option that covers `items`, and gives a color to each secondary item in `colored`.
    ///
    /// Options can share a secondary item only if they all give it the same color.
    ///
    /// ```
    /// use backtrail::cover::Builder;
    /// use backtrail::prelude::*;
    ///
    /// let mut outfit = Builder::colored();
    /// outfit.primary(["shoes", "belt"])?.secondary(["leather"])?;
    /// outfit.colored_option("boots", ["shoes"], [("leather", "brown")])?;
    /// outfit.colored_option("oxfords", ["shoes"], [("leather", "black")])?;
    /// outfit.colored_option("plain belt", ["belt"], [("leather", "black")])?;
    /// let solutions: Vec<_> = Walk::new(outfit.build()?).solutions().collect();
    /// assert_eq!(solutions, [["oxfords", "plain belt"]]);
    /// # Ok::<(), backtrail::cover::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If an item is unknown, comes twice, or is primary and colored. The option is then left out.
    pub fn colored_option(
        &mut self,
        name: O,
        items: impl IntoIterator<Item = I>,
        colored: impl IntoIterator<Item = (I, C)>,
    ) -> Result<&mut Self, Error> {
        let plain = items.into_iter().map(|item| (item, None));
        let colored = colored.into_iter().map(|(item, color)| (item, Some(color)));
        let mut entries = Vec::new();
        // An option with more entries than there are items has one twice, and may be endless.
        for (item, color) in plain.chain(colored).take(self.items.all().len() + 1) {
            entries.push(self.entry(&name, &item, color)?);
        }
        self.add_option(name, entries)?;
        Ok(self)
    }

    /// Puts the options with these names in every solution, as a puzzle's clues are.
    ///
    /// Given options that clash are not an error: the problem then has no solution. Each call looks
    /// through all the options. To solve many puzzles with one set of rules, clone the builder.
    ///
    /// # Errors
    ///
    /// If a name belongs to no option, or to several. None of them is then given.
    pub fn give(&mut self, names: impl IntoIterator<Item = O>) -> Result<&mut Self, Error>
    where
        O: Ord,
    {
        let mut named = BTreeMap::from_iter(names.into_iter().map(|name| (name, Vec::new())));
        for (number, name) in self.options.iter().enumerate() {
            if let Some(numbers) = named.get_mut(name) {
                numbers.push(number as u32);
            }
        }
        if let Some((name, numbers)) = named.iter().find(|(_, numbers)| numbers.len() != 1) {
            let (option, found) = (shown(name), numbers.len());
            return Err(Error::NotOneOption { option, found });
        }
        self.statement.given.extend(named.values().flatten());
        Ok(self)
    }

    fn add_items(
        &mut self,
        mut items: impl Iterator<Item = I>,
        is_primary: bool,
    ) -> Result<&mut Self, Error> {
        self.make_room(items.size_hint().0)?;
        items.try_for_each(|item| self.add_item(item, is_primary))?;
        Ok(self)
    }

    pub(super) fn add_item(&mut self, item: I, is_primary: bool) -> Result<(), Error> {
        self.make_room(1)?;
        let number = self.items.add(item);
        if (number as usize) < self.statement.is_primary.len() {
            let item = shown(self.items.name(number));
            return Err(Error::DuplicateItem { item });
        }
        self.statement.is_primary.push(is_primary);
        Ok(())
    }

    pub(super) fn entry<Q>(
        &mut self,
        option: &O,
        name: &Q,
        color: Option<C>,
    ) -> Result<Entry, Error>
    where
        Q: Ord + Debug + ?Sized,
        I: Borrow<Q>,
    {
        let Some(item) = self.items.number(name) else {
            let (option, item) = (shown(option), shown(name));
            return Err(Error::UnknownItem { option, item });
        };
        if color.is_some() && self.statement.is_primary[item as usize] {
            let (option, item) = (shown(option), shown(name));
            return Err(Error::ColoredPrimary { option, item });
        }
        let color = color.map(|color| self.colors.add(color));
        Ok(Entry { item, color })
    }

    pub(super) fn add_option(&mut self, name: O, entries: Vec<Entry>) -> Result<(), Error> {
        self.make_room(1 + entries.len())?;
        let mut items = Vec::from_iter(entries.iter().map(|entry| entry.item));
        items.sort_unstable();
        if let Some(pair) = items.windows(2).find(|pair| pair[0] == pair[1]) {
            let (option, item) = (shown(&name), shown(self.items.name(pair[0])));
            return Err(Error::ItemTwice { option, item });
        }
        self.statement.options.push(entries);
        self.options.push(name);
        Ok(())
    }
}
