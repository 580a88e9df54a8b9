//! Boards with placed queens, blocked squares and excluded diagonals.

use backtrail::prelude::*;
use backtrail::queens::{Fault, Obstacle, Queens, Solution, check, formula};
use proptest::prelude::*;

use crate::is_solution;
use crate::support::{seeded, trees::sorted};

#[derive(Clone, Debug)]
struct Rules {
    n: u32,
    placed: Vec<(u32, u32)>,
    blocked: Vec<(u32, u32)>,
    sums: Vec<u32>,
    differences: Vec<i32>,
}

impl Rules {
    fn board(&self) -> Queens {
        let mut board = Queens::new(self.n).unwrap();
        self.blocked
            .iter()
            .for_each(|&square| _ = board.block(square).unwrap());
        self.placed
            .iter()
            .for_each(|&square| _ = board.place(square).unwrap());
        self.sums
            .iter()
            .for_each(|&sum| _ = board.exclude_sum(sum).unwrap());
        self.differences
            .iter()
            .for_each(|&difference| _ = board.exclude_difference(difference).unwrap());
        board
    }

    fn allow(&self, (row, column): (u32, u32)) -> bool {
        !self.blocked.contains(&(row, column))
            && !self.sums.contains(&(row + column))
            && !self.differences.contains(&(row as i32 - column as i32))
            && self
                .placed
                .iter()
                .all(|placed| placed.0 != row || placed.1 == column)
    }

    /// Every solution that begins with `columns`, in order.
    fn brute_force(&self, columns: Vec<u32>) -> Vec<Vec<u32>> {
        let row = columns.len() as u32;
        if row == self.n {
            return Vec::from_iter(is_solution(&columns).then_some(columns));
        }
        let next =
            (0..self.n).filter(|column| !columns.contains(column) && self.allow((row, *column)));
        next.flat_map(|column| self.brute_force([&columns[..], &[column]].concat()))
            .collect()
    }
}

fn small_boards() -> impl Strategy<Value = Rules> {
    use prop::collection::vec;
    (1..=7u32).prop_flat_map(|n| {
        let (square, reach) = ((0..n, 0..n), n as i32 - 1);
        (
            vec(square.clone(), 0..3),
            vec(square, 0..8),
            vec(0..2 * n - 1, 0..2),
            vec(-reach..=reach, 0..2),
        )
            .prop_map(move |(placed, blocked, sums, differences)| Rules {
                n,
                placed,
                blocked,
                sums,
                differences,
            })
    })
}

/// A known solution with a few queens lifted, at widths on both sides of a word's.
fn wide_boards() -> impl Strategy<Value = Rules> {
    let sizes = prop_oneof![30..=34u32, 62..=66u32, 127..=130u32];
    (sizes, prop::collection::vec(any::<u32>(), 0..7)).prop_map(|(n, lifted)| {
        let queens = (0..).zip(formula(n).unwrap());
        let placed = queens
            .filter(|queen| lifted.iter().all(|row| row % n != queen.0))
            .collect();
        Rules {
            n,
            placed,
            blocked: Vec::new(),
            sums: Vec::new(),
            differences: Vec::new(),
        }
    })
}

