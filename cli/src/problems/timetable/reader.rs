//! Reading a school in the `.ctt` format of the 2007 International Timetabling Competition.
//!
//! Lines of `Key: value` give the sizes. Four lists follow, each under its title, and then `END.`
//!
//! The extended `.ectt` form adds a field to each course and room, and a fifth list. The rules of
//! 2007 have no use for those, so they are only checked.

use std::collections::{BTreeMap, BTreeSet};

use super::school::{Course, Room, School};
use crate::fields::{self, Fault, Line, quoted};

/// Each size in the header, with its least and greatest value.
const SIZES: [(&str, i64, i64); 7] = [
    ("Courses", 0, 5000),
    ("Rooms", 0, 1000),
    ("Curricula", 0, 10_000),
    ("Constraints", 0, 1_000_000),
    ("RoomConstraints", 0, 1_000_000),
    ("Days", 1, 31),
    ("Periods_per_day", 1, 48),
];
/// The titles of the lists, in the order of their sizes above.
const LISTS: [&str; 5] = [
    "COURSES",
    "ROOMS",
    "CURRICULA",
    "UNAVAILABILITY_CONSTRAINTS",
    "ROOM_CONSTRAINTS",
];
const MAX_LECTURES: i64 = 20_000;
/// The most courses in all curricula together.
const MAX_MEMBERS: usize = 100_000;
const MAX_PEOPLE: i64 = 1_000_000;

pub fn parse(text: &str) -> Result<School, Fault> {
    let mut lines = fields::lines(text).peekable();
    let header: Vec<_> = std::iter::from_fn(|| lines.next_if(|line| !is_title(line))).collect();
    let mut last = header.last().map_or(1, |line| line.number);
    let mut sizes = [0; SIZES.len()];
    let has = |key: &str| {
        header
            .iter()
            .any(|line| line.entry().0.eq_ignore_ascii_case(key))
    };
    let is_extended = has("UnavailabilityConstraints") || has("RoomConstraints");
    for (size, (name, least, most)) in sizes.iter_mut().zip(SIZES) {
        let name = match (name, is_extended) {
            ("Constraints", true) => "UnavailabilityConstraints",
            ("RoomConstraints", false) => continue,
            _ => name,
        };
        let mut entries = (header.iter()).filter(|line| line.entry().0.eq_ignore_ascii_case(name));
        let line =
            (entries.next()).ok_or((last, format!("the header ends with no \"{name}:\"")))?;
        if let Some(second) = entries.next() {
            return second.fault(format!("this is a second \"{name}:\""));
        }
        *size = line.whole(line.entry().1, name, least..=most)? as usize;
    }

    let mut reader = Reader {
        is_extended,
        ..Reader::default()
    };
    (reader.school.days, reader.school.periods_a_day) = (sizes[5], sizes[6]);
    let readers = [
        Reader::course,
        Reader::room,
        Reader::curriculum,
        Reader::barred,
        Reader::unsuitable_room,
    ];
    for ((title, size), read) in LISTS.into_iter().zip(sizes).zip(readers) {
        match lines.next_if(|line| line.entry().0 == title) {
            Some(line) => last = line.number,
            None if size == 0 => continue,
            None => {
                let line = lines.peek().map_or(last, |line| line.number);
                return Err((line, format!("expected the list \"{title}:\" next")));
            }
        }
        for done in 0..size {
            let cut_short = || {
                (
                    last,
                    format!("{title} ends after {done} of its {size} lines"),
                )
            };
            let line = lines
                .next_if(|line| !is_title(line))
                .ok_or_else(cut_short)?;
            read(&mut reader, &line)?;
            last = line.number;
        }
        if let Some(line) = lines.next_if(|line| !is_title(line)) {
            return line.fault(format!(
                "{title} has more lines than the {size} of the header"
            ));
        }
    }
    let ends = |line: &Line| line.entry().0.trim_end_matches('.') == "END";
    match lines.find(|line| is_title(line) && !ends(line)) {
        Some(line) => line.fault("this list comes after the last one"),
        None => Ok(reader.school),
    }
}

/// Whether a line is the title of a list, or the end.
fn is_title(line: &Line) -> bool {
    let (key, value) = line.entry();
    value.is_empty() && (LISTS.contains(&&*key) || key.trim_end_matches('.') == "END")
}

