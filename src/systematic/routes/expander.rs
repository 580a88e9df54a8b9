//! The loop under breadth-first and best-first search: take a waiting state, and make its children.
//!
//! A state is dropped once its children are made. What stays is its key, and eight bytes that say
//! how it was reached. A route is built by replaying those from the root.

use alloc::vec::Vec;
use core::iter;

use super::keyed::Room;
use crate::systematic::turns::{Fuel, Turns};
use crate::{Budget, Outcome, Stats, Status, Stop, Tree};

/// The states that wait for their children to be made. Each has a number: 0 for the first that was
/// kept, 1 for the second, and so on.
pub(super) trait Frontier<P: Tree> {
    /// Looks at a node that is not dead. If it keeps a copy of the state, that has this number.
    fn offer(&mut self, problem: &P, state: &P::State, status: Status, number: u32) -> Offered;

    /// Removes the next state.
    fn take(&mut self, problem: &P) -> Taken<P::State>;
}

pub(super) enum Taken<S> {
    /// A state, and its number.
    State(S, u32),
    /// There is none this time, but a later call may have one.
    NotYet,
    /// No waiting state is of any use.
    Spent,
    /// The best solution is as good as was asked for. The search pauses.
    GoodEnough,
}

/// What a frontier made of a node.
pub(super) struct Offered {
    pub(super) is_kept: bool,
    /// Whether the search is to pause, and report it.
    pub(super) is_found: bool,
}

/// How a node was reached: from which kept state, and by which of its moves.
///
/// A link never changes. A state that is reached again more cheaply gets a new number, so that a
/// replay meets the very states that the search met, and not just ones with the same keys.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Link {
    parent: u32,
    index: u32,
}

const ROOT: Link = Link {
    parent: u32::MAX,
    index: 0,
};

/// One link for each state that was kept.
struct Links {
    by_number: Vec<Link>,
    room: Room,
}

impl Links {
    /// Offers the node that `link` leads to. It has a result if the search must pause there.
    #[inline(always)]
    fn enter<P: Tree>(
        &mut self,
        problem: &P,
        state: &P::State,
        link: Link,
        turns: &mut Turns,
        frontier: &mut impl Frontier<P>,
    ) -> Option<Outcome<Link>> {
        turns.enter_node();
        let (status, number) = (problem.status(state), self.by_number.len());
        if status == Status::Dead {
            return None;
        }
        let offered = frontier.offer(problem, state, status, number as u32);
        let found = offered.is_found.then_some(Outcome::Found(link));
        if offered.is_kept {
            if number == self.room.states {
                turns.give_up(self.room.stop);
                return found.or(Some(Outcome::Stopped(self.room.stop)));
            }
            self.by_number.push(link);
        }
        found
    }

    /// Makes the children of `parent`. If the search must pause or the fuel ends first, it returns
    /// the parent, and the result if there is one.
    #[inline(always)]
    fn expand<P: Tree>(
        &mut self,
        problem: &P,
        parent: Parent<P>,
        turns: &mut Turns,
        fuel: &mut Fuel,
        frontier: &mut impl Frontier<P>,
    ) -> Option<(Parent<P>, Option<Outcome<Link>>)> {
        // As a local of its own, a small state stays in registers.
        let Parent {
            mut state,
            number,
            mut moves,
            mut drawn,
        } = parent;
        let outcome = loop {
            if fuel.next().is_none() {
                break None;
            }
            let choice = moves.next()?;
            let Ok(index) = u32::try_from(drawn) else {
                turns.give_up(Stop::States);
                break Some(Outcome::Stopped(Stop::States));
            };
            drawn += 1;
            if !problem.allows(&state, &choice) {
                turns.refuse_move();
                continue;
            }
            let undo = problem.apply(&mut state, &choice);
            let outcome = self.enter(
                problem,
                &state,
                Link {
                    parent: number,
                    index,
                },
                turns,
                frontier,
            );
            problem.undo(&mut state, undo);
            if outcome.is_some() {
                break outcome;
            }
        };
        Some((
            Parent {
                state,
                number,
                moves,
                drawn,
            },
            outcome,
        ))
    }
}