fn list(tree: impl Tree<Solution = Solution>) -> Vec<Vec<u32>> {
    Walk::new(tree)
        .solutions()
        .map(Solution::into_columns)
        .collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn both_orders_list_what_brute_force_does(rules in small_boards()) {
        let (board, expected) = (rules.board(), rules.brute_force(Vec::new()));
        prop_assert!(board.obstacle().is_none() || expected.is_empty());
        prop_assert!(expected.iter().all(|columns| board.check(columns).is_ok()));
        prop_assert_eq!(&list(&board), &expected);
        prop_assert_eq!(sorted(list(board.fewest_first().unwrap())), expected);
    }

    #[test]
    fn the_checker_agrees_with_the_definition(columns in prop::collection::vec(0..6u32, 0..7)) {
        prop_assert_eq!(check(&columns).is_ok(), is_solution(&columns));
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn wide_boards_are_completed_alike_in_both_orders(rules in wide_boards()) {
        let board = rules.board();
        let found = list(&board);
        let keeps = |columns: &Vec<u32>| rules.placed.iter().all(|&(row, column)| columns[row as usize] == column);
        prop_assert!(found.contains(&formula(rules.n).unwrap().collect()));
        prop_assert!(found.iter().all(|columns| is_solution(columns) && keeps(columns)));
        prop_assert_eq!(sorted(list(board.fewest_first().unwrap())), found);
    }
}

#[test]
fn open_boards_of_any_width_begin_alike() {
    for n in [62, 63, 64, 65, 4096] {
        let mut nodes = Walk::new(Queens::new(n).unwrap()).nodes();
        let columns: Vec<_> = (&mut nodes)
            .skip(1)
            .take(8)
            .map(|node| node.last_move.unwrap().index())
            .collect();
        assert_eq!(columns, [0, 2, 4, 1, 3, 8, 10, 12]);
        let mut two_rows = DepthLimit::new(2).run(Queens::new(n.min(70)).unwrap());
        let _ = two_rows.resume(&mut Budget::unlimited());
        let n = u64::from(n.min(70));
        assert_eq!(two_rows.stats().steps, 1 + n + (n - 1) * (n - 2));
    }
}

#[test]
fn queens_that_attack_each_other_are_named_and_end_the_search_at_once() {
    let mut board = Queens::new(100).unwrap();
    board.place((90, 95)).unwrap().place((80, 85)).unwrap();
    assert_eq!(board.obstacle(), Some(Obstacle::Attack((80, 85), (90, 95))));
    let (one_step, fewest) = (
        || Budget::unlimited().with_steps(2),
        board.fewest_first().unwrap(),
    );
    assert_eq!(
        DepthFirst::new().solve_within(&board, &mut one_step()),
        Outcome::Exhausted
    );
    assert_eq!(
        DepthFirst::new().solve_within(&fewest, &mut one_step()),
        Outcome::Exhausted
    );
}

#[test]
fn the_checker_names_the_fault() {
    assert_eq!(
        check([0, 4, 7, 5, 2, 6, 1, 5]),
        Err(Fault::Attack((3, 5), (7, 5)))
    );
    assert!(matches!(
        check(std::iter::repeat_n(0, usize::MAX)),
        Err(Fault::WrongSize { .. })
    ));
    assert_eq!(check([0, 2]), Err(Fault::OffBoard((1, 2))));
    let mut board = Queens::new(4).unwrap();
    board.block((0, 1)).unwrap().place((0, 0)).unwrap();
    assert_eq!(board.check(&[1, 3, 0, 2]), Err(Fault::Blocked((0, 1))));
    assert_eq!(board.check(&[2, 0, 3, 1]), Err(Fault::Missing((0, 0))));
    assert_eq!(
        board.check(&[0]).unwrap_err().to_string(),
        "there are 1 queens for 4 rows"
    );
}

#[test]
fn bad_requests_are_named_before_any_large_allocation() {
    let memory = allocation_counter::measure(|| {
        let (mut small, mut huge) = (Queens::new(8).unwrap(), Queens::new(Queens::MAX).unwrap());
        let errors = [
            (
                Queens::new(100_000_001).unwrap_err(),
                "n = 100000001 is too large",
            ),
            (
                small.place((8, 0)).unwrap_err(),
                "square 8,0 is off the 8×8 board",
            ),
            (
                small.block((0, u32::MAX)).unwrap_err(),
                "square 0,4294967295 is off",
            ),
            (small.exclude_sum(15).unwrap_err(), "row + column = 15"),
            (
                small.exclude_difference(i32::MIN).unwrap_err(),
                "row - column = -2147483648",
            ),
            (huge.place((0, 0)).unwrap_err(), "up to n = 4096"),
            (huge.exclude_sum(0).unwrap_err(), "up to n = 4096"),
            (
                huge.row_by_row().unwrap_err(),
                "backtracking goes up to n = 4096",
            ),
            (
                huge.fewest_first().unwrap_err(),
                "backtracking goes up to n = 4096",
            ),
        ];
        for (error, message) in errors {
            assert!(error.to_string().contains(message), "{error}");
        }
        assert!(small.is_open());
    });
    assert!(memory.bytes_max < 1000);
}
