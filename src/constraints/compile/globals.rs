//! Compiling global rules that are required outright.

use alloc::{
    boxed::Box,
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    vec,
    vec::Vec,
};
use core::iter;

use super::compiler::{Compiled, Compiler, Sum};
use super::records::Record;
use crate::constraints::engine::View;
use crate::constraints::propagators::{
    Cardinality, Circuit, DistinctBounds, DistinctCounting, DistinctMatching, DistinctWords,
    ForwardCheck, Inverse, Lex, Regular, Supply, Supports, add_cardinality, is_quick,
};
use crate::constraints::syntax::{Automaton, Global, Relation};
use crate::constraints::var::LIMIT;
use crate::constraints::{Consistency, Set, Var};

/// A matching keeps a table of this many values at most.
const WIDEST_MATCHING: i64 = 1 << 16;

/// The propagator for a whole word looks at every symbol in each run, which on a longer one would
/// cost more than it saves.
const LONGEST_WORD: usize = 1024;

impl Compiler {
    pub(super) fn post_global(
        &mut self,
        global: &Arc<Global>,
        mut arguments: Vec<Sum>,
        consistency: Option<Consistency>,
    ) -> Compiled {
        let half = arguments.len() / 2;
        match &**global {
            Global::AllDifferent => {
                let views = self.views_of(arguments)?;
                self.post_all_different(views, consistency)?;
            }
            Global::Table(cells) => {
                let vars = self.vars_of(arguments)?;
                self.post_shared_rows(vars, global, cells)?;
            }
            Global::Regular(automaton) => {
                let views = self.views_of(arguments)?;
                self.post_regular(views, automaton)?;
            }
            Global::Cardinality(values) => {
                let counts = self.vars_of(arguments.split_off(arguments.len() - values.len()))?;
                let views = self.views_of(arguments)?;
                self.post_cardinality(views, values, counts)?;
            }
            &Global::Lex { or_equal } => {
                let vars = self.vars_of(arguments)?;
                let pairs = (0..half).map(|at| (vars[at], vars[half + at])).collect();
                self.add(Lex { pairs, or_equal });
            }
            Global::Inverse => {
                let backward =
                    self.permutation(arguments.split_off(half), Some(Consistency::Value))?;
                // The two sides see the same graph, so a matching on one serves both.
                let forward =
                    self.permutation(arguments, consistency.or(Some(Consistency::Value)))?;
                self.add(Inverse([forward.into(), backward.into()]));
            }
            Global::Circuit => {
                let plain = (arguments.len() > 64).then_some(Consistency::Value);
                let successors = self.permutation(arguments, consistency.or(plain))?;
                self.records.add(Record::Circuit(successors[..].into()));
                self.add(Circuit(successors.into()));
            }
            Global::NoOverlap => {
                let vars = self.vars_of(arguments)?;
                self.post_no_overlap(&vars[..half], &vars[half..])?;
            }
            Global::Cumulative => {
                let vars = self.vars_of(arguments)?;
                self.post_cumulative(&vars)?;
            }
            Global::NoOverlap2d => {
                let vars = self.vars_of(arguments)?;
                self.post_no_overlap_2d(&vars)?;
            }
            &Global::BinPacking { items } => {
                let capacities = arguments.split_off(2 * items);
                let vars = self.vars_of(arguments)?;
                self.post_bin_packing(&vars[..items], &vars[items..], capacities)?;
            }
            Global::Test(_) => self.post_test(global, arguments, consistency)?,
            &Global::Malformed(flaw) => return Err(flaw),
        }
        Ok(())
    }

