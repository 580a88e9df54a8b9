//! An engine that turns each conflict into a clause.

use alloc::vec::Vec;

use super::activity::Activity;
use super::analysis::Analysis;
use super::clauses::Clauses;
use super::cycle;
use super::quality::Quality;
use crate::constraints::BuiltModel;
use crate::constraints::engine::{Cause, Conflict, Domains, Engine, Fact, Need, Standing, Test};

/// Atoms that no clause has are freed when there are this many more than were in use last time.
const SPARE_ATOMS: usize = 1 << 18;

/// The log may have this many events, and some for each part of the network. That is about 100 MB.
const MOST_EVENTS: usize = 1 << 21;

/// A bound of a wider variable gets an atom only if a clause has it. Each atom between a bound's old and
/// new value has to be set when that moves.
const WIDEST_BRANCHED: i64 = 64;

/// A clause is worth passing to other threads if it is no longer than this, and of low glue.
const LONGEST_SHARED: usize = 40;
const MOST_SHARED_GLUE: u32 = 8;

/// A proof that there is no solution under the premises at these places. There may be none.
pub(crate) struct Refutation(pub(crate) Vec<usize>);

/// Level 1 holds all the *premises*, if there are any, and each other level one decision.
///
/// Its clauses follow from the model and from what was [required](Self::require) or
/// [blocked](Self::block), but never from a premise.
pub(crate) struct Learner {
    model: BuiltModel,
    engine: Engine,
    pub(super) clauses: Clauses,
    analysis: Analysis,
    activity: Activity,
    /// Each premise that has been posted, with its first event.
    premises: Vec<(u32, Fact)>,
    /// The place of a premise that was false when its turn came.
    false_premise: Option<usize>,
    /// How many steps the present propagation has taken.
    pauses: u32,
    most_atoms: usize,
    most_events: usize,
    pub(crate) quality: Quality,
    /// Short clauses that nobody has collected yet, if they are wanted.
    pub(crate) lessons: Option<Vec<Vec<Fact>>>,
    work: u64,
}

impl Learner {
    pub(crate) fn new(model: BuiltModel) -> Self {
        let mut engine = model.0.root.clone();
        engine.start_log();
        Self {
            clauses: Clauses::new(engine.domains.len()),
            most_events: MOST_EVENTS + 4 * model.0.network.size() as usize,
            model,
            engine,
            analysis: Analysis::default(),
            activity: Activity::new(),
            premises: Vec::new(),
            false_premise: None,
            pauses: 0,
            most_atoms: SPARE_ATOMS,
            quality: Quality::default(),
            lessons: None,
            work: 0,
        }
    }

    pub(crate) fn engine(&self) -> &Engine {
        &self.engine
    }

    pub(crate) fn work(&self) -> u64 {
        self.work + self.engine.work() + self.analysis.work
    }

    /// How many events the log has.
    pub(super) fn events(&self) -> usize {
        self.engine.domains.log().map_or(0, |log| log.events.len())
    }

    /// Whether the log has outgrown its limit, so that this dive must be given up.
    pub(crate) fn is_log_full(&self) -> bool {
        self.events() > self.most_events
    }

    /// Whether it needs a restart, to drop clauses.
    pub(crate) fn has_too_many_clauses(&self) -> bool {
        self.clauses.is_full() || self.clauses.atoms.len() > self.most_atoms
    }

    /// The open fact that has been in the most conflicts lately, with the truth that it had last.
    /// The caller must decide it, one way or the other.
    pub(crate) fn most_active(&mut self) -> Option<Fact> {
        loop {
            let lit = self.activity.pop()?;
            self.work += 12;
            if self.clauses.atoms.truth(lit).is_none() {
                return Some(self.clauses.atoms.fact(lit));
            }
        }
    }

    fn narrow(&mut self, cause: Cause, change: impl FnOnce(&mut Domains) -> Result<(), Conflict>) {
        self.pauses = 0;
        self.engine.domains.set_cause(cause);
        self.engine
            .narrow(&self.model.0.network, &mut self.clauses, change);
    }

