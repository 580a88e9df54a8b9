//! Rows that repeat another, or whose sum is a part of another's.

use alloc::{collections::BTreeMap, vec, vec::Vec};
use core::cmp::Reverse;

use super::row::{Row, contains, intersection, reach, times};
use crate::constraints::engine::{Conflict, Domains};
use crate::constraints::pace::Pace;
use crate::constraints::propagators::Term;
use crate::support::lists::Lists;

/// The search for parts may make this many comparisons for each term of the rows.
const COMPARISONS_A_TERM: usize = 8;

/// Makes one row of those that have the same sum.
pub(super) async fn merge_repeats(rows: Vec<Row>, pace: &mut Pace) -> Result<Vec<Row>, Conflict> {
    let (mut merged, mut places) = (Vec::<Row>::with_capacity(rows.len()), BTreeMap::new());
    for row in rows {
        pace.spend(32 + row.terms.len()).await;
        let mix = |hash: u64, word: u64| {
            (hash.rotate_left(26) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        };
        let words =
            (row.terms.iter()).flat_map(|term| [term.var.number.into(), term.weight as u64]);
        let place = *places.entry(words.fold(1, mix)).or_insert(merged.len());
        match merged
            .get_mut(place)
            .filter(|first| first.terms == row.terms)
        {
            Some(first) => first.range = intersection(first.range, row.range)?,
            None => merged.push(row),
        }
    }
    Ok(merged)
}

/// A row whose terms, times `factor`, are all among those of a longer row.
#[derive(Clone, Copy)]
struct Part {
    row: usize,
    factor: i64,
}

/// Simplifies each row by the shorter rows that are parts of it, and drops those that it implies.
pub(super) async fn use_parts(
    rows: Vec<Row>,
    domains: &mut Domains,
    pace: &mut Pace,
) -> Result<Vec<Row>, Conflict> {
    let parts = find_parts(&rows, domains.len(), pace).await;
    // A row is rewritten only by shorter ones, and is implied only by a longer one that was not
    // rewritten. So no two rows are each dropped for the other.
    let (mut rewritten, mut is_implied) = (BTreeMap::new(), vec![false; rows.len()]);
    for (number, whole) in rows.iter().enumerate() {
        let parts = parts.get(number);
        if parts.is_empty() {
            continue;
        }
        let size: usize = parts.iter().map(|part| rows[part.row].terms.len()).sum();
        pace.spend(8 * (whole.terms.len() + size)).await;
        match rewrite(whole, parts, &rows, domains)? {
            Some(row) if row.terms.len() == whole.terms.len() => {
                let all = reach(&whole.terms, domains);
                for &Part { row, factor } in parts {
                    let own = times(factor, reach(&rows[row].terms, domains));
                    let left = (
                        whole.range.0 - (all.1 - own.1),
                        whole.range.1 - (all.0 - own.0),
                    );
                    let left = intersection(left, own)?;
                    is_implied[row] |= contains(times(factor, rows[row].range), left);
                }
            }
            other => _ = rewritten.insert(number, other),
        }
    }
    let kept = (rows.into_iter().enumerate()).filter(|(number, _)| !is_implied[*number]);
    let current = kept.filter_map(|(number, row)| rewritten.remove(&number).unwrap_or(Some(row)));
    Ok(current.collect())
}

/// The parts of each row. Where very many rows share their variables, some are missed.
async fn find_parts(rows: &[Row], variables: usize, pace: &mut Pace) -> Lists<Part> {
    // Only a row of three terms or more has a part, as a row of one term is a bound.
    let mut uses = Vec::new();
    for (number, row) in rows
        .iter()
        .enumerate()
        .filter(|(_, row)| row.terms.len() > 2)
    {
        uses.extend(
            row.terms
                .iter()
                .map(|term| (term.var.number, number as u32)),
        );
    }
    let uses = Lists::grouped(variables, uses.iter().copied());
    pace.spend(variables + 2 * uses.values().len()).await;

    let (mut found, mut allowance) = (Vec::new(), 0);
    for (row, Row { terms, .. }) in rows.iter().enumerate() {
        allowance += COMPARISONS_A_TERM * terms.len();
        let users = terms.iter().map(|term| uses.get(term.var.index()));
        let mut comparisons = 0;
        for &whole in users.min_by_key(|users| users.len()).unwrap_or_default() {
            if comparisons >= allowance {
                break;
            }
            let (matched, factor) = match_terms(terms, &rows[whole as usize].terms);
            comparisons += 1 + matched;
            if matched == terms.len() {
                found.push((whole, Part { row, factor }));
            }
        }
        allowance = allowance.saturating_sub(comparisons);
        pace.spend(terms.len() + 4 * comparisons).await;
    }
    Lists::grouped(rows.len(), found.iter().copied())
}

fn place_of(term: &Term, terms: &[Term]) -> Option<usize> {
    (terms.binary_search_by_key(&term.var.number, |other| other.var.number)).ok()
}

/// How many of the leading terms of `part` a longer sum has with one factor, and that factor.
fn match_terms(part: &[Term], whole: &[Term]) -> (usize, i64) {
    let weight = |term| place_of(term, whole).map(|place| whole[place].weight);
    let Some(first) = weight(&part[0]).filter(|_| part.len() < whole.len()) else {
        return (0, 0);
    };
    let factor = first / part[0].weight;
    let matches =
        |term: &_| weight(*term).is_some_and(|it| term.weight.checked_mul(factor) == Some(it));
    (part.iter().take_while(matches).count(), factor)
}

/// `whole` without its parts that are equations, or `None` if its parts imply it. The ranges of the
/// parts also narrow the variables that are in none.
fn rewrite(
    whole: &Row,
    parts: &[Part],
    rows: &[Row],
    domains: &mut Domains,
) -> Result<Option<Row>, Conflict> {
    let mut parts = Vec::from_iter(parts.iter().map(|part| (&rows[part.row], part.factor)));
    parts.sort_by_key(|(part, _)| Reverse((part.value().is_some(), part.terms.len())));
    // For each term, the part that has taken it.
    let mut owners: Vec<Option<&Row>> = vec![None; whole.terms.len()];
    let (mut constant, mut taken) = (0, (0, 0));
    for (part, factor) in parts {
        let places = part
            .terms
            .iter()
            .filter_map(|term| place_of(term, &whole.terms));
        if places.clone().all(|place| owners[place].is_none()) {
            places.for_each(|place| owners[place] = Some(part));
            let (min, max) = times(factor, part.range);
            taken = (taken.0 + min, taken.1 + max);
            constant += if min == max { min } else { 0 };
        }
    }
    let terms = |keep: fn(Option<&Row>) -> bool| {
        let kept = whole
            .terms
            .iter()
            .zip(&owners)
            .filter(|(_, owner)| keep(**owner));
        Vec::from_iter(kept.map(|(term, _)| *term))
    };
    let ((min, max), rest) = (whole.range, terms(|owner| owner.is_none()));
    let (least, most) = reach(&rest, domains);
    if contains(whole.range, (least + taken.0, most + taken.1)) {
        return Ok(None);
    }
    if let Some(implied) = Row::new(rest, (min - taken.1, max - taken.0), domains)? {
        implied.narrow(domains)?;
    }
    let varying = terms(|owner| owner.and_then(Row::value).is_none());
    Row::new(varying, (min - constant, max - constant), domains)
}
