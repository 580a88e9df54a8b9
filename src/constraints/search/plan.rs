//! The phases of a whole search: the user's, and then the library's.

use alloc::{vec, vec::Vec};

use super::draw::{Weights, draw_value};
use super::order::{Phase, ValueOrder, VarOrder, hash};
use crate::constraints::Var;
use crate::constraints::compile::TaskPair;
use crate::constraints::engine::{Branch, Domains, Engine, Network, Test};
use crate::constraints::statement::Objective;
use crate::constraints::syntax::Atom;
use crate::support::digest::mix;

/// In a phase of more variables than this, the library looks only at the next `WINDOW`, unless
/// advised otherwise. Looking at all would make a search without failures take quadratic time.
const MOST_COMPARED: usize = 2048;
const WINDOW: usize = 64;

/// A domain with more values than this is halved, so that it is never walked value by value.
pub(super) const MOST_TRIED: u64 = 256;
/// Once its tasks are in order, a start nearly always takes its least value.
const MOST_STARTS_TRIED: u64 = 1 << 16;

/// What a plan is made from.
pub(crate) struct Cast<'a> {
    pub(crate) root: &'a Engine,
    /// How many of the variables are the user's.
    pub(crate) declared: usize,
    pub(crate) phases: Vec<&'a Phase>,
    pub(crate) objective: Option<&'a Objective>,
    pub(crate) task_pairs: &'a [TaskPair],
    /// The starts that the orders of the pairs do not settle.
    pub(crate) sharing: &'a [Var],
    pub(crate) flags: &'a [Var],
    pub(crate) weights: &'a Weights,
}

/// How the library branches on a variable.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Role {
    Low,
    /// A high value lowers the cost.
    High,
    /// The start of a task whose order is decided first.
    Start,
    /// The order of the task pair with this number.
    Order(u32),
}

#[derive(Clone, Copy, Debug)]
enum Method {
    Given(VarOrder, ValueOrder),
    /// The fewest values for its weight, among about `length` variables.
    Chosen {
        length: usize,
    },
    /// What the phases before leave open, in order.
    Rest,
}

/// Variables in phases. Each unfixed variable of the model is in one at least.
#[derive(Debug, Default)]
pub(crate) struct Route {
    vars: Vec<Var>,
    /// Where each phase ends in `vars`.
    phases: Vec<(usize, Method)>,
}

impl Route {
    fn add(&mut self, domains: &Domains, vars: impl Iterator<Item = Var>, method: Method) {
        self.vars.extend(vars.filter(|&var| !domains.is_fixed(var)));
        self.phases.push((self.vars.len(), method));
    }

    fn add_new(&mut self, domains: &Domains, vars: impl Iterator<Item = Var>, method: Method) {
        let mut is_old = vec![false; domains.len()];
        self.vars.iter().for_each(|var| is_old[var.index()] = true);
        self.add(domains, vars.filter(|var| !is_old[var.index()]), method);
    }

    /// The place of the first unfixed variable from `cursor` on, or else the end.
    #[inline]
    pub(crate) fn advance(&self, domains: &Domains, cursor: usize) -> usize {
        let fixed = self.vars[cursor..]
            .iter()
            .take_while(|&&var| domains.is_fixed(var));
        cursor + fixed.count()
    }

    /// Where the phase of the variable at `cursor` ends, and its method.
    #[inline]
    fn phase(&self, cursor: usize) -> (usize, Method) {
        self.phases[self.phases.partition_point(|phase| phase.0 <= cursor)]
    }

    /// About how many variables are read to choose a branch at `cursor`.
    #[inline]
    pub(crate) fn effort(&self, cursor: usize, advice: Advice<'_>) -> u64 {
        (match self.phase(cursor) {
            (_, Method::Given(VarOrder::Input, _) | Method::Rest) => 1,
            (_, Method::Chosen { length }) if !advice.is_thorough && length > MOST_COMPARED => {
                WINDOW
            }
            (end, _) => (end - cursor) / 2,
        }) as u64
    }

    pub(crate) fn len(&self) -> usize {
        self.vars.len()
    }

