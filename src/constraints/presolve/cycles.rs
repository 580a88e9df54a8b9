//! Cycles of inequalities that cannot all hold, such as `x < y`, `y < z` and `z ≤ x`.
//!
//! Propagation refutes one only by creeping through the domains. Here it is a negative cycle in a
//! graph, which takes the same time at any width. A node is a weighted variable, and an arc from
//! `a` to `b` of length `c` says that `b ≤ a + c`.

use alloc::{collections::BTreeMap, vec, vec::Vec};
use core::cmp::Reverse;

use super::row::{Row, reach, times};
use crate::constraints::engine::{Conflict, Domains};
use crate::constraints::pace::Pace;
use crate::constraints::propagators::Term;
use crate::support::lists::Lists;

/// Propagation soon crosses a domain that is narrower than this.
const NARROWEST: i64 = 16;
/// In depth-first order, a pass or two finds most cycles. This limit keeps the time linear.
const MOST_PASSES: usize = 24;

type Graph = Lists<(u32, i128)>;

/// Fails if it finds such a cycle, by the method of Bellman and Ford.
pub(super) async fn refute_cycles(
    rows: [&[Row]; 2],
    domains: &Domains,
    pace: &mut Pace,
) -> Result<(), Conflict> {
    let graph = graph(rows, domains, pace).await;
    let order = depth_first_order(&graph, pace).await;
    let (mut distances, mut parents) = (vec![0; graph.len()], vec![None; graph.len()]);
    for _ in 0..MOST_PASSES {
        let mut has_changed = false;
        for &from in &order {
            for &(to, length) in graph.get(from) {
                if distances[from] + length < distances[to as usize] {
                    distances[to as usize] = distances[from] + length;
                    (parents[to as usize], has_changed) = (Some(from), true);
                }
            }
            pace.spend(2 + graph.get(from).len()).await;
        }
        if !has_changed {
            break;
        }
        if has_cycle(&parents) {
            return Err(Conflict);
        }
    }
    Ok(())
}

/// Each side of a row gives arcs between its widest terms, with the other terms at their bounds.
async fn graph(rows: [&[Row]; 2], domains: &Domains, pace: &mut Pace) -> Graph {
    let (mut pairs, mut arcs, mut wide) = (BTreeMap::new(), Vec::new(), Vec::new());
    for row in rows.into_iter().flatten() {
        let is_wide = |term: &&Term| domains.max(term.var) - domains.min(term.var) >= NARROWEST;
        wide.clear();
        wide.extend(row.terms.iter().filter(is_wide));
        pace.spend(row.terms.len() + 32 * wide.len().min(3)).await;
        if wide.len() < 2 {
            continue;
        }
        wide.sort_by_key(|term: &Term| Reverse(term.bounds(domains).1 - term.bounds(domains).0));
        wide.truncate(3);
        // The nodes of a term and of its negation differ in their last bit.
        let mut node = |sign: i64, Term { weight, var }| {
            let next = pairs.len() as u32;
            2 * *pairs.entry((var.number, weight.abs())).or_insert(next)
                + u32::from(sign * weight < 0)
        };
        let all = reach(&row.terms, domains);
        for sign in [1, -1] {
            let (limit, (least, most)) = (times(sign, row.range).1, times(sign, all));
            for (place, &a) in wide.iter().enumerate().filter(|_| limit < most) {
                for &b in &wide[..place] {
                    let length = limit - least + times(sign, reach(&[a, b], domains)).0;
                    let (a, b) = (node(sign, a), node(sign, b));
                    arcs.extend([(b ^ 1, (a, length)), (a ^ 1, (b, length))]);
                }
            }
        }
    }
    Lists::grouped(2 * pairs.len(), arcs.iter().copied())
}

/// The nodes, each before those that it leads to, as far as cycles allow.
async fn depth_first_order(graph: &Graph, pace: &mut Pace) -> Vec<usize> {
    let (mut order, mut is_seen, mut stack) = (Vec::new(), vec![false; graph.len()], Vec::new());
    for start in 0..graph.len() {
        if !is_seen[start] {
            stack.push((start, 0));
        }
        while let Some((node, next)) = stack.pop() {
            is_seen[node] = true;
            match graph.get(node).get(next) {
                Some(&(to, _)) => {
                    stack.push((node, next + 1));
                    stack.extend((!is_seen[to as usize]).then_some((to as usize, 0)));
                }
                None => order.push(node),
            }
            pace.spend(2).await;
        }
    }
    order.reverse();
    order
}

/// A cycle among the arcs that last shortened each distance is a negative one.
fn has_cycle(parents: &[Option<usize>]) -> bool {
    let mut reached_from = vec![None; parents.len()];
    (0..parents.len()).any(|start| {
        let mut next = Some(start);
        while let Some(node) = next.filter(|&node| reached_from[node].is_none()) {
            (reached_from[node], next) = (Some(start), parents[node]);
        }
        next.is_some_and(|node| reached_from[node] == Some(start))
    })
}