#[derive(Default)]
struct Reader {
    is_extended: bool,
    school: School,
    courses: BTreeMap<String, usize>,
    lectures: i64,
    members: usize,
}

impl Reader {
    /// The `expected` fields of a line, which in the extended form has one more, `extra`.
    fn fields<'t, const N: usize>(
        &self,
        line: &Line<'t>,
        expected: &str,
        extra: &str,
    ) -> Result<[&'t str; N], Fault> {
        if !self.is_extended {
            return line.exactly(expected);
        }
        match line.fields.split_first_chunk() {
            Some((fields, [_])) => Ok(*fields),
            _ => {
                let (wanted, found) = (N + 1, line.fields.len());
                line.fault(format!(
                    "expected {wanted} fields ({expected}, {extra}), but found {found}"
                ))
            }
        }
    }

    fn course(&mut self, line: &Line) -> Result<(), Fault> {
        let expected = "course, teacher, lectures, least days, students";
        let [name, teacher, lectures, least_days, students] =
            self.fields(line, expected, "double lectures")?;
        let lectures = line.whole(lectures, "the number of lectures", 0..=MAX_LECTURES)?;
        self.lectures += lectures;
        if self.lectures > MAX_LECTURES {
            return line.fault(format!(
                "this makes more than {MAX_LECTURES} lectures in all"
            ));
        }
        if self
            .courses
            .insert(line.name(name)?, self.school.courses.len())
            .is_some()
        {
            return line.fault(format!("the course {} is listed twice", quoted(name)));
        }
        self.school.courses.push(Course {
            name: line.name(name)?,
            teacher: line.name(teacher)?,
            lectures: lectures as usize,
            least_days: line.whole(least_days, "the least number of days", 0..=1000)? as usize,
            students: line.whole(students, "the number of students", 0..=MAX_PEOPLE)?,
            barred: BTreeSet::new(),
        });
        Ok(())
    }

    fn room(&mut self, line: &Line) -> Result<(), Fault> {
        let [name, seats] = self.fields(line, "room, seats", "building")?;
        if self.school.rooms.iter().any(|room| room.name == name) {
            return line.fault(format!("the room {} is listed twice", quoted(name)));
        }
        self.school.rooms.push(Room {
            name: line.name(name)?,
            seats: line.whole(seats, "the number of seats", 0..=MAX_PEOPLE)?,
        });
        Ok(())
    }

    fn curriculum(&mut self, line: &Line) -> Result<(), Fault> {
        let [_, count, names @ ..] = &line.fields[..] else {
            return line.fault("expected a curriculum, its number of courses, and those courses");
        };
        let count = line.whole(count, "the number of courses", 0..=SIZES[0].2)? as usize;
        if count != names.len() {
            return line.fault(format!(
                "this announces {count} courses, but names {}",
                names.len()
            ));
        }
        self.members += count;
        if self.members > MAX_MEMBERS {
            return line.fault(format!(
                "the curricula name more than {MAX_MEMBERS} courses in all"
            ));
        }
        let mut courses = BTreeSet::new();
        for name in names {
            if !courses.insert(self.known(line, name)?) {
                return line.fault(format!("this names the course {} twice", quoted(name)));
            }
        }
        self.school.curricula.push(courses.into_iter().collect());
        Ok(())
    }

    fn barred(&mut self, line: &Line) -> Result<(), Fault> {
        let [name, day, period] = line.exactly("course, day, period")?;
        let course = self.known(line, name)?;
        let day = line.whole(day, "the day", 0..=self.school.days as i64 - 1)?;
        let period = line.whole(
            period,
            "the period",
            0..=self.school.periods_a_day as i64 - 1,
        )?;
        self.school.courses[course]
            .barred
            .insert((day as usize, period as usize));
        Ok(())
    }

    fn unsuitable_room(&mut self, line: &Line) -> Result<(), Fault> {
        let [course, _] = line.exactly("course, room")?;
        self.known(line, course).map(drop)
    }

    fn known(&self, line: &Line, name: &str) -> Result<usize, Fault> {
        match self.courses.get(&line.name(name)?) {
            Some(&course) => Ok(course),
            None => line.fault(format!("the course {} is unknown", quoted(name))),
        }
    }
}
