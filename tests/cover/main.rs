//! Exact cover: the module and its text format.

#[path = "../support/mod.rs"]
mod support;

mod building;
#[cfg(feature = "proptest")]
mod laws;
mod multiplicities;
mod oracle;
mod published;
mod random;
mod text;

use backtrail::cover::{Builder, Cover, Error, Kernel};
use backtrail::prelude::*;

/// Every solution, in sorted order.
fn solutions<O: Clone + Ord>(cover: &Cover<O>) -> Vec<Vec<O>> {
    sorted(Walk::new(cover).solutions().collect())
}

fn sorted<T: Ord>(mut values: Vec<T>) -> Vec<T> {
    values.sort();
    values
}

fn is_dense<O>(cover: &Cover<O>) -> bool {
    format!("{cover:?}").contains("dense: true")
}

/// The least memory limit that the problem is built under. Dense tables do not fit in it.
fn least_memory<I: Clone, O: Clone, C: Clone>(builder: &Builder<I, O, C>) -> u64 {
    match builder.clone().with_memory_limit(0).build() {
        Err(Error::OutOfMemory { needed, .. }) => needed,
        other => panic!("expected a refusal: {other:?}"),
    }
}

/// The problem on every kernel, in the representation that its shape picks and in the sparse one.
fn every_form<I: Clone, O: Clone, C: Clone>(builder: &Builder<I, O, C>) -> Vec<Cover<O>> {
    let mut forms = Vec::new();
    for &kernel in Kernel::ALL.iter().filter(|kernel| kernel.is_available()) {
        let (builder, limit) = (builder.clone().with_kernel(kernel), least_memory(builder));
        forms.push(builder.build().unwrap());
        forms.push(builder.with_memory_limit(limit).build().unwrap());
        assert!(!is_dense(forms.last().unwrap()));
    }
    forms
}
