//! The ways of searching that share one thread, and the scheduler that gives them turns.

use alloc::{boxed::Box, vec::Vec};

use super::board::Board;
use super::ways::{Hints, Kind, Learning, Seeds, Step, Way};
use crate::constraints::BuiltModel;
use crate::{Budget, Random, Stats, Stop};

/// The work of one turn, which takes about a millisecond.
const TURN: u64 = 1 << 18;

/// The clock is read after this much work, however few steps that took.
const WORK_A_CHECK: u64 = 1 << 17;

struct Member {
    way: Box<dyn Way>,
    /// Its work, divided by the share that it had at the time. The least goes next.
    charged: f64,
}

struct Turn {
    /// The place of the member, or `None` for the hints.
    member: Option<usize>,
    share: f32,
    /// The way's work when the turn began, and when it will end.
    began_at: u64,
    ends_at: u64,
}

/// What it does depends only on its counted work and on its board, and never on where a budget ends.
pub(super) struct Team {
    model: BuiltModel,
    kinds: Vec<Kind>,
    seeds: Seeds,
    /// One for each of the first `kinds`. The others are made after the first turn, which many
    /// questions do not outlast.
    members: Vec<Member>,
    hints: Option<Hints>,
    turn: Option<Turn>,
    has_had_turn: bool,
    pub(super) board: Board,
    /// The work, at each way's price, that it may still do before it next hears from the other teams.
    pub(super) quota: u64,
    /// Whether it goes on after it finds a solution or a bound, rather than report that at once.
    pub(super) holds_news: bool,
    /// The solutions that nobody has collected yet.
    pub(super) finds: Vec<Vec<i64>>,
    pub(super) is_exhausted: bool,
    /// The restarts are those of the ways that it no longer has.
    stats: Stats,
}

impl Team {
    pub(super) fn new(model: &BuiltModel, kinds: Vec<Kind>, seeds: Seeds) -> Self {
        Self {
            model: model.clone(),
            kinds,
            seeds,
            members: Vec::new(),
            hints: None,
            turn: None,
            has_had_turn: false,
            board: Board::new(None, Vec::new()),
            quota: 0,
            holds_news: false,
            finds: Vec::new(),
            is_exhausted: false,
            stats: Stats::default(),
        }
    }

    /// Turns to a new question. With `keeps_clauses`, the way that learns lives on.
    pub(super) fn ask(&mut self, board: Board, keeps_clauses: bool) {
        let kept = keeps_clauses && self.learning().map(Learning::begin_anew).is_some();
        for member in self.members.drain(usize::from(kept)..) {
            self.stats.restarts += member.way.restarts();
        }
        self.members
            .iter_mut()
            .for_each(|member| member.charged = 0.0);
        (self.board, self.hints, self.turn, self.has_had_turn) = (board, None, None, false);
        (self.quota, self.is_exhausted) = (0, false);
        self.finds.clear();
    }

    /// Has the model's hints tried before anything else, if it has any.
    pub(super) fn try_hints(&mut self) {
        self.hints = Hints::new(&self.model, &self.board, self.seeds);
    }

    pub(super) fn has_hints(&self) -> bool {
        self.hints.is_some()
    }

    pub(super) fn has_one_way(&self) -> bool {
        self.kinds.len() == 1 && self.hints.is_none()
    }

    /// The way that learns, which is the first if there is one.
    pub(super) fn learning(&mut self) -> Option<&mut Learning> {
        self.members.first_mut()?.way.as_learning()
    }

    pub(super) fn stats(&self) -> Stats {
        let mut stats = self.stats;
        stats.restarts += self
            .members
            .iter()
            .map(|member| member.way.restarts())
            .sum::<u64>();
        stats
    }

    /// Works until its quota is used up, or it has news to report.
    pub(super) fn work(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        while self.quota > 0 {
            budget.check()?;
            self.turn = self.turn.take().or_else(|| self.next_turn());
            match self.turn {
                Some(_) => self.take_turn(budget)?,
                None => self.quota = 0,
            }
        }
        Ok(())
    }

