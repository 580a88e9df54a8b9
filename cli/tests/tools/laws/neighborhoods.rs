//! The models of the tools `tsp` and `timetable` keep their laws, and agree with their checks.

use backtrail::testing::{NeighborhoodLaws, Violation};
use backtrail::{Budget, Random, Score};
use backtrail_cli::problems::{timetable, tsp};

use timetable::school::{Course, Room, School};
use tsp::map::Map;

#[test]
fn tours_keep_the_laws() -> Result<(), Violation> {
    for cities in (1..12).chain([40]) {
        let mut map = Map::random(cities, 0);
        let salesman = tsp::model::Salesman::new(&map, &mut Budget::unlimited()).unwrap();
        NeighborhoodLaws::new(&salesman)
            .with_judge(|tour| map.length(&tour.cities()).unwrap().into())
            .comparing(Clone::clone)
            .with_max_calls(100_000)
            .check()?;

        map.fixed = [(0, 2), (1, 4), (2, 3)]
            .into_iter()
            .filter(|edge| edge.1 < cities as u32)
            .collect();
        let salesman = tsp::model::Salesman::new(&map, &mut Budget::unlimited()).unwrap();
        NeighborhoodLaws::new(&salesman)
            .with_max_calls(100_000)
            .check()?;
    }
    Ok(())
}

fn random_school(random: &mut Random) -> School {
    let mut below = |bound: usize| random.below(bound as u32) as usize;
    let (days, periods_a_day) = (2 + below(3), 1 + below(5));
    let course = |name: usize| Course {
        name: name.to_string(),
        teacher: below(4).to_string(),
        lectures: below(4),
        least_days: below(4),
        students: below(50) as i64,
        barred: (0..below(3))
            .map(|_| (below(days), below(periods_a_day)))
            .collect(),
    };
    let courses = (0..5).map(course).collect();
    let room = |name: usize| Room {
        name: name.to_string(),
        seats: below(50) as i64,
    };
    let rooms = (0..3).map(room).collect();
    let curricula = (0..3)
        .map(|_| (0..5).filter(|_| below(3) == 0).collect())
        .collect();
    School {
        days,
        periods_a_day,
        courses,
        rooms,
        curricula,
    }
}

#[test]
fn timetables_keep_the_laws() -> Result<(), Violation> {
    let (mut visits, mut solutions) = (0, 0);
    for seed in 0..30 {
        let school = random_school(&mut Random::new(seed));
        let Ok(problem) = timetable::model::Timetabling::new(&school) else {
            continue;
        };
        let coverage = NeighborhoodLaws::new(&problem)
            .with_judge(|week| {
                let (hard, soft) = school.penalties(&problem.lectures(week));
                Score { hard, soft }
            })
            .comparing(Clone::clone)
            .with_max_calls(30_000)
            .check()?;
        (visits, solutions) = (visits + coverage.visits, solutions + coverage.solutions);
    }
    assert!(solutions > 1000 && visits - solutions > 1000);
    Ok(())
}
