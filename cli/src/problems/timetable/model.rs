//! A course timetable as a `Neighborhood`.
//!
//! A change moves a lecture to another period or room, and swaps it with the lecture that is there.
//! So every lecture always has a room to itself, and only clashes and barred periods can break a
//! hard rule. A *time* is a period of the week, counted through all its days.

use backtrail::{Neighborhood, Problem, Random, Score};

use super::school::{Lecture, School};
use super::table::Table;

/// What never changes.
pub struct Timetabling<'s> {
    school: &'s School,
    times: usize,
    /// The course of each lecture.
    course_of: Vec<usize>,
    /// For each course: its curricula, the courses that it clashes with (itself among them), and the
    /// times that are not barred to it.
    curricula: Vec<Vec<usize>>,
    rivals: Vec<Vec<usize>>,
    open_times: Vec<Vec<usize>>,
    /// For each time, its day and its column in `Week::studying`.
    calendar: Vec<(usize, usize)>,
}

/// Where each lecture is, and counts that price a change without a look at the other lectures.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Week {
    slots: Vec<Slot>,
    /// By time and room: the lecture there.
    lecture_in: Table<Option<u32>>,
    /// By course and time: the lectures of its rivals, plus 1 if the time is barred.
    obstacles: Table<i32>,
    /// By curriculum and time: its lectures. Two empty columns stand before and after each day.
    studying: Table<i32>,
    /// By course and day, and by course and room: its lectures.
    on_day: Table<i32>,
    in_room: Table<i32>,
    /// For each course, how many days and how many rooms it has.
    spread: Vec<(usize, usize)>,
    cost: Score<i64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Slot {
    time: usize,
    room: usize,
}

impl<'s> Timetabling<'s> {
    /// The model, or why there can be no timetable.
    pub fn new(school: &'s School) -> Result<Self, String> {
        let (courses, periods) = (&school.courses, school.periods_a_day);
        let times = school.days * periods;
        let lectures = |course: usize| vec![course; courses[course].lectures];
        let course_of: Vec<usize> = (0..courses.len()).flat_map(lectures).collect();
        let slots = times * school.rooms.len();
        if course_of.len() > slots {
            return Err(format!(
                "there are {} lectures, but the rooms hold {slots}",
                course_of.len()
            ));
        }

        let mut curricula = vec![Vec::new(); courses.len()];
        for (curriculum, members) in school.curricula.iter().enumerate() {
            members
                .iter()
                .for_each(|&course| curricula[course].push(curriculum));
        }
        let rivals = courses.iter().zip(&curricula).map(|(course, curricula)| {
            let mut clashes: Vec<_> = courses
                .iter()
                .map(|it| it.teacher == course.teacher)
                .collect();
            let fellows = curricula
                .iter()
                .flat_map(|&curriculum| &school.curricula[curriculum]);
            fellows.for_each(|&other| clashes[other] = true);
            (0..courses.len()).filter(|&other| clashes[other]).collect()
        });
        let open_times = courses.iter().map(|course| {
            let is_open = |time: &usize| !course.barred.contains(&(time / periods, time % periods));
            (0..times).filter(is_open).collect()
        });
        let calendar = (0..times).map(|time| (time / periods, time + 2 * (time / periods + 1)));
        Ok(Self {
            school,
            times,
            course_of,
            rivals: rivals.collect(),
            curricula,
            open_times: open_times.collect(),
            calendar: calendar.collect(),
        })
    }

    /// The lectures of a week, even one that breaks hard rules, by course and then by time.
    pub fn lectures(&self, week: &Week) -> Vec<Lecture> {
        let lecture = |(&course, slot): (&usize, &Slot)| Lecture {
            course,
            room: slot.room,
            day: slot.time / self.school.periods_a_day,
            period: slot.time % self.school.periods_a_day,
        };
        let mut lectures: Vec<_> = self
            .course_of
            .iter()
            .zip(&week.slots)
            .map(lecture)
            .collect();
        lectures.sort_by_key(|it| (it.course, it.day, it.period));
        lectures
    }

