//! An order of the cheap propagators in which bounds travel down a chain in one pass.
//!
//! A queue moves the bounds of x₁ < x₂ < … < xₙ one link for each pass over all the links, which takes
//! O(n²). A pass in topological order for the least values, and one in reverse for the greatest, does
//! it all (Yen 1970).

use alloc::{vec, vec::Vec};

use super::network::{Network, WAKES};
use super::propagator::{Effort, Wake};
use crate::support::lists::Lists;

/// The cheap propagators, each after those that it may wake by raising a least value, but for cycles.
pub(super) fn order(network: &Network) -> Vec<u32> {
    // The graph has a node for each propagator, and then one for each variable.
    let (count, mut graph) = (network.entries.len(), Lists::default());
    let is_cheap = |number: u32| {
        let entry = &network.entries[number as usize];
        !entry.is_foreign && entry.propagator.effort() == Effort::Constant
    };
    let mut raised = Vec::new();
    for entry in &network.entries {
        // One that is woken only by a variable's least value has no cause to raise it.
        (entry.propagator).watches(&mut |var, wake| {
            raised.extend((wake != Wake::Min).then_some(count as u32 + var.number))
        });
        graph.push(raised.drain(..));
    }
    for var in 0..network.degrees.len() {
        let woken = network
            .watchers
            .joined(var * WAKES..var * WAKES + Wake::Any as usize + 1);
        graph.push(
            woken
                .iter()
                .map(|watcher| watcher.number())
                .filter(|&number| is_cheap(number)),
        );
    }

    let (mut finished, mut is_seen, mut path) = (Vec::new(), vec![false; graph.len()], Vec::new());
    for root in (0..count as u32).filter(|&number| is_cheap(number)) {
        if !core::mem::replace(&mut is_seen[root as usize], true) {
            path.push((root, graph.get(root as usize).iter()));
        }
        while let Some((node, edges)) = path.last_mut() {
            match edges.find(|&&next| !core::mem::replace(&mut is_seen[next as usize], true)) {
                Some(&next) => path.push((next, graph.get(next as usize).iter())),
                None => {
                    finished.extend(Some(*node).filter(|&node| (node as usize) < count));
                    path.pop();
                }
            }
        }
    }
    finished
}