    /// Opens a level in which `fact` holds. It is open, and propagation is at a fixpoint.
    pub(crate) fn decide(&mut self, fact: Fact) {
        self.push_level();
        self.narrow(Cause::Decision, |domains| fact.post(domains, true));
    }

    /// Opens level 1, in which all of `premises` hold. The root is at a fixpoint.
    pub(crate) fn suppose(&mut self, premises: impl Iterator<Item = Fact>) {
        self.push_level();
        let (mut posted, mut false_premise) = (Vec::new(), None);
        self.narrow(Cause::Decision, |domains| {
            for fact in premises {
                posted.push((domains.log().map_or(0, |log| log.now()), fact));
                if fact.truth(domains) == Some(false) {
                    false_premise = Some(posted.len() - 1);
                    return Err(Conflict);
                }
                fact.post(domains, true)?;
            }
            Ok(())
        });
        (self.premises, self.false_premise) = (posted, false_premise);
    }

    fn push_level(&mut self) {
        if self.engine.level() == 0 {
            self.make_root();
            if self.has_too_many_clauses() {
                self.reduce();
            }
        }
        self.engine.push_level();
    }

    fn make_root(&mut self) {
        self.clauses.make_root();
        self.engine.make_root();
    }

    fn reduce(&mut self) {
        self.work += self.clauses.reduce() as u64;
        if self.clauses.atoms.len() > self.most_atoms {
            self.clauses.forget_atoms(self.engine.domains.len());
            self.activity = Activity::new();
            self.most_atoms = self.clauses.atoms.len() + SPARE_ATOMS;
        }
    }

    /// Takes back the decisions, and the premises too unless it is to keep them.
    pub(crate) fn dive_anew(&mut self, keeps_premises: bool) {
        self.backjump(usize::from(keeps_premises && !self.premises.is_empty()));
        self.quality.in_dive = 0;
    }

    /// How many decisions are open, beside the premises.
    pub(crate) fn decisions(&self) -> usize {
        self.engine.level() - usize::from(!self.premises.is_empty())
    }

    /// Takes back the levels above `level`.
    pub(crate) fn backjump(&mut self, level: usize) {
        let events = self.events();
        while self.engine.level() > level {
            self.engine.ascend();
        }
        if level == 0 {
            self.premises.clear();
            self.false_premise = None;
        }
        self.work += 2 * (events - self.events()) as u64;
        self.clauses
            .rewind(self.events() as u32, |lit| self.activity.free(lit));
    }

    /// Makes one of `facts` hold for good. No level is open.
    pub(crate) fn require(&mut self, facts: impl Iterator<Item = Fact>) {
        let (domains, mut open) = (&self.engine.domains, Vec::new());
        let Some(log) = domains
            .log()
            .filter(|_| self.engine.standing != Standing::Failed)
        else {
            return;
        };
        for fact in facts {
            match fact.truth(domains) {
                Some(true) => return,
                Some(false) => {}
                None => open.push(self.clauses.atoms.literal(log.plainest(fact))),
            }
        }
        open.sort_unstable_by_key(|lit| lit.0);
        open.dedup();
        match open[..] {
            [] => self.narrow(Cause::Decision, |_| Err(Conflict)),
            [only] => {
                let fact = self.clauses.atoms.fact(only);
                self.narrow(Cause::Decision, |domains| fact.post(domains, true));
            }
            _ => _ = self.clauses.add(&open, open.len() as u32),
        }
    }

    /// Takes one more step of a propagation that has paused. If bounds creep, that may be a conflict.
    pub(crate) fn go_on(&mut self) -> Result<(), Refutation> {
        let network = &self.model.0.network;
        self.pauses += 1;
        if self.pauses.is_power_of_two()
            && let Some(causes) = self.engine.causes(network)
            && let Some(needs) = cycle::find(causes, &self.engine.domains)
        {
            self.analysis.incoming = needs;
            return self.learn();
        }
        if self.engine.level() == 0 {
            self.make_root();
        }
        self.engine
            .narrow(&self.model.0.network, &mut self.clauses, |_| Ok(()));
        Ok(())
    }

