//! A lazy walk: takes nodes and solutions from an endless tree, only as they are asked for.
//!
//! The tree holds the words over a, b and c in which nothing stands twice in a row, as "ab" does
//! in "cabab". Thue showed in 1906 that such words go on forever.
//!
//! ```text
//! cargo run --example lazy
//! ```

use backtrail::prelude::*;

fn main() {
    let words = PathTree::new(|_| ['a', 'b', 'c'], |word| word.len() % 1000 == 0)
        .prune(|word| ends_in_a_repeat(word));

    println!("the first nodes of an endless walk:");
    let nodes = Walk::new(&words).map_nodes(|walk| String::from_iter(walk.path()));
    for word in nodes.skip(1).take(10) {
        let is_dead = ends_in_a_repeat(word.as_bytes());
        println!(
            "  {word}{}",
            if is_dead {
                " repeats, so the walk backs up"
            } else {
                ""
            }
        );
    }

    // The walk keeps its own stack, so no depth overflows the program's.
    println!("its first solutions, which are the words with whole thousands of letters:");
    for word in Walk::new(&words).solutions().skip(1).take(2) {
        let ending = String::from_iter(&word[word.len() - 20..]);
        println!("  {} letters, ending in {ending}", word.len());
    }
}

fn ends_in_a_repeat<T: PartialEq>(word: &[T]) -> bool {
    (1..=word.len() / 2).any(|length| {
        let (before, last) = word.split_at(word.len() - length);
        before.ends_with(last)
    })
}
