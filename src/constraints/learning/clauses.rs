//! The learned clauses, which propagate by two watched literals (Moskewicz et al. 2001).

use alloc::vec::Vec;
use core::mem;

use super::atoms::{Atoms, Lit};
use crate::constraints::engine::{Cause, Companion, Conflict, Domains, Fact, Need, ROOT};

/// Half of the clauses are dropped when there are this many, or somewhat more each time.
const FIRST_ROOM: usize = 5000;
const ROOM_STEP: usize = 300;
const MOST_ROOM: usize = 40_000;
/// They are also dropped when they fill this many words, which is 16 MB.
const MOST_WORDS: usize = 1 << 22;

/// A clause of at most this glue is dropped only if such clauses fill half of the room.
const PRECIOUS_GLUE: u32 = 2;

// The words before a clause's literals: their number, its glue, the count of conflicts when it was
// last of use, and the place at which the last search for a literal to watch ended.
const LENGTH: usize = 0;
const GLUE: usize = 1;
const USED: usize = 2;
const CURSOR: usize = 3;
const HEADER: usize = 4;

#[derive(Clone, Copy)]
struct Watch {
    clause: u32,
    /// Another literal of the clause. While it is true, the clause need not be read.
    blocker: Lit,
}

/// A clause is known by the place of its header in `words`. It watches its first two literals.
///
/// Its *glue* is the number of levels that its literals had when it was learned (Audemard and Simon
/// 2009).
pub(super) struct Clauses {
    pub(super) atoms: Atoms,
    words: Vec<u32>,
    handles: Vec<u32>,
    /// For each literal, the clauses to look at when it becomes false.
    watches: Vec<Vec<Watch>>,
    /// How much of the atoms' trail has been acted on.
    visited: usize,
    room: usize,
    /// How many clauses have been added.
    clock: u32,
}

impl Clauses {
    pub(super) fn new(variables: usize) -> Self {
        Self {
            atoms: Atoms::new(variables),
            words: Vec::new(),
            handles: Vec::new(),
            watches: Vec::new(),
            visited: 0,
            room: FIRST_ROOM,
            clock: 0,
        }
    }

    fn literals(words: &[u32], clause: u32) -> impl Iterator<Item = Lit> + Clone {
        let (header, rest) = words[clause as usize..].split_at(HEADER);
        rest[..header[LENGTH] as usize]
            .iter()
            .map(|&word| Lit(word))
    }

    /// Adds a clause whose first two literals are open, or were the last to become false.
    pub(super) fn add(&mut self, literals: &[Lit], glue: u32) -> u32 {
        self.clock = self.clock.wrapping_add(1);
        self.store(literals, glue, self.clock)
    }

    fn store(&mut self, literals: &[Lit], glue: u32, used: u32) -> u32 {
        let clause = self.words.len() as u32;
        self.words.extend([literals.len() as u32, glue, used, 2]);
        self.words.extend(literals.iter().map(|lit| lit.0));
        self.handles.push(clause);
        self.watches.resize_with(2 * self.atoms.len(), Vec::new);
        for (watched, blocker) in [(literals[0], literals[1]), (literals[1], literals[0])] {
            self.watches[watched.index()].push(Watch { clause, blocker });
        }
        clause
    }

    /// Adds the negation of each false literal of the clause to `needs`.
    #[inline]
    pub(super) fn explain(&self, clause: u32, needs: &mut Vec<Need>) {
        let literals = Self::literals(&self.words, clause);
        let falsified = literals.filter(|&lit| self.atoms.truth(lit) == Some(false));
        needs.extend(
            falsified
                .map(|lit| self.atoms.need(!lit))
                .filter(|need| need.event != ROOT),
        );
    }

    /// Notes that the clause took part in a conflict.
    pub(super) fn mark_used(&mut self, clause: u32) {
        self.words[clause as usize + USED] = self.clock;
    }

    /// As [`Atoms::rewind`].
    pub(super) fn rewind(&mut self, now: u32, freed: impl FnMut(Lit)) {
        self.atoms.rewind(now, freed);
        self.visited = self.visited.min(self.atoms.trail.len());
    }

    /// As [`Atoms::make_root`]. Every consequence has been drawn.
    pub(super) fn make_root(&mut self) {
        self.atoms.make_root();
        self.visited = 0;
    }

    pub(super) fn is_full(&self) -> bool {
        self.handles.len() >= self.room || self.words.len() >= MOST_WORDS
    }