    /// Learns from the failure of propagation, and jumps back to where the new clause propagates.
    pub(crate) fn resolve(&mut self) -> Result<(), Refutation> {
        let (causes, needs) = (
            self.engine.causes(&self.model.0.network),
            &mut self.analysis.incoming,
        );
        let Some(causes) = causes.filter(|_| self.engine.level() > 0) else {
            return Err(Refutation(Vec::new()));
        };
        match (self.false_premise, causes.log.cause) {
            (Some(place), _) => causes.of_present(!self.premises[place].1, needs),
            (None, Cause::Clause(clause)) => {
                self.clauses.mark_used(clause);
                self.clauses.explain(clause, needs);
            }
            (None, _) => self.work += causes.of_conflict(needs),
        }
        self.learn()
    }

    /// Rules out the present solution, as if it were a conflict.
    pub(crate) fn block(&mut self) -> Result<(), Refutation> {
        if let Some(causes) = self.engine.causes(&self.model.0.network) {
            causes.decisions(causes.log.now(), &mut self.analysis.incoming);
        }
        self.learn()
    }

    /// Learns from the facts that the analysis has been given.
    fn learn(&mut self) -> Result<(), Refutation> {
        let causes = self.engine.causes(&self.model.0.network);
        let Some(causes) = causes.filter(|_| self.engine.level() > 0) else {
            self.analysis.incoming.clear();
            return Err(self.refute(&[]));
        };
        let floor = u32::from(!self.premises.is_empty());
        self.analysis.run(causes, &mut self.clauses, floor);
        let Analysis {
            nogood, replaced, ..
        } = &self.analysis;
        let level = |need: &Need| causes.log.event(need.event).level;
        if nogood.first().is_none_or(|latest| level(latest) <= floor) {
            return Err(self.refute(&nogood.clone()));
        }

        let atoms = &mut self.clauses.atoms;
        let literals = Vec::from_iter(nogood.iter().map(|&need| !atoms.true_literal(need)));
        let is_worth_an_atom = |need: &&Need| {
            let (min, max) = causes.log.root.bounds(need.fact.var);
            max - min <= WIDEST_BRANCHED || matches!(need.fact.test, Test::Equal | Test::Differs)
        };
        let passed = replaced
            .iter()
            .filter(is_worth_an_atom)
            .map(|&need| atoms.true_literal(need));
        (literals.iter().copied().chain(passed)).for_each(|lit| self.activity.bump(lit.atom()));
        self.activity.end_conflict();
        self.work += 10 * (literals.len() + replaced.len()) as u64;

        let glue = nogood.chunk_by(|a, b| level(a) == level(b)).count() as u32;
        self.quality.note(literals.len(), glue);
        if let Some(lessons) = &mut self.lessons
            && literals.len() <= LONGEST_SHARED
            && glue <= MOST_SHARED_GLUE
        {
            lessons.push(nogood.iter().map(|need| !need.fact).collect());
        }
        let (fact, target) = (!nogood[0].fact, nogood.get(1).map_or(0, level));
        self.backjump(target as usize);
        let cause = match literals.len() {
            1 => Cause::Decision,
            _ => Cause::Clause(self.clauses.add(&literals, glue)),
        };
        self.narrow(cause, |domains| fact.post(domains, true));
        Ok(())
    }

    /// Learns that the premises behind `nogood` cannot all hold.
    fn refute(&mut self, nogood: &[Need]) -> Refutation {
        let place = |need: &Need| {
            self.premises
                .partition_point(|premise| premise.0 <= need.event)
                - 1
        };
        let places = Vec::from_iter(nogood.iter().map(place).chain(self.false_premise.take()));
        let facts = Vec::from_iter(places.iter().map(|&place| !self.premises[place].1));
        self.backjump(0);
        self.require(facts.into_iter());
        Refutation(places)
    }
}
