//! The DIMACS reader.

use backtrail::Budget;
use proptest::prelude::*;

use crate::support::seeded;
use backtrail_cli::problems::coloring::dimacs::{Notes, parse};
use backtrail_cli::problems::coloring::graph::Graph;

#[test]
fn a_graph_reads_the_same_however_it_was_typed() {
    let texts = [
        "c a path\np edge 3 2\ne 1 2\ne 2 3\n",
        "P COL 3 2\r\n\r\n  E\t1\t2  \r\nE 3 2",
        "p edges 3 4\ne 1 2\ne 2 1\ne 2 3\ne 3 2",
        "p edge 3 2\ne 1 2\ne 2 1\ne 2 3\ne 3 2",
        "p edge 3 2\nd 2 L2\nv 0.5 1.5\nx MINLENGTH 0.1\ne 1 2\ne 2 3",
        "My graph\n\np,edge,3,2\ne,1,2,\n,,,\n\"e\";\"2\";\"3\"",
        "# a path\np edge 3 2 % sizes\ne\u{a0}01 +2 # first\ncomment\ne 2 3\n\u{1a}",
    ];
    for text in texts {
        assert_eq!(
            parse(text),
            Ok((Graph::new(3, [(0, 1), (1, 2)]), Notes::default())),
            "{text}"
        );
    }
}

#[test]
fn a_malformed_file_is_refused_with_its_line_and_cause() {
    let cases = [
        ("", "1: not a DIMACS graph"),
        ("c\n1 2\n2 3", "2: not a DIMACS graph"),
        ("e 1 2\np edge 2 1", "1: an edge before the header"),
        (
            "p edge 2 1\np edge 2 1",
            "2: a second header; the first is on line 1",
        ),
        (
            "11\np edge 3 3\n\0\u{fffd}\u{fffd}",
            "3: the binary form of DIMACS",
        ),
        ("p edge 2", "1: a header must be"),
        ("p cnf 2 1", "1: the format is `cnf`"),
        ("p edge -2 1", "1: the number of vertices is `-2`"),
        (
            "p edge 1000001 0",
            "1: the number of vertices is `1000001`, but must be a whole number from 0 to 1000000",
        ),
        (
            "p edge 9 99999999999999999999999",
            "1: the number of edges is",
        ),
        (
            "p edge 2 1\ne 0 1",
            "2: a vertex is `0`, but must be a whole number from 1 to 2",
        ),
        ("p edge 2 1\n\ne 1 2.5", "3: a vertex is `2.5`"),
        (
            "p edge 0 1\ne 1 1",
            "2: an edge, but the header says that there are no vertices",
        ),
        ("p edge 2 1\ne 1", "2: an edge must be"),
        ("p edge 2 1\ne 1 2 7", "2: an edge must be"),
        ("p edge 2 1\n1 2", "2: this line begins with `1`"),
        (
            "p edge 2 1\n\u{1b}[2J",
            "2: this line begins with `\\u{1b}[2J`",
        ),
    ];
    for (text, message) in cases {
        let error = parse(text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{text:?}: {error}");
    }
}

#[test]
fn missing_edges_self_loops_and_weights_get_a_warning() {
    let (graph, notes) = parse("p edge 3 9\ne 1 2\ne 3 3\ne 1 1\nn 1 5\nN 2 3").unwrap();
    assert_eq!(graph, Graph::new(3, [(0, 1)]));
    let expected = [
        "1: the header promises 9 edges, but the file lists 3",
        "3: skipped the self-loop on vertex 3, and 1 more",
        "5: skipped the weights of the vertices; each gets one color",
    ];
    assert_eq!(notes.skipped_loops, 2);
    assert!(notes.warnings.iter().map(ToString::to_string).eq(expected));
}

/// Files that are nearly right, with any text mixed in.
fn near_misses() -> impl Strategy<Value = String> {
    let line = prop_oneof![
        12 => "e [1-6] [1-6]",
        1 => "[pP] (edge|col|cnf) -?[0-9]{1,4} [0-9]{1,22}",
        1 => "[cenp#]([ ,;\t\"]{0,2}[-+]?[0-9]{0,11}){0,5}",
        1 => "(?s).{0,12}",
    ];
    let header = "(p edge [0-9] [0-9]\n)?";
    (header, prop::collection::vec(line, 0..8))
        .prop_map(|(header, lines)| header + &lines.join("\n"))
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_text_gives_a_sound_graph_or_an_error_on_one_of_its_lines(text in near_misses()) {
        match parse(&text) {
            Ok((graph, _)) => {
                let colors = graph.greedy_coloring(&mut Budget::unlimited());
                prop_assert!(graph.edges().all(|(a, b)| colors[a as usize] != colors[b as usize]));
            }
            Err(error) => prop_assert!((1..=text.lines().count().max(1)).contains(&error.line)),
        }
    }
}