    /// Keeps the half that was of use most lately, and returns the work done. No level is open.
    pub(super) fn reduce(&mut self) -> usize {
        let (words, mut handles) = (mem::take(&mut self.words), mem::take(&mut self.handles));
        let header = |clause: u32, field: usize| words[clause as usize + field];
        handles.sort_by_key(|&clause| {
            let age = self.clock.wrapping_sub(header(clause, USED));
            (header(clause, GLUE) > PRECIOUS_GLUE, age)
        });
        self.watches.iter_mut().for_each(|list| *list = Vec::new());
        let mut open = Vec::new();
        for &clause in &handles {
            if self.handles.len() >= self.room / 2 || self.words.len() >= MOST_WORDS / 2 {
                break;
            }
            open.clear();
            open.extend(
                Self::literals(&words, clause).filter(|&lit| self.atoms.truth(lit) != Some(false)),
            );
            if open.iter().all(|&lit| self.atoms.truth(lit).is_none()) {
                self.store(&open, header(clause, GLUE), header(clause, USED));
            }
        }
        self.room = MOST_ROOM.min(self.room + ROOM_STEP);
        words.len() + self.watches.len()
    }

    /// Numbers the atoms afresh, which frees those that no clause has. It follows `reduce`.
    pub(super) fn forget_atoms(&mut self, variables: usize) {
        let fresh = Self {
            room: self.room,
            clock: self.clock,
            ..Self::new(variables)
        };
        let old = mem::replace(self, fresh);
        for &clause in &old.handles {
            let facts = Self::literals(&old.words, clause).map(|lit| old.atoms.fact(lit));
            let literals = Vec::from_iter(facts.map(|fact| self.atoms.literal(fact)));
            let header = &old.words[clause as usize..];
            self.store(&literals, header[GLUE], header[USED]);
        }
    }

    /// The facts of each clause.
    pub(super) fn all(&self) -> impl Iterator<Item = Vec<Fact>> {
        let facts = |clause| Self::literals(&self.words, clause).map(|lit| self.atoms.fact(lit));
        self.handles
            .iter()
            .map(move |&clause| facts(clause).collect())
    }

    #[inline]
    fn follow(&mut self, domains: &mut Domains) {
        let work = domains.log().map_or(0, |log| self.atoms.follow(log));
        domains.charge(work);
    }

    /// Looks at a clause that watches `falsified`. It returns the blocker if the clause goes on
    /// watching that.
    #[inline(always)]
    fn revise(&mut self, clause: u32, falsified: Lit, work: &mut usize) -> Option<Lit> {
        let (header, rest) = self.words[clause as usize..].split_at_mut(HEADER);
        let literals = &mut rest[..header[LENGTH] as usize];
        let other = Lit(literals[0] ^ literals[1] ^ falsified.0);
        if self.atoms.truth(other) == Some(true) {
            return Some(other);
        }
        // Going on from where the last search ended keeps long clauses from taking quadratic time
        // (Gent 2013).
        let cursor = header[CURSOR] as usize;
        let found = (cursor..literals.len()).chain(2..cursor).find(|&place| {
            *work += 1;
            self.atoms.truth(Lit(literals[place])) != Some(false)
        });
        let Some(place) = found else {
            return Some(other);
        };
        header[CURSOR] = place as u32;
        (literals[0], literals[1], literals[place]) = (other.0, literals[place], falsified.0);
        let blocker = other;
        self.watches[literals[1] as usize].push(Watch { clause, blocker });
        None
    }

    fn visit(&mut self, falsified: Lit, domains: &mut Domains) -> Result<(), Conflict> {
        let Some(list) = self.watches.get_mut(falsified.index()) else {
            return Ok(());
        };
        let (mut list, mut result) = (mem::take(list), Ok(()));
        let mut work = list.len();
        list.retain_mut(|watch| {
            if result.is_err() || self.atoms.truth(watch.blocker) == Some(true) {
                return true;
            }
            work += 4;
            let Some(last) = self.revise(watch.clause, falsified, &mut work) else {
                return false;
            };
            watch.blocker = last;
            if self.atoms.truth(last) != Some(true) {
                result = self.enforce(watch.clause, self.atoms.fact(last), domains);
            }
            true
        });
        self.watches[falsified.index()] = list;
        domains.charge(work);
        result
    }

    /// Makes the last fact of a clause true.
    pub(super) fn enforce(
        &mut self,
        clause: u32,
        fact: Fact,
        domains: &mut Domains,
    ) -> Result<(), Conflict> {
        domains.set_cause(Cause::Clause(clause));
        fact.post(domains, true)?;
        self.follow(domains);
        Ok(())
    }
}

impl Companion for Clauses {
    const LOGS: bool = true;

    #[inline]
    fn propagate(&mut self, domains: &mut Domains) -> Result<(), Conflict> {
        self.follow(domains);
        while let Some(&lit) = self.atoms.trail.get(self.visited) {
            self.visited += 1;
            self.visit(!lit, domains)?;
        }
        Ok(())
    }
}
