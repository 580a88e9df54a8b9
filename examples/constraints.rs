//! Variables and rules: state what a solution must obey, and the solver does the pruning.
//!
//! It gives each letter of SEND + MORE = MONEY its own digit.
//!
//! ```text
//! cargo run --example constraints
//! ```

use backtrail::constraints::*;
use backtrail::prelude::*;

fn main() -> Result<(), ModelError> {
    let number = |digits: &[Var]| {
        digits
            .iter()
            .fold(Expr::from(0), |number, digit| 10 * number + digit)
    };

    let mut model = Model::new();
    let letters @ [s, e, n, d, m, o, r, y] = model.vars(0..=9);
    let words = [
        number(&[s, e, n, d]),
        number(&[m, o, r, e]),
        number(&[m, o, n, e, y]),
    ];
    model.require(all_different(letters));
    model.require(s.differs(0) & m.differs(0));
    model.require((&words[0] + &words[1]).equals(&words[2]));

    match Solver::new().solve(&model.build()?) {
        Outcome::Found(solution) => {
            let [send, more, money] = words.map(|word| solution.evaluate(word).unwrap_or(0));
            println!("SEND + MORE = MONEY is {send} + {more} = {money}");
        }
        Outcome::Exhausted => println!("there are no such digits"),
        Outcome::Stopped(why) => println!("no answer yet: {why}"),
    }
    Ok(())
}