    /// The change in broken hard rules if `lecture` goes `to` a slot.
    #[inline]
    fn hard_delta(&self, week: &Week, lecture: usize, to: Slot) -> i64 {
        let (course, from) = (self.course_of[lecture], week.slots[lecture]);
        if from.time == to.time {
            return 0;
        }
        // A lecture counts among the obstacles at its own time, but is none to itself.
        let shift = |course: usize, from: Slot, to: Slot| {
            week.obstacles[course][to.time] - (week.obstacles[course][from.time] - 1)
        };
        let back = week.lecture_in[to.time][to.room].map_or(0, |other| {
            let other = self.course_of[other as usize];
            // Nor are two rivals that swap in each other's way.
            let are_rivals = self.rivals[course].binary_search(&other).is_ok();
            shift(other, to, from) - 2 * i32::from(are_rivals)
        });
        (shift(course, from, to) + back).into()
    }

    /// Moves lectures in the soft counts alone, and returns the change in the soft cost.
    fn recount(&self, week: &mut Week, moves: impl Iterator<Item = (usize, Slot, Slot)>) -> i64 {
        let mut delta = 0;
        for (lecture, from, to) in moves {
            let course = self.course_of[lecture];
            if from.time != to.time {
                delta += self.count_time(week, course, from.time, -1);
                delta += self.count_time(week, course, to.time, 1);
            }
            if from.room != to.room {
                delta += self.count_room(week, course, from.room, -1);
                delta += self.count_room(week, course, to.room, 1);
            }
        }
        delta
    }

    /// Counts one lecture more or less at a time, and returns the change in the soft cost.
    #[inline(always)]
    fn count_time(&self, week: &mut Week, course: usize, time: usize, sign: i32) -> i64 {
        let ((day, column), mut alone) = (self.calendar[time], 0);
        for &curriculum in &self.curricula[course] {
            let around = &mut week.studying[curriculum][column - 2..=column + 2];
            alone += sign * i32::from(around[1] + around[3] == 0);
            if begins_or_ends(&mut around[2], sign) {
                // The lectures beside this time gain or lose their only company.
                alone -= sign * around[1] * i32::from(around[0] == 0);
                alone -= sign * around[3] * i32::from(around[4] == 0);
            }
        }
        let (days, least) = (
            &mut week.spread[course].0,
            self.school.courses[course].least_days,
        );
        let short_before = least.saturating_sub(*days) as i64;
        if begins_or_ends(&mut week.on_day[course][day], sign) {
            *days = days.wrapping_add_signed(sign as isize);
        }
        2 * i64::from(alone) + 5 * (least.saturating_sub(*days) as i64 - short_before)
    }

    /// Counts one lecture more or less in a room, and returns the change in the soft cost.
    #[inline(always)]
    fn count_room(&self, week: &mut Week, course: usize, room: usize, sign: i32) -> i64 {
        let rooms = &mut week.spread[course].1;
        let spare_before = rooms.saturating_sub(1) as i64;
        if begins_or_ends(&mut week.in_room[course][room], sign) {
            *rooms = rooms.wrapping_add_signed(sign as isize);
        }
        let standing = self.school.courses[course].students - self.school.rooms[room].seats;
        i64::from(sign) * standing.max(0) + rooms.saturating_sub(1) as i64 - spare_before
    }

    /// Counts one lecture more or less among the obstacles of its rivals.
    fn obstruct(&self, week: &mut Week, lecture: usize, time: usize, sign: i32) {
        for &rival in &self.rivals[self.course_of[lecture]] {
            week.obstacles[rival][time] += sign;
        }
    }

    fn empty_week(&self) -> Week {
        let School {
            days,
            courses,
            rooms,
            ..
        } = self.school;
        let mut obstacles = Table::new(courses.len(), self.times, 1);
        for (course, open_times) in self.open_times.iter().enumerate() {
            open_times
                .iter()
                .for_each(|&time| obstacles[course][time] = 0);
        }
        Week {
            slots: Vec::new(),
            lecture_in: Table::new(self.times, rooms.len(), None),
            obstacles,
            studying: Table::new(self.school.curricula.len(), self.times + 2 * (days + 1), 0),
            on_day: Table::new(courses.len(), *days, 0),
            in_room: Table::new(courses.len(), rooms.len(), 0),
            spread: vec![(0, 0); courses.len()],
            cost: courses
                .iter()
                .map(|course| 5 * course.least_days as i64)
                .sum::<i64>()
                .into(),
        }
    }
}

