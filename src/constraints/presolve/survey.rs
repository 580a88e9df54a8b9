//! Looking over a compiled model, and judging whether it is worth compiling again.

use alloc::vec::Vec;

use super::aliases::Aliases;
use super::cycles::refute_cycles;
use super::probing::probe;
use super::row::Row;
use super::{Simplified, rows_of, simplify};
use crate::constraints::built::Parts;
use crate::constraints::compile::{Comparison, Record, Sum};
use crate::constraints::engine::{Conflict, Domains, Standing, View};
use crate::constraints::pace::Pace;
use crate::constraints::syntax::Relation;

/// Compiling again must save this share of the network, unless that is small.
const LEAST_GAIN: f32 = 0.05;
const SMALL_NETWORK: u64 = 1 << 10;
/// It is also worth it if the cost has lost values, or any variable this many.
const MANY_VALUES: u64 = 1 << 10;
/// The end of a build cannot pause, so a larger network is not built again.
const LARGEST_NETWORK: u64 = 3 << 19;

/// What holds in every solution.
pub(super) struct Findings {
    pub(super) domains: Domains,
    pub(super) aliases: Aliases,
}

/// Gives findings only if they are worth a new build, and fails if there is no solution.
pub(super) async fn survey(
    parts: &Parts,
    is_first: bool,
    pace: &mut Pace,
) -> Result<Option<Findings>, Conflict> {
    let Parts {
        root,
        records,
        network,
        ..
    } = parts;
    let has_sums =
        !records.comparisons.is_empty() || !parts.levels.is_empty() || parts.gains_for_solver;
    if root.standing == Standing::Failed || !has_sums && root.standing == Standing::Fixpoint {
        return Ok(None);
    }
    let (mut engine, mut aliases) = (root.clone(), Aliases::new(root));
    pace.spend(4 * root.domains.len()).await;
    if network.size() <= LARGEST_NETWORK {
        probe(&mut engine, network, &mut aliases, pace).await?;
    }
    let mut domains = engine.domains;

    let stated = rows_of(records.comparisons.iter().cloned(), &domains, pace).await?;
    let implied = Vec::from_iter(
        records
            .others
            .iter()
            .flat_map(|record| implied_by(record, &domains)),
    );
    let implied = rows_of(implied.into_iter(), &domains, pace).await?;
    let terms = |rows: &[Row]| rows.iter().map(|row| row.terms.len()).sum::<usize>();
    let stated_terms = terms(&stated);
    refute_cycles([&stated, &implied], &domains, pace).await?;
    let Simplified { rows, .. } = simplify(stated, &mut domains, pace).await?;
    for row in rows
        .iter()
        .chain(&implied)
        .filter(|row| row.terms.len() <= 2)
    {
        row.comparisons(&domains)
            .for_each(|comparison| aliases.note(&comparison, &domains));
    }

    pace.spend(8 * root.domains.len() + records.others.len())
        .await;
    let mut findings = Findings { domains, aliases };
    let saved_terms = stated_terms - terms(&rows);
    Ok(is_worth_a_build(parts, &mut findings, saved_terms, is_first).then_some(findings))
}

fn is_worth_a_build(
    parts: &Parts,
    Findings { domains, aliases }: &mut Findings,
    saved_terms: usize,
    is_first: bool,
) -> bool {
    let Parts { root, network, .. } = parts;
    let (mut gain, mut is_much_narrower) = (saved_terms as f32, false);
    for var in root.vars().filter(|&var| !root.domains.is_fixed(var)) {
        let (degree, lost) = (
            network.degrees[var.index()],
            root.domains.size(var) - domains.size(var),
        );
        // An alias that an earlier round has merged is left in one rule or two.
        let is_merged = var.index() < parts.declared
            && (is_first || degree > 2.0)
            && aliases.substitute(var, domains).is_some();
        gain += if lost > 0 || is_merged { degree } else { 0.0 };
        is_much_narrower |= lost > MANY_VALUES || lost > 0 && parts.levels.contains(&var);
    }
    // Tables take long to compile for the few variables that they have.
    let bulk = parts
        .model
        .requirements
        .iter()
        .map(|it| it.rule.extent.work());
    let size = network.size().max(bulk.sum::<u64>() / 4);
    let pays = gain > 0.0 && (size < SMALL_NETWORK || gain >= LEAST_GAIN * size as f32);
    (parts.gains_for_solver || pays || is_much_narrower) && size <= LARGEST_NETWORK
}

/// The comparisons that follow from another kind of rule.
fn implied_by(record: &Record, domains: &Domains) -> Vec<Comparison> {
    let difference = |sign: i64, a: View, b: View, relation| {
        let constant = sign * (a.offset - b.offset);
        let sum = Sum {
            constant,
            ..Sum::default()
        }
        .with(sign, a.var)
        .with(-sign, b.var);
        (a.var != b.var).then_some(Comparison { sum, relation })
    };
    match *record {
        Record::Reified(ref comparison, truth) => match (truth.truth(domains), comparison.relation)
        {
            (Some(true), _) => [comparison.clone()].into(),
            (Some(false), Relation::AtMost) => {
                (comparison.sum.clone().negated(Relation::AtMost).into_iter())
                    .map(|(sum, relation)| Comparison { sum, relation })
                    .collect()
            }
            _ => Vec::new(),
        },
        Record::Element {
            ref vars,
            index,
            result,
        } => (index.value(domains).into_iter())
            .filter_map(|place| {
                difference(
                    1,
                    vars[place as usize].into(),
                    result.into(),
                    Relation::Equal,
                )
            })
            .collect(),
        Record::Extreme {
            ref vars,
            greatest,
            result,
        } => (vars.iter())
            .filter_map(|&var| {
                difference(
                    if greatest { 1 } else { -1 },
                    var.into(),
                    result.into(),
                    Relation::AtMost,
                )
            })
            .collect(),
        // Two variables that share two values have one each.
        Record::Distinct(ref views) => match views[..] {
            [x, y]
                if x.var != y.var
                    && x.bounds(domains) == y.bounds(domains)
                    && domains.size(x.var) == 2
                    && domains.size(y.var) == 2 =>
            {
                let constant = -(domains.min(x.var) + domains.max(y.var));
                let sum = Sum {
                    constant,
                    ..x.var.into()
                }
                .with(1, y.var);
                [Comparison {
                    sum,
                    relation: Relation::Equal,
                }]
                .into()
            }
            _ => Vec::new(),
        },
        Record::Abs { x, result } => {
            Vec::from_iter(difference(1, x, result.into(), Relation::AtMost))
        }
        _ => Vec::new(),
    }
}