    fn post_all_different(
        &mut self,
        mut views: Vec<View>,
        consistency: Option<Consistency>,
    ) -> Compiled {
        let mut keys: Vec<_> = views
            .iter()
            .map(|view| (i64::from(view.var.number), view.offset))
            .collect();
        keys.sort_unstable();
        self.failed |= keys.windows(2).any(|pair| pair[0] == pair[1]);
        self.wiring.add_clique(&views);
        self.records.add(Record::Distinct(views[..].into()));
        let bounds = views.iter().map(|view| view.bounds(&self.domains));
        let Some((base, max)) = bounds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) else {
            return Ok(());
        };
        match consistency {
            _ if views.len() <= 2 => {}
            Some(Consistency::Value) => {}
            Some(Consistency::Domain) if max - base < 64 && views.len() <= 64 => {
                self.separate(views.iter_mut().map(|view| &mut view.var))?;
                let views = views.into();
                self.add(DistinctWords { views, base });
            }
            Some(Consistency::Domain)
                if max - base < WIDEST_MATCHING && is_quick(views.len(), (max - base) as usize) =>
            {
                self.separate(views.iter_mut().map(|view| &mut view.var))?;
                let span = (max - base) as usize + 1;
                self.add(DistinctMatching {
                    views: views.into(),
                    base,
                    span,
                });
            }
            None if max - base < 64 => {
                // With many values to spare, counting them would seldom pay.
                let values = views
                    .iter()
                    .fold(0, |all, view| all | view.word(&self.domains, base));
                if values.count_ones() as usize <= views.len() + 1 {
                    self.add(DistinctCounting {
                        views: views.into(),
                        base,
                    });
                }
            }
            _ => self.add(DistinctBounds(views.into())),
        }
        Ok(())
    }

    /// Requires `n` sums to take the values `0..n` once each.
    fn permutation(
        &mut self,
        sums: Vec<Sum>,
        consistency: Option<Consistency>,
    ) -> Compiled<Vec<View>> {
        let views = self.views_of(sums)?;
        for view in &views {
            self.narrow(|domains| view.set_bounds(domains, 0, views.len() as i64 - 1));
        }
        self.post_all_different(views.clone(), consistency)?;
        Ok(views)
    }

    fn post_regular(&mut self, mut word: Vec<View>, automaton: &Automaton) -> Compiled {
        // The states are numbered afresh, so that their domains are small.
        let ends = automaton
            .transitions
            .iter()
            .flat_map(|way| [way[0], way[2]]);
        let mut states: Vec<_> = ends.chain([automaton.start]).collect();
        states.sort_unstable();
        states.dedup();
        let number = |state: i64| states.partition_point(|&other| other < state) as i64;
        let ways =
            (automaton.transitions.iter()).map(|way| [number(way[0]), way[1], number(way[2])]);
        let symbols: Set = ways.clone().map(|way| way[1]).collect();
        if let Some((base, last)) = symbols.bounds()
            && (-LIMIT..=LIMIT).contains(&base)
            && last < base + 64
            && (1..=LONGEST_WORD).contains(&word.len())
        {
            for view in &word {
                self.narrow(|domains| view.set_bounds(domains, base, last));
            }
            self.separate(word.iter_mut().map(|view| &mut view.var))?;
            let accepts = states
                .iter()
                .map(|&state| automaton.accepting.contains(state));
            let start = number(automaton.start) as usize;
            self.add(Regular::new(
                word,
                base,
                ways,
                start,
                &Vec::from_iter(accepts),
            ));
            return Ok(());
        }
        // A helper holds the state after each symbol, and one shared table links them (Quimper and
        // Walsh 2006). That prunes as much.
        let supports = Arc::new(Supports::new(&Vec::from_iter(ways.flatten()), 3));
        let mut state = self.constant(number(automaton.start))?;
        for view in word {
            let symbol = self.var_of(view.into())?;
            let next = self.new_var(0, states.len() as i64 - 1)?;
            self.post_table(vec![state, symbol, next], supports.clone())?;
            state = next;
        }
        let accepting = states
            .iter()
            .filter(|&&state| automaton.accepting.contains(state));
        let accepting: Set = accepting.map(|&state| number(state)).collect();
        self.narrow(|domains| domains.restrict(state, &accepting));
        Ok(())
    }

    pub(super) fn post_cardinality(
        &mut self,
        views: Vec<View>,
        values: &[i64],
        counts: Vec<Var>,
    ) -> Compiled {
        let (mut total, mut counted) = (Sum::default(), BTreeSet::new());
        for (&value, &count) in iter::zip(values, &counts) {
            self.narrow(|domains| domains.set_bounds(count, 0, views.len() as i64));
            if counted.insert(value) {
                total = total.with(1, count);
            }
        }
        // The counts add up to the number of terms, less those that take another value.
        let is_covered = |view: &View| {
            view.values(&self.domains)
                .all(|value| counted.contains(&value))
        };
        let relation = if views.iter().all(is_covered) {
            Relation::Equal
        } else {
            Relation::AtMost
        };
        self.post_comparison(total.offset(-(views.len() as i64))?, relation)?;
        let values = values
            .iter()
            .map(|&value| value.clamp(-LIMIT - 1, LIMIT + 1));
        let (views, counts): (Box<[_]>, Box<[_]>) = (views.into(), values.zip(counts).collect());
        self.records
            .add(Record::Counts(views.clone(), counts.clone()));
        // Where every term is counted, the total above already says what `Supply` would.
        if counted.len() > 1 && relation == Relation::AtMost {
            self.gains_for_solver = true;
            if self.for_solver {
                let counts = BTreeMap::from_iter(counts.iter().copied())
                    .into_iter()
                    .collect();
                self.add(Supply {
                    views: views.clone(),
                    counts,
                });
            }
        }
        add_cardinality(
            &mut self.wiring,
            &mut self.domains,
            Cardinality { views, counts },
        );
        Ok(())
    }

    fn post_test(
        &mut self,
        test: &Arc<Global>,
        arguments: Vec<Sum>,
        consistency: Option<Consistency>,
    ) -> Compiled {
        if consistency == Some(Consistency::Domain) && !arguments.is_empty() {
            let vars = self.vars_of(arguments.clone())?;
            if let Some(mut rows) = self.combinations(vars.iter().copied()) {
                rows.retain(|row| test.violations(row) == 0);
                return self.post_rows(vars, &rows.concat());
            }
        }
        let (views, truth) = (self.views_of(arguments)?, self.truth(true)?);
        let test = self.quick_test(test, views.len());
        self.add(ForwardCheck::new(&self.domains, views, test, truth));
        Ok(())
    }

    /// Requires `sum` to be 0, by a table if that is small: the other variables decide the widest.
    pub(super) fn post_tabulated_equation(&mut self, sum: Sum) -> Compiled {
        let mut sum = self.tidy(sum)?;
        let widest = (0..sum.terms.len()).max_by_key(|&at| self.domains.size(sum.terms[at].var));
        if let Some(widest) = widest.filter(|_| sum.as_difference().is_none()) {
            let last = sum.terms.remove(widest);
            let vars = sum.terms.iter().map(|term| term.var);
            if let Some(mut rows) = self.combinations(vars.clone()) {
                rows.retain_mut(|row| {
                    let products =
                        iter::zip(&sum.terms, &*row).map(|(term, value)| term.weight * value);
                    let rest = sum.constant + products.sum::<i64>();
                    row.push(-rest / last.weight);
                    rest % last.weight == 0
                });
                return self.post_rows(vars.chain([last.var]).collect(), &rows.concat());
            }
            sum.terms.push(last);
        }
        self.post_comparison(sum, Relation::Equal)
    }
}
