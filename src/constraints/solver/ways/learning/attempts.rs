//! What each attempt of the learning search aims at, and how long it may take.

use super::super::{Board, Fading, Guide};
use crate::constraints::BuiltModel;

/// The shortest attempt has this many conflicts.
const FIRST_PATIENCE: u64 = 64;

/// So many solutions in a row are a climb.
const LEAST_STREAK: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Aim {
    /// Any better solution, in the order of the model's phases.
    Follow,
    /// Any better solution.
    Improve,
    /// A solution that costs little more than the bound. Mostly there is none, which lifts the bound.
    Lift,
}

/// How an attempt ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    GivenUp,
    Solved,
    /// Another way has found a better solution.
    Overtaken,
    /// It has proved this bound.
    Refuted(i64),
}

/// What the attempts of one aim have had.
#[derive(Clone, Copy)]
struct Account {
    attempts: u64,
    work: u64,
    /// Its work, divided by the share that it had at the time. The least goes next.
    charged: f32,
    fading: Fading,
}

pub(super) struct Attempts {
    aim: Aim,
    /// The one guide that it may have, if it may not have both.
    only_guide: Option<Guide>,
    accounts: [Account; 3],
    /// The work when this attempt began, and the conflicts that it has left.
    began_at: u64,
    pub(super) patience: u64,
    /// The cost to beat that this attempt is for, and by how much it must be beaten.
    pub(super) to_beat: Option<i64>,
    pub(super) margin: i64,
    /// How many attempts in a row have found a solution, and the margin that this has led to.
    streak: u32,
    stride: i64,
    /// How far the next attempt to lift the bound tries to lift it.
    lift: i64,
}

/// The term at `place`, from 0, of 1, 1, 2, 1, 1, 2, 4, … (Luby, Sinclair and Zuckerman 1993).
fn luby(place: u64) -> u64 {
    let mut number = place + 1;
    while !(number + 1).is_power_of_two() {
        number -= (1 << number.ilog2()) - 1;
    }
    number.div_ceil(2)
}

impl Attempts {
    pub(super) fn new(model: &BuiltModel, only_guide: Option<Guide>, work: u64) -> Self {
        let account = Account {
            attempts: 0,
            work: 0,
            charged: 0.0,
            fading: Fading::new(model),
        };
        Self {
            aim: if only_guide == Some(Guide::Conflicts) {
                Aim::Improve
            } else {
                Aim::Follow
            },
            only_guide,
            accounts: [account; 3],
            began_at: work,
            patience: FIRST_PATIENCE,
            to_beat: None,
            margin: 1,
            streak: 0,
            stride: 1,
            lift: 1,
        }
    }

    /// The attempts for another question.
    pub(super) fn anew(&self, model: &BuiltModel, work: u64) -> Self {
        Self::new(model, self.only_guide, work)
    }

    /// Whether this aim has had an odd number of attempts.
    pub(super) fn is_odd(&self) -> bool {
        self.accounts[self.aim as usize].attempts % 2 == 1
    }

    pub(super) fn guide(&self) -> Guide {
        match self.aim {
            Aim::Follow => Guide::Model,
            Aim::Improve | Aim::Lift => Guide::Conflicts,
        }
    }

    /// Ends this attempt when the work is `work`, and gives the next to the aim that has had the least
    /// for its share.
    pub(super) fn next(&mut self, ending: Ending, work: u64, board: &Board) {
        self.charge(ending, work);
        let bound = match ending {
            Ending::Refuted(bound) => bound.max(board.bound),
            _ => board.bound,
        };
        let gap = board
            .to_beat
            .map_or(1, |to_beat| to_beat.saturating_sub(bound));
        self.adapt(ending, board);
        self.to_beat = board.to_beat;

        let is_open = |aim: &Aim| match (aim, self.only_guide) {
            (Aim::Follow, guide) => guide != Some(Guide::Conflicts),
            // The model's order matters only for the first solution.
            (Aim::Improve, guide) => guide != Some(Guide::Model) || board.to_beat.is_some(),
            (Aim::Lift, _) => gap > 1 && board.cost.is_some(),
        };
        let charged = |aim: &Aim| self.accounts[*aim as usize].charged;
        let open = [Aim::Improve, Aim::Follow, Aim::Lift]
            .into_iter()
            .filter(is_open);
        let aim = open
            .min_by(|a, b| charged(a).total_cmp(&charged(b)))
            .unwrap_or(self.aim);
        // An aim that has been waiting does not get its lost attempts back.
        let least = charged(&aim);
        (self.accounts.iter_mut()).for_each(|account| account.charged = account.charged.max(least));
        self.aim = aim;
        self.patience = FIRST_PATIENCE * luby(self.accounts[aim as usize].attempts);
        self.margin = match aim {
            Aim::Lift => gap - self.lift.min(gap / 2) + 1,
            _ => self.stride.min(gap / 2).max(1),
        };
    }

    fn charge(&mut self, ending: Ending, work: u64) {
        let (account, spent) = (&mut self.accounts[self.aim as usize], work - self.began_at);
        let share = match self.aim {
            Aim::Improve => 1.0,
            Aim::Follow => 0.25 * account.fading.factor(account.work, 2),
            Aim::Lift => 0.1 * account.fading.factor(account.work, 2),
        };
        account.attempts += 1;
        account.work += spent;
        account.charged += spent as f32 / share;
        if matches!(ending, Ending::Solved | Ending::Refuted(_)) {
            account.fading.work_at_success = account.work;
        }
        self.began_at = work;
    }

    /// Steps that succeed double, so that a wide range of costs is not crossed one by one.
    fn adapt(&mut self, ending: Ending, board: &Board) {
        match (self.aim, ending) {
            (Aim::Lift, Ending::Refuted(_)) => self.lift = self.lift.saturating_mul(2),
            (Aim::Lift, Ending::GivenUp) => self.lift = (self.lift / 2).max(1),
            (_, Ending::Solved) => {
                self.streak += 1;
                let gain = self
                    .to_beat
                    .zip(board.to_beat)
                    .map(|(old, new)| old.saturating_sub(new));
                self.stride = gain
                    .filter(|_| self.streak >= LEAST_STREAK)
                    .map_or(1, |gain| gain.saturating_mul(2));
            }
            (_, Ending::Overtaken) => (self.streak, self.stride) = (0, 1),
            (_, Ending::GivenUp | Ending::Refuted(_)) => {
                (self.streak, self.stride) = (0, self.margin / 4)
            }
        }
    }
}
