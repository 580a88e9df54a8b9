//! What the annotations mean: what to print, how hard to prune, and how to search.

use backtrail::constraints::{Consistency, ValueOrder, VarOrder};

use super::program::{Constraint, Phase, Program, Value, hull};

pub enum Annotation<'a> {
    /// A name, with any arguments.
    Call(&'a str, Vec<Self>),
    List(Vec<Self>),
    Value(Value),
    /// A string, or anything made of floats.
    Other,
}

impl Annotation<'_> {
    fn parts(&self) -> (&str, &[Self]) {
        match self {
            Self::Call(name, arguments) => (name, arguments),
            _ => ("", &[]),
        }
    }

    fn entries(&self) -> Vec<Value> {
        match self {
            Self::Value(value) => value.entries().into(),
            Self::List(items) => items.iter().flat_map(Self::entries).collect(),
            _ => Vec::new(),
        }
    }
}

/// The dimensions of a declaration, if it is to be printed. `length` is that of an array.
pub fn output_shape(
    annotations: &[Annotation<'_>],
    length: Option<usize>,
) -> Result<Option<Vec<(i64, i64)>>, &'static str> {
    const MISFIT: &str = "expected `output_var` on a single variable, \
        or on an array `output_array` with ranges that fit its length";
    let mut all = annotations.iter().map(Annotation::parts);
    let output = all.find(|parts| matches!(parts.0, "output_var" | "output_array"));
    match (output, length) {
        (None, _) => Ok(None),
        (Some(("output_var", [])), None) => Ok(Some(Vec::new())),
        (Some(("output_array", [Annotation::List(dimensions)])), Some(length)) => {
            let indexes = |dimension: &Annotation<'_>| match dimension {
                Annotation::Value(Value::Set(ranges)) => Ok(hull(ranges)),
                _ => Err(MISFIT),
            };
            let shape: Vec<_> = dimensions.iter().map(indexes).collect::<Result<_, _>>()?;
            let sizes =
                (shape.iter()).map(|&(first, last)| i128::from(last) + 1 - i128::from(first));
            let fits = sizes.reduce(i128::saturating_mul) == Some(length as i128);
            fits.then_some(Some(shape)).ok_or(MISFIT)
        }
        _ => Err(MISFIT),
    }
}

pub fn apply(annotations: &[Annotation<'_>], constraint: &mut Constraint<'_>) {
    for annotation in annotations {
        constraint.consistency = Some(match annotation.parts() {
            ("domain" | "domain_propagation", _) => Consistency::Domain,
            ("bounds" | "bounds_propagation" | "boundsZ" | "boundsR" | "boundsD", _) => {
                Consistency::Bounds
            }
            ("value_propagation", _) => Consistency::Value,
            ("defines_var", [Annotation::Value(Value::Var(var))]) => {
                constraint.defines = Some(*var);
                continue;
            }
            _ => continue,
        });
    }
}

/// Adds the phases and hints of an annotation of the `solve` item, and warns of what it does not know.
pub fn add_search(annotation: &Annotation<'_>, seed: u64, program: &mut Program<'_>) {
    let mut warn = |name: &str, remedy: &str| {
        let warning = format!("the search annotation `{name:.60}` is not supported, so {remedy}");
        program.warnings.push((program.goal_line, warning));
    };
    match annotation.parts() {
        ("seq_search" | "warm_start_array", [Annotation::List(searches)]) => {
            for search in searches {
                add_search(search, seed, program);
            }
        }
        ("int_search" | "bool_search", [vars, order, values, ..]) => {
            let (order, values) = (order.parts().0, values.parts().0);
            let order = var_order(order).unwrap_or_else(|| {
                warn(order, "`dom_w_deg` is used");
                VarOrder::Weighted
            });
            let values = value_order(values, seed).unwrap_or_else(|| {
                warn(values, "`indomain_min` is used");
                ValueOrder::Min
            });
            program.phases.push(Phase {
                vars: vars.entries().iter().flat_map(Value::vars).collect(),
                order,
                values,
            });
        }
        ("warm_start" | "warm_start_int" | "warm_start_bool", [vars, values]) => {
            for pair in vars.entries().into_iter().zip(values.entries()) {
                if let (Value::Var(var), Value::Int(value)) = pair {
                    program.hints.push((var, value));
                }
            }
        }
        ("restart_none", _) => {}
        (name, _) => warn(name, "it is ignored"),
    }
}

fn var_order(name: &str) -> Option<VarOrder> {
    Some(match name {
        "input_order" => VarOrder::Input,
        "first_fail" => VarOrder::FewestValues,
        "anti_first_fail" => VarOrder::MostValues,
        "smallest" => VarOrder::SmallestMin,
        "largest" => VarOrder::LargestMax,
        "occurrence" => VarOrder::MostRules,
        "most_constrained" => VarOrder::MostConstrained,
        "max_regret" => VarOrder::MaxRegret,
        "dom_w_deg" => VarOrder::Weighted,
        _ => return None,
    })
}

fn value_order(name: &str, seed: u64) -> Option<ValueOrder> {
    Some(match name {
        "indomain" | "indomain_min" => ValueOrder::Min,
        "indomain_max" => ValueOrder::Max,
        "indomain_middle" => ValueOrder::Middle,
        "indomain_median" => ValueOrder::Median,
        "indomain_random" => ValueOrder::Random(seed),
        "indomain_split" => ValueOrder::LowerHalf,
        "indomain_reverse_split" => ValueOrder::UpperHalf,
        "indomain_split_random" => ValueOrder::RandomHalf(seed),
        "indomain_interval" => ValueOrder::LowestRun,
        "outdomain_min" => ValueOrder::NotMin,
        "outdomain_max" => ValueOrder::NotMax,
        "outdomain_median" => ValueOrder::NotMedian,
        "outdomain_random" => ValueOrder::NotRandom(seed),
        _ => return None,
    })
}