    #[inline]
    pub(crate) fn ends_at(&self, cursor: usize) -> bool {
        cursor == self.vars.len()
    }
}

/// What a search has learned.
#[derive(Clone, Copy)]
pub(crate) struct Advice<'a> {
    pub(crate) degrees: &'a [f32],
    pub(crate) weights: &'a [f32],
    /// The value to try first for each variable, or nothing.
    pub(crate) values: &'a [i64],
    /// Whether to compare all variables, however many they are.
    pub(crate) is_thorough: bool,
    /// A variable to take first, where the choice is the library's.
    pub(crate) stubborn: Option<Var>,
    /// Whether to try an end of a wide domain, rather than halve it. That pays while nothing fails.
    pub(crate) tries_ends: bool,
    /// What the seed of each random order of values is mixed with.
    pub(crate) seed: u64,
}

impl<'a> Advice<'a> {
    /// That of a search that has learned nothing, as the model's tree has not.
    #[inline]
    pub(crate) fn none(network: &'a Network) -> Self {
        Self {
            degrees: &network.degrees,
            weights: &network.degrees,
            values: &[],
            is_thorough: false,
            stubborn: None,
            tries_ends: false,
            seed: 0,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Plan {
    /// The order of the model's tree.
    pub(crate) ordered: Route,
    /// The order that ignores the user's, and branches on the helpers for rules too.
    pub(crate) free: Route,
    pub(crate) has_phases: bool,
    /// The variables that a neighborhood keeps or frees: those of the phases, or else the user's, but
    /// for the objective; and the starts of tasks.
    pub(crate) subjects: Vec<Var>,
    pub(crate) task_pairs: Vec<TaskPair>,
    roles: Vec<Role>,
    weights: Weights,
}

impl Plan {
    pub(crate) fn new(cast: &Cast<'_>) -> Self {
        let domains = &cast.root.domains;
        let (mut roles, mut goal) = (vec![Role::Low; domains.len()], None);
        if let Some(Objective { levels, sign, .. }) = cast.objective {
            for (weight, atom) in &levels[0].terms {
                if let Atom::Var(var) = atom {
                    let model = cast.root.model;
                    goal = Some(Var { model, ..*var }).filter(|_| levels[0].terms.len() == 1);
                    if weight.signum() == -sign {
                        roles[var.index()] = Role::High;
                    }
                }
            }
        }
        for (number, pair) in (0..).zip(cast.task_pairs) {
            roles[pair.first_leads.index()] = Role::Order(number);
            for start in pair.starts {
                if roles[start.index()] == Role::Low {
                    roles[start.index()] = Role::Start;
                }
            }
        }
        for start in cast.sharing {
            if roles[start.index()] == Role::Start {
                roles[start.index()] = Role::Low;
            }
        }
        let is_start = |var: &Var| roles[var.index()] == Role::Start;
        let is_subject =
            |var: &Var| (var.index() < cast.declared || is_start(var)) && Some(*var) != goal;
        let subjects: Vec<_> = (cast.root.vars())
            .filter(|var| is_subject(var) && !domains.is_fixed(*var))
            .collect();
        let orders = cast.task_pairs.iter().map(|pair| pair.first_leads);
        let chosen = subjects
            .iter()
            .copied()
            .filter(|var| !is_start(var))
            .chain(orders);

        let (mut ordered, mut free) = (Route::default(), Route::default());
        for phase in &cast.phases {
            ordered.add(
                domains,
                phase.vars.iter().copied(),
                Method::Given(phase.order, phase.values),
            );
        }
        let length = chosen.clone().count();
        ordered.add_new(domains, chosen.clone(), Method::Chosen { length });
        let length = length + cast.flags.len();
        free.add(
            domains,
            chosen.chain(cast.flags.iter().copied()),
            Method::Chosen { length },
        );
        for route in [&mut ordered, &mut free] {
            let starts = subjects.iter().copied().filter(is_start);
            let length = starts.clone().count();
            route.add_new(domains, starts, Method::Chosen { length });
            route.add_new(
                domains,
                goal.into_iter().chain(cast.root.vars()),
                Method::Rest,
            );
        }
        // The variables of the phases are those that the user thinks decide the rest.
        let mut is_phased = vec![false; domains.len()];
        for var in cast.phases.iter().flat_map(|phase| &phase.vars) {
            is_phased[var.index()] = true;
        }
        let mut subjects = subjects;
        if subjects.iter().any(|var| is_phased[var.index()]) {
            subjects.retain(|var| is_phased[var.index()] || is_start(var));
        }
        let (has_phases, task_pairs) = (!cast.phases.is_empty(), cast.task_pairs.to_vec());
        Self {
            ordered,
            free,
            has_phases,
            subjects,
            task_pairs,
            roles,
            weights: cast.weights.clone(),
        }
    }

    pub(crate) fn is_start(&self, var: Var) -> bool {
        self.roles[var.index()] == Role::Start
    }

    /// The next branch, where `cursor` is the place in `route` of the first unfixed variable.
    #[inline]
    pub(crate) fn choose(
        &self,
        route: &Route,
        cursor: usize,
        domains: &Domains,
        advice: Advice<'_>,
    ) -> Branch {
        let (end, method) = route.phase(cursor);
        let vars = &route.vars[cursor..end];
        match method {
            Method::Given(order, values) => {
                let var = order.choose(domains, vars, advice.degrees, advice.weights);
                match values.reseeded(advice.seed) {
                    ValueOrder::Random(seed) if self.weights.contains_key(&var.number) => {
                        let random = mix(hash(domains, var, seed));
                        Branch::new(
                            var,
                            Test::Equal,
                            draw_value(domains, var, &self.weights, random),
                        )
                    }
                    values => values.choose(domains, var),
                }
            }
            Method::Chosen { length } => {
                let is_whole = advice.is_thorough || length <= MOST_COMPARED;
                let vars = if is_whole {
                    vars
                } else {
                    &vars[..WINDOW.min(vars.len())]
                };
                let stubborn = advice.stubborn.filter(|&var| !domains.is_fixed(var));
                let var = stubborn.unwrap_or_else(|| self.weakest(domains, vars, advice.weights));
                match advice.values.get(var.index()) {
                    Some(&value) if domains.contains(var, value) => Branch {
                        var,
                        test: Test::Equal,
                        value,
                    },
                    _ => self.split(domains, var, advice.tries_ends),
                }
            }
            Method::Rest => self.split(domains, vars[0], advice.tries_ends),
        }
    }

    /// The unfixed variable with the fewest values for its weight. The first of `vars` is unfixed.
    fn weakest(&self, domains: &Domains, vars: &[Var], weights: &[f32]) -> Var {
        let size = |var| domains.size(var) as i64 as f32;
        let mut best = (f32::INFINITY, vars[0]);
        for &var in vars {
            let score = match self.roles[var.index()] {
                Role::Order(_) if domains.is_fixed(var) => continue,
                // An order counts with the room and the weights of its tasks (Grimes and Hebrard 2015).
                Role::Order(pair) => {
                    let [a, b] = self.task_pairs[pair as usize].starts;
                    (size(a) + size(b)) / (weights[a.index()] + weights[b.index()])
                }
                _ => size(var) / weights[var.index()],
            };
            // Whether a variable is fixed is a coin toss, but a new best is rare.
            if (score < best.0) & !domains.is_fixed(var) {
                best = (score, var);
            }
        }
        best.1
    }

    fn split(&self, domains: &Domains, var: Var, tries_ends: bool) -> Branch {
        let size = if tries_ends { 0 } else { domains.size(var) };
        let values = match self.roles[var.index()] {
            Role::Order(pair) => {
                let [a, b] = self.task_pairs[pair as usize]
                    .starts
                    .map(|start| domains.min(start) + domains.max(start));
                if a <= b {
                    ValueOrder::Max
                } else {
                    ValueOrder::Min
                }
            }
            Role::Start if size <= MOST_STARTS_TRIED => ValueOrder::Min,
            Role::High if size <= MOST_TRIED => ValueOrder::Max,
            Role::High => ValueOrder::UpperHalf,
            _ if size <= MOST_TRIED => ValueOrder::Min,
            _ => ValueOrder::LowerHalf,
        };
        values.choose(domains, var)
    }
}