    /// Goes to the way that has had the least for its share, unless all are waiting.
    fn next_turn(&mut self) -> Option<Turn> {
        let turn = |member, share, way: &dyn Way| Turn {
            member,
            share,
            began_at: way.work(),
            ends_at: way.work() + TURN,
        };
        if let Some(hints) = &self.hints {
            return Some(turn(None, 1.0, hints));
        }
        let is_first = !core::mem::replace(&mut self.has_had_turn, true) && !self.board.only_walks;
        for place in self.members.len()..if is_first { 1 } else { self.kinds.len() } {
            let own = Random::new(self.seeds.own.wrapping_add(place as u64)).bits();
            let way =
                self.kinds[place].start(&self.model, &self.board, Seeds { own, ..self.seeds });
            self.members.push(Member { way, charged: 0.0 });
        }
        let shares = self
            .members
            .iter()
            .map(|member| member.way.share(&self.board));
        let willing = shares.enumerate().filter(|&(_, share)| share > 0.0);
        let charged = |place: usize| self.members[place].charged;
        let (place, share) = willing.min_by(|a, b| charged(a.0).total_cmp(&charged(b.0)))?;
        // A way that has been waiting does not get its lost turns back.
        let least = charged(place);
        (self.members.iter_mut()).for_each(|member| member.charged = member.charged.max(least));
        Some(turn(Some(place), share, &*self.members[place].way))
    }

    /// Takes the steps of the present turn, up to the next look at the clock.
    fn take_turn(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let Some(turn) = &self.turn else {
            return Ok(());
        };
        let way: &mut dyn Way = match (turn.member, &mut self.hints) {
            (None, Some(hints)) => hints,
            (place, _) => &mut *self.members[place.unwrap_or(0)].way,
        };
        if self.board.only_walks && way.share(&self.board) == 0.0 {
            self.turn = None;
            return Ok(());
        }
        let price = turn.member.map_or(1, |place| self.kinds[place].price());
        let (start, mut meter) = (way.work(), budget.meter());
        let end = turn
            .ends_at
            .min(start + self.quota.div_ceil(price).min(WORK_A_CHECK));
        let (mut now, mut is_idle, mut result) = (start, false, Ok(Step::Taken));
        while now < end && !is_idle && matches!(result, Ok(Step::Taken)) {
            result = meter.step().map(|()| way.step(&self.board));
            self.stats.steps += u64::from(result.is_ok());
            is_idle = result.is_ok() && way.work() == now;
            now = way.work();
        }
        self.quota = self
            .quota
            .saturating_sub(price * (now - start) + u64::from(is_idle));
        if now >= turn.ends_at || is_idle {
            let work = (now - turn.began_at).max(1) as f64;
            match turn.member {
                Some(place) => self.members[place].charged += work / f64::from(turn.share),
                None if is_idle => self.hints = None,
                None => {}
            }
            self.turn = None;
        }
        result.map(|step| self.note(step))
    }

    fn note(&mut self, step: Step) {
        let mut is_urgent = !self.holds_news;
        match (step, self.board.cost) {
            (Step::Taken, _) => return,
            (Step::Bound(bound), _) => self.board.bound = self.board.bound.max(bound),
            (Step::Exhausted, _) => (self.is_exhausted, is_urgent) = (true, true),
            (Step::Solved(values), None) => {
                self.finds.push(values);
                is_urgent = true;
            }
            (Step::Solved(values), Some(cost)) => {
                is_urgent |= self.board.to_beat.is_none();
                (self.board.to_beat, self.board.best) =
                    (Some(values[cost.index()]), values[..].into());
                self.finds = alloc::vec![values];
            }
        }
        if is_urgent {
            self.quota = 0;
        }
    }
}