/// Adds `sign` to a count, and says whether it was 0 before or is 0 now.
#[inline(always)]
fn begins_or_ends(count: &mut i32, sign: i32) -> bool {
    *count += sign;
    *count == sign.max(0)
}

/// The one or two lectures that a change moves, each with its old slot and its new.
#[inline]
fn moves(
    week: &Week,
    lecture: usize,
    to: Slot,
) -> impl DoubleEndedIterator<Item = (usize, Slot, Slot)> + Clone + use<> {
    let from = week.slots[lecture];
    let back = week.lecture_in[to.time][to.room].map(|other| (other as usize, to, from));
    [(lecture, from, to)].into_iter().chain(back)
}

#[inline]
fn draw(bound: usize, random: &mut Random) -> usize {
    random.below(bound as u32) as usize
}

impl Problem for Timetabling<'_> {
    type Solution = Vec<Lecture>;
}

impl Neighborhood for Timetabling<'_> {
    type Candidate = Week;
    /// A lecture, and where it goes.
    type Change = (usize, Slot);
    type Soft = i64;

    /// Puts each lecture in turn at a time with a free room and the fewest obstacles.
    fn initial(&self, random: &mut Random) -> Week {
        let (mut week, mut taken) = (self.empty_week(), vec![0; self.times]);
        for (lecture, &course) in self.course_of.iter().enumerate() {
            let first = draw(self.times, random);
            let time = ((first..self.times).chain(0..first))
                .filter(|&time| taken[time] < self.school.rooms.len())
                .min_by_key(|&time| week.obstacles[course][time])
                .expect("the rooms hold all the lectures");
            let room = taken[time];
            taken[time] += 1;
            week.slots.push(Slot { time, room });
            week.lecture_in[time][room] = Some(lecture as u32);
            week.cost.hard += i64::from(week.obstacles[course][time]);
            week.cost.soft += self.count_time(&mut week, course, time, 1)
                + self.count_room(&mut week, course, room, 1);
            self.obstruct(&mut week, lecture, time, 1);
        }
        week
    }

    fn score(&self, week: &Week) -> Score<i64> {
        week.cost
    }

    #[inline]
    fn propose_change(&self, week: &Week, random: &mut Random) -> Option<(usize, Slot)> {
        let lecture = draw(self.course_of.len(), random);
        let (&course, from) = self.course_of.get(lecture).zip(week.slots.get(lecture))?;
        let (open_times, mut to) = (&self.open_times[course], *from);
        // Some changes keep the time, and more keep the room, as a second room costs.
        let kind = random.below(8);
        if kind >= 2 {
            to.time = *open_times.get(draw(open_times.len(), random))?;
        }
        if kind < 5 {
            to.room = draw(self.school.rooms.len(), random);
        }
        let other = week.lecture_in[to.time][to.room];
        let is_idle = other.is_some_and(|other| self.course_of[other as usize] == course);
        // The search would refuse to spoil a solution, and the hard cost is the quicker to price.
        let spoils = || week.cost.hard == 0 && self.hard_delta(week, lecture, to) > 0;
        (!is_idle && !spoils()).then_some((lecture, to))
    }

    #[inline]
    fn score_delta(&self, week: &mut Week, &(lecture, to): &(usize, Slot)) -> Score<i64> {
        let (hard, moves) = (self.hard_delta(week, lecture, to), moves(week, lecture, to));
        // The counts serve as scratch space: the change is made in them, and taken back.
        let soft = self.recount(week, moves.clone());
        self.recount(
            week,
            moves.rev().map(|(lecture, from, to)| (lecture, to, from)),
        );
        Score { hard, soft }
    }

    #[inline]
    fn apply_change(&self, week: &mut Week, &(lecture, to): &(usize, Slot)) {
        let (from, moves) = (week.slots[lecture], moves(week, lecture, to));
        week.cost.hard += self.hard_delta(week, lecture, to);
        week.cost.soft += self.recount(week, moves.clone());
        week.lecture_in[from.time][from.room] = None;
        for (lecture, from, to) in moves {
            week.slots[lecture] = to;
            week.lecture_in[to.time][to.room] = Some(lecture as u32);
            if from.time != to.time {
                self.obstruct(week, lecture, from.time, -1);
                self.obstruct(week, lecture, to.time, 1);
            }
        }
    }

    fn to_solution(&self, week: &Week) -> Vec<Lecture> {
        self.lectures(week)
    }
}