/// The state whose children are being made.
struct Parent<P: Tree> {
    state: P::State,
    number: u32,
    moves: P::Moves,
    drawn: u64,
}

pub(super) struct Expander<P: Tree> {
    problem: P,
    links: Links,
    parent: Option<Parent<P>>,
    turns: Turns,
    solutions: u128,
    is_exhausted: bool,
}

impl<P: Tree> Expander<P> {
    pub(super) fn new(problem: P, room: Room) -> Self {
        let room = room.in_tree(&problem);
        Self {
            problem,
            links: Links {
                by_number: Vec::new(),
                room,
            },
            parent: None,
            turns: Turns::default(),
            solutions: 0,
            is_exhausted: false,
        }
    }

    pub(super) fn problem(&self) -> &P {
        &self.problem
    }

    /// The state whose children are being made.
    pub(super) fn state(&self) -> Option<&P::State> {
        self.parent.as_ref().map(|parent| &parent.state)
    }

    pub(super) fn is_partial(&self) -> bool {
        false
    }

    pub(super) fn stats(&self) -> Stats {
        Stats {
            steps: self.turns.steps(),
            solutions: self.solutions,
            restarts: 0,
        }
    }

    /// Goes on until `frontier` finds a solution, and counts that.
    pub(super) fn run(
        &mut self,
        budget: &mut Budget,
        frontier: &mut impl Frontier<P>,
    ) -> Outcome<Link> {
        if self.is_exhausted {
            return Outcome::Exhausted;
        }
        let (problem, links, paused) = (&self.problem, &mut self.links, &mut self.parent);
        let outcome = self.turns.run_bursts(budget, |turns, fuel| {
            let mut parent = paused.take();
            loop {
                if let Some(parent) = parent.take()
                    && let Some((parent, outcome)) =
                        links.expand(problem, parent, turns, fuel, frontier)
                {
                    *paused = Some(parent);
                    return outcome;
                }
                fuel.next()?;
                if turns.steps() == 0 {
                    return links.enter(problem, &problem.root(), ROOT, turns, frontier);
                }
                parent = match frontier.take(problem) {
                    Taken::State(state, number) => Some(Parent {
                        moves: problem.moves(&state),
                        state,
                        number,
                        drawn: 0,
                    }),
                    Taken::NotYet => None,
                    Taken::Spent => return Some(Outcome::Exhausted),
                    Taken::GoodEnough => return Some(Outcome::Stopped(Stop::GoodEnough)),
                };
            }
        });
        let outcome = outcome.unwrap_or_else(Outcome::Stopped);
        self.is_exhausted = outcome == Outcome::Exhausted;
        self.solutions += u128::from(outcome.is_found());
        outcome
    }

    /// The number of each move on the way to the node that `link` leads to. If the tree's moves do
    /// not repeat, it may be a path that the tree lacks.
    pub(super) fn path(&self, link: Link) -> Vec<u64> {
        let parent = |link: &Link| self.links.by_number.get(link.parent as usize).copied();
        let links = iter::successors(Some(link), parent).take_while(|&link| link != ROOT);
        let mut path: Vec<u64> = links.map(|link| link.index.into()).collect();
        path.reverse();

        // A tree that numbers its moves tells the first number only at the node itself.
        let (problem, mut state) = (&self.problem, self.problem.root());
        for number in &mut path {
            if problem.status(&state) == Status::Dead {
                break;
            }
            let mut moves = problem.moves(&state);
            let choice = moves.nth(*number as usize);
            *number = number.saturating_add(problem.first_move_number(&moves));
            match choice.filter(|choice| problem.allows(&state, choice)) {
                Some(choice) => problem.apply(&mut state, &choice),
                None => break,
            };
        }
        path
    }
}
