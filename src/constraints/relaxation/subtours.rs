//! Rows that forbid a circuit's relaxation to close a shorter cycle (Dantzig, Fulkerson and Johnson
//! 1954). There is one for each set of nodes, so only those that are broken get made.

use alloc::{vec, vec::Vec};

use super::program::{Circuit, Draft, Form};
use crate::support::lists::Lists;

/// A row that is broken by less is not worth having.
const SMALLEST_EXCESS: f64 = 0.02;

/// Finds sets of nodes with more arcs among them than a path has, given the `values` of the columns.
/// For each it returns a sum that is at most 0 in every solution. It also counts its `operations`.
pub(super) fn subtours(circuit: &Circuit, values: &[f64], operations: &mut usize) -> Vec<Draft> {
    let mut used = Vec::new();
    for (from, arcs) in (0..).zip(circuit) {
        for &(
            to,
            Form {
                weight,
                column,
                constant,
            },
        ) in arcs
        {
            let value = values.get(column as usize).unwrap_or(&0.0) * weight as f64
                + constant as i64 as f64;
            if value > 1e-6 {
                used.extend([(from, (to as usize, value)), (to, (from as usize, value))]);
            }
        }
        *operations += 3 * arcs.len();
    }
    let neighbors = Lists::grouped(circuit.len(), used.iter().copied());
    let (mut drafts, mut is_covered) = (Vec::new(), vec![false; circuit.len()]);
    for start in 0..circuit.len() {
        if is_covered[start] {
            continue;
        }
        let set = grow(start, &neighbors, &mut is_covered, operations);
        let mut is_inside = vec![false; if set.is_empty() { 0 } else { circuit.len() }];
        set.iter()
            .for_each(|&node| (is_inside[node], is_covered[node]) = (true, true));
        if !set.is_empty() {
            let arcs = set.iter().flat_map(|&node| &circuit[node]);
            let inner = arcs
                .filter(|arc| is_inside[arc.0 as usize])
                .map(|arc| (1, arc.1));
            drafts.push(
                inner
                    .chain([(-1, Form::constant(set.len() as i64 - 1))])
                    .collect(),
            );
            *operations += 8 * set.len() * circuit.len();
        }
    }
    drafts
}

/// Grows a set from `start` up to half of the nodes, each time by the node that is most tied to it.
/// Returns it as it was when it had most excess, or an empty one if it never had enough.
///
/// A node that joins by whole arcs alone would grow much the same set, so it is marked as covered.
fn grow(
    start: usize,
    neighbors: &Lists<(usize, f64)>,
    is_covered: &mut [bool],
    operations: &mut usize,
) -> Vec<usize> {
    let (mut ties, mut frontier) = (vec![0.0; neighbors.len()], Vec::new());
    let (mut set, mut excess, mut best, mut is_path) =
        (vec![start], 0.0, (0, SMALLEST_EXCESS), true);
    ties[start] = 1.0;
    while set.len() < neighbors.len() / 2 {
        for &(node, value) in neighbors.get(set[set.len() - 1]) {
            if ties[node] == 0.0 {
                frontier.push(node);
            }
            ties[node] += value;
        }
        *operations += 16 + 2 * frontier.len();
        let Some(place) =
            (0..frontier.len()).max_by(|&a, &b| ties[frontier[a]].total_cmp(&ties[frontier[b]]))
        else {
            break;
        };
        let node = frontier.swap_remove(place);
        set.push(node);
        excess += ties[node] - 1.0;
        is_path &= ties[node] > 1.0 - 1e-6;
        is_covered[node] |= is_path;
        if excess > best.1 {
            best = (set.len(), excess);
        }
    }
    set.truncate(best.0);
    set
}
