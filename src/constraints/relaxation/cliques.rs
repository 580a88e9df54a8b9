//! Merging rows that each forbid a pair (Padberg 1973).
//!
//! Of three things that exclude each other, one row for each pair lets the relaxation take half of
//! every one. A row for all three lets it take one in all.

use alloc::{vec, vec::Vec};

use super::program::{Form, Row};
use crate::constraints::pace::Pace;
use crate::support::lists::Lists;

/// After this many lookups, the remaining pairs stay as they are.
const MOST_LOOKUPS: usize = 1 << 20;

/// A column of 0 and 1 having one of those values: twice its number, plus the value.
type Choice = u32;

/// The two choices that a row forbids together, if that is all that it says.
fn forbidden_pair(row: &Row, bounds: &[(i64, i64)]) -> Option<[Choice; 2]> {
    let &[(a, a_weight), (b, b_weight)] = &row.terms[..] else {
        return None;
    };
    let breaks = |&(x, y): &(u32, u32)| {
        !(row.min..=row.max).contains(&(a_weight * i64::from(x) + b_weight * i64::from(y)))
    };
    let are_bits = bounds[a as usize] == (0, 1) && bounds[b as usize] == (0, 1);
    let mut broken = [(0, 0), (0, 1), (1, 0), (1, 1)]
        .into_iter()
        .filter(|pair| are_bits && breaks(pair));
    let (x, y) = broken.next()?;
    broken.next().is_none().then_some([2 * a + x, 2 * b + y])
}

/// Replaces the rows that forbid pairs by rows over cliques, grown greedily until they cover every pair.
pub(super) async fn merge_pairs(rows: &mut Vec<Row>, bounds: &[(i64, i64)], pace: &mut Pace) {
    let mut pairs = Vec::new();
    rows.retain(|row| {
        let pair = forbidden_pair(row, bounds);
        pairs.extend(pair.into_iter().flat_map(|[a, b]| [(a, b), (b, a)]));
        pair.is_none()
    });
    pairs.sort_unstable();
    pairs.dedup();
    pace.spend(rows.len() + 16 * pairs.len()).await;
    // For each choice, its rivals in rising order, each with the place of that pair.
    let places = (0..).zip(&pairs).map(|(place, &(a, b))| (a, (b, place)));
    let rivals = Lists::<(Choice, usize)>::grouped(2 * bounds.len(), places);
    let place_of = |a: Choice, b: Choice| {
        let own = rivals.get(a as usize);
        own.binary_search_by_key(&b, |rival| rival.0)
            .ok()
            .map(|at| own[at].1)
    };
    let (mut is_covered, mut lookups) = (vec![false; pairs.len()], 0);
    for (place, &(a, b)) in pairs.iter().enumerate() {
        if is_covered[place] {
            continue;
        }
        let (mut clique, before) = (vec![a, b], lookups);
        clique.sort_by_key(|&choice| rivals.get(choice as usize).len());
        for &(other, _) in rivals
            .get(clique[0] as usize)
            .iter()
            .take_while(|_| before < MOST_LOOKUPS)
        {
            let agreed = clique
                .iter()
                .take_while(|&&member| place_of(member, other).is_some())
                .count();
            lookups += 1 + agreed;
            clique.extend((agreed == clique.len()).then_some(other));
        }
        for &member in &clique {
            let covered = clique.iter().filter_map(|&other| place_of(member, other));
            covered.for_each(|place| is_covered[place] = true);
        }
        let is_made = |&choice: &Choice| match choice % 2 {
            1 => (1, Form::column(choice / 2)),
            _ => (1, Form::column(choice / 2).mapped(-1, 1)),
        };
        rows.extend(Row::new(
            &Vec::from_iter(clique.iter().map(is_made)),
            (0, 1),
            bounds,
        ));
        pace.spend(32 + 8 * (lookups - before)).await;
    }
}
