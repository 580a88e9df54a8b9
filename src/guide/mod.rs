//! The manual. These are the pages of the repository's folder `docs`.
//!
//! | page | topic |
//! |---|---|
//! | [Variables and constraints](constraints) | rules, wishes and clashes |
//! | [Model a problem](modeling) | from closures to traits |
//! | [Choose a strategy](strategies) | outcomes, budgets, optimizing, threads and races |
//! | [Local search](local_search) | `Repair`, min-conflicts, tabu search and annealing |
//! | [Optimizing by local search](optimizing) | `Neighborhood`, and when to pick it, `Repair` or constraints |
//! | [Exact cover](exact_cover) | tilings, packings and crosswords |
//! | [Test a model](testing) | law checks and generators |
//! | [Watch a search](watching) | in a terminal or a browser, and as pictures |
//! | [Long runs](long_runs) | checkpoints, shards and progress |
//! | [Slurm](slurm) | a count on a cluster |
//! | [Checkpoint format](checkpoint_format) | the text form, and what stays compatible |
//! | [Queens](queens) | boards, and ways to solve them |
//! | [Counting queens](counting_queens) | the method and its kernels |
//! | [Knight's tours](knights) | which exist, and how they are built |
//! | [MiniZinc](minizinc) | the example `flatzinc` as a solver |
//! | [The examples](examples) | command lines, output and file formats |
//! | [Performance](performance) | every figure, with its method |
//! | [Architecture](architecture) | the modules, adding a strategy, and CI |

// To add a page, give it a row above and a `page!` line below.
//
// A link to a file means nothing to rustdoc. So a page links by label, as in `[text][label]`, and
// defines its labels at its end. Rustdoc reads `links.md` before the page, and in Markdown the first
// definition of a label wins. `tests/guide.rs` checks that the two sets of definitions agree.

/// A module that shows one file of `docs`, and runs its Rust snippets as doctests.
macro_rules! page {
    ($(#[$attribute:meta])* $name:ident, $file:literal) => {
        $(#[$attribute])*
        // Doctests go without the links, so that a failure names its line in the page.
        #[cfg_attr(not(doctest), doc = include_str!("links.md"))]
        #[doc = include_str!(concat!("../../docs/", $file))]
        pub mod $name {}
    };
}

page!(
    #[cfg(any(not(doctest), feature = "constraints"))]
    constraints,
    "constraints.md"
);
page!(modeling, "modeling.md");
page!(strategies, "strategies.md");
page!(local_search, "local-search.md");
page!(optimizing, "optimizing.md");
page!(long_runs, "long-runs.md");
page!(slurm, "slurm.md");
page!(checkpoint_format, "checkpoint-format.md");
page!(queens, "queens.md");
page!(counting_queens, "counting-queens.md");
page!(knights, "knights.md");
page!(minizinc, "minizinc.md");
page!(examples, "examples.md");
page!(performance, "performance.md");
page!(architecture, "architecture.md");
page!(
    #[cfg(any(not(doctest), feature = "proptest"))]
    testing,
    "testing.md"
);
page!(
    #[cfg(any(not(doctest), feature = "cover"))]
    exact_cover,
    "exact-cover.md"
);
// Rustdoc copies no pictures, so `tour.md` holds this page's picture as a data URL. Its data is
// the output of `base64 -w 0 docs/tour.svg`, which `.ci/guide` checks.
page!(
    #[cfg_attr(not(doctest), doc = include_str!("tour.md"))]
    watching,
    "watching.md"
);

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;
