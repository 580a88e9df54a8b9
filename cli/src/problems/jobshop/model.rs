//! A job shop as variables and rules.

use backtrail::constraints::*;

use super::shop::{Schedule, Shop};

/// The model of the schedules that end no later than `known`, which is tried first. With it come
/// the variables for the starts of each job's operations.
pub fn build(shop: &Shop, known: &Schedule) -> Result<(BuiltModel, Vec<Vec<Var>>), ModelError> {
    let horizon = shop
        .makespan(known)
        .expect("the known schedule keeps the rules");
    let mut model = Model::new();
    let (mut starts, mut ends) = (Vec::new(), Vec::new());
    let mut machines = vec![(Vec::new(), Vec::new()); shop.machines];
    for (job, known) in shop.jobs.iter().zip(known) {
        let (own, mut end) = (model.var_vec(job.len(), 0..=horizon), Expr::from(0));
        for (&start, operation) in own.iter().zip(job) {
            model.require(start.at_least(end));
            end = start + operation.length;
            machines[operation.machine].0.push(start);
            machines[operation.machine].1.push(operation.length);
        }
        for (&start, &time) in own.iter().zip(known) {
            model.hint(start, time);
        }
        starts.push(own);
        model.require(end.clone().at_most(horizon));
        ends.push(end);
    }
    for (starts, lengths) in machines {
        model.require(no_overlap(starts, lengths));
    }
    model.minimize(max(ends));
    Ok((model.build()?, starts))
}
