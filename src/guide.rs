//! The manual. These are the pages of the repository's folder `docs`.
//!
//! | page | topic |
//! |---|---|
//! | [Variables and constraints](constraints) | rules, wishes and clashes |
//! | [Learning from conflicts](learning) | how the solver searches, and reasons for your own propagators |
//! | [Presolve and bounds](bounds) | what the solver proves by adding rules together |
//! | [Model a problem](modeling) | from closures to traits |
//! | [Choose a strategy](strategies) | outcomes, budgets, optimizing, threads and races |
//! | [Graphs and routes](graphs) | cheapest routes, distances and weighted A* |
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
//! | [MiniZinc](minizinc) | the tool `flatzinc` as a solver |
//! | [The tools](tools) | command lines, output and file formats |
//! | [Performance](performance) | every figure, with its method |
//! | [Architecture](architecture) | the modules, adding a strategy, and CI |

// To add a page, give it a row above and a `page!` line below.

/// A module that shows one file of `docs`, and runs its Rust snippets as doctests.
///
/// A page links to another by the name of its module here, as in `[text][long_runs#shards]`, which
/// rustdoc resolves by itself. For other readers, the page's head defines each such label as a
/// file. To hide that head from rustdoc, this opens an HTML comment, which the page closes below it.
macro_rules! page {
    ($name:ident, $file:literal $(, $feature:literal)?) => {
        $(#[cfg(any(not(doctest), feature = $feature))])?
        #[cfg_attr(not(doctest), doc = "<!--")]
        #[doc = include_str!(concat!("../docs/", $file))]
        pub mod $name {}
    };
}

page!(constraints, "constraints.md", "constraints");
page!(learning, "learning.md", "constraints");
page!(bounds, "bounds.md", "constraints");
page!(modeling, "modeling.md");
page!(strategies, "strategies.md");
page!(graphs, "graphs.md");
page!(local_search, "local-search.md");
page!(optimizing, "optimizing.md");
page!(long_runs, "long-runs.md");
page!(slurm, "slurm.md");
page!(checkpoint_format, "checkpoint-format.md");
page!(queens, "queens.md");
page!(counting_queens, "counting-queens.md");
page!(knights, "knights.md");
page!(minizinc, "minizinc.md");
page!(tools, "tools.md");
page!(performance, "performance.md");
page!(architecture, "architecture.md");
page!(testing, "testing.md", "proptest");
page!(exact_cover, "exact-cover.md", "cover");
page!(watching, "watching.md");

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
