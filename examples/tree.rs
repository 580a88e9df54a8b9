//! A `Tree` of your own: one state that changes in place, searched by any strategy.
//!
//! Langford's problem puts two each of 1 to n in a row, with k places between the two k's.
//!
//! ```text
//! cargo run --example tree
//! ```

use std::ops::Range;

use backtrail::prelude::*;

struct Langford {
    pairs: usize,
}

struct Row {
    /// 0 stands for an empty place.
    places: Vec<usize>,
    /// The number to place next. The largest goes first, as it has the fewest choices.
    next: usize,
}

impl Problem for Langford {
    type Solution = Vec<usize>;
}

impl Tree for Langford {
    type State = Row;
    /// Where the left one of the next pair goes.
    type Move = usize;
    type Moves = Range<usize>;
    /// What `undo` needs to take a move back.
    type Undo = usize;

    fn root(&self) -> Row {
        Row {
            places: vec![0; 2 * self.pairs],
            next: self.pairs,
        }
    }

    fn status(&self, row: &Row) -> Status {
        match row.next {
            0 => Status::Solved,
            _ => Status::Open,
        }
    }

    fn moves(&self, row: &Row) -> Range<usize> {
        match row.next {
            0 => 0..0,
            gap => 0..row.places.len() - gap - 1,
        }
    }

    fn allows(&self, row: &Row, &left: &usize) -> bool {
        row.places[left] == 0 && row.places[left + row.next + 1] == 0
    }

    fn apply(&self, row: &mut Row, &left: &usize) -> usize {
        row.places[left] = row.next;
        row.places[left + row.next + 1] = row.next;
        row.next -= 1;
        left
    }

    fn undo(&self, row: &mut Row, left: usize) {
        row.next += 1;
        row.places[left] = 0;
        row.places[left + row.next + 1] = 0;
    }

    fn solution(&self, row: &Row, _path: &[usize]) -> Vec<usize> {
        row.places.clone()
    }
}

fn main() {
    println!("rows with k places between the two k's:");
    for pairs in 3..=8 {
        let problem = Langford { pairs };
        let count = DepthFirst::new().count(&problem);
        match DepthFirst::new().solve(&problem) {
            Outcome::Found(row) => println!("{pairs} pairs: {count} rows, such as {row:?}"),
            Outcome::Exhausted => println!("{pairs} pairs: there is none"),
            Outcome::Stopped(why) => println!("{pairs} pairs: no answer yet: {why}"),
        }
    }
}
