//! A team for each thread, and the rounds in which they work and then share what they have found.
//!
//! A round is a set amount of counted work for each team, so a run repeats however its threads are
//! timed, and wherever its budgets end.

use alloc::vec::Vec;
use core::mem;

use super::Solver;
use super::board::Board;
use super::team::Team;
use super::ways::Seeds;
use crate::constraints::BuiltModel;
use crate::{Budget, Random, Stats, Stop};

/// The work of a team in the first round on threads. It doubles up to the longest, which takes about
/// 20 ms.
const FIRST_ROUND: u64 = 1 << 10;
const LONGEST_ROUND: u64 = 1 << 22;

/// A way that learns takes no more clauses from other threads while it has this many to add.
const LARGEST_INBOX: usize = 1 << 12;

pub(super) struct Crew {
    #[cfg(feature = "parallel")]
    threads: crate::Threads,
    teams: Vec<Team>,
    /// How many of the teams take part in the round that is under way, if one is.
    working: Option<usize>,
    round: u64,
    /// The solutions of the rounds so far that nobody has collected, in the order of the teams.
    pub(super) finds: Vec<Vec<i64>>,
    /// The places of the premises under which no solution is left, once that is proved.
    pub(super) core: Option<Vec<usize>>,
}

impl Crew {
    pub(super) fn new(solver: &Solver, model: &BuiltModel, optimizes: bool) -> Self {
        let (mut random, values) = (Random::new(solver.seed), solver.seed);
        let team = |(thread, kinds)| {
            let own = random.bits();
            Team::new(
                model,
                kinds,
                Seeds {
                    own,
                    values,
                    thread,
                },
            )
        };
        Self {
            #[cfg(feature = "parallel")]
            threads: solver.threads.clone(),
            teams: (0..)
                .zip(solver.line_up(model, optimizes))
                .map(team)
                .collect(),
            working: None,
            round: FIRST_ROUND,
            finds: Vec::new(),
            core: None,
        }
    }

    /// Turns to a new question, with all that has been learned about the model itself.
    pub(super) fn ask(&mut self, board: Board) {
        // The teams share clauses, so what narrows one narrows all.
        let is_narrowed = self
            .teams
            .iter_mut()
            .filter_map(Team::learning)
            .any(|way| way.is_narrowed);
        (self.teams.iter_mut()).for_each(|team| team.ask(board.clone(), !is_narrowed));
        self.teams[0].try_hints();
        (self.working, self.round, self.core) = (None, FIRST_ROUND, None);
        self.finds.clear();
    }

    /// The first team's board, which between rounds is the same as the others'.
    pub(super) fn board(&self) -> &Board {
        &self.teams[0].board
    }

    /// Whether several teams are in a round, and may know more than the first one's board shows.
    pub(super) fn is_in_round(&self) -> bool {
        self.working.is_some_and(|teams| teams > 1)
    }

    /// Changes the board of every team.
    pub(super) fn post(&mut self, change: impl Fn(&mut Board)) {
        self.teams
            .iter_mut()
            .for_each(|team| change(&mut team.board));
    }

    /// Whether all solutions come from one walk of one tree, and so none comes twice.
    pub(super) fn has_one_way(&self) -> bool {
        matches!(&self.teams[..], [team] if team.has_one_way())
    }

    pub(super) fn stats(&self) -> Stats {
        self.teams
            .iter()
            .map(Team::stats)
            .fold(Stats::default(), |mut total, stats| {
                (total.steps, total.restarts) =
                    (total.steps + stats.steps, total.restarts + stats.restarts);
                total
            })
    }

    /// Works to the end of a round. A team that works alone ends it as soon as it has news.
    pub(super) fn advance(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let working = self.working.unwrap_or_else(|| self.begin_round());
        let result = match &mut self.teams[..working] {
            [team] => team.work(budget),
            #[cfg(feature = "parallel")]
            teams => work_at_once(&self.threads, teams, budget),
            #[cfg(not(feature = "parallel"))]
            _ => Ok(()),
        };
        // When time runs out the run no longer repeats anyway, and no answer should be lost.
        let has_news = self
            .teams
            .iter()
            .any(|team| team.is_exhausted || !team.finds.is_empty());
        if result.is_ok() || result != Err(Stop::Steps) && has_news {
            self.end_round();
            return Ok(());
        }
        result
    }

    fn begin_round(&mut self) -> usize {
        let first = &self.teams[0];
        let working = if first.has_hints() || first.board.only_walks {
            1
        } else {
            self.teams.len()
        };
        let quota = if self.teams.len() == 1 {
            u64::MAX
        } else {
            self.round
        };
        for team in &mut self.teams[..working] {
            (team.quota, team.holds_news) = (quota, working > 1);
        }
        self.round = LONGEST_ROUND.min(2 * self.round);
        *self.working.insert(working)
    }

    fn end_round(&mut self) {
        self.working = None;
        for team in &mut self.teams {
            self.finds.append(&mut team.finds);
            if team.is_exhausted && self.core.is_none() {
                let core = team.learning().and_then(|way| way.core.take());
                self.core = Some(core.unwrap_or_else(|| (0..team.board.premises.len()).collect()));
            }
        }
        if self.teams.len() > 1 {
            let bound = self.teams.iter().map(|team| team.board.bound).max();
            self.post(|board| board.bound = bound.unwrap_or(board.bound));
            self.share_clauses();
        }
    }

    fn share_clauses(&mut self) {
        let mut ways = Vec::from_iter(self.teams.iter_mut().filter_map(Team::learning));
        for giver in 0..ways.len() {
            let lessons = mem::take(ways[giver].learner.lessons.get_or_insert_default());
            for (_, way) in ways
                .iter_mut()
                .enumerate()
                .filter(|&(taker, _)| taker != giver)
            {
                let room = LARGEST_INBOX.saturating_sub(way.inbox.len());
                way.inbox.extend(lessons.iter().take(room).cloned());
            }
        }
    }
}

/// Has the teams finish their round at the same time, each with a part of the steps that are left.
#[cfg(feature = "parallel")]
fn work_at_once(
    threads: &crate::Threads,
    teams: &mut [Team],
    budget: &mut Budget,
) -> Result<(), Stop> {
    while teams.iter().any(|team| team.quota > 0) {
        budget.check()?;
        let mut busy = Vec::from_iter(teams.iter_mut().filter(|team| team.quota > 0));
        let (count, steps) = (busy.len() as u64, budget.steps_left().unwrap_or(u64::MAX));
        let part = |place: u64| steps / count + u64::from(place < steps % count);
        let mut loans =
            Vec::from_iter((0..count).map(|place| budget.clone().with_steps(part(place))));
        // The reason for a stop is found again from the whole budget.
        threads.for_each(busy.iter_mut().zip(&mut loans), |(team, loan)| {
            _ = team.work(loan)
        });
        budget.spend(steps - loans.iter().filter_map(Budget::steps_left).sum::<u64>());
    }
    Ok(())
}
