//! The courses, rooms and curricula, and the check of a timetable.
//!
//! The rules are those of the 2007 International Timetabling Competition, track 3 (Di Gaspero,
//! McCollum and Schaerf, 2007).

use std::collections::BTreeSet;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct School {
    pub days: usize,
    pub periods_a_day: usize,
    pub courses: Vec<Course>,
    pub rooms: Vec<Room>,
    /// The courses of each curriculum, each once.
    pub curricula: Vec<Vec<usize>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Course {
    pub name: String,
    pub teacher: String,
    pub lectures: usize,
    pub least_days: usize,
    pub students: i64,
    /// Each day and period in which it cannot be taught.
    pub barred: BTreeSet<(usize, usize)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Room {
    pub name: String,
    pub seats: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lecture {
    pub course: usize,
    pub room: usize,
    pub day: usize,
    pub period: usize,
}

impl School {
    /// The broken hard rules of a timetable and its soft penalty, each straight from its definition.
    pub fn penalties(&self, timetable: &[Lecture]) -> (i64, i64) {
        let (mut hard, mut soft) = (0, 0);
        let mut of_course = vec![Vec::new(); self.courses.len()];
        let mut at_time = vec![Vec::new(); self.days * self.periods_a_day];
        for lecture in timetable {
            let course = &self.courses[lecture.course];
            hard += usize::from(course.barred.contains(&(lecture.day, lecture.period)));
            soft += (course.students - self.rooms[lecture.room].seats).max(0);
            of_course[lecture.course].push(lecture);
            at_time[lecture.day * self.periods_a_day + lecture.period].push(lecture);
        }

        for (course, lectures) in self.courses.iter().zip(&of_course) {
            let days: BTreeSet<_> = lectures.iter().map(|lecture| lecture.day).collect();
            let rooms: BTreeSet<_> = lectures.iter().map(|lecture| lecture.room).collect();
            hard += course.lectures.abs_diff(lectures.len());
            soft += 5 * course.least_days.saturating_sub(days.len()) as i64;
            soft += rooms.len().saturating_sub(1) as i64;
        }

        let mut curricula_of = vec![BTreeSet::new(); self.courses.len()];
        for (curriculum, courses) in self.curricula.iter().enumerate() {
            let lectures = || courses.iter().flat_map(|&course| &of_course[course]);
            let times: BTreeSet<_> = lectures().map(|it| (it.day, it.period)).collect();
            let is_alone = |it: &&&Lecture| {
                let beside = [it.period.wrapping_sub(1), it.period + 1];
                !beside
                    .iter()
                    .any(|&period| times.contains(&(it.day, period)))
            };
            soft += 2 * lectures().filter(is_alone).count() as i64;
            for &course in courses {
                curricula_of[course].insert(curriculum);
            }
        }

        for lectures in &at_time {
            for (place, a) in lectures.iter().enumerate() {
                for b in &lectures[..place] {
                    let clash = self.courses[a.course].teacher == self.courses[b.course].teacher
                        || !curricula_of[a.course].is_disjoint(&curricula_of[b.course]);
                    hard += usize::from(clash) + usize::from(a.room == b.room);
                }
            }
        }
        (hard as i64, soft)
    }
}
